//! What a reader is told about a file.

use narabe_rules::{Opening, RuleSet, Size};

use crate::{Encoding, Format};

/// What the user knows of a file. Whatever is left out is found from the file, or guessed.
#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    /// Overrides the file's content and name.
    pub format: Option<Format>,
    /// Overrides the guess, but not a byte-order mark.
    pub encoding: Option<Encoding>,
    /// Overrides the file's rule set, but not its size.
    pub rules: Option<RuleSet>,
    /// For a file that states none.
    pub size: Option<Size>,
    /// For a list of moves that has its steps.
    pub opening: Option<Opening>,
}
