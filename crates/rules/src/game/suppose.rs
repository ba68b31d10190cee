//! Null moves and the relevance zones of fouls, which proofs rest on.

use super::{Game, MAX_STONES, UndoRecord};
use crate::capture::Captures;
use crate::{Move, Point, ban};

impl Game {
    /// A null move: leaves out the next stone, whether or not the rules allow that, and records a pass.
    ///
    /// Nothing is done, and the answer is false, once the game is over, during an opening protocol,
    /// in reply to the opponent's pass, or in a game with more moves than any board has points.
    ///
    /// ```
    /// # use narabe_rules::*;
    /// let mut game = Game::parse(RuleSet::STANDARD, "h8")?;
    /// assert!(game.skip_stone());
    /// assert_eq!(game.to_move(), Color::Black);
    /// assert!(!game.skip_stone());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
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
        let turn = self.turn;
        let progress = self.progress;
        self.history.push(UndoRecord {
            action: Move::Pass.into(),
            turn,
            progress,
            captures: Captures::default(),
        });
        self.moves.push(Move::Pass);
        match turn.stones_left {
            1 => self.turn = turn.next_turn(&self.rules),
            _ => self.turn.stones_left -= 1,
        }
        true
    }

    /// The relevance zone of the [`ban`](Self::ban) on an empty point, in a game without captures:
    /// more stones outside it leave the ruling as it is.
    ///
    /// The list is empty for a point that is plainly legal. The opponent's stones cannot ban such a
    /// point, since they only take threes and fours away; the mover's own can.
    ///
    /// ```
    /// # use narabe_rules::*;
    /// let game = Game::parse(RuleSet::RENJU, "f8 a1 g8 a2 h6 a3 h7 o1")?;
    /// let zone = game.bearing_on_ban("h8".parse()?);
    /// assert!(zone.contains(&"i8".parse()?) && !zone.contains(&"a15".parse()?));
    /// assert!(game.bearing_on_ban("o15".parse()?).is_empty());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn bearing_on_ban(&self, point: Point) -> Vec<Point> {
        let rules = &self.rules;
        let color = self.to_move();
        let mut zone = vec![];
        if self.board.is_empty_at(point) && ban::is_crowded(&self.board, rules, point, color) {
            self.board.clone().with_stone(point, color, |board| {
                if ban::apparent_threes(board, rules, point, color).len() >= 2
                    || self.ban(point).is_some()
                {
                    ban::extend_relevance_zone(board, rules, (point, color), &mut zone);
                }
            });
        }
        zone.retain(|&point| self.board.is_empty_at(point));
        zone
    }
}
