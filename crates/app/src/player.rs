//! Whoever plays the engine's side of a game.

use narabe_engine::{CannotSearch, Level};
use narabe_rules::{Action, Game};
use narabe_session::Clock;

use crate::{Budget, Control, Value};

/// What a player is asked to act on.
#[derive(Clone, Copy)]
pub struct Request<'a> {
    /// The position.
    pub game: &'a Game,
    /// How well to play.
    pub level: Level,
    /// With no limit, it is 20 s on a clock, and [`Budget::USUAL`] without one.
    pub budget: Budget,
    /// The player's own clock, of which a move takes a share.
    pub clock: Option<Clock>,
    /// Varies the lower levels, and the positions that are proposed.
    pub seed: u64,
}

/// What a player does.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Choice {
    /// At least one. They may stop within a turn, and then the player is asked again.
    pub actions: Vec<Action>,
    /// What the player expects, if it has searched at full strength.
    pub value: Option<Value>,
}

/// Something that can take a seat.
pub trait Player: Send {
    /// Acts for whoever must act.
    fn act(&mut self, request: Request, control: Control<()>) -> Result<Choice, CannotSearch>;
}
