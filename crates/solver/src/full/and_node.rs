//! The AND node: the defender moves, and every reply must be beaten.

use std::cmp::Reverse;

use narabe_proof::NodeId;
use narabe_rules::{Game, Move, Point};

use super::estimate::LEAF_ENGINE_NODES;
use super::{MAX_PROOF_NUMBER, ProofNumber, TimeSlice, Value};
use crate::board::Step;
use crate::defence_builder::DefenceBuilder;
use crate::guide::GuideCursor;
use crate::key::{Key, Mirrors};
use crate::prover::Prover;
use crate::store::lock;

/// One more pass branch is tried only with a light strategy, and kept if it spares a few replies.
const WEIGHT_FOR_A_PASS: u32 = 1_000;
const REPLIES_FOR_A_PASS: usize = 3;

#[derive(Default)]
pub(super) struct AndNode {
    is_started: bool,
    open: Vec<Reply>,
    /// Counter-fours wait until the rest is done, since most of them change nothing.
    fours: Vec<Move>,
    answers: DefenceBuilder,
}

#[derive(Clone, Copy)]
struct Reply {
    step: Step,
    /// Its proof number and its canonical key, once it has been visited.
    visited: Option<(ProofNumber, u64)>,
    /// How many threads are searching it.
    threads: u16,
    /// The nodes that it has had.
    work: u64,
}

impl Reply {
    fn new(step: Step) -> Reply {
        Reply { step, visited: None, threads: 0, work: 0 }
    }

    fn proof_number(&self) -> ProofNumber {
        self.visited.map_or(1, |(proof_number, _)| proof_number)
    }

    /// Whether the two give the same position, but for a symmetry.
    fn is_symmetric_to(&self, other: &Reply) -> bool {
        self.step == other.step || self.visited.zip(other.visited).is_some_and(|(a, b)| a.1 == b.1)
    }
}

impl AndNode {
    /// Close to a weak proof number: mostly the largest of the replies'. A sum would grow with
    /// every level that is opened, and make untried moves look better than the one that is going
    /// well.
    fn proof_number(&self) -> ProofNumber {
        let proof_numbers = self.open.iter().map(Reply::proof_number);
        let count = (self.open.len() + self.fours.len()) as ProofNumber;
        let mean = proof_numbers.clone().sum::<ProofNumber>() / count.max(8);
        (proof_numbers.max().unwrap_or(0) + mean + count).min(MAX_PROOF_NUMBER)
    }

    /// The replies that are open, and the step that looks hardest. Until the null move is beaten,
    /// none is covered.
    pub(super) fn left(&self, game: &Game) -> Option<(Vec<Move>, Step)> {
        let mut open = self.open.clone();
        open.sort_by_key(|reply| Reverse(reply.proof_number()));
        let listed = open.iter().filter_map(|reply| match reply.step {
            Step::Play(played) => Some(played),
            Step::NullMove => None,
        });
        let mut all: Vec<_> = listed.chain(self.fours.iter().copied()).collect();
        if open.iter().any(|reply| reply.step == Step::NullMove) {
            let distance = |point: &Point| {
                let stones = game.board().stones().map(|(stone, _)| stone);
                stones
                    .map(|at| {
                        at.column().abs_diff(point.column()).max(at.row().abs_diff(point.row()))
                    })
                    .min()
            };
            let mut others: Vec<_> = game.legal_points().collect();
            others.sort_by_cached_key(distance);
            all.extend(others.into_iter().map(Move::from));
        }
        let mirrors = Mirrors::of(game);
        let mut replies = vec![];
        for reply in all {
            let mut others = replies.iter().copied().chain(self.answers.answered());
            if !others.any(|other| mirrors.are_alike(other, reply)) {
                replies.push(reply);
            }
        }
        Some((replies, open.first()?.step))
    }

    /// The most nodes that any open reply has had.
    pub(super) fn work_in_vain(&self) -> u64 {
        self.open.iter().map(|reply| reply.work).max().unwrap_or(0)
    }

    /// A reply that no other thread is on: one that is not yet visited, or else the hardest.
    fn choice(&self) -> Option<Reply> {
        let busy: Vec<_> = self.open.iter().filter(|reply| reply.threads > 0).collect();
        let rank = |reply: &&Reply| {
            (
                !busy.iter().any(|it| it.is_symmetric_to(reply)),
                reply.visited.is_none(),
                reply.proof_number(),
            )
        };
        self.open.iter().rev().max_by_key(rank).copied()
    }
}

