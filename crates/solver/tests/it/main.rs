//! The tests that use this crate from outside. They are one program, since linking is most of their build.

mod against_minimax;
mod forged_draws;
mod forged_wins;
mod playing_proofs;
mod real_boards;
mod samples;
mod support;
mod symmetry;
mod threat_definitions;
mod threat_network;
