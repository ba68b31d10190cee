//! `solve --ray`: a win is split into jobs, whose proofs are kept in a folder until they are joined.

use std::ops::ControlFlow::{Break, Continue};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use narabe_files::{Plan, Replaces};
use narabe_proof::Proof;
use narabe_rules::{Color, Game, write_actions};
use narabe_solver::{Limits, Solution, Solver, Split, Verdict};
use xxhash_rust::xxh3::xxh3_64;

use crate::board::name;
use crate::cluster::{Cluster, Job};
use crate::failure::{Failure, Outcome};
use crate::progress::Progress;
use crate::{files, proofs};

/// The proofs of one position's jobs.
pub(super) struct Parts {
    folder: PathBuf,
    proofs: Vec<Proof>,
    files: Vec<PathBuf>,
    /// Of the jobs that were solved in this run.
    pub(super) nodes: u64,
}

impl Parts {
    pub(super) fn beside(proof: &Path) -> Parts {
        Parts {
            folder: proof.with_added_extension("jobs"),
            proofs: vec![],
            files: vec![],
            nodes: 0,
        }
    }

    /// The result is unknown if some job is not won, or the work is stopped.
    pub(super) fn solve(
        &mut self,
        (cluster, job): (Cluster, &Job),
        solver: &mut Solver,
        game: &Game,
        count: usize,
        stop: &AtomicBool,
    ) -> Outcome<Solution> {
        let Split { winner, positions, .. } = solver.split(game, count, stop);
        if stop.load(Relaxed) {
            return Ok(Solution::unproved(Verdict::Unknown));
        }
        std::fs::create_dir_all(&self.folder).map_err(files::cannot_write(&self.folder))?;
        let mut missing = vec![];
        for position in &positions {
            let path = self.path(position);
            match path.exists().then(|| proofs::read(&path)).transpose()? {
                Some(proof) if proof.game == *position && winner_of(&proof) == Some(winner) => {
                    self.add(proof, path)
                }
                _ => missing.push(write_actions(position.actions()).into()),
            }
        }
        let mut progress = Progress::new(positions.len() as u64, "jobs");
        progress.show(self.proofs.len() as u64, String::new());
        cluster.run(job, missing.into_iter(), stop, |task, result| {
            let (nodes, bytes) = result.split_first_chunk().unwrap_or((&[0; 8], &[]));
            self.nodes += u64::from_le_bytes(*nodes);
            let Ok(proof) = Proof::from_bytes(bytes) else {
                progress.note(format_args!("note: a limit ran out after {task}"));
                return Ok(Continue(()));
            };
            if winner_of(&proof) != Some(winner) {
                let side = name(winner);
                progress.note(format_args!(
                    "note: {side} does not win after {task}, as the split had assumed"
                ));
                return Ok(Break(()));
            }
            let path = self.path(&proof.game);
            Plan::default().output(&path, Replaces::Proof)?.write(bytes)?;
            self.add(proof, path);
            progress.show(self.proofs.len() as u64, String::new());
            Ok(Continue(()))
        })?;
        drop(progress);
        if self.proofs.len() < positions.len() {
            // The folder goes only if it is empty.
            let _ = std::fs::remove_dir(&self.folder);
            return Ok(Solution::unproved(Verdict::Unknown));
        }
        let merged = solver.merge(game, &self.proofs, &Limits { stop, ..Limits::NONE });
        merged.map_err(|cause| Failure::Failed(cause.to_string()))
    }

    /// Once the whole proof is written. What cannot be removed does no harm.
    pub(super) fn remove(self) {
        self.files.iter().for_each(|path| _ = std::fs::remove_file(path));
        let _ = std::fs::remove_dir(self.folder);
    }

    fn add(&mut self, proof: Proof, path: PathBuf) {
        self.proofs.push(proof);
        self.files.push(path);
    }

    fn path(&self, position: &Game) -> PathBuf {
        let (rules, moves) = (position.rules(), write_actions(position.actions()));
        let text = format!("{rules} {} {} {moves}", rules.size(), position.opening());
        self.folder.join(format!("{:016x}.proof", xxh3_64(text.as_bytes())))
    }
}

fn winner_of(proof: &Proof) -> Option<Color> {
    proof.certificate.claim.winner(proof.game.to_move())
}
