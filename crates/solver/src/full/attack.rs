//! The prover's node.

use narabe_proof::{Aim, Gaps, Node, NodeId};
use narabe_rules::Move;

use super::estimate::{LEAF_ENGINE_NODES, Opinion, QUIET_MOVE};
use super::{Cost, DEAREST, Stretch, Value};
use crate::board::Step;
use crate::guide::Advice;
use crate::key::Key;
use crate::prover::Prover;
use crate::store::lock;
use crate::threats::Scope;

/// Hints up to this weight are tried before any search but that for fours.
const LIGHT: u32 = 300;
/// The threat searches at a leaf: a glance, and a look if the engine's cost is low enough.
const GLANCE_NODES: u64 = 300;
const LOOK_NODES: u64 = 5_000;
const COST_FOR_A_LOOK: Cost = 60 * QUIET_MOVE;
/// What a node gets when it is opened, for each unit of its cost, and at most.
const ENGINE_NODES: [u64; 2] = [100, 2_000_000];
const THREAT_NODES: [u64; 2] = [300, 200_000];
/// A second move is added when the first has grown so many times dearer than it seemed.
const PATIENCE: Cost = 20;
/// When the work below the root has come to so many times the engine's search there, the engine
/// searches again, so many times longer.
const WORK_FOR_A_REVIEW: u64 = 64;
const REVIEW_GROWTH: u64 = 4;
const BLOCKING_NODES: u64 = 2_000;
/// Where the estimate is lower, a lost choice of move is soon made again.
const COST_TO_REMEMBER: Cost = 300;

#[derive(Default)]
pub(super) struct Attack {
    /// The engine's cost; 0 before the first visit.
    estimate: Cost,
    /// With no cost once refuted.
    moves: Vec<(Move, Option<Cost>)>,
    /// The cost at which one more move is due; none if no other can reach the goal.
    widening: Option<Cost>,
    tried_hints: Vec<NodeId>,
    /// The nodes that its moves have taken.
    work: u64,
    /// The nodes of the engine's last search, if a longer one might yet find a win.
    thought: Option<u64>,
}

impl Attack {
    fn add(&mut self, played: Move, cost: Cost, aim: Aim) {
        if self.moves.is_empty() {
            self.estimate = cost;
        }
        // A drawn position costs far more than its estimate, whichever move is chosen.
        let patience = if aim == Aim::Win { PATIENCE } else { 1 << 20 } << self.moves.len().min(20);
        self.widening = Some(patience.saturating_mul(cost.max(self.estimate)).min(DEAREST));
        self.moves.push((played, Some(cost)));
    }

    fn work_until_review(&self) -> u64 {
        self.thought.map_or(u64::MAX, |nodes| (WORK_FOR_A_REVIEW * nodes).saturating_sub(self.work))
    }

    /// The cheapest move, or none for one more; its cost; and the cost of the next best choice.
    fn choice(&self) -> Option<(Option<usize>, Cost, Cost)> {
        let moves = self.moves.iter().enumerate().filter_map(|(at, it)| Some((it.1?, Some(at))));
        let mut choices: Vec<_> = moves.chain(self.widening.map(|cost| (cost, None))).collect();
        choices.sort_by_key(|choice| choice.0);
        let &(cost, chosen) = choices.first()?;
        Some((chosen, cost, choices.get(1).map_or(Cost::MAX, |second| second.0)))
    }
}

