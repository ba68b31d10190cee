//! The referee: points, boards, rule sets and games. Written to be read; it does no I/O, and
//! playing or undoing a move does not allocate.
//!
//! ```
//! use narabe_rules::{Color, Game, Status};
//!
//! let game = Game::parse("renju".parse()?, "h8 a1 i8 a2 j8 a3 k8 a4 l8")?;
//! assert_eq!(game.status(), Status::Won(Color::Black));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod ban;
mod board;
mod color;
mod game;
mod notation;
mod point;
mod row;
mod rule_set;
mod size;

pub use ban::{Ban, Bans};
pub use board::Board;
pub use color::Color;
pub use game::{Game, IllegalMove, IllegalSetup, Move, Status};
pub use notation::{MAX_POSITION_BYTES, PositionError, parse_points};
pub use point::{Direction, NotAPoint, Point};
pub use rule_set::{Overline, RuleSet, UnknownRules};
pub use size::{BadSize, Size};
