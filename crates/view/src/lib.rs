//! What the page is sent to draw a game, by the app or by a host: boards, moves, clocks and
//! refusals. The page knows no rules, so these hold all that it may show or offer.
//!
//! It is a part of narabe's programs, and its API may change in any version.

#![expect(
    missing_docs,
    reason = "a comment goes into the page's types, so only what needs one has it"
)]

pub mod board;
mod clock;
mod foul;
pub mod moves;
pub mod position;
mod presets;
mod problem;
pub mod typescript;

pub use clock::{ClockFaces, TimeControl};
pub use presets::Preset;
pub use problem::{Answer, Code, Problem};
