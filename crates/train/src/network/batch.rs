//! The NNUE in floats: the loss of a batch, and its gradient.

use multiversion::multiversion;
use narabe_net::layout::{
    ACCUMULATOR_SHIFT, ACTIVATION_LIMIT, CHANNELS, EMBEDDING, FIRST, FIRST_BIAS, HIDDEN, KNIGHTS,
    NEURON_LIMIT, PARAMETERS, POLICY, POLICY_BIAS, SECOND, SECOND_BIAS, VALUE, VALUE_BIAS, WIDTH,
};
use narabe_net::{PointInputs, RowInputs};

use super::Loss;
use super::vectors::{
    add, add_scaled, clipped_relu, clipped_relu_backward, dense, dense_backward, dot,
};
use crate::corpus::Sample;
use crate::optimizer::{policy_loss, value_loss};

/// The policy's loss is far the larger, and would otherwise take the whole network for itself.
const POLICY_WEIGHT: f32 = 0.12;
const ACCUMULATOR_SCALE: f32 = 1.0 / (1 << ACCUMULATOR_SHIFT) as f32;
const ACTIVATION_MAX: f32 = ACTIVATION_LIMIT as f32;
const NEURON_MAX: f32 = NEURON_LIMIT as f32;

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Row([f32; WIDTH]);

const ZERO: Row = Row([0.0; WIDTH]);
/// A point has from none to eight knights of each colour.
const KNIGHT_COUNTS: usize = 9;
const KNIGHT_ROWS: usize = KNIGHT_COUNTS * KNIGHT_COUNTS;

/// A batch of one rule set. Rows are summed from their inputs once, and their gradients spread once.
pub(super) struct Batch {
    /// One for each pair of counts of knights, and then those of the lines.
    rows: Vec<Row>,
    row_gradients: Vec<Row>,
    /// Summed over the samples; whole only after [`finish`](Self::finish).
    pub(super) gradient: Vec<f32>,
    /// The empty board's activations, their sum, and the gradient of that sum.
    baseline: Vec<Row>,
    baseline_accumulator: Row,
    baseline_gradient: Row,
    activations: Vec<Row>,
    logits: Vec<f32>,
    /// The summed losses of the value and of the policy, and the samples that had each.
    losses: [(f64, u32); 2],
}

impl Batch {
    pub(super) fn new() -> Batch {
        Batch {
            rows: vec![],
            row_gradients: vec![],
            gradient: vec![0.0; PARAMETERS],
            baseline: vec![],
            baseline_accumulator: ZERO,
            baseline_gradient: ZERO,
            activations: vec![],
            logits: vec![],
            losses: Default::default(),
        }
    }

    pub(super) fn start(
        &mut self,
        parameters: &[f32],
        inputs: &[RowInputs],
        empty_board: &[PointInputs],
    ) {
        start(self, parameters, inputs, empty_board);
    }

    pub(super) fn learn(&mut self, parameters: &[f32], sample: &Sample) {
        learn(self, parameters, sample);
    }

    pub(super) fn finish(&mut self, inputs: &[RowInputs], empty_board: &[PointInputs]) {
        finish(self, inputs, empty_board);
    }

    /// Takes over the gradient and the losses of another thread's finished part.
    pub(super) fn absorb(&mut self, other: &mut Batch) {
        for (sum, part) in self.gradient.iter_mut().zip(&mut other.gradient) {
            *sum += std::mem::take(part);
        }
        for (sum, part) in self.losses.iter_mut().zip(std::mem::take(&mut other.losses)) {
            *sum = (sum.0 + part.0, sum.1 + part.1);
        }
    }

    /// The samples since the loss was last taken.
    pub(super) fn samples(&self) -> usize {
        self.losses[0].1 as usize
    }

    /// The mean loss since the last call, if there were samples.
    pub(super) fn take_loss(&mut self) -> Option<Loss> {
        let losses = std::mem::take(&mut self.losses);
        let [value, policy] = losses.map(|(sum, count)| (sum / f64::from(count.max(1))) as f32);
        (losses[0].1 > 0).then_some(Loss { value, policy })
    }

    #[inline(always)]
    fn note_loss(&mut self, head: usize, loss: f32) {
        self.losses[head] = (self.losses[head].0 + f64::from(loss), self.losses[head].1 + 1);
    }
}

