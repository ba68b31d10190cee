//! Elo, its confidence interval, LOS and SPRT. The sample is the *pair*: the two games of one
//! opening, whose results are far from independent. Elo is logistic, and a draw is half a win.

mod bradley_terry;
mod rating;
mod sprt;
mod tally;

pub use bradley_terry::fit_ratings;
pub use rating::Rating;
pub use sprt::{Hypothesis, Sprt};
pub use tally::Tally;

const ELO_PER_LOGIT: f64 = 400.0 / std::f64::consts::LN_10;
/// So many standard errors to either side hold 95%.
const Z_95: f64 = 1.959_963_984_540_054;
/// What a pair can score, as a share of its two games.
const PAIR_SCORES: [f64; 5] = [0.0, 0.25, 0.5, 0.75, 1.0];

fn expected_score(logit: f64) -> f64 {
    1.0 / (1.0 + (-logit).exp())
}
