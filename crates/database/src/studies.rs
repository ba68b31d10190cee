//! Trees that are being worked on. Each change is written at once, and touches only its own rows.

use std::collections::HashMap;

use narabe_formats::{Node, NodeId, Record, Tree, Visit};
use rusqlite::{Row, ToSql, params};

use crate::{Database, Error};

const COLUMNS: &str = "SELECT id, kind, header, state, nodes, changed FROM studies";
const BELOW: &str = "WITH RECURSIVE below (id) AS (SELECT ?2 UNION ALL \
                     SELECT nodes.id FROM below CROSS JOIN nodes ON study = ?1 AND parent = below.id)";

/// All of a study but its nodes.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Study {
    /// It is never used again.
    pub id: i64,
    /// The caller's word for what it is.
    pub kind: String,
    /// Its rules, tags and result, with an empty tree.
    pub header: Record,
    /// Whatever else the caller keeps with it.
    pub state: String,
    /// Those beside the root.
    pub nodes: u32,
    /// In seconds since 1970.
    pub changed: i64,
}

/// A node of a study.
#[derive(Clone, Debug)]
pub struct Branch {
    /// The root's is 0, and none is used again in its study.
    pub id: i64,
    /// Its step and its notes.
    pub node: Node,
}

impl Study {
    fn read(row: &Row) -> Result<Study, Error> {
        let header = Record::from_sgf(&row.get::<_, String>(2)?).map_err(Error::Damaged)?;
        Ok(Study {
            id: row.get(0)?,
            kind: row.get(1)?,
            header,
            state: row.get(3)?,
            nodes: row.get(4)?,
            changed: row.get(5)?,
        })
    }

    fn branch(&self, row: &Row) -> Result<Branch, Error> {
        let node = Node::from_sgf(
            row.get_ref(1)?.as_str().map_err(Error::damaged)?,
            self.header.rules.size(),
        );
        Ok(Branch { id: row.get(0)?, node: node.map_err(Error::Damaged)? })
    }

    /// A record of some nodes, of which each follows the one before; the first is the root.
    pub fn line(&self, path: &[Branch]) -> Record {
        let mut record = self.header.clone();
        let Some((root, rest)) = path.split_first() else { return record };
        record.tree[NodeId::ROOT].set_notes(root.node.notes().clone());
        rest.iter().fold(NodeId::ROOT, |last, next| record.tree.add_copy(last, &next.node));
        record
    }
}

impl Database {
    /// Copies a record into a new study. Its main line's nodes get the ids from 0 up.
    pub fn add_study(&self, record: &Record, kind: &str, state: &str) -> Result<Study, Error> {
        let tree = &record.tree;
        let size = record.rules.size();
        let header = Record { tree: Tree::default(), tags: record.tags.clone(), ..*record };
        self.write_transaction(|| {
            let new = "INSERT INTO studies VALUES (NULL, ?, ?, ?, 0, 0, unixepoch())";
            let study =
                self.connection.prepare_cached(new)?.insert([kind, &header.to_sgf(), state])?;
            let mut insert =
                self.connection.prepare_cached("INSERT INTO nodes VALUES (?1, ?2, ?3, ?2, ?4)")?;
            let mut way = vec![];
            let mut count = 0;
            for visit in tree.walk() {
                let Visit::Enter(id) = visit else {
                    way.pop();
                    continue;
                };
                insert.execute(params![study, count, way.last(), tree[id].to_sgf(size)])?;
                way.push(count);
                count += 1;
            }
            self.connection.execute(
                "UPDATE studies SET nodes = ?1, last_node = ?1 WHERE id = ?2",
                [count - 1, study],
            )?;
            self.study(study)?.ok_or(Error::damaged("a new study is missing"))
        })
    }

    /// The study of an id.
    pub fn study(&self, id: i64) -> Result<Option<Study>, Error> {
        self.connection
            .prepare_cached(&format!("{COLUMNS} WHERE id = ?"))?
            .query_and_then([id], Study::read)?
            .next()
            .transpose()
    }

