//! The values of positions, each with its source.

use std::ops::ControlFlow;

use narabe_rules::Game;
use rusqlite::{ErrorCode, Row, params};

use crate::{Database, Error, Place, key, schema};

pub(crate) const ENTRY_COLUMNS: &str = "win_rate, source, depth, nodes, network";

/// What is known of a position.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct AnalysisEntry {
    /// From 0 to 1, for the player who must act. Outside an opening protocol, that is the side to move.
    pub win_rate: f64,
    /// Where the value came from.
    pub source: Source,
}

/// Where a value came from, from the worst source to the best.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    /// Another program's file, which nobody has checked.
    Imported,
    /// The engine's estimate.
    Search {
        /// The last depth that was searched to its end.
        depth: u32,
        /// 0 if they were not recorded.
        nodes: u64,
        /// The checksum of the weights, if there were any and it was recorded.
        network: Option<u32>,
    },
    /// A forced result that the engine announced, and that no checker has seen.
    Mate,
    /// A proof that the checker accepted. Only this may be shown as proved.
    Proof,
}

impl Source {
    /// A value replaces one whose source has no higher rank.
    fn rank(self) -> (u8, u32, u64) {
        match self {
            Source::Imported => (0, 0, 0),
            Source::Search { depth, nodes, .. } => (1, depth, nodes),
            Source::Mate => (2, 0, 0),
            Source::Proof => (3, 0, 0),
        }
    }

    /// Whether it gives a result, and no estimate.
    pub fn is_forced(self) -> bool {
        matches!(self, Source::Mate | Source::Proof)
    }

    /// `imported`, `search`, `mate` or `proof`.
    pub fn name(self) -> &'static str {
        match self {
            Source::Imported => "imported",
            Source::Search { .. } => "search",
            Source::Mate => "mate",
            Source::Proof => "proof",
        }
    }
}

impl AnalysisEntry {
    /// From a row that starts with [`ENTRY_COLUMNS`].
    pub(crate) fn read(row: &Row) -> Result<AnalysisEntry, Error> {
        let search = Source::Search {
            depth: row.get(2)?,
            nodes: row.get::<_, i64>(3)?.cast_unsigned(),
            network: row.get(4)?,
        };
        let name: String = row.get(1)?;
        let source = [Source::Imported, search, Source::Mate, Source::Proof]
            .into_iter()
            .find(|source| source.name() == name)
            .ok_or_else(|| Error::damaged(format_args!("a value has the source {name:?}")))?;
        Ok(AnalysisEntry { win_rate: row.get(0)?, source })
    }
}

impl Database {
    /// What is known of a position, by whatever move order and in whatever orientation it was reached.
    /// A finished game has no entry.
    pub fn analysis(&self, game: &Game) -> Result<Option<AnalysisEntry>, Error> {
        let Some(key) = key::complete(game) else { return Ok(None) };
        let Some((entry, has_position)) = self.analysis_row(key)? else { return Ok(None) };
        if !has_position {
            match self.store_position(key, game) {
                // Reading must work where writing does not; a later visit will do it.
                Err(Error::Sqlite(cause))
                    if matches!(
                        cause.sqlite_error_code(),
                        Some(ErrorCode::DatabaseBusy | ErrorCode::ReadOnly)
                    ) => {}
                other => other?,
            }
        }
        Ok(Some(entry))
    }

    /// Stores a value, unless one from a better source is there or the game is over; and says whether it did.
    /// Of two searches the deeper is better, and then the one with more nodes.
    pub fn store_analysis(&self, game: &Game, entry: AnalysisEntry) -> Result<bool, Error> {
        let Some(key) = key::complete(game) else { return Ok(false) };
        self.write_transaction(|| {
            if self.analysis(game)?.is_some_and(|old| old.source.rank() > entry.source.rank()) {
                return Ok(false);
            }
            self.replace_analysis(key.cast_unsigned(), entry)?;
            self.store_position(key, game).map(|()| true)
        })
    }

    /// Changes the value under a [canonical key](crate::PositionKey), whatever its source was.
    pub fn replace_analysis(&self, key: u64, entry: AnalysisEntry) -> Result<(), Error> {
        let AnalysisEntry { win_rate, source } = entry;
        let (depth, nodes, network) = match source {
            Source::Search { depth, nodes, network } => (depth, nodes, network),
            _ => (0, 0, None),
        };
        let upsert = format!(
            "INSERT INTO analysis (key, {ENTRY_COLUMNS}) VALUES (?1, ?2, ?3, ?4, ?5, ?6) \
             ON CONFLICT DO UPDATE SET ({ENTRY_COLUMNS}) = (?2, ?3, ?4, ?5, ?6)"
        );
        let values = params![
            key.cast_signed(),
            win_rate,
            source.name(),
            depth,
            nodes.cast_signed(),
            network
        ];
        self.connection.prepare_cached(&upsert)?.execute(values)?;
        Ok(())
    }

    /// Removes a position's value, whatever its source, and says whether there was one.
    pub fn forget_analysis(&self, game: &Game) -> Result<bool, Error> {
        let mut delete = self.connection.prepare_cached("DELETE FROM analysis WHERE key = ?")?;
        Ok(delete.execute([key::complete(game)])? > 0)
    }

    /// Shows every value whose position is known, in no useful order. A row of schema 1 holds only a
    /// key, until its position is visited again.
    pub fn for_each_analysis(
        &self,
        mut visit: impl FnMut(Game, AnalysisEntry) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        let mut statement = self.connection.prepare(&format!(
            "SELECT {ENTRY_COLUMNS}, name, size, protocol, position \
             FROM analysis CROSS JOIN rule_sets ON rule_sets.id = rule_set"
        ))?;
        let mut rows = statement.query([])?;
        while let Some(row) = rows.next()? {
            let game = Place::read(row, 5)?.game()?;
            if visit(game, AnalysisEntry::read(row)?).is_break() {
                break;
            }
        }
        Ok(())
    }

    /// A key's entry, and whether its row has its position.
    fn analysis_row(&self, key: i64) -> Result<Option<(AnalysisEntry, bool)>, Error> {
        let query =
            format!("SELECT {ENTRY_COLUMNS}, position NOT NULL FROM analysis WHERE key = ?");
        self.connection
            .prepare_cached(&query)?
            .query_and_then([key], |row| Ok((AnalysisEntry::read(row)?, row.get(5)?)))?
            .next()
            .transpose()
    }

    fn store_position(&self, key: i64, game: &Game) -> Result<(), Error> {
        let Place { protocol, text, .. } = Place::of(game);
        let update = "UPDATE analysis SET rule_set = ?, protocol = ?, position = ? WHERE key = ?";
        self.write_transaction(|| {
            let rule_set = schema::rule_set_id(&self.connection, game.rules())?;
            let values = params![rule_set, protocol.to_string(), text, key];
            self.connection.prepare_cached(update)?.execute(values)?;
            Ok(())
        })
    }
}
