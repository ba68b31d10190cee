//! Puzzles: what they are, where they come from, and how tries at them are judged.

mod collection;
mod mining;
mod text;
mod tutor;

use std::sync::LazyLock;

use narabe_rules::{Action, Game, Opening, PositionError, RuleSet, write_actions};

use crate::{Mistake, Motif};
pub use mining::Miner;
pub use tutor::{Attempt, Outcome, Tutor};

/// What the side to move must do.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Goal {
    /// Win by force, to the last stone.
    Win,
    /// Find a move that leaves the opponent no win by threats.
    Defend,
    /// Do better than a game did.
    Improve(Mistake),
}

/// A position with a task. It holds no [`Game`], since a set has thousands.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Puzzle {
    /// With the board's size.
    pub rules: RuleSet,
    /// The protocol that the position is within, if it is.
    pub opening: Opening,
    /// Moves or a set-up.
    pub position: String,
    /// The task.
    pub goal: Goal,
    /// From 1 to [`GRADES`](Self::GRADES).
    pub grade: u8,
    /// What its solution is made of; of a defence, what the threat is.
    pub themes: Vec<Motif>,
    /// A line from the position; but of a defence, every move that holds. It is empty if nobody has
    /// solved the puzzle yet.
    pub solution: Vec<Action>,
}

impl Puzzle {
    /// The hardest grade.
    pub const GRADES: u8 = 5;

    /// One that is yet to be solved and graded.
    pub fn new(game: &Game, goal: Goal) -> Puzzle {
        let (opening, position) = match game.is_in_opening() {
            true => (game.opening(), write_actions(game.actions())),
            false => (Opening::NONE, game.to_text()),
        };
        let grade = Puzzle::GRADES.div_ceil(2);
        Puzzle {
            rules: *game.rules(),
            opening,
            position,
            goal,
            grade,
            themes: vec![],
            solution: vec![],
        }
    }

    /// The built-in puzzles, from narabe's own games, the easiest first.
    pub fn shipped() -> &'static [Puzzle] {
        static ALL: LazyLock<Vec<Puzzle>> = LazyLock::new(|| {
            let file = String::from_utf8_lossy(narabe_worker::built_in!("../..", "puzzles.txt"));
            PuzzleSet::parse(&file).expect("a test reads every puzzle").puzzles
        });
        &ALL
    }

    /// Its position.
    ///
    /// # Panics
    /// If its fields have been changed so that they name none.
    pub fn game(&self) -> Game {
        self.try_game().expect("the position was checked")
    }

    fn try_game(&self) -> Result<Game, PositionError> {
        Game::parse_with_opening(self.rules, self.opening, &self.position)
    }
}

/// Puzzles that belong together. As text it is a list of positions, with all else in comments.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct PuzzleSet {
    /// It may be empty.
    pub title: String,
    /// In order.
    pub puzzles: Vec<Puzzle>,
}

/// Why a file is no set of puzzles. The text names the place and the cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct BadSet(String);

impl PuzzleSet {
    /// The largest file.
    pub const MAX_BYTES: usize = 16 << 20;
    /// The most puzzles.
    pub const MAX_PUZZLES: usize = 10_000;
    const MAX_TITLE_CHARS: usize = 200;

    /// Reads what `narabe puzzles` writes, any list of positions, or a collection in the JSON of
    /// `lfz084/renju`. It also gives the number of that collection's entries which are no wins to play out.
    pub fn read(bytes: &[u8]) -> Result<(PuzzleSet, usize), BadSet> {
        if bytes.len() > PuzzleSet::MAX_BYTES {
            return Err(BadSet(format!("it is larger than {} MiB", PuzzleSet::MAX_BYTES >> 20)));
        }
        let text = std::io::read_to_string(narabe_formats::decode(bytes, None));
        let text = text.map_err(|cause| BadSet(cause.to_string()))?;
        let (set, left_out) = match text.trim_start().starts_with(['{', '[']) {
            true => collection::read(&text)?,
            false => (text::read(&text, true)?, 0),
        };
        match set.puzzles.len() {
            0 => Err(BadSet("no puzzle was found".into())),
            1..=PuzzleSet::MAX_PUZZLES => Ok((set, left_out)),
            _ => Err(BadSet(format!("it has more than {} puzzles", PuzzleSet::MAX_PUZZLES))),
        }
    }

    /// Reads what narabe itself has written, without playing the positions through.
    pub fn parse(text: &str) -> Result<PuzzleSet, BadSet> {
        text::read(text, false)
    }

    /// Takes a user's text for its title: one line, of limited length.
    pub fn set_title(&mut self, title: &str) {
        let line = title.replace(char::is_control, " ");
        self.title = line.trim().chars().take(PuzzleSet::MAX_TITLE_CHARS).collect();
    }
}
