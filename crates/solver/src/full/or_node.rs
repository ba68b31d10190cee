//! The OR node: the prover moves, and one move must reach the goal.

use narabe_proof::{Aim, Gaps, Node, NodeId};
use narabe_rules::Move;

use super::estimate::{Estimate, LEAF_ENGINE_NODES, QUIET_MOVE};
use super::{MAX_PROOF_NUMBER, ProofNumber, TimeSlice, Value};
use crate::board::Step;
use crate::guide::GuideCursor;
use crate::key::Key;
use crate::prover::Prover;
use crate::store::lock;
use crate::threats::ThreatScope;

/// Candidates up to this weight are simulated before any search but that for a VCF.
const LIGHT_WEIGHT: u32 = 300;
/// The VCT searches at a leaf: a short one, and a long one if the proof number is small enough.
const SHORT_VCT_NODES: u64 = 300;
const LONG_VCT_NODES: u64 = 5_000;
const PROOF_NUMBER_FOR_A_LONG_VCT: ProofNumber = 60 * QUIET_MOVE;
/// The nodes for choosing a move: for each unit of the leaf's proof number, and at most.
const ENGINE_NODES: [u64; 2] = [100, 2_000_000];
const THREAT_NODES: [u64; 2] = [300, 200_000];
/// A second move is added when the first one's proof number is so many times its estimate.
const WIDENING_FACTOR: ProofNumber = 20;
/// When the work below the root has come to so many times the engine's search there, the engine
/// searches again, so many times longer.
const WORK_FOR_A_ROOT_SEARCH: u64 = 64;
const ROOT_SEARCH_GROWTH: u64 = 4;
const BLOCKING_NODES: u64 = 2_000;
/// Below this estimate, the best move is cheap to find again, and is not stored.
const PROOF_NUMBER_TO_REMEMBER: ProofNumber = 300;

#[derive(Default)]
pub(super) struct OrNode {
    /// The engine's proof number; 0 before the first visit.
    estimate: ProofNumber,
    /// With their proof numbers; none once disproved.
    moves: Vec<(Move, Option<ProofNumber>)>,
    /// Dynamic widening: the proof number at which one more move is due; none if no other can reach
    /// the goal.
    widening: Option<ProofNumber>,
    simulated: Vec<NodeId>,
    /// The nodes that its moves have taken.
    work: u64,
    /// The nodes of the engine's last search, if a longer one might yet find a win.
    root_search_nodes: Option<u64>,
}

impl OrNode {
    fn add(&mut self, played: Move, proof_number: ProofNumber, aim: Aim) {
        if self.moves.is_empty() {
            self.estimate = proof_number;
        }
        // A draw needs far more work than its estimate, whichever move is chosen.
        let factor =
            if aim == Aim::Win { WIDENING_FACTOR } else { 1 << 20 } << self.moves.len().min(20);
        self.widening =
            Some(factor.saturating_mul(proof_number.max(self.estimate)).min(MAX_PROOF_NUMBER));
        self.moves.push((played, Some(proof_number)));
    }

    fn work_until_root_search(&self) -> u64 {
        self.root_search_nodes
            .map_or(u64::MAX, |nodes| (WORK_FOR_A_ROOT_SEARCH * nodes).saturating_sub(self.work))
    }

