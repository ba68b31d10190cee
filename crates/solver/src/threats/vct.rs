//! Victory by continuous threats (VCT), by depth-first proof-number search with edge costs
//! (df-pn+). The network's value initialises a leaf's proof number, and its policy sets the edge
//! cost of each attacking move. There are no disproof numbers: the defender's hardest reply is
//! always worked on first, because a wrong attack is given up soonest that way.

use std::cmp::Reverse;
use std::ops::Range;

use narabe_rules::{Move, Point};
use narabe_tactics::{FivePosition, LOGIT, Outlook, Position};
use rustc_hash::FxHashMap;

use super::vcf::VcfSearch;
use super::{Length, ThreatResult};
use crate::key::scramble;
use crate::limits::NodeCounter;

/// An estimate of how many more leaves must be proved to prove a node.
type ProofNumber = u32;
const PROVED: ProofNumber = 0;
const DISPROVED: ProofNumber = ProofNumber::MAX;
const MAX_PROOF_NUMBER: ProofNumber = DISPROVED - 1;
const UNVISITED: u32 = u32::MAX;
/// A quick search tries at most so many attacks in a position.
const LIKELY_ATTACKS: usize = 16;
/// A leaf's proof number grows at this rate with each logit that its value falls short of a sure
/// win.
const LEAF_GROWTH: f64 = 0.8;
const SURE_LOGIT: f64 = 5.0;
/// A move's edge cost grows at this rate with each logit that it is behind the policy's best.
const EDGE_COST_GROWTH: f64 = 0.6;
/// For the moves of the line that dependency-based search proposes.
const PROPOSAL_BONUS: i32 = 2 * LOGIT;

#[derive(Clone)]
struct Node {
    proof_number: ProofNumber,
    /// An OR node, the attacker's, has none until its second visit.
    edges: Option<Range<u32>>,
    /// For an OR node: the proof number of an untried attack, before its edge cost.
    estimate: ProofNumber,
    winning_move: Option<Point>,
}

#[derive(Clone, Copy)]
struct Edge {
    played: Move,
    edge_cost: ProofNumber,
    child: u32,
}

pub(super) struct DfpnTree {
    /// Attacks that are to be tried sooner than the policy would.
    pub(super) proposal: Vec<Point>,
    nodes: Vec<Node>,
    edges: Vec<Edge>,
    by_key: FxHashMap<u64, u32>,
    is_exhaustive: bool,
    max_bytes: usize,
}

struct Search<'a> {
    tree: &'a mut DfpnTree,
    position: &'a mut FivePosition,
    vcf: &'a mut VcfSearch,
    counter: &'a NodeCounter<'a>,
    last_node: u64,
    points: Vec<Point>,
    logits: Vec<i32>,
}

impl Node {
    fn with(proof_number: ProofNumber) -> Node {
        Node { proof_number, edges: None, estimate: proof_number, winning_move: None }
    }
}

impl DfpnTree {
    pub(super) fn new(is_exhaustive: bool, max_bytes: usize) -> DfpnTree {
        DfpnTree {
            proposal: vec![],
            nodes: vec![],
            edges: vec![],
            by_key: FxHashMap::default(),
            is_exhaustive,
            max_bytes,
        }
    }

    pub(super) fn knows(&self, position: &FivePosition, length: Length) -> bool {
        self.by_key.contains_key(&key(position, length))
    }

    pub(super) fn is_full(&self) -> bool {
        self.bytes() > self.max_bytes
    }

    fn bytes(&self) -> usize {
        const INDEX_BYTES: usize = 40;
        self.nodes.len() * (size_of::<Node>() + INDEX_BYTES) + self.edges.len() * size_of::<Edge>()
    }

    /// Goes on from wherever earlier searches got to, for so many nodes.
    pub(super) fn search(
        &mut self,
        position: &mut FivePosition,
        vcf: &mut VcfSearch,
        length: Length,
        nodes: u64,
        counter: &NodeCounter,
    ) -> ThreatResult {
        if self.is_full() || !self.knows(position, length) && self.bytes() > self.max_bytes / 2 {
            self.nodes.clear();
            self.edges.clear();
            self.by_key.clear();
        }
        let last_node = counter.own().saturating_add(nodes);
        let mut search = Search {
            tree: self,
            position,
            vcf,
            counter,
            last_node,
            points: vec![],
            logits: vec![],
        };
        let root = search.find_or_make(length, true);
        while search.is_open(root) && search.may_go_on() {
            search.search_node(root, length, true, MAX_PROOF_NUMBER);
        }
        match self.nodes.get(root as usize) {
            Some(&Node { winning_move: Some(point), .. }) => ThreatResult::Win(point),
            Some(Node { proof_number: DISPROVED, .. }) => ThreatResult::None,
            _ => ThreatResult::Unknown,
        }
    }
}

fn key(position: &FivePosition, length: Length) -> u64 {
    position.key() ^ scramble(length.0.into())
}

