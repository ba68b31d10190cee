//! One module for each part of the app: its calls, and what they answer.

pub(crate) mod aids;
pub(crate) mod analysis;
pub(crate) mod book;
pub(crate) mod consult;
mod edit;
pub(crate) mod files;
mod graft;
pub(crate) mod laboratory;
pub(crate) mod library;
pub(crate) mod look;
pub(crate) mod play;
pub(crate) mod proofs;
pub(crate) mod puzzles;
pub(crate) mod repertoire;
pub(crate) mod review;
pub(crate) mod source;
mod state;
pub(crate) mod study;
mod tree;
