//! What the library keeps of a user's tries: which are solved, which come back, and the rating.

use std::collections::HashMap;

use narabe_database::{Database, PuzzleProgress};
use narabe_study::{Card, Rating};
use narabe_view::Answer;
use serde::{Deserialize, Serialize};

use crate::api::Errand;
use crate::{Event, Library};

/// Its value is the points, a space, and the number of puzzles.
const RATING: &str = "puzzle rating";
/// A missed puzzle comes back until it has been solved so many times in a row.
const LEARNT: u32 = 2;

fn rating(database: &Database) -> Answer<Rating> {
    let read = |text: String| {
        let (points, puzzles) = text.split_once(' ')?;
        Some(Rating { points: points.parse().ok()?, puzzles: puzzles.parse().ok()? })
    };
    Ok(database.setting(RATING)?.and_then(read).unwrap_or_default())
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Tried {
    pub(super) is_solved: bool,
    pub(super) is_due: bool,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Progress {
    pub(super) tried: HashMap<u64, Tried>,
    pub(super) rating: f64,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct ReadProgress;

impl Errand for ReadProgress {
    const NAME: &str = "readProgress";
    type Reply = Progress;

    fn run(self, library: &Library) -> Answer<Progress> {
        let database = library.database()?;
        let tried = |PuzzleProgress { key, is_solved, missed }| {
            (key, Tried { is_solved, is_due: missed.is_some_and(|(due, _)| due <= library.now()) })
        };
        let tried = database.puzzle_progress()?.into_iter().map(tried).collect();
        Ok(Progress { tried, rating: rating(&database)?.points })
    }
}

#[derive(Serialize, Deserialize)]
pub(crate) struct StoreTry {
    pub(super) key: u64,
    /// If it counts for the rating. Only the first try at a puzzle ever does.
    pub(super) grade: Option<u8>,
    pub(super) is_solved: bool,
}

impl Errand for StoreTry {
    const NAME: &str = "storeTry";
    /// The change of the rating.
    type Reply = Option<f64>;

    fn run(self, library: &Library) -> Answer<Option<f64>> {
        let StoreTry { key, grade, is_solved } = self;
        let database = library.database()?;
        let change = database.write_transaction(|| {
            let old = database.puzzle_progress()?.into_iter().find(|old| old.key == key);
            let card = old.and_then(|old| old.missed).map(|(due, streak)| Card { due, streak });
            let card = card
                .or((!is_solved).then(Card::default))
                .map(|card| card.after(is_solved, library.now()));
            database.store_puzzle_progress(PuzzleProgress {
                key,
                is_solved: is_solved || old.is_some_and(|old| old.is_solved),
                missed: card
                    .filter(|card| card.streak < LEARNT)
                    .map(|card| (card.due, card.streak)),
            })?;
            let Some(grade) = grade.filter(|_| old.is_none()) else { return Answer::Ok(None) };
            let before = rating(&database)?;
            let Rating { points, puzzles } = before.after(grade, is_solved);
            database.set_setting(RATING, Some(&format!("{points} {puzzles}")))?;
            Ok(Some(points.round() - before.points.round()))
        })?;
        library.notify(Event::Puzzle);
        Ok(change)
    }
}
