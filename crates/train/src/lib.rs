//! Makes networks from nothing: self-play writes games, and the trainer learns from them. Both
//! go on where they were after a kill. `docs/training.md` has the method and the file formats.

mod bootstrap;
mod corpus;
mod error;
mod game_file;
mod network;
mod optimizer;
mod record;
mod selfplay;

pub use bootstrap::fit_bootstrap;
pub use corpus::Corpus;
pub use error::Error;
pub use network::{Loss, Schedule, Trainer};
pub use selfplay::{SelfPlay, Tally};
