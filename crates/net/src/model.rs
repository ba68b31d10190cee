//! Weights laid out for inference, and the quantised forward pass.

use std::array;

use bytemuck::Zeroable;

use crate::features::Row;
use crate::layout::{self, ACCUMULATOR_SHIFT, CHANNELS, HIDDEN, INPUTS_PER_VIEW, WIDTH};
use crate::simd::{Job, Kernels};
use crate::weights::STORED_BITS;
use crate::{Accumulator, FeatureMap, PointInputs, Simd, TAKEN_ROWS, Weights};

/// Activations and neurons are their real values times two to this power.
const SIGNAL_BITS: u32 = 8;
/// The same for the weights of the dense layers.
const WEIGHT_BITS: u32 = 9;
/// Four lines and eight knights within these limits add up without overflow, and the knights never
/// outweigh the rows of a point that is taken.
const ROW_LIMIT: i32 = 4096;
const KNIGHT_LIMIT: i32 = 1024;
/// Neurons within this limit keep a layer's sums within 32 bits.
const NEURON_LIMIT: i32 = ((layout::NEURON_LIMIT as i32) << SIGNAL_BITS) - 1;
pub(crate) const ACTIVATION_MAX: i16 = layout::ACTIVATION_LIMIT << SIGNAL_BITS;

/// Values and policies are logits times this.
pub const LOGIT: i32 = 1 << SIGNAL_BITS;

/// The inputs that a line switches on in Black's view, and in White's.
pub type RowInputs = [[u16; INPUTS_PER_VIEW]; 2];

/// A dense layer of [`HIDDEN`] outputs. A row holds the weights of two inputs, interleaved.
struct Dense {
    rows: Box<[Row]>,
    bias: [i32; HIDDEN],
}

/// A network made ready for the lines of one game.
pub struct Model {
    /// Those of the lines; then what a black knight takes away and adds, and the same for a white one.
    pub(crate) rows: Box<[Row]>,
    /// For each side to move, with its inputs in the accumulator's order.
    first: [Dense; 2],
    second: Dense,
    /// For the mover's view, and for the other one.
    policy: [Dense; 2],
    value: [i16; HIDDEN],
    value_bias: i32,
    pub(crate) simd: Simd,
}

impl Model {
    /// Sums each row's inputs once and for all. What is given for the [`TAKEN_ROWS`] is not used.
    pub fn new(weights: &Weights, rows: &[RowInputs], simd: Simd) -> Model {
        let stored = &weights.parameters[..];
        let signed = |row: Row| [Row(row.0.map(|weight| -weight)), row];
        let knights = [0, 1].into_iter().flat_map(|color| signed(knight(stored, color)));
        let lines = rows.iter().map(|inputs| embed(stored, inputs));
        let mut rows: Box<[Row]> = lines.chain(knights).collect();
        rows[..usize::from(TAKEN_ROWS)].fill(Row([-ROW_LIMIT as i16; WIDTH]));
        let first = array::from_fn(|mover| {
            let weight = |input: usize, output: usize| {
                layout::FIRST.of(stored)[(input + mover * CHANNELS) % WIDTH][output]
            };
            Dense::new(WIDTH, weight, &layout::FIRST_BIAS.of(stored)[mover])
        });
        let policy = [0, CHANNELS].map(|view| {
            let weight = |input: usize, output| layout::POLICY.of(stored)[input][view + output];
            Dense::new(HIDDEN, weight, &layout::POLICY_BIAS.of(stored)[0][view..])
        });
        let weight = |input: usize, output: usize| layout::SECOND.of(stored)[input][output];
        Model {
            rows,
            first,
            second: Dense::new(HIDDEN, weight, &layout::SECOND_BIAS.of(stored)[0]),
            policy,
            value: layout::VALUE.of(stored)[0].map(dense_weight),
            value_bias: dense_bias(layout::VALUE_BIAS.of(stored)[0][0]),
            simd,
        }
    }

    /// The row that a point gains when a stone of this colour is put a knight's move away, or taken off.
    #[inline]
    pub fn knight_row(&self, color: usize, is_put: bool) -> u16 {
        (self.rows.len() - 4 + 2 * color + usize::from(is_put)) as u16
    }

    #[inline(always)]
    pub(crate) fn sum(&self, point: PointInputs) -> Row {
        let mut sum = Row::zeroed();
        let mut add = |row: u16, times: u8| {
            for (sum, added) in sum.0.iter_mut().zip(&self.rows[usize::from(row)].0) {
                *sum += added * i16::from(times);
            }
        };
        for row in point.lines {
            add(row, 1);
        }
        add(self.knight_row(0, true), point.knights[0]);
        add(self.knight_row(1, true), point.knights[1]);
        sum
    }

    /// The logit of the mover's expected result. The mover is 0 for Black and 1 for White.
    #[inline]
    pub fn value(&self, accumulator: &Accumulator, mover: usize) -> i32 {
        self.simd.run(Value { model: self, accumulator, mover })
    }

