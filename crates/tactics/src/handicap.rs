//! `+handicap` around a game of five. Until it is spent, the inner board's claims are held back
//! wherever a double three would make them false.

use narabe_net::PointInputs;
use narabe_rules::{Color, Direction, Game, Handicap, Move, Point};

use crate::lines::{Grid, Urgency};
use crate::point_set::PointSet;
use crate::{Outlook, Position, key};

/// A position that keeps the patterns of five.
pub(crate) trait OnGrid: Position {
    fn grid(&self) -> &Grid;

    fn last_stone_won(&self) -> bool;

    /// Where the mover would capture.
    fn capturing_points(&self) -> PointSet {
        PointSet::default()
    }
}

#[derive(Clone)]
pub(crate) struct Handicapped<P> {
    inner: P,
    now: State,
    earlier: Vec<State>,
}

#[derive(Clone, Copy)]
struct State {
    handicap: Handicap,
    is_first_of_two: bool,
    /// The inner board hands the turn over after every stone, and has been made to pass it back.
    was_passed_back: bool,
    /// The legal points, while the handicap is due.
    answers: PointSet,
}

impl<P: OnGrid> Handicapped<P> {
    pub(crate) fn new(inner: P, game: &Game) -> Handicapped<P> {
        let now = State {
            handicap: game.handicap(),
            is_first_of_two: game.stones_left() > 1,
            was_passed_back: false,
            answers: PointSet::default(),
        };
        let mut position = Handicapped { inner, now, earlier: vec![] };
        position.find_answers();
        position
    }

    /// Which of these lines through a stone of the attacker's still hold a three.
    fn threes(&self, at: Point, attacker: Color, among: [bool; 4]) -> [bool; 4] {
        let grid = self.inner.grid();
        Direction::ALL.map(|direction| {
            among[direction as usize]
                && grid.stones.contains(at)
                && grid.patterns.facts(grid.row_through(at, direction), attacker).is_three
        })
    }

    fn makes_double_three(&self, point: Point, color: Color) -> bool {
        let grid = self.inner.grid();
        grid.patterns.threes(&grid.lines(point), color) >= 2
    }

    fn find_answers(&mut self) {
        let Handicap::Due { at, threes } = self.now.handicap else { return };
        let grid = self.inner.grid();
        let mover = self.inner.to_move();
        let fives: PointSet = grid.urgencies.points(!mover, Urgency::Five).collect();
        let around = fives.iter().chain([at]).flat_map(|point| grid.empty_star(point));
        let others: PointSet = around.chain(grid.urgencies.points(mover, Urgency::Five)).collect();
        let candidates = fives | others | self.inner.capturing_points();
        let is_answer = |&point: &Point| {
            self.inner.is_legal(point) && {
                self.inner.play(point.into());
                let urgencies = &self.inner.grid().urgencies;
                let answers = self.inner.last_stone_won()
                    || self.threes(at, !mover, threes) != threes
                    || fives.iter().any(|five| urgencies.of(five, !mover) != Urgency::Five);
                self.inner.undo(point.into());
                answers
            }
        };
        self.now.answers = candidates.iter().filter(is_answer).collect();
    }

    fn is_due(&self) -> bool {
        matches!(self.now.handicap, Handicap::Due { .. })
    }

    fn handicap_key(&self) -> u64 {
        key::handicap(match self.now.handicap {
            Handicap::Unused => 0,
            Handicap::Spent => 1,
            Handicap::Due { at, threes } => {
                let flags = threes.into_iter().chain([self.now.is_first_of_two]);
                flags.fold(1 + at.index() as u32, |code, flag| code << 1 | u32::from(flag))
            }
        })
    }
}

impl<P: OnGrid> Position for Handicapped<P> {
    fn to_move(&self) -> Color {
        self.inner.to_move()
    }

    fn alternates(&self) -> bool {
        false
    }

    fn key(&self) -> u64 {
        self.inner.key() ^ self.handicap_key()
    }

