//! All that the library has under a position's key, and what a book keeps of the positions it has searched.

use narabe_formats::yixin_db::{Mark, Note};
use narabe_rules::RuleSet;
use rusqlite::{Row, params};

use crate::analysis::ENTRY_COLUMNS;
use crate::{AnalysisEntry, Database, Error, Place, Source, notes, schema};

/// What a book knows of a position beside its value.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Expansion {
    /// No move that the book lacks is thought better than this; 0 if all those lose, or there are none.
    pub rest: f64,
    /// The cost of the cheapest search below it: if the book is for the player who acts here, and if
    /// it is for the other.
    pub costs: [f64; 2],
}

/// What is stored under a key.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Stored {
    /// narabe's own value.
    pub analysis: Option<AnalysisEntry>,
    /// If a book has searched it.
    pub expansion: Option<Expansion>,
    /// Of its note, if it has one.
    pub mark: Option<Mark>,
    /// Whether that has a comment.
    pub has_comment: bool,
}

impl Stored {
    /// narabe's own value, or else an imported one.
    pub fn entry(&self) -> Option<AnalysisEntry> {
        let imported = self.mark.and_then(Mark::win_rate);
        self.analysis
            .or(imported.map(|win_rate| AnalysisEntry { win_rate, source: Source::Imported }))
    }
}

impl Database {
    /// What it has under a [canonical key](crate::PositionKey).
    pub fn stored(&self, key: u64) -> Result<Stored, Error> {
        const QUERY: &str = "
            SELECT win_rate, source, depth, nodes, network, rest, own_cost, other_cost,
                   label, value, depth_bound, comment <> ''
            FROM (SELECT ? AS key) LEFT JOIN analysis USING (key) LEFT JOIN expansions USING (key)
                 LEFT JOIN notes USING (key)";
        let read = |row: &Row| {
            let expansion =
                || Ok(Expansion { rest: row.get(5)?, costs: [row.get(6)?, row.get(7)?] });
            Ok(Stored {
                analysis: unless_null(row, 0, || AnalysisEntry::read(row))?,
                expansion: unless_null(row, 5, expansion)?,
                mark: unless_null(row, 8, || notes::read_mark(row, 8))?,
                has_comment: row.get::<_, Option<bool>>(11)?.unwrap_or(false),
            })
        };
        let mut statement = self.connection.prepare_cached(QUERY)?;
        statement.query_and_then([key.cast_signed()], read)?.next().unwrap_or(Ok(Stored::default()))
    }

    /// Stores what a book knows of a key's position.
    pub fn store_expansion(
        &self,
        key: u64,
        Expansion { rest, costs }: Expansion,
    ) -> Result<(), Error> {
        let mut replace =
            self.connection.prepare_cached("REPLACE INTO expansions VALUES (?, ?, ?, ?)")?;
        replace.execute(params![key.cast_signed(), rest, costs[0], costs[1]])?;
        Ok(())
    }

    /// Removes all but the texts of these keys. Any position may have had a move to one of them, so
    /// none is taken to have all its moves in the book any more.
    pub fn forget_values(&self, keys: impl IntoIterator<Item = u64>) -> Result<(), Error> {
        const FORGET: [&str; 3] = [
            "DELETE FROM analysis WHERE key = ?",
            "DELETE FROM expansions WHERE key = ?",
            "UPDATE notes SET label = 0, value = 0, depth_bound = 0 WHERE key = ?",
        ];
        self.write_transaction(|| {
            for key in keys {
                for change in FORGET {
                    self.connection.prepare_cached(change)?.execute([key.cast_signed()])?;
                }
            }
            self.connection.execute("UPDATE expansions SET rest = 1e-9 WHERE rest = 0", [])?;
            Ok(())
        })
    }

    /// The positions that have a value or a note.
    pub fn book_size(&self) -> Result<u64, Error> {
        let query = "SELECT (SELECT count(*) FROM notes) + count(*) FROM analysis \
                     WHERE NOT EXISTS (SELECT 1 FROM notes WHERE notes.key = analysis.key)";
        Ok(self.connection.query_row(query, [], |row| row.get::<_, i64>(0))?.cast_unsigned())
    }

    /// The rule set that most of them are of.
    pub fn commonest_in_book(&self) -> Result<Option<RuleSet>, Error> {
        let query = "SELECT name, size FROM (SELECT rule_set FROM notes UNION ALL SELECT rule_set FROM analysis) \
                     CROSS JOIN rule_sets ON id = rule_set GROUP BY id ORDER BY count(*) DESC LIMIT 1";
        let read =
            |row: &Row| schema::rule_set(&row.get::<_, String>(0)?, &row.get::<_, String>(1)?);
        self.connection.prepare(query)?.query_and_then([], read)?.next().transpose()
    }

    /// Shows each of them whose position is known, with its value and its note, in no useful order.
    pub fn for_each_position(
        &self,
        mut visit: impl FnMut(Place, Option<AnalysisEntry>, Option<Note>),
    ) -> Result<(), Error> {
        let query = format!(
            "SELECT {ENTRY_COLUMNS}, name, size, notes.protocol, notes.position, {}
             FROM notes CROSS JOIN rule_sets ON rule_sets.id = notes.rule_set LEFT JOIN analysis USING (key)
             UNION ALL
             SELECT {ENTRY_COLUMNS}, name, size, protocol, position, NULL, NULL, NULL, NULL, NULL
             FROM analysis CROSS JOIN rule_sets ON rule_sets.id = rule_set
             WHERE NOT EXISTS (SELECT 1 FROM notes WHERE notes.key = analysis.key)",
            notes::COLUMNS
        );
        let mut statement = self.connection.prepare(&query)?;
        let mut rows = statement.query([])?;
        while let Some(row) = rows.next()? {
            let entry = unless_null(row, 0, || AnalysisEntry::read(row))?;
            visit(Place::read(row, 5)?, entry, unless_null(row, 9, || notes::read(row, 9))?);
        }
        Ok(())
    }
}

fn unless_null<T>(
    row: &Row,
    column: usize,
    read: impl FnOnce() -> Result<T, Error>,
) -> Result<Option<T>, Error> {
    (row.get_ref(column)? != rusqlite::types::ValueRef::Null).then(read).transpose()
}
