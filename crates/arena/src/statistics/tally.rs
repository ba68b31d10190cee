use std::iter::Sum;

use super::{ELO_PER_LOGIT, PAIR_SCORES, Rating, Z_95};

/// One side's results.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// Games won.
    pub wins: u64,
    /// Games lost.
    pub losses: u64,
    /// Games drawn.
    pub draws: u64,
    /// The finished pairs that scored 0, ½, 1, 1½ and 2 points.
    pub pairs: [u64; 5],
}

impl Tally {
    pub(crate) fn add_game(&mut self, half_points: usize) {
        *[&mut self.losses, &mut self.draws, &mut self.wins][half_points] += 1;
    }

    /// The number of games.
    pub fn games(&self) -> u64 {
        self.wins + self.losses + self.draws
    }

    /// The share of the points; a half before any game.
    pub fn score(&self) -> f64 {
        match self.games() {
            0 => 0.5,
            games => (self.wins as f64 + self.draws as f64 / 2.0) / games as f64,
        }
    }

    /// The Elo difference to the opponents.
    pub fn rating(&self) -> Rating {
        let (score, margin) = (self.bounded_score(), Z_95 * self.standard_error());
        let elo = |score: f64| ELO_PER_LOGIT * (score / (1.0 - score)).ln();
        let error = if margin < score.min(1.0 - score) {
            (elo(score + margin) - elo(score - margin)) / 2.0
        } else {
            // An end of the interval is infinite, so the slope at the estimate must do.
            margin * ELO_PER_LOGIT / (score * (1.0 - score))
        };
        Rating { elo: elo(score), error }
    }

    /// The likelihood of superiority: the chance that the true Elo is above zero.
    pub fn superiority(&self) -> f64 {
        let deviations = (self.score() - 0.5) / self.standard_error();
        0.5 * libm::erfc(-deviations / std::f64::consts::SQRT_2)
    }

    /// A clean sweep counts as if one more game had been drawn, to keep its Elo finite.
    pub(super) fn bounded_score(&self) -> f64 {
        let least = 0.5 / (self.games() + 1) as f64;
        self.score().clamp(least, 1.0 - least)
    }

    /// Of the score. Pairs that are all alike count as if one had been off by a point, because a
    /// few equal results do not prove that no other can come.
    pub(super) fn standard_error(&self) -> f64 {
        const LEAST_SQUARES: f64 = 0.25;
        let count = self.pairs.iter().sum::<u64>().max(1) as f64;
        let weighted = |of: &dyn Fn(f64) -> f64| -> f64 {
            self.pairs.iter().zip(PAIR_SCORES).map(|(&pairs, score)| pairs as f64 * of(score)).sum()
        };
        let mean = weighted(&|score| score) / count;
        weighted(&|score| (score - mean).powi(2)).max(LEAST_SQUARES).sqrt() / count
    }
}

impl Sum for Tally {
    fn sum<I: Iterator<Item = Tally>>(tallies: I) -> Tally {
        tallies.fold(Tally::default(), |a, b| Tally {
            wins: a.wins + b.wins,
            losses: a.losses + b.losses,
            draws: a.draws + b.draws,
            pairs: std::array::from_fn(|at| a.pairs[at] + b.pairs[at]),
        })
    }
}
