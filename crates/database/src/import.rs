//! Adding games in bulk. Each batch is one transaction, so a kill or a full disk loses only the batch in hand.

use std::collections::HashMap;

use narabe_formats::{Record, RulesSource};

use crate::copies::{Comparison, Stored, compare};
use crate::games::{Changes, GameRow};
use crate::lsm::FULL_ENTRIES;
use crate::{Database, Error, positions};

/// A batch ends at this much SGF, or when it would fill a segment.
const BATCH_BYTES: usize = 24 << 20;

/// What an import has done so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Imported {
    /// The games that were new.
    pub added: u64,
    /// Those that were there, and gained notes, variations or tags, or other rules.
    pub updated: u64,
    /// Those that were there already, and added nothing.
    pub duplicates: u64,
}

/// Games on their way in. What is not [finished](Self::finish) is lost.
pub struct Import<'a> {
    database: &'a Database,
    rows: Vec<GameRow>,
    positions: usize,
    bytes: usize,
    imported: Imported,
}

impl Database {
    /// Starts to add games.
    pub fn import(&self) -> Import<'_> {
        Import {
            database: self,
            rows: vec![],
            positions: 0,
            bytes: 0,
            imported: Imported::default(),
        }
    }
}

impl Import<'_> {
    /// Adds a game or a library with all its positions; or if it is there, merges the two copies.
    pub fn add(&mut self, record: &Record, rules_source: RulesSource) -> Result<(), Error> {
        let row = GameRow::new(record, rules_source);
        self.positions += row.positions.len();
        self.bytes += row.sgf.len() + size_of::<GameRow>();
        self.rows.push(row);
        if self.positions >= FULL_ENTRIES || self.bytes >= BATCH_BYTES {
            self.write()?;
        }
        Ok(())
    }

    /// Writes what is left.
    pub fn finish(mut self) -> Result<Imported, Error> {
        self.write().map(|()| self.imported)
    }

    fn write(&mut self) -> Result<(), Error> {
        let rows = std::mem::take(&mut self.rows);
        (self.positions, self.bytes) = (0, 0);
        let mut imported = self.imported;
        self.database.change_games(|changes| {
            // A deterministic match gives many games one identity, and each is read only once.
            let mut by_identity = HashMap::<[u8; 16], Vec<Stored>>::new();
            for row in rows {
                let identity = row.identity;
                let mut stored = match by_identity.remove(&identity) {
                    Some(stored) => stored,
                    None => Stored::all(changes.connection, identity)?,
                };
                take_in(row, &mut stored, changes, &mut imported)?;
                if stored.len() > 1 {
                    by_identity.insert(identity, stored);
                }
            }
            Ok(())
        })?;
        self.imported = imported;
        Ok(())
    }
}

/// Writes what a row adds to the games that have its identity, and keeps that list up to date.
fn take_in(
    row: GameRow,
    stored: &mut Vec<Stored>,
    changes: &mut Changes,
    imported: &mut Imported,
) -> Result<(), Error> {
    let source = row.rules_source;
    match compare(&row.sgf, source, stored) {
        Comparison::New => {
            let sgf = row.sgf.clone();
            stored.push(Stored::new(changes.insert(row)?, source, sgf));
            imported.added += 1;
        }
        Comparison::Duplicate(at) => {
            if source > stored[at].rules_source {
                changes.set_rules_source(stored[at].id, source)?;
                stored[at] = stored[at].with_source(source);
            }
            imported.duplicates += 1;
        }
        Comparison::Update(at, merged) => {
            let old = &stored[at];
            let row = GameRow::new(&merged, source.max(old.rules_source));
            let updated = Stored::new(old.id, row.rules_source, row.sgf.clone());
            let before = old.candidate().map(|old| positions::of(&old.record).0);
            changes.update(old.id, row, before)?;
            stored[at] = updated;
            imported.updated += 1;
        }
    }
    Ok(())
}
