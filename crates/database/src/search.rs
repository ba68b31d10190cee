//! Finding games.

use std::collections::BTreeSet;
use std::iter::successors;
use std::ops::ControlFlow;

use narabe_formats::{NodeId, Record};
use narabe_rules::{Game, Move, RuleSet, Status, Symmetry};
use rusqlite::functions::FunctionFlags;
use rusqlite::{Connection, OptionalExtension, Row, named_params};
use unicode_normalization::UnicodeNormalization;

use crate::{Database, Error, key, lsm, positions, schema};

/// Games are fetched so many ids at a time, so that an import need not wait for a long export.
const PAGE: i64 = 4096;
const SUMMARY: &str =
    "games.id, name, size, black, white, event, date, result, protocol, opening, moves";
const PASSING: &str = "
    FROM games CROSS JOIN rule_sets ON rule_sets.id = rule_set
    WHERE games.id BETWEEN :low AND :high
      AND (:player IS NULL AND :opponent IS NULL
        OR mentions(black, :player) AND mentions(white, :opponent)
        OR mentions(white, :player) AND mentions(black, :opponent))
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

/// The lines of a record in which a position is looked for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Lines {
    /// The moves that were played.
    #[default]
    Played,
    /// Variations, and every line of a library.
    Variations,
    /// Both.
    All,
}

/// What a game must be like. A name may be given in part, in any order of its words, in any case,
/// and without its accents.
#[derive(Clone, Debug, Default)]
pub struct Filter {
    /// Black or White.
    pub player: Option<String>,
    /// Whoever had the other colour.
    pub opponent: Option<String>,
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
    /// Where it reached that position.
    pub lines: Lines,
    /// The only ids that may pass.
    pub ids: Option<Vec<i64>>,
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
    /// If only a variation reached it, the moves of that line from the start to its end.
    pub variation: Option<Vec<Move>>,
    /// The node at which it reached the position, and how the record was turned.
    pub place: Option<(NodeId, Symmetry)>,
}

/// A page of the games that pass a filter.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Listing {
    /// All that pass.
    pub count: usize,
    /// Those of the page.
    pub games: Vec<Summary>,
}

impl Database {
    /// Shows the games that pass a filter.
    pub fn search(
        &self,
        filter: &Filter,
        visit: impl FnMut(Summary) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        self.select(SUMMARY, filter, summary, visit)
    }

    /// Counts the games that pass a filter, and gives some of them in the order of their dates.
    /// Those without a date come last.
    pub fn list(&self, filter: &Filter, skipped: usize, most: usize) -> Result<Listing, Error> {
        self.read_transaction(|| {
            let mut found: Vec<(String, i64)> = vec![];
            let read = |row: &Row| Ok(row.try_into()?);
            self.select("date, games.id", filter, read, |game| {
                found.push(game);
                ControlFlow::Continue(())
            })?;
            found.sort_unstable_by(|a, b| match filter.is_newest_first {
                true => b.cmp(a),
                false => (a.0.is_empty(), a).cmp(&(b.0.is_empty(), b)),
            });
            let mut listing = Listing { count: found.len(), games: vec![] };
            for &(_, id) in found.iter().skip(skipped).take(most) {
                self.search(&Filter { ids: Some(vec![id]), ..Filter::default() }, |game| {
                    listing.games.push(game);
                    ControlFlow::Continue(())
                })?;
            }
            Ok(listing)
        })
    }

    fn select<T>(
        &self,
        columns: &str,
        filter: &Filter,
        read: impl Fn(&Row) -> Result<T, Error> + Copy,
        mut visit: impl FnMut(T) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        let query = format!("SELECT {columns} {PASSING}");
        let mut ranges = self.read_transaction(|| self.candidates(filter))?;
        if filter.is_newest_first {
            ranges.reverse();
        }
        let [black, white] = &filter.players;
        let [player, opponent, black, white, event] =
            [&filter.player, &filter.opponent, black, white, &filter.event]
                .map(|text| text.as_deref().map(folded));
        let result = filter.result.map(|result| {
            if result == Status::Ongoing { "unknown".into() } else { result.to_string() }
        });
        let size = filter.size.map(|size| size.to_string());
        for (low, high) in ranges {
            let mut statement = self.connection.prepare_cached(&query)?;
            let values = named_params! {
                ":low": low, ":high": high, ":player": player, ":opponent": opponent,
                ":black": black, ":white": white, ":event": event,
                ":from": filter.dates[0], ":to": filter.dates[1], ":result": result, ":rules": filter.rules,
                ":size": size, ":opening": filter.opening,
            };
            let mut page: Vec<T> =
                statement.query_and_then(values, read)?.collect::<Result<_, _>>()?;
            if filter.is_newest_first {
                page.reverse();
            }
            if page.into_iter().try_for_each(&mut visit).is_break() {
                break;
            }
        }
        Ok(())
    }

