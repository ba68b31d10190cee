//! A bitboard foul detector. It finds the banned points a whole row at a time, and leaves the few
//! that are in doubt to the referee.
//!
//! An action mask needs every point after every stone. The fast board of `narabe-tactics` is made to
//! answer for one point, and random renju or omok runs at under half the speed with it.

use narabe_rules::{Bans, Color, Game, Overline, Point, RuleSet};

/// The furthest cell that bears on a three.
const REACH: usize = 5;
/// Rows are scanned in groups of this many, which compile to vectors.
const GROUP: usize = 8;

/// A bit for each point, with [`REACH`] rows of nothing before and after the board.
type Bitboard = [u32; 4 * GROUP + 2 * REACH];

const NO_GAPS: Bitboard = [0; _];

pub(super) struct FoulDetector {
    stones: [Bitboard; 2],
    empty: Bitboard,
}

impl FoulDetector {
    /// Whether the rules have bans, on rows of five, and close no other point.
    pub(super) fn supports(rules: &RuleSet) -> bool {
        rules.has_bans()
            && rules.row_length() == 5
            && !(rules.has_captures() || rules.has_handicap() || rules.has_gravity())
    }

    pub(super) fn new(rules: &RuleSet) -> FoulDetector {
        let mut empty: Bitboard = [0; _];
        empty[REACH..][..rules.size().height()].fill((1 << rules.size().width()) - 1);
        FoulDetector { stones: [[0; _]; 2], empty }
    }

    pub(super) fn put(&mut self, point: Point, color: Color) {
        self.stones[color.index()][REACH + point.row()] |= 1 << point.column();
        self.empty[REACH + point.row()] &= !(1 << point.column());
    }

    /// Calls `visit` with every point that is banned to the mover. The game has the same stones.
    pub(super) fn banned(&self, game: &Game, mut visit: impl FnMut(Point)) {
        let rules = game.rules();
        let color = game.to_move();
        let bans = [rules.fouls(color), rules.illegal(color)];
        if bans == [Bans::NONE; 2] && rules.overline(color) != Overline::Foul {
            return;
        }
        let own = &self.stones[color.index()];
        let height = rules.size().height();
        let [mut candidates, mut fours, mut safe]: [Bitboard; 3] = [[0; _]; 3];
        for first in (0..height).step_by(GROUP) {
            let [own, empty] = [own, &self.empty].map(|rows| &rows[first..][..GROUP + 2 * REACH]);
            for row in 0..GROUP {
                let mut threats = Threats::default();
                Line::<1, 0>(row).count_threats(own, empty, &mut threats);
                Line::<0, 1>(row).count_threats(own, empty, &mut threats);
                Line::<1, 1>(row).count_threats(own, empty, &mut threats);
                Line::<1, -1>(row).count_threats(own, empty, &mut threats);
                let at = first + REACH + row;
                let empty = empty[REACH + row];
                fours[at] = threats.fours.once;
                candidates[at] = empty & (threats.threes.twice | threats.fours.twice);
                safe[at] = empty & !(threats.threes.twice | threats.fours.once);
            }
        }
        for row in (0..height).filter(|row| candidates[REACH + row] != 0) {
            let mut threes = Count::default();
            if bans.iter().any(|bans| bans.double_three) {
                threes.add(Line::<1, 0>(row).real_threes(own, &self.empty, &safe));
                threes.add(Line::<0, 1>(row).real_threes(own, &self.empty, &safe));
                threes.add(Line::<1, 1>(row).real_threes(own, &self.empty, &safe));
                threes.add(Line::<1, -1>(row).real_threes(own, &self.empty, &safe));
            }
            let sure = threes.twice & !fours[REACH + row];
            let mut left = candidates[REACH + row];
            while let Some(point) = Point::new(left.trailing_zeros() as usize, row) {
                if sure >> point.column() & 1 == 1 || game.ban(point).is_some() {
                    visit(point);
                }
                left &= left - 1;
            }
        }
    }
}

/// The lines in one direction through all the points of a row. Its answers have a bit for each.
#[derive(Clone, Copy)]
struct Line<const RIGHT: isize, const UP: isize>(usize);

impl<const RIGHT: isize, const UP: isize> Line<RIGHT, UP> {
    #[inline(always)]
    fn at(self, rows: &[u32], steps: isize) -> u32 {
        let bits = rows[(REACH + self.0).wrapping_add_signed(UP * steps)];
        if steps < 0 { bits << (-RIGHT * steps) } else { bits >> (RIGHT * steps) }
    }

    /// Whether the `length` cells from `start` on, but for the point itself and at most one of
    /// `gaps`, are stones.
    #[inline(always)]
    fn is_nearly_full(self, own: &[u32], gaps: &[u32], start: isize, length: isize) -> u32 {
        let (mut full, mut nearly) = (!0, !0);
        for steps in start..start + length {
            if steps != 0 {
                nearly = nearly & self.at(own, steps) | full & self.at(gaps, steps);
                full &= self.at(own, steps);
            }
        }
        nearly
    }

    /// Whether a stone here, and another in one of `gaps`, make an open four from `start` on.
    #[inline(always)]
    fn is_three(self, own: &[u32], empty: &[u32], gaps: &[u32], start: isize) -> u32 {
        self.at(empty, start - 1)
            & self.is_nearly_full(own, gaps, start, 4)
            & self.at(empty, start + 4)
    }

    /// Counts whatever looks like a three or a four. An overline counts as two fours.
    #[inline(always)]
    fn count_threats(self, own: &[u32], empty: &[u32], threats: &mut Threats) {
        let three = |start| self.is_three(own, empty, empty, start);
        threats.threes.add(three(-3) | three(-2) | three(-1) | three(0));

        let four = |start| self.is_nearly_full(own, empty, start, 5);
        let (a, b, c, d, e) = (four(-4), four(-3), four(-2), four(-1), four(0));
        threats.fours.add(a | b | c | d | e);
        // Windows that are one cell apart hold the same four.
        threats.fours.twice |= a & (c | d | e) | b & (d | e) | c & e;
        // No five stands yet, so the point is not at an end of an overline.
        let six = |start| self.is_nearly_full(own, &NO_GAPS, start, 6);
        threats.fours.twice |= six(-4) | six(-3) | six(-2) | six(-1);
    }

    /// Threes that surely count: no overline is near, and a `safe` point, which cannot be banned, makes
    /// the four.
    #[inline(always)]
    fn real_threes(self, own: &[u32], empty: &[u32], safe: &[u32]) -> u32 {
        (-3..1).fold(0, |threes, start| {
            let overline = self.at(own, start - 2) | self.at(own, start + 5);
            threes | self.is_three(own, empty, safe, start) & !overline
        })
    }
}

#[derive(Default)]
struct Threats {
    threes: Count,
    fours: Count,
}

/// The points of a row that have been counted at least once, and at least twice.
#[derive(Clone, Copy, Default)]
struct Count {
    once: u32,
    twice: u32,
}

impl Count {
    #[inline(always)]
    fn add(&mut self, points: u32) {
        self.twice |= self.once & points;
        self.once |= points;
    }
}