    fn key_after(&self, point: Point) -> u64 {
        self.inner.key_after(point) ^ self.handicap_key()
    }

    fn is_legal(&mut self, point: Point) -> bool {
        if self.is_due() { self.now.answers.contains(point) } else { self.inner.is_legal(point) }
    }

    fn play(&mut self, played: Move) {
        let before = self.now;
        let mover = self.to_move();
        self.earlier.push(before);
        self.inner.play(played);
        (self.now.is_first_of_two, self.now.was_passed_back) = (false, false);
        match (before.handicap, played.point().filter(|_| !self.inner.last_stone_won())) {
            (Handicap::Unused, Some(at)) => {
                let threes = self.threes(at, mover, [true; 4]);
                if threes.iter().filter(|&&is_three| is_three).count() >= 2 {
                    (self.now.handicap, self.now.is_first_of_two) =
                        (Handicap::Due { at, threes }, true);
                }
            }
            (Handicap::Due { at, threes }, stone) => {
                let threes = self.threes(at, !mover, threes);
                self.now.handicap = Handicap::Spent;
                if before.is_first_of_two && stone.is_some() && threes.contains(&true) {
                    self.inner.play(Move::Pass);
                    (self.now.handicap, self.now.was_passed_back) =
                        (Handicap::Due { at, threes }, true);
                }
            }
            _ => {}
        }
        self.find_answers();
    }

    fn undo(&mut self, played: Move) {
        if self.now.was_passed_back {
            self.inner.undo(Move::Pass);
        }
        self.inner.undo(played);
        self.now = self.earlier.pop().expect("a move was played");
    }

    fn outlook(&mut self) -> Outlook {
        let outlook = self.inner.outlook();
        let mover = self.to_move();
        let mut open_fours = self.inner.grid().urgencies.points(!mover, Urgency::Unstoppable);
        match outlook {
            Outlook::Win { stones: 1, .. } => outlook,
            _ if self.now.handicap == Handicap::Spent || outlook.is_over() => outlook,
            _ if self.is_due() && self.now.answers.is_empty() => Outlook::Quiet,
            _ if self.is_due() => Outlook::among(self.now.answers.iter(), None),
            Outlook::Win { point, .. } if self.makes_double_three(point, mover) => Outlook::Quiet,
            Outlook::Threatened { others_lose_in: Some(3..) }
                if open_fours.any(|point| self.makes_double_three(point, !mover)) =>
            {
                Outlook::Quiet
            }
            _ => outlook,
        }
    }

    fn defences(&self, points: &mut Vec<Point>) {
        if self.is_due() {
            return points.extend(self.now.answers.iter());
        }
        let start = points.len();
        self.inner.defences(points);
        // A double three defends too: the opponent must then block, and cannot make their four.
        if self.now.handicap == Handicap::Unused {
            let listed: PointSet = points[start..].iter().copied().collect();
            let others = self.inner.grid().near() & !listed;
            points.extend(
                others.iter().filter(|&point| self.makes_double_three(point, self.to_move())),
            );
        }
    }

    fn near_points(&self, points: &mut Vec<Point>) {
        self.inner.near_points(points);
    }

    fn far_points(&self, points: &mut Vec<Point>) {
        self.inner.far_points(points);
    }

    fn attacks(&self, previous: Option<Point>, points: &mut Vec<Point>) {
        self.inner.attacks(previous, points);
    }

    fn is_forcing(&self, point: Point) -> bool {
        self.inner.is_forcing(point)
    }

    fn is_threat(&self, point: Point) -> bool {
        self.inner.is_threat(point)
    }

    fn threat(&self) -> Option<Point> {
        self.inner.threat()
    }

    fn evaluate(&mut self) -> i32 {
        self.inner.evaluate()
    }

    fn policy(&mut self, points: &[Point], logits: &mut [i32]) {
        self.inner.policy(points, logits);
    }

    fn describe(&mut self, first: &[Point], inputs: &mut Vec<PointInputs>) {
        self.inner.describe(first, inputs);
    }
}
