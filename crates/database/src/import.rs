//! Adding games in bulk. Each batch is one transaction, so a kill or a full disk loses only the batch in hand.

use narabe_formats::Record;

use crate::games::GameRow;
use crate::lsm::FULL_ENTRIES;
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
    /// Adds a game and every position of its main line, unless the game is there.
    pub fn add(&mut self, record: &Record) -> Result<(), Error> {
        let row = GameRow::new(record);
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
            let mut same = changes.connection.prepare("SELECT 1 FROM games WHERE identity = ?")?;
            for row in rows {
                if same.exists([row.identity])? {
                    imported.duplicates += 1;
                } else {
                    changes.insert(row)?;
                    imported.added += 1;
                }
            }
            Ok(())
        })?;
        self.imported = imported;
        Ok(())
    }
}
