//! A club night: a round robin, as it is stored.

use std::time::Duration;

use narabe_view::{Answer, Problem};
use serde::{Deserialize, Serialize};

use crate::game::{Conditions, HalfPoints, IDLE_LIFETIME, Player};
use crate::round_robin;
use crate::store::PlayerId;

pub(crate) const MAX_PLAYERS: usize = 48;

#[derive(Serialize, Deserialize)]
pub(crate) struct Entrant {
    pub(crate) player: Player,
    pub(crate) has_withdrawn: bool,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Pairing {
    /// Places among the entrants, by seat.
    pub(crate) players: [usize; 2],
    /// None for a forfeit.
    pub(crate) game: Option<String>,
    pub(crate) result: Option<HalfPoints>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Club {
    pub(crate) title: String,
    pub(crate) conditions: Conditions,
    pub(crate) organiser: PlayerId,
    pub(crate) entrants: Vec<Entrant>,
    /// Those that have been started.
    pub(crate) rounds: Vec<Vec<Pairing>>,
    pub(crate) created_at: Duration,
}

impl Club {
    /// When it expires. Once it has begun, it is kept.
    pub(crate) fn due(&self) -> Option<Duration> {
        self.rounds.is_empty().then(|| self.created_at + IDLE_LIFETIME)
    }

    pub(crate) fn place_of(&self, player: PlayerId) -> Option<usize> {
        self.entrants.iter().position(|entrant| entrant.player.id == player)
    }

    /// By name, since a place on the list may have changed since the organiser saw it.
    pub(crate) fn place_named(&self, name: &str) -> Answer<usize> {
        let place = self.entrants.iter().position(|entrant| entrant.player.name == name);
        place.ok_or_else(|| Problem::missing("player"))
    }

    pub(crate) fn round_count(&self) -> usize {
        round_robin::rounds(self.entrants.len())
    }

    pub(crate) fn pairings(&self) -> impl Iterator<Item = &Pairing> {
        self.rounds.iter().flatten()
    }

    pub(crate) fn is_between_rounds(&self) -> bool {
        self.pairings().all(|pairing| pairing.result.is_some())
    }

    pub(crate) fn may_start_round(&self) -> bool {
        self.rounds.len() < self.round_count() && self.is_between_rounds()
    }

    /// Whether the result is news.
    pub(crate) fn record(&mut self, game: &str, result: HalfPoints) -> bool {
        let mut pairings = self.rounds.iter_mut().flatten();
        let pairing = pairings.find(|pairing| pairing.game.as_deref() == Some(game));
        pairing.is_some_and(|pairing| pairing.result.replace(result) != Some(result))
    }
}
