//! The evaluator interface, and lazy updates: an evaluation catches up with the grid only when it is
//! asked for.

use std::sync::Arc;

use narabe_net::{PointInputs, Simd, Weights};
use narabe_rules::{Color, Point, RuleSet};

use super::bootstrap::Bootstrap;
use super::grid::{Edit, Grid};
use super::nnue::{Network, Nnue};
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

    pub(crate) fn index(self) -> usize {
        usize::from(self.0[0]) * Self::LIMIT + usize::from(self.0[1])
    }

    pub(crate) fn from_index(index: usize) -> GlobalFeatures {
        GlobalFeatures([index / Self::LIMIT, index % Self::LIMIT].map(|number| number as u8))
    }

    pub(crate) fn inputs(self, patterns: &Patterns) -> [PointInputs; Self::POINTS] {
        let lines = [patterns.global_row(self.index()); 4];
        [PointInputs { lines, knights: [0; 2] }; Self::POINTS]
    }
}

/// An incremental evaluation of a grid. Values and policies are logits times [`LOGIT`](crate::LOGIT).
pub(crate) trait Evaluate {
    /// Follows the grid's next edit.
    fn apply(&mut self, grid: &Grid, edit: &Edit);

    /// Takes back the last edit that was applied.
    fn revert(&mut self, grid: &Grid, edit: &Edit);

    /// The mover's expected result.
    fn value(&self, mover: Color, globals: Option<GlobalFeatures>) -> i32;

    /// How likely each empty point is to be the best move.
    fn policy(
        &self,
        grid: &Grid,
        turn: (Color, Option<GlobalFeatures>),
        points: &[Point],
        logits: &mut [i32],
    );
}

/// What all positions of one rule set share.
#[derive(Clone)]
pub(crate) struct LineTables {
    pub(crate) patterns: Arc<Patterns>,
    empty: Arc<Grid>,
    network: Option<Arc<Network>>,
}

impl LineTables {
    pub(crate) fn new(rules: RuleSet, weights: Option<&Weights>, simd: Simd) -> LineTables {
        let patterns = Arc::new(Patterns::new(rules));
        let empty = Arc::new(Grid::new(patterns.clone()));
        let network = weights.map(|weights| Arc::new(Network::new(weights, &empty, simd)));
        LineTables { patterns, empty, network }
    }

    pub(crate) fn has_network(&self) -> bool {
        self.network.is_some()
    }

    /// A grid with these stones, and its evaluator.
    pub(crate) fn board(&self, stones: impl Iterator<Item = (Point, Color)>) -> (Grid, Evaluator) {
        let mut grid = Grid::clone(&self.empty);
        stones.for_each(|(point, color)| grid.put(point, color));
        let (kind, edits_known) = match self.network.clone() {
            Some(network) => (Kind::Nnue(Box::new(Nnue::new(network, &grid))), grid.edits),
            None => (Kind::Bootstrap(Bootstrap::new(&self.empty)), 0),
        };
        (grid, Evaluator { kind, edits_known })
    }
}

#[derive(Clone)]
pub(crate) struct Evaluator {
    kind: Kind,
    /// So many of the grid's edits have been applied.
    edits_known: usize,
}

/// A match inlines, where a trait object would not.
#[derive(Clone)]
enum Kind {
    Nnue(Box<Nnue>),
    Bootstrap(Bootstrap),
}

macro_rules! with_kind {
    ($kind:expr, $it:ident => $work:expr) => {
        match $kind {
            Kind::Nnue($it) => $work,
            Kind::Bootstrap($it) => $work,
        }
    };
}

impl Evaluator {
    /// Takes back the grid's last edit.
    #[inline]
    pub(crate) fn undo(&mut self, grid: &mut Grid) {
        grid.undo();
        if self.edits_known > grid.edits {
            self.edits_known = grid.edits;
            with_kind!(&mut self.kind, it => it.revert(grid, grid.logged(grid.edits)));
        }
    }

    #[inline]
    pub(crate) fn value(
        &mut self,
        grid: &Grid,
        mover: Color,
        globals: Option<GlobalFeatures>,
    ) -> i32 {
        self.catch_up(grid);
        with_kind!(&self.kind, it => it.value(mover, globals))
    }

    #[inline]
    pub(crate) fn policy(
        &mut self,
        grid: &Grid,
        turn: (Color, Option<GlobalFeatures>),
        points: &[Point],
        logits: &mut [i32],
    ) {
        self.catch_up(grid);
        with_kind!(&self.kind, it => it.policy(grid, turn, points, logits));
    }

    fn catch_up(&mut self, grid: &Grid) {
        for edit in self.edits_known..grid.edits {
            with_kind!(&mut self.kind, it => it.apply(grid, grid.logged(edit)));
        }
        self.edits_known = grid.edits;
    }
}
