//! Fives and unstoppable fours: who has one, and what defends against it.

use narabe_net::Lines;
use narabe_rules::{Color, Direction, Point};

use super::grid::Grid;
use super::shape::Shape;
use super::urgency::Urgency;
use crate::point_set::PointSet;
use crate::{Blocks, Outlook};

impl Grid {
    #[inline]
    pub(crate) fn outlook(&mut self, mover: Color) -> Outlook {
        if self.urgencies.count(mover, Urgency::Five) > 0
            && let Some(point) = self.urgencies.points(mover, Urgency::Five).next()
        {
            return Outlook::Win { point, stones: 1 };
        }
        if self.urgencies.count(!mover, Urgency::Five) > 0 {
            let blocks = self.blocks(mover);
            return match blocks.is_empty() {
                true => Outlook::Loss { stones: 2 },
                false => Outlook::Forced { blocks, others_lose_in: Some(2) },
            };
        }
        if let Some(point) = self.legal_unstoppable(mover) {
            Outlook::Win { point, stones: 3 }
        } else if self.urgencies.count(!mover, Urgency::Unstoppable) > 0
            && self.sure_threats(!mover, Urgency::Unstoppable).next().is_some()
        {
            Outlook::Threatened { others_lose_in: Some(4) }
        } else if self.edits == self.patterns.rules.size().area() {
            Outlook::Draw
        } else {
            Outlook::Quiet
        }
    }

    /// The points that stop every unstoppable four of the opponent's, and the mover's own fours.
    pub(crate) fn defences(&self, mover: Color) -> PointSet {
        self.stoppers(!mover, Urgency::Unstoppable) | *self.urgencies.urgent(mover)
    }

    /// Where the attacker would win soonest.
    pub(crate) fn threat(&self, attacker: Color) -> Option<Point> {
        let first = |urgency| self.urgencies.points(attacker, urgency).next();
        first(Urgency::Five).or_else(|| first(Urgency::Unstoppable))
    }

    /// The fours worth trying in a VCF search: those that prepare another.
    #[inline]
    pub(crate) fn attacks(&self, mover: Color, previous: Option<Point>, points: &mut Vec<Point>) {
        if self.urgencies.count(mover, Urgency::Four) == 0 {
            return;
        }
        // Against bans, any four may be the one whose block is not allowed.
        let may_trap = self.patterns.has_bans(!mover);
        points.extend(self.urgencies.urgent(mover).iter().filter(|&point| {
            previous.is_none_or(|previous| share_a_five(previous, point))
                && (self.patterns.best_two(&self.lines(point), mover)[1] >= Shape::ClosedThree
                    || may_trap && self.block_looks_banned(point, mover))
        }));
    }

    fn blocks(&mut self, mover: Color) -> Blocks {
        let mut blocks: Blocks = if self.patterns.rules.shut_rows_are_void() {
            self.stoppers(!mover, Urgency::Five).iter().collect()
        } else if self.urgencies.count(!mover, Urgency::Five) == 1 {
            self.urgencies.points(!mover, Urgency::Five).collect()
        } else {
            Blocks::new()
        };
        blocks.retain(|&mut point| !self.is_banned(point, mover));
        blocks
    }

    #[inline]
    fn legal_unstoppable(&mut self, mover: Color) -> Option<Point> {
        (0..self.urgencies.count(mover, Urgency::Unstoppable)).find_map(|at| {
            let point = self.urgencies.points(mover, Urgency::Unstoppable).nth(at)?;
            (!self.is_banned(point, mover)).then_some(point)
        })
    }

    /// Whether a stone with these lines has the urgency and is legal, whatever stands elsewhere.
    /// What only looks like a double three is left out: a far stone could make it a real one.
    #[inline]
    fn is_sure(&self, lines: &Lines, color: Color, urgency: Urgency) -> bool {
        self.patterns.urgencies(lines)[color.index()] >= urgency
            && (urgency == Urgency::Five || !self.patterns.looks_like_double_three(lines, color))
    }

    #[inline]
    pub(crate) fn sure_threats(
        &self,
        color: Color,
        urgency: Urgency,
    ) -> impl Iterator<Item = Point> {
        let points = self.urgencies.points(color, urgency);
        points.filter(move |&point| self.is_sure(&self.lines(point), color, urgency))
    }

    /// The points where one enemy stone leaves the attacker no sure threat of this urgency.
    fn stoppers(&self, attacker: Color, urgency: Urgency) -> PointSet {
        let each = |threat| self.stoppers_of(threat, attacker, urgency);
        self.sure_threats(attacker, urgency)
            .fold(self.empty, |stoppers, threat| stoppers & each(threat))
    }

    /// The same for one threat.
    #[inline]
    pub(crate) fn stoppers_of(&self, threat: Point, attacker: Color, urgency: Urgency) -> PointSet {
        let mut stoppers = PointSet::default();
        stoppers.assign(threat, true);
        // An enemy stone on any other line only takes threes away, which bans nothing.
        for direction in Direction::ALL {
            let mut lines = self.lines(threat);
            if self.patterns.facts(lines[direction as usize], attacker).shape >= Shape::Four {
                for (point, row) in self.rows_after_stone(threat, direction, !attacker) {
                    lines[direction as usize] = row;
                    stoppers.assign(point, !self.is_sure(&lines, attacker, urgency));
                }
            }
        }
        stoppers
    }

    /// Whether the block to a four on this point has the lines of a banned move.
    pub(crate) fn block_looks_banned(&self, four: Point, attacker: Color) -> bool {
        let shapes = self.patterns.shapes(&self.lines(four), attacker);
        let mut blocks = (Direction::ALL.into_iter())
            .filter(|&direction| shapes[direction as usize] == Shape::Four)
            .flat_map(|direction| self.rows_after_stone(four, direction, attacker))
            .filter(|&(_, row)| self.patterns.facts(row, attacker).shape == Shape::Five);
        blocks.any(|(block, _)| self.looks_banned(block, !attacker))
    }

    /// Whether a point has the lines of a banned move.
    pub(crate) fn looks_banned(&self, point: Point, color: Color) -> bool {
        let [best, second] = self.patterns.best_two(&self.lines(point), color);
        best == Shape::Banned || second >= Shape::OpenThree
    }
}

/// Whether two points lie on one line, near enough to be in one five.
#[inline]
pub fn share_a_five(a: Point, b: Point) -> bool {
    let (across, up) = (a.column().abs_diff(b.column()), a.row().abs_diff(b.row()));
    across.max(up) <= 4 && (across == 0 || up == 0 || across == up)
}
