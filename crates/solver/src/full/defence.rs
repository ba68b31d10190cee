//! The defender's node.

use narabe_proof::NodeId;
use narabe_rules::Move;

use super::estimate::LEAF_ENGINE_NODES;
use super::{Cost, DEAREST, Stretch, Value};
use crate::answers::Answers;
use crate::board::Step;
use crate::guide::Advice;
use crate::key::Key;
use crate::prover::Prover;
use crate::store::lock;

/// One more pass branch is tried only with a light strategy, and kept if it spares a few replies.
const WEIGHT_FOR_A_PASS: u32 = 1_000;
const REPLIES_FOR_A_PASS: usize = 4;

#[derive(Default)]
pub(super) struct Defence {
    is_started: bool,
    open: Vec<Reply>,
    /// They wait until the rest is done, since most of them change nothing.
    fours: Vec<Move>,
    answers: Answers,
}

#[derive(Clone, Copy)]
struct Reply {
    step: Step,
    /// Its cost and its canonical key, once it has been visited.
    visited: Option<(Cost, u64)>,
    threads: u16,
}

impl Reply {
    fn new(step: Step) -> Reply {
        Reply { step, visited: None, threads: 0 }
    }

    fn cost(&self) -> Cost {
        self.visited.map_or(1, |(cost, _)| cost)
    }

    /// Whether the two give the same position, but for a symmetry.
    fn is_like(&self, other: &Reply) -> bool {
        self.step == other.step || self.visited.zip(other.visited).is_some_and(|(a, b)| a.1 == b.1)
    }
}

impl Defence {
    /// Mostly that of the dearest reply. A sum would grow with every level that is opened, and make
    /// moves that are merely untried look better than the one that is going well.
    fn cost(&self) -> Cost {
        let costs = self.open.iter().map(Reply::cost);
        let count = (self.open.len() + self.fours.len()) as Cost;
        let mean = costs.clone().sum::<Cost>() / count.max(8);
        (costs.max().unwrap_or(0) + mean + count).min(DEAREST)
    }

    /// A reply that no other thread is on: one that is not yet visited, or else the dearest.
    fn choice(&self) -> Option<Reply> {
        let busy: Vec<_> = self.open.iter().filter(|reply| reply.threads > 0).collect();
        let rank = |reply: &&Reply| {
            (!busy.iter().any(|it| it.is_like(reply)), reply.visited.is_none(), reply.cost())
        };
        self.open.iter().rev().max_by_key(rank).copied()
    }
}

