//! Depth-first proof-number search (df-pn) over all moves. A proof number here estimates the work
//! that a proof still needs, at about a millisecond a unit, and a short alpha-beta search
//! initialises it at each leaf. There are no disproof numbers.
//!
//! An OR node, the prover's, starts with the engine's best move, and is widened by one move
//! whenever the proof numbers of those so far have grown too large. An AND node, the defender's,
//! starts with the null move and the strongest reply. Once the null move is beaten, the relevance
//! zone of that win says which other replies need an answer.

mod and_node;
mod estimate;
mod frontier;
mod neighbours;
mod or_node;
mod race;
mod table;
mod widening;

use narabe_proof::NodeId;

use crate::board::Step;
use crate::guide::GuideCursor;
use crate::key::Key;
use crate::prover::Prover;
use crate::store::lock;
pub use frontier::OpenReplies;
pub(crate) use table::ProofTable;

pub(crate) type ProofNumber = u64;
/// No open node has a larger one, so that sums do not overflow.
const MAX_PROOF_NUMBER: ProofNumber = 1 << 50;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Value {
    Proved(NodeId),
    Open(ProofNumber),
    Disproved,
}

/// A time slice, counted in nodes, with what is passed down the tree during it.
#[derive(Clone, Copy)]
pub(crate) struct TimeSlice<'a> {
    pub(crate) table: &'a ProofTable,
    /// The slice ends when all threads together have counted so many nodes.
    pub(crate) last_node: u64,
    /// The longest search that the engine may spend on choosing a move.
    pub(crate) most_engine_nodes: u64,
    /// Whether the engine believes in the goal. The others are tried only now and then.
    pub(crate) is_likely: bool,
    /// What the guide does at this position.
    pub(crate) advice: Option<GuideCursor<'a>>,
}

impl TimeSlice<'_> {
    fn after(self, step: Step) -> Self {
        let advice = self.advice.and_then(|advice| advice.after(step));
        TimeSlice { advice, ..self }
    }
}

impl Prover<'_> {
    /// Works on the board's position until it is solved or the time slice ends.
    pub(crate) fn prove(&mut self, slice: TimeSlice) -> Value {
        loop {
            match self.search(slice, ProofNumber::MAX, &[]) {
                Value::Open(_) if !self.must_pause(slice) => {}
                value => return value,
            }
        }
    }

    fn must_pause(&self, slice: TimeSlice) -> bool {
        self.counter.is_stopped() || self.counter.all() >= slice.last_node
    }

    /// Works on a position at least once, and then until its proof number passes the threshold.
    /// The candidates are strategies of similar positions, to be tried by simulation.
    fn search(&mut self, slice: TimeSlice, threshold: ProofNumber, candidates: &[NodeId]) -> Value {
        match self.state.board.checker.verdict() {
            Some(true) => return Value::Proved(NodeId::END),
            Some(false) => return Value::Disproved,
            None => {}
        }
        let key = Key::of(self.state.board.game());
        let is_or_node = self.state.board.prover_moves();
        let value = slice.table.probe(key, self.store).unwrap_or_else(|| {
            let value = match is_or_node {
                true => self.search_or_node(slice, key, threshold, candidates),
                false => self.search_and_node(slice, key, threshold, candidates),
            };
            slice.table.record(key, value);
            value
        });
        if let (Value::Proved(strategy), true) = (value, is_or_node) {
            lock(&slice.table.neighbours).add(self.state.board.game(), strategy);
        }
        value
    }

    fn simulate_guide(&mut self, slice: TimeSlice) -> Option<NodeId> {
        slice.advice?.strategy(self.store).filter(|&strategy| self.simulate(strategy))
    }

    fn search_after(
        &mut self,
        step: Step,
        slice: TimeSlice,
        threshold: ProofNumber,
        candidates: &[NodeId],
    ) -> Value {
        self.after(step, |this| this.search(slice.after(step), threshold, candidates))
            .unwrap_or(Value::Disproved)
    }
}
