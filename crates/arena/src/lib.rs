//! Matches and tournaments between engine processes. Processes, the game loop, the statistics and
//! the output know nothing of each other; [`Arena`] joins them.
//!
//! `process` has the pipes and the limits, `engine` the protocols, `game` the game loop,
//! `statistics` only counts, and `game_file` saves and resumes.
//!
//! It is a part of narabe's programs, and its API may change in any version.

mod adjudication;
mod arena;
mod as_text;
mod check;
mod clock;
mod engine;
mod error;
mod fingerprint;
mod game;
mod game_file;
mod log;
mod process;
mod record;
mod report;
mod standings;
pub mod statistics;
mod tournament;
mod trial;

pub use adjudication::{Adjudication, ScoreThreshold};
pub use arena::{Arena, Ending};
pub use check::{Finding, Grade, check};
pub use engine::Protocol;
pub use error::Error;
pub use narabe_session::TimeControl;
pub use process::{Launch, OwnProgram};
pub use record::{GameRecord, Reason};
pub use standings::Standings;
pub use tournament::{Format, Player, Tournament};
