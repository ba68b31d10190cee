use std::sync::atomic::AtomicBool;
use std::time::Duration;

use narabe_rules::Point;

use crate::{Analysis, TimeBudget};

/// What to search, and when to stop. With no limit, a search ends only at a proved result, at its
/// greatest depth, or when it is stopped.
#[derive(Clone, Debug, Default)]
pub struct Limits {
    /// The last depth to search.
    pub depth: Option<u32>,
    /// The most nodes to search.
    pub nodes: Option<u64>,
    /// The time to use.
    pub time: Option<TimeBudget>,
    /// How many of the best moves to find; 0 means 1.
    pub lines: usize,
    /// The only points to consider, unless it is empty.
    pub moves: Vec<Point>,
}

impl Limits {
    /// The hash table that such a search can make use of, up to 256 MiB. A larger one is slower.
    pub fn useful_hash_bytes(&self, threads: usize) -> usize {
        const BYTES_PER_NODE: u128 = 16;
        const NODES_PER_MILLISECOND: u128 = 2_000;
        let by_time =
            self.time.map(|time| time.most().as_millis() * NODES_PER_MILLISECOND * threads as u128);
        let by_depth = self.depth.map(|depth| 100 << depth.min(64));
        let nodes = [self.nodes.map(u128::from), by_time, by_depth].into_iter().flatten().min();
        let bytes = nodes.unwrap_or(u64::MAX.into()) * BYTES_PER_NODE;
        bytes.next_power_of_two().clamp(128 << 10, 256 << 20) as usize
    }
}

/// A search's contact with the world.
pub struct Control<'a, Report = Analysis> {
    /// The time since the move was asked for.
    pub elapsed: &'a dyn Fn() -> Duration,
    /// Ends the search when set, from any thread.
    pub stop: &'a AtomicBool,
    /// Is told the result of each depth, or of each round.
    pub report: &'a mut dyn FnMut(&Report),
}