#[multiversion(targets("x86_64+avx512f", "x86_64+avx2+fma"))]
fn start(batch: &mut Batch, parameters: &[f32], inputs: &[RowInputs], empty_board: &[PointInputs]) {
    batch.rows.resize(KNIGHT_ROWS + inputs.len(), ZERO);
    batch.row_gradients.resize(KNIGHT_ROWS + inputs.len(), ZERO);
    let (knights, lines) = batch.rows.split_at_mut(KNIGHT_ROWS);
    for (at, row) in knights.iter_mut().enumerate() {
        *row = ZERO;
        for (color, view) in row.0.as_chunks_mut().0.iter_mut().enumerate() {
            for (weights, count) in KNIGHTS.of(parameters).iter().zip(knight_counts(at, color)) {
                add_scaled(view, weights, count);
            }
        }
    }
    for (row, inputs) in lines.iter_mut().zip(inputs) {
        for (view, inputs) in row.0.as_chunks_mut::<CHANNELS>().0.iter_mut().zip(inputs) {
            let mut sum = [0.0; CHANNELS];
            for &input in inputs {
                add(&mut sum, &EMBEDDING.of(parameters)[usize::from(input)]);
            }
            *view = sum;
        }
    }
    batch.baseline_accumulator = activate(&batch.rows, empty_board, &mut batch.baseline);
    batch.baseline_gradient = ZERO;
}

#[multiversion(targets("x86_64+avx512f", "x86_64+avx2+fma"))]
fn learn(batch: &mut Batch, parameters: &[f32], sample: &Sample) {
    let mover = sample.mover.index();
    let mut accumulator = activate(&batch.rows, sample.points, &mut batch.activations).0;
    add_scaled(&mut accumulator, &batch.baseline_accumulator.0, -1.0);
    let inputs = movers_view_first(accumulator, mover, ACCUMULATOR_SCALE);
    let first =
        dense(&inputs, FIRST.of(parameters), &FIRST_BIAS.of(parameters)[sample.bias.index()]);
    let first = clipped_relu(first, NEURON_MAX);

    let second = dense(&first, SECOND.of(parameters), &SECOND_BIAS.of(parameters)[0]);
    let second = clipped_relu(second, NEURON_MAX);
    let logit = dot(&second, &VALUE.of(parameters)[0]) + VALUE_BIAS.of(parameters)[0][0];
    let (loss, derivative) = value_loss(logit, sample.value);
    batch.note_loss(0, loss);

    let vector = dense(&first, POLICY.of(parameters), &POLICY_BIAS.of(parameters)[0]);
    let vector = movers_view_first(vector, mover, 1.0);
    let mut vector_gradients = [0.0; WIDTH];
    batch.logits.clear();
    if let Some(best) = sample.best {
        for activation in &batch.activations[..sample.choices] {
            batch.logits.push(dot(&activation.0, &vector));
        }
        let loss = policy_loss(&mut batch.logits, best);
        batch.note_loss(1, loss);
        for (activation, &derivative) in batch.activations.iter().zip(&batch.logits) {
            add_scaled(&mut vector_gradients, &activation.0, derivative);
        }
    }

    // Backpropagation, through the same layers in the opposite order.
    let gradient = &mut batch.gradient[..];
    let vector_gradients = movers_view_first(vector_gradients, mover, POLICY_WEIGHT);
    add(&mut POLICY_BIAS.of_mut(gradient)[0], &vector_gradients);
    let mut first_gradients =
        dense_backward(&first, POLICY.of(parameters), &vector_gradients, POLICY.of_mut(gradient));

    VALUE_BIAS.of_mut(gradient)[0][0] += derivative;
    add_scaled(&mut VALUE.of_mut(gradient)[0], &second, derivative);
    let mut gradients = [0.0; HIDDEN];
    add_scaled(&mut gradients, &VALUE.of(parameters)[0], derivative);
    let gradients = clipped_relu_backward(gradients, &second, NEURON_MAX);
    add(&mut SECOND_BIAS.of_mut(gradient)[0], &gradients);
    add(
        &mut first_gradients,
        &dense_backward(&first, SECOND.of(parameters), &gradients, SECOND.of_mut(gradient)),
    );

    let gradients = clipped_relu_backward(first_gradients, &first, NEURON_MAX);
    add(&mut FIRST_BIAS.of_mut(gradient)[sample.bias.index()], &gradients);
    let gradients =
        dense_backward(&inputs, FIRST.of(parameters), &gradients, FIRST.of_mut(gradient));
    let accumulator_gradients = movers_view_first(gradients, mover, ACCUMULATOR_SCALE);
    add_scaled(&mut batch.baseline_gradient.0, &accumulator_gradients, -1.0);

    for (at, (point, activation)) in sample.points.iter().zip(&batch.activations).enumerate() {
        let mut gradients = accumulator_gradients;
        add_scaled(&mut gradients, &vector, POLICY_WEIGHT * batch.logits.get(at).unwrap_or(&0.0));
        spread(&mut batch.row_gradients, point, activation, gradients);
    }
}

