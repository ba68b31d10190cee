//! The referee: points, boards, rule sets, games and opening protocols. Written to be read; it does no I/O, and
//! playing or undoing a move does not allocate. The fast boards of the search are tested against it, and
//! it is all that the proof checker shares with the solver.
//!
//! ```
//! use narabe_rules::{Color, Game, Status};
//!
//! let game = Game::parse("renju".parse()?, "h8 a1 i8 a2 j8 a3 k8 a4 l8")?;
//! assert_eq!(game.status(), Status::Won(Color::Black));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod action;
mod ban;
mod board;
mod capture;
mod color;
mod game;
mod handicap;
mod notation;
mod opening;
mod point;
mod row;
mod rule_name;
mod rule_set;
mod size;
mod status;
mod stone;
mod symmetry;

pub use action::{Action, IllegalMove, Move};
pub use ban::{Ban, Bans};
pub use board::Board;
pub use color::Color;
pub use game::{Game, IllegalSetup, Standing};
pub use handicap::Handicap;
pub use notation::{MAX_POSITION_BYTES, PositionError, normalise, parse_points, write_actions};
pub use opening::{BadProtocol, Opening, Seat, Task, Zone};
pub use point::{Direction, NotAPoint, Point};
pub use rule_name::BadRules;
pub use rule_set::{Overline, RuleSet};
pub use size::{BadSize, Size};
pub use status::{End, Status};
pub use symmetry::Symmetry;
