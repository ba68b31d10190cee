//! Questions of "what if", which proofs rest on.

use super::{Entry, Game, MAX_STONES};
use crate::capture::Lifted;
use crate::{Move, Point, ban};

impl Game {
    /// Leaves out the next stone, whether or not the rules allow that, and records a pass.
    ///
    /// Nothing is done, and the answer is false, once the game is over, during an opening protocol,
    /// in reply to the opponent's pass, or in a game with more moves than any board has points.
    pub fn skip_stone(&mut self) -> bool {
        let answers_a_pass = self.history.last().is_some_and(|last| {
            last.action == Move::Pass.into() && last.turn.to_move != self.turn.to_move
        });
        if self.end().is_some()
            || self.is_in_opening()
            || answers_a_pass
            || self.moves.len() >= MAX_STONES
        {
            return false;
        }
        let (turn, progress) = (self.turn, self.progress);
        self.history.push(Entry {
            action: Move::Pass.into(),
            turn,
            progress,
            lifted: Lifted::default(),
        });
        self.moves.push(Move::Pass);
        match turn.stones_left {
            1 => self.turn = turn.handed_over(&self.rules),
            _ => self.turn.stones_left -= 1,
        }
        true
    }

    /// In a game without captures: points such that more stones anywhere else leave the
    /// [`ban`](Self::ban) on an empty point as it is.
    ///
    /// The list is empty for a point that is plainly legal. The opponent's stones cannot ban such a
    /// point, since they only take threes and fours away; the mover's own can.
    pub fn bearing_on_ban(&self, point: Point) -> Vec<Point> {
        let (rules, color, mut read) = (&self.rules, self.to_move(), vec![]);
        if self.board.is_empty_at(point) {
            self.board.clone().with_stone(point, color, |board| {
                if ban::apparent_threes(board, rules, point, color).len() >= 2
                    || self.ban(point).is_some()
                {
                    ban::points_read(board, rules, (point, color), &mut read);
                }
            });
        }
        read.retain(|&point| self.board.is_empty_at(point));
        read
    }
}
