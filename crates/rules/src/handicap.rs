//! `+handicap`: the game's first double three is answered with two blocking stones.

use arrayvec::ArrayVec;

use crate::row::{Row, would_win};
use crate::{Board, Color, Point, RuleSet, Size};

/// Where a game stands with the handicap.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Handicap {
    /// Nobody has made a double three.
    #[default]
    Unused,
    /// The side to move is answering one.
    Due {
        /// The stone that made it.
        at: Point,
        /// For each [`Direction`](crate::Direction), whether its three is still to be stopped.
        threes: [bool; 4],
    },
    /// It has been answered.
    Spent,
}

/// The lines on which the stone of `color` on `at` has a three.
pub(crate) fn threes(board: &mut Board, rules: &RuleSet, at: Point, color: Color) -> [bool; 4] {
    if board.get(at) != Some(color) {
        return [false; 4];
    }
    Row::all(board, at, color).map(|row| {
        row.fours(board, rules) == 0 && row.straight_four_points(board, rules) != [None; 2]
    })
}

/// What a stone of the answering turn may stop.
pub(crate) struct ThreatsToBlock {
    at: Point,
    threes: [bool; 4],
    fives: ArrayVec<Point, { Size::MAX_SIDE * Size::MAX_SIDE }>,
}

impl ThreatsToBlock {
    #[inline]
    pub(crate) fn new(
        board: &mut Board,
        rules: &RuleSet,
        handicap: Handicap,
        attacker: Color,
    ) -> Option<ThreatsToBlock> {
        let Handicap::Due { at, threes } = handicap else { return None };
        let points = board.size().points();
        let fives = points.filter(|&point| would_win(board, rules, point, attacker)).collect();
        Some(ThreatsToBlock { at, threes, fives })
    }

    /// The handicap after the stone just played, if that stops a three or a five.
    pub(crate) fn after_block(
        &self,
        board: &mut Board,
        rules: &RuleSet,
        attacker: Color,
    ) -> Option<Handicap> {
        let now = threes(board, rules, self.at, attacker);
        let threes = std::array::from_fn(|line| self.threes[line] && now[line]);
        let stops_a_five = self.fives.iter().any(|&five| !would_win(board, rules, five, attacker));
        (threes != self.threes || stops_a_five).then_some(match threes.contains(&true) {
            true => Handicap::Due { at: self.at, threes },
            false => Handicap::Spent,
        })
    }
}
