//! What `narabe.solve` calls.

use std::time::Instant;

use narabe_app::{CannotProve, Control, Prover, Solved, SolverOptions};
use narabe_solver::Method;
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

use crate::arguments::{self, Memory, Time, budget, words};
use crate::errors::{bad, bad_input};
use crate::game::GameOrText;
use crate::interrupt::interruptibly;
use crate::proof::Proof;

/// The result, the line, whether that is the shortest, the nodes, the seconds and the proof.
type Solution = (String, Vec<String>, bool, u64, f64, Option<Proof>);

#[pyfunction]
pub(crate) fn solve(
    py: Python,
    game: GameOrText,
    method: &str,
    shortest: bool,
    limits: (Option<Time>, Option<i64>),
    threads: Option<i64>,
    memory: Memory,
) -> PyResult<Solution> {
    let game = game.read()?;
    let method = match method {
        "vcf" => Method::Fours,
        "vct" => Method::Threats,
        "full" => Method::Full,
        _ => return Err(bad("method")("give vcf, vct or full")),
    };
    let options = SolverOptions {
        method,
        wants_shortest: shortest,
        threads: threads.map(arguments::threads).transpose()?,
        cores: arguments::cores(),
        memory: memory.read()?,
        ..SolverOptions::default()
    };
    let budget = budget((limits.0, limits.1, None))?;
    let Solved { verdict, line, is_shortest, proof, nodes, elapsed, .. } =
        interruptibly(py, |stop| {
            let mut prover = Prover::new(&game, options).map_err(cannot_prove)?;
            let start = Instant::now();
            let control = Control { elapsed: &|| start.elapsed(), stop, report: &mut |_| {} };
            prover.solve(&game, budget, control).map_err(cannot_prove)
        })?;
    Ok((
        verdict.to_string(),
        words(line),
        is_shortest,
        nodes,
        elapsed.as_secs_f64(),
        proof.map(Proof),
    ))
}

fn cannot_prove(cause: CannotProve) -> PyErr {
    match cause {
        CannotProve::Flawed(_) => PyRuntimeError::new_err(cause.to_string()),
        CannotProve::Shortest => bad("shortest")(cause),
        _ => bad_input(cause),
    }
}
