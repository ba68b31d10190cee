//! What the engine thinks of a position, as a cost.

use narabe_engine::{Control, Limits, TimeBudget};
use narabe_proof::Aim;
use narabe_rules::{Move, Point};

use super::Cost;
use crate::prover::Prover;

/// One quiet move, all of whose replies lose to threats.
pub(super) const QUIET_MOVE: Cost = 30;
pub(super) const LEAF_ENGINE_NODES: u64 = 2_000;
const DEAREST_LEAF: f64 = 1e7;

pub(super) struct Opinion {
    pub(super) best: Move,
    /// None if the engine proves that the goal is out of reach.
    pub(super) cost: Option<Cost>,
    /// The engine sees how the game ends.
    pub(super) is_sure: bool,
}

impl Prover<'_> {
    /// Searches so many nodes, among these points if any are given.
    pub(super) fn ask_engine(&mut self, nodes: u64, moves: Vec<Point>) -> Opinion {
        let board = &self.bench.board;
        let outer = self.meter.limits;
        let nodes_left = outer.nodes.map_or(u64::MAX, |most| most.saturating_sub(self.meter.all()));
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
        self.meter.count(analysis.nodes);

        let score = analysis.best().score;
        let sign = if board.prover_moves() { 1 } else { -1 };
        let cost = match score.mate().map(|stones| sign * stones) {
            Some(..0) => None,
            Some(stones) => Some(QUIET_MOVE / 2 + stones as Cost),
            None => {
                let odds_against = (1.0 / score.win_rate() - 1.0).powi(sign);
                let doubt = match board.checker.goal().aim {
                    Aim::Win => 100.0 * odds_against,
                    Aim::Hold => 2.0 * odds_against,
                };
                Some((QUIET_MOVE as f64 * (1.0 + doubt.powf(1.5))).min(DEAREST_LEAF) as Cost)
            }
        };
        Opinion { best: analysis.best().first(), cost, is_sure: score.mate().is_some() }
    }
}
