//! The compiled part of the Python package. Doc comments here are what Python's `help` shows;
//! `python/narabe/_narabe.pyi` has the types.

mod arguments;
mod engine;
mod errors;
mod files;
mod game;
mod interrupt;
mod learning;
mod node;
mod picture;
mod program;
mod proof;
mod record;
mod rules;
mod selfplay;
mod solver;

#[pyo3::pymodule]
mod _narabe {
    #[pymodule_export]
    use crate::{
        engine::Searcher,
        errors::{IllegalMoveError, InputError, InvalidProofError},
        files::{parse_records, read_records, write_records},
        game::Game,
        learning::{Batch, Encoding},
        node::Node,
        program::{run_narabe, run_pbrain, work},
        proof::Proof,
        record::Record,
        rules::Rules,
        selfplay::SelfPlayFile,
        solver::solve,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
