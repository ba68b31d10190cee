//! Grades every move of a game.

use std::ops::RangeInclusive;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use narabe_engine::{Control, Engine, Evaluation, Limits};
use narabe_formats::{NodeId, Record, Refusal};
use narabe_rules::{Color, Move, Status, Task};

use crate::judge::{Judge, Turn};
use crate::verdict::{self, Verdict};
use crate::wins::Wins;

/// One move, and what the search makes of it. Win rates are the mover's.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ReviewedMove {
    /// From 1.
    pub number: usize,
    /// Its place in the record.
    pub node: NodeId,
    /// The stone or the pass.
    pub played: Move,
    /// Whose it is.
    pub color: Color,
    /// None for a stone of an opening protocol that is laid before colours are settled.
    pub verdict: Option<Verdict>,
    /// After the move.
    pub win_rate: f64,
    /// The best move, and the play that is expected after it.
    pub best_line: Vec<Move>,
    /// After that.
    pub best_win_rate: f64,
    /// Whether it loses by the rules.
    pub is_foul: bool,
    /// The solver's line for the win that the move let go; else empty.
    pub missed: Vec<Move>,
    /// The solver's line for the opponent's win after the move; else empty.
    pub allows: Vec<Move>,
}

/// A whole game's moves.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Review {
    /// In order. If the review was stopped, the first ones are missing.
    pub moves: Vec<ReviewedMove>,
}

impl Review {
    /// From 0 to 100, over the moves in which a colour had a choice.
    pub fn accuracy(&self, color: Color) -> Option<f64> {
        let own = self.moves.iter().filter(|reviewed| reviewed.color == color);
        let each = own.filter_map(|reviewed| {
            let verdict = reviewed.verdict.filter(|&verdict| verdict != Verdict::Forced)?;
            Some(verdict::accuracy(verdict, reviewed.best_win_rate - reviewed.win_rate))
        });
        let (count, sum) =
            each.fold((0.0, 0.0), |(count, sum), accuracy| (count + 1.0, sum + accuracy));
        (count > 0.0).then(|| 100.0 * sum / count)
    }
}

/// How far a review has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Progress {
    /// The moves that have been graded.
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
}

impl Reviewer<'_> {
    /// The nodes for each search, where a user names no limit.
    pub const USUAL_NODES: u64 = 200_000;

    /// With so many nodes for each search, and nobody watching.
    pub fn review_untimed(record: &Record, nodes: u64) -> Result<Review, Refusal> {
        let control = Control {
            elapsed: &|| Duration::ZERO,
            stop: &AtomicBool::new(false),
            report: &mut |_| {},
        };
        let mut reviewer =
            Reviewer { engine: &mut Engine::default(), evaluation: Evaluation::Shipped };
        reviewer.review(
            record,
            1..=usize::MAX,
            &Limits { nodes: Some(nodes), ..Limits::default() },
            control,
        )
    }

    /// Reviews the main line's moves of these numbers, up to the game's end. The limits are for each search; a move takes up to two.
    pub fn review(
        &mut self,
        record: &Record,
        numbers: RangeInclusive<usize>,
        limits: &Limits,
        control: Control<Progress>,
    ) -> Result<Review, Refusal> {
        let mut turns = turns(record)?;
        turns.retain(|turn| numbers.contains(&turn.number));
        let by_time =
            limits.time.map(|time| time.most().as_micros().try_into().unwrap_or(u64::MAX));
        let wins = Wins::new(&record.empty_board(), &self.evaluation);
        let solver_nodes = limits.nodes.or(by_time).unwrap_or(Self::USUAL_NODES).max(20_000);
        let Control { elapsed, stop, report } = control;
        let mut judge =
            Judge { engine: self.engine, wins, limits, solver_nodes, elapsed, stop, later: None };
        // From the end, so that each search finds in the hash table what came of the move.
        let mut moves = vec![];
        for turn in turns.iter().rev() {
            report(&Progress { done: moves.len(), all: turns.len() });
            let reviewed = judge.judge(turn);
            if stop.load(Relaxed) {
                break;
            }
            moves.push(reviewed);
        }
        moves.reverse();
        Ok(Review { moves })
    }
}

fn turns(record: &Record) -> Result<Vec<Turn>, Refusal> {
    let tree = &record.tree;
    let mut turns = vec![];
    let mut before = record.empty_board();
    let mut number = 0;
    record.replay(|node, game| {
        if let Some((played, color)) = tree[node].as_move() {
            number += 1;
            // Where the record took a liberty, the referee's own history is the true one.
            let mut undone = game.clone();
            if undone.undo().is_some() {
                before = undone;
            }
            let is_graded = !before.is_in_opening()
                || matches!(before.task(), Task::Play(_)) && before.fifths().is_none();
            let choices = if is_graded && before.is_in_opening() {
                before.legal_points().collect()
            } else {
                vec![]
            };
            before.end_opening();
            if before.to_move() == color && before.check(played).is_ok() {
                turns.push(Turn {
                    node,
                    number,
                    played,
                    before: before.clone(),
                    is_graded,
                    choices,
                });
            }
        }
        before = game.clone();
        game.status() == Status::Ongoing
    })?;
    Ok(turns)
}