impl Prover<'_> {
    pub(super) fn defend(
        &mut self,
        stretch: Stretch,
        key: Key,
        limit: Cost,
        hints: &[NodeId],
    ) -> Value {
        let shared = stretch.table.defence(key);
        let mut node = lock(&shared);
        if let Some(value) = stretch.table.settled(key, self.store) {
            return value;
        } else if !node.is_started
            && let Some(value) = self.start_defence(&mut node, stretch, hints)
        {
            return value;
        }
        let previous = self.bench.board.game().moves().last().copied();
        let mut has_worked = false;
        loop {
            let Some(reply) = node.choice() else {
                let fours = node.fours.clone();
                match self.shrug_off(fours, &mut node.answers) {
                    Ok(strategy) => return Value::Proved(strategy),
                    Err(left) => {
                        node.open.extend(left.into_iter().map(|four| Reply::new(Step::Play(four))))
                    }
                }
                node.fours.clear();
                continue;
            };
            let cost = node.cost();
            if has_worked && (cost > limit || self.must_pause(stretch)) {
                return Value::Open(cost);
            }
            has_worked = true;

            let played = if let Step::Play(played) = reply.step { played } else { Move::Pass };
            let earlier = [previous, None]
                .map(|before| self.bench.last_answers.get(&(before, played)).copied());
            let Answers { recent, passes, .. } = &node.answers;
            let hints: Vec<_> = passes
                .iter()
                .take(1)
                .chain(earlier.iter().flatten())
                .chain(recent)
                .copied()
                .collect();
            let own_limit = reply.cost().saturating_add(limit.saturating_sub(cost));
            node.open.iter_mut().filter(|it| it.step == reply.step).for_each(|it| it.threads += 1);
            drop(node);
            let searched = self.after(reply.step, |this| {
                (
                    this.search(stretch.after(reply.step), own_limit, &hints),
                    Key::of(this.bench.board.game()).canonical,
                )
            });
            node = lock(&shared);

            // Meanwhile another thread may have answered the reply, or covered it.
            let Some(at) = node.open.iter().position(|it| it.step == reply.step) else {
                match stretch.table.settled(key, self.store) {
                    Some(value) => return value,
                    None => continue,
                }
            };
            node.open[at].threads = node.open[at].threads.saturating_sub(1);
            match (searched.expect("the step was found legal"), reply.step) {
                ((Value::Open(cost), key), _) => {
                    let done = Reply { visited: Some((cost, key)), ..reply };
                    node.open
                        .iter_mut()
                        .filter(|it| it.is_like(&done))
                        .for_each(|it| it.visited = done.visited);
                }
                ((Value::Refuted, _), Step::Play(_)) => return Value::Refuted,
                // An extra stone can harm its owner, so a pass that holds refutes nothing.
                ((Value::Refuted, _), Step::Skip) => self.list_replies(&mut node, None),
                ((Value::Proved(strategy), _), Step::Skip) => {
                    self.list_replies(&mut node, Some(strategy));
                    let advised = stretch.advice.into_iter().flat_map(Advice::more_passes);
                    for pass in advised.filter_map(|pass| pass.strategy(self.store)) {
                        self.try_as_pass(&mut node, pass);
                    }
                }
                ((Value::Proved(strategy), _), Step::Play(played)) => {
                    node.open.remove(at);
                    let is_four = self.is_four(played);
                    node.answers.add(played, strategy, is_four);
                    self.bench
                        .last_answers
                        .extend([previous, None].map(|before| ((before, played), strategy)));
                    if !is_four && !hints.contains(&strategy) {
                        self.try_as_pass(&mut node, strategy);
                    }
                }
            }
        }
    }

    /// The value, if that is plain at once.
    fn start_defence(
        &mut self,
        node: &mut Defence,
        stretch: Stretch,
        hints: &[NodeId],
    ) -> Option<Value> {
        let advised = self.try_advice(stretch);
        if let Some(strategy) = advised.or_else(|| hints.iter().copied().find(|&it| self.fits(it)))
        {
            return Some(Value::Proved(strategy));
        }
        let opinion = self.ask_engine(LEAF_ENGINE_NODES, vec![]);
        if opinion.cost.is_none() {
            return Some(Value::Refuted);
        }
        node.is_started = true;
        node.open = vec![Reply::new(Step::Skip), Reply::new(Step::Play(opinion.best))];
        if self.after(Step::Skip, |_| ()).is_none() {
            self.list_replies(node, None);
        }
        None
    }

    /// Puts the replies that a pass branch leaves open in place of the pass; without one, all.
    fn list_replies(&mut self, node: &mut Defence, pass: Option<NodeId>) {
        let (pass, open) = match self.open_replies(pass) {
            Some(open) => (pass, open),
            None if self.meter.is_stopped() => return,
            None => return self.list_replies(node, None),
        };
        pass.into_iter().for_each(|strategy| node.answers.add_pass(strategy, &open));
        node.open
            .retain(|reply| matches!(reply.step, Step::Play(played) if open.contains(&played)));
        for reply in open {
            if !node.answers.has(reply)
                && node.open.iter().all(|known| known.step != Step::Play(reply))
            {
                match self.is_four(reply) {
                    true => node.fours.push(reply),
                    false => node.open.push(Reply::new(Step::Play(reply))),
                }
            }
        }
    }

    /// What beats one reply often needs other points than the first pass branch, and covers many.
    fn try_as_pass(&mut self, node: &mut Defence, strategy: NodeId) {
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
