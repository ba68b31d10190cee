//! Matches on a cluster.

use std::ops::ControlFlow::{Break, Continue};
use std::sync::atomic::AtomicBool;

use narabe_arena::{Arena, Ending, GameRecord, Standings};

use crate::driver::batches;
use crate::job::Job;
use crate::{Cluster, Error};

impl Cluster<'_> {
    /// Does what [`Arena::run`] does. A task is two games, which are a pair unless one is played.
    pub fn play(
        self,
        arena: &mut Arena,
        stop: &AtomicBool,
        mut finished: impl FnMut(&GameRecord, &Standings),
    ) -> Result<Ending, Error> {
        let folder = std::env::current_dir()
            .map_err(|cause| Error::BadFile(format!("the current folder: {cause}")))?;
        let job = Job::Match { tournament: arena.tournament().clone(), folder };
        let is_decided = |arena: &Arena| matches!(arena.ending(), Ending::Decided(_));
        if !is_decided(arena) {
            self.run(&job, batches(arena.missing(), 2), stop, |_, result| {
                for sgf in serde_json::from_slice::<Vec<String>>(result)? {
                    finished(&arena.add(&sgf)?, arena.standings());
                }
                Ok(if is_decided(arena) { Break(()) } else { Continue(()) })
            })?;
        }
        Ok(arena.ending())
    }
}
