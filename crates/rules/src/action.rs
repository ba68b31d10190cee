//! What a player can do, and why it may be refused.

use std::{fmt, str::FromStr};

use crate::{Ban, Color, NotAPoint, Point, Size, Symmetry, Task, Zone};

/// One stone, or none.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Move {
    /// Put a stone on a point.
    Place(Point),
    /// Leave the board as it is, and end the turn.
    Pass,
}

impl Move {
    /// The point, unless this is a pass.
    ///
    /// ```
    /// # use narabe_rules::*;
    /// let h8: Point = "h8".parse()?;
    /// assert_eq!(Move::Place(h8).point(), Some(h8));
    /// assert_eq!(Move::Pass.point(), None);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub const fn point(self) -> Option<Point> {
        match self {
            Move::Place(point) => Some(point),
            Move::Pass => None,
        }
    }
}

impl From<Point> for Move {
    fn from(point: Point) -> Move {
        Move::Place(point)
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Move::Place(point) => point.fmt(f),
            Move::Pass => f.write_str("pass"),
        }
    }
}

/// A move, or a step of an opening protocol.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Action {
    /// A stone or a pass. Where colours are to be chosen, a stone takes the colour to move.
    Move(Move),
    /// Take this colour.
    Choose(Color),
    /// Add stones, and leave the choice of colours to the other player.
    Add,
    /// Name the number of 5th moves.
    Declare(u16),
    /// Offer one 5th move. Where colours are to be chosen, this takes Black.
    Offer(Point),
    /// Keep this one of the offers, as Black's stone.
    Keep(Point),
}

impl Action {
    /// What it does on the board, if anything.
    ///
    /// ```
    /// # use narabe_rules::*;
    /// let g7: Point = "g7".parse()?;
    /// assert_eq!(Action::Keep(g7).as_move(), Some(Move::Place(g7)));
    /// assert_eq!(Action::Offer(g7).as_move(), None);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub const fn as_move(self) -> Option<Move> {
        match self {
            Action::Move(played) => Some(played),
            Action::Keep(point) => Some(Move::Place(point)),
            _ => None,
        }
    }

    /// The point that it names, if any.
    ///
    /// ```
    /// # use narabe_rules::*;
    /// let g7: Point = "g7".parse()?;
    /// assert_eq!(Action::Offer(g7).point(), Some(g7));
    /// assert_eq!(Action::Add.point(), None);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub const fn point(self) -> Option<Point> {
        match self {
            Action::Move(Move::Place(point)) | Action::Offer(point) | Action::Keep(point) => {
                Some(point)
            }
            _ => None,
        }
    }

    /// The same on a board that is turned or mirrored.
    ///
    /// ```
    /// # use narabe_rules::*;
    /// let mirror = Symmetry::all(Size::new(15, 15)?).nth(1).unwrap();
    /// assert_eq!("offer a3".parse::<Action>()?.turned(mirror).to_string(), "offer o3");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn turned(self, symmetry: Symmetry) -> Action {
        match self {
            Action::Move(Move::Place(point)) => symmetry.apply(point).into(),
            Action::Offer(point) => Action::Offer(symmetry.apply(point)),
            Action::Keep(point) => Action::Keep(symmetry.apply(point)),
            other => other,
        }
    }
}

impl From<Move> for Action {
    fn from(played: Move) -> Action {
        Action::Move(played)
    }
}

impl From<Point> for Action {
    fn from(point: Point) -> Action {
        Action::Move(point.into())
    }
}

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Action::Move(played) => played.fmt(f),
            Action::Choose(color) => color.fmt(f),
            Action::Add => f.write_str("add"),
            Action::Declare(number) => write!(f, "declare {number}"),
            Action::Offer(point) => write!(f, "offer {point}"),
            Action::Keep(point) => write!(f, "keep {point}"),
        }
    }
}

/// Reads one action as it is displayed.
impl FromStr for Action {
    type Err = NotAPoint;

    fn from_str(text: &str) -> Result<Action, NotAPoint> {
        Ok(match text.split_once(' ').unwrap_or((text, "")) {
            ("pass", "") => Move::Pass.into(),
            ("black", "") => Action::Choose(Color::Black),
            ("white", "") => Action::Choose(Color::White),
            ("add", "") => Action::Add,
            ("declare", count) => Action::Declare(count.parse().map_err(|_| NotAPoint::Malformed)?),
            ("offer", point) => Action::Offer(point.parse()?),
            ("keep", point) => Action::Keep(point.parse()?),
            _ => text.parse::<Point>()?.into(),
        })
    }
}

/// Why an action is refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum IllegalMove {
    /// The game has ended.
    #[error("the game is over")]
    GameOver,
    /// The point lies outside the board.
    #[error("the point is off the {0} board")]
    OffBoard(Size),
    /// A stone stands there.
    #[error("the point is taken")]
    Taken,
    /// The rule set refuses this shape.
    #[error("a {0} is not allowed")]
    Banned(Ban),
    /// The rule set has no passes, or none this early.
    #[error("a pass is not allowed here")]
    Pass,
    /// Under gravity, the point below is empty.
    #[error("the stone would fall: the point below it is empty")]
    InTheAir,
    /// The opponent has a five that can be broken.
    #[error("only a capture that breaks the five is allowed")]
    LeavesFive,
    /// A stone of the handicap's turn does not block.
    #[error("a handicap stone must stop one of the threes or a five, or win")]
    StopsNothing,
    /// The opening protocol wants the stone elsewhere.
    #[error("the stone must go {0}")]
    OutOfZone(Zone),
    /// The opening protocol wants something else now.
    #[error("the player must {0}")]
    OutOfStep(Task),
    /// This 5th move is already on offer.
    #[error("the point is already offered")]
    OfferedTwice,
    /// It is this earlier offer over again, turned or mirrored.
    #[error("it gives the same position as the offer {0}, by symmetry")]
    Symmetric(Point),
    /// Only an offered 5th move can be kept.
    #[error("the point was not offered")]
    NotOffered,
}
