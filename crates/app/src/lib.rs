//! Every use case, once. The command line, the server and Python only translate to and from it.
//!
//! [`Analyst`] analyses, plays and reviews, and [`Prover`] solves. [`App`] answers the page's typed
//! calls with them. There is no socket, thread, system clock or random source here: a [`Platform`]
//! and each job's [`Control`] bring those, so the crate builds for WebAssembly, and tests drive it
//! with a fake clock and a fixed seed.
//!
//! It is a part of narabe's programs, and its API may change in any version.

mod analysis;
mod analyst;
mod api;
mod app;
mod board;
mod budget;
mod calls;
mod context;
mod control;
mod platform;
mod player;
mod pool;
mod position;
mod problem;
mod prover;

pub use analysis::{Analysis, Line, Query, Value};
pub use analyst::{Analyst, EngineOptions};
pub use app::App;
pub use budget::{Budget, parse_memory, parse_time};
pub use calls::files::MAX_UPLOAD_BYTES;
pub use context::Caller;
pub use control::Control;
pub use platform::{Capacity, Event, Job, Platform};
pub use player::{Choice, Player, Request};
pub use problem::{Code, Problem};
pub use prover::{CannotProve, Prover, Solved, SolverOptions, describe_proof};
