use std::fmt;

use crate::{Ban, Color};

/// Whether a game goes on, and its result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// A player is to act.
    Ongoing,
    /// This colour has won.
    Won(Color),
    /// Nobody has.
    Draw,
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Status::Ongoing => f.write_str("ongoing"),
            Status::Won(color) => write!(f, "{color}-wins"),
            Status::Draw => f.write_str("draw"),
        }
    }
}

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    /// This colour has a winning row.
    Row(Color),
    /// This colour has captured five pairs.
    Pairs(Color),
    /// This colour played a foul, and lost.
    Foul(Color, Ban),
    /// No point is empty.
    FullBoard,
    /// Both players passed.
    Passes,
    /// A stone that would have won also cut the opponent's overline down to a five.
    BothWon,
}

impl End {
    /// The result.
    ///
    /// ```
    /// # use narabe_rules::*;
    /// assert_eq!(End::Foul(Color::Black, Ban::Overline).status(), Status::Won(Color::White));
    /// ```
    pub fn status(self) -> Status {
        match self {
            End::Row(color) | End::Pairs(color) => Status::Won(color),
            End::Foul(color, _) => Status::Won(!color),
            End::FullBoard | End::Passes | End::BothWon => Status::Draw,
        }
    }
}
