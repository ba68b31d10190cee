//! How a game ends.

use narabe_rules::{Color, End, Status};
use serde::{Deserialize, Serialize};

/// An end that the board does not show.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Decision {
    /// This colour gave up.
    Resignation(#[serde(with = "crate::state::color")] Color),
    /// This colour's flag fell.
    Time(#[serde(with = "crate::state::color")] Color),
    /// A draw was offered and accepted.
    Agreement,
}

/// Why a game is over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// By the rules of the game.
    OnBoard(End),
    /// By the players or the clock.
    Decided(Decision),
}

impl Ending {
    /// The result.
    pub fn status(self) -> Status {
        match self {
            Ending::OnBoard(end) => end.status(),
            Ending::Decided(Decision::Resignation(loser) | Decision::Time(loser)) => {
                Status::Won(!loser)
            }
            Ending::Decided(Decision::Agreement) => Status::Draw,
        }
    }
}
