//! Rows, and the fours and threes that lead to them.

use std::cmp::Ordering;

use crate::{Board, Color, Direction, Overline, Point, RuleSet};

/// The unbroken line of one colour through a stone.
#[derive(Clone, Copy)]
pub(crate) struct Row {
    through: Point,
    direction: Direction,
    color: Color,
    pub(crate) length: usize,
    /// How many of its stones lie before `through`, and how many after.
    runs: [u32; 2],
}

impl Row {
    /// The row through a stone of `color` that stands on `through`.
    #[inline(always)]
    pub(crate) fn new(board: &Board, through: Point, color: Color, direction: Direction) -> Row {
        let runs = board.runs(through, color, direction);
        Row { through, direction, color, length: (1 + runs[0] + runs[1]) as usize, runs }
    }

    /// The points just past each end, where a board could hold them.
    fn ends(&self) -> [Option<Point>; 2] {
        let [before, after] = self.runs.map(|run| run as isize + 1);
        [-before, after].map(|steps| self.through.step(self.direction, steps))
    }

    /// The four rows through a stone.
    #[inline]
    pub(crate) fn all(board: &Board, through: Point, color: Color) -> [Row; 4] {
        Direction::ALL.map(|direction| Row::new(board, through, color, direction))
    }

    #[inline(always)]
    pub(crate) fn wins(&self, board: &Board, rules: &RuleSet) -> bool {
        match self.length.cmp(&rules.row_length()) {
            Ordering::Less => false,
            Ordering::Equal => !(rules.shut_rows_are_void() && self.is_shut(board)),
            Ordering::Greater => rules.overline(self.color) == Overline::Wins,
        }
    }

    #[cold]
    fn is_shut(self, board: &Board) -> bool {
        self.ends().iter().all(|end| end.and_then(|end| board.get(end)) == Some(!self.color))
    }

    /// The fours on this line: none, one, or two as in `X.XXX.X`.
    pub(crate) fn fours(&self, board: &mut Board, rules: &RuleSet) -> usize {
        if self.is_straight_four(board, rules) { 1 } else { self.winning_ends(board, rules) }
    }

    /// The points that make this row a straight four; the line holds a three if there are any.
    pub(crate) fn straight_four_points(
        &self,
        board: &mut Board,
        rules: &RuleSet,
    ) -> [Option<Point>; 2] {
        self.ends_where(board, |board, longer| longer.is_straight_four(board, rules))
    }

    fn is_straight_four(&self, board: &mut Board, rules: &RuleSet) -> bool {
        self.length + 1 == rules.row_length() && self.winning_ends(board, rules) == 2
    }

    fn winning_ends(&self, board: &mut Board, rules: &RuleSet) -> usize {
        self.ends_where(board, |board, longer| longer.wins(board, rules)).iter().flatten().count()
    }

    /// The empty ends at which one more stone gives a row that passes the test.
    fn ends_where(
        &self,
        board: &mut Board,
        test: impl Fn(&mut Board, Row) -> bool,
    ) -> [Option<Point>; 2] {
        self.ends().map(|end| {
            end.filter(|&end| {
                board.is_empty_at(end)
                    && board.with_stone(end, self.color, |board| {
                        let longer = Row::new(board, self.through, self.color, self.direction);
                        test(board, longer)
                    })
            })
        })
    }
}

/// Whether a stone of `color` on `point`, be it there yet or not, is part of a winning row.
#[inline]
pub(crate) fn stone_wins(board: &Board, rules: &RuleSet, point: Point, color: Color) -> bool {
    let wins = |direction| Row::new(board, point, color, direction).wins(board, rules);
    // Spelt out, so that each direction's arithmetic is done by the compiler.
    wins(Direction::Across)
        || wins(Direction::Up)
        || wins(Direction::Rising)
        || wins(Direction::Falling)
}

/// Whether the point is empty, and a stone of `color` there would be part of a winning row.
pub(crate) fn would_win(board: &mut Board, rules: &RuleSet, point: Point, color: Color) -> bool {
    board.is_empty_at(point)
        && board.with_stone(point, color, |board| stone_wins(board, rules, point, color))
}

/// The stones of `color` that are part of a winning row.
pub(crate) fn winning_stones(
    board: &Board,
    rules: &RuleSet,
    color: Color,
) -> impl Iterator<Item = Point> {
    let wins =
        move |&(at, owner): &(Point, Color)| owner == color && stone_wins(board, rules, at, color);
    board.stones().filter(wins).map(|stone| stone.0)
}

/// Whether a winning row of `color` stands anywhere.
pub(crate) fn has_row(board: &Board, rules: &RuleSet, color: Color) -> bool {
    winning_stones(board, rules, color).next().is_some()
}
