use std::time::Duration;

use narabe_rules::{Game, Move};

use crate::Score;
use crate::score::MAX_EVAL;

/// What a search has found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Analysis {
    /// The best moves, best first. There is at least one.
    pub lines: Vec<Line>,
    /// The last depth that was searched to its end.
    pub depth: u32,
    /// The moves made on the board, by all threads.
    pub nodes: u64,
    /// The clock's reading.
    pub elapsed: Duration,
}

impl Analysis {
    /// The best line.
    pub fn best(&self) -> &Line {
        &self.lines[0]
    }

    /// A result is only an estimate if a later step of the opening protocol may forbid its moves.
    pub(crate) fn under_opening(mut self, game: &Game) -> Analysis {
        for line in self.lines.iter_mut().filter(|_| game.is_in_opening()) {
            let mut next = game.clone();
            if next.play(line.first()).is_ok() && next.is_in_opening() {
                line.score.0 = line.score.0.clamp(-MAX_EVAL, MAX_EVAL);
            }
        }
        self
    }
}

/// A move, its score, and the play that is expected after it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Line {
    /// For the side to move.
    pub score: Score,
    /// The move and what follows; never empty.
    pub moves: Vec<Move>,
    pub(crate) turn: usize,
}

impl Line {
    /// The move that the line starts with.
    pub fn first(&self) -> Move {
        self.moves[0]
    }

    /// The moves that it starts with, up to the end of the turn or of the game.
    pub fn turn(&self) -> &[Move] {
        &self.moves[..self.turn]
    }
}
