//! Depth-first proof-number search over threats. The network sets a leaf's first number, and the
//! policy puts a toll on each attacking move. The defender's hardest reply is always worked on
//! first, because a wrong attack is given up soonest that way.

use std::cmp::Reverse;
use std::ops::Range;

use narabe_rules::{Move, Point};
use narabe_tactics::{FivePosition, LOGIT, Outlook, Position};
use rustc_hash::FxHashMap;

use super::fours::Fours;
use super::{Finding, Length};
use crate::key::scramble;
use crate::limits::Meter;

/// A proof number: the leaves that a proof is thought to need yet.
type Number = u32;
const PROVED: Number = 0;
const REFUTED: Number = Number::MAX;
const GREATEST: Number = REFUTED - 1;
const UNVISITED: u32 = u32::MAX;
/// A quick search tries at most so many attacks in a position.
const LIKELY_ATTACKS: usize = 16;
/// A leaf's number grows at this rate with each logit that its value falls short of a sure win.
const LEAF_GROWTH: f64 = 0.8;
const SURE_LOGIT: f64 = 5.0;
/// A move's toll grows at this rate with each logit that it is behind the policy's best.
const TOLL_GROWTH: f64 = 0.6;
/// For the moves of the line that dependency-based search proposes.
const PROPOSAL_BONUS: i32 = 2 * LOGIT;

#[derive(Clone)]
struct Node {
    number: Number,
    /// An attacker's node has none until its second visit.
    edges: Option<Range<u32>>,
    /// For an attacker's node: the number of an attack that is not yet tried, before its toll.
    estimate: Number,
    winning_move: Option<Point>,
}

#[derive(Clone, Copy)]
struct Edge {
    played: Move,
    toll: Number,
    child: u32,
}

pub(super) struct Tree {
    /// Attacks that are to be tried sooner than the policy would.
    pub(super) proposal: Vec<Point>,
    nodes: Vec<Node>,
    edges: Vec<Edge>,
    by_key: FxHashMap<u64, u32>,
    is_exhaustive: bool,
    max_bytes: usize,
}

struct Search<'a> {
    tree: &'a mut Tree,
    position: &'a mut FivePosition,
    fours: &'a mut Fours,
    meter: &'a Meter<'a>,
    last_node: u64,
    points: Vec<Point>,
    logits: Vec<i32>,
}

impl Node {
    fn with(number: Number) -> Node {
        Node { number, edges: None, estimate: number, winning_move: None }
    }
}

impl Tree {
    pub(super) fn new(is_exhaustive: bool, max_bytes: usize) -> Tree {
        Tree {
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
        fours: &mut Fours,
        length: Length,
        nodes: u64,
        meter: &Meter,
    ) -> Finding {
        if self.is_full() || !self.knows(position, length) && self.bytes() > self.max_bytes / 2 {
            self.nodes.clear();
            self.edges.clear();
            self.by_key.clear();
        }
        let last_node = meter.own().saturating_add(nodes);
        let mut search = Search {
            tree: self,
            position,
            fours,
            meter,
            last_node,
            points: vec![],
            logits: vec![],
        };
        let root = search.find_or_make(length, true);
        while search.is_open(root) && search.may_go_on() {
            search.grow(root, length, true, GREATEST);
        }
        match self.nodes.get(root as usize) {
            Some(&Node { winning_move: Some(point), .. }) => Finding::Win(point),
            Some(Node { number: REFUTED, .. }) => Finding::None,
            _ => Finding::Unknown,
        }
    }
}

fn key(position: &FivePosition, length: Length) -> u64 {
    position.key() ^ scramble(length.0.into())
}

impl Search<'_> {
    fn may_go_on(&self) -> bool {
        self.meter.own() < self.last_node && !self.meter.is_stopped() && !self.tree.is_full()
    }

    fn is_open(&self, node: u32) -> bool {
        self.tree
            .nodes
            .get(node as usize)
            .is_some_and(|node| !matches!(node.number, PROVED | REFUTED))
    }

    fn find_or_make(&mut self, length: Length, is_attack: bool) -> u32 {
        let key = key(self.position, length);
        if let Some(&known) = self.tree.by_key.get(&key) {
            return known;
        }
        let node = if is_attack { self.attacker_leaf(length) } else { self.defender_node(length) };
        // A search for fours that was cut short has not shown that there is no win.
        if self.meter.is_stopped() {
            return UNVISITED;
        }
        self.tree.nodes.push(node);
        *self.tree.by_key.entry(key).or_insert(self.tree.nodes.len() as u32 - 1)
    }

    fn attacker_leaf(&mut self, length: Length) -> Node {
        if let Some((first, _)) =
            self.fours.win(self.position, length, self.tree.is_exhaustive, self.meter)
        {
            return Node { winning_move: Some(first), ..Node::with(PROVED) };
        }
        match self.position.outlook() {
            Outlook::Win { .. } | Outlook::Loss { .. } | Outlook::Draw => Node::with(REFUTED),
            _ if !length.allows(5) => Node::with(REFUTED),
            Outlook::Forced { .. } => Node::with(2),
            Outlook::Threatened { .. } | Outlook::Quiet => {
                let logit = f64::from(self.position.evaluate()) / f64::from(LOGIT);
                Node::with((2.0 + (LEAF_GROWTH * (SURE_LOGIT - logit)).exp()).min(1e5) as Number)
            }
        }
    }

