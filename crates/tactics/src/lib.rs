//! The fast boards, one module for each type of game, behind the [`Position`] that a search needs.
//! `narabe-rules` is written to be read; this is written to be fast, and is tested against it.
//!
//! It is a part of narabe's programs, and its API may change in any version.

mod captures;
mod connect;
mod five;
mod handicap;
mod key;
mod lines;
mod point_set;
mod position;
mod setup;
mod vcf;

pub use connect::{Bitboard, BoardMasks, FollowUp};
pub use five::FivePosition;
pub use lines::{Patterns, bootstrap, share_a_five};
pub use position::{Blocks, LOGIT, Outlook, Position};
pub use setup::{Evaluation, Family, OtherGame, Setup, Visitor};
pub use vcf::Vcf;
