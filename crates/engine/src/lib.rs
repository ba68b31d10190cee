//! Alpha-beta search, its threads and its clock. It does no I/O: the time is passed in, and with
//! one thread nothing is spawned.
//!
//! ```
//! use narabe_engine::{Engine, Limits};
//! use narabe_rules::{Game, RuleSet};
//!
//! let game = Game::parse(RuleSet::STANDARD, "h8 a1 i8 a3 j8 a5")?;
//! let limits = Limits { nodes: Some(1000), ..Limits::default() };
//! let analysis = Engine::default().search_untimed(&game, &limits)?;
//! assert_eq!(analysis.best().score.mate(), Some(3));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod allocator;
mod analysis;
#[doc(hidden)]
pub mod bench;
mod decision;
mod engine;
mod evaluate;
mod history;
mod level;
mod limits;
mod memory;
pub mod openings;
mod score;
mod search;
mod time;
mod transposition;
mod tuning;

pub use analysis::{Analysis, Line};
pub use decision::{Decision, Ranking, Step, as_free_play, is_plain_turn};
pub use engine::{CannotSearch, Engine};
pub use evaluate::Prediction;
pub use level::{Level, NoSuchLevel};
pub use limits::{Control, Limits};
pub use memory::{Program, TooLittleMemory};
pub use narabe_net::{BadWeights, Simd, Weights};
pub use narabe_tactics::{Evaluation, OtherGame};
pub use score::Score;
pub use time::{GameClock, TimeBudget};
#[doc(hidden)]
pub use tuning::{Overrides, Parameter, Tuning};
