//! A game in play: seats, clocks, take-backs, resigning and draw offers, and the events that tell
//! of them. The terminal, the app and the arena share it. It reads no clock: the time is passed in,
//! from any origin.
//!
//! It is a part of narabe's programs, and its API may change in any version.

mod clock;
mod ending;
mod session;
mod state;

pub use clock::{Clock, TimeControl};
pub use ending::{Decision, Ending};
pub use session::{Event, Refusal, Session};
pub use state::{Occupant, State};
