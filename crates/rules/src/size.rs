use std::{fmt, str::FromStr};

use crate::Point;

/// The width and height of a board, written `15` or `20x9`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size {
    width: u8,
    height: u8,
}

/// A board size that cannot be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a size is N or WxH, with each side from {} to {}", Size::MIN_SIDE, Size::MAX_SIDE)]
pub struct BadSize;

impl Size {
    /// The longest side: there is one letter a column.
    pub const MAX_SIDE: usize = 26;
    const MIN_SIDE: usize = 1;

    pub(crate) const fn of(width: u8, height: u8) -> Size {
        Size { width, height }
    }

    /// A board of this many columns and rows.
    ///
    /// ```
    /// # use narabe_rules::*;
    /// assert_eq!(Size::new(20, 9), "20x9".parse());
    /// assert_eq!(Size::new(27, 27), Err(BadSize));
    /// ```
    pub fn new(width: usize, height: usize) -> Result<Size, BadSize> {
        let sides = Self::MIN_SIDE..=Self::MAX_SIDE;
        if sides.contains(&width) && sides.contains(&height) {
            Ok(Size { width: width as u8, height: height as u8 })
        } else {
            Err(BadSize)
        }
    }

    /// The number of columns.
    ///
    /// ```
    /// # use narabe_rules::*;
    /// assert_eq!(RuleSet::CONNECT4.size().width(), 7);
    /// ```
    #[inline]
    pub const fn width(self) -> usize {
        self.width as usize
    }

    /// The number of rows.
    ///
    /// ```
    /// # use narabe_rules::*;
    /// assert_eq!(RuleSet::CONNECT4.size().height(), 6);
    /// ```
    #[inline]
    pub const fn height(self) -> usize {
        self.height as usize
    }

    /// The number of points.
    ///
    /// ```
    /// # use narabe_rules::*;
    /// assert_eq!(RuleSet::RENJU.size().area(), 225);
    /// ```
    #[inline]
    pub const fn area(self) -> usize {
        self.width() * self.height()
    }

    /// Whether the point lies on the board.
    ///
    /// ```
    /// # use narabe_rules::*;
    /// let size = Size::new(15, 15)?;
    /// assert!(size.contains("o15".parse()?));
    /// assert!(!size.contains("p1".parse()?));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub const fn contains(self, point: Point) -> bool {
        point.column() < self.width() && point.row() < self.height()
    }

    /// The middle point; on an even side, the later of the two.
    ///
    /// ```
    /// # use narabe_rules::*;
    /// assert_eq!(Size::new(15, 15)?.centre().to_string(), "h8");
    /// assert_eq!(Size::new(20, 20)?.centre().to_string(), "k11");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn centre(self) -> Point {
        Point::new(self.width() / 2, self.height() / 2).expect("the centre is on the board")
    }

    /// Every point, row by row from `a1`.
    ///
    /// ```
    /// # use narabe_rules::*;
    /// let points: Vec<Point> = Size::new(2, 2)?.points().collect();
    /// assert_eq!(points, parse_points("a1 b1 a2 b2")?);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn points(self) -> impl Iterator<Item = Point> {
        (0..self.height()).flat_map(move |row| {
            (0..self.width()).filter_map(move |column| Point::new(column, row))
        })
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}

impl FromStr for Size {
    type Err = BadSize;

    fn from_str(text: &str) -> Result<Size, BadSize> {
        let (width, height) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
        let side = |text: &str| text.trim().parse().map_err(|_| BadSize);
        Size::new(side(width)?, side(height)?)
    }
}
