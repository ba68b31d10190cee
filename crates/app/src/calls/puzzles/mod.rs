//! Puzzles: the built-in ones, those of the lessons, and the user's own sets.

mod attempt;
mod progress;
mod sets;

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::sync::LazyLock;

use narabe_database::PositionKey;
use narabe_rules::RuleSet;
use narabe_study::{Goal, Lesson, Puzzle, PuzzleSet, Rating};
use narabe_view::position::words;
use narabe_view::{Answer, Problem};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::api::Search;
use crate::searcher::Searching;
pub(crate) use attempt::InPuzzle;
pub(crate) use progress::{ReadProgress, StoreTry};
pub(crate) use sets::{AddPuzzle, Append, ChangeSet, ListSets, ReadSet, ShareSet};

/// The next puzzle is rated so far below the player, who should solve two of three.
const EASIER_BY: f64 = 120.0;
/// Any other game's puzzles come only when it is asked for.
const USUAL_RULES: [RuleSet; 3] = [RuleSet::FREESTYLE, RuleSet::STANDARD, RuleSet::RENJU];

#[derive(Clone, Deserialize, TS)]
#[serde(tag = "from", rename_all = "kebab-case")]
#[ts(rename = "PuzzleShelf")]
pub(crate) enum Shelf {
    BuiltIn,
    Lesson { name: String },
    Set { id: i64 },
}

impl Shelf {
    async fn puzzles(&self, context: &Searching<'_>) -> Answer<Cow<'static, [Puzzle]>> {
        Ok(match self {
            Shelf::BuiltIn => Puzzle::shipped().into(),
            Shelf::Lesson { name } => {
                let lesson = Lesson::all().iter().find(|lesson| lesson.name == name);
                lesson.ok_or(Problem::missing("lesson"))?.puzzles().into()
            }
            Shelf::Set { id } => PuzzleSet::parse(&context.ask(ReadSet(*id)).await?)
                .map_err(Problem::failed)?
                .puzzles
                .into(),
        })
    }
}

/// Progress is kept by position, so a puzzle is the same one in any set.
fn key_of(puzzle: &Puzzle) -> u64 {
    PositionKey::of(&puzzle.game()).canonical
}

/// An empty text, or a grade of 0, is no condition.
#[derive(Default, Deserialize, TS)]
#[serde(default)]
pub(crate) struct PuzzleFilter {
    theme: String,
    rules: String,
    grade: u8,
}

impl PuzzleFilter {
    fn has_rules_of(&self, puzzle: &Puzzle, shelf: &Shelf) -> bool {
        match &*self.rules {
            "" => !matches!(shelf, Shelf::BuiltIn) || USUAL_RULES.contains(&puzzle.rules),
            rules => puzzle.rules.to_string() == rules,
        }
    }
}

/// A defence has no theme of a win: its own say what the threat is.
fn themes(puzzle: &Puzzle) -> Vec<String> {
    if puzzle.goal == Goal::Defend { vec!["defence".into()] } else { words(&puzzle.themes) }
}

/// The user's progress with the puzzles that pass a filter.
#[derive(Deserialize, TS)]
pub(crate) struct ListPuzzles {
    shelf: Shelf,
    filter: PuzzleFilter,
    /// The index of the one in hand.
    after: Option<usize>,
}

#[derive(Serialize, TS)]
pub(crate) struct PuzzleList {
    /// Those on the shelf, whatever the filter.
    count: usize,
    /// For each grade, how many are solved and how many there are.
    grades: Vec<[usize; 2]>,
    /// What the filter may ask for.
    themes: Vec<String>,
    rules: Vec<String>,
    /// One that was missed and is due, or else a new one that suits the rating.
    next: Option<usize>,
    /// How many that were missed are due.
    due: usize,
    rating: f64,
}

impl Search for ListPuzzles {
    type Reply = PuzzleList;
    type Update = ();

    async fn run(self, context: &Searching<'_>) -> Answer<PuzzleList> {
        static BUILT_IN: LazyLock<Vec<u64>> =
            LazyLock::new(|| Puzzle::shipped().iter().map(key_of).collect());
        let ListPuzzles { shelf, filter, after } = self;
        let puzzles = shelf.puzzles(context).await?;
        let is_built_in = matches!(shelf, Shelf::BuiltIn);
        let keys: Cow<[u64]> =
            if is_built_in { BUILT_IN[..].into() } else { puzzles.iter().map(key_of).collect() };
        let progress = context.ask(ReadProgress).await?;
        let tried = |at: usize| progress.tried.get(&keys[at]);

        let of_rules: Vec<usize> =
            (0..puzzles.len()).filter(|&at| filter.has_rules_of(&puzzles[at], &shelf)).collect();
        let has_theme =
            |&at: &usize| filter.theme.is_empty() || themes(&puzzles[at]).contains(&filter.theme);
        let mut listed: Vec<usize> = of_rules.iter().copied().filter(has_theme).collect();
        let count = |grade: u8| {
            let own = listed.iter().filter(|&&at| puzzles[at].grade == grade);
            [
                own.clone().filter(|&&at| tried(at).is_some_and(|it| it.is_solved)).count(),
                own.count(),
            ]
        };
        let grades = (1..=Puzzle::GRADES).map(count).collect();
        listed.retain(|&at| [0, puzzles[at].grade].contains(&filter.grade));

        let is_due = |at: usize| tried(at).is_some_and(|it| it.is_due);
        let urgency = |&at: &usize| {
            let need = match tried(at) {
                _ if Some(at) == after => 4,
                Some(it) if it.is_due => 0,
                None => 1,
                Some(it) => 2 + u8::from(it.is_solved),
            };
            let gap = (Rating::of_grade(puzzles[at].grade) + EASIER_BY - progress.rating).abs();
            (
                need,
                if is_built_in { gap as u32 } else { 0 },
                after.is_some_and(|after| at < after),
                at,
            )
        };
        Ok(PuzzleList {
            count: puzzles.len(),
            grades,
            themes: Vec::from_iter(BTreeSet::from_iter(
                of_rules.iter().flat_map(|&at| themes(&puzzles[at])),
            )),
            rules: Vec::from_iter(BTreeSet::from_iter(
                puzzles.iter().map(|it| it.rules.to_string()),
            )),
            next: listed.iter().copied().min_by_key(urgency),
            due: listed.iter().filter(|&&at| is_due(at)).count(),
            rating: progress.rating,
        })
    }
}

#[derive(Deserialize, TS)]
pub(crate) struct Course;

#[derive(Serialize, TS)]
pub(crate) struct LessonEntry {
    name: &'static str,
    is_done: bool,
    /// The puzzles that follow it.
    practice: usize,
    /// What its words may name: the right moves, and the one that tempts.
    keys: Vec<String>,
    trap: Option<String>,
}

impl Search for Course {
    type Reply = Vec<LessonEntry>;
    type Update = ();

    async fn run(self, context: &Searching<'_>) -> Answer<Vec<LessonEntry>> {
        let progress = context.ask(ReadProgress).await?;
        let entry = |lesson: &Lesson| {
            let Puzzle { goal, solution, .. } = lesson.puzzle();
            LessonEntry {
                name: lesson.name,
                practice: Lesson::PRACTICE,
                is_done: progress
                    .tried
                    .get(&key_of(lesson.puzzle()))
                    .is_some_and(|it| it.is_solved),
                keys: words(solution.iter().take(if *goal == Goal::Defend {
                    usize::MAX
                } else {
                    1
                })),
                trap: lesson.trap.map(|trap| trap.to_string()),
            }
        };
        Ok(Lesson::all().iter().map(entry).collect())
    }
}