    /// A page of the studies that have more than an empty board, the last changed first.
    pub fn studies(&self, skipped: u32, most: u32) -> Result<Vec<Study>, Error> {
        let has_notes = "EXISTS (SELECT 1 FROM nodes WHERE study = studies.id AND sgf <> '')";
        let query = format!(
            "{COLUMNS} WHERE nodes > 0 OR {has_notes} ORDER BY changed DESC, id DESC LIMIT ? OFFSET ?"
        );
        self.connection
            .prepare_cached(&query)?
            .query_and_then([most, skipped], Study::read)?
            .collect()
    }

    /// The last changed study of a kind.
    pub fn latest_study(&self, kind: &str) -> Result<Option<Study>, Error> {
        self.latest_study_where("kind = ?", kind)
    }

    /// The last changed study whose state, as JSON, has this value in a field.
    pub fn study_with(
        &self,
        field: &'static str,
        value: impl ToSql,
    ) -> Result<Option<Study>, Error> {
        self.latest_study_where(
            &format!("iif(json_valid(state), state ->> '{field}', NULL) = ?"),
            value,
        )
    }

    fn latest_study_where(
        &self,
        condition: &str,
        value: impl ToSql,
    ) -> Result<Option<Study>, Error> {
        let query = format!("{COLUMNS} WHERE {condition} ORDER BY changed DESC, id DESC LIMIT 1");
        self.connection
            .prepare_cached(&query)?
            .query_and_then([value], Study::read)?
            .next()
            .transpose()
    }

    /// Writes its header and its state.
    pub fn update_study(&self, study: &Study) -> Result<(), Error> {
        let update = "UPDATE studies SET header = ?, state = ?, changed = unixepoch() WHERE id = ?";
        self.connection.prepare_cached(update)?.execute(params![
            study.header.to_sgf(),
            study.state,
            study.id
        ])?;
        Ok(())
    }

    /// Removes it with all its nodes.
    pub fn remove_study(&self, id: i64) -> Result<(), Error> {
        let deletions =
            ["DELETE FROM nodes WHERE study IN (?1, -?1)", "DELETE FROM studies WHERE id = ?"];
        self.write_transaction(|| {
            deletions
                .iter()
                .try_for_each(|deletion| Ok(self.connection.execute(deletion, [id]).map(drop)?))
        })
    }

    /// The first so many nodes that follow one.
    pub fn children(&self, study: &Study, parent: i64, most: u32) -> Result<Vec<Branch>, Error> {
        let query = "SELECT id, sgf FROM nodes INDEXED BY nodes_by_parent WHERE study = ? AND parent = ? ORDER BY rank LIMIT ?";
        self.connection
            .prepare_cached(query)?
            .query_and_then(params![study.id, parent, most], |row| study.branch(row))?
            .collect()
    }

    /// The nodes from the root to one; none if there is no such node.
    pub fn path(&self, study: &Study, id: i64) -> Result<Vec<Branch>, Error> {
        let mut statement = self
            .connection
            .prepare_cached("SELECT id, sgf, parent FROM nodes WHERE study = ? AND id = ?")?;
        let mut path = vec![];
        let mut next = Some(id);
        while let Some(id) = next.take()
            && let Some(row) = statement.query([study.id, id])?.next()?
        {
            path.push(study.branch(row)?);
            // A parent is older than its child, so even a damaged file has no endless path.
            next = row.get::<_, Option<i64>>(2)?.filter(|&parent| parent < id);
        }
        path.reverse();
        Ok(path)
    }

    /// The path to a node, and then each first child.
    pub fn line_through(&self, study: &Study, id: i64) -> Result<Vec<Branch>, Error> {
        let mut line = self.path(study, id)?;
        while let Some(last) = line.last().map(|last| last.id)
            && let Some(next) = self.children(study, last, 1)?.pop().filter(|next| next.id > last)
        {
            line.push(next);
        }
        Ok(line)
    }

    /// Adds a node as the last child of another.
    pub fn add_node(&self, study: &Study, parent: i64, node: Node) -> Result<Branch, Error> {
        self.write_transaction(|| {
            let count = "UPDATE studies SET nodes = nodes + 1, last_node = last_node + 1, changed = unixepoch() WHERE id = ? RETURNING last_node";
            let id: i64 = self.connection.prepare_cached(count)?.query_row([study.id], |row| row.get(0))?;
            let sgf = node.to_sgf(study.header.rules.size());
            self.connection.prepare_cached("INSERT INTO nodes VALUES (?1, ?2, ?3, ?2, ?4)")?.execute(params![study.id, id, parent, sgf])?;
            Ok(Branch { id, node })
        })
    }

