//! Grades every move of a game, and finds the one that decided it.

mod annotate;
mod assessor;
mod explanation;
mod judge;
mod retry;
mod season;
mod verdict;

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use narabe_engine::{Control, Engine, Evaluation, Limits};
use narabe_formats::{NodeId, Record, Refusal};
use narabe_rules::{Action, Color, Move, Status};

use crate::wins::{self, Wins};
use assessor::Assessor;
pub use explanation::Explanation;
use judge::{Judge, Turn};
pub use retry::{Mistake, Retried};
pub use season::{Season, Tally};
pub use verdict::Verdict;

/// One move or step of an opening protocol, and what the search makes of it. Win rates are those of
/// the player who acted.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ReviewedMove {
    /// From 1. A step that lays no stone has the number of the move before it.
    pub number: usize,
    /// Its place in the record.
    pub node: NodeId,
    /// What was done.
    pub action: Action,
    /// The stone's colour; for a step that lays none, the player's.
    pub color: Color,
    /// The colour that the player who acted has once the opening protocol is over.
    pub player: Color,
    /// What it was.
    pub verdict: Verdict,
    /// After the move.
    pub win_rate: f64,
    /// The best move, and the play that is expected after it.
    pub best_line: Vec<Action>,
    /// After that.
    pub best_win_rate: f64,
    /// The solver's line for the win that the move let go; else empty.
    pub missed: Vec<Move>,
    /// The solver's line for the opponent's win after the move; else empty.
    pub allows: Vec<Move>,
    /// What is wrong with a fault, and with the move that decided the game.
    pub explanation: Option<Explanation>,
}

/// A whole game's moves.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Review {
    /// In order, with the steps of an opening protocol. If the review was stopped, the first are missing.
    pub moves: Vec<ReviewedMove>,
    /// The place among them of the loser's move from which every position is proved lost.
    pub decided_by: Option<usize>,
    /// Those of the engine and the solver together.
    pub nodes: u64,
}

impl Review {
    /// From 0 to 100, over the moves in which the player who came to hold a colour had a choice.
    pub fn accuracy(&self, player: Color) -> Option<f64> {
        percentage(&self.accuracies(player).collect::<Vec<_>>())
    }

    /// The move that lost the game for good.
    pub fn deciding_move(&self) -> Option<&ReviewedMove> {
        self.moves.get(self.decided_by?)
    }

    fn accuracies(&self, player: Color) -> impl Iterator<Item = f64> {
        let own = self.moves.iter().filter(move |reviewed| reviewed.player == player);
        own.filter_map(|own| verdict::accuracy(own.verdict, own.best_win_rate - own.win_rate))
    }
}

fn percentage(shares: &[f64]) -> Option<f64> {
    (!shares.is_empty()).then(|| 100.0 * shares.iter().sum::<f64>() / shares.len() as f64)
}

/// How far a review has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Progress {
    /// The moves and steps that have been graded.
    pub done: usize,
    /// All that are to be.
    pub all: usize,
}

/// An engine, and what guides the solver beside it.
pub struct Reviewer<'a> {
    /// Set its threads and its memory as for any search.
    pub engine: &'a mut Engine,
    /// The same as the engine's, as a rule.
    pub evaluation: Evaluation,
    /// The most bytes that the solvers keep, and no fewer than [`LEAST_MEMORY`](Self::LEAST_MEMORY).
    pub memory: usize,
}

impl Reviewer<'_> {
    /// The nodes for each search, where a user names no limit.
    pub const USUAL_NODES: u64 = 200_000;
    /// The solvers' memory, where a user names no limit.
    pub const USUAL_MEMORY: usize = wins::USUAL_MEMORY;
    /// With less, they cannot start.
    pub const LEAST_MEMORY: usize = wins::LEAST_MEMORY;

    /// With so many nodes for each search, and nobody watching.
    pub fn review_untimed(record: &Record, nodes: u64) -> Result<Review, Refusal> {
        let control = Control {
            elapsed: &|| Duration::ZERO,
            stop: &AtomicBool::new(false),
            report: &mut |_| {},
        };
        let mut reviewer = Reviewer {
            engine: &mut Engine::default(),
            evaluation: Evaluation::Shipped,
            memory: Self::USUAL_MEMORY,
        };
        let limits = Limits { nodes: Some(nodes), ..Limits::default() };
        reviewer.review(record, usize::MAX, &limits, control)
    }

    /// Reviews the main line up to so many moves, or to the game's end. The limits are for each search.
    pub fn review(
        &mut self,
        record: &Record,
        most_moves: usize,
        limits: &Limits,
        control: Control<Progress>,
    ) -> Result<Review, Refusal> {
        let mut turns = turns(record)?;
        let all = turns.len();
        turns.retain(|turn| turn.number <= most_moves);
        let result = if turns.len() == all { record.result } else { Status::Ongoing };
        let Control { elapsed, stop, report } = control;
        let wins = Wins::new(&self.evaluation, self.memory);
        let assessor = Assessor::new(self.engine, wins, limits, elapsed, stop);
        let mut judge = Judge::new(assessor, result);
        // From the end, so that each search and each proof finds what came of the move.
        for (done, turn) in turns.iter().rev().enumerate() {
            report(&Progress { done, all: turns.len() });
            judge.judge(turn);
            if stop.load(Relaxed) {
                judge.drop_last();
                break;
            }
        }
        Ok(judge.finish())
    }
}

fn turns(record: &Record) -> Result<Vec<Turn>, Refusal> {
    let given = record.given_moves();
    let mut turns: Vec<Turn> = vec![];
    let mut before = record.empty_board();
    let mut number = 0;
    record.replay(|node, game| {
        if let Some(step) = record.tree[node].step {
            let action = step.action();
            number += usize::from(step.as_move().is_some());
            // Where the record took a liberty, the referee's own history is the true one.
            let mut undone = game.clone();
            if undone.undo().is_some() {
                before = undone;
            }
            let is_in_turn = step.as_move().is_none_or(|(_, color)| color == before.to_move());
            if is_in_turn && before.check(action).is_ok() {
                let is_given = number <= given && !before.is_in_opening();
                let player = before.to_move();
                turns.push(Turn { node, number, action, before: before.clone(), player, is_given });
            }
            if before.is_in_opening() {
                for turn in &mut turns {
                    turn.player = game.color_of(turn.before.actor());
                }
            }
        }
        before = game.clone();
        game.status() == Status::Ongoing
    })?;
    Ok(turns)
}
