//! Heuristic initialisation: a leaf's proof number, from a short search by the engine.

use narabe_engine::{Control, Limits, TimeBudget};
use narabe_proof::Aim;
use narabe_rules::{Move, Point};

use super::ProofNumber;
use crate::prover::Prover;

/// The proof number of one quiet move, all of whose replies lose to threats.
pub(super) const QUIET_MOVE: ProofNumber = 30;
/// That of a position with a win rate of one half.
pub(super) const EVEN_POSITION: ProofNumber = 1000 * QUIET_MOVE;
pub(super) const LEAF_ENGINE_NODES: u64 = 500;
const MATE_LOGIT: f64 = 12.0;
const LOGIT_A_STONE: f64 = 0.1;
const MAX_LEAF_PROOF_NUMBER: f64 = 1e7;

pub(super) struct Estimate {
    pub(super) best: Move,
    /// None if the engine proves that the goal is out of reach.
    pub(super) proof_number: Option<ProofNumber>,
    /// The prover's prospects, as a logit. A shorter win is a better one.
    pub(super) logit: f64,
}

impl Prover<'_> {
    /// Searches so many nodes, among these points if any are given.
    pub(super) fn ask_engine(&mut self, nodes: u64, moves: Vec<Point>) -> Estimate {
        let board = &self.state.board;
        let outer = self.counter.limits;
        let nodes_left =
            outer.nodes.map_or(u64::MAX, |most| most.saturating_sub(self.counter.all()));
        let nodes = Some(nodes.min(nodes_left).max(1));
        // Near the end of the game, more depth would only search the same tree again.
        let empty = board.game().rules().size().area() - board.game().board().stone_count();
        let depth = Some(empty as u32 + 1);
        let limits = Limits {
            nodes,
            depth,
            time: outer.time.map(TimeBudget::exactly),
            moves,
            ..Limits::default()
        };
        let control = Control { elapsed: outer.elapsed, stop: outer.stop, report: &mut |_| {} };
        let analysis =
            self.engine.search(board.game(), &limits, control).expect("the game goes on");
        self.counter.count(analysis.nodes);

        let score = analysis.best().score;
        let sign = if board.prover_moves() { 1 } else { -1 };
        let proof_number = match score.mate().map(|stones| sign * stones) {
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
        let logit = match score.mate().map(|stones| f64::from(sign * stones)) {
            Some(stones) => MATE_LOGIT.copysign(stones) - stones * LOGIT_A_STONE,
            None => -f64::from(sign) * (1.0 / score.win_rate() - 1.0).ln(),
        };
        Estimate { best: analysis.best().first(), proof_number, logit }
    }
}
