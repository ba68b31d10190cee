//! Keeps an evaluation in step with the grid, but only when it is asked for.

use std::io::{self, Read};
use std::path::Path;
use std::sync::Arc;

use narabe_net::{Lines, Model, Pool, Shipped, Simd, Weights};
use narabe_rules::{Color, Point, RuleSet};

use super::bootstrap;
use super::grid::Grid;
use super::inputs::Role;
use super::patterns::Patterns;

/// What judges positions.
#[derive(Clone, Default)]
pub enum Evaluation {
    /// The built-in network of the nearest rule set.
    #[default]
    Shipped,
    /// This network.
    Network(Arc<Weights>),
    /// The hand-written [`bootstrap`] evaluation.
    Bootstrap,
}

impl Evaluation {
    /// The evaluation that a user names: the word `bootstrap`, or a network's file to `open`.
    pub fn named<'a, R: Read>(
        name: &'a Path,
        open: impl FnOnce(&'a Path) -> io::Result<R>,
    ) -> io::Result<Evaluation> {
        if name.as_os_str() == "bootstrap" {
            return Ok(Evaluation::Bootstrap);
        }
        Ok(Evaluation::Network(Arc::new(Weights::read(open(name)?)?)))
    }
}

/// The tables for one rule set and evaluation. They take some milliseconds to build, and any
/// number of positions can share them.
#[derive(Clone)]
pub struct Setup {
    pub(super) patterns: Arc<Patterns>,
    model: Option<Arc<Model>>,
}

impl Setup {
    /// Builds the tables.
    pub fn new(rules: RuleSet, evaluation: &Evaluation, simd: Simd) -> Setup {
        let patterns = Patterns::new(rules);
        let model =
            |weights: &Weights| Some(Arc::new(Model::new(weights, &patterns.inputs(), simd)));
        let model = match evaluation {
            Evaluation::Shipped => model(&Weights::shipped(nearest_network(&rules))),
            Evaluation::Network(weights) => model(weights),
            Evaluation::Bootstrap => None,
        };
        Setup { patterns: Arc::new(patterns), model }
    }

    /// The rule set, with its size.
    pub fn rules(&self) -> &RuleSet {
        &self.patterns.rules
    }

    /// The line patterns.
    pub fn patterns(&self) -> &Patterns {
        &self.patterns
    }
}

fn nearest_network(rules: &RuleSet) -> Shipped {
    match Role::new(rules, Color::Black) {
        Role::FiveOrMore => Shipped::Freestyle,
        Role::ExactFive => Shipped::Standard,
        Role::AvoidsFouls | Role::ForcesFouls => Shipped::Renju,
    }
}

#[derive(Clone)]
pub(super) struct Evaluator {
    kind: Kind,
    /// The stacks are right for every number of stones up to this.
    stones_known: usize,
}

/// Each kind has a stack of its state, by the number of stones.
#[derive(Clone)]
enum Kind {
    Network { model: Arc<Model>, pools: Vec<Pool>, scratch: Vec<Lines> },
    Bootstrap { values: Vec<[i32; 2]> },
}

impl Evaluator {
    pub(super) fn new(setup: &Setup) -> Evaluator {
        let kind = match setup.model.clone() {
            Some(model) => Kind::Network { model, pools: vec![Pool::EMPTY], scratch: vec![] },
            None => Kind::Bootstrap { values: vec![[0; 2]] },
        };
        Evaluator { kind, stones_known: 0 }
    }

    /// To be called when a stone has been lifted.
    #[inline]
    pub(super) fn forget_beyond(&mut self, stones: usize) {
        self.stones_known = self.stones_known.min(stones);
    }

    #[inline]
    pub(super) fn value(&mut self, grid: &Grid, mover: Color) -> i32 {
        self.catch_up(grid);
        match &self.kind {
            Kind::Network { model, pools, .. } => {
                model.value(&pools[grid.stone_count], mover.index())
            }
            Kind::Bootstrap { values } => values[grid.stone_count][mover.index()],
        }
    }

    pub(super) fn policy(&mut self, grid: &Grid, mover: Color, points: &[Point], out: &mut [i32]) {
        self.catch_up(grid);
        match &mut self.kind {
            Kind::Network { model, pools, scratch } => {
                scratch.clear();
                scratch.extend(points.iter().map(|&point| *grid.lines(point)));
                model.policy(&pools[grid.stone_count], mover.index(), scratch, out);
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
        for stone in self.stones_known..grid.stone_count {
            match &mut self.kind {
                Kind::Network { model, pools, .. } => {
                    if pools.len() == stone + 1 {
                        pools.push(Pool::EMPTY);
                    }
                    let (known, rest) = pools.split_at_mut(stone + 1);
                    model.update(&known[stone], grid.changes(stone), &mut rest[0]);
                }
                Kind::Bootstrap { values } => {
                    values.truncate(stone + 1);
                    values.push(bootstrap::update(
                        &grid.patterns,
                        values[stone],
                        grid.changes(stone),
                    ));
                }
            }
        }
        self.stones_known = grid.stone_count;
    }
}
