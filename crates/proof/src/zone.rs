//! The relevance zone of a win. The lemma: give the defender more stones, none on the zone's points
//! and at most its *budget* in each window. Then the defender has no row, and the same strategy
//! still wins. `docs/proofs.md` proves it.

use narabe_rules::Point;

use crate::windows::{UNLIMITED, Windows};

#[derive(Clone, Copy)]
pub(crate) struct PointSet([u64; Point::INDICES / 64]);

impl PointSet {
    pub(crate) const NONE: PointSet = PointSet([0; Point::INDICES / 64]);

    pub(crate) fn add(&mut self, points: impl IntoIterator<Item = Point>) {
        points
            .into_iter()
            .for_each(|point| self.0[point.index() / 64] |= 1 << (point.index() % 64));
    }

    pub(crate) fn contains(&self, point: Point) -> bool {
        self.0[point.index() / 64] >> (point.index() % 64) & 1 == 1
    }

    pub(crate) fn remove(&mut self, point: Point) {
        self.0[point.index() / 64] &= !(1 << (point.index() % 64));
    }

    pub(crate) fn unite(&mut self, other: &PointSet) {
        self.0.iter_mut().zip(other.0).for_each(|(word, other)| *word |= other);
    }

    pub(crate) fn intersect(&mut self, other: &PointSet) {
        self.0.iter_mut().zip(other.0).for_each(|(word, other)| *word &= other);
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = Point> {
        self.0.iter().enumerate().flat_map(|(at, &word)| {
            let without_lowest = |&word: &u64| Some(word & word.wrapping_sub(1));
            let words =
                std::iter::successors(Some(word), without_lowest).take_while(|&word| word != 0);
            words
                .filter_map(move |word| Point::from_index(64 * at + word.trailing_zeros() as usize))
        })
    }
}

#[derive(Clone)]
pub(crate) struct RelevanceZone {
    pub(crate) points: PointSet,
    /// For each window, the most stones that the defender may add.
    pub(crate) budgets: Box<[u8]>,
}

impl RelevanceZone {
    /// The empty zone: no points, and no limit in any window.
    pub(crate) fn new(windows: &Windows) -> RelevanceZone {
        RelevanceZone {
            points: PointSet::NONE,
            budgets: vec![UNLIMITED; windows.room.len()].into(),
        }
    }

    pub(crate) fn cap(&mut self, budgets: &[u8]) {
        self.budgets.iter_mut().zip(budgets).for_each(|(own, &other)| *own = other.min(*own));
    }

    /// Makes it the zone of both wins: the union of the points, and the least of the budgets.
    pub(crate) fn join(&mut self, other: &RelevanceZone) {
        self.points.unite(&other.points);
        self.cap(&other.budgets);
    }

    /// The points on which one more stone of the defender's might spoil the win.
    pub(crate) fn uncovered(&self, windows: &Windows) -> PointSet {
        const CHUNK: usize = 32;
        let mut points = self.points;
        for (budgets, windows) in
            self.budgets.chunks(CHUNK).zip(windows.layout.windows.chunks(CHUNK))
        {
            // Most chunks have no spent window, and the least of many bytes is found at once.
            if budgets.iter().fold(UNLIMITED, |least, &budget| least.min(budget)) == 0 {
                for (_, window) in budgets.iter().zip(windows).filter(|(budget, _)| **budget == 0) {
                    points.add(window.points.iter().copied());
                }
            }
        }
        points
    }

    /// Takes one off each budget, for the covered reply that a pass branch stands for.
    pub(crate) fn reserve_one_stone(&mut self) {
        for budget in &mut self.budgets {
            *budget = budget.saturating_sub((*budget != UNLIMITED).into());
        }
    }
}
