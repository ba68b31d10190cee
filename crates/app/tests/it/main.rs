//! The page's calls, on a platform whose clock, seed, jobs and opponent the tests control.

mod analysis;
mod bench;
mod book;
mod library;
mod play;
mod puzzles;
mod stored;
mod study;
