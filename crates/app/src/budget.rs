//! What a user allows a search.

use std::time::Duration;

use narabe_engine::{GameClock, Limits, TimeBudget};
use narabe_session::Clock;

/// A search ends at the first of these.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Budget {
    /// The time.
    pub time: Option<Duration>,
    /// The moves made on the board.
    pub nodes: Option<u64>,
    /// The last depth.
    pub depth: Option<u32>,
}

impl Budget {
    /// For an analysis that is given no limit.
    pub const USUAL: Budget = Budget::time(Duration::from_secs(5));

    /// For a move against a person that is given no limit: the most of its clock, however long that is.
    pub(crate) const ON_A_CLOCK: Budget = Budget::time(Duration::from_secs(20));

    /// Only a time.
    pub const fn time(time: Duration) -> Budget {
        Budget { time: Some(time), nodes: None, depth: None }
    }

    /// Only so many nodes.
    pub const fn nodes(nodes: u64) -> Budget {
        Budget { time: None, nodes: Some(nodes), depth: None }
    }

    /// Itself, unless it has no limit at all.
    pub fn or(self, usual: Budget) -> Budget {
        if self == Budget::default() { usual } else { self }
    }

    /// For a search that uses all of its time.
    pub fn limits(self) -> Limits {
        let Budget { time, nodes, depth } = self;
        Limits { time: time.map(TimeBudget::exactly), nodes, depth, ..Limits::default() }
    }

    /// For a move of a game, which takes a share of the clock.
    pub(crate) fn limits_on(self, clock: &Clock) -> Limits {
        let per_move = self.time.into_iter().chain(clock.left_for_move()).min();
        let clock = GameClock { per_move, left: clock.left(), increment: clock.increment() };
        Limits { time: Some(TimeBudget::for_game(clock)), ..self.limits() }
    }
}

/// A plain number is seconds.
pub fn parse_time(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    let time = seconds.or_else(|| humantime::parse_duration(&text.to_lowercase()).ok());
    time.ok_or("give a time such as 500ms, 10s, 2m or 1h")
}

/// A plain number is bytes; K, M, G and T are powers of 1,024.
pub fn parse_memory(text: &str) -> Result<usize, &'static str> {
    let text = text.to_lowercase();
    let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    let unit = unit.trim_end_matches('b').trim_end_matches('i');
    let power = ["", "k", "m", "g", "t"].iter().position(|known| *known == unit);
    let number = number.trim().parse::<f64>().ok().filter(|&number| number > 0.0);
    let bytes = number.zip(power).map(|(number, power)| number * 1024f64.powi(power as i32));
    bytes.map(|bytes| bytes as usize).ok_or("give an amount such as 512M or 2G")
}
