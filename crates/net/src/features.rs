//! The feature transformer's output: each point's sum of rows, and the accumulator of them all.

use std::array;

use bytemuck::{Pod, Zeroable};

use crate::Model;
use crate::layout::WIDTH;
use crate::model::{ACTIVATION_MAX, activation};
use crate::simd::{Job, Kernels};

/// The rows below this silence a point that has four of them, as one under a stone does.
pub const TAKEN_ROWS: u16 = 2;

/// The rows of a point's four lines, in any order.
pub type Lines = [u16; 4];

/// All that the network sees of a point.
#[derive(Clone, Copy, Debug, Default)]
pub struct PointInputs {
    /// The rows of its lines.
    pub lines: Lines,
    /// The black and the white stones that are a knight's move away.
    pub knights: [u8; 2],
}

/// One of a point's rows becomes another.
#[derive(Clone, Copy, Debug)]
pub struct Change {
    /// The point's number.
    pub point: u16,
    /// The row before.
    pub old: u16,
    /// The row after.
    pub new: u16,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub(crate) struct Row(pub(crate) [i16; WIDTH]);

/// A sum of activations.
#[derive(Clone, Debug, PartialEq, Eq)]
#[repr(align(64))]
pub struct Accumulator(pub(crate) [i32; WIDTH]);

impl Accumulator {
    /// The sum of none.
    pub const ZERO: Accumulator = Accumulator([0; WIDTH]);

    #[inline(always)]
    fn add(&mut self, row: &Row) {
        self.0.iter_mut().zip(row.0).for_each(|(sum, added)| *sum += i32::from(added));
    }
}

impl std::ops::Add for &Accumulator {
    type Output = Accumulator;

    #[inline]
    fn add(self, other: &Accumulator) -> Accumulator {
        Accumulator(array::from_fn(|at| self.0[at] + other.0[at]))
    }
}

impl std::ops::Neg for &Accumulator {
    type Output = Accumulator;

    fn neg(self) -> Accumulator {
        Accumulator(self.0.map(|sum| -sum))
    }
}

/// Every point's sum of rows, before the clipped ReLU. Updates are copy-on-write: a changed sum goes
/// on top of a stack, so that taking an update back moves no sums.
#[derive(Clone)]
pub struct FeatureMap {
    /// Where each point's sum is. The first sum is a silent one, for all points off the board.
    places: [u32; FeatureMap::POINTS],
    sums: Vec<Row>,
    /// For each sum that an update has made, its point and that point's place before.
    replaced: Vec<(u16, u32)>,
    /// One for the start, and one for each update; those above `updates` are spare.
    layers: Vec<Layer>,
    updates: usize,
}

#[derive(Clone)]
struct Layer {
    accumulator: Accumulator,
    /// The sums in use.
    top: usize,
}

impl FeatureMap {
    /// Points are numbered below this.
    pub const POINTS: usize = 1024;
    /// So many changes add up within 16 bits.
    pub const MAX_CHANGES: usize = (i16::MAX / ACTIVATION_MAX) as usize;

    /// The map of a board's points, by their numbers. Its accumulator counts from `start`.
    pub fn new(model: &Model, start: &Accumulator, points: &[(u16, PointInputs)]) -> FeatureMap {
        let mut places = [0; Self::POINTS];
        points.iter().zip(1..).for_each(|(&(point, _), at)| places[usize::from(point)] = at);
        let mut sums = vec![];
        let accumulator = model.simd.run(Refresh { model, start, points, sums: &mut sums });
        let layers = vec![Layer { accumulator, top: sums.len() }];
        FeatureMap { places, sums, replaced: vec![], layers, updates: 0 }
    }

    /// The sum of all activations.
    #[inline]
    pub fn accumulator(&self) -> &Accumulator {
        &self.layers[self.updates].accumulator
    }

