//! What a win can stand. The lemma: give the defender more stones, none in the *zone* and at most
//! its *budget* in each window. Then the defender has no row, and the same strategy still wins.

use narabe_rules::Point;

use crate::windows::{UNLIMITED, Windows};

#[derive(Clone, Copy)]
pub(crate) struct Points([u64; Point::INDICES / 64]);

impl Points {
    pub(crate) const NONE: Points = Points([0; Point::INDICES / 64]);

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

    pub(crate) fn unite(&mut self, other: &Points) {
        self.0.iter_mut().zip(other.0).for_each(|(word, other)| *word |= other);
    }

    pub(crate) fn intersect(&mut self, other: &Points) {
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
pub(crate) struct Support {
    pub(crate) zone: Points,
    pub(crate) budgets: Box<[u8]>,
}

impl Support {
    /// What asks nothing yet.
    pub(crate) fn new(windows: &Windows) -> Support {
        Support { zone: Points::NONE, budgets: vec![UNLIMITED; windows.room.len()].into() }
    }

    pub(crate) fn cap(&mut self, budgets: &[u8]) {
        self.budgets.iter_mut().zip(budgets).for_each(|(own, &other)| *own = other.min(*own));
    }

    /// What both can stand.
    pub(crate) fn join(&mut self, other: &Support) {
        self.zone.unite(&other.zone);
        self.cap(&other.budgets);
    }

    /// The points on which it cannot stand one stone.
    pub(crate) fn uncovered(&self, windows: &Windows) -> Points {
        const STRETCH: usize = 32;
        let mut points = self.zone;
        for (budgets, windows) in
            self.budgets.chunks(STRETCH).zip(windows.layout.windows.chunks(STRETCH))
        {
            // Most stretches have no spent window, and the least of many bytes is found at once.
            if budgets.iter().fold(UNLIMITED, |least, &budget| least.min(budget)) == 0 {
                for (_, window) in budgets.iter().zip(windows).filter(|(budget, _)| **budget == 0) {
                    points.add(window.points.iter().copied());
                }
            }
        }
        points
    }

    /// Sets room aside for one stone, wherever it is covered.
    pub(crate) fn spend(&mut self) {
        for budget in &mut self.budgets {
            *budget = budget.saturating_sub((*budget != UNLIMITED).into());
        }
    }
}
