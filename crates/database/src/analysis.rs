//! Evaluations and proved results, by position.

use narabe_rules::Game;
use rusqlite::{OptionalExtension, params};

use crate::{Database, Error, key};

/// What is known of a position.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Kept {
    /// For the side to move; once it is proved, 0, a half or 1.
    pub win_rate: f64,
    /// Whether that is the result of perfect play.
    pub is_proved: bool,
    /// Of the search.
    pub depth: u32,
}

impl Database {
    /// What is known of a position, by whatever move order and in whatever orientation it was reached.
    pub fn kept(&self, game: &Game) -> Result<Option<Kept>, Error> {
        let mut statement = self
            .connection
            .prepare_cached("SELECT win_rate, is_proved, depth FROM analysis WHERE key = ?")?;
        let kept = |row: &rusqlite::Row| {
            Ok(Kept { win_rate: row.get(0)?, is_proved: row.get(1)?, depth: row.get(2)? })
        };
        Ok(statement.query_row([key::canonical(game).0], kept).optional()?)
    }

    /// Keeps it, unless a proof or a deeper search is there.
    pub fn keep(
        &self,
        game: &Game,
        Kept { win_rate, is_proved, depth }: Kept,
    ) -> Result<(), Error> {
        let upsert = "INSERT INTO analysis VALUES (?1, ?2, ?3, ?4) ON CONFLICT DO UPDATE \
                      SET win_rate = ?2, is_proved = ?3, depth = ?4 WHERE NOT is_proved AND (?3 OR ?4 >= depth)";
        self.connection.prepare_cached(upsert)?.execute(params![
            key::canonical(game).0,
            win_rate,
            is_proved,
            depth
        ])?;
        Ok(())
    }
}
