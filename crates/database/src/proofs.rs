//! The proofs that a user has made.

use narabe_rules::Game;
use rusqlite::{OptionalExtension, params};

use crate::{Database, Error, key};

impl Database {
    /// Keeps the file of a position's proof, and gives its id.
    pub fn add_proof(&self, game: &Game, file: &[u8]) -> Result<i64, Error> {
        let mut insert =
            self.connection.prepare_cached("INSERT INTO proofs (key, file) VALUES (?, ?)")?;
        Ok(insert.insert(params![key::complete(game).unwrap_or_default(), file])?)
    }

    /// The id of a position's latest proof. A finished game has none.
    pub fn proof_of(&self, game: &Game) -> Result<Option<i64>, Error> {
        let mut statement =
            self.connection.prepare_cached("SELECT max(id) FROM proofs WHERE key = ?")?;
        Ok(statement.query_row([key::complete(game)], |row| row.get(0))?)
    }

    /// The file of an id.
    pub fn proof(&self, id: i64) -> Result<Option<Vec<u8>>, Error> {
        Ok(self
            .connection
            .query_row("SELECT file FROM proofs WHERE id = ?", [id], |row| row.get(0))
            .optional()?)
    }
}
