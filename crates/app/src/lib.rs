//! Every use case, once. The command line, the server and Python only translate to and from it.
//!
//! [`Analyst`] analyses, plays and reviews, and [`Prover`] solves. The page's typed
//! calls go to a [`Library`] or a [`Searcher`]. In a browser each is in a Worker, and elsewhere an
//! [`App`] holds both. There is no socket, thread, system clock or random source here: a [`Platform`]
//! and each job's [`Control`] bring those, so the crate builds for WebAssembly, and tests drive it
//! with a fake clock and a fixed seed.
//!
//! It is a part of narabe's programs, and its API may change in any version.

mod analysis;
mod analyst;
mod api;
mod app;
mod budget;
mod caller;
mod calls;
mod control;
mod library;
mod owed;
mod platform;
mod player;
mod pool;
mod prover;
mod searcher;

pub use analysis::{Analysis, Line, Query, Value};
pub use analyst::{Analyst, CannotReview, EngineOptions};
pub use app::App;
pub use budget::{Budget, parse_memory, parse_time};
pub use caller::Caller;
pub use calls::files::MAX_UPLOAD_BYTES;
pub use control::Control;
pub use library::Library;
pub use narabe_book::Adviser;
pub use narabe_view::{Code, Problem};
pub use owed::OwedCall;
pub use platform::{Capacity, Event, Job, LibraryPlatform, Machine, Platform, SearchPlatform};
pub use player::{Choice, Player, Request};
pub use prover::{CannotProve, Prover, Solved, SolverOptions, describe_proof};
pub use searcher::{Link, Pending, Searcher};
