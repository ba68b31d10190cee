//! What a point sees along a line to one side.

use narabe_rules::{Color, Overline, RuleSet};

/// No stone further away changes what a stone makes.
pub(crate) const REACH: usize = 5;
/// Every way to fill a half has a code below this.
pub(crate) const CODES: usize = 1 << (2 * REACH);

/// Two bits of a line. An empty cell has both set, and all beyond the board's edge is zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cell {
    Wall,
    Black,
    White,
    Empty,
}

impl Cell {
    #[inline]
    pub(crate) const fn stone(color: Color) -> Cell {
        match color {
            Color::Black => Cell::Black,
            Color::White => Cell::White,
        }
    }

    /// The bits that turn an empty cell into a stone, and back.
    #[inline]
    pub(crate) const fn flip(color: Color) -> u64 {
        Cell::Empty as u64 ^ Cell::stone(color) as u64
    }
}

/// The cells outward from a point, the nearest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Half(pub(crate) [Cell; REACH]);

impl Half {
    /// The half whose nearest cell is in the lowest bits.
    pub(crate) fn from_code(code: usize) -> Half {
        let cells = [Cell::Wall, Cell::Black, Cell::White, Cell::Empty];
        Half(std::array::from_fn(|at| cells[code >> (2 * at) & 3]))
    }

    pub(crate) fn code(self) -> usize {
        self.0.iter().rev().fold(0, |code, &cell| code << 2 | cell as usize)
    }

    pub(crate) fn reversed(mut self) -> Half {
        self.0.reverse();
        self
    }

    pub(crate) fn with_colors_swapped(self) -> Half {
        Half(self.0.map(|cell| match cell {
            Cell::Black => Cell::White,
            Cell::White => Cell::Black,
            other => other,
        }))
    }

    /// The half with a wall for every cell that can matter to neither colour. So few are left that
    /// freestyle has 3,160 pairs of halves, and caro about 15,000.
    pub(crate) fn simplified(mut self, rules: &RuleSet) -> Half {
        let mut is_open = [true; 2];
        for (at, cell) in self.0.iter_mut().enumerate() {
            // The last cell is in no five through the point: it only lengthens or shuts one.
            let matters_to = |color: Color| {
                // To a row of six, which no rule shuts or forbids, an enemy stone is a wall.
                if rules.row_length() > REACH {
                    return is_open[color.index()] && *cell != Cell::stone(!color);
                }
                let lengthens =
                    *cell == Cell::stone(color) && rules.overline(color) != Overline::Wins;
                is_open[color.index()]
                    && (at + 1 < REACH || lengthens || rules.shut_rows_are_void())
            };
            if !Color::ALL.into_iter().any(matters_to) {
                *cell = Cell::Wall;
            }
            for color in Color::ALL {
                is_open[color.index()] &= *cell == Cell::Empty || *cell == Cell::stone(color);
            }
        }
        self
    }
}

/// The distinct simplified halves of a rule set, numbered in the order of their codes.
pub(crate) struct Halves {
    pub(crate) all: Vec<Half>,
    /// For every code, the number of its simplified half.
    pub(crate) numbers: [u8; CODES],
}

impl Halves {
    pub(crate) fn new(rules: &RuleSet) -> Halves {
        let simplified = |code| Half::from_code(code).simplified(rules).code();
        let codes: Vec<usize> = (0..CODES).filter(|&code| simplified(code) == code).collect();
        let number = |code| codes.partition_point(|&other| other < simplified(code));
        Halves {
            numbers: std::array::from_fn(|code| number(code).try_into().expect("at most 172")),
            all: codes.into_iter().map(Half::from_code).collect(),
        }
    }

    pub(crate) fn number(&self, half: Half) -> usize {
        self.numbers[half.code()].into()
    }
}
