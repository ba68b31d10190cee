//! The NNUE (efficiently updatable neural network): its file, its shipped weights, and incremental,
//! quantised inference.
//!
//! It is a part of narabe's programs, and its API may change in any version.
//!
//! The network knows no game. Each empty point has four *lines*; each line picks a row of the
//! feature transformer, and so does each stone that is a knight's move away, on none of the lines.
//! A point's *activation* is the clipped ReLU of its rows' sum. The activations of all points add up
//! to an [`Accumulator`], which the value head's two small layers turn into a value. The policy head
//! gives a point its activation times a vector that is computed from the accumulator. No input names
//! a place, so it is symmetric and plays on any board size.

mod features;
mod file;
pub mod layout;
mod model;
mod simd;
mod weights;

pub use features::{Accumulator, Change, FeatureMap, Lines, PointInputs, TAKEN_ROWS};
pub use file::BadWeights;
pub use model::{LOGIT, Model, RowInputs};
pub use simd::Simd;
pub use weights::{Shipped, Weights};
