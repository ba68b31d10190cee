//! Bringing a file of schema 1 up to date.

use std::collections::BTreeMap;

use narabe_formats::{Record, RulesSource};
use rusqlite::params;

use crate::games::rules_source_code;
use crate::lsm::{self, FULL_ENTRIES};
use crate::{Database, Error, identity, positions};

/// The tables that have changed make way for those of `schema.sql`.
const SET_ASIDE: &str = "
    ALTER TABLE games RENAME TO old_games;
    ALTER TABLE analysis RENAME TO old_analysis;";
const COPY_GAME: &str = "
    INSERT INTO games
    SELECT id, coalesce(?2, identity), rule_set, black, white, event, date, result, protocol, opening, moves, ?3
    FROM old_games WHERE id = ?1";
/// What schema 1 called proved was mostly the engine's word, and its key was not complete.
const COPY_ANALYSIS: &str = "
    INSERT INTO analysis (key, win_rate, source, depth, nodes)
    SELECT key, win_rate, iif(is_proved, 'mate', 'search'), depth, 0 FROM old_analysis";

impl Database {
    /// The caller holds a write transaction, so a kill leaves the old file.
    pub(crate) fn migrate_from_1(&self) -> Result<(), Error> {
        self.connection.execute_batch(SET_ASIDE)?;
        self.create_tables()?;
        self.migrate_games()?;
        self.connection.execute_batch(COPY_ANALYSIS)?;
        Ok(self.connection.execute_batch("DROP TABLE old_games; DROP TABLE old_analysis")?)
    }

    /// Records stay as they are. Each gets today's identity, and its variations are indexed.
    fn migrate_games(&self) -> Result<(), Error> {
        let mut copy = self.connection.prepare(COPY_GAME)?;
        let mut records = self
            .connection
            .prepare("SELECT id, sgf FROM old_games LEFT JOIN records USING (id) ORDER BY id")?;
        let mut rows = records.query([])?;
        let mut reindexed = BTreeMap::new();
        let mut waiting = 0;
        while let Some(row) = rows.next()? {
            let id: i64 = row.get(0)?;
            // One damaged record must not lock the user out of the rest.
            let record = row.get_ref(1)?.as_str().ok().and_then(|sgf| Record::from_sgf(sgf).ok());
            // Schema 1 did not say where rules came from, so any file that states them may correct them.
            copy.execute(params![
                id,
                record.as_ref().map(identity::hash),
                rules_source_code(RulesSource::Guessed)
            ])?;
            if let Some(record) = record.filter(|record| record.tree.has_variations()) {
                let (positions, _) = positions::of(&record);
                waiting += positions.len();
                reindexed.insert(id, positions);
            }
            if waiting >= FULL_ENTRIES {
                lsm::replace(&self.connection, std::mem::take(&mut reindexed))?;
                waiting = 0;
            }
        }
        lsm::replace(&self.connection, reindexed)
    }
}
