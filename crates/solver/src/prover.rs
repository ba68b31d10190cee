//! One thread's work on one goal: its state, and the questions that it asks the checker.

use std::cell::Cell;

use narabe_engine::Engine;
use narabe_proof::{Checker, Cursor, Flaw, MayGoOn, Node, NodeId, Strategies};
use narabe_rules::Move;
use rustc_hash::FxHashMap;

use crate::board::{Board, Step};
use crate::defence_builder::DefenceBuilder;
use crate::limits::NodeCounter;
use crate::maker_breaker::Breaker;
use crate::store::StrategyStore;
use crate::threats::ThreatSearch;

/// What a thread keeps for a goal, from one time slice to the next.
pub(crate) struct ThreadState {
    pub(crate) board: Board,
    pub(crate) threats: ThreatSearch,
    pub(crate) breaker: Breaker,
    /// The defender's nodes that were made from threats, by the fast board's key.
    pub(crate) threat_strategies: FxHashMap<u64, NodeId>,
    pub(crate) memory: usize,
}

impl ThreadState {
    pub(crate) fn new(board: Board, memory: usize) -> ThreadState {
        ThreadState {
            board,
            threats: ThreatSearch::new(memory),
            breaker: Breaker::new(memory),
            threat_strategies: FxHashMap::default(),
            memory,
        }
    }
}

pub(crate) struct Prover<'a> {
    pub(crate) state: &'a mut ThreadState,
    pub(crate) engine: &'a mut Engine,
    pub(crate) store: &'a StrategyStore,
    pub(crate) counter: &'a NodeCounter<'a>,
}

impl Prover<'_> {
    /// Takes a step, asks a question, and takes the step back. None if it cannot be taken.
    pub(crate) fn after<T>(
        &mut self,
        step: Step,
        question: impl FnOnce(&mut Self) -> T,
    ) -> Option<T> {
        self.counter.count(1);
        self.state.board.take(step).then(|| {
            let answer = question(self);
            self.state.board.undo();
            answer
        })
    }

    /// Kawano's simulation: whether a strategy that was made for another position works here too.
    pub(crate) fn simulate(&mut self, strategy: NodeId) -> bool {
        // Without pass branches, a light strategy may be replayed for every reply, several deep.
        let most_steps = (1 << 20) + 100 * u64::from(self.store.weight(strategy));
        self.ask(most_steps, |checker, strategies, may_go_on| {
            checker.check(strategies, strategy, may_go_on)
        })
        .is_some()
    }

    /// The legal replies in the relevance zone of a pass branch; all of them if none is given.
    pub(crate) fn open_replies(&mut self, pass: Option<NodeId>) -> Option<Vec<Move>> {
        self.ask(u64::MAX, |checker, strategies, may_go_on| {
            let pass = pass.map(|id| Cursor::new(strategies, id, checker.game().rules().size()));
            checker.open_replies(strategies, pass, may_go_on)
        })
    }

    fn ask<T>(
        &mut self,
        most_steps: u64,
        question: impl FnOnce(&mut Checker, &Strategies, MayGoOn) -> Result<T, Flaw>,
    ) -> Option<T> {
        let checker = &mut self.state.board.checker;
        let counted = Cell::new(0);
        let before = checker.steps();
        let may_go_on = |steps: u64| {
            self.counter.count(steps - counted.replace(steps));
            steps < most_steps && !self.counter.is_stopped()
        };
        let answer = question(checker, &self.store.strategies, &may_go_on);
        self.counter.count(checker.steps() - before - counted.get());
        answer.ok()
    }

    pub(crate) fn is_four(&mut self, reply: Move) -> bool {
        self.state.board.checker.blocks_after(reply).is_some()
    }

    /// Tries on each counter-four what the checker would: block it, and go on as if it
    /// had not been played. The answer is the node if that always works, or else the fours left.
    pub(crate) fn block_counter_fours(
        &mut self,
        fours: Vec<Move>,
        answers: &mut DefenceBuilder,
    ) -> Result<NodeId, Vec<Move>> {
        let node = self.store.add(answers.node());
        let mut blocked = vec![];
        let mut left = vec![];
        for four in fours {
            let blocks = self.state.board.checker.blocks_after(four).unwrap_or_default();
            let block = self.after(Step::Play(four), |this| {
                let mut blocks = blocks.into_iter().map(Move::from);
                blocks.find(|&it| {
                    this.after(Step::Play(it), |this| this.simulate(node)) == Some(true)
                })
            });
            match block.flatten() {
                Some(block) => blocked.push((four, block)),
                None => left.push(four),
            }
        }
        if left.is_empty() {
            return Ok(node);
        }
        // The finished node will list the others, and might not work again where this one does.
        for (four, block) in blocked {
            answers.add(four, self.store.add(Node::Attack(block, node)), true);
        }
        Err(left)
    }
}
