//! Proof-number search over all moves, depth first. A number here is a *cost*: the work that a
//! proof is thought to need yet, about a millisecond a unit. The engine sets it at each leaf.
//!
//! The prover's node starts with the engine's best move, and gets another whenever those so far
//! have grown too dear. The defender's node starts with the pass and the strongest reply; once the
//! pass is beaten, the checker says which other replies need an answer.

mod attack;
mod defence;
mod estimate;
mod table;

use narabe_proof::NodeId;

use crate::board::Step;
use crate::guide::Advice;
use crate::key::Key;
use crate::prover::Prover;
pub(crate) use table::Table;

pub(crate) type Cost = u64;
/// No open node costs more, so that sums do not overflow.
const DEAREST: Cost = 1 << 50;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Value {
    Proved(NodeId),
    Open(Cost),
    Refuted,
}

/// The table that all threads share, when this stretch of work ends, and what a guide does here.
#[derive(Clone, Copy)]
pub(crate) struct Stretch<'a> {
    pub(crate) table: &'a Table,
    pub(crate) last_node: u64,
    pub(crate) advice: Option<Advice<'a>>,
    /// The board holds the position that is being solved.
    pub(crate) is_at_root: bool,
}

impl Stretch<'_> {
    fn after(self, step: Step) -> Self {
        let advice = self.advice.and_then(|advice| advice.after(step));
        Stretch { advice, is_at_root: false, ..self }
    }
}

impl Prover<'_> {
    /// Works on the board's position until it is settled or the stretch ends.
    pub(crate) fn prove(&mut self, stretch: Stretch) -> Value {
        loop {
            match self.search(stretch, Cost::MAX, &[]) {
                Value::Open(_) if !self.must_pause(stretch) => {}
                value => return value,
            }
        }
    }

    fn must_pause(&self, stretch: Stretch) -> bool {
        self.meter.is_stopped() || self.meter.all() >= stretch.last_node
    }

    /// Works on a position at least once, and then until its cost passes the limit. The hints are
    /// strategies of positions like it.
    fn search(&mut self, stretch: Stretch, limit: Cost, hints: &[NodeId]) -> Value {
        match self.bench.board.checker.verdict() {
            Some(true) => return Value::Proved(NodeId::END),
            Some(false) => return Value::Refuted,
            None => {}
        }
        let key = Key::of(self.bench.board.game());
        stretch.table.settled(key, self.store).unwrap_or_else(|| {
            let value = match self.bench.board.prover_moves() {
                true => self.attack(stretch, key, limit, hints),
                false => self.defend(stretch, key, limit, hints),
            };
            stretch.table.settle(key, value);
            value
        })
    }

    fn try_advice(&mut self, stretch: Stretch) -> Option<NodeId> {
        stretch.advice?.strategy(self.store).filter(|&strategy| self.fits(strategy))
    }

    fn search_after(
        &mut self,
        step: Step,
        stretch: Stretch,
        limit: Cost,
        hints: &[NodeId],
    ) -> Value {
        self.after(step, |this| this.search(stretch.after(step), limit, hints))
            .unwrap_or(Value::Refuted)
    }
}
