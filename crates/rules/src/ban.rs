//! Renju's fouls (forbidden moves), and the bans `+no33` and `+no44`.

use std::fmt;

use arrayvec::ArrayVec;

use crate::row::{Row, stone_wins};
use crate::{Board, Color, Direction, Overline, Point, RuleSet};

/// Why a point is banned.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Ban {
    /// The stone would make a row longer than the winning length.
    Overline,
    /// The stone would make two fours.
    DoubleFour,
    /// The stone would make two threes.
    DoubleThree,
}

impl fmt::Display for Ban {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Ban::Overline => "overline",
            Ban::DoubleFour => "double-four",
            Ban::DoubleThree => "double-three",
        })
    }
}

/// Which double threats are banned.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Bans {
    /// Two threes with one stone.
    pub double_three: bool,
    /// Two fours with one stone.
    pub double_four: bool,
}

impl Bans {
    /// Nothing is banned.
    pub const NONE: Bans = Bans { double_three: false, double_four: false };
}

/// Whether a stone on `point` has enough others around it for any ban: those of a three on each of
/// two lines, or a whole row's on one. This spares most moves every other test.
pub(crate) fn is_crowded(board: &Board, rules: &RuleSet, point: Point, color: Color) -> bool {
    let length = rules.row_length();
    let threats = |direction| {
        let stones = 1 + board.partners(point, color, direction, length);
        usize::from(stones + 2 >= length) + usize::from(stones >= length)
    };
    threats(Direction::Across)
        + threats(Direction::Up)
        + threats(Direction::Rising)
        + threats(Direction::Falling)
        >= 2
}

/// The rows through a stone that have enough others on their line for a three.
fn busy_rows(board: &Board, rules: &RuleSet, point: Point, color: Color) -> ArrayVec<Row, 4> {
    let length = rules.row_length();
    let is_busy =
        |&direction: &Direction| board.partners(point, color, direction, length) + 3 >= length;
    Direction::ALL
        .into_iter()
        .filter(is_busy)
        .map(|line| Row::new(board, point, color, line))
        .collect()
}

/// The foul made by the stone on `point`, which wins nothing.
#[inline]
pub(crate) fn foul(board: &mut Board, rules: &RuleSet, point: Point, color: Color) -> Option<Ban> {
    if rules.overline(color) == Overline::Foul
        && Row::all(board, point, color).iter().any(|row| row.length > rules.row_length())
    {
        return Some(Ban::Overline);
    }
    double_threat(board, rules, point, color, rules.fouls(color), |board, next| {
        board.with_stone(next, color, |board| {
            !stone_wins(board, rules, next, color) && foul(board, rules, next, color).is_none()
        })
    })
}

/// The ban that refuses the stone on `point`, which wins nothing.
#[inline]
pub(crate) fn refusal(
    board: &mut Board,
    rules: &RuleSet,
    point: Point,
    color: Color,
) -> Option<Ban> {
    double_threat(board, rules, point, color, rules.illegal(color), |_, _| true)
}

/// For each line on which the stone on `point` looks like a three, its straight-four points.
pub(crate) fn apparent_threes(
    board: &mut Board,
    rules: &RuleSet,
    point: Point,
    color: Color,
) -> Vec<[Option<Point>; 2]> {
    let rows = busy_rows(board, rules, point, color).into_iter();
    let threes = rows.filter_map(|row| match row.fours(board, rules) {
        0 => Some(row.straight_four_points(board, rules)),
        _ => None,
    });
    threes.filter(|&points| points != [None; 2]).collect()
}

/// Adds every point that the ruling on the stone on `point` may read.
pub(crate) fn extend_relevance_zone(
    board: &mut Board,
    rules: &RuleSet,
    (point, color): (Point, Color),
    zone: &mut Vec<Point>,
) {
    let reach = rules.row_length() as isize;
    for direction in Direction::ALL {
        zone.extend((-reach..=reach).filter_map(|steps| point.step(direction, steps)));
    }
    let threes = apparent_threes(board, rules, point, color);
    if rules.fouls(color).double_three && threes.len() >= 2 {
        for &next in threes.iter().flatten().flatten() {
            board.with_stone(next, color, |board| {
                extend_relevance_zone(board, rules, (next, color), zone)
            });
        }
    }
}

/// A three counts only if `is_playable` accepts some point that makes it a straight four.
#[inline]
fn double_threat(
    board: &mut Board,
    rules: &RuleSet,
    point: Point,
    color: Color,
    bans: Bans,
    is_playable: impl Fn(&mut Board, Point) -> bool,
) -> Option<Ban> {
    if bans == Bans::NONE || !is_crowded(board, rules, point, color) {
        return None;
    }
    let mut fours = 0;
    let mut threes = [[None; 2]; 4];
    for (row, three) in busy_rows(board, rules, point, color).iter().zip(&mut threes) {
        match row.fours(board, rules) {
            0 => *three = row.straight_four_points(board, rules),
            count => fours += count,
        }
    }
    if bans.double_four && fours >= 2 {
        return Some(Ban::DoubleFour);
    }
    // Counting the apparent threes first spares most moves the recursion.
    let apparent = || threes.iter().filter(|points| points.iter().any(Option::is_some));
    let is_double_three = bans.double_three
        && apparent().count() >= 2
        && apparent()
            .filter(|points| points.iter().flatten().any(|&next| is_playable(board, next)))
            .nth(1)
            .is_some();
    is_double_three.then_some(Ban::DoubleThree)
}
