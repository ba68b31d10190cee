//! Who must act, and what they may do.

use std::{fmt, ops::Not};

use crate::{Point, Size};

/// A player, whichever colour they come to hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Seat {
    /// Acts first, and is Black until colours are chosen.
    A,
    /// The other player.
    B,
}

impl Seat {
    /// 0 for A and 1 for B, to index a pair.
    ///
    /// ```
    /// # use narabe_rules::*;
    /// assert_eq!(["first", "second"][Seat::B.index()], "second");
    /// ```
    pub const fn index(self) -> usize {
        self as usize
    }
}

impl Not for Seat {
    type Output = Seat;

    fn not(self) -> Seat {
        if self == Seat::A { Seat::B } else { Seat::A }
    }
}

impl fmt::Display for Seat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self, f)
    }
}

/// Where a stone may go. A square is named by its side, and centred on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Zone {
    /// On any point.
    Anywhere,
    /// Within this square.
    Within(u8),
    /// Outside it.
    Outside(u8),
}

impl Zone {
    pub(crate) fn contains(self, point: Point, size: Size) -> bool {
        let side = || {
            let centre = size.centre();
            1 + 2 * point.column().abs_diff(centre.column()).max(point.row().abs_diff(centre.row()))
        };
        match self {
            Zone::Anywhere => true,
            Zone::Within(square) => side() <= square.into(),
            Zone::Outside(square) => side() > square.into(),
        }
    }
}

impl fmt::Display for Zone {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Zone::Anywhere => f.write_str("anywhere"),
            Zone::Within(1) => f.write_str("in the centre"),
            Zone::Within(side) => write!(f, "within the central {side}×{side}"),
            Zone::Outside(side) => write!(f, "outside the central {side}×{side}"),
        }
    }
}

/// What the player to act must do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Task {
    /// Play a stone of their own colour.
    Play(Zone),
    /// Place a stone, knowing that the other player will choose a colour.
    Propose(Zone),
    /// Choose a colour.
    Choose {
        /// Or add so many stones, if this is not 0.
        or_add: u16,
        /// Or stay Black and offer so many 5th moves, if this is not 0.
        or_offer: u16,
    },
    /// Declare the number of 5th moves.
    Declare {
        /// The greatest number.
        most: u16,
    },
    /// Offer 5th moves.
    Offer {
        /// How many are still to come.
        left: u16,
    },
    /// Keep one of the offers.
    Keep,
}

/// In words that follow "must", with the notation for it.
impl fmt::Display for Task {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Task::Play(zone) | Task::Propose(zone) => write!(f, "place a stone {zone}"),
            Task::Choose { or_add, or_offer } => {
                f.write_str("choose a colour (black, white)")?;
                match (or_add, or_offer) {
                    (0, 0) => Ok(()),
                    (0, _) => write!(f, " or offer {or_offer} 5th moves (offer POINTS)"),
                    _ => write!(f, " or add {or_add} stone(s) (add POINTS)"),
                }
            }
            Task::Declare { most } => write!(f, "declare from 1 to {most} 5th moves (declare N)"),
            Task::Offer { left } => write!(f, "offer {left} more 5th move(s) (offer POINTS)"),
            Task::Keep => f.write_str("keep one of the offers (keep POINT)"),
        }
    }
}
