//! Games as arrays, for reinforcement learning: observations, action masks, and a batch of games
//! that are stepped together.
//!
//! It is a part of narabe's programs, and its API may change in any version.

mod batch;
mod encoding;
mod episode;
mod fouls;

pub use batch::{Batch, IllegalAction, Outcome};
pub use encoding::Encoding;
