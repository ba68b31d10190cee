//! A long search for a move, as a race: each candidate is searched alone, for the same nodes, and the
//! better half goes on (successive halving). Where every move looks won, one alpha-beta search
//! clings to its first choice, which may take many times as long to prove.

use narabe_rules::Point;

use super::estimate::Estimate;
use crate::key::Mirrors;
use crate::prover::Prover;

/// A shorter search says too little of each candidate.
pub(super) const NODES_FOR_A_RACE: u64 = 100_000;
const CANDIDATES: usize = 8;
/// The candidates in each round, and its tenths of the nodes. The other tenth finds them.
const ROUNDS: [(usize, u64); 3] = [(CANDIDATES, 2), (4, 3), (2, 4)];

impl Prover<'_> {
    /// The finalists, the best first. The present move is always one of them.
    pub(super) fn race(&mut self, nodes: u64, present: Option<Point>) -> Vec<Estimate> {
        let mirrors = Mirrors::of(self.state.board.game());
        let mut field = self.candidates(nodes / 10, present, &mirrors);
        for (size, tenths) in ROUNDS {
            field.sort_by_key(|each| each.best.point() != present);
            field.truncate(size);
            let share = nodes * tenths / 10 / size as u64;
            for each in &mut field {
                if !self.counter.is_stopped() {
                    *each = self.ask_about(each.best, share);
                }
            }
            field.sort_by(|a, b| b.merit(&mirrors).total_cmp(&a.merit(&mirrors)));
        }
        field
    }

    /// No two of them mirror each other.
    fn candidates(&mut self, nodes: u64, first: Option<Point>, mirrors: &Mirrors) -> Vec<Estimate> {
        let share = nodes / CANDIDATES as u64;
        let mut left: Vec<_> = self.state.board.game().legal_points().collect();
        let mut found = vec![match first {
            Some(point) => self.ask_about(point.into(), share),
            None => self.ask_engine(share, vec![]),
        }];
        loop {
            left.retain(|&at| found.iter().all(|it| !mirrors.are_alike(at.into(), it.best)));
            if found.len() == CANDIDATES || left.is_empty() || self.counter.is_stopped() {
                return found;
            }
            found.push(self.ask_engine(share, left.clone()));
        }
    }
}
