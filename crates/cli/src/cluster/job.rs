//! What a worker is told, and what it does with a task. It needs none of the driver's files.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use narabe_arena::Tournament;
use narabe_engine::{Evaluation, Weights};
use narabe_proof::Proof;
use narabe_rules::{Game, Opening, RuleSet};
use narabe_solver::{Limits, Method, Options, Solver};
use narabe_train::SelfPlay;
use serde::{Deserialize, Serialize};

use crate::commands::matches::relaunch;
use crate::failure::{Failure, Outcome};
use crate::proofs;

/// Workers must be of the driver's version, so a job's layout is free to change.
const VERSION: &str = env!("CARGO_PKG_VERSION");

#[derive(Serialize, Deserialize)]
pub(crate) enum Job {
    /// A task is a list of the games' numbers.
    SelfPlay { terms: Terms, nodes: u64, lines: u8, seed: u64 },
    /// The same. Engines run in the driver's folder, on machines that have it.
    Match { tournament: Tournament, folder: PathBuf },
    /// A task is a position. Its result is the nodes as a u64, and then any proof.
    Solve {
        terms: Terms,
        nodes: Option<u64>,
        time: Option<Duration>,
        threads: usize,
        memory: usize,
    },
}

/// The game, and what judges it.
#[derive(Serialize, Deserialize)]
pub(crate) struct Terms {
    rules: String,
    size: String,
    opening: String,
    is_bootstrap: bool,
    network: Option<Vec<u8>>,
}

impl Terms {
    pub(crate) fn new(rules: RuleSet, opening: Opening, evaluation: &Evaluation) -> Terms {
        Terms {
            rules: rules.to_string(),
            size: rules.size().to_string(),
            opening: opening.to_string(),
            is_bootstrap: matches!(evaluation, Evaluation::Bootstrap),
            network: match evaluation {
                Evaluation::Network(weights) => Some(weights.to_bytes()),
                _ => None,
            },
        }
    }

    fn read(self) -> Outcome<(RuleSet, Opening, Evaluation)> {
        let read = || -> Result<_, Box<dyn std::error::Error>> {
            let evaluation = match self.network {
                Some(bytes) => Evaluation::Network(Arc::new(Weights::from_bytes(&bytes)?)),
                None if self.is_bootstrap => Evaluation::Bootstrap,
                None => Evaluation::Shipped,
            };
            let rules = self.rules.parse::<RuleSet>()?.with_size(self.size.parse()?)?;
            Ok((rules, self.opening.parse()?, evaluation))
        };
        read().map_err(Failure::bad_input)
    }
}

impl Job {
    pub(super) fn to_bytes(&self) -> Outcome<Vec<u8>> {
        Ok(format!("{VERSION}\n{}", serde_json::to_string(self)?).into())
    }

    fn from_bytes(bytes: &[u8]) -> Outcome<Job> {
        let job = bytes.strip_prefix(format!("{VERSION}\n").as_bytes()).ok_or_else(|| {
            Failure::bad_input(format_args!("a worker has narabe {VERSION}, unlike the driver"))
        })?;
        Ok(serde_json::from_slice(job)?)
    }

    /// For each task. Of two engines, only one thinks at a time.
    pub(super) fn cores(&self) -> usize {
        match self {
            Job::SelfPlay { .. } => 1,
            Job::Match { tournament, .. } => {
                tournament.players.iter().map(|player| player.threads as usize).max().unwrap_or(1)
            }
            Job::Solve { threads, .. } => *threads,
        }
    }

    fn work(self, task: &str, stop: &AtomicBool) -> Outcome<Vec<u8>> {
        match self {
            Job::SelfPlay { terms, nodes, lines, seed } => {
                let (rules, opening, evaluation) = terms.read()?;
                let self_play = SelfPlay { rules, opening, evaluation, nodes, lines, seed };
                let numbers: Vec<u32> = serde_json::from_str(task)?;
                Ok(serde_json::to_vec(&self_play.play(numbers, stop))?)
            }
            Job::Match { mut tournament, folder } => {
                for player in &mut tournament.players {
                    relaunch(&mut player.launch, &folder)?;
                }
                let numbers: Vec<u64> = serde_json::from_str(task)?;
                Ok(serde_json::to_vec(&tournament.play(&numbers, stop)?)?)
            }
            Job::Solve { terms, nodes, time, threads, memory } => {
                let (position, start): (String, _) = (serde_json::from_str(task)?, Instant::now());
                let (rules, opening, evaluation) = terms.read()?;
                let game = Game::parse_with_opening(rules, opening, &position)
                    .map_err(Failure::bad_input)?;
                let options = Options { threads, memory, evaluation, wants_shortest: false };
                let mut solver =
                    Solver::new(&game, Method::Full, options).map_err(Failure::bad_input)?;
                let limits = Limits { nodes, time, elapsed: &|| start.elapsed(), stop };
                let solution = solver.solve(&game, &limits, &mut |_| {});
                proofs::check_accepted(&solution)?;
                let proof =
                    solution.certificate.map(|certificate| Proof { position, game, certificate });
                let bytes = proof.map(|proof| proof.to_bytes()).unwrap_or_default();
                Ok([&solver.nodes().to_le_bytes(), &bytes[..]].concat())
            }
        }
    }
}

/// Does one task of a job, on a thread with a [deep stack](narabe_proof::STACK_BYTES). Once `stop`
/// is set, the result is of no use.
pub fn work(job: &[u8], task: &str, stop: &AtomicBool) -> Result<Vec<u8>, String> {
    Job::from_bytes(job).and_then(|job| job.work(task, stop)).map_err(Failure::into_message)
}
