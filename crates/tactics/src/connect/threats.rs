//! Threat counting. A *threat* is an open window that one turn would fill; what counts is how many
//! stones it takes to block them all.

use arrayvec::ArrayVec;
use narabe_rules::{Color, Direction, Point};

use super::windows::{Window, Windows};
use crate::point_set::PointSet;
use crate::{Blocks, Outlook};

/// With longer turns, the ways to block are too many to try.
const MAX_TURN: usize = 4;
/// More are left out, which only makes them look easier to block.
const MAX_THREATS: usize = 64 / MAX_TURN;
/// The most promising attacks that are tried for the first stone of a turn, and for the last.
const ATTACKS: [usize; 2] = [3, 3];

/// Threats as sets of their gaps.
#[derive(Default)]
struct Threats {
    gaps: ArrayVec<Point, 64>,
    /// A bit for each of `gaps`.
    sets: ArrayVec<u64, MAX_THREATS>,
}

impl Threats {
    fn add(&mut self, gaps: impl Iterator<Item = Point>) {
        if !self.sets.is_full() {
            let bit = |gap| {
                1 << self.gaps.iter().position(|&known| known == gap).unwrap_or_else(|| {
                    self.gaps.push(gap);
                    self.gaps.len() - 1
                })
            };
            let set = gaps.map(bit).sum();
            self.sets.push(set);
        }
    }

    /// Whether so many more stones, with those on `blocked`, block every threat.
    fn can_be_blocked(&self, blocked: u64, stones: usize) -> bool {
        match self.sets.iter().find(|&&set| set & blocked == 0) {
            None => true,
            Some(&set) => {
                stones > 0 && bits(set).any(|at| self.can_be_blocked(blocked | 1 << at, stones - 1))
            }
        }
    }

    /// The stones of a turn commute, so one that blocks the first threat may as well be first.
    fn first_blocks(&self, stones: usize) -> Blocks {
        let suffices = |&at: &usize| self.can_be_blocked(1 << at, stones - 1);
        bits(self.sets[0]).filter(suffices).map(|at| self.gaps[at]).collect()
    }
}

fn bits(mut set: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let at = (set != 0).then(|| set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(at)
    })
}

impl Windows {
    fn threats(&self, color: Color) -> Threats {
        let mut threats = Threats::default();
        self.within(color, self.rules().turn_stones())
            .for_each(|window| threats.add(self.gaps(window)));
        threats
    }

    /// For a mover with so many stones left in the turn.
    pub(super) fn outlook(&self, mover: Color, left: usize) -> Outlook {
        let turn = self.rules().turn_stones();
        if self.rules().has_gravity() {
            return self.outlook_under_gravity(mover, left);
        }
        if let Some(window) = self.within(mover, left).next()
            && let Some(point) = self.gaps(window).next()
        {
            return Outlook::Win { point, stones: self.gaps(window).count() as u8 };
        }
        if turn.max(left) > MAX_TURN || self.within(!mover, turn).next().is_none() {
            return Outlook::Quiet;
        }
        let threats = self.threats(!mover);
        let stones = (left + turn) as u8;
        match threats.first_blocks(left) {
            blocks if blocks.is_empty() => Outlook::Loss { stones },
            _ if threats.can_be_blocked(0, left - 1) => {
                Outlook::Threatened { others_lose_in: None }
            }
            blocks => Outlook::Forced { blocks, others_lose_in: (left == 1).then_some(stones) },
        }
    }

    pub(super) fn defences(&self, mover: Color, left: usize) -> Blocks {
        self.threats(!mover).first_blocks(left)
    }

    fn outlook_under_gravity(&self, mover: Color, left: usize) -> Outlook {
        if let Some((point, stones)) = self.falling_wins(mover, left).min_by_key(|win| win.1) {
            return Outlook::Win { point, stones };
        }
        // Where a row can be shut in, it may be stopped from another column.
        if left > 1 || self.rules().shut_rows_are_void() {
            return Outlook::Quiet;
        }
        let mut wins = self.falling_wins(!mover, 1).map(|(point, _)| point);
        match wins.next() {
            None => Outlook::Quiet,
            Some(first) if wins.any(|other| other != first) => Outlook::Loss { stones: 2 },
            Some(first) => Outlook::among([first].into_iter(), Some(2)),
        }
    }

    /// The windows that so many falling stones would fill: where the first lands, and how many.
    pub(super) fn falling_wins(
        &self,
        color: Color,
        stones: usize,
    ) -> impl Iterator<Item = (Point, u8)> {
        self.within(color, stones).filter_map(move |window| {
            let heights = self.gaps(window).map(|gap| self.drop_to(gap) + 1);
            let is_column = self.layout.directions[usize::from(window)] == Direction::Up;
            let needed = if is_column { heights.max()? } else { heights.sum() };
            let first = self.landing(self.gaps(window).next()?.column())?;
            (needed <= stones && self.would_win(window, color))
                .then_some((first, needed.try_into().ok()?))
        })
    }

    /// The stones that may end the turn with threats that take the opponent's whole turn to block.
    pub(super) fn attacks(&self, mover: Color, left: usize, points: &mut Vec<Point>) {
        let turn = self.rules().turn_stones();
        if turn.max(left) > 2 || self.rules().has_gravity() {
            return;
        }
        let nearly = self.missing(mover, turn + 1);
        let next = self.missing(mover, turn + 2);
        if nearly.is_empty() && self.within(mover, turn).next().is_none() {
            return;
        }
        if self.within(!mover, turn).next().is_some() {
            return points.extend(self.defences(mover, left));
        }

        // A stone is hot if it fills windows that are, or will next turn be, threats.
        let mut heat = [0u8; Point::INDICES];
        let mut warm = PointSet::default();
        for (windows, warmth) in [(nearly, 5), (next, 2)] {
            for gap in windows.iter().flat_map(|&window| self.gaps(window)) {
                heat[gap.index()] = heat[gap.index()].saturating_add(warmth);
                warm.assign(gap, true);
            }
        }
        let start = points.len();
        if left == 1 && self.threats(mover).can_be_blocked(0, turn - 1) {
            warm = nearly.iter().flat_map(|&window| self.gaps(window)).collect();
            points.extend(
                warm.iter().filter(|&point| self.takes_a_turn_to_block(mover, point, nearly)),
            );
        } else {
            points.extend(warm.iter().filter(|point| heat[point.index()] >= 4));
        }
        points[start..].sort_by_key(|point| std::cmp::Reverse(heat[point.index()]));
        points.truncate(start + ATTACKS[usize::from(left == 1)]);
    }

    fn takes_a_turn_to_block(&self, mover: Color, stone: Point, nearly: &[Window]) -> bool {
        let mut threats = self.threats(mover);
        for &window in nearly.iter().filter(|&&window| self.layout.points(window).contains(&stone))
        {
            threats.add(self.gaps(window).filter(|&gap| gap != stone));
        }
        !threats.can_be_blocked(0, self.rules().turn_stones() - 1)
    }
}
