//! The general evaluation: each open window is worth three times as much with each stone in it.

use narabe_rules::{Color, Point};

use super::windows::Windows;
use crate::LOGIT;

/// What a window is worth that one more stone would make a threat.
const NEARLY_A_THREAT: i64 = 36;
/// The mover's windows count a quarter more for each stone in hand, up to two.
const QUARTERS: i64 = 4;
/// Under gravity, Black's odd threat or White's even threat, which zugzwang makes the opponent open.
const PARITY_THREAT: i32 = 130;
/// Windows with more stones count alike, so that the sums stay small.
const MAX_STONES: u8 = 16;
/// A stone's logit grows by this as the windows that it fills and blocks double in worth.
const PER_DOUBLING: i32 = 330;

impl Windows {
    pub(super) fn value(&self, mover: Color, left: usize) -> i32 {
        let turn = self.rules().turn_stones();
        let length = self.rules().row_length();
        let worth = |color: Color| {
            // From the emptiest windows to the fullest, in 256ths.
            let by_missing = self.tally(color).iter().enumerate().take(length).skip(1).rev();
            by_missing.fold(0, |sum, (missing, &count)| match missing > turn {
                true => sum / 3 + 256 * i64::from(count),
                false => sum + 3 * 256 * i64::from(count),
            })
        };
        let difference = worth(mover) * (QUARTERS + left.min(2) as i64) / QUARTERS - worth(!mover);
        let good_parity = self.parity_threats(mover) - self.parity_threats(!mover);
        (difference * NEARLY_A_THREAT / 256) as i32 + PARITY_THREAT * good_parity
    }

    /// With columns of even height, the second player can answer in the same column for ever, and
    /// so gets the even rows and leaves the odd ones.
    fn parity_threats(&self, color: Color) -> i32 {
        let rules = self.rules();
        if !rules.has_gravity() || !rules.has_single_stones() || rules.size().height() % 2 == 1 {
            return 0;
        }
        let gaps = self.missing(color, 1).iter().flat_map(|&window| self.gaps(window));
        let good_parity =
            gaps.filter(|&gap| gap.row() % 2 == color.index() && self.drop_to(gap) > 0);
        good_parity.fold(0u32, |columns, gap| columns | 1 << gap.column()).count_ones() as i32
    }

    pub(super) fn policy(&self, mover: Color, point: Point) -> i32 {
        const WORTH: [u64; MAX_STONES as usize + 1] = {
            let mut powers = [1; MAX_STONES as usize + 1];
            let mut at = 1;
            while at < powers.len() {
                (powers[at], at) = (3 * powers[at - 1], at + 1);
            }
            powers
        };
        let gain = |&window: &u16| {
            let counts = self.counts[usize::from(window)];
            let [own, other] = [mover, !mover].map(|color| counts[color.index()].min(MAX_STONES));
            5 * u64::from(other == 0) * WORTH[usize::from(own)]
                + 4 * u64::from(own == 0) * WORTH[usize::from(other)]
        };
        let gain = 1 + self.layout.through(point).iter().map(gain).sum::<u64>();
        // A logarithm in integers, so that it is the same everywhere.
        let sixteenths = 16 * gain.ilog2() as i32 + (gain << 4 >> gain.ilog2()) as i32;
        PER_DOUBLING * sixteenths / 16 - self.cost_of_lifting(mover, point)
    }

    /// Under gravity a stone brings the point above it into play, for the opponent.
    fn cost_of_lifting(&self, mover: Color, point: Point) -> i32 {
        let wins_above = |color| {
            let mut gaps = self.missing(color, 1).iter().flat_map(|&window| self.gaps(window));
            i32::from(gaps.any(|gap| gap.index() == point.index() + Point::STRIDE))
        };
        match self.rules().has_gravity() && self.rules().has_single_stones() {
            true => 6 * LOGIT * wins_above(!mover) + LOGIT * wins_above(mover),
            false => 0,
        }
    }
}
