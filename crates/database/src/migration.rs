//! Bringing a file of schema 1 up to date.

use crate::{Database, Error};

/// The tables that have changed make way for those of `schema.sql`.
const SET_ASIDE: &str = "
    ALTER TABLE games RENAME TO old_games;
    ALTER TABLE analysis RENAME TO old_analysis;";
/// What schema 1 called proved was mostly the engine's word, and its key was not complete.
const COPY: &str = "
    INSERT INTO games SELECT * FROM old_games;
    INSERT INTO analysis (key, win_rate, source, depth, nodes)
        SELECT key, win_rate, iif(is_proved, 'mate', 'search'), depth, 0 FROM old_analysis;
    DROP TABLE old_games;
    DROP TABLE old_analysis;";

impl Database {
    /// The caller holds a write transaction, so a kill leaves the old file.
    pub(crate) fn migrate_from_1(&self) -> Result<(), Error> {
        self.connection.execute_batch(SET_ASIDE)?;
        self.create_tables()?;
        Ok(self.connection.execute_batch(COPY)?)
    }
}
