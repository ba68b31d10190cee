//! The NNUE (efficiently updatable neural network): its file, its shipped weights, and incremental,
//! quantised inference.
//!
//! It is a part of narabe's programs, and its API may change in any version.
//!
//! The network knows no game. Each empty point has four *lines*; each line picks a row of the
//! feature transformer; a point's *activation* is the clipped ReLU of its four rows' sum. The
//! activations of all points add up to an [`Accumulator`], which the value head's two small layers
//! turn into a value. The policy head gives a point its activation times a vector that is computed
//! from the accumulator. No input names a place, so it is symmetric and plays on any board size.

mod file;
pub mod layout;
mod model;
mod simd;
mod weights;

pub use file::BadWeights;
pub use model::{Accumulator, Change, LOGIT, Lines, Model, RowInputs, TAKEN};
pub use simd::Simd;
pub use weights::{Shipped, Weights};
