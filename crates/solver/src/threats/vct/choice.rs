//! A node's proof number, and the child that is to be searched next.

use super::tree::{
    DISPROVED, Edge, EdgeKind, MAX_PROOF_NUMBER, Node, NodeIndex, PROVED, ProofNumber, Tree,
};

/// An attack that has had so many nodes must look twice as good to get more.
const WORK_TO_DOUBLE: f32 = 200.0;
/// Each attack multiplies the proof number below it, which keeps the search out of endless lines.
const DEPTH_FACTOR: f32 = 1.25;
/// The 1 + ε trick: an attack is searched until it looks so many times worse than the next.
const SLACK: f32 = 1.5;
/// Most counter-fours only delay, so they count for less than other replies.
const COUNTER_FOUR_WEIGHT: f32 = 0.3;
/// So many replies are looked at before any is searched, and one more for so many nodes of work.
const FIRST_REPLIES: f32 = 12.0;
const WORK_FOR_A_REPLY: f32 = 50.0;
/// The proof number of an untried reply, and the most that all of them come to.
const UNTRIED_REPLY: ProofNumber = 0.75;
const UNTRIED_REPLIES: ProofNumber = 9.0;

pub(super) struct Choice {
    pub(super) proof_number: ProofNumber,
    pub(super) edge: usize,
    /// The child is searched until its proof number passes this, or for so many nodes.
    pub(super) threshold: ProofNumber,
    pub(super) work: f32,
}

impl Choice {
    fn settled(proof_number: ProofNumber, edge: usize) -> Choice {
        Choice { proof_number, edge, threshold: 0.0, work: 0.0 }
    }

    pub(super) fn is_settled(&self) -> bool {
        matches!(self.proof_number, PROVED | DISPROVED)
    }
}

impl Tree {
    /// For an OR node: the attack with the least proof number, after allowing for its work.
    pub(super) fn choose_attack(&self, at: NodeIndex, threshold: ProofNumber) -> Choice {
        let mut best = DISPROVED;
        let mut second = DISPROVED;
        let mut chosen = None;
        for edge in self.edges_of(at) {
            let Edge { cost, child, .. } = self.edges[edge];
            let node = self.get(child);
            let (proof_number, work) = match node {
                None => (self[at].estimate * cost, 0.0),
                Some(Node { proof_number: PROVED, .. }) => return Choice::settled(PROVED, edge),
                Some(Node { proof_number: DISPROVED, .. }) => continue,
                Some(node) => (node.proof_number * DEPTH_FACTOR + cost, node.work),
            };
            let score = proof_number * (1.0 + work / WORK_TO_DOUBLE);
            second = second.min(score.max(best));
            if score < best {
                best = score;
                chosen = Some((edge, proof_number, work));
            } else if node.is_none() {
                // Edges are tried in the order of their costs, so no later one is better.
                break;
            }
        }
        let Some((edge, proof_number, work)) = chosen else { return Choice::settled(DISPROVED, 0) };
        let slack = SLACK * second / best;
        Choice {
            proof_number: proof_number.min(MAX_PROOF_NUMBER),
            edge,
            threshold: (threshold.min(proof_number * slack) - self.edges[edge].cost) / DEPTH_FACTOR,
            work: (WORK_TO_DOUBLE + work) * (slack - 1.0),
        }
    }

    /// For an AND node: an untried reply if one is due, and else the hardest, since a wrong attack
    /// is given up soonest that way.
    pub(super) fn choose_reply(&self, at: NodeIndex, threshold: ProofNumber) -> Choice {
        let mut sum = PROVED;
        let mut largest = PROVED;
        let mut hardest = None;
        let mut hardness = 0.0;
        let mut tried = 0.0;
        let mut untried = 0.0;
        let mut first_untried = None;
        for edge in self.edges_of(at) {
            let Edge { kind, cost, child, .. } = self.edges[edge];
            let Some(&Node { proof_number, .. }) = self.get(child) else {
                untried += UNTRIED_REPLY;
                first_untried.get_or_insert(edge);
                continue;
            };
            if proof_number == DISPROVED {
                return Choice::settled(DISPROVED, edge);
            }
            let weight = if kind == EdgeKind::CounterFour { COUNTER_FOUR_WEIGHT } else { 1.0 };
            tried += 1.0;
            sum += weight * proof_number;
            largest = largest.max(proof_number);
            if weight * proof_number / cost > hardness {
                hardness = weight * proof_number / cost;
                hardest = Some((edge, proof_number));
            }
        }
        let proof_number = (sum.max(largest) + UNTRIED_REPLIES.min(untried)).min(MAX_PROOF_NUMBER);
        let work = self[at].work;
        let until_due = match first_untried {
            Some(_) => (tried - FIRST_REPLIES) * WORK_FOR_A_REPLY - work,
            None => f32::MAX,
        };
        match hardest {
            Some((edge, own)) if until_due >= 0.0 => Choice {
                proof_number,
                edge,
                threshold: threshold - (proof_number - own),
                work: until_due.max(work / 2.0),
            },
            _ => Choice::settled(proof_number, first_untried.unwrap_or(0)),
        }
    }
}
