//! Fits the hand-written evaluation's tables to games, with the losses that networks are given.

use fastrand::Rng;
use narabe_net::PointInputs;
use narabe_rules::Color;
use narabe_tactics::bootstrap::{POLICY, ShapeWeights, VALUE, columns};
use narabe_tactics::{Family, LOGIT};

use crate::Error;
use crate::corpus::{Corpus, Group, Sample};
use crate::optimizer::{Adam, Hyperparameters, learning_rate_share, policy_loss, value_loss};

const BATCH: usize = 1024;
const COLUMNS: usize = VALUE[0].len();
/// A value adds up hundreds of points, so its weights need finer steps than a policy's.
const PEAK_RATES: [f32; 2] = [0.004, 0.03];

/// The value table and the policy table after so many steps from today's.
pub fn fit_bootstrap(
    corpus: &Corpus,
    steps: u32,
    seed: u64,
    mut progress: impl FnMut(u32),
) -> Result<[ShapeWeights; 2], Error> {
    if corpus.family != Family::Five {
        return Err(Error::Unsuitable(
            "the bootstrap's tables are for plain five-in-a-row games".into(),
        ));
    }
    let to_floats = |table: ShapeWeights| {
        table.as_flattened().iter().map(|&w| f32::from(w) / LOGIT as f32).collect()
    };
    let mut fits = [VALUE, POLICY].map(|table| Adam::new(to_floats(table)));
    let mut gradients = fits.each_ref().map(|fit| vec![0.0; fit.parameters.len()]);
    let mut random = Rng::with_seed(seed);
    for step in 0..steps {
        let group = &corpus.groups[corpus.choose_group(&mut random)];
        // A value counts from that of the empty board.
        let mut start = [0.0; 4 * COLUMNS];
        let empty_board =
            group.empty_board.iter().flat_map(|point| cells(group, point, Color::Black));
        empty_board.for_each(|cell| start[cell] -= 1.0);
        let samples = group
            .draw(BATCH, &mut random, |sample| learn(group, &start, sample, &fits, &mut gradients));
        for ((fit, gradient), peak) in fits.iter_mut().zip(&mut gradients).zip(PEAK_RATES) {
            let hyperparameters = Hyperparameters {
                rate: peak * learning_rate_share(step, steps),
                decay: 0.0,
                limit: 16.0,
            };
            fit.step(gradient, samples, hyperparameters);
        }
        progress(step + 1);
    }
    Ok(fits.map(|fit| {
        let weight = |at: usize| (fit.parameters[at] * LOGIT as f32).round() as i16;
        std::array::from_fn(|row| std::array::from_fn(|column| weight(row * COLUMNS + column)))
    }))
}

fn learn(
    group: &Group,
    start: &[f32; 4 * COLUMNS],
    sample: &Sample,
    [value, policy]: &[Adam; 2],
    gradients: &mut [Vec<f32>; 2],
) {
    let points: Vec<_> =
        sample.points.iter().map(|point| cells(group, point, sample.mover)).collect();

    let mut counts = *start;
    points.as_flattened().iter().for_each(|&cell| counts[cell] += 1.0);
    let logit = counts.iter().zip(&value.parameters).map(|(count, weight)| count * weight).sum();
    let (_, derivative) = value_loss(logit, sample.value);
    gradients[0].iter_mut().zip(counts).for_each(|(sum, count)| *sum += derivative * count);

    if let Some(best) = sample.best {
        let logit = |cells: &[usize; 4]| cells.iter().map(|&cell| policy.parameters[cell]).sum();
        let mut derivatives: Vec<f32> = points[..sample.choices].iter().map(logit).collect();
        policy_loss(&mut derivatives, best);
        for (cells, derivative) in points.iter().zip(derivatives) {
            cells.iter().for_each(|&cell| gradients[1][cell] += derivative);
        }
    }
}

/// The weights that apply to a point, as places in a flattened table.
fn cells(group: &Group, point: &PointInputs, mover: Color) -> [usize; 4] {
    let columns = columns(group.patterns(), &point.lines, mover);
    std::array::from_fn(|row| row * COLUMNS + columns[row])
}
