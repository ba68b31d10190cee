//! A game that starts from stones, not from moves.

use super::Game;
use crate::row::has_row;
use crate::{Color, End, Handicap, IllegalMove, Point, RuleSet, capture, handicap};

/// The state that a set-up has beside its stones and side to move: captures, the stones left in the
/// turn, and the handicap.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Standing {
    /// The pairs that Black has captured, and those that White has.
    pub pairs: [usize; 2],
    /// The stones left in the turn; by default a whole turn.
    pub stones_left: Option<usize>,
    /// Whether the handicap is spent.
    pub is_handicap_spent: bool,
    /// The stone whose double three the side to move is answering.
    pub double_three: Option<Point>,
}

/// Why stones cannot be set up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum IllegalSetup {
    /// One stone has no place.
    #[error("{1} stone {0}: {2}")]
    Stone(Point, Color, IllegalMove),
    /// No game could get there, and none could say who won.
    #[error("both colours have a winning row")]
    TwoWinners,
    /// The turn cannot have that many stones left.
    #[error("the turn has from 1 to {0} stone(s) left")]
    StonesLeft(usize),
    /// Something else in the [`Standing`] is impossible.
    #[error("{0}")]
    Standing(&'static str),
}

impl Game {
    /// A game that starts from these stones. They are no moves, so they capture nothing and break
    /// no ban.
    ///
    /// ```
    /// # use narabe_rules::*;
    /// let stones = parse_points("h8 i8")?.into_iter().map(|point| (point, Color::Black));
    /// let game = Game::set_up(RuleSet::STANDARD, stones, Color::White, Standing::default())?;
    /// assert_eq!(game.to_set_up(), "h8,i8//w");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn set_up(
        rules: RuleSet,
        stones: impl IntoIterator<Item = (Point, Color)>,
        to_move: Color,
        standing: Standing,
    ) -> Result<Game, IllegalSetup> {
        let mut game = Game::new(rules);
        game.turn.to_move = to_move;
        for (point, color) in stones {
            game.check_empty(point).map_err(|cause| IllegalSetup::Stone(point, color, cause))?;
            game.board.put(point, color);
        }
        if let Some((point, color)) = game.board.stones().find(|&(at, _)| game.is_unsupported(at)) {
            return Err(IllegalSetup::Stone(point, color, IllegalMove::InTheAir));
        }
        game.apply_standing(standing)?;
        game.turn.end = match [to_move, !to_move].map(|color| has_row(&game.board, &rules, color)) {
            [true, true] => return Err(IllegalSetup::TwoWinners),
            [true, false] => Some(End::Row(to_move)),
            [false, true] => {
                game.turn.must_break = capture::can_break(&mut game.board, &rules, !to_move);
                (!game.turn.must_break).then_some(End::Row(!to_move))
            }
            [false, false] => game.board.is_full().then_some(End::FullBoard),
        };
        Ok(game)
    }

    /// What a set-up of this position must state.
    ///
    /// ```
    /// # use narabe_rules::*;
    /// let game = Game::parse(RuleSet::PENTE, "a1 b1 k10 c1 d1")?;
    /// assert_eq!(game.standing(), Standing { pairs: [1, 0], ..Standing::default() });
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn standing(&self) -> Standing {
        let (is_handicap_spent, double_three) = match self.turn.handicap {
            Handicap::Unused => (false, None),
            Handicap::Due { at, .. } => (false, Some(at)),
            Handicap::Spent => (true, None),
        };
        let has_long_turn = double_three.is_some() || !self.rules.has_single_stones();
        Standing {
            pairs: Color::ALL.map(|color| self.pairs(color)),
            stones_left: has_long_turn.then(|| self.stones_left()),
            is_handicap_spent,
            double_three,
        }
    }

    fn apply_standing(&mut self, standing: Standing) -> Result<(), IllegalSetup> {
        let Standing { pairs, stones_left, is_handicap_spent, double_three } = standing;
        let rules = &self.rules;
        let refuse = |cause| Err(IllegalSetup::Standing(cause));
        if pairs != [0; 2] && !rules.has_captures() {
            return refuse("these rules have no captures");
        } else if pairs.iter().any(|&pairs| pairs >= RuleSet::PAIRS_TO_WIN) {
            return refuse("a player has from 0 to 4 pairs: the fifth ends the game");
        } else if (is_handicap_spent || double_three.is_some()) && !rules.has_handicap() {
            return refuse("these rules have no handicap");
        }
        self.turn.pairs = pairs.map(|pairs| pairs as u8);

        let is_first_turn = self.turn.to_move == Color::Black
            && self.board.stones().all(|(_, color)| color == Color::Black)
            && self.board.stone_count() < rules.first_turn_stones();
        let mut whole_turn = match is_first_turn {
            true => rules.first_turn_stones() - self.board.stone_count(),
            false => rules.turn_stones(),
        };
        if let Some(at) = double_three {
            let threes = handicap::threes(&mut self.board, rules, at, !self.turn.to_move);
            if !threes.contains(&true) {
                return refuse(
                    "the handicap's point holds no stone of the opponent's with a three",
                );
            }
            (self.turn.handicap, whole_turn) = (Handicap::Due { at, threes }, 2);
        } else if is_handicap_spent {
            self.turn.handicap = Handicap::Spent;
        }
        let left =
            Some(stones_left.unwrap_or(whole_turn)).filter(|left| (1..=whole_turn).contains(left));
        self.turn.stones_left = left.ok_or(IllegalSetup::StonesLeft(whole_turn))? as u16;
        Ok(())
    }
}
