//! The tests that use this crate from outside. They are one program, since linking is most of their build.

mod course;
mod puzzles;
mod review;
mod samples;
