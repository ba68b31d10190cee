//! What an analysis is asked, and what it answers.

use std::fmt;
use std::time::Duration;

use narabe_book::BookMove;
use narabe_engine::{Ranking, Score, Step};
use narabe_rules::{Action, Point};

use crate::Budget;

/// What to find out about a position.
#[derive(Clone, Debug, Default)]
pub struct Query {
    /// With no limit, [`Budget::USUAL`].
    pub budget: Budget,
    /// How many of the best steps to give (MultiPV); 0 means 1.
    pub lines: usize,
    /// The only points to consider, unless it is empty.
    pub moves: Vec<Point>,
    /// Ranks single stones as in free play, and leaves out mirror images: the candidates for 5ths.
    pub is_for_fifths: bool,
    /// Varies the positions that are proposed within an opening protocol.
    pub seed: u64,
}

/// What a step is worth to the player who takes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Value {
    /// By the engine's search.
    Score(Score),
    /// By a checked proof, which does not say how long the win takes.
    ProvedWin,
}

impl Value {
    /// From 0 to 1; a draw counts half.
    pub fn win_rate(self) -> f64 {
        match self {
            Value::Score(score) => score.win_rate(),
            Value::ProvedWin => 1.0,
        }
    }

    /// The stones of both sides to a forced end, negative when losing.
    pub fn mate(self) -> Option<i32> {
        match self {
            Value::Score(score) => score.mate(),
            Value::ProvedWin => None,
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Value::Score(score) => score.fmt(f),
            Value::ProvedWin => f.pad("a proved win"),
        }
    }
}

/// A turn or a step of an opening protocol, and what comes of it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    /// For the player who must act, whichever colour they come to hold.
    pub value: Value,
    /// What that player does: at least one action.
    pub actions: Vec<Action>,
    /// The principal variation, which starts with those actions.
    pub pv: Vec<Action>,
    /// If the step offers 5th moves: each of them, best first, with its score for Black.
    pub fifths: Vec<(Point, Score)>,
}

impl From<&Step> for Line {
    fn from(step: &Step) -> Line {
        Line {
            value: Value::Score(step.score),
            actions: step.actions.clone(),
            pv: step.line().collect(),
            fifths: step.fifths.clone(),
        }
    }
}

/// The best lines of a position, and the work that found them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Analysis {
    /// Best first. There is at least one.
    pub lines: Vec<Line>,
    /// The greatest depth that was searched to its end.
    pub depth: u32,
    /// The moves made on the board.
    pub nodes: u64,
    /// The time that it took.
    pub elapsed: Duration,
}

impl Analysis {
    /// The first line.
    pub fn best(&self) -> &Line {
        &self.lines[0]
    }
}

impl From<&BookMove> for Value {
    fn from(chosen: &BookMove) -> Value {
        if chosen.is_proved {
            Value::ProvedWin
        } else {
            Value::Score(Score::of_win_rate(chosen.win_rate))
        }
    }
}

impl From<BookMove> for Analysis {
    fn from(chosen: BookMove) -> Analysis {
        let value = Value::from(&chosen);
        let line =
            Line { value, pv: chosen.actions.clone(), actions: chosen.actions, fifths: vec![] };
        Analysis { lines: vec![line], depth: 0, nodes: 0, elapsed: Duration::ZERO }
    }
}

impl From<&Ranking> for Analysis {
    fn from(ranking: &Ranking) -> Analysis {
        let &Ranking { ref steps, depth, nodes, elapsed, .. } = ranking;
        Analysis { lines: steps.iter().map(Line::from).collect(), depth, nodes, elapsed }
    }
}
