//! Forbidden points: fouls and refused moves, read from the patterns.

use narabe_net::Lines;
use narabe_rules::{Bans, Color, Direction, Overline, Point};

use super::grid::Grid;
use super::patterns::Patterns;
use super::shape::{Shape, bans_double_four};

impl Patterns {
    #[inline]
    pub(crate) fn has_bans(&self, color: Color) -> bool {
        self.rules.fouls(color) != Bans::NONE
            || self.rules.illegal(color) != Bans::NONE
            || self.rules.overline(color) == Overline::Foul
    }

    /// Whether the lines look like a banned double three. Under fouls, some turn out not to be.
    #[inline]
    pub(crate) fn looks_like_double_three(&self, lines: &Lines, color: Color) -> bool {
        (self.rules.fouls(color).double_three || self.rules.illegal(color).double_three)
            && self.threes(lines, color) >= 2
    }

    #[inline]
    pub(crate) fn threes(&self, lines: &Lines, color: Color) -> usize {
        lines.iter().filter(|&&row| self.facts(row, color).is_three).count()
    }
}

impl Grid {
    /// Whether a colour must keep off this empty point.
    #[inline]
    pub(crate) fn is_banned(&mut self, point: Point, color: Color) -> bool {
        self.patterns.has_bans(color)
            && !self.makes_five(point, color)
            && self.breaks_ban(point, color, self.patterns.rules.illegal(color).double_three)
    }

    fn makes_five(&self, point: Point, color: Color) -> bool {
        self.patterns.shapes(&self.lines(point), color).contains(&Shape::Five)
    }

    fn breaks_ban(&mut self, point: Point, color: Color, every_three_counts: bool) -> bool {
        let shapes = self.patterns.shapes(&self.lines(point), color);
        let fours = shapes.iter().filter(|&&shape| shape >= Shape::Four).count();
        shapes.contains(&Shape::Banned)
            || fours >= 2 && bans_double_four(&self.patterns.rules, color)
            || self.patterns.looks_like_double_three(&self.lines(point), color)
                && (every_three_counts || self.has_two_real_threes(point, color))
    }

    #[cold]
    fn has_two_real_threes(&mut self, point: Point, color: Color) -> bool {
        let straight_four_points = Direction::ALL.map(|direction| {
            let is_three =
                self.patterns.facts(self.lines(point)[direction as usize], color).is_three;
            let mut points = (self.rows_after_stone(point, direction, color))
                .filter(|&(_, row)| is_three && self.patterns.facts(row, color).is_straight_four)
                .map(|(next, _)| next);
            [points.next(), points.next()]
        });
        self.put(point, color);
        let mut is_playable =
            |next| !self.makes_five(next, color) && !self.breaks_ban(next, color, false);
        let mut real = (straight_four_points.into_iter())
            .filter(|points| points.iter().flatten().any(|&next| is_playable(next)));
        let has_two = real.nth(1).is_some();
        self.undo();
        has_two
    }
}
