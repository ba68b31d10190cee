//! Scores. An evaluation is a logit times [`LOGIT`]; beyond every evaluation lie the mate scores.

use std::fmt;

use narabe_tactics::LOGIT;

pub(crate) const DRAW: i32 = 0;
pub(crate) const MAX_EVAL: i32 = 16 * LOGIT;
const MATE: i32 = 30_000;
pub(crate) const INFINITE: i32 = MATE + 1;
/// Leaves room for a win longer than any game.
const SLOWEST_WIN: i32 = MATE - 2_000;

pub(crate) const fn win_in(stones: usize) -> i32 {
    MATE - stones as i32
}

pub(crate) const fn loss_in(stones: usize) -> i32 {
    -win_in(stones)
}

pub(crate) const fn is_win(score: i32) -> bool {
    score >= SLOWEST_WIN
}

pub(crate) const fn is_loss(score: i32) -> bool {
    score <= -SLOWEST_WIN
}

pub(crate) const fn is_decisive(score: i32) -> bool {
    is_win(score) || is_loss(score)
}

/// A mate score as seen from so many plies further down, or up if negative.
pub(crate) const fn seen_from(score: i32, plies: i32) -> i32 {
    if is_decisive(score) { score + score.signum() * plies } else { score }
}

/// How good a position is for the side to move. Better scores compare greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Score(pub(crate) i32);

impl Score {
    /// For sending it to another part of the same program.
    #[doc(hidden)]
    pub fn to_bits(self) -> i32 {
        self.0
    }

    /// The score that gave these [bits](Self::to_bits).
    #[doc(hidden)]
    pub fn from_bits(bits: i32) -> Score {
        Score(bits)
    }

    /// The estimate that is nearest to a win rate.
    pub fn of_win_rate(win_rate: f64) -> Score {
        let logit = (win_rate / (1.0 - win_rate)).ln() * f64::from(LOGIT);
        Score((logit.round() as i32).clamp(-MAX_EVAL, MAX_EVAL))
    }

    /// The expected result, from 0 for a loss to 1 for a win; a draw counts half.
    pub fn win_rate(self) -> f64 {
        match self.mate() {
            Some(stones) => f64::from(stones > 0),
            None => 1.0 / (1.0 + (-f64::from(self.0) / f64::from(LOGIT)).exp()),
        }
    }

    /// The stones of both sides within which the game is proved to end: negative for a loss.
    pub fn mate(self) -> Option<i32> {
        is_decisive(self.0).then(|| self.0.signum() * (MATE - self.0.abs()))
    }
}

/// `win in 5`, `loss in 4`, or the win rate, such as `61.2%`.
impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match self.mate() {
            Some(stones @ 1..) => format!("win in {stones}"),
            Some(stones) => format!("loss in {}", -stones),
            None => format!("{:.1}%", 100.0 * self.win_rate()),
        })
    }
}
