//! Makes networks from nothing: self-play writes games, and the trainer learns from them. Both
//! go on where they were after a kill. `docs/training.md` has the method and the file formats.
//!
//! It is a part of narabe's programs, and its API may change in any version.

mod bootstrap;
mod collection;
mod corpus;
mod error;
mod game_file;
mod network;
mod optimizer;
mod parallel;
mod record;
mod selfplay;
mod spsa;

pub use bootstrap::fit_bootstrap;
pub use collection::{Collection, Tally};
pub use corpus::Corpus;
pub use error::Error;
pub use game_file::Games;
pub use network::{Loss, Schedule, Trainer, TrainerFiles};
pub use record::{Alternative, Origin, Record, Turn};
pub use selfplay::SelfPlay;
pub use spsa::Spsa;
