//! The fast boards, one module for each type of game, behind the [`Position`] that a search needs.
//! `narabe-rules` is written to be read; this is written to be fast, and is tested against it.

pub mod five;
mod point_set;
mod position;

pub use position::{LOGIT, Outlook, Position};
