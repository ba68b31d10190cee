//! Another program as something that can act and analyse. `process` has the pipes and the limits, and
//! `client` the protocols. What a fault costs is the caller's to decide.
//!
//! It is a part of narabe's programs, and its API may change in any version.

mod client;
mod consultant;
mod log;
mod player;
mod process;

pub use client::{Answer, Engine, Protocol, USUAL_MEMORY, request};
pub use consultant::Consultant;
pub use log::Log;
pub use player::Player;
pub use process::{Fault, Launch, Offence, OwnProgram, Process, quoted};
