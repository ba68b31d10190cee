use std::{fmt, str::FromStr};

use crate::Size;

/// A point, written as a column letter and a row number: `a1` is bottom left.
///
/// ```
/// use narabe_rules::Point;
///
/// assert_eq!("H8".parse().ok(), Point::new(7, 7));
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Point(u16);

impl Point {
    /// The distance between the indices of a point and the one above it.
    pub const STRIDE: usize = 32;
    /// One more than any [`index`](Self::index).
    pub const INDICES: usize = Self::STRIDE * Self::STRIDE;

    /// The point in a column and a row, both from 0; `None` if no board is that large.
    ///
    /// ```
    /// # use narabe_rules::*;
    /// assert_eq!(Point::new(0, 14), Some("a15".parse()?));
    /// assert_eq!(Point::new(26, 0), None);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub const fn new(column: usize, row: usize) -> Option<Point> {
        if column < Size::MAX_SIDE && row < Size::MAX_SIDE {
            Some(Point((row * Self::STRIDE + column) as u16))
        } else {
            None
        }
    }

    /// The point with this [`index`](Self::index), if there is one.
    ///
    /// ```
    /// # use narabe_rules::*;
    /// assert_eq!(Point::from_index(Point::STRIDE + 2), Some("c2".parse()?));
    /// assert_eq!(Point::from_index(Point::STRIDE - 1), None);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub const fn from_index(index: usize) -> Option<Point> {
        Self::new(index % Self::STRIDE, index / Self::STRIDE)
    }

    /// A number for table look-ups, the same on every board size.
    ///
    /// ```
    /// # use narabe_rules::*;
    /// let h8: Point = "h8".parse()?;
    /// assert_eq!(h8.index(), 7 * Point::STRIDE + 7);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub const fn index(self) -> usize {
        // The remainder changes nothing, but spares every table its bounds check.
        self.0 as usize % Self::INDICES
    }

    /// The column, from 0 at the left.
    ///
    /// ```
    /// # use narabe_rules::*;
    /// assert_eq!("c10".parse::<Point>()?.column(), 2);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub const fn column(self) -> usize {
        self.index() % Self::STRIDE
    }

    /// The row, from 0 at the bottom.
    ///
    /// ```
    /// # use narabe_rules::*;
    /// assert_eq!("c10".parse::<Point>()?.row(), 9);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub const fn row(self) -> usize {
        self.index() / Self::STRIDE
    }

    /// The point some steps along a line (backwards if negative), if any board holds it.
    ///
    /// ```
    /// # use narabe_rules::*;
    /// let b2: Point = "b2".parse()?;
    /// assert_eq!(b2.step(Direction::Rising, 2), Some("d4".parse()?));
    /// assert_eq!(b2.step(Direction::Across, -2), None);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub const fn step(self, direction: Direction, steps: isize) -> Option<Point> {
        let (across, up) = direction.unit();
        Self::new(
            self.column().wrapping_add_signed(across * steps),
            self.row().wrapping_add_signed(up * steps),
        )
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", char::from(b'a' + self.column() as u8), self.row() + 1)
    }
}

impl fmt::Debug for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// Text that names no point.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NotAPoint {
    /// It is not a letter followed by a number.
    #[error("not a point: write a column letter and a row number, such as h8")]
    Malformed,
    /// No board has that row.
    #[error("the point is off the board: rows count from 1, up to {}", Size::MAX_SIDE)]
    NoSuchRow,
}

impl FromStr for Point {
    type Err = NotAPoint;

    fn from_str(text: &str) -> Result<Point, NotAPoint> {
        let [letter, digits @ ..] = text.as_bytes() else { return Err(NotAPoint::Malformed) };
        if !letter.is_ascii_alphabetic()
            || digits.is_empty()
            || !digits.iter().all(u8::is_ascii_digit)
        {
            return Err(NotAPoint::Malformed);
        }
        let column = usize::from(letter.to_ascii_lowercase() - b'a');
        let row = text[1..].parse::<usize>().ok().and_then(|number| number.checked_sub(1));
        row.and_then(|row| Point::new(column, row)).ok_or(NotAPoint::NoSuchRow)
    }
}

/// One of the four lines through a point.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    /// Left to right.
    Across,
    /// Bottom to top.
    Up,
    /// Bottom left to top right.
    Rising,
    /// Top left to bottom right.
    Falling,
}

impl Direction {
    /// All four, in the order of their declaration.
    pub const ALL: [Direction; 4] = [Self::Across, Self::Up, Self::Rising, Self::Falling];

    /// How one step changes the column and the row.
    ///
    /// ```
    /// # use narabe_rules::*;
    /// assert_eq!(Direction::Falling.unit(), (1, -1));
    /// ```
    #[inline]
    pub const fn unit(self) -> (isize, isize) {
        match self {
            Self::Across => (1, 0),
            Self::Up => (0, 1),
            Self::Rising => (1, 1),
            Self::Falling => (1, -1),
        }
    }
}