    /// Lists the moves that may stop the threat, if the last move made one.
    fn defender_node(&mut self, length: Length) -> Node {
        self.points.clear();
        let mut may_pass = false;
        match self.position.outlook() {
            Outlook::Loss { stones } if length.allows(stones.into()) => return Node::with(PROVED),
            Outlook::Win { .. } | Outlook::Loss { .. } | Outlook::Draw => {
                return Node::with(REFUTED);
            }
            _ if !length.allows(4) => return Node::with(REFUTED),
            Outlook::Forced { blocks, .. } => self.points.extend(blocks),
            Outlook::Threatened { .. } => self.position.defences(&mut self.points),
            Outlook::Quiet if self.threatens(length.next()) => {
                if self.fours.is_delicate {
                    self.points.extend(self.position.empty_points());
                } else {
                    self.points.extend(&self.fours.zone);
                    self.points.sort_unstable();
                    self.points.dedup();
                }
            }
            // The threat takes too long, but every reply may still lose in time some other way.
            Outlook::Quiet if length != Length::ANY && self.threatens(Length::ANY) => {
                self.points.extend(self.position.empty_points());
                may_pass = self.position.allows_pass();
            }
            Outlook::Quiet => return Node::with(REFUTED),
        }
        self.points.retain(|&point| self.position.is_legal(point));
        self.points.sort_by_key(|&point| self.position.is_forcing(point));
        let replies =
            self.points.iter().map(|&point| point.into()).chain(may_pass.then_some(Move::Pass));
        let edges = add_edges(&mut self.tree.edges, replies.map(|reply| (reply, 0)));
        Node { edges: Some(edges.clone()), ..Node::with(edges.len().min(8) as Number) }
    }

    fn threatens(&mut self, length: Length) -> bool {
        self.position.play(Move::Pass);
        let win = self.fours.win(self.position, length, self.tree.is_exhaustive, self.meter);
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
        let toll = |logit: i32| {
            (TOLL_GROWTH * f64::from(best - logit) / f64::from(LOGIT)).exp().min(1e4) as Number
        };
        add_edges(
            &mut self.tree.edges,
            ranked.iter().map(|&(logit, point)| (point.into(), toll(logit))),
        )
    }

    /// Works on a node at least once, and then until its number passes the limit.
    fn grow(&mut self, at: u32, length: Length, is_attack: bool, limit: Number) {
        let edges = self.tree.nodes[at as usize].edges.clone().unwrap_or_else(|| self.attacks());
        self.tree.nodes[at as usize].edges = Some(edges.clone());
        let mut has_worked = false;
        loop {
            let (number, chosen, child_limit) = match is_attack {
                true => self.choose_attack(at, edges.clone(), limit),
                false => self.choose_reply(edges.clone(), limit),
            };
            let node = &mut self.tree.nodes[at as usize];
            node.number = number;
            if is_attack && number == PROVED {
                node.winning_move = self.tree.edges[chosen].played.point();
            }
            if !self.is_open(at) || has_worked && (number > limit || !self.may_go_on()) {
                return;
            }
            let Edge { played, child, .. } = self.tree.edges[chosen];
            self.meter.count(1);
            self.position.play(played);
            match child {
                UNVISITED => {
                    self.tree.edges[chosen].child = self.find_or_make(length.next(), !is_attack)
                }
                _ => self.grow(child, length.next(), !is_attack, child_limit),
            }
            self.position.undo(played);
            has_worked = true;
        }
    }

    /// The node's number, its cheapest edge, and how dear that may get before another is better.
    fn choose_attack(&self, at: u32, edges: Range<u32>, limit: Number) -> (Number, usize, Number) {
        let estimate = self.tree.nodes[at as usize].estimate;
        let mut best = REFUTED;
        let mut second = REFUTED;
        let mut chosen = 0;
        for index in edges.start as usize..edges.end as usize {
            let Edge { toll, child, .. } = self.tree.edges[index];
            let number = match self.tree.nodes.get(child as usize).map(|child| child.number) {
                None => estimate.saturating_mul(toll).min(GREATEST),
                Some(PROVED) => return (PROVED, index, limit),
                Some(REFUTED) => REFUTED,
                Some(number) => number.saturating_add(toll).min(GREATEST),
            };
            if number < best {
                (best, second, chosen) = (number, best, index);
            } else {
                second = second.min(number);
            }
            // Edges are tried in the order of their tolls, so the rest are dearer still.
            if child == UNVISITED && chosen != index {
                break;
            }
        }
        // Letting a move get well past the next best spares the search from going to and fro.
        let child_limit = limit.min(second.saturating_mul(2));
        (
            best,
            chosen,
            child_limit.saturating_sub(self.tree.edges.get(chosen).map_or(0, |edge| edge.toll)),
        )
    }

    /// The same for the defender, whose edge is one that is not yet tried, or else the dearest.
    fn choose_reply(&self, edges: Range<u32>, limit: Number) -> (Number, usize, Number) {
        let (mut sum, mut chosen, mut dearest): (Number, _, _) = (0, 0, 0);
        for index in edges.start as usize..edges.end as usize {
            let (number, rank) = match self.tree.nodes.get(self.tree.edges[index].child as usize) {
                None => (1, REFUTED),
                Some(Node { number: REFUTED, .. }) => return (REFUTED, index, limit),
                Some(child) => (child.number, child.number),
            };
            sum = sum.saturating_add(number).min(GREATEST);
            if rank > dearest {
                chosen = index;
                dearest = rank;
            }
        }
        (sum, chosen, limit.saturating_sub(sum.saturating_sub(dearest)))
    }
}

fn add_edges(edges: &mut Vec<Edge>, moves: impl Iterator<Item = (Move, Number)>) -> Range<u32> {
    let start = edges.len() as u32;
    edges.extend(moves.map(|(played, toll)| Edge { played, toll, child: UNVISITED }));
    start..edges.len() as u32
}
