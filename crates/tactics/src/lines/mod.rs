//! Line patterns, for rows of five under any policy on overlines and any bans, and for rows of six.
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
mod nnue;
mod patterns;
mod shape;
mod span;
mod threats;
mod urgency;

pub(crate) use evaluator::{Evaluator, GlobalFeatures, LineTables};
pub(crate) use grid::Grid;
pub(crate) use inputs::Role;
pub use patterns::Patterns;
pub(crate) use shape::Shape;
pub use threats::share_a_five;
pub(crate) use urgency::Urgency;
