//! From what a move costs to what it is called.

use std::fmt;

/// What a move was.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// The search knows none better.
    Best,
    /// It costs less than 5 points of win rate in 100, or the game was lost already.
    Good,
    /// It costs less than 12.
    Inaccuracy,
    /// It costs less than 25.
    Mistake,
    /// It costs more.
    Blunder,
    /// The player had a forced win, and after it that is gone, or the win rate has really dropped.
    MissedWin,
    /// The player is still winning, but had a quicker way.
    SlowerWin,
    /// Every other move loses at once.
    Forced,
    /// The stone was given, and no player chose it.
    Opening,
}

/// A move that costs so much is a fault.
pub(crate) const FAULT: f64 = 0.05;
/// A player who had a forced win is still winning at this win rate, unless more is known.
pub(crate) const STILL_WINNING: f64 = 0.75;

impl Verdict {
    /// By the win rate that a move gives away, from 0 to 1.
    pub(crate) fn of_cost(cost: f64) -> Verdict {
        match cost {
            ..0.005 => Verdict::Best,
            ..FAULT => Verdict::Good,
            ..0.12 => Verdict::Inaccuracy,
            ..0.25 => Verdict::Mistake,
            _ => Verdict::Blunder,
        }
    }

    /// Whether there was a clearly better move.
    pub fn is_fault(self) -> bool {
        matches!(
            self,
            Verdict::Inaccuracy | Verdict::Mistake | Verdict::Blunder | Verdict::MissedWin
        )
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Verdict::Best => "best",
            Verdict::Good => "good",
            Verdict::Inaccuracy => "inaccuracy",
            Verdict::Mistake => "mistake",
            Verdict::Blunder => "blunder",
            Verdict::MissedWin => "missed-win",
            Verdict::SlowerWin => "slower-win",
            Verdict::Forced => "forced",
            Verdict::Opening => "opening",
        })
    }
}

/// From 0 to 1: it halves with each 10 points of win rate that a move gives away. None if the
/// player had no choice.
pub(crate) fn accuracy(verdict: Verdict, cost: f64) -> Option<f64> {
    match verdict {
        Verdict::Forced | Verdict::Opening => None,
        Verdict::SlowerWin => Some(0.5f64.powf(cost.min(FAULT) / 0.10)),
        _ => Some(0.5f64.powf(cost / 0.10)),
    }
}
