//! The tests that use this crate from outside. They are one program, since linking is most of their build.

mod analysis;
mod copies;
mod games;
mod samples;
mod stored;
mod variations;
