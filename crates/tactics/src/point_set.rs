use std::ops::{BitAnd, BitOr, Not};

use narabe_rules::{Point, Size};

/// A word holds two rows of the board.
const WORDS: usize = Size::MAX_SIDE.div_ceil(2);
/// No dilation reaches further. It is within the unused columns, so that no row spills over.
const REACH: usize = 3;
const _: () = assert!(Size::MAX_SIDE + REACH <= Point::STRIDE && Point::STRIDE == 32);

/// How a step along each line changes a point's index, going up or to the right.
pub(crate) const STEPS: [isize; 4] = [1, 31, 32, 33];

/// A bitboard: points as bits, at their indices.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct PointSet([u64; Point::INDICES / 64]);

impl PointSet {
    #[inline]
    pub(crate) fn contains(&self, point: Point) -> bool {
        self.0[point.index() / 64] >> (point.index() % 64) & 1 == 1
    }

    #[inline]
    pub(crate) fn assign(&mut self, point: Point, is_member: bool) {
        let (word, bit) = (&mut self.0[point.index() / 64], point.index() % 64);
        *word = *word & !(1 << bit) | u64::from(is_member) << bit;
    }

    #[inline]
    pub(crate) fn is_empty(&self) -> bool {
        self.0[..WORDS].iter().fold(0, |bits, word| bits | word) == 0
    }

    /// Whether the point so many indices from another is a member. Within six steps of a board's
    /// point, any index that is not of the board is of no board at all.
    #[inline]
    pub(crate) fn contains_at(&self, from: Point, offset: isize) -> bool {
        let index = from.index().wrapping_add_signed(offset) % Point::INDICES;
        self.0[index / 64] >> (index % 64) & 1 == 1
    }

    /// The members whose next point along a line is a member too.
    #[inline(always)]
    pub(crate) fn followed(&self, step: isize) -> PointSet {
        let mut set = PointSet::default();
        for at in 0..WORDS {
            set.0[at] = self.0[at] & (self.0[at] >> step | self.0[at + 1] << (64 - step));
        }
        set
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
            let index = at * 64 + word.trailing_zeros() as usize;
            word &= word - 1;
            Point::from_index(index)
        })
    }

    /// The points within two steps of a member, or three along a line; and some off the board.
    pub(crate) fn surroundings(&self) -> PointSet {
        let mut rows = [0u32; 2 * WORDS + 2 * REACH];
        for (pair, word) in rows[REACH..].as_chunks_mut::<2>().0.iter_mut().zip(&self.0[..WORDS]) {
            *pair = [*word as u32, (word >> 32) as u32];
        }
        let mut around = [0u32; 2 * WORDS];
        for (at, around) in around.iter_mut().enumerate() {
            let square = rows[at + 1] | rows[at + 2] | rows[at + 3] | rows[at + 4] | rows[at + 5];
            let outer = rows[at] | rows[at + 6];
            let rays = outer | rows[at + 3];
            *around = square | square << 1 | square >> 1 | square << 2 | square >> 2;
            *around |= outer | rays << 3 | rays >> 3;
        }
        let mut set = PointSet::default();
        for (word, &[low, high]) in set.0.iter_mut().zip(around.as_chunks().0) {
            *word = u64::from(low) | u64::from(high) << 32;
        }
        set
    }
}

impl FromIterator<Point> for PointSet {
    #[inline]
    fn from_iter<I: IntoIterator<Item = Point>>(points: I) -> PointSet {
        let mut set = PointSet::default();
        points.into_iter().for_each(|point| set.assign(point, true));
        set
    }
}

impl BitAnd for PointSet {
    type Output = PointSet;

    #[inline]
    fn bitand(self, other: PointSet) -> PointSet {
        PointSet(std::array::from_fn(|at| self.0[at] & other.0[at]))
    }
}

impl BitOr for PointSet {
    type Output = PointSet;

    #[inline]
    fn bitor(self, other: PointSet) -> PointSet {
        PointSet(std::array::from_fn(|at| self.0[at] | other.0[at]))
    }
}

impl Not for PointSet {
    type Output = PointSet;

    #[inline]
    fn not(self) -> PointSet {
        PointSet(self.0.map(|word| !word))
    }
}
