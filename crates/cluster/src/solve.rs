//! Proofs on a cluster: a win is split into jobs, whose proofs are kept in a folder until they
//! are merged.

use std::fs::File;
use std::io::Read;
use std::ops::ControlFlow::{Break, Continue};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use narabe_engine::Evaluation;
use narabe_files::{Plan, Replaces, WorkFolder};
use narabe_proof::{MAX_FILE_BYTES, Proof};
use narabe_rules::{Color, Game, write_actions};
use narabe_solver::{Limits, Solution, Solver, Split, Verdict};
use xxhash_rust::xxh3::xxh3_64;

use crate::job::Job;
use crate::terms::Terms;
use crate::{Cluster, Error};

/// How a win is split, and what each job may use.
pub struct SplitSettings {
    /// The least number of jobs.
    pub jobs: usize,
    /// The most nodes.
    pub nodes: Option<u64>,
    /// The most time.
    pub time: Option<Duration>,
    /// Threads.
    pub threads: usize,
    /// The most bytes.
    pub memory: usize,
    /// What guides the search.
    pub evaluation: Evaluation,
}

/// News of the jobs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SplitEvent<'a> {
    /// So many jobs are proved, out of so many.
    Proved(usize, usize),
    /// A limit ran out in the job of this position.
    Unsolved(&'a str),
    /// The side that the split favours does not win this position, so the work ends.
    Refuted(Color, &'a str),
}

/// The proofs of one position's jobs.
pub struct SplitSolve {
    folder: WorkFolder,
    proofs: Vec<Proof>,
    nodes: u64,
}

impl SplitSolve {
    /// Locks the folder `PROOF.jobs`, which may hold the work of an earlier run.
    pub fn beside(proof: &Path) -> Result<SplitSolve, Error> {
        let folder = WorkFolder::lock(&proof.with_added_extension("jobs"))?;
        Ok(SplitSolve { folder, proofs: vec![], nodes: 0 })
    }

    /// The solver here splits and merges. The result is unknown if some job is not won, or the
    /// work is stopped. The game must be one of moves, not a set-up.
    pub fn solve(
        &mut self,
        cluster: Cluster,
        solver: &mut Solver,
        game: &Game,
        settings: &SplitSettings,
        stop: &AtomicBool,
        mut tell: impl FnMut(SplitEvent),
    ) -> Result<Solution, Error> {
        let SplitSettings { jobs, nodes, time, threads, memory, ref evaluation } = *settings;
        let Split { winner, positions, .. } = solver.split(game, jobs, stop);
        if stop.load(Relaxed) {
            return Ok(Solution::unproved(Verdict::Unknown));
        }
        let mut missing = vec![];
        for position in &positions {
            match self.saved(position)? {
                Some(proof) if proof.game == *position && winner_of(&proof) == Some(winner) => {
                    self.proofs.push(proof)
                }
                _ => missing.push(write_actions(position.actions())),
            }
        }
        tell(SplitEvent::Proved(self.proofs.len(), positions.len()));
        let terms = Terms::new(*game.rules(), game.opening(), evaluation);
        let job = Job::Solve { terms, nodes, time, threads, memory };
        cluster.run(&job, missing.into_iter(), stop, |task, result| {
            let (nodes, bytes) = result.split_first_chunk().unwrap_or((&[0; 8], &[]));
            self.nodes += u64::from_le_bytes(*nodes);
            let Ok(proof) = Proof::from_bytes(bytes) else {
                tell(SplitEvent::Unsolved(task));
                return Ok(Continue(()));
            };
            if winner_of(&proof) != Some(winner) {
                tell(SplitEvent::Refuted(winner, task));
                return Ok(Break(()));
            }
            Plan::default().output(&self.path(&proof.game), Replaces::Proof)?.write(bytes)?;
            self.proofs.push(proof);
            tell(SplitEvent::Proved(self.proofs.len(), positions.len()));
            Ok(Continue(()))
        })?;
        if self.proofs.len() < positions.len() {
            return Ok(Solution::unproved(Verdict::Unknown));
        }
        Ok(solver.merge(game, &self.proofs, &Limits { stop, ..Limits::NONE })?)
    }

    /// The nodes of the jobs that were solved in this run.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// Removes the jobs' proofs, once the whole is written. What cannot be removed does no harm.
    pub fn remove(self) {
        for proof in &self.proofs {
            let _ = std::fs::remove_file(self.path(&proof.game));
        }
    }

    fn saved(&self, position: &Game) -> Result<Option<Proof>, Error> {
        let path = self.path(position);
        let read = || -> Result<Proof, Box<dyn std::error::Error>> {
            let mut bytes = vec![];
            File::open(&path)?.take(MAX_FILE_BYTES as u64).read_to_end(&mut bytes)?;
            Ok(Proof::from_bytes(&bytes)?)
        };
        let saved = path.exists().then(read).transpose();
        saved.map_err(|cause| Error::BadFile(format!("{}: {cause}", path.display())))
    }

    fn path(&self, position: &Game) -> PathBuf {
        let rules = position.rules();
        let moves = write_actions(position.actions());
        let text = format!("{rules} {} {} {moves}", rules.size(), position.opening());
        self.folder.path().join(format!("{:016x}.proof", xxh3_64(text.as_bytes())))
    }
}

fn winner_of(proof: &Proof) -> Option<Color> {
    proof.certificate.claim.winner(proof.game.to_move())
}
