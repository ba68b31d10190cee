//! The nodes of a threat search, found by their positions.

use std::ops::{Index, IndexMut, Range};

use narabe_rules::{Move, Point};
use narabe_tactics::{FivePosition, Position};
use rustc_hash::FxHashMap;

use super::opinion::Opinion;
use crate::key::scramble;
use crate::threats::Length;

/// An estimate of how many more leaves must be proved to prove a node.
pub(super) type ProofNumber = f32;
pub(super) const PROVED: ProofNumber = 0.0;
pub(super) const DISPROVED: ProofNumber = ProofNumber::INFINITY;
/// No open node has a larger one, so that no product overflows.
pub(super) const MAX_PROOF_NUMBER: ProofNumber = 1e20;

pub(super) type NodeIndex = u32;
pub(super) const NO_NODE: NodeIndex = NodeIndex::MAX;

pub(super) struct Node {
    pub(super) proof_number: ProofNumber,
    /// An OR node, the attacker's, has none until its second visit. An AND node has none while it
    /// is not known whether the attack was a threat.
    pub(super) edges: Option<Range<u32>>,
    /// For an OR node: the proof number of an untried attack, before its edge cost.
    pub(super) estimate: ProofNumber,
    /// The nodes that have been searched below it.
    pub(super) work: f32,
    /// With the node that it leads to, unless it starts a VCF.
    pub(super) winning_move: Option<(Point, NodeIndex)>,
    /// The node whose proof was last tried on it.
    pub(super) twin: NodeIndex,
}

impl Node {
    pub(super) fn with(proof_number: ProofNumber) -> Node {
        let estimate = proof_number;
        Node { proof_number, edges: None, estimate, work: 0.0, winning_move: None, twin: NO_NODE }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum EdgeKind {
    Plain,
    CounterFour,
    /// An OR node's last edge may stand for attacks that are not yet listed: the other likely
    /// ones, or all that are left.
    MoreAttacks,
    AllAttacks,
}

#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub(super) played: Move,
    pub(super) kind: EdgeKind,
    /// 1 for the likeliest move, and more for the others.
    pub(super) cost: f32,
    pub(super) child: NodeIndex,
}

impl Edge {
    pub(super) fn new(played: Move, kind: EdgeKind, cost: f32) -> Edge {
        Edge { played, kind, cost, child: NO_NODE }
    }
}

pub(super) struct Tree {
    nodes: Vec<Node>,
    pub(super) edges: Vec<Edge>,
    by_key: FxHashMap<u64, NodeIndex>,
    /// Only a few nodes have one.
    pub(super) opinions: FxHashMap<NodeIndex, Opinion>,
    max_bytes: usize,
}

fn key(position: u64, length: Length) -> u64 {
    position ^ scramble(length.0.into())
}

impl Tree {
    pub(super) fn new(max_bytes: usize) -> Tree {
        let (by_key, opinions) = Default::default();
        Tree { nodes: vec![], edges: vec![], by_key, opinions, max_bytes }
    }

    pub(super) fn is_full(&self) -> bool {
        self.bytes() > self.max_bytes
    }

    fn bytes(&self) -> usize {
        const INDEX_BYTES: usize = 40;
        self.nodes.len() * (size_of::<Node>() + INDEX_BYTES) + self.edges.len() * size_of::<Edge>()
    }

    /// Forgets everything if it is full, or half full before the search of a new position.
    pub(super) fn make_room(&mut self, is_new: bool) {
        if self.is_full() || is_new && self.bytes() > self.max_bytes / 2 {
            self.nodes.clear();
            self.edges.clear();
            self.by_key.clear();
            self.opinions.clear();
        }
    }

    pub(super) fn find(&self, position: &FivePosition, length: Length) -> Option<NodeIndex> {
        self.by_key.get(&key(position.key(), length)).copied()
    }

    pub(super) fn add(&mut self, position: u64, length: Length, node: Node) -> NodeIndex {
        let index = self.nodes.len() as NodeIndex;
        self.nodes.push(node);
        self.by_key.insert(key(position, length), index);
        index
    }

    /// Notes that a four starts a VCF in the position of this key, for a search of any length.
    pub(super) fn add_vcf(&mut self, position: u64, four: Point) {
        let node = Node { winning_move: Some((four, NO_NODE)), ..Node::with(PROVED) };
        match self.by_key.get(&key(position, Length::ANY)) {
            Some(&at) if self.is_proved(at) => {}
            Some(&at) => self[at] = node,
            None => drop(self.add(position, Length::ANY, node)),
        }
    }

    pub(super) fn get(&self, at: NodeIndex) -> Option<&Node> {
        self.nodes.get(at as usize)
    }

    pub(super) fn is_open(&self, at: NodeIndex) -> bool {
        self.get(at).is_some_and(|node| !matches!(node.proof_number, PROVED | DISPROVED))
    }

    pub(super) fn is_proved(&self, at: NodeIndex) -> bool {
        self.get(at).is_some_and(|node| node.proof_number == PROVED)
    }

    /// Where a node's edges lie.
    pub(super) fn edges_of(&self, at: NodeIndex) -> Range<usize> {
        let edges = self.get(at).and_then(|node| node.edges.clone()).unwrap_or_default();
        edges.start as usize..edges.end as usize
    }
}

impl Index<NodeIndex> for Tree {
    type Output = Node;

    fn index(&self, at: NodeIndex) -> &Node {
        &self.nodes[at as usize]
    }
}

impl IndexMut<NodeIndex> for Tree {
    fn index_mut(&mut self, at: NodeIndex) -> &mut Node {
        &mut self.nodes[at as usize]
    }
}
