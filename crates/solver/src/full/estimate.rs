//! Heuristic initialisation: a leaf's proof number, from a short search by the engine.

use narabe_proof::Aim;
use narabe_rules::{Move, Point};

use super::ProofNumber;
use crate::adviser::Adviser;
use crate::key::Mirrors;
use crate::prover::Prover;

/// The proof number of one quiet move, all of whose replies lose to threats.
pub(super) const QUIET_MOVE: ProofNumber = 30;
pub(super) const LEAF_ENGINE_NODES: u64 = 250;
const MAX_LEAF_PROOF_NUMBER: f64 = 1e7;

#[derive(Clone, Copy)]
pub(super) struct Estimate {
    pub(super) best: Move,
    /// None if the engine proves that the goal is out of reach.
    pub(super) proof_number: Option<ProofNumber>,
    /// The prover's prospects, as a logit. A shorter win is a better one.
    pub(super) logit: f64,
    pub(super) is_forced_win: bool,
}

impl Estimate {
    /// A move that keeps fewer symmetries has that many times the replies to beat.
    pub(super) fn merit(&self, mirrors: &Mirrors) -> f64 {
        self.logit + (mirrors.kept_by(self.best) as f64).ln()
    }
}

impl Prover<'_> {
    /// Searches one move alone. The engine cannot be held to a pass, which gets the position's score.
    pub(super) fn ask_about(&mut self, played: Move, nodes: u64) -> Estimate {
        Estimate { best: played, ..self.ask_engine(nodes, played.point().into_iter().collect()) }
    }

    /// Searches so many nodes, among these points if any are given.
    pub(super) fn ask_engine(&mut self, nodes: u64, moves: Vec<Point>) -> Estimate {
        let board = &self.state.board;
        let mut adviser =
            Adviser { engine: self.engine, game: board.game(), counter: self.counter };
        let advice = adviser.ask(nodes, moves);
        let score = advice.score;
        let sign = if board.prover_moves() { 1 } else { -1 };
        let mate = score.mate().map(|stones| sign * stones);
        let proof_number = match mate {
            Some(..0) => None,
            Some(stones) => Some(QUIET_MOVE / 2 + stones as ProofNumber),
            None => {
                let odds_against = (1.0 / score.win_rate() - 1.0).powi(sign);
                let difficulty = match board.checker.goal().aim {
                    Aim::Win => 100.0 * odds_against,
                    Aim::Hold => 2.0 * odds_against,
                };
                Some((QUIET_MOVE as f64 * (1.0 + difficulty.powf(1.5))).min(MAX_LEAF_PROOF_NUMBER)
                    as ProofNumber)
            }
        };
        let logit = f64::from(sign) * advice.logit();
        Estimate { best: advice.best, proof_number, logit, is_forced_win: mate > Some(0) }
    }
}