#[multiversion(targets("x86_64+avx512f", "x86_64+avx2+fma"))]
fn finish(batch: &mut Batch, inputs: &[RowInputs], empty_board: &[PointInputs]) {
    for (point, activation) in empty_board.iter().zip(&batch.baseline) {
        spread(&mut batch.row_gradients, point, activation, batch.baseline_gradient.0);
    }
    let (knights, lines) = batch.row_gradients.split_at_mut(KNIGHT_ROWS);
    let gradient = KNIGHTS.of_mut(&mut batch.gradient);
    for (at, row) in knights.iter_mut().enumerate() {
        for (color, view) in std::mem::replace(row, ZERO).0.as_chunks().0.iter().enumerate() {
            for (sum, count) in gradient.iter_mut().zip(knight_counts(at, color)) {
                add_scaled(sum, view, count);
            }
        }
    }
    let gradient = EMBEDDING.of_mut(&mut batch.gradient);
    for (row, inputs) in lines.iter_mut().zip(inputs) {
        let gradients = std::mem::replace(row, ZERO);
        for (view, inputs) in gradients.0.as_chunks::<CHANNELS>().0.iter().zip(inputs) {
            for &input in inputs {
                add(&mut gradient[usize::from(input)], view);
            }
        }
    }
}

/// The own knights and the other colour's that one of their rows stands for, in a colour's view.
#[inline(always)]
fn knight_counts(row: usize, color: usize) -> [f32; 2] {
    let counts = [row / KNIGHT_COUNTS, row % KNIGHT_COUNTS];
    [counts[color] as f32, counts[1 - color] as f32]
}

#[inline(always)]
fn rows_of(&PointInputs { lines, knights: [black, white] }: &PointInputs) -> [usize; 5] {
    let [a, b, c, d] = lines.map(|row| KNIGHT_ROWS + usize::from(row));
    [a, b, c, d, usize::from(black) * KNIGHT_COUNTS + usize::from(white)]
}

/// Writes each point's activation, and returns their sum.
#[inline(always)]
fn activate(rows: &[Row], points: &[PointInputs], activations: &mut Vec<Row>) -> Row {
    let mut accumulator = ZERO;
    activations.resize(activations.len().max(points.len()), ZERO);
    for (point, activation) in points.iter().zip(activations) {
        let [first, others @ ..] = rows_of(point);
        let mut sum = rows[first].0;
        for row in others {
            add(&mut sum, &rows[row].0);
        }
        let clipped = clipped_relu(sum, ACTIVATION_MAX);
        add(&mut accumulator.0, &clipped);
        activation.0 = clipped;
    }
    accumulator
}

/// Passes the gradients of a point's activation back to its rows.
#[inline(always)]
fn spread(
    row_gradients: &mut [Row],
    point: &PointInputs,
    activation: &Row,
    gradients: [f32; WIDTH],
) {
    let gradients = clipped_relu_backward(gradients, &activation.0, ACTIVATION_MAX);
    for row in rows_of(point) {
        add(&mut row_gradients[row].0, &gradients);
    }
}

