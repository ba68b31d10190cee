//! The evaluation that plays the first games, before there is a network: each empty point scores
//! by the best two shapes that a stone there would make, for the mover and for the opponent.

use narabe_net::{Change, Lines, TAKEN};
use narabe_rules::Color;

use super::patterns::Patterns;
use super::shape::Shape;

/// Weights by shape: dead; a closed and an open one, two and three; four; open four; five; banned.
/// The rows are the mover's best and second-best line, then the opponent's.
pub type Table = [[i16; Shape::COUNT]; 4];

/// What a point adds to the value's logit. `narabe train --bootstrap` fits both tables to games.
pub const VALUE: Table = [
    [0, 0, 0, 2, 8, 10, 35, 40, 300, 0, 0],
    [0, 0, 0, 2, 12, 16, 250, 300, 0, 0, 0],
    [0, 0, 0, -2, -6, -8, -22, -25, -40, 0, 0],
    [0, 0, 0, -2, -8, -10, -60, -70, 0, 0, 0],
];

/// What makes up a point's policy logit.
pub const POLICY: Table = [
    [0, 0, 50, 150, 400, 400, 700, 400, 2000, 0, 0],
    [0, 0, 50, 150, 400, 400, 1200, 1200, 0, 0, 0],
    [0, 0, 30, 100, 250, 250, 550, 450, 900, 0, 0],
    [0, 0, 30, 100, 250, 250, 700, 700, 0, 0, 0],
];

/// Which column of each row of a [`Table`] applies to a point.
#[inline]
pub fn columns(patterns: &Patterns, lines: &Lines, mover: Color) -> [usize; 4] {
    let ([a, b], [c, d]) = (patterns.best_two(lines, mover), patterns.best_two(lines, !mover));
    [a, b, c, d].map(|shape| shape as usize)
}

#[inline]
pub(super) fn score(table: &Table, columns: [usize; 4]) -> i32 {
    table.iter().zip(columns).map(|(row, column)| i32::from(row[column])).sum()
}

/// The value with each colour to move, after these changes.
pub(super) fn update(patterns: &Patterns, mut values: [i32; 2], changes: &[Change]) -> [i32; 2] {
    let mut add = |lines: &Lines, sign: i32| {
        let [a, b, c, d] = columns(patterns, lines, Color::Black);
        values[0] += sign * score(&VALUE, [a, b, c, d]);
        values[1] += sign * score(&VALUE, [c, d, a, b]);
    };
    for &Change { lines: before @ [_, a, b, c], row } in changes {
        add(&before, -1);
        if row != TAKEN {
            add(&[row, a, b, c], 1);
        }
    }
    values
}
