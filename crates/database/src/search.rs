//! Finding games.

use std::ops::ControlFlow;

use narabe_formats::Record;
use narabe_rules::{Game, RuleSet, Status};
use rusqlite::functions::FunctionFlags;
use rusqlite::{Connection, OptionalExtension, Row, named_params};

use crate::{Database, Error, key, lsm, schema};

/// Games are fetched so many ids at a time, so that an import need not wait for a long export.
const PAGE: i64 = 4096;
const QUERY: &str = "
    SELECT games.id, name, size, black, white, event, date, result, protocol, opening, moves
    FROM games CROSS JOIN rule_sets ON rule_sets.id = rule_set
    WHERE games.id BETWEEN :low AND :high
      AND (:player IS NULL OR mentions(black, :player) OR mentions(white, :player))
      AND (:black IS NULL OR mentions(black, :black))
      AND (:white IS NULL OR mentions(white, :white))
      AND (:event IS NULL OR mentions(event, :event))
      AND (:from IS NULL OR substr(date || '-01-01', 1, 10) >= :from)
      AND (:to IS NULL OR date <> '' AND substr(date, 1, length(:to)) <= :to)
      AND (:result IS NULL OR result = :result)
      AND (:rules IS NULL OR name = :rules)
      AND (:size IS NULL OR size = :size)
      AND (:opening IS NULL OR opening = :opening COLLATE NOCASE OR protocol = :opening)
    ORDER BY games.id";

/// What a game must be like. A name may be given in part, in any order of its words, in any case.
#[derive(Clone, Debug, Default)]
pub struct Filter {
    /// Black or White.
    pub player: Option<String>,
    /// Black, and White.
    pub players: [Option<String>; 2],
    /// The event.
    pub event: Option<String>,
    /// The first and the last day, as `YYYY-MM-DD`, `YYYY-MM` or `YYYY`.
    pub dates: [Option<String>; 2],
    /// [`Status::Ongoing`] finds those with no result.
    pub result: Option<Status>,
    /// The rule set's name.
    pub rules: Option<String>,
    /// The board.
    pub size: Option<narabe_rules::Size>,
    /// One of renju's 26 openings, or an opening protocol.
    pub opening: Option<String>,
    /// A position that it reached, under each rule set that is of interest.
    pub position: Option<Vec<Game>>,
    /// The order: by default, that of import.
    pub is_newest_first: bool,
}

/// A game, without its moves.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Summary {
    /// Its number in the database.
    pub id: i64,
    /// With the board's size.
    pub rules: RuleSet,
    /// Black and White. A text is empty where it is not known.
    pub players: [String; 2],
    /// The tournament.
    pub event: String,
    /// `YYYY-MM-DD`, or the start of that.
    pub date: String,
    /// As [`Record::result_name`].
    pub result: String,
    /// The opening protocol.
    pub protocol: String,
    /// The traditional name of its first three moves.
    pub opening: String,
    /// The length of its main line.
    pub moves: u32,
}

/// A game with its moves.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Match {
    /// Turned to the orientation of the position that was searched for.
    pub record: Record,
    /// After how many moves it reached that position.
    pub reached_at: Option<usize>,
}

impl Database {
    /// Shows the games that pass a filter.
    pub fn search(
        &self,
        filter: &Filter,
        mut visit: impl FnMut(Summary) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        let mut ranges = self.read_transaction(|| self.candidates(filter))?;
        if filter.is_newest_first {
            ranges.reverse();
        }
        let folded = |text: &Option<String>| text.as_deref().map(str::to_lowercase);
        let [player, black, white, event] =
            [&filter.player, &filter.players[0], &filter.players[1], &filter.event].map(folded);
        let result = filter.result.map(|result| {
            if result == Status::Ongoing { "unknown".into() } else { result.to_string() }
        });
        let size = filter.size.map(|size| size.to_string());
        for (low, high) in ranges {
            let mut statement = self.connection.prepare_cached(QUERY)?;
            let values = named_params! {
                ":low": low, ":high": high, ":player": player, ":black": black, ":white": white, ":event": event,
                ":from": filter.dates[0], ":to": filter.dates[1], ":result": result, ":rules": filter.rules,
                ":size": size, ":opening": filter.opening,
            };
            let mut page: Vec<Summary> =
                statement.query_and_then(values, summary)?.collect::<Result<_, _>>()?;
            if filter.is_newest_first {
                page.reverse();
            }
            if page.into_iter().try_for_each(&mut visit).is_break() {
                break;
            }
        }
        Ok(())
    }

