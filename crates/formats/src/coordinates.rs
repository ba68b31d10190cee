//! Most formats count rows from the top, and we count from the bottom.

use narabe_rules::{Point, Size};

/// The point in a column and a row, both from 0 at the top left.
pub(crate) fn from_top_left(column: i64, row: i64, size: Size) -> Option<Point> {
    let row = (size.height() - 1).checked_sub(row.try_into().ok()?)?;
    Point::new(column.try_into().ok()?, row).filter(|&point| size.contains(point))
}

/// The column and the row of a point, likewise.
pub(crate) fn to_top_left(point: Point, size: Size) -> (usize, usize) {
    (point.column(), size.height() - 1 - point.row())
}
