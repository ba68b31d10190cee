//! Self-play, matches, proofs and books as tasks for a cluster.
//!
//! The *driver* owns the files and the counts. It hands a [`Pool`] a job and its tasks as bytes,
//! and each worker passes them to [`work`]. The Python package makes a pool of a Ray cluster.
//!
//! It is a part of narabe's programs, and its API may change in any version.

mod book;
mod driver;
mod error;
mod job;
mod matches;
mod selfplay;
mod solve;
mod terms;
mod worker;

pub use driver::{Cluster, Connect, Pool};
pub use error::Error;
pub use job::Resources;
pub use narabe_arena::OwnProgram;
pub use solve::{SplitEvent, SplitSettings, SplitSolve};
pub use worker::work;
