//! Which moves an OR node tries: the engine's best, and others when that one goes badly.

use std::sync::{Mutex, MutexGuard};

use narabe_proof::{Aim, NodeId};
use narabe_rules::{Game, Move};

use super::estimate::{Estimate, QUIET_MOVE};
use super::or_node::{Attempt, OrNode};
use super::race::NODES_FOR_A_RACE;
use super::{MAX_PROOF_NUMBER, ProofNumber, ProofTable, TimeSlice};
use crate::guide::GuideCursor;
use crate::key::{Key, Mirrors};
use crate::prover::Prover;
use crate::store::lock;
use crate::threats::ThreatScope;

/// The nodes for choosing a move: for each unit of the leaf's proof number, and at most.
const ENGINE_NODES: [u64; 2] = [40, 4_000_000];
const THREAT_NODES: [u64; 2] = [60, 20_000];
/// The least on an open board, by the stones on it. There every move looks won, and a poor one
/// costs minutes.
const OPENING_NODES: [u64; 5] = [0, 500_000, 200_000, 30_000, 3_000];
/// The longer of those are for a position of this logit. They grow at this rate with each logit
/// less, as the proof does, up to so many times.
const OPENING_LOGIT: f64 = 6.0;
const OPENING_GROWTH: f64 = 0.8;
const MOST_OPENING_GROWTH: f64 = 10.0;
const OPEN_BOARD: usize = 100;
/// A search of fewer nodes is spared if the engine's first thought has won in a like position.
const NODES_TO_SPARE: u64 = 20_000;
/// A second move is added when the first one's proof number is so many times its estimate.
const WIDENING_FACTOR: ProofNumber = 20;
/// When one reply has withstood so many times the nodes of the engine's search for the move, the
/// engine searches again, so many times longer.
const WORK_TO_THINK_AGAIN: u64 = 80;
const THINKING_GROWTH: u64 = 4;
/// A move that then looks better by this logit goes first.
const LEAD: f64 = 1.0;
const LEAD_IN_A_RACE: f64 = 0.4;
/// When a race's winner has less than this logit, all moves are searched too.
const DOUBTFUL: f64 = 3.0;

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
        self.moves.push(Attempt::new(played, proof_number));
    }

    /// A race has not looked at every move, so its loss disproves only the winner.
    fn add_winner(&mut self, Estimate { best, proof_number, .. }: Estimate) {
        let Some(proof_number) = proof_number else {
            return self.moves.push(Attempt { played: best, proof_number: None, floor: 0 });
        };
        self.add(best, proof_number, Aim::Win);
        // The leaves' short searches must not overrule it.
        self.widening = self.widening.map(|it| (it * WIDENING_FACTOR).min(MAX_PROOF_NUMBER));
    }

    pub(super) fn work_until_thinking_again(&self) -> u64 {
        let due = |nodes: u64| (WORK_TO_THINK_AGAIN * nodes).saturating_sub(self.work_in_vain);
        self.engine_nodes.map_or(u64::MAX, due)
    }

    fn put_first(&mut self, best: Move, proof_number: ProofNumber, mirrors: &Mirrors) {
        if self.moves.iter().all(|known| !mirrors.are_alike(known.played, best)) {
            self.moves.push(Attempt::new(best, proof_number));
        }
        let behind =
            |own: ProofNumber| (own.max(proof_number) * WIDENING_FACTOR).min(MAX_PROOF_NUMBER);
        for known in &mut self.moves {
            let is_best = mirrors.are_alike(known.played, best);
            known.floor = if is_best { 0 } else { known.proof_number.map_or(0, behind) };
        }
        self.widening = self.widening.map(behind);
    }
}

impl ProofTable {
    /// The engine has found that this move wins by force, so it goes before those under way.
    pub(crate) fn follow_forced_win(&self, game: &Game, played: Move) {
        if let Some(node) = self.known_or_node(Key::of(game)) {
            lock(&node).put_first(played, QUIET_MOVE, &Mirrors::of(game));
        }
    }
}

fn nodes_for(proof_number: ProofNumber, [for_each, most]: [u64; 2]) -> u64 {
    proof_number.saturating_mul(for_each).min(most)
}

fn opening_nodes(game: &Game) -> u64 {
    let stones = game.board().stone_count();
    let is_open = game.rules().size().area() - stones > OPEN_BOARD;
    OPENING_NODES.get(stones).copied().filter(|_| is_open).unwrap_or(0)
}

