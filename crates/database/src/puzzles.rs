//! The puzzles that a user has tried.

use narabe_rules::Game;
use rusqlite::{OptionalExtension, params};

use crate::{Database, Error, key};

impl Database {
    /// Notes a try at the puzzle of a position. One that is solved stays so.
    pub fn note_puzzle(&self, game: &Game, is_solved: bool) -> Result<(), Error> {
        let upsert = "INSERT INTO puzzles VALUES (?1, ?2) ON CONFLICT DO UPDATE SET is_solved = is_solved OR ?2";
        self.connection.execute(upsert, params![key::canonical(game).0, is_solved])?;
        Ok(())
    }

    /// Whether it was solved, if it was ever tried.
    pub fn puzzle(&self, game: &Game) -> Result<Option<bool>, Error> {
        let mut statement =
            self.connection.prepare_cached("SELECT is_solved FROM puzzles WHERE key = ?")?;
        Ok(statement.query_row([key::canonical(game).0], |row| row.get(0)).optional()?)
    }
}
