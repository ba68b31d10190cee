//! Where each colour can make a four or better.

use narabe_rules::{Color, Point};

use super::shape::Shape;
use crate::point_set::PointSet;

/// The threat level of a point: how soon a stone there wins, if it is legal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Urgency {
    None,
    Four,
    /// An open four, or two fours.
    Unstoppable,
    Five,
}

impl Urgency {
    /// No sum of four tallies reaches this.
    pub(crate) const TALLIES: usize = 1 << 9;

    /// What a line adds to its point's tally. Each shape outweighs four lines of the one below.
    pub(crate) fn tally(shape: Shape) -> u16 {
        match shape {
            Shape::Four => 1,
            Shape::OpenFour => 5,
            Shape::Banned => 25,
            Shape::Five => 125,
            _ => 0,
        }
    }

    pub(crate) fn from_tally(tally: usize, bans_double_four: bool) -> Urgency {
        match tally {
            0 | 25..125 => Urgency::None,
            1 => Urgency::Four,
            5 => Urgency::Unstoppable,
            ..25 if bans_double_four => Urgency::None,
            ..25 => Urgency::Unstoppable,
            _ => Urgency::Five,
        }
    }
}

#[derive(Clone)]
pub(crate) struct Urgencies {
    by_point: [[Urgency; 2]; Point::INDICES],
    urgent: [PointSet; 2],
    /// Sixteen bits count the points of each urgency.
    counts: [u64; 2],
}

impl Urgencies {
    pub(crate) fn new() -> Urgencies {
        Urgencies {
            by_point: [[Urgency::None; 2]; Point::INDICES],
            urgent: Default::default(),
            counts: [Point::INDICES as u64; 2],
        }
    }

    #[inline]
    pub(crate) fn of(&self, point: Point, color: Color) -> Urgency {
        self.by_point[point.index()][color.index()]
    }

    /// How many points have exactly this urgency for a colour.
    #[inline]
    pub(crate) fn count(&self, color: Color, urgency: Urgency) -> usize {
        usize::from((self.counts[color.index()] >> (16 * urgency as u32)) as u16)
    }

    /// The points where a colour makes a four or better.
    #[inline]
    pub(crate) fn urgent(&self, color: Color) -> &PointSet {
        &self.urgent[color.index()]
    }

    /// The points that have exactly this urgency for a colour.
    #[inline]
    pub(crate) fn points(&self, color: Color, urgency: Urgency) -> impl Iterator<Item = Point> {
        let urgent = self.urgent(color).iter();
        urgent
            .filter(move |&point| self.of(point, color) == urgency)
            .take(self.count(color, urgency))
    }

    /// Sets a point's urgencies, and returns the old ones.
    #[inline]
    pub(crate) fn replace(&mut self, point: Point, urgencies: [Urgency; 2]) -> [Urgency; 2] {
        let old = std::mem::replace(&mut self.by_point[point.index()], urgencies);
        for (color, (old, new)) in old.into_iter().zip(urgencies).enumerate() {
            self.counts[color] =
                self.counts[color] + (1 << (16 * new as u32)) - (1 << (16 * old as u32));
            self.urgent[color].assign(point, new != Urgency::None);
        }
        old
    }
}
