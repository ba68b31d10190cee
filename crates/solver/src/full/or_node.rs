//! The OR node: the prover moves, and one move must reach the goal.

use narabe_proof::{Aim, Gaps, Node, NodeId};
use narabe_rules::Move;

use super::estimate::LEAF_ENGINE_NODES;
use super::{ProofNumber, TimeSlice, Value};
use crate::board::Step;
use crate::key::Key;
use crate::prover::Prover;
use crate::store::lock;
use crate::threats::ThreatScope;

/// Candidates up to this weight are simulated before any search but that for a VCF.
const LIGHT_WEIGHT: u32 = 1_500;
/// Later, those up to this weight for each unit of the node's estimate.
const HEAVY_WEIGHT: u64 = 100;
const LEAF_VCT_NODES: u64 = 5_000;
const BLOCKING_NODES: u64 = 2_000;
/// Below this estimate, the best move is cheap to find again, and is not stored.
const PROOF_NUMBER_TO_REMEMBER: ProofNumber = 300;

#[derive(Default)]
pub(super) struct OrNode {
    /// The engine's proof number; 0 before the first visit.
    pub(super) estimate: ProofNumber,
    /// The best move of the search that gave the estimate.
    pub(super) first_thought: Option<Move>,
    pub(super) moves: Vec<Attempt>,
    /// Dynamic widening: the proof number at which one more move is due; none if no other can reach
    /// the goal.
    pub(super) widening: Option<ProofNumber>,
    simulated: Vec<NodeId>,
    /// The nodes that the hardest reply to its latest move has withstood.
    pub(super) work_in_vain: u64,
    /// The nodes of the engine's last search, if it is to search again.
    pub(super) engine_nodes: Option<u64>,
}

pub(super) struct Attempt {
    pub(super) played: Move,
    /// None once it is disproved.
    pub(super) proof_number: Option<ProofNumber>,
    /// The least that its proof number counts as, after a longer search by the engine.
    pub(super) floor: ProofNumber,
}

impl Attempt {
    pub(super) fn new(played: Move, proof_number: ProofNumber) -> Attempt {
        Attempt { played, proof_number: Some(proof_number), floor: 0 }
    }
}

impl OrNode {
    /// Their proof numbers and their places.
    pub(super) fn open_moves(&self) -> impl Iterator<Item = (ProofNumber, usize)> {
        let moves = self.moves.iter().enumerate();
        moves.filter_map(|(at, it)| Some((it.proof_number?.max(it.floor), at)))
    }

    pub(super) fn best_move(&self) -> Option<Move> {
        Some(self.moves[self.open_moves().min()?.1].played)
    }

    /// The most-proving move, or none to widen; its proof number; and the second smallest.
    fn choice(&self) -> Option<(Option<usize>, ProofNumber, ProofNumber)> {
        let moves = self.open_moves().map(|(proof_number, at)| (proof_number, Some(at)));
        let mut choices: Vec<_> =
            moves.chain(self.widening.map(|proof_number| (proof_number, None))).collect();
        choices.sort_by_key(|choice| choice.0);
        let &(proof_number, chosen) = choices.first()?;
        Some((chosen, proof_number, choices.get(1).map_or(ProofNumber::MAX, |second| second.0)))
    }
}

