//! Game review, puzzles, and other aids to study. It does no I/O: the time is passed in.
//!
//! It is a part of narabe's programs, and its API may change in any version.
//!
//! ```
//! use narabe_formats::Record;
//! use narabe_rules::{Game, RuleSet};
//! use narabe_study::{Reviewer, Verdict};
//!
//! let game = Game::parse(RuleSet::STANDARD, "h8 h9 i8 i9 j8 a1")?;
//! let review = Reviewer::review_untimed(&Record::from_game(&game), 5_000)?;
//! assert_eq!(review.moves[5].allows.len(), 3);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod annotate;
mod balance;
mod judge;
mod mining;
mod puzzle;
mod review;
mod threats;
mod verdict;
mod wins;

pub use balance::balancing_moves;
pub use mining::Miner;
pub use puzzle::{Attempt, Puzzle};
pub use review::{Progress, Review, ReviewedMove, Reviewer};
pub use threats::{Shape, Threats, defences};
pub use verdict::Verdict;
