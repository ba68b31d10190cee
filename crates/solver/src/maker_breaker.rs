//! Finds the breaker's strategy in the Maker–Breaker game, which keeps the opponent from ever
//! filling a window: by pairings, by the Erdős–Selfridge potential, by skipping dominated points,
//! and by a search over the few best blocks.

use std::cmp::Reverse;
use std::hash::BuildHasher;

use narabe_proof::{Defence, Gaps, Node, NodeId, PointBits};
use narabe_rules::{Move, Point, Size, Symmetry};
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::limits::NodeCounter;
use crate::pairing::{Pairing, each};
use crate::store::StrategyStore;

const BYTES_AN_ENTRY: usize = 40;
/// Trying more costs more than it finds: the full search takes over where these fail.
const BLOCKS_TRIED: usize = 2;
const BLOCKS_RANKED: usize = 16;
/// How far down the ranks a block goes for each point that a pairing lacks after it.
const PLACES_FOR_A_SHORTFALL: usize = 3;

/// The search's transposition table, by the hash of the gaps and of whose turn it is.
pub(crate) struct Breaker {
    known: FxHashMap<u64, Option<NodeId>>,
    max_entries: usize,
}

struct Search<'a> {
    breaker: &'a mut Breaker,
    store: &'a StrategyStore,
    counter: &'a NodeCounter<'a>,
    last_node: u64,
    size: Size,
}

impl Breaker {
    pub(crate) fn new(memory: usize) -> Breaker {
        Breaker { known: FxHashMap::default(), max_entries: memory / BYTES_AN_ENTRY }
    }

    /// A strategy, if one is found within so many nodes.
    pub(crate) fn find(
        &mut self,
        (gaps, breaker_moves, size): (Gaps, bool, Size),
        nodes: u64,
        store: &StrategyStore,
        counter: &NodeCounter,
    ) -> Option<NodeId> {
        let last_node = counter.own().saturating_add(nodes);
        let strategy =
            Search { breaker: self, store, counter, last_node, size }.hold(&gaps, breaker_moves)?;
        Some(store.add(Node::Block(strategy)))
    }
}

