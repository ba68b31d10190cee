//! The transposition table of one goal, which all threads share.

use std::sync::{Arc, Mutex};

use narabe_proof::NodeId;
use narabe_rules::{Move, Size, Symmetry};
use rustc_hash::{FxHashMap, FxHashSet};

use super::Value;
use super::and_node::AndNode;
use super::neighbours::Neighbours;
use super::or_node::OrNode;
use crate::key::Key;
use crate::store::{StrategyStore, lock};

const BYTES_A_SOLVED_NODE: usize = 40;
/// On average: the prover's nodes are many and small, and the defender's are few and large.
const BYTES_AN_OPEN_NODE: usize = 400;

pub(crate) struct ProofTable {
    pub(crate) solved: Mutex<Solved>,
    open: Mutex<Open>,
    pub(super) neighbours: Mutex<Neighbours>,
    size: Size,
    max_open: usize,
}

/// Its entries are never replaced, and go into checkpoints.
#[derive(Default)]
pub(crate) struct Solved {
    /// By canonical key: a strategy, and the symmetry that makes its position canonical.
    pub(crate) proved: FxHashMap<u64, (NodeId, Symmetry)>,
    pub(crate) disproved: FxHashSet<u64>,
    /// By plain key: the move that a long proof is under way for.
    pub(crate) best_moves: FxHashMap<u64, Move>,
}

/// The nodes that are not yet solved, by plain key. It is emptied when it grows too large.
#[derive(Default)]
struct Open {
    or_nodes: FxHashMap<u64, Arc<Mutex<OrNode>>>,
    and_nodes: FxHashMap<u64, Arc<Mutex<AndNode>>>,
}

impl ProofTable {
    pub(crate) fn new(size: Size, memory: usize) -> ProofTable {
        ProofTable {
            solved: Mutex::default(),
            open: Mutex::default(),
            neighbours: Mutex::new(Neighbours::new(memory / 2)),
            size,
            max_open: memory / BYTES_AN_OPEN_NODE,
        }
    }

    pub(crate) fn solved_bytes(&self) -> usize {
        let solved = lock(&self.solved);
        (solved.proved.len() + solved.disproved.len() + solved.best_moves.len())
            * BYTES_A_SOLVED_NODE
    }

    pub(crate) fn probe(&self, key: Key, store: &StrategyStore) -> Option<Value> {
        let solved = lock(&self.solved);
        let Some(&(strategy, symmetry)) = solved.proved.get(&key.canonical) else {
            return solved.disproved.contains(&key.canonical).then_some(Value::Disproved);
        };
        Some(Value::Proved(store.turned(
            strategy,
            symmetry.then(key.symmetry.inverse()),
            self.size,
        )))
    }

    pub(crate) fn record(&self, key: Key, value: Value) {
        let mut solved = lock(&self.solved);
        match value {
            Value::Open(_) => return,
            Value::Proved(strategy) => {
                solved.proved.entry(key.canonical).or_insert((strategy, key.symmetry));
            }
            Value::Disproved => drop(solved.disproved.insert(key.canonical)),
        }
        solved.best_moves.remove(&key.plain);
        drop(solved);
        let mut open = lock(&self.open);
        open.or_nodes.remove(&key.plain);
        open.and_nodes.remove(&key.plain);
    }

    pub(super) fn or_node(&self, key: Key) -> Arc<Mutex<OrNode>> {
        let mut open = lock(&self.open);
        if open.or_nodes.len() + open.and_nodes.len() >= self.max_open {
            *open = Open::default();
        }
        open.or_nodes.entry(key.plain).or_default().clone()
    }

    pub(super) fn known_or_node(&self, key: Key) -> Option<Arc<Mutex<OrNode>>> {
        lock(&self.open).or_nodes.get(&key.plain).cloned()
    }

    pub(super) fn known_and_node(&self, key: Key) -> Option<Arc<Mutex<AndNode>>> {
        lock(&self.open).and_nodes.get(&key.plain).cloned()
    }

    pub(super) fn and_node(&self, key: Key) -> Arc<Mutex<AndNode>> {
        lock(&self.open).and_nodes.entry(key.plain).or_default().clone()
    }
}