impl Prover<'_> {
    /// Adds the best move that is not yet there, unless a longer threat search wins outright. The
    /// larger the proof number, the longer the engine searches for that move.
    pub(super) fn widen(
        &mut self,
        node: &mut OrNode,
        slice: TimeSlice,
        key: Key,
        neighbours: &[NodeId],
    ) -> Option<NodeId> {
        let game = self.state.board.game();
        let aim = self.state.board.checker.goal().aim;
        let nodes = nodes_for(node.estimate, ENGINE_NODES).min(slice.most_engine_nodes);
        if !node.moves.is_empty() {
            self.add_another(node, nodes, aim);
            return None;
        }
        let is_worth_thought = aim == Aim::Win && slice.is_likely;
        let for_opening = if is_worth_thought { opening_nodes(game) } else { 0 };
        let nodes = nodes.max(for_opening);
        node.engine_nodes = (aim == Aim::Win).then_some(nodes);
        let remembered = lock(&slice.table.solved).best_moves.get(&key.plain).copied();
        let known = remembered.or(slice.advice.and_then(GuideCursor::attack));
        if let Some(played) = known.filter(|&played| game.check(played).is_ok()) {
            node.add(played, node.estimate, aim);
            return None;
        }
        let size = game.rules().size();
        let threats = ThreatScope::quick_threes(nodes_for(node.estimate, THREAT_NODES));
        if let Some(strategy) = self.win_by_threats(threats) {
            return Some(strategy);
        }
        let agreed = (neighbours.iter())
            .filter_map(|&strategy| self.store.first_move(strategy, size))
            .find(|&played| Some(played) == node.first_thought && nodes < NODES_TO_SPARE);
        if let Some(played) = agreed {
            node.add(played, node.estimate, aim);
            return None;
        }
        let nodes = if for_opening >= NODES_FOR_A_RACE { self.by_difficulty(nodes) } else { nodes };
        let nodes = nodes.min(self.share_of_limit());
        if is_worth_thought && nodes >= NODES_FOR_A_RACE {
            node.add_winner(self.race(nodes, None)[0]);
        } else if let Estimate { best, proof_number: Some(proof_number), .. } =
            self.ask_engine(nodes, vec![])
        {
            node.add(best, proof_number, aim);
        } else {
            node.widening = None;
        }
        None
    }

    /// The most for choosing one move. A search that the limit cuts short is lost to a checkpoint.
    fn share_of_limit(&self) -> u64 {
        self.counter.limits.nodes.map_or(u64::MAX, |nodes| nodes / 4)
    }

    fn by_difficulty(&mut self, nodes: u64) -> u64 {
        let shortfall =
            OPENING_LOGIT - self.ask_engine(nodes.min(self.share_of_limit()) / 4, vec![]).logit;
        let growth = (OPENING_GROWTH * shortfall).exp().clamp(0.25, MOST_OPENING_GROWTH);
        ((nodes as f64 * growth) as u64).min(ENGINE_NODES[1])
    }

    fn add_another(&mut self, node: &mut OrNode, nodes: u64, aim: Aim) {
        let game = self.state.board.game();
        let mirrors = Mirrors::of(game);
        let is_new =
            |played: Move| node.moves.iter().all(|known| !mirrors.are_alike(known.played, played));
        let others: Vec<_> = game.legal_points().filter(|&point| is_new(point.into())).collect();
        let may_pass = is_new(Move::Pass) && game.check(Move::Pass).is_ok();
        match (!others.is_empty()).then(|| self.ask_engine(nodes, others)) {
            Some(Estimate { best, proof_number: Some(proof_number), .. }) => {
                node.add(best, proof_number, aim)
            }
            _ => {
                node.moves.extend(may_pass.then_some(Attempt::new(Move::Pass, node.estimate)));
                node.widening = None;
            }
        }
    }

    /// Where every line looks won, a move that wins slowly, or not at all, keeps a small proof
    /// number. So after much work the engine judges it again, beside the others.
    /// Meanwhile the node is unlocked, so that other threads go on below it.
    pub(super) fn think_again<'a>(
        &mut self,
        shared: &'a Mutex<OrNode>,
        mut node: MutexGuard<'a, OrNode>,
    ) -> MutexGuard<'a, OrNode> {
        let Some(before) = node.engine_nodes.filter(|_| node.work_until_thinking_again() == 0)
        else {
            return node;
        };
        node.engine_nodes = Some(THINKING_GROWTH * before);
        let nodes = (THINKING_GROWTH * before).min(ENGINE_NODES[1]);
        let Some((_, at)) = node.open_moves().min() else { return node };
        let current = node.moves[at].played;
        drop(node);
        let mirrors = Mirrors::of(self.state.board.game());
        let (best, own, lead) = if nodes >= NODES_FOR_A_RACE && current != Move::Pass {
            let finalists = self.race(nodes + nodes / 2, current.point());
            let own = finalists.iter().find(|it| it.best == current).expect("it stays in the race");
            // A race misses a quiet win that is not among its candidates. Only a move that has gone
            // badly is worth this search, so a node's first race goes without it.
            let of_all = (finalists[0].logit < DOUBTFUL).then(|| self.ask_engine(nodes, vec![]));
            (of_all.filter(|it| it.is_forced_win).unwrap_or(finalists[0]), *own, LEAD_IN_A_RACE)
        } else {
            let best = self.ask_engine(nodes, vec![]);
            let is_same = mirrors.are_alike(best.best, current);
            (best, if is_same { best } else { self.ask_about(current, nodes / 2) }, LEAD)
        };
        let mut node = lock(shared);
        node.moves[at].floor = own.proof_number.unwrap_or(MAX_PROOF_NUMBER);
        if let Some(proof_number) = best.proof_number
            && best.merit(&mirrors) > own.merit(&mirrors) + lead
        {
            node.put_first(best.best, proof_number, &mirrors);
        }
        node
    }
}
