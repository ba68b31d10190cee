//! Adding games. Each batch is one transaction, so a kill or a full disk loses only the batch in hand.

use std::collections::HashMap;

use narabe_formats::{Record, tag};
use narabe_rules::{Color, Move, RuleSet, Status, Symmetry};
use rusqlite::{TransactionBehavior, params};
use xxhash_rust::xxh3::xxh3_128;

use crate::key::ZobristKeys;
use crate::lsm::{self, Continuation, Entry, FULL_ENTRIES};
use crate::{Database, Error};

const BATCH_BYTES: usize = 24 << 20;

/// What an import has done so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Imported {
    /// The games that were new.
    pub added: u64,
    /// Those that were there already.
    pub duplicates: u64,
}

/// A game that is ready to be written.
struct Row {
    identity: [u8; 16],
    rules: RuleSet,
    /// Black, White, the event, the date, the result, the protocol and the opening's name.
    texts: [String; 7],
    moves: u32,
    sgf: String,
}

/// Games on their way in. What is not [finished](Self::finish) is lost.
pub struct Import<'a> {
    database: &'a mut Database,
    rows: Vec<Row>,
    entries: Vec<Entry>,
    bytes: usize,
    imported: Imported,
}

impl Database {
    /// Starts to add games.
    pub fn import(&mut self) -> Import<'_> {
        Import {
            database: self,
            rows: vec![],
            entries: vec![],
            bytes: 0,
            imported: Imported::default(),
        }
    }
}

impl Import<'_> {
    /// Adds a game and every position of its main line, unless the game is there.
    pub fn add(&mut self, record: &Record) -> Result<(), Error> {
        let opening = self.add_positions(record).unwrap_or_default();
        let [black, white] =
            Color::ALL.map(|color| record.player(color).unwrap_or_default().to_owned());
        let (event, date) =
            (record.tags.get(tag::EVENT).unwrap_or_default(), record.date().unwrap_or_default());
        let texts = [
            black,
            white,
            event.into(),
            date,
            record.result_name(),
            record.opening.to_string(),
            opening.into(),
        ];
        let (identity, sgf) = (identity(record, &texts[..5]), record.to_sgf());
        self.bytes += sgf.len() + size_of::<Row>();
        self.rows.push(Row {
            identity,
            rules: record.rules,
            texts,
            moves: record.tree.moves().count() as u32,
            sgf,
        });
        if self.entries.len() >= FULL_ENTRIES || self.bytes >= BATCH_BYTES {
            self.write()?;
        }
        Ok(())
    }

    /// Writes what is left.
    pub fn finish(mut self) -> Result<Imported, Error> {
        self.write().map(|()| self.imported)
    }

    /// Gives the opening's name, if it has one. Moves after the game's end reach no position.
    fn add_positions(&mut self, record: &Record) -> Option<&'static str> {
        let (tree, game_number) = (&record.tree, self.rows.len() as u32);
        let (mut keys, mut name, mut moves) = (ZobristKeys::new(&record.rules), None, 0);
        let _ = record.replay(|id, game| {
            match tree[id].notes().set_up {
                Some(_) => keys = ZobristKeys::of(game),
                None => keys.follow(
                    game,
                    tree[id].as_move().and_then(|(played, color)| Some((played.point()?, color))),
                ),
            }
            moves += usize::from(tree[id].as_move().is_some());
            if moves == 3 && tree[id].as_move().is_some() {
                name = game.opening_name();
            }
            // Of the nodes that show one position, the last knows what follows.
            let next = tree
                .children(id)
                .next()
                .filter(|_| game.status() == Status::Ongoing)
                .map(|next| &tree[next]);
            if next.is_none_or(|next| next.as_move().is_some() || next.notes().set_up.is_some()) {
                let (key, mut symmetries) = keys.canonical(game);
                let next = next
                    .filter(|next| next.notes().set_up.is_none())
                    .and_then(|next| next.as_move());
                let next = next
                    .zip(symmetries.next())
                    .map(|((played, _), symmetry)| turned(played, symmetry));
                self.entries.push(Entry {
                    key,
                    game: game_number,
                    continuation: Continuation::new(next, record.result),
                });
            }
            true
        });
        name
    }

    fn write(&mut self) -> Result<(), Error> {
        let (rows, mut entries) =
            (std::mem::take(&mut self.rows), std::mem::take(&mut self.entries));
        self.bytes = 0;
        let transaction =
            self.database.connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
        let first_game: i64 =
            transaction
                .query_row("SELECT coalesce(max(id), 0) + 1 FROM games", [], |row| row.get(0))?;
        // Each rule set's id and its new games; and for each row, its place among the new games.
        let (mut rule_sets, mut places, mut added) =
            (HashMap::<RuleSet, (i64, i64)>::new(), vec![], 0);
        for Row { identity, rules, texts, moves, sgf } in &rows {
            if !rule_sets.contains_key(rules) {
                let names = [rules.to_string(), rules.size().to_string()];
                transaction.execute(
                    "INSERT OR IGNORE INTO rule_sets (name, size) VALUES (?, ?)",
                    names.clone(),
                )?;
                let id = transaction.query_row(
                    "SELECT id FROM rule_sets WHERE name = ? AND size = ?",
                    names,
                    |row| row.get(0),
                )?;
                rule_sets.insert(*rules, (id, 0));
            }
            let (rule_set, id) =
                (rule_sets.entry(*rules).or_default(), first_game + i64::from(added));
            let [black, white, event, date, result, protocol, opening] = texts;
            let mut insert = transaction.prepare_cached(
                "INSERT OR IGNORE INTO games VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            )?;
            let is_new = insert.execute(params![
                id, identity, rule_set.0, black, white, event, date, result, protocol, opening,
                moves
            ])? > 0;
            places.push(is_new.then_some(added));
            if is_new {
                transaction
                    .prepare_cached("INSERT INTO records VALUES (?, ?)")?
                    .execute(params![id, sgf])?;
                (added, rule_set.1) = (added + 1, rule_set.1 + 1);
            }
        }
        for (id, games) in rule_sets.into_values().filter(|rule_set| rule_set.1 > 0) {
            transaction
                .execute("UPDATE rule_sets SET games = games + ? WHERE id = ?", [games, id])?;
        }
        entries.retain_mut(|entry| {
            places[entry.game as usize].map(|place: u32| entry.game = place).is_some()
        });
        if added > 0 {
            lsm::append(&transaction, first_game, first_game + i64::from(added) - 1, entries)?;
        }
        transaction.commit()?;
        self.imported.added += u64::from(added);
        self.imported.duplicates += rows.len() as u64 - u64::from(added);
        Ok(())
    }
}

