//! What a match makes of a time control.

use std::time::Duration;

use narabe_session::{Clock, TimeControl};

/// A move's limit when there is no clock, as at fixed nodes, so that no engine can hang a match.
const LIMIT_WITHOUT_CLOCK: Duration = Duration::from_secs(30);

/// What an engine is told that a move may take.
pub(crate) fn move_limit(control: TimeControl) -> Duration {
    control.per_move.or(control.game).unwrap_or(LIMIT_WITHOUT_CLOCK)
}

/// An engine's clock for one game.
pub(crate) fn for_game(mut control: TimeControl, margin: Duration) -> Clock {
    if control.game.is_none() {
        control.per_move = Some(move_limit(control));
    }
    Clock::with_margin(control, margin)
}