impl Prover<'_> {
    pub(super) fn search_or_node(
        &mut self,
        slice: TimeSlice,
        key: Key,
        threshold: ProofNumber,
        candidates: &[NodeId],
    ) -> Value {
        let neighbours = lock(&slice.table.neighbours).of(self.state.board.game());
        let candidates = &mut [candidates, &neighbours].concat();
        // The lightest that works has the smallest zone, and costs every later check the least.
        candidates.sort_by_key(|&strategy| self.store.weight(strategy));
        let shared = slice.table.or_node(key);
        let mut node = lock(&shared);
        if let Some(value) = slice.table.probe(key, self.store) {
            return value;
        } else if node.estimate == 0 {
            return self.leaf(&mut node, slice, candidates);
        } else if let Some(strategy) = self.simulate_heavy_candidates(&mut node, candidates) {
            return Value::Proved(strategy);
        }
        let mut has_worked = false;
        loop {
            node = self.think_again(&shared, node);
            let Some((chosen, proof_number, second)) = node.choice() else {
                return Value::Disproved;
            };
            if has_worked && (proof_number > threshold || self.must_pause(slice)) {
                return Value::Open(proof_number);
            }
            has_worked = true;
            let Some(at) = chosen else {
                match self.widen(&mut node, slice, key, &neighbours) {
                    Some(strategy) => return Value::Proved(strategy),
                    None => continue,
                }
            };
            let played = node.moves[at].played;
            if node.estimate >= PROOF_NUMBER_TO_REMEMBER {
                lock(&slice.table.solved).best_moves.insert(key.plain, played);
            }
            // Other replies use up these nodes too, so they are never fewer than the engine had.
            let nodes = node.work_until_thinking_again().max(node.engine_nodes.unwrap_or(0));
            let thinks_again_at = self.counter.all().saturating_add(nodes);
            let before = self.counter.own();
            drop(node);
            // The 1 + ε trick, with ε = 1: the search switches between moves less often.
            let value = self.search_after(
                Step::Play(played),
                TimeSlice { last_node: slice.last_node.min(thinks_again_at), ..slice },
                threshold.min(second.saturating_mul(2)),
                &[],
            );
            let work_in_vain = self.work_in_vain(played, slice);
            node = lock(&shared);
            node.work_in_vain =
                work_in_vain.unwrap_or(node.work_in_vain + self.counter.own() - before);
            node.moves[at].proof_number = match value {
                Value::Proved(next) => {
                    return Value::Proved(self.store.add(Node::Attack(played, next)));
                }
                Value::Open(proof_number) => Some(proof_number),
                Value::Disproved => None,
            };
        }
    }

    /// None if the move leads to no open AND node, as the first stone of a turn does not.
    fn work_in_vain(&mut self, played: Move, slice: TimeSlice) -> Option<u64> {
        let key = self.after(Step::Play(played), |this| Key::of(this.state.board.game()))?;
        Some(lock(&*slice.table.known_and_node(key)?).work_in_vain())
    }

    /// The first visit: whatever may solve the node cheaply, the cheapest first.
    fn leaf(&mut self, node: &mut OrNode, slice: TimeSlice, candidates: &[NodeId]) -> Value {
        let quick = (self.win_by_threats(ThreatScope::QUICK_FOURS))
            .or_else(|| self.simulate_candidates(node, candidates, LIGHT_WEIGHT))
            .or_else(|| self.simulate_guide(slice))
            .or_else(|| self.win_by_threats(ThreatScope::quick_threes(LEAF_VCT_NODES)))
            .or_else(|| self.block(BLOCKING_NODES));
        if let Some(strategy) = quick {
            return Value::Proved(strategy);
        }
        let estimate = self.ask_engine(LEAF_ENGINE_NODES, vec![]);
        let Some(proof_number) = estimate.proof_number else { return Value::Disproved };
        node.first_thought = Some(estimate.best);
        node.estimate = proof_number;
        node.widening = Some(proof_number);
        match self.simulate_heavy_candidates(node, candidates) {
            Some(strategy) => Value::Proved(strategy),
            None => Value::Open(proof_number),
        }
    }

    /// A candidate far heavier than the proof that the node is thought to need would only slow the
    /// checker.
    fn simulate_heavy_candidates(
        &mut self,
        node: &mut OrNode,
        candidates: &[NodeId],
    ) -> Option<NodeId> {
        let most_weight = node.estimate.saturating_mul(HEAVY_WEIGHT).try_into().unwrap_or(u32::MAX);
        self.simulate_candidates(node, candidates, most_weight)
    }

    fn simulate_candidates(
        &mut self,
        node: &mut OrNode,
        candidates: &[NodeId],
        most_weight: u32,
    ) -> Option<NodeId> {
        let store = self.store;
        candidates.iter().copied().filter(|&candidate| store.weight(candidate) <= most_weight).find(
            |candidate| {
                !node.simulated.contains(candidate) && {
                    node.simulated.push(*candidate);
                    self.simulate(*candidate)
                }
            },
        )
    }

    /// Where a draw is enough: a strategy that only blocks, if one is found within so many nodes.
    pub(crate) fn block(&mut self, nodes: u64) -> Option<NodeId> {
        let board = &self.state.board;
        let goal = self.state.board.checker.goal();
        let gaps = (goal.aim == Aim::Hold).then(|| Gaps::new(board.game(), !goal.prover))??;
        let position = (gaps, board.prover_moves(), board.game().rules().size());
        self.state.breaker.find(position, nodes, self.store, self.counter)
    }
}
