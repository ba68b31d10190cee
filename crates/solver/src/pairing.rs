//! Pairing strategies (Hales–Jewett), found as a bipartite matching. A pair serves only one line,
//! so the gaps of a line are put into as few groups as can be, and each group must get two of the
//! points that all its gaps share.

use narabe_proof::{Gaps, PointBits};

/// The points of a set, one by one.
pub(crate) fn each(mut points: PointBits) -> impl Iterator<Item = PointBits> {
    std::iter::from_fn(move || {
        let lowest = points & points.wrapping_neg();
        points ^= lowest;
        (lowest != 0).then_some(lowest)
    })
}

pub(crate) struct Pairing {
    /// For each group: the points that it could use, and those that it has.
    groups: Vec<(PointBits, PointBits)>,
    used: PointBits,
    /// The points that the groups lack, in all.
    pub(crate) shortfall: usize,
}

impl Pairing {
    /// The best that can be done for the gaps that do not hold a blocked point.
    pub(crate) fn new(gaps: &Gaps, blocked: PointBits) -> Pairing {
        let mut pairing =
            Pairing { groups: Vec::with_capacity(gaps.sets().len()), used: 0, shortfall: 0 };
        for &gap in gaps.sets().iter().filter(|&gap| gap & blocked == 0) {
            let shares_two = |group: &&mut (PointBits, _)| {
                (group.0 & gap) & (group.0 & gap).wrapping_sub(1) != 0
            };
            match pairing.groups.iter_mut().rev().find(shares_two) {
                Some(group) => group.0 &= gap,
                None => pairing.groups.push((gap, 0)),
            }
        }
        // Points that a failed attempt has looked at can never be freed.
        let mut stuck = 0;
        for group in (0..pairing.groups.len()).flat_map(|group| [group; 2]) {
            let mut seen = stuck;
            if !pairing.serve(group, &mut seen) {
                stuck = seen;
                pairing.shortfall += 1;
            }
        }
        pairing
    }

    /// Gives a group one more point, if need be along an augmenting path.
    fn serve(&mut self, group: usize, seen: &mut PointBits) -> bool {
        let wanted = self.groups[group].0 & !self.groups[group].1 & !*seen;
        *seen |= wanted;
        let point = each(wanted & !self.used).next().or_else(|| {
            each(wanted).find(|&point| {
                let owner = self
                    .groups
                    .iter()
                    .position(|other| other.1 & point != 0)
                    .expect("the point is used");
                self.serve(owner, seen).then(|| self.groups[owner].1 ^= point).is_some()
            })
        });
        self.used |= point.unwrap_or(0);
        self.groups[group].1 |= point.unwrap_or(0);
        point.is_some()
    }

    /// The pairs that are whole.
    pub(crate) fn pairs(&self) -> impl Iterator<Item = PointBits> {
        self.groups.iter().map(|group| group.1).filter(|pair| pair.count_ones() == 2)
    }
}
