use std::fmt;

use narabe_rules::{Point, Size};

/// Two numbers as they were sent. Which point they name depends on the [`Dialect`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pair(pub i64, pub i64);

impl fmt::Display for Pair {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.0, self.1)
    }
}

/// Which manager is speaking. Both count from 0 at the top left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Dialect {
    /// Points are `column,row`.
    #[default]
    Gomocup,
    /// Points are `row,column`, and rule 2 is renju.
    Yixin,
}

/// A pair that names no point of the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}: the point is off the {1} board")]
pub struct OffBoard(Pair, Size);

impl Dialect {
    /// The point that a pair names.
    pub fn point(self, pair: Pair, size: Size) -> Result<Point, OffBoard> {
        let Pair(across, down) = self.column_first(pair);
        let point = || {
            let row = (size.height() - 1).checked_sub(down.try_into().ok()?)?;
            Point::new(across.try_into().ok()?, row).filter(|&point| size.contains(point))
        };
        point().ok_or(OffBoard(pair, size))
    }

    /// The pair that names a point.
    pub fn pair(self, point: Point, size: Size) -> Pair {
        let down = size.height() as i64 - 1 - point.row() as i64;
        self.column_first(Pair(point.column() as i64, down))
    }

    fn column_first(self, Pair(first, second): Pair) -> Pair {
        match self {
            Dialect::Gomocup => Pair(first, second),
            Dialect::Yixin => Pair(second, first),
        }
    }
}
