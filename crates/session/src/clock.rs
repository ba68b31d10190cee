//! One player's clock.

use std::fmt;
use std::time::Duration;

use serde::{Deserialize, Serialize};

/// A player's time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct TimeControl {
    /// For all their moves of a game.
    pub game: Option<Duration>,
    /// For each move.
    pub per_move: Option<Duration>,
    /// Added to the game's time after each turn (a Fischer increment).
    pub increment: Duration,
}

/// `GAME/MOVE+INCREMENT` in seconds; 0 is no limit.
impl fmt::Display for TimeControl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let seconds = |time: Option<Duration>| time.unwrap_or_default().as_secs_f64();
        write!(f, "{}/{}", seconds(self.game), seconds(self.per_move))?;
        if !self.increment.is_zero() {
            write!(f, "+{}", self.increment.as_secs_f64())?;
        }
        Ok(())
    }
}

/// One player's time in one game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Clock {
    /// Its `game` is all the time that has been granted so far.
    control: TimeControl,
    margin: Duration,
    used: Duration,
    used_for_move: Duration,
}

impl Clock {
    /// A clock whose flag falls as soon as a limit is passed.
    pub fn new(control: TimeControl) -> Clock {
        Clock::with_margin(control, Duration::ZERO)
    }

    /// A clock whose limits may be overrun by a margin. The game's margin is granted once, not for
    /// each move.
    pub fn with_margin(control: TimeControl, margin: Duration) -> Clock {
        Clock { control, margin, used: Duration::ZERO, used_for_move: Duration::ZERO }
    }

    /// The game's time that is left, if that has a limit.
    pub fn left(&self) -> Option<Duration> {
        self.control.game.map(|granted| granted.saturating_sub(self.used))
    }

    /// The time that is left for this move, if moves have a limit.
    pub fn left_for_move(&self) -> Option<Duration> {
        self.control.per_move.map(|limit| limit.saturating_sub(self.used_for_move))
    }

    /// What is added after each turn.
    pub fn increment(&self) -> Duration {
        self.control.increment
    }

    /// The time after which the flag falls; `Duration::MAX` with no limit.
    pub fn allowance(&self) -> Duration {
        [(self.control.game, self.used), (self.control.per_move, self.used_for_move)]
            .into_iter()
            .filter_map(|(limit, used)| {
                Some(limit?.saturating_add(self.margin).saturating_sub(used))
            })
            .min()
            .unwrap_or(Duration::MAX)
    }

    /// Whether the time was there to spend. If not, the clock stops where its flag fell.
    pub(crate) fn spend(&mut self, time: Duration) -> bool {
        let spent = time.min(self.allowance());
        self.used = self.used.saturating_add(spent);
        self.used_for_move = self.used_for_move.saturating_add(spent);
        spent == time
    }

    pub(crate) fn start_move(&mut self) {
        self.used_for_move = Duration::ZERO;
    }

    pub(crate) fn add_increment(&mut self) {
        let increment = self.control.increment;
        self.control.game = self.control.game.map(|granted| granted.saturating_add(increment));
    }

    /// Leaves at least so much of the game's time, and all of the move's.
    pub(crate) fn top_up(&mut self, least: Duration) {
        let least = self.used.saturating_add(least);
        self.control.game = self.control.game.map(|granted| granted.max(least));
        self.start_move();
    }
}

/// The time at the start of each action that is not charged. What is not used is not saved up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Lag {
    allowance: Duration,
    pub(crate) left: Duration,
}

impl Lag {
    pub(crate) fn new(allowance: Duration) -> Lag {
        Lag { allowance, left: allowance }
    }

    pub(crate) fn start_move(&mut self) {
        self.left = self.allowance;
    }

    /// Gives what is to be charged of a time.
    pub(crate) fn deduct(&mut self, time: Duration) -> Duration {
        let free = time.min(self.left);
        self.left -= free;
        time - free
    }
}
