//! What results say about strength. The unit of chance is the *pair*: the two games of one
//! opening, whose results are far from independent. Elo is logistic, and a draw is half a win.

mod ratings;
mod sprt;
mod tally;

pub use ratings::fit_ratings;
pub use sprt::{Hypothesis, Sprt};
pub use tally::Tally;

const ELO_PER_LOGIT: f64 = 400.0 / std::f64::consts::LN_10;
/// So many standard errors to either side hold 95%.
const Z_95: f64 = 1.959_963_984_540_054;
/// What a pair can score, as a share of its two games.
const PAIR_SCORES: [f64; 5] = [0.0, 0.25, 0.5, 0.75, 1.0];

/// An Elo figure, and half the width of its 95% interval. Both are always finite.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rating {
    /// The estimate.
    pub elo: f64,
    /// The interval reaches about this far to either side.
    pub error: f64,
}

fn expected_score(logit: f64) -> f64 {
    1.0 / (1.0 + (-logit).exp())
}
