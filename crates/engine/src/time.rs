//! Time management: a soft limit between iterations, and a hard limit within them.

use std::time::Duration;

/// Kept back from the game's clock for the pipe, the manager and a busy machine, over all moves.
const GAME_RESERVE: Duration = Duration::from_millis(250);
/// Kept back from a move's limit, with a quarter of the limit up to [`MAX_MOVE_RESERVE`].
const MOVE_RESERVE: Duration = Duration::from_millis(15);
const MAX_MOVE_RESERVE: Duration = Duration::from_millis(200);
/// A move aims for this share of the time left: most games are decided early.
const MOVES_AHEAD: u32 = 18;
/// And never takes more than this share.
const MOVES_AHEAD_AT_LEAST: u32 = 5;

/// The limits that a game puts on the next move.
#[derive(Clone, Copy, Debug, Default)]
pub struct GameClock {
    /// The limit for one move.
    pub per_move: Option<Duration>,
    /// What is left for the rest of the game.
    pub left: Option<Duration>,
    /// What is added after each move.
    pub increment: Duration,
}

/// The time for one search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TimeBudget {
    /// The soft limit: no new depth starts after this, give or take how settled the best move is.
    usual: Duration,
    /// The hard limit.
    most: Duration,
    /// In a game, the only move that does not lose is played at once.
    pub(crate) is_game: bool,
}

impl TimeBudget {
    /// All of this time, unless the result is proved sooner.
    pub fn exactly(time: Duration) -> TimeBudget {
        TimeBudget { usual: Duration::MAX, most: time, is_game: false }
    }

    /// A share of a game's time, with a margin so that the clock never runs out.
    pub fn for_game(clock: GameClock) -> TimeBudget {
        let most = clock.per_move.map_or(Duration::MAX, |limit| {
            limit.saturating_sub((MOVE_RESERVE + limit / 4).min(MAX_MOVE_RESERVE))
        });
        let Some(left) = clock.left else {
            return TimeBudget { usual: most, most, is_game: true };
        };
        let left = left.saturating_sub(GAME_RESERVE);
        let share = |moves| (left / moves).saturating_add(clock.increment / 2).min(left / 2);
        let most = most.min(share(MOVES_AHEAD_AT_LEAST));
        TimeBudget { usual: share(MOVES_AHEAD), most, is_game: true }
    }

    /// The time after which the search is cut off.
    pub fn most(&self) -> Duration {
        self.most
    }

    /// The time for work that cannot tell how settled it is.
    pub fn planned(&self) -> Duration {
        const DAY: Duration = Duration::from_secs(24 * 3600);
        self.usual.min(self.most).min(DAY)
    }

    /// Whether to start another depth, when the best move has been stable for so many, and the
    /// score has just dropped by so many logits.
    pub(crate) fn allows_another_depth(
        &self,
        elapsed: Duration,
        stability: u32,
        drop: f64,
    ) -> bool {
        let doubt = (1.4 - 0.1 * f64::from(stability.min(8))) * (1.0 + 2.0 * drop.clamp(0.0, 0.5));
        elapsed.as_secs_f64() < self.usual.as_secs_f64() * doubt
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_full_board_of_slowest_moves_stays_within_the_clock() {
        for start in [0, 50, 1_000, 6_000, 180_000].map(Duration::from_millis) {
            let mut left = start;
            for _ in 0..26 * 26 / 2 {
                left -=
                    TimeBudget::for_game(GameClock { left: Some(left), ..Default::default() }).most;
            }
            assert!(left >= GAME_RESERVE.min(start));
        }
    }

    #[test]
    fn a_move_ends_before_its_limit_whatever_the_increment() {
        let millis = Duration::from_millis;
        for (limit, most) in [(0, 0), (100, 60), (1_000, 800), (30_000, 29_800)] {
            let per_move = Some(millis(limit));
            let increment = Duration::MAX;
            let clock = GameClock { per_move, left: Some(Duration::MAX), increment };
            assert_eq!(TimeBudget::for_game(clock).most, millis(most));
        }
    }
}
