//! The generalised sequential probability ratio test (GSPRT), over the pentanomial.

use super::{ELO_PER_LOGIT, PAIR_SCORES, Tally, expected_score};

/// A pseudocount for each result of a pair, so that none has a probability of zero.
const PRIOR_PAIRS: f64 = 1e-3;

/// Decides between "the Elo is `elo0`" and "the Elo is `elo1`" with as few games as it can.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sprt {
    elo: [f64; 2],
    alpha: f64,
    beta: f64,
}

/// What an [`Sprt`] accepts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hypothesis {
    /// The lower Elo.
    H0,
    /// The higher Elo.
    H1,
}

impl Sprt {
    /// `alpha` is the chance of accepting H1 when H0 holds, and `beta` the reverse.
    pub fn new(elo0: f64, elo1: f64, alpha: f64, beta: f64) -> Result<Sprt, &'static str> {
        if !(-1000.0 <= elo0 && elo0 < elo1 && elo1 <= 1000.0) {
            Err("ELO0 must be less than ELO1, and both within ±1000")
        } else if ![alpha, beta].iter().all(|&rate| rate > 0.0 && rate < 0.5) {
            Err("alpha and beta must lie between 0 and 0.5")
        } else {
            Ok(Sprt { elo: [elo0, elo1], alpha, beta })
        }
    }

    /// The two hypotheses' Elo.
    pub fn elo(&self) -> [f64; 2] {
        self.elo
    }

    /// The log-likelihood ratios at which H0 and H1 are accepted.
    pub fn bounds(&self) -> [f64; 2] {
        [(self.beta / (1.0 - self.alpha)).ln(), ((1.0 - self.beta) / self.alpha).ln()]
    }

    /// The log-likelihood ratio (LLR) of H1 to H0.
    pub fn llr(&self, tally: &Tally) -> f64 {
        let counts = tally.pentanomial.map(|pairs| pairs as f64 + PRIOR_PAIRS);
        let [h0, h1] =
            self.elo.map(|elo| best_log_likelihood(counts, expected_score(elo / ELO_PER_LOGIT)));
        h1 - h0
    }

    /// The accepted hypothesis, once there is one.
    pub fn decision(&self, tally: &Tally) -> Option<Hypothesis> {
        let llr = self.llr(tally);
        let [lower, upper] = self.bounds();
        (llr <= lower).then_some(Hypothesis::H0).or((llr >= upper).then_some(Hypothesis::H1))
    }
}

/// The greatest log-likelihood of the counts among distributions with this mean, less a constant.
/// By Lagrange, the best one divides each frequency by `1 + λ × (score − mean)`, for the λ that
/// gives the mean.
fn best_log_likelihood(counts: [f64; 5], mean: f64) -> f64 {
    let terms = || counts.iter().zip(PAIR_SCORES).map(|(&count, score)| (count, score - mean));
    let (mut low, mut high) = (-1.0 / (1.0 - mean), 1.0 / mean);
    for _ in 0..48 {
        let lambda = (low + high) / 2.0;
        let excess: f64 =
            terms().map(|(count, offset)| count * offset / (1.0 + lambda * offset)).sum();
        *(if excess > 0.0 { &mut low } else { &mut high }) = lambda;
    }
    -terms().map(|(count, offset)| count * ((low + high) / 2.0 * offset).ln_1p()).sum::<f64>()
}
