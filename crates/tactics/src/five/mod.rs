//! Five in a row, under any policy on overlines and any bans.
//!
//! Each empty point keeps, for its four lines, the number of the *pattern* that it sees within
//! five steps. One table, built for the rule set, says what a stone there would make; the same
//! numbers are the rows of the network.

mod bans;
pub mod bootstrap;
mod evaluator;
mod grid;
mod half;
mod inputs;
mod patterns;
mod position;
mod shape;
mod threats;
mod urgency;

pub use evaluator::{Evaluation, Setup};
pub use patterns::Patterns;
pub use position::FivePosition;
