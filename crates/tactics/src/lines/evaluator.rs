//! Lazy accumulator updates: the NNUE catches up with the grid only when a position is evaluated.

use std::borrow::Cow;
use std::sync::Arc;

use narabe_net::{Accumulator, Change, Lines, Model, Simd, TAKEN, Weights};
use narabe_rules::{Color, Point, RuleSet};

use super::bootstrap;
use super::grid::Grid;
use super::patterns::Patterns;

/// What a network must know that is not on the board, such as captured pairs or the stones left in
/// a turn: for each colour, a number below [`GlobalFeatures::LIMIT`]. It sees this as a few more points.
#[derive(Clone, Copy)]
pub(crate) struct GlobalFeatures(pub(crate) [u8; 2]);

impl GlobalFeatures {
    pub(crate) const LIMIT: usize = 5;
    pub(crate) const COUNT: usize = Self::LIMIT * Self::LIMIT;
    /// One point's activation would be lost among the hundreds of the board.
    const POINTS: usize = 8;

    fn index(self) -> usize {
        usize::from(self.0[0]) * Self::LIMIT + usize::from(self.0[1])
    }

    pub(crate) fn lines(self, patterns: &Patterns) -> [Lines; Self::POINTS] {
        [[patterns.global_row(self.index()); 4]; Self::POINTS]
    }
}

/// What all positions of one rule set share.
#[derive(Clone)]
pub(crate) struct LineTables {
    pub(crate) patterns: Arc<Patterns>,
    network: Option<Arc<Network>>,
}

struct Network {
    model: Model,
    /// What each value of the global features adds to the accumulator.
    globals: [Accumulator; GlobalFeatures::COUNT],
}

impl LineTables {
    pub(crate) fn new(rules: RuleSet, weights: Option<&Weights>, simd: Simd) -> LineTables {
        let patterns = Patterns::new(rules);
        let network = weights.map(|weights| {
            let model = Model::new(weights, &patterns.inputs(), simd);
            let globals = std::array::from_fn(|index| {
                let row = patterns.global_row(index);
                let mut accumulator = Accumulator::EMPTY;
                let appears = Change { lines: [TAKEN, row, row, row], row };
                model.update(
                    &Accumulator::EMPTY,
                    &[appears; GlobalFeatures::POINTS],
                    &mut accumulator,
                );
                accumulator
            });
            Arc::new(Network { model, globals })
        });
        LineTables { patterns: Arc::new(patterns), network }
    }

    pub(crate) fn has_network(&self) -> bool {
        self.network.is_some()
    }
}

impl Network {
    #[inline]
    fn with<'a>(
        &self,
        accumulator: &'a Accumulator,
        globals: Option<GlobalFeatures>,
    ) -> Cow<'a, Accumulator> {
        let sum =
            |globals: GlobalFeatures| Cow::Owned(accumulator + &self.globals[globals.index()]);
        globals.map_or(Cow::Borrowed(accumulator), sum)
    }
}

#[derive(Clone)]
pub(crate) struct Evaluator {
    kind: Kind,
    /// The stacks are right for every number of the grid's edits up to this.
    edits_known: usize,
}

/// Each kind has a stack of its state, by the number of edits.
#[derive(Clone)]
enum Kind {
    Network { network: Arc<Network>, accumulators: Vec<Accumulator>, scratch: Vec<Lines> },
    Bootstrap { values: Vec<[i32; 2]> },
}

impl Evaluator {
    pub(crate) fn new(tables: &LineTables) -> Evaluator {
        let kind = match tables.network.clone() {
            Some(network) => {
                Kind::Network { network, accumulators: vec![Accumulator::EMPTY], scratch: vec![] }
            }
            None => Kind::Bootstrap { values: vec![[0; 2]] },
        };
        Evaluator { kind, edits_known: 0 }
    }

    /// Takes back the grid's last edit.
    #[inline]
    pub(crate) fn undo(&mut self, grid: &mut Grid) {
        grid.undo();
        self.edits_known = self.edits_known.min(grid.edits);
    }

    #[inline]
    pub(crate) fn value(
        &mut self,
        grid: &Grid,
        mover: Color,
        globals: Option<GlobalFeatures>,
    ) -> i32 {
        self.catch_up(grid);
        match &self.kind {
            Kind::Network { network, accumulators, .. } => network
                .model
                .value(&network.with(&accumulators[grid.edits], globals), mover.index()),
            Kind::Bootstrap { values } => {
                let pairs =
                    globals.map_or(0, |GlobalFeatures(pairs)| bootstrap::pairs(pairs, mover));
                values[grid.edits][mover.index()] + pairs
            }
        }
    }

    #[inline]
    pub(crate) fn policy(
        &mut self,
        grid: &Grid,
        (mover, globals): (Color, Option<GlobalFeatures>),
        points: &[Point],
        out: &mut [i32],
    ) {
        self.catch_up(grid);
        match &mut self.kind {
            Kind::Network { network, accumulators, scratch } => {
                scratch.clear();
                scratch.extend(points.iter().map(|&point| *grid.lines(point)));
                let accumulator = network.with(&accumulators[grid.edits], globals);
                network.model.policy(&accumulator, mover.index(), scratch, out);
            }
            Kind::Bootstrap { .. } => {
                for (&point, logit) in points.iter().zip(out) {
                    let columns = bootstrap::columns(&grid.patterns, grid.lines(point), mover);
                    *logit = bootstrap::score(&bootstrap::POLICY, columns);
                }
            }
        }
    }

    fn catch_up(&mut self, grid: &Grid) {
        for edit in self.edits_known..grid.edits {
            match &mut self.kind {
                Kind::Network { network, accumulators, .. } => {
                    if accumulators.len() == edit + 1 {
                        accumulators.push(Accumulator::EMPTY);
                    }
                    let (known, rest) = accumulators.split_at_mut(edit + 1);
                    network.model.update(&known[edit], grid.changes(edit), &mut rest[0]);
                }
                Kind::Bootstrap { values } => {
                    values.truncate(edit + 1);
                    values.push(bootstrap::update(
                        &grid.patterns,
                        values[edit],
                        grid.changes(edit),
                    ));
                }
            }
        }
        self.edits_known = grid.edits;
    }
}