    /// Whether a game has this id.
    pub fn has_game(&self, id: i64) -> Result<bool, Error> {
        Ok(self.connection.prepare_cached("SELECT 1 FROM games WHERE id = ?")?.exists([id])?)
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
        let wanted = position.iter().find(|game| *game.rules() == record.rules);
        let Some((id, symmetry)) = wanted.and_then(|wanted| turn_to(&mut record, wanted)) else {
            return Ok(Some(Match { record, reached_at: None, variation: None, place: None }));
        };
        let tree = &record.tree;
        let move_of = |id: NodeId| Some(tree[id].as_move()?.0);
        let mut line: Vec<Move> =
            successors(Some(id), |&id| tree.parent(id)).filter_map(move_of).collect();
        let reached_at = Some(line.len());
        line.reverse();
        line.extend(
            successors(Some(id), |&id| tree.children(id).next()).skip(1).filter_map(move_of),
        );
        let variation = tree.main_line().all(|main| main != id).then_some(line);
        Ok(Some(Match { record, reached_at, variation, place: Some((id, symmetry)) }))
    }

    /// The ranges of ids, in order, that can hold a game which passes.
    fn candidates(&self, filter: &Filter) -> Result<Vec<(i64, i64)>, Error> {
        let ids: BTreeSet<i64> = match (&filter.position, &filter.ids) {
            (Some(position), None) => self.ids_at(position, filter.lines)?,
            (Some(position), Some(ids)) => {
                &self.ids_at(position, filter.lines)? & &ids.iter().copied().collect()
            }
            (None, Some(ids)) => ids.iter().copied().collect(),
            (None, None) => {
                let query = "SELECT coalesce(max(id), 0) FROM games";
                let last: i64 = self.connection.query_row(query, [], |row| row.get(0))?;
                return Ok((1..=last)
                    .step_by(PAGE as usize)
                    .map(|low| (low, low + PAGE - 1))
                    .collect());
            }
        };
        let ids = Vec::from_iter(ids);
        let runs = ids.chunk_by(|a, b| a + 1 == *b && b % PAGE != 0);
        Ok(runs.map(|run| (run[0], run[run.len() - 1])).collect())
    }

    fn ids_at(&self, position: &[Game], lines: Lines) -> Result<BTreeSet<i64>, Error> {
        let played = position.iter().map(|game| key::canonical(game).0);
        let in_variations = played.clone().map(key::in_variation);
        let keys: Vec<i64> = match lines {
            Lines::Played => played.collect(),
            Lines::Variations => in_variations.collect(),
            Lines::All => played.chain(in_variations).collect(),
        };
        let mut ids = vec![];
        for segment in lsm::segments(&self.connection)? {
            for &key in &keys {
                lsm::find(&self.connection, segment, key, |entry| {
                    ids.push(segment + i64::from(entry.game))
                })?;
            }
        }
        Ok(ids.into_iter().collect())
    }
}

/// Finds the first node that has a position, and turns the record to match it.
fn turn_to(record: &mut Record, wanted: &Game) -> Option<(NodeId, Symmetry)> {
    let (wanted_key, wanted_symmetries) = key::canonical(wanted);
    let mut found = None;
    positions::walk(record, |id, _, game, keys| {
        let (key, mut symmetries) = keys.canonical(game);
        found = symmetries.next().filter(|_| key == wanted_key).map(|symmetry| (id, symmetry));
        if found.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    let (id, symmetry) = found?;
    let symmetry = symmetry.then(wanted_symmetries[0].inverse());
    record.tree.turn(symmetry);
    Some((id, symmetry))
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

/// In lower case, and without accents.
fn folded(text: &str) -> String {
    if text.is_ascii() {
        return text.to_ascii_lowercase();
    }
    // Unicode does not take these letters apart.
    let without_stroke = |letter| match letter {
        'đ' => 'd',
        'ı' => 'i',
        'ł' => 'l',
        'ø' => 'o',
        other => other,
    };
    let is_accent = |mark: &char| ('\u{300}'..='\u{36f}').contains(mark);
    let lower = text.to_lowercase().replace('ß', "ss");
    lower.nfkd().filter(|letter| !is_accent(letter)).map(without_stroke).nfc().collect()
}

/// Whether a name is meant by these words, as a [`Filter`] has it.
pub fn mentions(name: &str, words: &str) -> bool {
    has_words(name, &folded(words))
}

fn has_words(text: &str, folded_words: &str) -> bool {
    let text = folded(text);
    folded_words.split([' ', ',']).all(|word| text.contains(word))
}

/// `mentions(text, words)`, which is true of no words: SQLite's own `LIKE` ignores case only in ASCII.
pub(crate) fn add_functions(connection: &Connection) -> Result<(), Error> {
    let flags = FunctionFlags::SQLITE_UTF8 | FunctionFlags::SQLITE_DETERMINISTIC;
    Ok(connection.create_scalar_function("mentions", 2, flags, |call| {
        let [text, words] = [0, 1].map(|at| call.get_raw(at).as_str().unwrap_or_default());
        Ok(has_words(text, words))
    })?)
}
