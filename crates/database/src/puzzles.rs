//! The puzzles that a user has tried, and their own sets.

use rusqlite::{OptionalExtension, Row, params};

use crate::{Database, Error};

/// How a user has fared with a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PuzzleProgress {
    /// Its position's [canonical key](crate::PositionKey).
    pub key: u64,
    /// Whether it was ever solved without help.
    pub is_solved: bool,
    /// If it is to come back: when, in seconds since 1970, and the times in a row that it was solved then.
    pub missed: Option<(i64, u32)>,
}

/// A set of puzzles, without them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StoredSet {
    /// It is never used again.
    pub id: i64,
    /// As its file has it.
    pub title: String,
    /// How many it has.
    pub puzzles: u32,
}

impl Database {
    /// Of every puzzle that was tried.
    pub fn puzzle_progress(&self) -> Result<Vec<PuzzleProgress>, Error> {
        let query =
            "SELECT key, is_solved, due, streak FROM puzzles LEFT JOIN missed_puzzles USING (key)";
        let read = |row: &Row| {
            let missed = row.get::<_, Option<i64>>(2)?.zip(row.get(3)?);
            Ok(PuzzleProgress {
                key: row.get::<_, i64>(0)?.cast_unsigned(),
                is_solved: row.get(1)?,
                missed,
            })
        };
        self.connection.prepare_cached(query)?.query_and_then([], read)?.collect()
    }

    /// Replaces that of one.
    pub fn store_puzzle_progress(&self, progress: PuzzleProgress) -> Result<(), Error> {
        let key = progress.key.cast_signed();
        self.write_transaction(|| {
            let connection = &self.connection;
            connection
                .execute("REPLACE INTO puzzles VALUES (?, ?)", params![key, progress.is_solved])?;
            match progress.missed {
                Some((due, streak)) => connection.execute(
                    "REPLACE INTO missed_puzzles VALUES (?, ?, ?)",
                    params![key, due, streak],
                ),
                None => connection.execute("DELETE FROM missed_puzzles WHERE key = ?", [key]),
            }?;
            Ok(())
        })
    }

    /// The oldest first.
    pub fn puzzle_sets(&self) -> Result<Vec<StoredSet>, Error> {
        let read =
            |row: &Row| Ok(StoredSet { id: row.get(0)?, title: row.get(1)?, puzzles: row.get(2)? });
        let query = "SELECT id, title, puzzles FROM puzzle_sets ORDER BY id";
        self.connection.prepare_cached(query)?.query_and_then([], read)?.collect()
    }

    /// A set's file.
    pub fn puzzle_set(&self, id: i64) -> Result<Option<String>, Error> {
        let query = "SELECT file FROM puzzle_sets WHERE id = ?";
        Ok(self.connection.query_row(query, [id], |row| row.get(0)).optional()?)
    }

    /// Replaces the set of an id. Without one it adds a set, unless the same file is there. It gives the id.
    pub fn store_puzzle_set(
        &self,
        id: Option<i64>,
        title: &str,
        puzzles: u32,
        file: &str,
    ) -> Result<i64, Error> {
        let same = "SELECT id FROM puzzle_sets WHERE file = ? AND id > 0";
        let id = id.or(self.connection.query_row(same, [file], |row| row.get(0)).optional()?);
        let mut replace =
            self.connection.prepare_cached("REPLACE INTO puzzle_sets VALUES (?, ?, ?, ?)")?;
        Ok(replace.insert(params![id, title, puzzles, file])?)
    }

    /// Removes a set, if it is there.
    pub fn remove_puzzle_set(&self, id: i64) -> Result<(), Error> {
        self.connection.execute("DELETE FROM puzzle_sets WHERE id = ?", [id])?;
        Ok(())
    }
}