impl Search<'_> {
    fn is_out_of_nodes(&self) -> bool {
        self.counter.own() >= self.last_node || self.counter.is_stopped()
    }

    fn point(&self, bit: PointBits) -> Point {
        let place = bit.trailing_zeros() as usize;
        let width = self.size.width();
        Point::new(place % width, place / width).expect("the bit is of a point")
    }

    fn with_pair(&self, pair: PointBits, next: NodeId) -> NodeId {
        let first = pair & pair.wrapping_neg();
        let second = pair & (pair - 1);
        self.store.add(Node::Pair([self.point(first), self.point(second)], next))
    }

    fn hold(&mut self, gaps: &Gaps, breaker_moves: bool) -> Option<NodeId> {
        self.counter.count(1);
        let least = if breaker_moves { 1 } else { 2 };
        if gaps.sets().iter().any(|gap| gap.count_ones() < least) {
            return None;
        } else if gaps.has_too_little_potential(breaker_moves) {
            return Some(NodeId::END);
        }
        // Two points that lie in just the same gaps can be paired at no cost.
        if let Some(pair) = twins(gaps) {
            let next = self.hold(&gaps.paired(pair), breaker_moves)?;
            return Some(self.with_pair(pair, next));
        }
        let key = FxBuildHasher.hash_one((gaps, breaker_moves));
        if let Some(&known) = self.breaker.known.get(&key) {
            return known;
        } else if self.is_out_of_nodes() {
            return None;
        }
        let strategy = match breaker_moves {
            true => self.block(gaps),
            false => self.pair_up(gaps).or_else(|| self.answer_all(gaps)),
        };
        if self.breaker.known.len() >= self.breaker.max_entries {
            self.breaker.known.clear();
        }
        if strategy.is_some() || !self.is_out_of_nodes() {
            self.breaker.known.insert(key, strategy);
        }
        strategy
    }

    fn block(&mut self, gaps: &Gaps) -> Option<NodeId> {
        let blocks = match gaps.sets().iter().find(|gap| gap.count_ones() == 1) {
            Some(&forced) => vec![forced],
            None => best_first(gaps),
        };
        // The best block takes much potential away, and leaves little short of a pairing.
        let mut blocks: Vec<_> = (blocks.into_iter().take(BLOCKS_RANKED).enumerate())
            .map(|(rank, block)| match Pairing::new(gaps, block).shortfall {
                0 => (0, block),
                shortfall => (1 + rank + shortfall * PLACES_FOR_A_SHORTFALL, block),
            })
            .collect();
        self.counter.count(blocks.len() as u64);
        blocks.sort_by_key(|block| block.0);
        let mut likeliest = blocks.iter().take(BLOCKS_TRIED);
        let (block, next) = likeliest
            .find_map(|&(_, block)| Some((block, self.hold(&gaps.blocked(block), false)?)))?;
        Some(self.store.add(Node::Attack(self.point(block).into(), next)))
    }

    fn answer_all(&mut self, gaps: &Gaps) -> Option<NodeId> {
        let keeps_the_gaps = |symmetry: &Symmetry| {
            let image = |gap| {
                each(gap)
                    .map(|bit| Gaps::bit(symmetry.apply(self.point(bit)).into(), self.size))
                    .sum()
            };
            gaps.sets().iter().all(|&gap| gaps.sets().binary_search(&image(gap)).is_ok())
        };
        let symmetries: Vec<_> = Symmetry::all(self.size).skip(1).filter(keeps_the_gaps).collect();
        let mut replies: Vec<(Point, NodeId)> = vec![];
        for taken in best_first(gaps) {
            let reply = self.point(taken);
            let twin = symmetries.iter().find_map(|&symmetry| {
                let &(_, strategy) =
                    replies.iter().find(|known| symmetry.apply(known.0) == reply)?;
                Some(self.store.turned(strategy, symmetry, self.size))
            });
            replies.push((reply, twin.or_else(|| self.hold(&gaps.taken(taken), true))?));
        }
        let replies =
            replies.into_iter().map(|(reply, strategy)| (Move::from(reply), strategy)).collect();
        Some(self.store.add(Node::Defend(Defence { replies, ..Defence::default() })))
    }

    /// Pairs that leave too little potential.
    fn pair_up(&mut self, gaps: &Gaps) -> Option<NodeId> {
        let pairing = Some(Pairing::new(gaps, 0)).filter(|pairing| pairing.shortfall == 0)?;
        // The checker drops needless gaps as it goes, and refuses a pair that lies in none.
        let mut left = gaps.clone();
        let mut pairs = vec![];
        for pair in pairing.pairs() {
            if left.points() & pair == pair && !left.has_too_little_potential(false) {
                left = left.paired(pair);
                pairs.push(pair);
            }
        }
        self.counter.count(pairs.len() as u64);
        left.has_too_little_potential(false)
            .then(|| pairs.iter().rev().fold(NodeId::END, |next, &pair| self.with_pair(pair, next)))
    }
}

/// For each point, the others that lie in every gap through it, and its share of the potential.
fn dominators_and_potentials(gaps: &Gaps) -> [(PointBits, u64); PointBits::BITS as usize] {
    let mut points = [(PointBits::MAX, 0); PointBits::BITS as usize];
    for &gap in gaps.sets() {
        for point in each(gap) {
            let (common, potential) = &mut points[point.trailing_zeros() as usize];
            *common &= gap & !point;
            *potential += 1 << 32 >> gap.count_ones();
        }
    }
    points
}

/// Two points that dominate each other.
fn twins(gaps: &Gaps) -> Option<PointBits> {
    let points = dominators_and_potentials(gaps);
    let dominating = |point: PointBits| points[point.trailing_zeros() as usize].0;
    each(gaps.points())
        .find_map(|a| Some(a | each(dominating(a)).find(|&b| dominating(b) & a != 0)?))
}

/// The points that no other dominates, by falling potential. There must be no twins.
fn best_first(gaps: &Gaps) -> Vec<PointBits> {
    let points = dominators_and_potentials(gaps);
    let mut best: Vec<_> = each(gaps.points())
        .filter(|point| points[point.trailing_zeros() as usize].0 == 0)
        .collect();
    best.sort_by_key(|point| Reverse(points[point.trailing_zeros() as usize].1));
    best
}
