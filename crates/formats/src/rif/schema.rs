//! The names that the reader and the writer share.

use crate::tag;

/// A game's attributes that are kept as text. What a number in `alt` means is not known.
pub(super) const TAGS: [(&str, &str); 5] = [
    ("round", tag::ROUND),
    ("alt", tag::FIFTHS),
    ("swap", tag::SWAPS),
    ("btime", "black minutes"),
    ("wtime", "white minutes"),
];
/// The tag for the name of a game's rule, such as `Taraguchi-10`.
pub(super) const RULE: &str = "rules";
/// A rule's category.
pub(super) const RENJU: &str = "1";
pub(super) const GOMOKU: &str = "2";