impl Prover<'_> {
    pub(super) fn attack(
        &mut self,
        stretch: Stretch,
        key: Key,
        limit: Cost,
        hints: &[NodeId],
    ) -> Value {
        let shared = stretch.table.attack(key);
        let mut node = lock(&shared);
        if let Some(value) = stretch.table.settled(key, self.store) {
            return value;
        } else if node.estimate == 0 {
            return self.leaf(&mut node, stretch, hints);
        } else if let Some(strategy) = self.try_heavy_hints(&mut node, hints) {
            return Value::Proved(strategy);
        }
        let mut has_worked = false;
        loop {
            self.review(&mut node);
            let Some((chosen, cost, second)) = node.choice() else { return Value::Refuted };
            if has_worked && (cost > limit || self.must_pause(stretch)) {
                return Value::Open(cost);
            }
            has_worked = true;
            let Some(at) = chosen else {
                match self.widen(&mut node, stretch, key) {
                    Some(strategy) => return Value::Proved(strategy),
                    None => continue,
                }
            };
            let played = node.moves[at].0;
            if node.estimate >= COST_TO_REMEMBER {
                lock(&stretch.table.known).favourites.insert(key.plain, played);
            }
            let review_node = self.meter.all().saturating_add(node.work_until_review());
            let before = self.meter.own();
            drop(node);
            // Letting a move get well past the next best spares the search from going to and fro.
            let value = self.search_after(
                Step::Play(played),
                Stretch { last_node: stretch.last_node.min(review_node), ..stretch },
                limit.min(second.saturating_mul(2)),
                &[],
            );
            node = lock(&shared);
            node.work += self.meter.own() - before;
            node.moves[at].1 = match value {
                Value::Proved(next) => {
                    return Value::Proved(self.store.add(Node::Attack(played, next)));
                }
                Value::Open(cost) => Some(cost),
                Value::Refuted => None,
            };
        }
    }

    /// The first visit: whatever may settle the node cheaply, the cheapest first.
    fn leaf(&mut self, node: &mut Attack, stretch: Stretch, hints: &[NodeId]) -> Value {
        let quick = (self.win_by_threats(Scope::QUICK_FOURS))
            .or_else(|| self.try_hints(node, hints, LIGHT))
            .or_else(|| self.try_advice(stretch))
            .or_else(|| self.win_by_threats(Scope::quick_threes(GLANCE_NODES)))
            .or_else(|| self.block(BLOCKING_NODES));
        if let Some(strategy) = quick {
            return Value::Proved(strategy);
        }
        let Some(cost) = self.ask_engine(LEAF_ENGINE_NODES, vec![]).cost else {
            return Value::Refuted;
        };
        node.estimate = cost;
        node.widening = Some(cost);
        let slow =
            (cost <= COST_FOR_A_LOOK).then(|| self.win_by_threats(Scope::quick_threes(LOOK_NODES)));
        match slow.flatten().or_else(|| self.try_heavy_hints(node, hints)) {
            Some(strategy) => Value::Proved(strategy),
            None => Value::Open(cost),
        }
    }

    /// A hint far heavier than the proof that the node is thought to need would only slow the checker.
    fn try_heavy_hints(&mut self, node: &mut Attack, hints: &[NodeId]) -> Option<NodeId> {
        let most_weight = node.estimate.saturating_mul(300).try_into().unwrap_or(u32::MAX);
        self.try_hints(node, hints, most_weight)
    }

    fn try_hints(
        &mut self,
        node: &mut Attack,
        hints: &[NodeId],
        most_weight: u32,
    ) -> Option<NodeId> {
        let store = self.store;
        hints.iter().copied().filter(|&hint| store.weight(hint) <= most_weight).find(|hint| {
            !node.tried_hints.contains(hint) && {
                node.tried_hints.push(*hint);
                self.fits(*hint)
            }
        })
    }

    /// Where a draw is enough: a strategy that only blocks, if one is found within so many nodes.
    pub(crate) fn block(&mut self, nodes: u64) -> Option<NodeId> {
        let board = &self.bench.board;
        let goal = self.bench.board.checker.goal();
        let gaps = (goal.aim == Aim::Hold).then(|| Gaps::new(board.game(), !goal.prover))??;
        let position = (gaps, board.prover_moves(), board.game().rules().size());
        self.bench.blocker.find(position, nodes, self.store, self.meter)
    }

    /// Adds the best move that is not yet there, unless a longer threat search wins outright. The
    /// dearer the node, the more thought its move is worth.
    fn widen(&mut self, node: &mut Attack, stretch: Stretch, key: Key) -> Option<NodeId> {
        let game = self.bench.board.game();
        let is_new = |played: Move| node.moves.iter().all(|known| known.0 != played);
        let is_first = node.moves.is_empty();
        let aim = self.bench.board.checker.goal().aim;
        let others: Vec<_> =
            game.legal_points().filter(|&point| !is_first && is_new(point.into())).collect();
        let pass = Some(Move::Pass).filter(|&pass| is_new(pass) && game.check(pass).is_ok());
        let favourite = lock(&stretch.table.known).favourites.get(&key.plain).copied();
        let advised = stretch.advice.and_then(Advice::attack);
        if let Some(played) = favourite.or(advised).filter(|&it| is_first && game.check(it).is_ok())
        {
            node.add(played, node.estimate, aim);
            return None;
        }

        let [nodes, threat_nodes] = [ENGINE_NODES, THREAT_NODES]
            .map(|[for_each, most]| node.estimate.saturating_mul(for_each).min(most));
        if is_first && let Some(strategy) = self.win_by_threats(Scope::quick_threes(threat_nodes)) {
            return Some(strategy);
        }
        let opinion = (is_first || !others.is_empty()).then(|| self.ask_engine(nodes, others));
        let Some(Opinion { best, cost: Some(cost), is_sure }) = opinion else {
            node.moves.extend(pass.filter(|_| !is_first).map(|pass| (pass, Some(node.estimate))));
            node.widening = None;
            return None;
        };
        if is_first && aim == Aim::Win && !is_sure && stretch.is_at_root {
            node.thought = Some(nodes);
        }
        node.add(best, cost, aim);
        None
    }

    /// Where every line looks won, a move that wins slowly, or not at all, never grows dear. So the
    /// root is searched again after much work, and a move that the engine proves goes first.
    /// At every level, these searches would slow a deep proof down.
    fn review(&mut self, node: &mut Attack) {
        let Some(thought) = node.thought.filter(|_| node.work_until_review() == 0) else { return };
        let nodes = REVIEW_GROWTH * thought;
        node.thought = Some(nodes).filter(|&nodes| nodes <= ENGINE_NODES[1]);
        if node.thought.is_some()
            && let Opinion { best, cost: Some(cost), is_sure: true } =
                self.ask_engine(nodes, vec![])
        {
            node.thought = None;
            if node.moves.iter().all(|known| known.0 != best) {
                node.moves.push((best, Some(cost)));
            }
            let others = node.moves.iter_mut().filter(|known| known.0 != best);
            for other in others.map(|known| &mut known.1).chain([&mut node.widening]).flatten() {
                *other = ((*other).max(cost) * PATIENCE).min(DEAREST);
            }
        }
    }
}
