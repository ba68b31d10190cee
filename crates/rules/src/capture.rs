//! Captured pairs, and the fives that a capture can break.

use crate::row::has_row;
use crate::{Board, Color, Direction, Point, RuleSet};

/// The pairs that one stone captures: a bit for each of the eight directions from it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Captures(u8);

impl Captures {
    #[inline]
    fn by(board: &Board, rules: &RuleSet, point: Point, color: Color) -> Captures {
        let holds = |way, steps, color| {
            along(point, way, steps).and_then(|point| board.get(point)) == Some(color)
        };
        let closes =
            |&way: &u8| holds(way, 1, !color) && holds(way, 2, !color) && holds(way, 3, color);
        match rules.has_captures() {
            true => Captures((0..8).filter(closes).map(|way| 1 << way).sum()),
            false => Captures::default(),
        }
    }

    #[inline]
    pub(crate) fn pairs(self) -> u8 {
        self.0.count_ones() as u8
    }

    pub(crate) fn stones(self, by: Point) -> impl Iterator<Item = Point> {
        let ways = (0..8 - self.0.leading_zeros() as u8).filter(move |way| self.0 >> way & 1 == 1);
        ways.flat_map(move |way| [1, 2].map(|steps| along(by, way, steps))).flatten()
    }
}

fn along(point: Point, way: u8, steps: isize) -> Option<Point> {
    point.step(Direction::ALL[usize::from(way / 2)], if way & 1 == 0 { steps } else { -steps })
}

/// Puts a stone, and removes what it captures.
#[inline]
pub(crate) fn make(board: &mut Board, rules: &RuleSet, point: Point, color: Color) -> Captures {
    let captures = Captures::by(board, rules, point, color);
    board.put(point, color);
    if captures.pairs() > 0 {
        captures.stones(point).for_each(|stone| board.lift(stone, !color));
    }
    captures
}

#[inline]
pub(crate) fn unmake(board: &mut Board, point: Point, color: Color, captures: Captures) {
    if captures.pairs() > 0 {
        captures.stones(point).for_each(|stone| board.put(stone, !color));
    }
    board.lift(point, color);
}

/// Asks a question after a stone and its captures.
pub(crate) fn after<T>(
    board: &mut Board,
    rules: &RuleSet,
    (point, color): (Point, Color),
    question: impl FnOnce(&mut Board, Captures) -> T,
) -> T {
    let captures = make(board, rules, point, color);
    let answer = question(board, captures);
    unmake(board, point, color, captures);
    answer
}

/// Whether the rules let a capture break the owner's five, and one would leave them none.
pub(crate) fn can_break(board: &mut Board, rules: &RuleSet, owner: Color) -> bool {
    rules.fives_can_be_broken()
        && board.size().points().any(|point| {
            board.is_empty_at(point)
                && after(board, rules, (point, !owner), |board, captures| {
                    captures.pairs() > 0 && !has_row(board, rules, owner)
                })
        })
}
