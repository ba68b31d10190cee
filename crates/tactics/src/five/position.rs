use std::hash::{DefaultHasher, Hash, Hasher};

use narabe_net::{Change, Lines};
use narabe_rules::{Color, Game, Move, Point};

use super::evaluator::{Evaluator, Setup};
use super::grid::Grid;
use super::urgency::Urgency;
use crate::point_set::PointSet;
use crate::{Outlook, Position};

const TURN_KEY: u64 = mix(u64::MAX);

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
    /// If the tables are for other rules than the game's.
    pub fn new(setup: &Setup, game: &Game) -> FivePosition {
        assert_eq!(setup.rules(), game.rules());
        // With the rules in the key, a hash table can go from game to game uncleared.
        let mut hasher = DefaultHasher::new();
        format!("{} {}", game.rules(), game.rules().size()).hash(&mut hasher);
        let mut key = hasher.finish() ^ (TURN_KEY * game.to_move().index() as u64);
        let mut grid = Grid::new(setup.patterns.clone());
        for (point, color) in game.board().stones() {
            grid.put(point, color);
            key ^= stone_key(point, color);
        }
        let evaluator = Evaluator::new(setup);
        FivePosition { grid, evaluator, to_move: game.to_move(), key, last_stone_won: false }
    }

    /// The network's rows for an empty point.
    #[inline]
    pub fn lines(&self, point: Point) -> Lines {
        *self.grid.lines(point)
    }

    /// How the last stone changed the network's rows.
    pub fn last_changes(&self) -> &[Change] {
        self.grid.stone_count.checked_sub(1).map_or(&[], |stone| self.grid.changes(stone))
    }

    /// Every empty point.
    pub fn empty_points(&self) -> impl Iterator<Item = Point> {
        self.grid.empty.iter()
    }

    fn near(&self) -> PointSet {
        if self.grid.stone_count == 0 {
            PointSet::from_iter([self.grid.patterns.rules.size().centre()])
        } else {
            self.grid.stones.surroundings() & self.grid.empty
        }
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
        self.key ^ TURN_KEY ^ stone_key(point, self.to_move)
    }

    #[inline]
    fn is_legal(&mut self, point: Point) -> bool {
        self.grid.empty.contains(point) && !self.grid.is_banned(point, self.to_move)
    }

    fn allows_pass(&self) -> bool {
        self.grid.patterns.rules.allows_pass(self.grid.stone_count)
    }

    #[inline]
    fn play(&mut self, played: Move) {
        if let Move::Place(point) = played {
            self.last_stone_won = self.grid.urgencies.of(point, self.to_move) == Urgency::Five;
            self.grid.put(point, self.to_move);
            self.key ^= stone_key(point, self.to_move);
        }
        self.key ^= TURN_KEY;
        self.to_move = !self.to_move;
    }

    #[inline]
    fn undo(&mut self, played: Move) {
        self.to_move = !self.to_move;
        self.key ^= TURN_KEY;
        if let Move::Place(point) = played {
            self.key ^= stone_key(point, self.to_move);
            self.grid.lift();
            self.evaluator.forget_beyond(self.grid.stone_count);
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
        points.extend(self.near().iter());
    }

    fn far_points(&self, points: &mut Vec<Point>) {
        points.extend((self.grid.empty & !self.near()).iter());
    }

    #[inline]
    fn attacks(&self, previous: Option<Point>, points: &mut Vec<Point>) {
        self.grid.attacks(self.to_move, previous, points);
    }

    #[inline]
    fn is_forcing(&self, point: Point) -> bool {
        self.grid.urgencies.of(point, self.to_move) != Urgency::None
    }

    fn threat(&self) -> Option<Point> {
        let first = |urgency| self.grid.urgencies.points(!self.to_move, urgency).next();
        first(Urgency::Five).or_else(|| first(Urgency::Unstoppable))
    }

    #[inline]
    fn evaluate(&mut self) -> i32 {
        self.evaluator.value(&self.grid, self.to_move)
    }

    fn policy(&mut self, points: &[Point], logits: &mut [i32]) {
        self.evaluator.policy(&self.grid, self.to_move, points, logits);
    }
}

#[inline]
fn stone_key(point: Point, color: Color) -> u64 {
    mix((2 * point.index() + color.index()) as u64)
}

/// The finaliser of SplitMix64: as good as a table of random numbers, with no cache miss.
#[inline]
const fn mix(number: u64) -> u64 {
    let mut bits = number.wrapping_add(2).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}
