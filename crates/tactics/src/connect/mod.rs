//! Any m,n,k or Connect game, with or without gravity: rows of any length and turns of any size.

mod bitboard;
mod endgame;
mod evaluation;
mod threats;
mod windows;

use std::sync::Arc;

use narabe_net::PointInputs;
use narabe_rules::{Color, Game, Move, Point};

use crate::lines::{Evaluator, GlobalFeatures, Grid, LineTables};
use crate::point_set::PointSet;
use crate::{Outlook, Position, key};
pub use bitboard::{Bitboard, BoardMasks, FollowUp};
pub(crate) use windows::Layout;
use windows::Windows;

#[derive(Clone)]
pub(crate) struct ConnectPosition {
    windows: Windows,
    now: Turn,
    earlier: Vec<Turn>,
    lazy: Option<LazyEvaluator>,
    rules_key: u64,
}

#[derive(Clone, Copy)]
struct Turn {
    mover: Color,
    left: usize,
    /// Without the stones left.
    key: u64,
    is_lost: bool,
}

/// The NNUE's own grid. A VCF search never evaluates, so stones go on it only for an evaluation.
#[derive(Clone)]
struct LazyEvaluator {
    grid: Grid,
    evaluator: Evaluator,
    has_network: bool,
    pending: Vec<(Point, Color)>,
}

impl ConnectPosition {
    pub(crate) fn new(
        layout: &Arc<Layout>,
        tables: Option<&LineTables>,
        game: &Game,
    ) -> ConnectPosition {
        let mut windows = Windows::new(layout.clone());
        game.board().stones().for_each(|(point, color)| windows.put(point, color));
        let lazy = tables.map(|tables| {
            let (grid, evaluator) = tables.board(game.board().stones());
            LazyEvaluator { grid, evaluator, has_network: tables.has_network(), pending: vec![] }
        });
        let now = Turn {
            mover: game.to_move(),
            left: game.stones_left(),
            key: key::of(game),
            is_lost: false,
        };
        ConnectPosition { windows, now, earlier: vec![], lazy, rules_key: key::rules(game.rules()) }
    }

    fn globals(&self) -> Option<GlobalFeatures> {
        Some(GlobalFeatures([u8::from(self.now.left > 1); 2]))
    }

    fn network(&mut self) -> Option<&mut LazyEvaluator> {
        self.lazy.as_mut().filter(|lazy| lazy.has_network).map(LazyEvaluator::caught_up)
    }

    fn near(&self) -> PointSet {
        let windows = &self.windows;
        let size = self.windows.rules().size();
        if windows.rules().has_gravity() {
            (0..size.width()).filter_map(|column| windows.landing(column)).collect()
        } else if windows.empty_count == size.area() {
            PointSet::from_iter([size.centre()])
        } else {
            windows.stones().surroundings() & windows.empty
        }
    }
}

impl LazyEvaluator {
    fn caught_up(&mut self) -> &mut LazyEvaluator {
        self.pending.drain(..).for_each(|(point, color)| self.grid.put(point, color));
        self
    }
}

impl Turn {
    fn after_stone(self, point: Point) -> Turn {
        Turn { left: self.left - 1, key: self.key ^ key::stone(point, self.mover), ..self }
    }

    fn handed_over(self, left: usize) -> Turn {
        Turn { mover: !self.mover, left, key: self.key ^ key::TURN, ..self }
    }

    fn key(self) -> u64 {
        self.key ^ key::stones_left(self.left)
    }
}

impl Position for ConnectPosition {
    fn to_move(&self) -> Color {
        self.now.mover
    }

    fn alternates(&self) -> bool {
        false
    }

    fn has_zugzwang(&self) -> bool {
        self.windows.rules().has_gravity()
    }

    fn has_many_moves(&self) -> bool {
        self.windows.empty_count > 100
    }

    fn key(&self) -> u64 {
        self.now.key()
    }

    fn key_after(&self, point: Point) -> u64 {
        match self.now.after_stone(point) {
            next if next.left == 0 => next.handed_over(self.windows.rules().turn_stones()).key(),
            next => next.key(),
        }
    }

    fn is_legal(&mut self, point: Point) -> bool {
        self.windows.empty.contains(point)
            && (!self.windows.rules().has_gravity() || self.windows.drop_to(point) == 0)
    }