    /// Writes the policy logit of each point, by its number.
    #[inline]
    pub fn policy(
        &self,
        map: &FeatureMap,
        accumulator: &Accumulator,
        mover: usize,
        points: impl Iterator<Item = usize>,
        logits: &mut [i32],
    ) {
        self.simd.run(Policy { model: self, map, accumulator, mover, points, logits });
    }

    #[inline(always)]
    fn first_layer(
        &self,
        kernels: impl Kernels,
        accumulator: &Accumulator,
        mover: usize,
    ) -> [i16; HIDDEN] {
        let inputs = narrow(&accumulator.0, ACCUMULATOR_SHIFT, -NEURON_LIMIT);
        self.first[mover].apply(kernels, &inputs, 0)
    }
}

impl Dense {
    fn new(inputs: usize, weight: impl Fn(usize, usize) -> i16, bias: &[i16]) -> Dense {
        let row = |pair| Row(array::from_fn(|at| dense_weight(weight(2 * pair + at % 2, at / 2))));
        Dense {
            rows: (0..inputs / 2).map(row).collect(),
            bias: array::from_fn(|output| dense_bias(bias[output])),
        }
    }

    #[inline(always)]
    fn apply<const N: usize>(
        &self,
        kernels: impl Kernels,
        inputs: &[i16; N],
        floor: i32,
    ) -> [i16; HIDDEN] {
        let sums = kernels.dense(&self.rows[..N / 2], inputs.as_chunks().0, &self.bias);
        narrow(&sums, WEIGHT_BITS, floor)
    }
}

struct Value<'a> {
    model: &'a Model,
    accumulator: &'a Accumulator,
    mover: usize,
}

impl Job for Value<'_> {
    type Output = i32;

    #[inline(always)]
    fn run(self, kernels: impl Kernels) -> i32 {
        let first = self.model.first_layer(kernels, self.accumulator, self.mover);
        let second = self.model.second.apply(kernels, &first, 0);
        let mut sum = self.model.value_bias;
        for (neuron, weight) in second.into_iter().zip(self.model.value) {
            sum += i32::from(neuron) * i32::from(weight);
        }
        sum >> WEIGHT_BITS
    }
}

struct Policy<'a, Points> {
    model: &'a Model,
    map: &'a FeatureMap,
    accumulator: &'a Accumulator,
    mover: usize,
    points: Points,
    logits: &'a mut [i32],
}

impl<Points: Iterator<Item = usize>> Job for Policy<'_, Points> {
    type Output = ();

    #[inline(always)]
    fn run(self, kernels: impl Kernels) {
        let first = self.model.first_layer(kernels, self.accumulator, self.mover);
        let mut vector = Row::zeroed();
        for (color, view) in vector.0.as_chunks_mut().0.iter_mut().enumerate() {
            *view = self.model.policy[color ^ self.mover].apply(kernels, &first, -NEURON_LIMIT);
        }
        for (point, logit) in self.points.zip(self.logits) {
            *logit = kernels.activation_dot(self.map.sum(point), &vector) >> SIGNAL_BITS;
        }
    }
}

/// The clipped ReLU of a point's sum.
#[inline(always)]
pub(crate) fn activation(sum: i16) -> i16 {
    sum.clamp(0, ACTIVATION_MAX)
}

fn embed(stored: &[i16], inputs: &RowInputs) -> Row {
    let mut sums = [[0; CHANNELS]; 2];
    for (view, inputs) in sums.iter_mut().zip(inputs) {
        for &input in inputs {
            let added = &layout::EMBEDDING.of(stored)[usize::from(input)];
            view.iter_mut().zip(added).for_each(|(sum, &added)| *sum += i32::from(added));
        }
    }
    let sums = sums.as_flattened();
    Row(array::from_fn(|at| rescale(sums[at], SIGNAL_BITS).clamp(-ROW_LIMIT, ROW_LIMIT) as i16))
}

fn knight(stored: &[i16], color: usize) -> Row {
    Row(array::from_fn(|at| {
        let weight = layout::KNIGHTS.of(stored)[color ^ (at / CHANNELS)][at % CHANNELS];
        rescale(weight.into(), SIGNAL_BITS).clamp(-KNIGHT_LIMIT, KNIGHT_LIMIT) as i16
    }))
}

fn rescale(stored: i32, bits: u32) -> i32 {
    (stored + (1 << (STORED_BITS - bits - 1))) >> (STORED_BITS - bits)
}

fn dense_weight(stored: i16) -> i16 {
    rescale(stored.into(), WEIGHT_BITS) as i16
}

/// Half a step is added, so that shifting the sum rounds it.
fn dense_bias(stored: i16) -> i32 {
    (i32::from(stored) << (SIGNAL_BITS + WEIGHT_BITS - STORED_BITS)) + (1 << (WEIGHT_BITS - 1))
}

#[inline(always)]
fn narrow<const N: usize>(sums: &[i32; N], shift: u32, floor: i32) -> [i16; N] {
    let mut neurons = [0; N];
    for (neuron, sum) in neurons.iter_mut().zip(sums) {
        *neuron = (sum >> shift).clamp(floor, NEURON_LIMIT) as i16;
    }
    neurons
}
