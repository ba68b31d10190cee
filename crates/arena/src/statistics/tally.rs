use std::iter::Sum;

use super::{ELO_PER_LOGIT, PAIR_SCORES, Rating, Z_95};

/// One side's results: wins, draws and losses, and the pentanomial of their pairs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// Games won.
    pub wins: u64,
    /// Games lost.
    pub losses: u64,
    /// Games drawn.
    pub draws: u64,
    /// How many finished pairs scored 0, ½, 1, 1½ and 2 points.
    pub pentanomial: [u64; 5],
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
        let score = self.bounded_score();
        let margin = Z_95 * self.standard_error();
        let elo = elo_of(score);
        if margin < score.min(1.0 - score) && !self.is_sweep() {
            let [low, high] = [score - margin, score + margin].map(elo_of);
            return Rating { elo, error: (high - low) / 2.0, low, high, is_sweep: false };
        }
        // An end of the interval is infinite, so the slope at the estimate must do for the error.
        let error = margin * ELO_PER_LOGIT / (score * (1.0 - score));
        let (low, high) = match self.is_one_sided() {
            false => (f64::NEG_INFINITY, f64::INFINITY),
            true if score < 0.5 => (f64::NEG_INFINITY, elo_of(self.weaker_sides_bound())),
            true => (-elo_of(self.weaker_sides_bound()), f64::INFINITY),
        };
        Rating { elo, error, low, high, is_sweep: self.is_sweep() }
    }

    /// The likelihood of superiority (LOS): the chance that the true Elo is above zero.
    pub fn los(&self) -> f64 {
        if self.is_one_sided() {
            let chance = self.chance_of_so_few_points(0.5).min(0.5);
            return if self.score() < 0.5 { chance } else { 1.0 - chance };
        }
        let deviations = (self.score() - 0.5) / self.standard_error();
        0.5 * libm::erfc(-deviations / std::f64::consts::SQRT_2)
    }

    pub(super) fn is_sweep(&self) -> bool {
        self.games() > 0 && self.wins.max(self.losses) == self.games()
    }

    /// Whether one side has so few points that the normal interval reaches past a score of 0 or 1,
    /// at that end alone. The exact binomial distribution then takes its place. That takes the
    /// games as independent, which is cautious: an opening that favours a colour evens a pair out.
    pub(super) fn is_one_sided(&self) -> bool {
        let weaker = self.score().min(1.0 - self.score());
        self.is_sweep() || (weaker..1.0 - weaker).contains(&(Z_95 * self.standard_error()))
    }

    /// The one-sided 95% Clopper–Pearson bound on the weaker side's true score, by bisection.
    fn weaker_sides_bound(&self) -> f64 {
        let (mut low, mut high) = (0.0, 1.0);
        for _ in 0..52 {
            let middle = (low + high) / 2.0;
            *(if self.chance_of_so_few_points(middle) > 0.05 { &mut low } else { &mut high }) =
                middle;
        }
        (low + high) / 2.0
    }

    /// The chance that a side of this true score gets no more points than the weaker one has.
    fn chance_of_so_few_points(&self, score: f64) -> f64 {
        let games = self.games() as f64;
        // The binomial distribution has no half points, so they are rounded in its favour.
        let points = self.wins.min(self.losses) + self.draws.div_ceil(2);
        let mut log_chance = games * (-score).ln_1p();
        let mut total = log_chance.exp();
        for won in (1..=points).map(|won| won as f64) {
            log_chance += ((games - won + 1.0) / won * score / (1.0 - score)).ln();
            total += log_chance.exp();
        }
        total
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
        let count = self.pentanomial.iter().sum::<u64>().max(1) as f64;
        let weighted = |of: &dyn Fn(f64) -> f64| -> f64 {
            self.pentanomial
                .iter()
                .zip(PAIR_SCORES)
                .map(|(&pairs, score)| pairs as f64 * of(score))
                .sum()
        };
        let mean = weighted(&|score| score) / count;
        weighted(&|score| (score - mean).powi(2)).max(LEAST_SQUARES).sqrt() / count
    }
}

fn elo_of(score: f64) -> f64 {
    ELO_PER_LOGIT * (score / (1.0 - score)).ln()
}

impl Sum for Tally {
    fn sum<I: Iterator<Item = Tally>>(tallies: I) -> Tally {
        tallies.fold(Tally::default(), |a, b| Tally {
            wins: a.wins + b.wins,
            losses: a.losses + b.losses,
            draws: a.draws + b.draws,
            pentanomial: std::array::from_fn(|at| a.pentanomial[at] + b.pentanomial[at]),
        })
    }
}
