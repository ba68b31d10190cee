//! One module for each command: its flags, and its output.

pub(crate) mod analyze;
pub(crate) mod bench;
pub(crate) mod book;
pub(crate) mod completions;
pub(crate) mod convert;
pub(crate) mod count;
pub(crate) mod db;
pub(crate) mod host;
pub(crate) mod info;
pub(crate) mod judge;
pub(crate) mod matches;
pub(crate) mod merge;
pub(crate) mod openings;
pub(crate) mod play;
pub(crate) mod puzzles;
pub(crate) mod render;
pub(crate) mod review;
pub(crate) mod rules;
pub(crate) mod selfplay;
pub(crate) mod serve;
pub(crate) mod solve;
pub(crate) mod train;
pub(crate) mod tune;
pub(crate) mod verify;
