use crate::{Point, Size};

/// A way to turn or mirror a board onto itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Symmetry {
    size: Size,
    /// From the lowest: mirror the columns, mirror the rows, exchange the two.
    bits: u8,
}

impl Symmetry {
    /// The eight of a square, or the four of any other board. The first changes nothing, and the
    /// second only exchanges left and right.
    pub fn all(size: Size) -> impl Iterator<Item = Symmetry> {
        let count = if size.width() == size.height() { 8 } else { 4 };
        (0..count).map(move |bits| Symmetry { size, bits })
    }

    /// Where a point of the board goes.
    pub fn apply(self, point: Point) -> Point {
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