    fn play(&mut self, played: Move) {
        let windows = &mut self.windows;
        let mover = self.now.mover;
        self.earlier.push(self.now);
        if let Move::Place(point) = played {
            windows.put(point, mover);
            self.lazy.iter_mut().for_each(|lazy| lazy.pending.push((point, mover)));
            self.now = self.now.after_stone(point);
            self.now.is_lost =
                windows.missing(mover, 0).iter().any(|&row| windows.would_win(row, mover));
        }
        if self.now.left == 0 || self.now.is_lost || played == Move::Pass {
            self.now = self.now.handed_over(windows.rules().turn_stones());
        }
    }

    fn undo(&mut self, played: Move) {
        self.now = self.earlier.pop().expect("a move was played");
        if let Move::Place(point) = played {
            self.windows.lift(point, self.now.mover);
            if let Some(lazy) = &mut self.lazy
                && lazy.pending.pop().is_none()
            {
                lazy.evaluator.undo(&mut lazy.grid);
            }
        }
    }

    fn outlook(&mut self) -> Outlook {
        match self.now {
            Turn { is_lost: true, .. } => Outlook::Loss { stones: 0 },
            _ if self.windows.empty_count == 0 => Outlook::Draw,
            Turn { mover, left, .. } => self.windows.outlook(mover, left),
        }
    }

    fn defences(&self, points: &mut Vec<Point>) {
        points.extend(self.windows.defences(self.now.mover, self.now.left));
    }

    fn near_points(&self, points: &mut Vec<Point>) {
        points.extend(self.near().iter());
    }

    fn far_points(&self, points: &mut Vec<Point>) {
        if !self.windows.rules().has_gravity() {
            points.extend((self.windows.empty & !self.near()).iter());
        }
    }

    fn attacks(&self, _previous: Option<Point>, points: &mut Vec<Point>) {
        self.windows.attacks(self.now.mover, self.now.left, points);
    }

    fn attack_budget(&self) -> u32 {
        16
    }

    fn is_forcing(&self, _point: Point) -> bool {
        true
    }

    fn threat(&self) -> Option<Point> {
        let windows = &self.windows;
        let opponent = !self.now.mover;
        let turn = windows.rules().turn_stones();
        match windows.rules().has_gravity() {
            true => windows.falling_wins(opponent, turn).next().map(|(point, _)| point),
            false => windows.gaps(windows.within(opponent, turn).next()?).next(),
        }
    }

    fn evaluate(&mut self) -> i32 {
        let Turn { mover, left, .. } = self.now;
        let globals = self.globals();
        match self.network() {
            Some(lazy) => lazy.evaluator.value(&lazy.grid, mover, globals),
            None => self.windows.value(mover, left),
        }
    }

    fn policy(&mut self, points: &[Point], logits: &mut [i32]) {
        let mover = self.now.mover;
        let globals = self.globals();
        if let Some(lazy) = self.network() {
            return lazy.evaluator.policy(&lazy.grid, (mover, globals), points, logits);
        }
        points
            .iter()
            .zip(logits)
            .for_each(|(&point, logit)| *logit = self.windows.policy(mover, point));
    }

    fn describe(&mut self, first: &[Point], inputs: &mut Vec<PointInputs>) {
        let globals = self.globals();
        self.lazy
            .iter_mut()
            .for_each(|lazy| lazy.caught_up().grid.describe(first, globals, inputs));
    }

    fn stones_to_fill(&self) -> Option<usize> {
        self.windows.stones_to_fill()
    }

    fn bitboard(&self) -> Option<(BoardMasks, Bitboard)> {
        self.windows.bitboard(self.now.mover, self.rules_key)
    }

    fn outcome_key(&self) -> u64 {
        let Turn { mover, left, .. } = self.now;
        let windows = self.windows.outcome_key(mover, left);
        windows.map_or(self.key(), |windows| windows ^ self.rules_key ^ key::stones_left(left))
    }

    fn may_win(&self, color: Color) -> bool {
        self.windows.may_win(color, self.now.mover, self.now.left)
    }

    fn essential_points(&self, points: &mut Vec<Point>) {
        match self.windows.rules().has_gravity() {
            true => self.near_points(points),
            false => self.windows.undominated_points(points),
        }
    }
}
