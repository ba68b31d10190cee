//! The NNUE on a grid.

use std::borrow::Cow;
use std::sync::Arc;

use narabe_net::{Accumulator, Change, FeatureMap, Model, PointInputs, Simd, Weights};
use narabe_rules::{Color, Point};

use super::evaluator::{Evaluate, GlobalFeatures};
use super::grid::{Edit, Grid, knights_moves};
use super::span::SPAN;

const _: () = assert!(4 * SPAN + 8 <= FeatureMap::MAX_CHANGES);
const _: () = assert!(Point::INDICES <= FeatureMap::POINTS);

/// A network made ready for one rule set and size.
pub(crate) struct Network {
    model: Model,
    /// Accumulators count from minus the empty board's, so that they suit any board size.
    start: Accumulator,
    /// What each value of the global features adds to the accumulator.
    globals: [Accumulator; GlobalFeatures::COUNT],
}

impl Network {
    pub(crate) fn new(weights: &Weights, empty: &Grid, simd: Simd) -> Network {
        let model = Model::new(weights, &empty.patterns.inputs(), simd);
        let sum = |points: &[(u16, PointInputs)]| {
            FeatureMap::new(&model, &Accumulator::ZERO, points).accumulator().clone()
        };
        let globals = std::array::from_fn(|index| {
            sum(&GlobalFeatures::from_index(index).inputs(&empty.patterns).map(|it| (0, it)))
        });
        Network { start: -&sum(&numbered_points(empty)), globals, model }
    }
}

/// The evaluation of one board.
#[derive(Clone)]
pub(crate) struct Nnue {
    network: Arc<Network>,
    map: FeatureMap,
}

impl Nnue {
    pub(crate) fn new(network: Arc<Network>, grid: &Grid) -> Nnue {
        let map = FeatureMap::new(&network.model, &network.start, &numbered_points(grid));
        Nnue { network, map }
    }

    #[inline]
    fn accumulator(&self, globals: Option<GlobalFeatures>) -> Cow<'_, Accumulator> {
        let board = self.map.accumulator();
        let sum = |globals: GlobalFeatures| board + &self.network.globals[globals.index()];
        globals.map(sum).map_or(Cow::Borrowed(board), Cow::Owned)
    }
}

impl Evaluate for Nnue {
    #[inline]
    fn apply(&mut self, _: &Grid, edit: &Edit) {
        let model = &self.network.model;
        let knight_row = model.knight_row(edit.color.index(), edit.is_put);
        let knights = knights_moves(edit.point).map(|index| index as u16);
        let lines =
            edit.changes().map(|it| Change { point: it.index as u16, old: it.old, new: it.new });
        self.map.update(model, lines, &knights, knight_row);
    }

    #[inline]
    fn revert(&mut self, _: &Grid, _: &Edit) {
        self.map.undo();
    }

    #[inline]
    fn value(&self, mover: Color, globals: Option<GlobalFeatures>) -> i32 {
        self.network.model.value(&self.accumulator(globals), mover.index())
    }

    #[inline]
    fn policy(
        &self,
        _: &Grid,
        (mover, globals): (Color, Option<GlobalFeatures>),
        points: &[Point],
        logits: &mut [i32],
    ) {
        let points = points.iter().map(|point| point.index());
        let accumulator = self.accumulator(globals);
        self.network.model.policy(&self.map, &accumulator, mover.index(), points, logits);
    }
}

fn numbered_points(grid: &Grid) -> Vec<(u16, PointInputs)> {
    let inputs = grid.inputs();
    grid.patterns.rules.size().points().map(|at| (at.index() as u16, inputs(at))).collect()
}
