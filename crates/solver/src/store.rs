//! The strategies of all threads. Equal nodes are stored once (hash-consing).

use std::hash::BuildHasher;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use narabe_proof::{Cursor, Defence, Node, NodeId, Strategies};
use narabe_rules::{Move, Size, Symmetry};
use rustc_hash::{FxBuildHasher, FxHashMap};

const SHARDS: usize = 64;
/// A node, its share of the index, and the allocator's overhead.
const BYTES_A_NODE: usize = 100;

pub(crate) struct StrategyStore {
    pub(crate) strategies: Arc<Strategies>,
    by_hash: [Mutex<FxHashMap<u64, NodeId>>; SHARDS],
    bytes: AtomicUsize,
}

/// A panic in another thread ends the whole search anyway.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl StrategyStore {
    pub(crate) fn new() -> StrategyStore {
        StrategyStore {
            strategies: Arc::default(),
            by_hash: std::array::from_fn(|_| Mutex::default()),
            bytes: 0.into(),
        }
    }

    pub(crate) fn add(&self, node: Node) -> NodeId {
        let hash = FxBuildHasher.hash_one(&node);
        let mut known = lock(&self.by_hash[(hash >> 40) as usize % SHARDS]);
        if let Some(&id) = known.get(&hash).filter(|&&id| *self.strategies.get(id) == node) {
            return id;
        }
        self.bytes.fetch_add(BYTES_A_NODE + 8 * node.children().count(), Relaxed);
        let id = self.strategies.add(node);
        known.insert(hash, id);
        id
    }

    pub(crate) fn weight(&self, id: NodeId) -> u32 {
        self.strategies.weight(id)
    }

    pub(crate) fn bytes(&self) -> usize {
        self.bytes.load(Relaxed)
    }

    /// None if the prover is not to move.
    pub(crate) fn first_move(&self, id: NodeId, size: Size) -> Option<Move> {
        let at = Cursor::new(&self.strategies, id, size);
        let &Node::Attack(played, _) = self.strategies.get(at.id) else { return None };
        Some(at.place(played))
    }

    /// A strategy for the image of its position.
    pub(crate) fn turned(&self, id: NodeId, symmetry: Symmetry, size: Size) -> NodeId {
        let (id, symmetry) = match *self.strategies.get(id) {
            Node::Turned(first, inner) => (
                inner,
                Symmetry::all(size)
                    .nth(first.into())
                    .map_or(symmetry, |first| first.then(symmetry)),
            ),
            _ => (id, symmetry),
        };
        if symmetry.number() == 0 || id == NodeId::END {
            id
        } else {
            self.add(Node::Turned(symmetry.number(), id))
        }
    }

    /// Copies other strategies in, and tells what each of their nodes is here.
    pub(crate) fn adopt(&self, other: &Strategies) -> impl Fn(NodeId) -> NodeId + use<> {
        let mut here = FxHashMap::from_iter([(NodeId::END, NodeId::END)]);
        for (id, node) in other.iter().skip(1) {
            let copy = match *node {
                Node::End => Node::End,
                Node::Attack(played, next) => Node::Attack(played, here[&next]),
                Node::Defend(ref defence) => Node::Defend(Defence {
                    replies: defence
                        .replies
                        .iter()
                        .map(|&(reply, next)| (reply, here[&next]))
                        .collect(),
                    passes: defence.passes.iter().map(|pass| here[pass]).collect(),
                    rest: here[&defence.rest],
                }),
                Node::Turned(symmetry, next) => Node::Turned(symmetry, here[&next]),
                Node::Block(next) => Node::Block(here[&next]),
                Node::Pair(pair, next) => Node::Pair(pair, here[&next]),
            };
            here.insert(id, self.add(copy));
        }
        move |id| here[&id]
    }
}