impl Search<'_> {
    fn may_go_on(&self) -> bool {
        self.counter.own() < self.last_node && !self.counter.is_stopped() && !self.tree.is_full()
    }

    fn is_open(&self, node: u32) -> bool {
        self.tree
            .nodes
            .get(node as usize)
            .is_some_and(|node| !matches!(node.proof_number, PROVED | DISPROVED))
    }

    fn find_or_make(&mut self, length: Length, is_or_node: bool) -> u32 {
        let key = key(self.position, length);
        if let Some(&known) = self.tree.by_key.get(&key) {
            return known;
        }
        let node = if is_or_node { self.or_leaf(length) } else { self.and_node(length) };
        // A search for fours that was cut short has not shown that there is no win.
        if self.counter.is_stopped() {
            return UNVISITED;
        }
        self.tree.nodes.push(node);
        *self.tree.by_key.entry(key).or_insert(self.tree.nodes.len() as u32 - 1)
    }

    fn or_leaf(&mut self, length: Length) -> Node {
        if let Some((first, _)) =
            self.vcf.win(self.position, length, self.tree.is_exhaustive, self.counter)
        {
            return Node { winning_move: Some(first), ..Node::with(PROVED) };
        }
        match self.position.outlook() {
            Outlook::Win { .. } | Outlook::Loss { .. } | Outlook::Draw => Node::with(DISPROVED),
            _ if !length.allows(5) => Node::with(DISPROVED),
            Outlook::Forced { .. } => Node::with(2),
            Outlook::Threatened { .. } | Outlook::Quiet => {
                let logit = f64::from(self.position.evaluate()) / f64::from(LOGIT);
                Node::with(
                    (2.0 + (LEAF_GROWTH * (SURE_LOGIT - logit)).exp()).min(1e5) as ProofNumber
                )
            }
        }
    }

    /// Lists the moves that may stop the threat, if the last move made one.
    fn and_node(&mut self, length: Length) -> Node {
        self.points.clear();
        let mut may_pass = false;
        match self.position.outlook() {
            Outlook::Loss { stones } if length.allows(stones.into()) => return Node::with(PROVED),
            Outlook::Win { .. } | Outlook::Loss { .. } | Outlook::Draw => {
                return Node::with(DISPROVED);
            }
            _ if !length.allows(4) => return Node::with(DISPROVED),
            Outlook::Forced { blocks, .. } => self.points.extend(blocks),
            Outlook::Threatened { .. } => self.position.defences(&mut self.points),
            Outlook::Quiet if self.threatens(length.next()) => {
                if self.vcf.zone_is_incomplete {
                    self.points.extend(self.position.empty_points());
                } else {
                    self.points.extend(&self.vcf.zone);
                    self.points.sort_unstable();
                    self.points.dedup();
                }
            }
            // The threat takes too long, but every reply may still lose in time some other way.
            Outlook::Quiet if length != Length::ANY && self.threatens(Length::ANY) => {
                self.points.extend(self.position.empty_points());
                may_pass = self.position.allows_pass();
            }
            Outlook::Quiet => return Node::with(DISPROVED),
        }
        self.points.retain(|&point| self.position.is_legal(point));
        self.points.sort_by_key(|&point| self.position.is_forcing(point));
        let replies =
            self.points.iter().map(|&point| point.into()).chain(may_pass.then_some(Move::Pass));
        let edges = add_edges(&mut self.tree.edges, replies.map(|reply| (reply, 0)));
        Node { edges: Some(edges.clone()), ..Node::with(edges.len().min(8) as ProofNumber) }
    }

    /// Whether the attacker would have a VCF after a null move.
    fn threatens(&mut self, length: Length) -> bool {
        self.position.play(Move::Pass);
        let win = self.vcf.win(self.position, length, self.tree.is_exhaustive, self.counter);
        self.position.undo(Move::Pass);
        win.is_some()
    }

    /// The moves that may make a threat, the likeliest first.
    fn attacks(&mut self) -> Range<u32> {
        let position = &mut *self.position;
        let points = &mut self.points;
        let has_fours = position.fours(position.to_move()).next().is_some();
        points.clear();
        match position.outlook() {
            Outlook::Forced { blocks, .. } => points.extend(blocks),
            Outlook::Threatened { .. } => position.defences(points),
            // Any stone may serve fours that are there already, or lift a ban from one.
            _ if self.tree.is_exhaustive && (has_fours || position.rules().has_bans()) => {
                points.extend(position.empty_points());
            }
            _ if self.tree.is_exhaustive => {
                points.extend(
                    position.empty_points().filter(|&point| position.prepares_a_four(point)),
                );
            }
            _ => {
                position.near_points(points);
                points.retain(|&at| {
                    position.prepares_a_four(at) || has_fours && position.prepares_a_three(at)
                });
            }
        }
        points.retain(|&point| position.is_legal(point));
        self.logits.resize(points.len(), 0);
        if points.len() > 1 {
            position.policy(points, &mut self.logits);
        }
        let bonus = |point| {
            if self.tree.proposal.contains(point) { PROPOSAL_BONUS } else { 0 }
        };
        let mut ranked: Vec<_> =
            self.logits.iter().zip(&*points).map(|(logit, at)| (logit + bonus(at), *at)).collect();
        ranked.sort_unstable_by_key(|&(logit, point)| (Reverse(logit), point));
        if !self.tree.is_exhaustive {
            ranked.truncate(LIKELY_ATTACKS);
        }
        let best = ranked.first().map_or(0, |best| best.0);
        let edge_cost = |logit: i32| {
            (EDGE_COST_GROWTH * f64::from(best - logit) / f64::from(LOGIT)).exp().min(1e4)
                as ProofNumber
        };
        add_edges(
            &mut self.tree.edges,
            ranked.iter().map(|&(logit, point)| (point.into(), edge_cost(logit))),
        )
    }

    /// Works on a node at least once, and then until its proof number passes the threshold.
    fn search_node(&mut self, at: u32, length: Length, is_or_node: bool, threshold: ProofNumber) {
        let edges = self.tree.nodes[at as usize].edges.clone().unwrap_or_else(|| self.attacks());
        self.tree.nodes[at as usize].edges = Some(edges.clone());
        let mut has_worked = false;
        loop {
            let (proof_number, chosen, child_threshold) = match is_or_node {
                true => self.choose_attack(at, edges.clone(), threshold),
                false => self.choose_reply(edges.clone(), threshold),
            };
            let node = &mut self.tree.nodes[at as usize];
            node.proof_number = proof_number;
            if is_or_node && proof_number == PROVED {
                node.winning_move = self.tree.edges[chosen].played.point();
            }
            if !self.is_open(at) || has_worked && (proof_number > threshold || !self.may_go_on()) {
                return;
            }
            let Edge { played, child, .. } = self.tree.edges[chosen];
            self.counter.count(1);
            self.position.play(played);
            match child {
                UNVISITED => {
                    self.tree.edges[chosen].child = self.find_or_make(length.next(), !is_or_node)
                }
                _ => self.search_node(child, length.next(), !is_or_node, child_threshold),
            }
            self.position.undo(played);
            has_worked = true;
        }
    }

    /// An OR node's proof number, its most-proving edge, and the threshold for that child.
    fn choose_attack(
        &self,
        at: u32,
        edges: Range<u32>,
        threshold: ProofNumber,
    ) -> (ProofNumber, usize, ProofNumber) {
        let estimate = self.tree.nodes[at as usize].estimate;
        let mut best = DISPROVED;
        let mut second = DISPROVED;
        let mut chosen = 0;
        for index in edges.start as usize..edges.end as usize {
            let Edge { edge_cost, child, .. } = self.tree.edges[index];
            let proof_number =
                match self.tree.nodes.get(child as usize).map(|child| child.proof_number) {
                    None => estimate.saturating_mul(edge_cost).min(MAX_PROOF_NUMBER),
                    Some(PROVED) => return (PROVED, index, threshold),
                    Some(DISPROVED) => DISPROVED,
                    Some(proof_number) => {
                        proof_number.saturating_add(edge_cost).min(MAX_PROOF_NUMBER)
                    }
                };
            if proof_number < best {
                second = best;
                best = proof_number;
                chosen = index;
            } else {
                second = second.min(proof_number);
            }
            // Edges are tried in the order of their costs, so no later one is better.
            if child == UNVISITED && chosen != index {
                break;
            }
        }
        // The 1 + ε trick, with ε = 1: the search switches between moves less often.
        let child_threshold = threshold.min(second.saturating_mul(2));
        (
            best,
            chosen,
            child_threshold
                .saturating_sub(self.tree.edges.get(chosen).map_or(0, |edge| edge.edge_cost)),
        )
    }

    /// The same for an AND node, whose edge is one that is not yet tried, or else the hardest.
    fn choose_reply(
        &self,
        edges: Range<u32>,
        threshold: ProofNumber,
    ) -> (ProofNumber, usize, ProofNumber) {
        let mut sum: ProofNumber = 0;
        let mut chosen = 0;
        let mut largest = 0;
        for index in edges.start as usize..edges.end as usize {
            let (proof_number, rank) =
                match self.tree.nodes.get(self.tree.edges[index].child as usize) {
                    None => (1, DISPROVED),
                    Some(Node { proof_number: DISPROVED, .. }) => {
                        return (DISPROVED, index, threshold);
                    }
                    Some(child) => (child.proof_number, child.proof_number),
                };
            sum = sum.saturating_add(proof_number).min(MAX_PROOF_NUMBER);
            if rank > largest {
                chosen = index;
                largest = rank;
            }
        }
        (sum, chosen, threshold.saturating_sub(sum.saturating_sub(largest)))
    }
}

fn add_edges(
    edges: &mut Vec<Edge>,
    moves: impl Iterator<Item = (Move, ProofNumber)>,
) -> Range<u32> {
    let start = edges.len() as u32;
    edges.extend(moves.map(|(played, edge_cost)| Edge { played, edge_cost, child: UNVISITED }));
    start..edges.len() as u32
}
