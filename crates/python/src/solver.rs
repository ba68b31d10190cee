//! What `narabe.solve` calls.

use std::time::Instant;

use narabe_solver::{Limits, Method, Options, Solver};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

use crate::arguments::{self, Memory, Time, words};
use crate::errors::{bad, bad_input};
use crate::game::{Game, GameOrText};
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
    let (game, memory) = (Game(game.read()?), memory.read()?);
    let (position, Game(game)) = (game.position(), game);
    let method = match method {
        "vcf" => Method::Fours,
        "vct" => Method::Threats,
        "full" => Method::Full,
        _ => return Err(bad("method")("give vcf, vct or full")),
    };
    if shortest && method == Method::Full {
        return Err(bad("shortest")("it needs the method vcf or vct"));
    } else if method != Method::Full && game.is_in_opening() {
        return Err(bad_input("vcf and vct start after the opening's third move"));
    }
    let threads = threads.map(arguments::threads).transpose()?;
    let threads = threads.unwrap_or(Options::threads_within(memory, arguments::cores()));
    let options = Options { threads, memory, wants_shortest: shortest, ..Options::default() };
    let (time, nodes) = (limits.0.map(Time::read).transpose()?, arguments::nodes(limits.1)?);
    interruptibly(py, |stop| {
        let mut solver = Solver::new(&game, method, options).map_err(bad_input)?;
        let start = Instant::now();
        let limits = Limits { nodes, time, elapsed: &|| start.elapsed(), stop };
        let solution = solver.solve(&game, &limits, &mut |_| {});
        if let Some(flaw) = solution.flaw {
            return Err(PyRuntimeError::new_err(format!("the checker refused the proof: {flaw}")));
        }
        let proof = (solution.certificate)
            .map(|certificate| Proof(narabe_proof::Proof { position, game, certificate }));
        let (result, line) = (solution.verdict.to_string(), words(solution.line));
        Ok((
            result,
            line,
            solution.is_shortest,
            solver.nodes(),
            start.elapsed().as_secs_f64(),
            proof,
        ))
    })
}
