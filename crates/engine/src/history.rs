//! What one thread has learnt about which moves refute.

use narabe_rules::{Color, Point};

/// A history stays within this, either way.
pub(crate) const MAX_HISTORY: i32 = 1 << 13;

pub(crate) struct History {
    /// By mover, and by whether the mover was threatened.
    points: [[[i16; Point::INDICES]; 2]; 2],
    /// By mover, the last refutation of each point.
    replies: [[Option<Point>; Point::INDICES]; 2],
}

impl History {
    pub(crate) fn new() -> History {
        History { points: [[[0; Point::INDICES]; 2]; 2], replies: [[None; Point::INDICES]; 2] }
    }

    /// Halves everything, because the next search is of a later position.
    pub(crate) fn fade(&mut self) {
        self.points.as_flattened_mut().as_flattened_mut().iter_mut().for_each(|score| *score /= 2);
    }

    #[inline]
    pub(crate) fn of(&self, mover: Color, is_threatened: bool) -> &[i16; Point::INDICES] {
        &self.points[mover.index()][usize::from(is_threatened)]
    }

    /// Adds less the nearer the history is to its limit.
    #[inline]
    pub(crate) fn add(&mut self, mover: Color, is_threatened: bool, point: Point, bonus: i32) {
        let score = &mut self.points[mover.index()][usize::from(is_threatened)][point.index()];
        *score += (bonus - i32::from(*score) * bonus.abs() / MAX_HISTORY) as i16;
    }

    #[inline]
    pub(crate) fn reply(&self, mover: Color, to: Point) -> Option<Point> {
        self.replies[mover.index()][to.index()]
    }

    #[inline]
    pub(crate) fn set_reply(&mut self, mover: Color, to: Point, reply: Point) {
        self.replies[mover.index()][to.index()] = Some(reply);
    }
}
