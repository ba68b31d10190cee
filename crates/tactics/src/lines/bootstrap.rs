//! The hand-crafted evaluation (HCE) that plays the first games, before there is an NNUE: each empty
//! point scores by the best two shapes that a stone there would make, for the mover and for the opponent.

use narabe_net::{Lines, TAKEN_ROWS};
use narabe_rules::{Color, Point};

use super::evaluator::{Evaluate, GlobalFeatures};
use super::grid::{Edit, Grid};
use super::patterns::Patterns;
use super::shape::Shape;

/// Weights by shape: dead; a closed and an open one, two and three; four; open four; five; banned.
/// The rows are the mover's best and second-best line, then the opponent's.
pub type ShapeWeights = [[i16; Shape::COUNT]; 4];

/// What a point adds to the value's logit. Both tables are fitted by `narabe train --bootstrap`.
pub const VALUE: ShapeWeights = [
    [3, 4, -2, 1, 3, 12, 46, 96, 191, 0, -154],
    [0, -3, -2, 1, 21, 39, 125, 26, 6, 0, 0],
    [-1, 0, 2, 3, 1, -7, -32, -88, -190, 0, 159],
    [-1, 2, 3, -5, -21, -41, -79, -98, 37, 0, 0],
];

/// What makes up a point's policy logit.
pub const POLICY: ShapeWeights = [
    [33, 20, -38, 13, 209, 265, 734, 681, 2000, 0, 0],
    [-106, -58, 44, 58, 398, 489, 1463, 1200, 0, 0, 0],
    [-35, 13, -63, -66, 50, 122, 589, 683, 1319, 0, 569],
    [-62, -9, 71, 34, 272, 337, 743, 628, -115, 0, 0],
];

/// Which column of each row of a [`ShapeWeights`] applies to a point.
#[inline]
pub fn columns(patterns: &Patterns, lines: &Lines, mover: Color) -> [usize; 4] {
    let ([a, b], [c, d]) = (patterns.best_two(lines, mover), patterns.best_two(lines, !mover));
    [a, b, c, d].map(|shape| shape as usize)
}

#[inline]
fn score(table: &ShapeWeights, columns: [usize; 4]) -> i32 {
    table.iter().zip(columns).map(|(row, column)| i32::from(row[column])).sum()
}

/// What captured pairs add to the mover's value. Each is worth more than the last.
fn pairs(pairs: [u8; 2], mover: Color) -> i32 {
    const WORTH: [i32; 5] = [0, 110, 240, 410, 660];
    let [own, other] = [mover, !mover].map(|color| WORTH[usize::from(pairs[color.index()])]);
    own - other
}

/// The evaluation of one board.
#[derive(Clone)]
pub(crate) struct Bootstrap {
    /// The grid's lines after the last edit that was applied.
    lines: Vec<Lines>,
    /// With each colour to move, less the empty board's.
    values: [i32; 2],
}

impl Bootstrap {
    /// That of the empty board.
    pub(crate) fn new(empty: &Grid) -> Bootstrap {
        let mut lines = vec![[0; 4]; Point::INDICES];
        empty.empty.iter().for_each(|point| lines[point.index()] = empty.lines(point));
        Bootstrap { lines, values: [0; 2] }
    }

    fn set_row(&mut self, patterns: &Patterns, index: usize, direction: usize, row: u16) {
        let mut add = |lines: &Lines, sign: i32| {
            if lines.iter().all(|&row| row >= TAKEN_ROWS) {
                let [a, b, c, d] = columns(patterns, lines, Color::Black);
                self.values[0] += sign * score(&VALUE, [a, b, c, d]);
                self.values[1] += sign * score(&VALUE, [c, d, a, b]);
            }
        };
        let lines = &mut self.lines[index];
        add(lines, -1);
        lines[direction] = row;
        add(lines, 1);
    }
}

impl Evaluate for Bootstrap {
    fn apply(&mut self, grid: &Grid, edit: &Edit) {
        edit.changes().for_each(|it| self.set_row(&grid.patterns, it.index, it.direction, it.new));
    }

    fn revert(&mut self, grid: &Grid, edit: &Edit) {
        edit.changes().for_each(|it| self.set_row(&grid.patterns, it.index, it.direction, it.old));
    }

    fn value(&self, mover: Color, globals: Option<GlobalFeatures>) -> i32 {
        self.values[mover.index()] + globals.map_or(0, |globals| pairs(globals.0, mover))
    }

    fn policy(
        &self,
        grid: &Grid,
        (mover, _): (Color, Option<GlobalFeatures>),
        points: &[Point],
        logits: &mut [i32],
    ) {
        for (&point, logit) in points.iter().zip(logits) {
            *logit = score(&POLICY, columns(&grid.patterns, &grid.lines(point), mover));
        }
    }
}