    /// Writes a node's step and notes.
    pub fn set_node(&self, study: &Study, Branch { id, node }: &Branch) -> Result<(), Error> {
        let mut update = self
            .connection
            .prepare_cached("UPDATE nodes SET sgf = ? WHERE study = ? AND id = ?")?;
        update.execute(params![node.to_sgf(study.header.rules.size()), study.id, id])?;
        Ok(())
    }

    /// Removes a node that is not the root, and all below it.
    pub fn remove_node(&self, study: &Study, id: i64) -> Result<(), Error> {
        self.write_transaction(|| {
            let removed = self.connection.execute(
                &format!("{BELOW} DELETE FROM nodes WHERE study = ?1 AND ?2 <> 0 AND id IN below"),
                [study.id, id],
            )?;
            self.connection.execute(
                "UPDATE studies SET nodes = nodes - ? WHERE id = ?",
                [removed as i64, study.id],
            )?;
            Ok(())
        })
    }

    /// Takes a node that is not the root out of its study, with all below it, but keeps the rows.
    pub fn set_aside(&self, study: &Study, id: i64) -> Result<(), Error> {
        self.move_nodes(study.id, id, &[])
    }

    /// Puts back what was [set aside](Self::set_aside), but for the nodes that were set aside before.
    pub fn put_back(&self, study: &Study, id: i64, earlier: &[i64]) -> Result<(), Error> {
        self.move_nodes(-study.id, id, earlier)
    }

    /// Removes what was set aside, for good.
    pub fn discard(&self, study: &Study, id: i64) -> Result<(), Error> {
        let delete = format!("{BELOW} DELETE FROM nodes WHERE study = ?1 AND id IN below");
        Ok(self.connection.execute(&delete, [-study.id, id]).map(drop)?)
    }

    /// Rows that are set aside have the negative of their study's id.
    fn move_nodes(&self, from: i64, id: i64, but: &[i64]) -> Result<(), Error> {
        let below = BELOW.replace(
            "below.id)",
            "below.id AND nodes.id NOT IN (SELECT value FROM json_each(?3)))",
        );
        let query = format!(
            "{below} UPDATE nodes SET study = -?1 WHERE study = ?1 AND ?2 <> 0 AND id IN below"
        );
        self.write_transaction(|| {
            let moved = self.connection.execute(&query, params![from, id, format!("{but:?}")])?;
            let count = "UPDATE studies SET nodes = nodes - ? WHERE id = ?";
            self.connection.execute(count, [moved as i64 * from.signum(), from.abs()])?;
            Ok(())
        })
    }

    /// Makes a node the first of its siblings.
    pub fn promote_node(&self, study: &Study, id: i64) -> Result<(), Error> {
        let first = "SELECT min(rank) FROM nodes AS sibling WHERE sibling.study = ?1 AND sibling.parent = nodes.parent";
        self.connection.execute(
            &format!(
                "UPDATE nodes SET rank = ({first}) - 1 WHERE study = ?1 AND id = ?2 AND id <> 0"
            ),
            [study.id, id],
        )?;
        Ok(())
    }

    /// The whole study.
    pub fn record(&self, study: &Study) -> Result<Record, Error> {
        let mut statement = self.connection.prepare_cached(
            "SELECT id, sgf, parent FROM nodes WHERE study = ? AND id > 0 ORDER BY parent, rank",
        )?;
        let mut record = study.line(&self.path(study, 0)?);
        let mut places = HashMap::from([(0, NodeId::ROOT)]);
        let mut rows = statement.query([study.id])?;
        while let Some(row) = rows.next()? {
            let branch = study.branch(row)?;
            let parent = places.get(&row.get::<_, i64>(2)?);
            let id = record
                .tree
                .add_copy(*parent.ok_or(Error::damaged("a node has no parent"))?, &branch.node);
            places.insert(branch.id, id);
        }
        Ok(record)
    }
}
