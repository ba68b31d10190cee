//! Text to and from games. It does no I/O.

pub mod opening;
pub mod sgf;
