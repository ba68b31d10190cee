use crate::{Point, RuleSet, Size};

/// A way to turn or mirror a board onto itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Symmetry {
    size: Size,
    /// From the lowest: mirror the columns, mirror the rows, exchange the two.
    bits: u8,
}

impl Symmetry {
    /// The board that it turns.
    ///
    /// ```
    /// # use narabe_rules::*;
    /// let size = Size::new(7, 6)?;
    /// assert_eq!(Symmetry::identity(size).size(), size);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn size(self) -> Size {
        self.size
    }

    /// The eight of a square, or the four of any other board. The first changes nothing, and the
    /// second only exchanges left and right.
    ///
    /// ```
    /// # use narabe_rules::*;
    /// assert_eq!(Symmetry::all(Size::new(15, 15)?).count(), 8);
    /// assert_eq!(Symmetry::all(Size::new(20, 9)?).count(), 4);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn all(size: Size) -> impl Iterator<Item = Symmetry> {
        let count = if size.width() == size.height() { 8 } else { 4 };
        (0..count).map(move |bits| Symmetry { size, bits })
    }

    /// Those that keep a game the same game: under gravity, up stays up.
    ///
    /// ```
    /// # use narabe_rules::*;
    /// assert_eq!(Symmetry::of(&RuleSet::RENJU).count(), 8);
    /// assert_eq!(Symmetry::of(&RuleSet::CONNECT4).count(), 2);
    /// ```
    pub fn of(rules: &RuleSet) -> impl Iterator<Item = Symmetry> + use<> {
        Symmetry::all(rules.size()).take(if rules.has_gravity() { 2 } else { usize::MAX })
    }

    /// The one that changes nothing.
    ///
    /// ```
    /// # use narabe_rules::*;
    /// let c2: Point = "c2".parse()?;
    /// assert_eq!(Symmetry::identity(Size::new(15, 15)?).apply(c2), c2);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn identity(size: Size) -> Symmetry {
        Symmetry { size, bits: 0 }
    }

    /// Its place in [`all`](Self::all), from 0.
    ///
    /// ```
    /// # use narabe_rules::*;
    /// assert!(Symmetry::of(&RuleSet::RENJU).map(Symmetry::number).eq(0..8));
    /// ```
    pub fn number(self) -> u8 {
        self.bits
    }

    /// This one first, and then the other.
    ///
    /// ```
    /// # use narabe_rules::*;
    /// let all: Vec<Symmetry> = Symmetry::of(&RuleSet::RENJU).collect();
    /// let half_turn = all[1].then(all[2]);
    /// assert_eq!(half_turn.apply("a1".parse()?).to_string(), "o15");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn then(self, other: Symmetry) -> Symmetry {
        let exchanged = other.bits & 4 | (other.bits & 1) << 1 | (other.bits & 2) >> 1;
        Symmetry {
            bits: self.bits ^ if self.bits & 4 == 0 { other.bits } else { exchanged },
            ..self
        }
    }

    /// The one that undoes it.
    ///
    /// ```
    /// # use narabe_rules::*;
    /// let c2: Point = "c2".parse()?;
    /// for symmetry in Symmetry::of(&RuleSet::RENJU) {
    ///     assert_eq!(symmetry.inverse().apply(symmetry.apply(c2)), c2);
    /// }
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn inverse(self) -> Symmetry {
        // Four of any symmetry in a row change nothing.
        self.then(self).then(self)
    }

    /// Where a point goes. One that is off the board stays.
    ///
    /// ```
    /// # use narabe_rules::*;
    /// let mirror = Symmetry::of(&RuleSet::RENJU).nth(1).unwrap();
    /// assert_eq!(mirror.apply("a3".parse()?).to_string(), "o3");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn apply(self, point: Point) -> Point {
        if self.bits == 0 || !self.size.contains(point) {
            return point;
        }
        let mirrored = |at: usize, side: usize, bit| match self.bits & bit {
            0 => at,
            _ => side - 1 - at,
        };
        let column = mirrored(point.column(), self.size.width(), 1);
        let row = mirrored(point.row(), self.size.height(), 2);
        let image =
            if self.bits & 4 == 0 { Point::new(column, row) } else { Point::new(row, column) };
        image.expect("a board's symmetries keep its points on it")
    }
}
