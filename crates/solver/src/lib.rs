//! Threat search and proof-number search. Nothing is called proved until the checker agrees.
//! It does no I/O: the time is passed in, and with one thread nothing is spawned.
//!
//! ```
//! use narabe_rules::{Game, RuleSet};
//! use narabe_solver::{Limits, Method, Options, Solver, Verdict};
//!
//! let game = Game::parse(RuleSet::STANDARD, "h8 a1 i8 a3 j8 a5")?;
//! let mut solver = Solver::new(&game, Method::Full, Options::default())?;
//! assert_eq!(solver.solve(&game, &Limits::NONE, &mut |_| {}).verdict, Verdict::Win);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod adviser;
mod board;
mod checkpoint;
mod connect_four;
mod defence_builder;
mod full;
mod goals;
mod guide;
mod jobs;
mod key;
mod limits;
mod maker_breaker;
mod pairing;
mod prover;
mod root_threats;
mod solver;
mod store;
mod survey;
mod threats;

pub use full::OpenReplies;
pub use jobs::{CannotMerge, Split};
pub use limits::Limits;
pub use solver::{CannotSolve, Method, Options, Solution, Solver, Verdict};
pub use survey::Survey;
pub use threats::{Lesson, ThreatTeacher};
