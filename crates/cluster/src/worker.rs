//! What a worker does with a task.

use std::error::Error;
use std::sync::atomic::AtomicBool;
use std::time::Instant;

use narabe_arena::OwnProgram;
use narabe_proof::Proof;
use narabe_rules::Game;
use narabe_solver::{Limits, Method, Options, Solver};
use narabe_train::SelfPlay;

use crate::job::Job;

/// Does one task of a job, on a thread with a [deep stack](narabe_proof::STACK_BYTES). Once `stop`
/// is set, the result is of no use.
pub fn work(
    job: &[u8],
    task: &str,
    own: &OwnProgram,
    stop: &AtomicBool,
) -> Result<Vec<u8>, Box<dyn Error>> {
    match Job::from_bytes(job)? {
        Job::SelfPlay { terms, nodes, lines, seed } => {
            let (rules, opening, evaluation) = terms.read()?;
            let self_play = SelfPlay { rules, opening, evaluation, nodes, lines, seed };
            Ok(serde_json::to_vec(&self_play.play(serde_json::from_str(task)?, stop))?)
        }
        Job::Match { mut tournament, folder } => {
            for player in &mut tournament.players {
                player.launch.relocate(&folder, own);
            }
            let numbers: Vec<u64> = serde_json::from_str(task)?;
            Ok(serde_json::to_vec(&tournament.play(&numbers, stop)?)?)
        }
        Job::Book { terms } => {
            let mut worker = narabe_book::Worker::new(&terms.read()?.2, None, stop);
            Ok(serde_json::to_vec(&worker.work(&serde_json::from_str(task)?)?)?)
        }
        Job::Solve { terms, nodes, time, threads, memory } => {
            let start = Instant::now();
            let (rules, opening, evaluation) = terms.read()?;
            let game = Game::parse_with_opening(rules, opening, task)?;
            let options = Options { threads, memory, evaluation, wants_shortest: false };
            let mut solver = Solver::new(&game, Method::Full, options)?;
            let limits = Limits { nodes, time, elapsed: &|| start.elapsed(), stop };
            let solution = solver.solve(&game, &limits, &mut |_| {});
            if let Some(flaw) = solution.flaw {
                return Err(format!("the checker refused the proof: {flaw}").into());
            }
            let mut result = solver.nodes().to_le_bytes().to_vec();
            if let Some(certificate) = solution.certificate {
                result.extend(Proof { position: task.into(), game, certificate }.to_bytes());
            }
            Ok(result)
        }
    }
}
