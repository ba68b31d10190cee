use std::time::Duration;

use narabe_session::{Clock, TimeControl};
use serde::{Deserialize, Serialize};

use crate::{Launch, Protocol};

/// A move's limit when there is no clock, as at fixed nodes, so that no engine can hang a match.
const LIMIT_WITHOUT_CLOCK: Duration = Duration::from_secs(30);

/// An engine, with its time control and its limits.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Player {
    /// Its name in tables and records.
    pub name: String,
    /// How to start it.
    pub launch: Launch,
    /// How to speak to it.
    pub protocol: Protocol,
    /// Its clock.
    pub time: TimeControl,
    /// Sent as `INFO max_node`.
    pub nodes: Option<u64>,
    /// Sent as `INFO max_depth`.
    pub depth: Option<u64>,
    /// Sent as `INFO thread_num`.
    pub threads: u64,
    /// The bytes that it and its children may hold, or else it forfeits.
    pub memory: Option<u64>,
    /// Further `INFO` keys and values.
    pub options: Vec<(String, String)>,
}

impl Player {
    /// Its clock for one game, which it may overrun by the margin.
    pub fn clock(&self, margin: Duration) -> Clock {
        let mut control = self.time;
        if control.game.is_none() {
            control.per_move = Some(self.move_limit());
        }
        Clock::with_margin(control, margin)
    }

    /// What it is told that a move may take.
    pub(crate) fn move_limit(&self) -> Duration {
        self.time.per_move.or(self.time.game).unwrap_or(LIMIT_WITHOUT_CLOCK)
    }
}
