//! The endgame solver's shortcuts: live windows, dominated points, and proofs that a side cannot win.

use arrayvec::ArrayVec;
use narabe_rules::{Color, Overline, Point};

use super::windows::Windows;
use crate::key;

/// With more empty points, the end is out of reach.
const MAX_EMPTY: usize = 30;
const MAX_EMPTY_ON_BITBOARD: usize = 42;

impl Windows {
    pub(super) fn stones_to_fill(&self) -> Option<usize> {
        let is_near = self.empty_count <= MAX_EMPTY && !self.layout.masks.is_empty()
            || self.empty_count <= MAX_EMPTY_ON_BITBOARD && self.fits_bitboard();
        is_near.then_some(self.empty_count)
    }

    /// The open windows of a colour that it has enough stones left to fill, as bits.
    fn live(&self, color: Color, mover: Color, left: usize) -> u128 {
        let rules = self.rules();
        let later = self.empty_count.saturating_sub(left);
        let turn = rules.turn_stones();
        let opponents = later / (2 * turn) * turn + (later % (2 * turn)).min(turn);
        let stones = if color == mover { self.empty_count - opponents } else { opponents };
        let least = rules.row_length().saturating_sub(stones) as u8;
        let is_live =
            |counts: &[u8; 2]| counts[(!color).index()] == 0 && counts[color.index()] >= least;
        let bits = |counts: &[[u8; 2]]| {
            counts.iter().rev().fold(0u64, |bits, it| bits << 1 | u64::from(is_live(it)))
        };
        self.counts.chunks(64).rev().fold(0, |mask, counts| mask << 64 | u128::from(bits(counts)))
    }

    /// A hash of the live windows and of the points that matter to them. Most stones soon lie in
    /// none, and then their colours make no difference; unless they can lengthen or shut a row.
    pub(super) fn outcome_key(&self, mover: Color, left: usize) -> Option<u64> {
        let rules = self.rules();
        if rules.overline(mover) != Overline::Wins || rules.shut_rows_are_void() {
            return None;
        }
        let [black, white] = Color::ALL.map(|color| self.live(color, mover, left));
        let matters = |point: &Point| {
            rules.has_gravity() || self.layout.masks[point.index()] & (black | white) != 0
        };
        let points =
            self.empty.iter().filter(matters).fold(0, |key, point| key ^ key::stone(point, mover));
        Some(key::windows([black, white]) ^ points)
    }

    /// False only if the colour cannot force a win, when the mover has so many stones left.
    pub(super) fn may_win(&self, color: Color, mover: Color, left: usize) -> bool {
        let live = self.live(color, mover, left);
        if live == 0 || self.rules().turn_stones() > 1 || left > 1 {
            live != 0
        } else if self.rules().has_gravity() {
            !self.is_blocked_from_above(live, color == mover)
        } else {
            let is_to_move = color == mover;
            !(self.has_too_little_potential(color, is_to_move)
                || is_to_move && self.can_be_paired(live))
        }
    }

    /// Allis's follow-up (claimeven): whether the blocker holds every window by answering each stone
    /// with the one above it. Counted from the top,
    /// columns split into pairs; the points left over at their feet answer each other.
    fn is_blocked_from_above(&self, live: u128, attacker_moves: bool) -> bool {
        let height = self.rules().size().height();
        let is_upper = |point: &Point| (height - point.row()) % 2 == 1 && self.drop_to(*point) > 0;
        let blocked = self
            .empty
            .iter()
            .filter(is_upper)
            .fold(0, |mask, point| mask | self.layout.masks[point.index()]);
        self.empty_count.is_multiple_of(2) == attacker_moves && live & !blocked == 0
    }

    /// A pairing strategy (Hales–Jewett): whether every window holds both points of some pair, no two
    /// pairs sharing one. The blocker then answers each stone with its partner. The pairs are chosen
    /// greedily, so some are missed.
    fn can_be_paired(&self, mut windows: u128) -> bool {
        let mut free: ArrayVec<u128, MAX_EMPTY> =
            self.empty.iter().map(|point| self.layout.masks[point.index()]).collect();
        while windows != 0 {
            // The windows that have more than none, one, two and three free points.
            let more_than = free.iter().fold([0; 4], |[a, b, c, d], mask| {
                [a | mask, b | a & mask, c | b & mask, d | c & mask]
            });
            if windows & !more_than[1] != 0 {
                return false;
            }
            let tightest = [!more_than[2], !more_than[3]]
                .map(|few| windows & few)
                .into_iter()
                .find(|&few| few != 0);
            let window = 1 << tightest.unwrap_or(windows).trailing_zeros();
            let inside: ArrayVec<usize, MAX_EMPTY> =
                (0..free.len()).filter(|&at| free[at] & window != 0).collect();
            let pairs = inside
                .iter()
                .flat_map(|&a| inside.iter().filter(move |&&b| b > a).map(move |&b| (a, b)));
            let merit = |&(a, b): &(usize, usize)| {
                let [held, strained] = [free[a] & free[b], free[a] ^ free[b]]
                    .map(|mask| (mask & windows).count_ones() as i32);
                4 * held - strained
            };
            let (a, b) = pairs.max_by_key(merit).expect("the window has two free points");
            windows &= !(free.swap_remove(b) & free.swap_remove(a));
        }
        true
    }

    fn has_too_little_potential(&self, color: Color, is_to_move: bool) -> bool {
        // The Erdős–Selfridge potential: give each open window 2 to the power of minus what it
        // misses. If they add up to less than 1 with the blocker to move, the blocker can keep it so.
        let potential =
            self.tally(color)[1..].iter().fold(0, |sum, &count| 2 * sum + u64::from(count));
        potential << u32::from(is_to_move) < 1 << self.rules().row_length()
    }

    /// The empty points, less each that lies in no open window but those of another. The other is
    /// at least as good: whatever would follow can be played with the two exchanged.
    pub(super) fn undominated_points(&self, points: &mut Vec<Point>) {
        let is_open = |[black, white]: [u8; 2]| u128::from(black == 0 || white == 0);
        let open = self.counts.iter().rev().fold(0, |mask, &counts| mask << 1 | is_open(counts));
        let masks = self.empty.iter().map(|point| (point, self.layout.masks[point.index()] & open));
        let mut kept = ArrayVec::<(Point, u128), MAX_EMPTY>::new();
        for (point, mask) in masks {
            if kept.iter().all(|&(_, other)| mask & !other != 0) {
                kept.retain(|(_, other)| *other & !mask != 0);
                kept.push((point, mask));
            }
        }
        points.extend(kept.iter().map(|&(point, _)| point));
    }
}
