//! Ratings for many players at once: the Bradley–Terry model, by maximum likelihood.

use super::{ELO_PER_LOGIT, Rating, Tally, Z_95, expected_score};

/// Ridge regularisation keeps a player who has not yet played at zero.
const RIDGE: f64 = 1e-9;
const MAX_STEPS: usize = 50;

type Matrix = Vec<Vec<f64>>;

/// The ratings, which average zero, that best explain each player's results against each other.
pub fn fit_ratings(tallies: &[Vec<Tally>]) -> Vec<Rating> {
    let count = tallies.len();
    let pairings = || (0..count).flat_map(|a| (0..a).map(move |b| (a, b, &tallies[a][b])));
    let mut logits = vec![0.0; count];
    let mut inverse = Matrix::new();

    // Newton's method. Adding one to every entry of the Hessian fixes the average.
    for _ in 0..MAX_STEPS {
        let mut gradient = vec![0.0; count];
        let row = |a| (0..count).map(|b| if a == b { 1.0 + RIDGE } else { 1.0 }).collect();
        let mut hessian: Matrix = (0..count).map(row).collect();
        for (a, b, tally) in pairings() {
            let games = tally.games() as f64;
            let expected = expected_score(logits[a] - logits[b]);
            for (player, other, sign) in [(a, b, 1.0), (b, a, -1.0)] {
                gradient[player] += sign * games * (tally.bounded_score() - expected);
                hessian[player][player] += games * expected * (1.0 - expected);
                hessian[player][other] -= games * expected * (1.0 - expected);
            }
        }
        inverse = invert(hessian);
        let step: Vec<f64> =
            inverse.iter().map(|row| row.iter().zip(&gradient).map(|(a, b)| a * b).sum()).collect();
        let longest = step.iter().fold(0.0, |longest: f64, step| longest.max(step.abs()));
        logits.iter_mut().zip(step).for_each(|(logit, step)| *logit += step / longest.max(1.0));
        if longest < 1e-7 {
            break;
        }
    }

    // A sandwich estimate of the error: each pairing's variance, through the inverse Hessian.
    let rating = |(player, row): (usize, Vec<f64>)| {
        let spread = |(a, b, tally): (usize, usize, &Tally)| {
            ((row[a] - row[b]) * tally.games() as f64 * tally.standard_error()).powi(2)
        };
        let elo = ELO_PER_LOGIT * logits[player];
        let error = ELO_PER_LOGIT * Z_95 * pairings().map(spread).sum::<f64>().sqrt();
        let total: Tally = tallies[player].iter().copied().sum();
        let [low, high] = if total.is_one_sided() {
            // Its bound against the field. Moving one player moves the average along with it.
            let alone = total.rating();
            let share = (count - 1) as f64 / count as f64;
            [alone.low, alone.high].map(|end| elo + share * (end - alone.elo))
        } else {
            [elo - error, elo + error]
        };
        Rating { elo, error, low, high, is_sweep: total.is_sweep() }
    };
    inverse.into_iter().enumerate().map(rating).collect()
}

/// Gauss–Jordan in place. The matrix is positive definite, so no rows need swapping.
fn invert(mut matrix: Matrix) -> Matrix {
    for at in 0..matrix.len() {
        let mut pivot_row = std::mem::take(&mut matrix[at]);
        let pivot = std::mem::replace(&mut pivot_row[at], 1.0);
        pivot_row.iter_mut().for_each(|entry| *entry /= pivot);
        for row in matrix.iter_mut().filter(|row| !row.is_empty()) {
            let factor = std::mem::take(&mut row[at]);
            row.iter_mut().zip(&pivot_row).for_each(|(entry, above)| *entry -= factor * above);
        }
        matrix[at] = pivot_row;
    }
    matrix
}
