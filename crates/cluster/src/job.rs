//! What a worker is told once for all its tasks. It needs none of the driver's files.

use std::path::PathBuf;
use std::time::Duration;

use narabe_arena::Tournament;
use serde::{Deserialize, Serialize};

use crate::terms::Terms;

/// Workers must be of the driver's version, so a job's layout is free to change.
const VERSION: &str = env!("CARGO_PKG_VERSION");

#[derive(Serialize, Deserialize)]
pub(crate) enum Job {
    /// A task is a list of the games' numbers.
    SelfPlay { terms: Terms, nodes: u64, lines: u8, seed: u64 },
    /// The same. Engines run in the driver's folder, on machines that have it.
    Match { tournament: Tournament, folder: PathBuf },
    /// A task and its result are a book's, as JSON.
    Book { terms: Terms },
    /// A task is a position. Its result is the nodes as a u64, and then any proof.
    Solve {
        terms: Terms,
        nodes: Option<u64>,
        time: Option<Duration>,
        threads: usize,
        memory: usize,
    },
}

/// What a cluster must reserve for each task.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Resources {
    /// Processor cores.
    pub cores: usize,
    /// Bytes of memory; 0 if the task needs too little to matter.
    pub memory: u64,
}

impl Job {
    pub(crate) fn to_bytes(&self) -> serde_json::Result<Vec<u8>> {
        Ok(format!("{VERSION}\n{}", serde_json::to_string(self)?).into())
    }

    pub(crate) fn from_bytes(bytes: &[u8]) -> Result<Job, String> {
        let job = bytes.strip_prefix(format!("{VERSION}\n").as_bytes());
        let job = job.ok_or(format!("a worker has narabe {VERSION}, unlike the driver"))?;
        serde_json::from_slice(job).map_err(|cause| cause.to_string())
    }

    pub(crate) fn resources(&self) -> Resources {
        match self {
            Job::SelfPlay { .. } | Job::Book { .. } => Resources { cores: 1, memory: 0 },
            Job::Match { tournament, .. } => Resources {
                cores: tournament.cores_per_game(),
                memory: tournament.memory_per_game(),
            },
            Job::Solve { threads, memory, .. } => {
                Resources { cores: *threads, memory: *memory as u64 }
            }
        }
    }
}