    /// The game of an id, turned to match a position if it reached one of these.
    pub fn game(&self, id: i64, position: &[Game]) -> Result<Option<Match>, Error> {
        let mut statement =
            self.connection.prepare_cached("SELECT sgf FROM records WHERE id = ?")?;
        let Some(sgf) = statement.query_row([id], |row| row.get::<_, String>(0)).optional()? else {
            return Ok(None);
        };
        let mut record = Record::from_sgf(&sgf)
            .map_err(|cause| Error::Damaged(format!("game {id}: {cause}")))?;
        let Some(wanted) = position.iter().find(|game| *game.rules() == record.rules) else {
            return Ok(Some(Match { record, reached_at: None }));
        };
        let ((key, symmetries), mut moves, mut found) = (key::canonical(wanted), 0, None);
        let _ = record.replay(|id, game| {
            moves += usize::from(record.tree[id].as_move().is_some());
            if game.board().stone_count() == wanted.board().stone_count() {
                found = Some(key::canonical(game)).filter(|own| own.0 == key).map(|own| own.1[0]);
            }
            found.is_none()
        });
        found.into_iter().for_each(|own| record.tree.turn(own.then(symmetries[0].inverse())));
        Ok(Some(Match { record, reached_at: found.map(|_| moves) }))
    }

    /// Ranges of ids, in order, outside which no game passes.
    fn candidates(&self, filter: &Filter) -> Result<Vec<(i64, i64)>, Error> {
        let Some(position) = &filter.position else {
            let last: i64 =
                self.connection
                    .query_row("SELECT coalesce(max(id), 0) FROM games", [], |row| row.get(0))?;
            return Ok((1..=last)
                .step_by(PAGE as usize)
                .map(|low| (low, low + PAGE - 1))
                .collect());
        };
        let (keys, mut ids) =
            (position.iter().map(|game| key::canonical(game).0).collect::<Vec<_>>(), vec![]);
        for segment in lsm::segments(&self.connection)? {
            for &key in &keys {
                lsm::find(&self.connection, segment, key, |entry| {
                    ids.push(segment + i64::from(entry.game))
                })?;
            }
        }
        ids.sort_unstable();
        let runs = ids.chunk_by(|a, b| b - a == 1 && b % PAGE != 0);
        Ok(runs.map(|run| (run[0], run[run.len() - 1])).collect())
    }
}

fn summary(row: &Row) -> Result<Summary, Error> {
    let text = |column: usize| row.get::<_, String>(column);
    Ok(Summary {
        id: row.get(0)?,
        rules: schema::rule_set(&text(1)?, &text(2)?)?,
        players: [text(3)?, text(4)?],
        event: text(5)?,
        date: text(6)?,
        result: text(7)?,
        protocol: text(8)?,
        opening: text(9)?,
        moves: row.get(10)?,
    })
}

/// `mentions(text, words)`: SQLite's own `LIKE` ignores case only in ASCII.
pub(crate) fn add_functions(connection: &Connection) -> Result<(), Error> {
    let flags = FunctionFlags::SQLITE_UTF8 | FunctionFlags::SQLITE_DETERMINISTIC;
    Ok(connection.create_scalar_function("mentions", 2, flags, |call| {
        let [text, words] = [0, 1].map(|at| call.get_raw(at).as_str().unwrap_or_default());
        let text = text.to_lowercase();
        Ok(words.split([' ', ',']).all(|word| text.contains(word)))
    })?)
}