/// Swaps the two views if White is to move, which is its own inverse; and scales them.
#[inline(always)]
fn movers_view_first(views: [f32; WIDTH], mover: usize, scale: f32) -> [f32; WIDTH] {
    let mut ordered = [0.0; WIDTH];
    for (at, view) in ordered.as_chunks_mut::<CHANNELS>().0.iter_mut().enumerate() {
        add_scaled(view, &views.as_chunks().0[at ^ mover], scale);
    }
    ordered
}

#[cfg(test)]
mod tests {
    use narabe_net::{Accumulator, FeatureMap, LOGIT, Model, Shipped, Simd, Weights};
    use narabe_rules::{Color, Game, RuleSet};
    use narabe_tactics::{Evaluation, Setup};

    use super::*;

    struct Case {
        inputs: Vec<RowInputs>,
        empty_board: Vec<PointInputs>,
        points: Vec<PointInputs>,
    }

    impl Case {
        fn new() -> Case {
            let setup = Setup::new(RuleSet::RENJU, &Evaluation::Bootstrap, Simd::best());
            let lines = |moves| {
                let mut lines = vec![];
                setup
                    .position(&Game::parse(RuleSet::RENJU, moves).unwrap())
                    .describe(&[], &mut lines);
                lines
            };
            let inputs = setup.patterns().unwrap().inputs();
            Case { inputs, empty_board: lines(""), points: lines("h8 i9 j8 i8 i7 k9 j9") }
        }

        fn learn(&self, parameters: &[f32]) -> (Loss, Vec<f32>) {
            let mut batch = Batch::new();
            let points = &self.points[..];
            let mover = Color::White;
            let sample =
                Sample { mover, bias: mover, points, choices: 150, best: Some(110), value: 1.0 };
            batch.start(parameters, &self.inputs, &self.empty_board);
            batch.learn(parameters, &sample);
            batch.finish(&self.inputs, &self.empty_board);
            (batch.take_loss().unwrap(), batch.gradient)
        }
    }

    #[test]
    fn the_gradient_predicts_a_small_step_in_every_layer() {
        const STEP: f32 = 1e-3;
        let case = Case::new();
        let parameters = Weights::shipped(Shipped::Renju).to_floats();
        let (_, gradient) = case.learn(&parameters);
        let dense = EMBEDDING.of(&parameters).as_flattened().len();
        let steepest = |start: usize, length: usize| {
            let places = start..(start + length).min(PARAMETERS);
            places.max_by(|&a, &b| gradient[a].abs().total_cmp(&gradient[b].abs())).unwrap()
        };
        let chosen = (dense..PARAMETERS).step_by(512).map(|start| steepest(start, 512));
        let knights = PARAMETERS - 2 * CHANNELS;
        let others =
            [steepest(knights, CHANNELS), steepest(knights + CHANNELS, CHANNELS), knights - 1];
        for at in chosen.chain(others).chain([steepest(dense / 4, dense / 2)]) {
            let [below, above] = [-STEP, STEP].map(|step| {
                let mut moved = parameters.clone();
                moved[at] += step;
                let loss = case.learn(&moved).0;
                loss.value + POLICY_WEIGHT * loss.policy
            });
            let derivative = (above - below) / (2.0 * STEP);
            assert!(
                (derivative - gradient[at]).abs() < 0.003 + 0.1 * derivative.abs(),
                "parameter {at}"
            );
        }
    }

    #[test]
    fn integer_inference_agrees_with_the_floats() {
        let case = Case::new();
        let weights = Weights::shipped(Shipped::Renju);
        let model = Model::new(&weights, &case.inputs, Simd::best());
        let map_of = |start: &Accumulator, points: &[PointInputs]| {
            FeatureMap::new(&model, start, &(0..).zip(points.to_vec()).collect::<Vec<_>>())
        };
        let map =
            map_of(&-map_of(&Accumulator::ZERO, &case.empty_board).accumulator(), &case.points);
        let mut logits = [0; 150];
        model.policy(&map, map.accumulator(), 1, 0..150, &mut logits);

        let real = |logit: i32| logit as f32 / LOGIT as f32;
        let floats = case.learn(&weights.to_floats()).0;
        assert!(
            (value_loss(real(model.value(map.accumulator(), 1)), 1.0).0 - floats.value).abs()
                < 0.08
        );
        assert!((policy_loss(&mut logits.map(real), 110) - floats.policy).abs() < 0.15);
    }
}