impl Prover<'_> {
    pub(super) fn search_and_node(
        &mut self,
        slice: TimeSlice,
        key: Key,
        threshold: ProofNumber,
        candidates: &[NodeId],
    ) -> Value {
        let shared = slice.table.and_node(key);
        let mut node = lock(&shared);
        if let Some(value) = slice.table.probe(key, self.store) {
            return value;
        } else if !node.is_started
            && let Some(value) = self.expand_and_node(&mut node, slice, candidates)
        {
            return value;
        }
        let mut has_worked = false;
        loop {
            let Some(reply) = node.choice() else {
                let fours = node.fours.clone();
                match self.block_counter_fours(fours, &mut node.answers) {
                    Ok(strategy) => return Value::Proved(strategy),
                    Err(left) => {
                        node.open.extend(left.into_iter().map(|four| Reply::new(Step::Play(four))))
                    }
                }
                node.fours.clear();
                continue;
            };
            let proof_number = node.proof_number();
            if has_worked && (proof_number > threshold || self.must_pause(slice)) {
                return Value::Open(proof_number);
            }
            has_worked = true;

            let DefenceBuilder { recent, passes, .. } = &node.answers;
            let candidates: Vec<_> = passes.iter().take(1).chain(recent).copied().collect();
            let child_threshold =
                reply.proof_number().saturating_add(threshold.saturating_sub(proof_number));
            node.open.iter_mut().filter(|it| it.step == reply.step).for_each(|it| it.threads += 1);
            drop(node);
            let before = self.counter.own();
            let searched = self.after(reply.step, |this| {
                (
                    this.search(slice.after(reply.step), child_threshold, &candidates),
                    Key::of(this.state.board.game()).canonical,
                )
            });
            node = lock(&shared);

            // Meanwhile another thread may have answered the reply, or covered it.
            let Some(at) = node.open.iter().position(|it| it.step == reply.step) else {
                match slice.table.probe(key, self.store) {
                    Some(value) => return value,
                    None => continue,
                }
            };
            node.open[at].threads = node.open[at].threads.saturating_sub(1);
            node.open[at].work += self.counter.own() - before;
            match (searched.expect("the step was found legal"), reply.step) {
                ((Value::Open(proof_number), key), _) => {
                    let done = Reply { visited: Some((proof_number, key)), ..reply };
                    node.open
                        .iter_mut()
                        .filter(|it| it.is_symmetric_to(&done))
                        .for_each(|it| it.visited = done.visited);
                }
                ((Value::Disproved, _), Step::Play(_)) => return Value::Disproved,
                // An extra stone can harm its owner, so a null move that holds disproves nothing.
                ((Value::Disproved, _), Step::NullMove) => self.list_replies(&mut node, None),
                ((Value::Proved(strategy), _), Step::NullMove) => {
                    self.list_replies(&mut node, Some(strategy));
                    let advised = slice.advice.into_iter().flat_map(GuideCursor::more_passes);
                    for pass in advised.filter_map(|pass| pass.strategy(self.store)) {
                        self.try_as_pass(&mut node, pass);
                    }
                }
                ((Value::Proved(strategy), _), Step::Play(played)) => {
                    node.open.remove(at);
                    let is_four = self.is_four(played);
                    node.answers.add(played, strategy, is_four);
                    if !is_four && !candidates.contains(&strategy) {
                        self.try_as_pass(&mut node, strategy);
                    }
                }
            }
        }
    }

    /// The first visit. The answer is the value, if simulation or the engine gives it at once.
    fn expand_and_node(
        &mut self,
        node: &mut AndNode,
        slice: TimeSlice,
        candidates: &[NodeId],
    ) -> Option<Value> {
        let advised = self.simulate_guide(slice);
        if let Some(strategy) =
            advised.or_else(|| candidates.iter().copied().find(|&it| self.simulate(it)))
        {
            return Some(Value::Proved(strategy));
        }
        let estimate = self.ask_engine(LEAF_ENGINE_NODES / 2, vec![]);
        if estimate.proof_number.is_none() {
            return Some(Value::Disproved);
        }
        node.is_started = true;
        node.open = vec![Reply::new(Step::NullMove), Reply::new(Step::Play(estimate.best))];
        if self.after(Step::NullMove, |_| ()).is_none() {
            self.list_replies(node, None);
        }
        None
    }

    /// Puts the replies that a pass branch leaves open in place of the null move; without one, all.
    fn list_replies(&mut self, node: &mut AndNode, pass: Option<NodeId>) {
        let (pass, open) = match self.open_replies(pass) {
            Some(open) => (pass, open),
            None if self.counter.is_stopped() => return,
            None => return self.list_replies(node, None),
        };
        pass.into_iter().for_each(|strategy| node.answers.add_pass(strategy, &open));
        node.open
            .retain(|reply| matches!(reply.step, Step::Play(played) if open.contains(&played)));
        for reply in open {
            if node.answers.answered().all(|known| known != reply)
                && node.open.iter().all(|known| known.step != Step::Play(reply))
            {
                match self.is_four(reply) {
                    true => node.fours.push(reply),
                    false => node.open.push(Reply::new(Step::Play(reply))),
                }
            }
        }
    }

    /// The strategy that beats one reply often has another relevance zone than the first pass
    /// branch, and so covers many of the replies that are left.
    fn try_as_pass(&mut self, node: &mut AndNode, strategy: NodeId) {
        let may_help = node.open.len() >= 2 * REPLIES_FOR_A_PASS && !node.answers.passes.is_empty();
        if may_help
            && self.store.weight(strategy) <= WEIGHT_FOR_A_PASS
            && let Some(open) = self.open_replies(Some(strategy))
        {
            let stays =
                |reply: &Reply| matches!(reply.step, Step::Play(played) if open.contains(&played));
            if node.open.iter().filter(|reply| !stays(reply)).count() >= REPLIES_FOR_A_PASS {
                node.open.retain(stays);
                node.fours.retain(|four| open.contains(four));
                node.answers.add_pass(strategy, &open);
            }
        }
    }
}
