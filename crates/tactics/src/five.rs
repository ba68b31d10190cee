//! Five in a row, under any policy on overlines and any bans.

use narabe_net::PointInputs;
use narabe_rules::{Color, Game, Move, Point, RuleSet};

use crate::handicap::OnGrid;
use crate::lines::{Evaluator, Grid, Shape, Urgency};
use crate::{Outlook, Position, Setup, key};

/// A position of a five-in-a-row game.
#[derive(Clone)]
pub struct FivePosition {
    grid: Grid,
    evaluator: Evaluator,
    to_move: Color,
    key: u64,
    last_stone_won: bool,
}

impl FivePosition {
    /// The position of a game that is not over.
    ///
    /// # Panics
    /// If the tables are for other rules than the game's, or those have no patterns.
    pub fn new(setup: &Setup, game: &Game) -> FivePosition {
        assert_eq!(setup.rules(), game.rules());
        let tables = setup.tables.as_ref().expect("a game of five has patterns");
        let (grid, evaluator) = tables.board(game.board().stones());
        FivePosition {
            grid,
            evaluator,
            to_move: game.to_move(),
            key: key::of(game),
            last_stone_won: false,
        }
    }

    /// The rule set, with its size.
    #[inline]
    pub fn rules(&self) -> &RuleSet {
        &self.grid.patterns.rules
    }

    /// The points without a stone.
    pub fn empty_points(&self) -> impl Iterator<Item = Point> {
        self.grid.empty.iter()
    }

    /// The points where a colour would make a four or a five. Some may be banned.
    #[inline]
    pub fn fours(&self, color: Color) -> impl Iterator<Item = Point> {
        self.grid.urgencies.urgent(color).iter()
    }

    /// The points where it would make a five.
    #[inline]
    pub fn fives(&self, color: Color) -> impl Iterator<Item = Point> {
        self.grid.urgencies.points(color, Urgency::Five)
    }

    /// Whether the mover's stone here would be one of three or more that can become a five.
    #[inline]
    pub fn prepares_a_four(&self, point: Point) -> bool {
        self.best_shape(point) >= Shape::ClosedThree
    }

    /// Whether it would at least be one of two that can become an open four.
    #[inline]
    pub fn prepares_a_three(&self, point: Point) -> bool {
        self.best_shape(point) >= Shape::OpenTwo
    }

    /// Whether the mover has a point for a four, be it banned or not.
    pub fn has_four_shapes(&self) -> bool {
        self.four_shapes().next().is_some()
    }

    /// Whether one of those looks banned, or its block does. Only then can a stone that is on none
    /// of their lines make a difference to them.
    pub fn a_four_turns_on_a_ban(&self) -> bool {
        let (patterns, mover) = (&self.grid.patterns, self.to_move);
        self.four_shapes().any(|point| {
            patterns.has_bans(mover) && self.grid.looks_banned(point, mover)
                || patterns.has_bans(!mover) && self.grid.block_looks_banned(point, mover)
        })
    }

    fn four_shapes(&self) -> impl Iterator<Item = Point> {
        self.empty_points().filter(|&point| self.best_shape(point) >= Shape::Four)
    }

    #[inline]
    fn best_shape(&self, point: Point) -> Shape {
        self.grid.patterns.best_two(&self.grid.lines(point), self.to_move)[0]
    }

    /// Whether the mover's stone here has the lines of a banned double three, be it one or not.
    #[inline]
    pub fn looks_like_double_three(&self, point: Point) -> bool {
        self.grid.patterns.looks_like_double_three(&self.grid.lines(point), self.to_move)
    }
}

impl OnGrid for FivePosition {
    fn grid(&self) -> &Grid {
        &self.grid
    }

    fn last_stone_won(&self) -> bool {
        self.last_stone_won
    }
}

impl Position for FivePosition {
    #[inline]
    fn to_move(&self) -> Color {
        self.to_move
    }

    #[inline]
    fn key(&self) -> u64 {
        self.key
    }

    #[inline]
    fn key_after(&self, point: Point) -> u64 {
        self.key ^ key::TURN ^ key::stone(point, self.to_move)
    }

    #[inline]
    fn is_legal(&mut self, point: Point) -> bool {
        self.grid.empty.contains(point) && !self.grid.is_banned(point, self.to_move)
    }

    fn allows_pass(&self) -> bool {
        self.grid.patterns.rules.allows_pass(self.grid.edits)
    }

    #[inline]
    fn play(&mut self, played: Move) {
        if let Move::Place(point) = played {
            self.last_stone_won = self.grid.urgencies.of(point, self.to_move) == Urgency::Five;
            self.grid.put(point, self.to_move);
            self.key ^= key::stone(point, self.to_move);
        }
        self.key ^= key::TURN;
        self.to_move = !self.to_move;
    }

    #[inline]
    fn undo(&mut self, played: Move) {
        self.to_move = !self.to_move;
        self.key ^= key::TURN;
        if let Move::Place(point) = played {
            self.key ^= key::stone(point, self.to_move);
            self.evaluator.undo(&mut self.grid);
            self.last_stone_won = false;
        }
    }

    #[inline]
    fn outlook(&mut self) -> Outlook {
        if self.last_stone_won {
            return Outlook::Loss { stones: 0 };
        }
        self.grid.outlook(self.to_move)
    }

    fn defences(&self, points: &mut Vec<Point>) {
        points.extend(self.grid.defences(self.to_move).iter());
    }

    fn near_points(&self, points: &mut Vec<Point>) {
        points.extend(self.grid.near().iter());
    }

    fn far_points(&self, points: &mut Vec<Point>) {
        points.extend(self.grid.far().iter());
    }

    #[inline]
    fn attacks(&self, previous: Option<Point>, points: &mut Vec<Point>) {
        self.grid.attacks(self.to_move, previous, points);
    }

    #[inline]
    fn is_forcing(&self, point: Point) -> bool {
        self.grid.urgencies.of(point, self.to_move) != Urgency::None
    }

    /// An open three; or a four or a closed three, with an open two or more on another line.
    #[inline]
    fn is_threat(&self, point: Point) -> bool {
        match self.grid.patterns.best_two(&self.grid.lines(point), self.to_move) {
            [Shape::Four | Shape::ClosedThree, second] => second >= Shape::OpenTwo,
            [best, _] => best >= Shape::OpenThree,
        }
    }

    fn threat(&self) -> Option<Point> {
        self.grid.threat(!self.to_move)
    }

    #[inline]
    fn evaluate(&mut self) -> i32 {
        self.evaluator.value(&self.grid, self.to_move, None)
    }

    fn policy(&mut self, points: &[Point], logits: &mut [i32]) {
        self.evaluator.policy(&self.grid, (self.to_move, None), points, logits);
    }

    fn describe(&mut self, first: &[Point], inputs: &mut Vec<PointInputs>) {
        self.grid.describe(first, None, inputs);
    }
}