    /// The most-proving move, or none to widen; its proof number; and the second smallest.
    fn choice(&self) -> Option<(Option<usize>, ProofNumber, ProofNumber)> {
        let moves = self.moves.iter().enumerate().filter_map(|(at, it)| Some((it.1?, Some(at))));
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
            self.search_root_again(&mut node);
            let Some((chosen, proof_number, second)) = node.choice() else {
                return Value::Disproved;
            };
            if has_worked && (proof_number > threshold || self.must_pause(slice)) {
                return Value::Open(proof_number);
            }
            has_worked = true;
            let Some(at) = chosen else {
                match self.widen(&mut node, slice, key) {
                    Some(strategy) => return Value::Proved(strategy),
                    None => continue,
                }
            };
            let played = node.moves[at].0;
            if node.estimate >= PROOF_NUMBER_TO_REMEMBER {
                lock(&slice.table.solved).best_moves.insert(key.plain, played);
            }
            let root_search_node = self.counter.all().saturating_add(node.work_until_root_search());
            let before = self.counter.own();
            drop(node);
            // The 1 + ε trick, with ε = 1: the search switches between moves less often.
            let value = self.search_after(
                Step::Play(played),
                TimeSlice { last_node: slice.last_node.min(root_search_node), ..slice },
                threshold.min(second.saturating_mul(2)),
                &[],
            );
            node = lock(&shared);
            node.work += self.counter.own() - before;
            node.moves[at].1 = match value {
                Value::Proved(next) => {
                    return Value::Proved(self.store.add(Node::Attack(played, next)));
                }
                Value::Open(proof_number) => Some(proof_number),
                Value::Disproved => None,
            };
        }
    }

    /// The first visit: whatever may solve the node cheaply, the cheapest first.
    fn leaf(&mut self, node: &mut OrNode, slice: TimeSlice, candidates: &[NodeId]) -> Value {
        let quick = (self.win_by_threats(ThreatScope::QUICK_FOURS))
            .or_else(|| self.simulate_candidates(node, candidates, LIGHT_WEIGHT))
            .or_else(|| self.simulate_guide(slice))
            .or_else(|| self.win_by_threats(ThreatScope::quick_threes(SHORT_VCT_NODES)))
            .or_else(|| self.block(BLOCKING_NODES));
        if let Some(strategy) = quick {
            return Value::Proved(strategy);
        }
        let Some(proof_number) = self.ask_engine(LEAF_ENGINE_NODES, vec![]).proof_number else {
            return Value::Disproved;
        };
        node.estimate = proof_number;
        node.widening = Some(proof_number);
        let slow = (proof_number <= PROOF_NUMBER_FOR_A_LONG_VCT)
            .then(|| self.win_by_threats(ThreatScope::quick_threes(LONG_VCT_NODES)));
        match slow.flatten().or_else(|| self.simulate_heavy_candidates(node, candidates)) {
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
        let most_weight = node.estimate.saturating_mul(300).try_into().unwrap_or(u32::MAX);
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

    /// Adds the best move that is not yet there, unless a longer threat search wins outright. The
    /// larger the proof number, the longer the engine searches for that move.
    fn widen(&mut self, node: &mut OrNode, slice: TimeSlice, key: Key) -> Option<NodeId> {
        let game = self.state.board.game();
        let is_new = |played: Move| node.moves.iter().all(|known| known.0 != played);
        let is_first = node.moves.is_empty();
        let aim = self.state.board.checker.goal().aim;
        let others: Vec<_> =
            game.legal_points().filter(|&point| !is_first && is_new(point.into())).collect();
        let pass = Some(Move::Pass).filter(|&pass| is_new(pass) && game.check(pass).is_ok());
        let best_move = lock(&slice.table.solved).best_moves.get(&key.plain).copied();
        let advised = slice.advice.and_then(GuideCursor::attack);
        if let Some(played) = best_move.or(advised).filter(|&it| is_first && game.check(it).is_ok())
        {
            node.add(played, node.estimate, aim);
            return None;
        }

        let [nodes, threat_nodes] = [ENGINE_NODES, THREAT_NODES]
            .map(|[for_each, most]| node.estimate.saturating_mul(for_each).min(most));
        if is_first
            && let Some(strategy) = self.win_by_threats(ThreatScope::quick_threes(threat_nodes))
        {
            return Some(strategy);
        }
        let estimate = (is_first || !others.is_empty()).then(|| self.ask_engine(nodes, others));
        let Some(Estimate { best, proof_number: Some(proof_number), is_mate }) = estimate else {
            node.moves.extend(pass.filter(|_| !is_first).map(|pass| (pass, Some(node.estimate))));
            node.widening = None;
            return None;
        };
        if is_first && aim == Aim::Win && !is_mate && slice.is_at_root {
            node.root_search_nodes = Some(nodes);
        }
        node.add(best, proof_number, aim);
        None
    }

    /// Where every line looks won, a move that wins slowly, or not at all, keeps a small proof
    /// number. So the root is searched again after much work, and a move that the engine proves
    /// goes first. At every level, these searches would slow a deep proof down.
    fn search_root_again(&mut self, node: &mut OrNode) {
        let Some(root_search_nodes) =
            node.root_search_nodes.filter(|_| node.work_until_root_search() == 0)
        else {
            return;
        };
        let nodes = ROOT_SEARCH_GROWTH * root_search_nodes;
        node.root_search_nodes = Some(nodes).filter(|&nodes| nodes <= ENGINE_NODES[1]);
        if node.root_search_nodes.is_some()
            && let Estimate { best, proof_number: Some(proof_number), is_mate: true } =
                self.ask_engine(nodes, vec![])
        {
            node.root_search_nodes = None;
            if node.moves.iter().all(|known| known.0 != best) {
                node.moves.push((best, Some(proof_number)));
            }
            let others = node.moves.iter_mut().filter(|known| known.0 != best);
            for other in others.map(|known| &mut known.1).chain([&mut node.widening]).flatten() {
                *other = ((*other).max(proof_number) * WIDENING_FACTOR).min(MAX_PROOF_NUMBER);
            }
        }
    }
}
