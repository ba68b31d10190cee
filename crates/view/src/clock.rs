//! Clocks, as they are chosen and as they are shown.

use std::time::Duration;

use narabe_rules::Seat;
use narabe_session::{Clock, Session};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// In seconds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct TimeControl {
    pub seconds: u32,
    pub increment: u32,
}

impl TimeControl {
    pub fn clock(self) -> Clock {
        let [game, increment] =
            [self.seconds, self.increment].map(|seconds| Duration::from_secs(seconds.into()));
        Clock::new(narabe_session::TimeControl { game: Some(game), per_move: None, increment })
    }
}

/// By seat.
#[derive(Serialize, TS)]
pub struct ClockFaces {
    milliseconds: [u64; 2],
    running: Option<usize>,
}

impl ClockFaces {
    /// None in a game without clocks.
    pub fn of(session: &Session) -> Option<ClockFaces> {
        let left = |seat| Some(session.clock(seat)?.left()?.as_millis() as u64);
        Some(ClockFaces {
            milliseconds: [left(Seat::A)?, left(Seat::B)?],
            running: session.running().map(Seat::index),
        })
    }
}
