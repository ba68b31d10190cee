//! What the threads know of the positions of one goal.

use std::sync::{Arc, Mutex};

use narabe_proof::NodeId;
use narabe_rules::{Move, Size, Symmetry};
use rustc_hash::{FxHashMap, FxHashSet};

use super::Value;
use super::attack::Attack;
use super::defence::Defence;
use crate::key::Key;
use crate::store::{Store, lock};

const BYTES_A_SETTLED_NODE: usize = 40;
/// On average: the prover's nodes are many and small, and the defender's are few and large.
const BYTES_AN_OPEN_NODE: usize = 400;

pub(crate) struct Table {
    pub(crate) known: Mutex<Known>,
    open: Mutex<Open>,
    size: Size,
    max_open: usize,
}

/// It is never replaced, and goes into checkpoints.
#[derive(Default)]
pub(crate) struct Known {
    /// By canonical key: a strategy, and the symmetry that makes its position canonical.
    pub(crate) proved: FxHashMap<u64, (NodeId, Symmetry)>,
    pub(crate) refuted: FxHashSet<u64>,
    /// By plain key: the move that a long proof is under way for.
    pub(crate) favourites: FxHashMap<u64, Move>,
}

/// By plain key. It is emptied when it grows too large.
#[derive(Default)]
struct Open {
    attacks: FxHashMap<u64, Arc<Mutex<Attack>>>,
    defences: FxHashMap<u64, Arc<Mutex<Defence>>>,
}

impl Table {
    pub(crate) fn new(size: Size, memory: usize) -> Table {
        Table {
            known: Mutex::default(),
            open: Mutex::default(),
            size,
            max_open: memory / BYTES_AN_OPEN_NODE,
        }
    }

    pub(crate) fn known_bytes(&self) -> usize {
        let known = lock(&self.known);
        (known.proved.len() + known.refuted.len() + known.favourites.len()) * BYTES_A_SETTLED_NODE
    }

    pub(crate) fn settled(&self, key: Key, store: &Store) -> Option<Value> {
        let known = lock(&self.known);
        let Some(&(strategy, symmetry)) = known.proved.get(&key.canonical) else {
            return known.refuted.contains(&key.canonical).then_some(Value::Refuted);
        };
        Some(Value::Proved(store.turned(
            strategy,
            symmetry.then(key.symmetry.inverse()),
            self.size,
        )))
    }

    pub(crate) fn settle(&self, key: Key, value: Value) {
        let mut known = lock(&self.known);
        match value {
            Value::Open(_) => return,
            Value::Proved(strategy) => {
                known.proved.entry(key.canonical).or_insert((strategy, key.symmetry));
            }
            Value::Refuted => drop(known.refuted.insert(key.canonical)),
        }
        known.favourites.remove(&key.plain);
        drop(known);
        let mut open = lock(&self.open);
        open.attacks.remove(&key.plain);
        open.defences.remove(&key.plain);
    }

    pub(super) fn attack(&self, key: Key) -> Arc<Mutex<Attack>> {
        let mut open = lock(&self.open);
        if open.attacks.len() + open.defences.len() >= self.max_open {
            *open = Open::default();
        }
        open.attacks.entry(key.plain).or_default().clone()
    }

    pub(super) fn defence(&self, key: Key) -> Arc<Mutex<Defence>> {
        lock(&self.open).defences.entry(key.plain).or_default().clone()
    }
}