pub(crate) fn turned(played: Move, symmetry: Symmetry) -> Move {
    played.point().map_or(played, |point| symmetry.apply(point).into())
}

/// Two records are one game if their kinds of game, their trees of stones and these facts agree. Comments,
/// times and the exact rule set are left out, since they depend on the format that a game came in.
fn identity(record: &Record, facts: &[String]) -> [u8; 16] {
    let tree = &record.tree;
    let mut bytes: Vec<u8> = crate::schema::kind(&record.rules)
        .into_iter()
        .flat_map(|part| (part as u16).to_le_bytes())
        .collect();
    for fact in
        facts.iter().map(String::as_str).chain([record.tags.get(tag::ROUND).unwrap_or_default()])
    {
        bytes.extend(fact.bytes().chain([0]));
    }
    let mut add =
        |kind: usize, index: usize| bytes.extend(((kind << 10 | index) as u16).to_le_bytes());
    for visit in tree.walk() {
        match visit {
            narabe_formats::Visit::Enter(id) => {
                for (point, stone) in
                    tree[id].notes().set_up.iter().flat_map(|set_up| &set_up.points)
                {
                    add(2 + stone.map_or(2, Color::index), point.index());
                }
                if let Some((played, color)) = tree[id].as_move() {
                    add(color.index(), played.point().map_or(1023, |point| point.index()));
                }
            }
            narabe_formats::Visit::Leave(id) if tree[id].as_move().is_some() => add(5, 0),
            narabe_formats::Visit::Leave(_) => {}
        }
    }
    xxh3_128(&bytes).to_le_bytes()
}
