//! The properties and the points that the reader and the writer share.

use narabe_rules::{Point, Size};

use crate::coordinates::{from_top_left, to_top_left};
use crate::text::excerpt;
use crate::{Mark, tag};

/// The properties of the root that are tags.
pub(super) const TAGS: [(&str, &str); 10] = [
    ("GN", tag::NAME),
    ("PB", tag::PLAYERS[0]),
    ("PW", tag::PLAYERS[1]),
    ("BR", tag::RATINGS[0]),
    ("WR", tag::RATINGS[1]),
    ("EV", tag::EVENT),
    ("RO", tag::ROUND),
    ("DT", tag::DATE),
    ("PC", tag::PLACE),
    ("GC", tag::SUMMARY),
];
pub(super) const SHAPES: [(&str, Mark); 4] =
    [("TR", Mark::Triangle), ("SQ", Mark::Square), ("CR", Mark::Circle), ("MA", Mark::Cross)];
/// The latest version of narabe's own properties, which a file states in `XV`. Version 2 adds `XO`,
/// and a game without that is written as version 1.
pub(super) const VERSION: u32 = 2;

/// Whether `tt` is a pass, and not a point.
pub(super) fn has_tt_pass(size: Size) -> bool {
    size.width().max(size.height()) <= 19
}

/// A property as a message quotes it.
pub(super) fn show(name: &str, value: &str) -> String {
    format!("{name}[{}]", excerpt(value))
}

/// Two letters from the top left; some programs write a point as we do.
pub(super) fn read_point(text: &str, size: Size) -> Option<Point> {
    match *text.trim().as_bytes() {
        [across, down] if across.is_ascii_alphabetic() && down.is_ascii_alphabetic() => {
            let [across, down] =
                [across, down].map(|letter| (letter.to_ascii_lowercase() - b'a').into());
            from_top_left(across, down, size)
        }
        _ => text.trim().parse().ok().filter(|&point| size.contains(point)),
    }
}

pub(super) fn letters(point: Point, size: Size) -> [char; 2] {
    <[usize; 2]>::from(to_top_left(point, size)).map(|at| char::from(b'a' + at as u8))
}
