//! The tests that use this crate from outside. They are one program, since linking is most of their build.

mod family;
mod labelled_cases;
mod openings;
mod referee;
mod suppose;
