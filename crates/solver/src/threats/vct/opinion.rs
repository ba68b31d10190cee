//! A long search asks the engine about the attacks that it has worked on. Alpha-beta sees that a
//! line is hopeless long before proof numbers do, and finds wins that they rank last.

use super::Search;
use super::choice::Choice;
use super::tree::{Edge, MAX_PROOF_NUMBER, NO_NODE, NodeIndex, ProofNumber};

/// The engine is first asked when an OR node has had so much work, and again each time that has
/// grown so many times. It gets this share of the work.
const FIRST_WORK: f32 = 20_000.0;
const WORK_GROWTH: f32 = 3.0;
const ENGINE_SHARE: f32 = 0.25;
/// The node's proof number is multiplied by e for each logit that the engine's score is below this.
const NEUTRAL_LOGIT: f32 = 3.0;
const LOGITS: [f32; 2] = [-2.0, 8.0];
/// From this logit on, the engine's move gets this share of the node's work, in steps of this share.
const FAVOURITE_LOGIT: f32 = 2.0;
const FAVOURITE_SHARE: f32 = 0.4;
const FAVOURITE_STEP: f32 = 0.125;

/// What the engine last made of an OR node.
#[derive(Clone, Copy)]
pub(super) struct Opinion {
    times_asked: i32,
    factor: f32,
    /// The child that its move leads to.
    favourite: NodeIndex,
}

impl Opinion {
    const NONE: Opinion = Opinion { times_asked: 0, factor: 1.0, favourite: NO_NODE };
}

impl Search<'_> {
    /// The tree's choice at an OR node, weighed by the engine's opinion.
    pub(super) fn choose_attack(&mut self, at: NodeIndex, threshold: ProofNumber) -> Choice {
        let work = self.tree[at].work;
        if work < FIRST_WORK || self.adviser.is_none() {
            return self.tree.choose_attack(at, threshold);
        }
        let Opinion { factor, favourite, .. } = self.opinion(at);
        let tree = &*self.tree;
        let choice = tree.choose_attack(at, threshold / factor);
        if choice.is_settled() {
            return choice;
        }
        let proof_number = (factor * choice.proof_number).min(MAX_PROOF_NUMBER);
        let is_due = tree.is_open(favourite) && tree[favourite].work < FAVOURITE_SHARE * work;
        match tree.edges_of(at).find(|&edge| is_due && tree.edges[edge].child == favourite) {
            Some(edge) => {
                Choice { proof_number, edge, threshold: f32::MAX, work: FAVOURITE_STEP * work }
            }
            None => Choice { proof_number, ..choice },
        }
    }

    fn opinion(&mut self, at: NodeIndex) -> Opinion {
        let mut opinion = self.tree.opinions.get(&at).copied().unwrap_or(Opinion::NONE);
        if self.tree[at].work >= FIRST_WORK * WORK_GROWTH.powi(opinion.times_asked) {
            opinion = self.ask_engine(at, opinion).unwrap_or(opinion);
            opinion.times_asked += 1;
            self.tree.opinions.insert(at, opinion);
        }
        opinion
    }

    /// The favourite may win only by quiet moves, so every other time it is left out.
    fn ask_engine(&mut self, at: NodeIndex, last: Opinion) -> Option<Opinion> {
        let tree = &*self.tree;
        let left_out = if last.times_asked % 2 == 1 { last.favourite } else { NO_NODE };
        let is_threat = |edge: &&Edge| {
            tree.is_open(edge.child) && tree[edge.child].edges.is_some() && edge.child != left_out
        };
        let threats = || tree.edges[tree.edges_of(at)].iter().filter(is_threat);
        let points: Vec<_> = threats().filter_map(|edge| edge.played.point()).collect();
        let adviser = self.adviser.as_mut().filter(|_| points.len() > 1)?;
        let advice =
            adviser.ask_after(&self.path, (ENGINE_SHARE * tree[at].work) as u64, points)?;
        let logit = (advice.logit() as f32).clamp(LOGITS[0], LOGITS[1]);
        let best = threats().find(|edge| edge.played == advice.best && logit >= FAVOURITE_LOGIT);
        Some(Opinion {
            factor: if left_out == NO_NODE { (NEUTRAL_LOGIT - logit).exp() } else { last.factor },
            favourite: best.map_or(NO_NODE, |edge| edge.child),
            ..last
        })
    }
}
