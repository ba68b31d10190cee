//! The tests that use this crate from outside. They are one program, since linking is most of their build.

mod announced_wins;
mod family;
mod older_networks;
mod protocols;
mod search;
