//! The relevance zone of a win. The lemma: give the defender more stones, none on the zone's points
//! and at most its *budget* in each window. Then the defender has no row, and the same strategy
//! still wins. `docs/proofs.md` proves it.

use narabe_rules::Point;

use crate::windows::{CHUNK, UNLIMITED, Windows};

const WORDS: usize = Point::INDICES / 64;

#[derive(Clone, Copy)]
pub(crate) struct PointSet([u64; WORDS]);

impl PointSet {
    pub(crate) const NONE: PointSet = PointSet([0; WORDS]);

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

    #[inline]
    pub(crate) fn iter(&self) -> impl Iterator<Item = Point> {
        // Finding the words in use without a branch spares a misprediction for each empty one.
        let mut in_use = (0..WORDS).fold(0u32, |bits, at| bits | u32::from(self.0[at] != 0) << at);
        let mut at = 0;
        let mut word = 0;
        std::iter::from_fn(move || {
            if word == 0 {
                at = in_use.trailing_zeros() as usize;
                word = *self.0.get(at)?;
                in_use &= in_use - 1;
            }
            let index = 64 * at + word.trailing_zeros() as usize;
            word &= word - 1;
            Point::from_index(index)
        })
    }
}

#[derive(Clone)]
pub(crate) struct RelevanceZone {
    pub(crate) points: PointSet,
    /// For each window, the most stones that the defender may add.
    budgets: Box<[[u8; CHUNK]]>,
}

impl RelevanceZone {
    /// The empty zone: no points, and no limit in any window.
    pub(crate) fn new(windows: &Windows) -> RelevanceZone {
        let budgets = vec![[UNLIMITED; CHUNK]; windows.rooms().len()].into();
        RelevanceZone { points: PointSet::NONE, budgets }
    }

    pub(crate) fn clear(&mut self) {
        self.points = PointSet::NONE;
        self.budgets.as_flattened_mut().fill(UNLIMITED);
    }

    pub(crate) fn bytes(&self) -> usize {
        size_of::<RelevanceZone>() + size_of_val(&*self.budgets)
    }

    #[inline]
    pub(crate) fn cap(&mut self, budgets: &[[u8; CHUNK]]) {
        cap_at(&mut self.budgets, budgets, |budget| budget);
    }

    /// Makes it the zone of both wins: the union of the points, and the least of the budgets.
    pub(crate) fn join(&mut self, other: &RelevanceZone) {
        self.points.unite(&other.points);
        self.cap(&other.budgets);
    }

    /// The same for a pass branch, which loses one of each budget to the covered reply.
    pub(crate) fn join_pass(&mut self, pass: &RelevanceZone) {
        let less_one = |budget: u8| budget.saturating_sub((budget != UNLIMITED).into());
        self.points.unite(&pass.points);
        cap_at(&mut self.budgets, &pass.budgets, less_one);
    }

    /// The points on which one more stone of the defender's might spoil the win.
    pub(crate) fn uncovered(&self, windows: &Windows) -> PointSet {
        let mut points = self.points;
        // Most zones and most chunks have no spent window, and many bytes are tested at once.
        let has_spent = |budgets: &[u8]| budgets.iter().fold(UNLIMITED, |a, &b| a.min(b)) == 0;
        if has_spent(self.budgets.as_flattened()) {
            let chunks = self.budgets.iter().zip(windows.layout.windows.chunks(CHUNK));
            for (budgets, windows) in chunks.filter(|chunk| has_spent(chunk.0)) {
                for (_, window) in budgets.iter().zip(windows).filter(|(budget, _)| **budget == 0) {
                    points.add(window.points.iter().copied());
                }
            }
        }
        points
    }
}

/// A function of its own, since only then does the compiler know that the two do not overlap.
#[inline(never)]
fn cap_at(own: &mut [[u8; CHUNK]], other: &[[u8; CHUNK]], less: impl Fn(u8) -> u8) {
    for (own, &other) in own.as_flattened_mut().iter_mut().zip(other.as_flattened()) {
        *own = less(other).min(*own);
    }
}
