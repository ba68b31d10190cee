//! Threats when stones can be captured. A capture may undo a row, or win by itself.

use arrayvec::ArrayVec;
use narabe_rules::{Color, Direction, Point, RuleSet};

use super::CapturePosition;
use super::stones::{Brackets, Spot, Stones, Verdict, WAYS, beside};
use crate::lines::{Shape, Urgency};
use crate::point_set::PointSet;
use crate::{Outlook, Position};

impl CapturePosition {
    pub(super) fn read_threats(&mut self) -> Outlook {
        let mover = self.to_move;
        let stones = &self.now.stones;
        let is_calm = |color: Color| {
            let count = |urgency| self.grid.urgencies.count(color, urgency);
            // Three pairs at once are too rare to look for, unless a claim depends on it.
            usize::from(stones.pairs[color.index()]) + 2 < RuleSet::PAIRS_TO_WIN
                && count(Urgency::Five) == 0
                && (count(Urgency::Unstoppable) == 0 || stones.fives_can_be_broken)
        };
        if stones.verdict == Verdict::GoesOn && is_calm(mover) && is_calm(!mover) {
            return Outlook::Quiet;
        }
        let own = stones.brackets(mover);
        if let Some(point) = self.winning_points(mover, &own).next() {
            return Outlook::Win { point, stones: 1 };
        }
        if stones.verdict == Verdict::MustBeBroken {
            self.now.defences =
                own.capturing.iter().filter(|&point| self.is_legal(point)).collect();
            return Outlook::among(self.now.defences.iter(), None);
        }

        let theirs = stones.brackets(!mover);
        let wins: ArrayVec<Point, 4> = self.winning_points(!mover, &theirs).take(4).collect();
        if !wins.is_empty() {
            self.now.defences = self.blocks(&wins, &own);
            return match self.now.defences.is_empty() {
                true => Outlook::Loss { stones: 2 },
                false => Outlook::among(self.now.defences.iter(), Some(2)),
            };
        }

        // Where a five can be broken, an open four gives the defender two moves to prepare that.
        if stones.fives_can_be_broken {
            return Outlook::Quiet;
        }
        if let Some((point, _)) = self.safe_open_fours(mover).next() {
            return Outlook::Win { point, stones: 3 };
        }
        let answers = self.safe_open_fours(!mover).map(|(_, answers)| answers).reduce(|a, b| a & b);
        let Some(mut defences) = answers else { return Outlook::Quiet };
        let pairs = own.capturing.iter().map(|point| stones.pairs_after(point, mover)).max();
        if pairs.unwrap_or(stones.pairs[mover.index()].into()) + 1 >= RuleSet::PAIRS_TO_WIN {
            defences = defences | own.threatening;
        }
        self.now.defences = defences | own.capturing | *self.grid.urgencies.urgent(mover);
        Outlook::Threatened { others_lose_in: Some(4) }
    }

    /// Where one stone of this colour wins.
    pub(super) fn winning_points(
        &self,
        color: Color,
        brackets: &Brackets,
    ) -> impl Iterator<Item = Point> {
        let stones = &self.now.stones;
        let takes_the_last_pair =
            move |&point: &Point| stones.pairs_after(point, color) >= RuleSet::PAIRS_TO_WIN;
        (self.grid.urgencies.points(color, Urgency::Five))
            .chain(brackets.capturing.iter().filter(takes_the_last_pair))
            .filter(move |&point| !stones.fives_can_be_broken || wins(stones, point, color))
    }

    /// The legal moves after which none of these points of the opponent's wins.
    fn blocks(&mut self, threats: &[Point], own: &Brackets) -> PointSet {
        let mover = self.to_move;
        let stones = self.now.stones;
        let first = threats[0];
        let mut candidates = own.capturing | PointSet::from_iter([first]);
        if stones.fives_can_be_broken && !stones.lifted_by(first, !mover).is_empty() {
            // That capture could be made to cut an overline, or to open a way to break the five.
            candidates = self.grid.near();
        } else if stones.fives_can_be_broken {
            // Or the five is made breakable, or outrun by one that the opponent must break.
            let offsets = WAYS.into_iter().flat_map(|way| [way, 2 * way]);
            let around = offsets
                .filter(|&offset| self.grid.empty.contains_at(first, offset))
                .map(|offset| beside(first, offset));
            let others = around.chain(self.grid.urgencies.points(mover, Urgency::Five)).collect();
            candidates = (candidates | own.threatening | others) & self.grid.empty;
        }
        let holds = |&point: &Point| {
            let next = stones.after(point, mover);
            let still_wins = |&threat: &Point| threat != point && wins(&next, threat, !mover);
            let holds = match next.verdict {
                Verdict::Loses => false,
                Verdict::GoesOn | Verdict::MustBeBroken => !threats.iter().any(still_wins),
                _ => true,
            };
            holds && self.is_legal(point)
        };
        candidates.iter().filter(holds).collect()
    }

    /// The attacker's open fours to be that no capture could undo, each with the points on which a
    /// quiet stone of the defender's would change that.
    fn safe_open_fours(&self, attacker: Color) -> impl Iterator<Item = (Point, PointSet)> {
        let points = self.grid.sure_threats(attacker, Urgency::Unstoppable);
        points.filter_map(move |four| Some((four, self.answers_to(four, attacker)?)))
    }

    fn answers_to(&self, four: Point, attacker: Color) -> Option<PointSet> {
        use Spot::{Empty, Enemy, Own};
        let stones = self.now.stones.with_set_up(four, attacker);
        let spot = |from, offset| stones.spot(from, offset, attacker);
        let mut answers = PointSet::default();

        // A capture by the four itself would empty points that the defender could capture from.
        for way in WAYS.into_iter().filter(|way| spot(four, 3 * way) == Own) {
            match [spot(four, way), spot(four, 2 * way)] {
                [Enemy, Enemy] => return None,
                [Empty, Enemy] => answers.assign(beside(four, way), true),
                [Enemy, Empty] => answers.assign(beside(four, 2 * way), true),
                _ => {}
            }
        }
        let shapes = self.grid.patterns.shapes(&self.grid.lines(four), attacker);
        for line in Direction::ALL.into_iter().filter(|&line| shapes[line as usize] >= Shape::Four)
        {
            let row = (-4..=4).filter_map(|steps| four.step(line, steps));
            for stone in row.filter(|&point| spot(point, 0) == Own) {
                for way in WAYS.into_iter().filter(|&way| spot(stone, way) == Own) {
                    match [spot(stone, -way), spot(stone, 2 * way)] {
                        [Enemy, Empty] | [Empty, Enemy] => return None,
                        [Empty, Empty] => {
                            answers.assign(beside(stone, -way), true);
                            answers.assign(beside(stone, 2 * way), true);
                        }
                        _ => {}
                    }
                }
            }
        }
        Some(answers | self.grid.stoppers_of(four, attacker, Urgency::Unstoppable))
    }
}

fn wins(stones: &Stones, point: Point, color: Color) -> bool {
    stones.after(point, color).verdict == Verdict::Wins
}
