//! All of a session but its moves, in the form in which it is stored.

use std::time::Duration;

use narabe_rules::{Action, Seat};
use serde::{Deserialize, Serialize};

use crate::clock::Lag;
use crate::{Clock, Decision};

/// Who has a seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Occupant {
    /// A take-back stops at their last action.
    Person,
    /// A take-back passes over its actions.
    Engine,
}

/// What a [`Session`](crate::Session) has beside its game. Libraries hold it as JSON, so a change
/// needs a migration there.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct State {
    /// In seats A and B. Clocks too belong to the seats, and not to the colours.
    pub(crate) occupants: [Occupant; 2],
    pub(crate) clocks: Option<[Clock; 2]>,
    /// When the running clock was last read. It is always that of the player who must act.
    pub(crate) read_at: Option<Duration>,
    /// The most actions that the game has had. Only a turn beyond them earns an increment, so that
    /// taking back and playing again gains no time.
    pub(crate) furthest: usize,
    pub(crate) decision: Option<Decision>,
    /// Whether each seat's offer of a draw stands.
    pub(crate) offers_draw: [bool; 2],
    /// What redo restores, the next one last.
    pub(crate) undone: Vec<Undone>,
    /// Whether each seat asks for a take-back.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) offers_take_back: [bool; 2],
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) lag: Lag,
}

impl State {
    /// Before any action, with the clocks stopped.
    pub fn new(occupants: [Occupant; 2], clocks: Option<[Clock; 2]>) -> State {
        State {
            occupants,
            clocks,
            read_at: None,
            furthest: 0,
            decision: None,
            offers_draw: [false; 2],
            undone: vec![],
            offers_take_back: [false; 2],
            lag: Lag::default(),
        }
    }

    /// The same, with so much of each action's time free, for its way over a network.
    pub fn with_lag_allowance(self, allowance: Duration) -> State {
        State { lag: Lag::new(allowance), ..self }
    }

    /// The same, of a game that has been decided off the board.
    pub fn decided(self, decision: Option<Decision>) -> State {
        State { decision, ..self }
    }

    pub(crate) fn clock_mut(&mut self, seat: Seat) -> Option<&mut Clock> {
        self.clocks.as_mut().map(|clocks| &mut clocks[seat.index()])
    }
}

/// A game at one screen is stored without the fields that only remote players need.
fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// What one take-back took.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Undone {
    Actions(#[serde(with = "actions")] Vec<Action>),
    Decision(Decision),
}

/// In the usual notation.
mod actions {
    use serde::{Deserialize, Deserializer, Serializer, de::Error};

    use super::Action;

    pub(super) fn serialize<S: Serializer>(actions: &[Action], to: S) -> Result<S::Ok, S::Error> {
        to.collect_seq(actions.iter().map(Action::to_string))
    }

    pub(super) fn deserialize<'a, D: Deserializer<'a>>(from: D) -> Result<Vec<Action>, D::Error> {
        let words = Vec::<String>::deserialize(from)?;
        words.iter().map(|word| word.parse().map_err(D::Error::custom)).collect()
    }
}

/// By its name.
pub(crate) mod color {
    use narabe_rules::Color;
    use serde::{Deserialize, Deserializer, Serializer, de::Error};

    pub(crate) fn serialize<S: Serializer>(color: &Color, to: S) -> Result<S::Ok, S::Error> {
        to.collect_str(color)
    }

    pub(crate) fn deserialize<'a, D: Deserializer<'a>>(from: D) -> Result<Color, D::Error> {
        let name = String::deserialize(from)?;
        let color = Color::ALL.into_iter().find(|color| color.to_string() == name);
        color.ok_or(D::Error::custom("a colour is black or white"))
    }
}
