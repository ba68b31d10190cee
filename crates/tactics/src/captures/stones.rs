//! A board that is cheap to copy, on which a stone can be tried to see how it ends the game.

use arrayvec::ArrayVec;
use narabe_rules::{Color, Game, Overline, Point, RuleSet};

use crate::point_set::{PointSet, STEPS};

/// What a stone has done, for the player of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Verdict {
    GoesOn,
    /// It made a five that the opponent can, and must, break.
    MustBeBroken,
    Wins,
    Loses,
    Draws,
    /// It did not break the opponent's five.
    Illegal,
}

/// What stands on a point, as one colour sees it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Spot {
    Own,
    Enemy,
    Empty,
    Wall,
}

/// The points from which one colour attacks the other's pairs.
#[derive(Default)]
pub(super) struct Brackets {
    pub(super) capturing: PointSet,
    /// The ends of pairs that are open on both sides.
    pub(super) threatening: PointSet,
}

pub(super) type Lifted = ArrayVec<Point, 16>;

#[derive(Clone, Copy)]
pub(super) struct Stones {
    by_color: [PointSet; 2],
    empty: PointSet,
    pub(super) pairs: [u8; 2],
    /// Of the last stone.
    pub(super) verdict: Verdict,
    overlines_win: bool,
    pub(super) fives_can_be_broken: bool,
}

/// How a step in each of the eight ways changes a point's index.
pub(super) const WAYS: [isize; 8] = [1, -1, 31, -31, 32, -32, 33, -33];

/// The point so many indices from another, where a stone or an empty point is known to be.
#[inline]
pub(super) fn beside(from: Point, offset: isize) -> Point {
    Point::from_index(from.index().wrapping_add_signed(offset)).expect("the point is on the board")
}

impl Stones {
    pub(super) fn new(game: &Game) -> Stones {
        let of = |color| game.board().stones().filter(move |stone| stone.1 == color);
        Stones {
            by_color: Color::ALL.map(|color| of(color).map(|(point, _)| point).collect()),
            empty: game.board().empty_points().collect(),
            pairs: Color::ALL.map(|color| game.pairs(color) as u8),
            verdict: if game.must_break_five() { Verdict::MustBeBroken } else { Verdict::GoesOn },
            overlines_win: game.rules().overline(Color::Black) == Overline::Wins,
            fives_can_be_broken: game.rules().fives_can_be_broken(),
        }
    }

    #[inline]
    pub(super) fn spot(&self, from: Point, offset: isize, color: Color) -> Spot {
        let [empty, own, enemy] = [&self.empty, self.of(color), self.of(!color)]
            .map(|set| usize::from(set.contains_at(from, offset)));
        [Spot::Wall, Spot::Empty, Spot::Own, Spot::Enemy][(empty + 2 * own + 3 * enemy) % 4]
    }

    #[inline]
    fn of(&self, color: Color) -> &PointSet {
        &self.by_color[color.index()]
    }

    /// The stones that a stone on this point would capture.
    #[inline]
    pub(super) fn lifted_by(&self, point: Point, color: Color) -> Lifted {
        let mut lifted = Lifted::new();
        let own = self.of(color);
        let enemy = self.of(!color);
        for way in WAYS {
            if enemy.contains_at(point, way)
                & enemy.contains_at(point, 2 * way)
                & own.contains_at(point, 3 * way)
            {
                lifted.extend([beside(point, way), beside(point, 2 * way)]);
            }
        }
        lifted
    }

    /// The pairs that a colour would have after a stone on this point.
    #[inline]
    pub(super) fn pairs_after(&self, point: Point, color: Color) -> usize {
        usize::from(self.pairs[color.index()]) + self.lifted_by(point, color).len() / 2
    }

    pub(super) fn brackets(&self, color: Color) -> Brackets {
        let mut brackets = Brackets::default();
        let pairs = STEPS.map(|step| self.of(!color).followed(step));
        for (step, pairs) in STEPS.into_iter().zip(&pairs) {
            for first in pairs.iter() {
                let (before, after) = (-step, 2 * step);
                match (self.spot(first, before, color), self.spot(first, after, color)) {
                    (Spot::Empty, Spot::Own) => {
                        brackets.capturing.assign(beside(first, before), true)
                    }
                    (Spot::Own, Spot::Empty) => {
                        brackets.capturing.assign(beside(first, after), true)
                    }
                    (Spot::Empty, Spot::Empty) => {
                        brackets.threatening.assign(beside(first, before), true);
                        brackets.threatening.assign(beside(first, after), true);
                    }
                    _ => {}
                }
            }
        }
        brackets
    }

    /// The board after a stone on an empty point.
    pub(super) fn after(&self, point: Point, color: Color) -> Stones {
        let mut next = *self;
        next.place(point, color);
        next
    }

    /// The board with one more stone, which captures nothing.
    pub(super) fn with_set_up(mut self, point: Point, color: Color) -> Stones {
        self.by_color[color.index()].assign(point, true);
        self.empty.assign(point, false);
        self
    }

    /// Plays a stone, judges it, and returns what it captured.
    #[inline]
    pub(super) fn place(&mut self, point: Point, color: Color) -> Lifted {
        let lifted = self.put(point, color);
        let must_break = self.verdict == Verdict::MustBeBroken;
        let has_pairs = usize::from(self.pairs[color.index()]) >= RuleSet::PAIRS_TO_WIN;
        let has_five = self.is_in_five(point, color);
        let leaves_a_five =
            self.fives_can_be_broken && (must_break || !lifted.is_empty()) && self.has_five(!color);
        self.verdict = match (leaves_a_five, has_five) {
            (true, _) if must_break => Verdict::Illegal,
            (true, _) if has_five || has_pairs => Verdict::Draws,
            (true, _) => Verdict::Loses,
            _ if has_pairs => Verdict::Wins,
            (_, true) if self.can_be_broken(color) => Verdict::MustBeBroken,
            (_, true) => Verdict::Wins,
            _ if self.empty.is_empty() => Verdict::Draws,
            _ => Verdict::GoesOn,
        };
        lifted
    }

    #[inline]
    fn put(&mut self, point: Point, color: Color) -> Lifted {
        let lifted = self.lifted_by(point, color);
        self.by_color[color.index()].assign(point, true);
        self.empty.assign(point, false);
        for &stone in &lifted {
            self.by_color[(!color).index()].assign(stone, false);
            self.empty.assign(stone, true);
        }
        self.pairs[color.index()] += lifted.len() as u8 / 2;
        lifted
    }

    #[inline]
    fn is_in_five(&self, point: Point, color: Color) -> bool {
        let run = |way: isize| {
            (1..=5).take_while(|steps| self.of(color).contains_at(point, way * steps)).count()
        };
        STEPS.into_iter().any(|step| {
            let length = 1 + run(step) + run(-step);
            length == 5 || length > 5 && self.overlines_win
        })
    }

    fn has_five(&self, color: Color) -> bool {
        let [a, b, c, d] =
            STEPS.map(|step| (0..4).fold(*self.of(color), |set, _| set.followed(step)));
        (a | b | c | d).iter().any(|start| self.is_in_five(start, color))
    }

    fn can_be_broken(&self, owner: Color) -> bool {
        self.fives_can_be_broken
            && self.brackets(!owner).capturing.iter().any(|point| {
                let mut broken = *self;
                broken.put(point, !owner);
                !broken.has_five(owner)
            })
    }
}
