//! Keeps an evaluation in step with the grid, but only when it is asked for.

use std::borrow::Cow;
use std::sync::Arc;

use narabe_net::{Change, Lines, Model, Pool, Simd, TAKEN, Weights};
use narabe_rules::{Color, Point, RuleSet};

use super::bootstrap;
use super::grid::Grid;
use super::patterns::Patterns;

/// What a network must know that is not on the board: for each colour, a number below
/// [`Standing::LIMIT`]. It sees this as a few more points.
#[derive(Clone, Copy)]
pub(crate) struct Standing(pub(crate) [u8; 2]);

impl Standing {
    pub(crate) const LIMIT: usize = 5;
    pub(crate) const COUNT: usize = Self::LIMIT * Self::LIMIT;
    /// One point's activation would be lost among the hundreds of the board.
    const POINTS: usize = 8;

    fn index(self) -> usize {
        usize::from(self.0[0]) * Self::LIMIT + usize::from(self.0[1])
    }

    pub(crate) fn lines(self, patterns: &Patterns) -> [Lines; Self::POINTS] {
        [[patterns.standing_row(self.index()); 4]; Self::POINTS]
    }
}

/// What all positions of one rule set share.
#[derive(Clone)]
pub(crate) struct Tables {
    pub(crate) patterns: Arc<Patterns>,
    network: Option<Arc<Network>>,
}

struct Network {
    model: Model,
    /// What each standing adds to the pool.
    standings: [Pool; Standing::COUNT],
}

impl Tables {
    pub(crate) fn new(rules: RuleSet, weights: Option<&Weights>, simd: Simd) -> Tables {
        let patterns = Patterns::new(rules);
        let network = weights.map(|weights| {
            let model = Model::new(weights, &patterns.inputs(), simd);
            let standings = std::array::from_fn(|index| {
                let (row, mut pool) = (patterns.standing_row(index), Pool::EMPTY);
                let appears = Change { lines: [TAKEN, row, row, row], row };
                model.update(&Pool::EMPTY, &[appears; Standing::POINTS], &mut pool);
                pool
            });
            Arc::new(Network { model, standings })
        });
        Tables { patterns: Arc::new(patterns), network }
    }

    pub(crate) fn has_network(&self) -> bool {
        self.network.is_some()
    }
}

impl Network {
    #[inline]
    fn with<'a>(&self, pool: &'a Pool, standing: Option<Standing>) -> Cow<'a, Pool> {
        let sum = |standing: Standing| Cow::Owned(pool + &self.standings[standing.index()]);
        standing.map_or(Cow::Borrowed(pool), sum)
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
    Network { network: Arc<Network>, pools: Vec<Pool>, scratch: Vec<Lines> },
    Bootstrap { values: Vec<[i32; 2]> },
}

impl Evaluator {
    pub(crate) fn new(tables: &Tables) -> Evaluator {
        let kind = match tables.network.clone() {
            Some(network) => Kind::Network { network, pools: vec![Pool::EMPTY], scratch: vec![] },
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
    pub(crate) fn value(&mut self, grid: &Grid, mover: Color, standing: Option<Standing>) -> i32 {
        self.catch_up(grid);
        match &self.kind {
            Kind::Network { network, pools, .. } => {
                network.model.value(&network.with(&pools[grid.edits], standing), mover.index())
            }
            Kind::Bootstrap { values } => {
                let pairs = standing.map_or(0, |Standing(pairs)| bootstrap::pairs(pairs, mover));
                values[grid.edits][mover.index()] + pairs
            }
        }
    }

    #[inline]
    pub(crate) fn policy(
        &mut self,
        grid: &Grid,
        (mover, standing): (Color, Option<Standing>),
        points: &[Point],
        out: &mut [i32],
    ) {
        self.catch_up(grid);
        match &mut self.kind {
            Kind::Network { network, pools, scratch } => {
                scratch.clear();
                scratch.extend(points.iter().map(|&point| *grid.lines(point)));
                let pool = network.with(&pools[grid.edits], standing);
                network.model.policy(&pool, mover.index(), scratch, out);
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
                Kind::Network { network, pools, .. } => {
                    if pools.len() == edit + 1 {
                        pools.push(Pool::EMPTY);
                    }
                    let (known, rest) = pools.split_at_mut(edit + 1);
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