    /// The incremental update: these changes, and the [row](Model::knight_row) that each of the
    /// `knights` gains. Together they must be at most [`MAX_CHANGES`](Self::MAX_CHANGES).
    #[inline]
    pub fn update(
        &mut self,
        model: &Model,
        changes: impl Iterator<Item = Change>,
        knights: &[u16; 8],
        knight_row: u16,
    ) {
        let top = self.layers[self.updates].top;
        if self.layers.len() == self.updates + 1 || self.replaced.len() < top + Self::MAX_CHANGES {
            self.grow();
        }
        model.simd.run(Update { map: self, rows: &model.rows, changes, knights, knight_row });
    }

    /// Takes back the last update.
    #[inline]
    pub fn undo(&mut self) {
        let made = self.layers[self.updates - 1].top..self.layers[self.updates].top;
        for &(point, place) in self.replaced[made].iter().rev() {
            self.places[usize::from(point) % Self::POINTS] = place;
        }
        self.updates -= 1;
    }

    #[inline(always)]
    pub(crate) fn sum(&self, point: usize) -> &Row {
        &self.sums[self.places[point % Self::POINTS] as usize]
    }

    #[cold]
    fn grow(&mut self) {
        let layer = self.layers[self.updates].clone();
        let room = self.sums.len().max(layer.top + Self::MAX_CHANGES);
        self.sums.resize(room, Row::zeroed());
        self.replaced.resize(room, (0, 0));
        self.layers.resize(self.layers.len().max(self.updates + 2), layer);
    }
}

struct Refresh<'a> {
    model: &'a Model,
    start: &'a Accumulator,
    points: &'a [(u16, PointInputs)],
    sums: &'a mut Vec<Row>,
}

impl Job for Refresh<'_> {
    type Output = Accumulator;

    #[inline(always)]
    fn run(self, _: impl Kernels) -> Accumulator {
        // With room for some plies, since growing copies them all.
        self.sums.reserve(1 + self.points.len() + 8 * FeatureMap::MAX_CHANGES);
        self.sums.push(self.model.sum(PointInputs::default()));
        let mut accumulator = self.start.clone();
        for &(_, inputs) in self.points {
            let mut sum = self.model.sum(inputs);
            self.sums.push(sum);
            sum.0.iter_mut().for_each(|sum| *sum = activation(*sum));
            accumulator.add(&sum);
        }
        accumulator
    }
}

struct Update<'a, Changes> {
    map: &'a mut FeatureMap,
    rows: &'a [Row],
    changes: Changes,
    knights: &'a [u16; 8],
    knight_row: u16,
}

impl<Changes: Iterator<Item = Change>> Job for Update<'_, Changes> {
    type Output = ();

    #[inline(always)]
    fn run(self, kernels: impl Kernels) {
        let FeatureMap { places, sums, replaced, layers, updates } = self.map;
        let mut top = layers[*updates].top;
        let (sums, replaced) = (&mut sums[..replaced.len()], &mut replaced[..]);
        let mut gain = Row::zeroed();
        // A closure might not be inlined, and would then lose the vector instructions.
        macro_rules! replace_row {
            ($point:expr, $old:expr, $new:expr) => {
                let place = &mut places[usize::from($point) % FeatureMap::POINTS];
                sums[top] = kernels.replace_row(&sums[*place as usize], $old, $new, &mut gain);
                replaced[top] = ($point, std::mem::replace(place, top as u32));
                top += 1;
            };
        }
        for Change { point, old, new } in self.changes {
            replace_row!(point, &self.rows[usize::from(old)], &self.rows[usize::from(new)]);
        }
        let added = &self.rows[usize::from(self.knight_row)];
        for &point in self.knights {
            replace_row!(point, &Row::zeroed(), added);
        }
        let mut accumulator = layers[*updates].accumulator.clone();
        accumulator.add(&gain);
        *updates += 1;
        layers[*updates] = Layer { accumulator, top };
    }
}
