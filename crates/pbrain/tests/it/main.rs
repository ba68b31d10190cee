//! The tests that use this crate from outside. They are one program, since linking is most of their build.

mod book;
mod conversations;
mod levels;
mod manager;
mod yixin;
