//! Matches and tournaments between engine processes. Processes, the game loop, the statistics and
//! the output know nothing of each other; [`Arena`] joins them.
//!
//! `narabe-players` has the processes and the protocols, `game` the game loop,
//! `statistics` only counts, and `game_file` saves and resumes.
//!
//! It is a part of narabe's programs, and its API may change in any version.

mod adjudication;
mod arena;
mod as_text;
mod check;
mod error;
mod fingerprint;
mod game;
mod game_file;
mod record;
mod report;
mod standings;
pub mod statistics;
mod tournament;
mod trial;

pub use adjudication::{Adjudication, ScoreThreshold};
pub use arena::{Arena, Ending};
pub use check::{Finding, Grade, check};
pub use error::Error;
pub use narabe_players::{Launch, OwnProgram, Player, Protocol};
pub use narabe_session::TimeControl;
pub use record::{GameRecord, Reason};
pub use standings::Standings;
pub use tournament::{Format, Tournament};
