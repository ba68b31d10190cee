//! The lines that a user has marked as their own.

use narabe_rules::{Game, Seat, write_actions};
use rusqlite::{Row, params};

use crate::{Database, Error, Place, schema};

/// A line from the empty board, and when it is to be drilled.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StoredLine {
    /// It is never used again.
    pub id: i64,
    /// Its text is the line's actions.
    pub place: Place,
    /// The user's. Without an opening protocol, A is Black.
    pub seat: Seat,
    /// In seconds since 1970.
    pub due: i64,
    /// The times in a row that it was known.
    pub streak: u32,
}

impl Database {
    /// Adds the actions of a game, unless they are there.
    pub fn add_line(&self, game: &Game, seat: Seat) -> Result<(), Error> {
        let rule_set = schema::rule_set_id(&self.connection, game.rules())?;
        let values = params![
            rule_set,
            game.opening().to_string(),
            write_actions(game.actions()),
            seat == Seat::B
        ];
        self.connection
            .execute("INSERT OR IGNORE INTO repertoire VALUES (NULL, ?, ?, ?, ?, 0, 0)", values)?;
        Ok(())
    }

    /// All of them, the one that is due first first.
    pub fn lines(&self) -> Result<Vec<StoredLine>, Error> {
        let query = "SELECT repertoire.id, seat, due, streak, name, size, protocol, actions \
                     FROM repertoire CROSS JOIN rule_sets ON rule_sets.id = rule_set ORDER BY due, repertoire.id";
        let read = |row: &Row| {
            let seat = if row.get(1)? { Seat::B } else { Seat::A };
            let place = Place::read(row, 4)?;
            Ok(StoredLine { id: row.get(0)?, place, seat, due: row.get(2)?, streak: row.get(3)? })
        };
        self.connection.prepare_cached(query)?.query_and_then([], read)?.collect()
    }

    /// Sets when a line is due.
    pub fn schedule_line(&self, id: i64, due: i64, streak: u32) -> Result<(), Error> {
        self.connection.execute(
            "UPDATE repertoire SET due = ?, streak = ? WHERE id = ?",
            params![due, streak, id],
        )?;
        Ok(())
    }

    /// Removes a line, if it is there.
    pub fn remove_line(&self, id: i64) -> Result<(), Error> {
        self.connection.execute("DELETE FROM repertoire WHERE id = ?", [id])?;
        Ok(())
    }
}
