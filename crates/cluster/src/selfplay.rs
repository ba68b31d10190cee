//! Self-play on a cluster.

use std::ops::ControlFlow::Continue;
use std::sync::atomic::AtomicBool;

use narabe_train::{Collection, SelfPlay, Tally};

use crate::driver::batches;
use crate::job::Job;
use crate::terms::Terms;
use crate::{Cluster, Error};

/// A task's games have this many nodes for each move between them, which takes a second or two.
const NODES_A_TASK: u64 = 40_000;
const MOST_GAMES_A_TASK: u64 = 200;

impl Cluster<'_> {
    /// Plays the same games as [`Collection::fill`].
    pub fn fill(
        self,
        collection: &mut Collection,
        games: u32,
        stop: &AtomicBool,
        mut progress: impl FnMut(Tally),
    ) -> Result<(), Error> {
        let SelfPlay { rules, opening, ref evaluation, nodes, lines, seed } =
            *collection.self_play();
        let job =
            Job::SelfPlay { terms: Terms::new(rules, opening, evaluation), nodes, lines, seed };
        let size = (NODES_A_TASK / nodes.max(1)).clamp(1, MOST_GAMES_A_TASK) as usize;
        let tasks = batches(collection.missing(games).map(u64::from), size);
        self.run(&job, tasks, stop, |_, result| {
            for game in serde_json::from_slice::<Vec<Vec<u8>>>(result)? {
                collection.add(&game)?;
            }
            progress(collection.tally());
            Ok(Continue(()))
        })
    }
}
