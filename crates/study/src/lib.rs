//! Game review, puzzles, the course, and other aids to study. It does no I/O: the time is passed in.
//!
//! It is a part of narabe's programs, and its API may change in any version.
//!
//! ```
//! use narabe_formats::Record;
//! use narabe_rules::{Game, RuleSet};
//! use narabe_study::Reviewer;
//!
//! let game = Game::parse(RuleSet::STANDARD, "h8 h9 i8 i9 j8 a1")?;
//! let review = Reviewer::review_untimed(&Record::from_game(&game), 5_000)?;
//! assert_eq!(review.moves[5].allows.len(), 3);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod course;
mod laboratory;
mod motif;
mod practice;
mod puzzle;
mod review;
mod rows;
mod threats;
mod wins;

pub use course::Lesson;
pub use laboratory::{Even, Fourth, Laboratory, Trap};
pub use motif::{Motif, Threat};
pub use practice::{Card, Rating};
pub use puzzle::{Attempt, BadSet, Goal, Miner, Outcome, Puzzle, PuzzleSet, Tutor};
pub use review::{
    Explanation, Mistake, Progress, Retried, Review, ReviewedMove, Reviewer, Season, Tally, Verdict,
};
pub use threats::{Shape, Threats, defences};
