//! A node's first visit: what settles it at once, and else how hard it looks.

use narabe_rules::Move;
use narabe_tactics::{LOGIT, Outlook, Position};

use super::Search;
use super::tree::{DISPROVED, Edge, EdgeKind, Node, NodeIndex, PROVED, ProofNumber};
use crate::threats::Length;
use crate::threats::vcf::Effort;

/// A leaf's proof number grows at this rate with each logit that its value falls short of that of
/// the smallest wins.
const LEAF_GROWTH: f32 = 1.5;
const SURE_LOGIT: f32 = 1.5;
/// It is so many times that for an attack that is not yet tried, and for one that is not yet
/// answered.
const UNTRIED_ATTACK: f32 = 0.55;
const UNANSWERED_ATTACK: f32 = 0.28;
/// An attack that a quick search finds no threat in looks so many times harder, and harder by so much.
const UNSURE_FACTOR: f32 = 200.0;
const UNSURE_COST: ProofNumber = 1000.0;
/// The first search of all its fours gets so many nodes.
const NODES_TO_MAKE_SURE: f32 = 20_000.0;
/// A reply's cost grows at this rate with each logit that it is behind the policy's best.
const REPLY_COST_GROWTH: f32 = 0.5;
const MAX_COST: f32 = 1e4;

impl Search<'_> {
    fn estimate(&mut self, attacker_moves: bool) -> ProofNumber {
        let for_mover = self.position.evaluate() as f32 / LOGIT as f32;
        let logit = if attacker_moves { for_mover } else { -for_mover };
        2.0 + (LEAF_GROWTH * (SURE_LOGIT - logit)).exp().min(1e5)
    }

    pub(super) fn or_leaf(&mut self, length: Length) -> Node {
        // With room for more, whatever fours a quick search misses are tried as attacks.
        let effort = Effort::exhaustive_if(self.is_exhaustive && !length.allows(5));
        if let Some((first, _)) = self.vcf.win(self.position, length, effort, self.counter) {
            return Node { winning_move: Some((first, super::NO_NODE)), ..Node::with(PROVED) };
        }
        match self.position.outlook() {
            Outlook::Win { .. } | Outlook::Loss { .. } | Outlook::Draw => Node::with(DISPROVED),
            _ if !length.allows(5) => Node::with(DISPROVED),
            // The commonest refutation is a four whose block leaves no threat.
            Outlook::Forced { blocks, .. } if blocks.len() == 1 => {
                let next =
                    self.after(blocks[0].into(), |this| this.find_or_make(length.next(), false));
                Node {
                    winning_move: self.tree.is_proved(next).then_some((blocks[0], next)),
                    ..Node::with(self.tree.get(next).map_or(2.0, |node| node.proof_number))
                }
            }
            Outlook::Forced { .. } => Node::with(2.0),
            Outlook::Threatened { .. } | Outlook::Quiet => {
                let proof_number = self.estimate(true);
                Node { estimate: UNTRIED_ATTACK * proof_number, ..Node::with(proof_number) }
            }
        }
    }

    /// Lists the moves that may stop the threat, if the last move made one.
    pub(super) fn and_leaf(&mut self, length: Length, effort: Effort) -> Node {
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
            Outlook::Quiet if self.threatens(length.next(), effort) => {
                if self.vcf.zone_is_incomplete {
                    self.points.extend(self.position.empty_points());
                } else {
                    self.points.extend(&self.vcf.zone);
                    self.points.sort_unstable();
                    self.points.dedup();
                }
            }
            Outlook::Quiet if !length.allows(6) && self.can_wait() => return Node::with(DISPROVED),
            // The threat takes too long, but every reply may still lose in time some other way.
            Outlook::Quiet if length != Length::ANY && self.threatens(Length::ANY, effort) => {
                self.points.extend(self.position.empty_points());
                may_pass = self.position.allows_pass();
            }
            Outlook::Quiet => {
                let has_fours = self.position.fours(!self.position.to_move()).next().is_some();
                return Node::with(
                    match self.is_exhaustive && effort == Effort::Quick && has_fours {
                        true => self.estimate(false) * UNSURE_FACTOR + UNSURE_COST,
                        false => DISPROVED,
                    },
                );
            }
        }
        let start = self.tree.edges.len() as u32;
        self.add_replies();
        self.tree.edges.extend(may_pass.then(|| Edge::new(Move::Pass, EdgeKind::Plain, MAX_COST)));
        let edges = start..self.tree.edges.len() as u32;
        let proof_number = match edges.len() {
            0 => PROVED,
            1 => 1.0,
            _ => UNANSWERED_ATTACK * self.estimate(false),
        };
        Node { edges: Some(edges), ..Node::with(proof_number) }
    }

    /// Searches every four, to learn whether the last attack was a threat after all. On a crowded
    /// board that can take minutes, so it may end unsure, and go on later with more nodes.
    pub(super) fn make_sure(&mut self, at: NodeIndex, length: Length) {
        let nodes = self.tree[at].work.max(NODES_TO_MAKE_SURE);
        let last_node = self.counter.own().saturating_add(nodes as u64);
        let node = self.and_leaf(length, Effort::Until(last_node));
        if node.proof_number == DISPROVED && self.counter.own() >= last_node {
            self.tree[at].work += nodes;
        } else if !self.counter.is_stopped() {
            self.tree[at] = node;
        }
    }

    /// Whether the defender surely has a move that does no harm. Under bans, a stone can.
    pub(super) fn can_wait(&self) -> bool {
        !self.position.rules().has_bans() || self.position.allows_pass()
    }

    /// Whether the attacker would have a VCF after a null move.
    fn threatens(&mut self, length: Length, effort: Effort) -> bool {
        self.position.play(Move::Pass);
        let win = self.vcf.win(self.position, length, effort, self.counter);
        self.position.undo(Move::Pass);
        win.is_some()
    }

    /// Leaves the legal points in the list, and gives each its policy.
    pub(super) fn ask_policy(&mut self) {
        self.points.retain(|&point| self.position.is_legal(point));
        self.logits.clear();
        self.logits.resize(self.points.len(), 0);
        if self.points.len() > 1 {
            self.position.policy(&self.points, &mut self.logits);
        }
    }

    fn add_replies(&mut self) {
        self.ask_policy();
        let start = self.tree.edges.len();
        let best = self.logits.iter().copied().max().unwrap_or(0);
        self.tree.edges.extend(self.points.iter().zip(&self.logits).map(|(&point, logit)| {
            let is_four = self.position.is_forcing(point);
            let kind = if is_four { EdgeKind::CounterFour } else { EdgeKind::Plain };
            let cost = (REPLY_COST_GROWTH * (best - logit) as f32 / LOGIT as f32).exp();
            Edge::new(point.into(), kind, cost.min(MAX_COST))
        }));
        self.tree.edges[start..].sort_unstable_by_key(|edge| edge.cost.to_bits());
    }
}
