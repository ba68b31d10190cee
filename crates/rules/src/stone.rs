//! What one stone does: whether it is allowed, how it ends the game, and whose turn is next.

use crate::handicap::{self, ThreatsToBlock};
use crate::row::{has_row, stone_wins, would_win};
use crate::{Board, Color, End, Handicap, IllegalMove, Overline, Point, RuleSet, ban, capture};

/// The state of a position apart from its stones.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Turn {
    pub(crate) to_move: Color,
    pub(crate) stones_left: u16,
    /// The pairs that each colour has taken.
    pub(crate) pairs: [u8; 2],
    /// The opponent has a five, which the side to move can break.
    pub(crate) must_break: bool,
    pub(crate) handicap: Handicap,
    pub(crate) end: Option<End>,
}

impl Turn {
    pub(crate) fn first(rules: &RuleSet) -> Turn {
        Turn {
            to_move: Color::Black,
            stones_left: rules.first_turn_stones,
            pairs: [0; 2],
            must_break: false,
            handicap: Handicap::Unused,
            end: None,
        }
    }

    /// The opponent's turn, whatever was left of this one.
    pub(crate) fn next_turn(self, rules: &RuleSet) -> Turn {
        let was_due = matches!(self.handicap, Handicap::Due { .. });
        let handicap = if was_due { Handicap::Spent } else { self.handicap };
        Turn { to_move: !self.to_move, stones_left: rules.turn_stones, handicap, ..self }
    }

    /// What follows a stone on an empty point. The board is left as it was.
    #[inline]
    pub(crate) fn after_stone(
        self,
        board: &mut Board,
        rules: &RuleSet,
        point: Point,
    ) -> Result<Turn, IllegalMove> {
        let color = self.to_move;
        let has_bans = rules.has_bans() || rules.overline(color) == Overline::Foul;
        if rules.has_captures()
            || rules.has_handicap()
            || has_bans && ban::is_crowded(board, rules, point, color)
        {
            return self.after_any_stone(board, rules, point);
        }
        // Nearly every stone of a proof can only make a row or fill the board.
        let end = match stone_wins(board, rules, point, color) {
            true => Some(End::Row(color)),
            false => (board.stone_count() + 1 == board.size().area()).then_some(End::FullBoard),
        };
        let next = Turn { end, stones_left: self.stones_left - 1, ..self };
        Ok(if next.stones_left == 0 { next.next_turn(rules) } else { next })
    }

    fn after_any_stone(
        self,
        board: &mut Board,
        rules: &RuleSet,
        point: Point,
    ) -> Result<Turn, IllegalMove> {
        let color = self.to_move;
        let threats = ThreatsToBlock::new(board, rules, self.handicap, !color);
        let blocks_a_five = rules.fives_can_be_broken() && would_win(board, rules, point, !color);
        capture::after(board, rules, (point, color), |board, captures| {
            let mut next = Turn { must_break: false, stones_left: self.stones_left - 1, ..self };
            next.pairs[color.index()] += captures.pairs();
            let has_pairs = usize::from(next.pairs[color.index()]) >= RuleSet::PAIRS_TO_WIN;
            let has_five = stone_wins(board, rules, point, color);
            let leaves_a_five = rules.fives_can_be_broken()
                && (self.must_break || captures.pairs() > 0)
                && has_row(board, rules, !color);

            if self.must_break && leaves_a_five {
                return Err(IllegalMove::LeavesFive);
            }
            if let Some(threats) = threats.as_ref().filter(|_| !has_five && !has_pairs) {
                next.handicap =
                    threats.after_block(board, rules, !color).ok_or(IllegalMove::StopsNothing)?;
            }
            if !(has_five || has_pairs || self.must_break || blocks_a_five)
                && let Some(ban) = ban::refusal(board, rules, point, color)
            {
                return Err(IllegalMove::Banned(ban));
            }

            next.end = match (leaves_a_five, has_five) {
                (true, _) if has_five || has_pairs => Some(End::BothWon),
                (true, _) => Some(End::Row(!color)),
                _ if has_pairs => Some(End::Pairs(color)),
                (_, true) => {
                    next.must_break = capture::can_break(board, rules, color);
                    (!next.must_break).then_some(End::Row(color))
                }
                _ => (ban::foul(board, rules, point, color).map(|ban| End::Foul(color, ban)))
                    .or(board.is_full().then_some(End::FullBoard)),
            };

            if next.stones_left == 0 || threats.is_some() && next.handicap == Handicap::Spent {
                next = next.next_turn(rules);
            }
            if rules.has_handicap() && self.handicap == Handicap::Unused && next.end.is_none() {
                let threes = handicap::threes(board, rules, point, color);
                if threes.iter().filter(|&&is_three| is_three).count() >= 2 {
                    (next.handicap, next.stones_left) = (Handicap::Due { at: point, threes }, 2);
                }
            }
            Ok(next)
        })
    }
}
