//! The tests that use this crate from outside. They are one program, since linking is most of their build.

mod book;
mod commands;
mod database;
mod family_matches;
mod matches;
mod outputs;
mod proofs;
mod records;
mod stored;
mod support;
