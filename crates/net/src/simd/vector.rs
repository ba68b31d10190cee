//! The kernels for any instruction set. Loops are by index and closures are avoided, because
//! everything must be inlined into the one function that enables the instructions.

#![allow(clippy::needless_range_loop)]

use bytemuck::{Pod, Zeroable, must_cast, must_cast_ref};

use super::Kernels;
use crate::layout::HIDDEN;
use crate::model::{ACTIVATION_MAX, Change, Lines, Row};

/// An instruction set. A value of the type exists only if the processor has it.
pub(super) trait Lanes: Copy {
    type Register: Pod;

    /// Every 32-bit lane set to two 16-bit numbers.
    fn splat(self, pair: [i16; 2]) -> Self::Register;
    fn add(self, a: Self::Register, b: Self::Register) -> Self::Register;
    fn subtract(self, a: Self::Register, b: Self::Register) -> Self::Register;
    fn clamp(self, a: Self::Register, low: Self::Register, high: Self::Register) -> Self::Register;
    /// Multiplies 16-bit lanes, and adds each two neighbours into a 32-bit lane of `sums`.
    fn multiply_add(
        self,
        sums: Self::Register,
        a: Self::Register,
        b: Self::Register,
    ) -> Self::Register;
    /// The sum of the 32-bit lanes.
    fn total(self, sums: Self::Register) -> i32;
}

/// The kernels on registers of which `N` hold a row.
#[derive(Clone, Copy)]
pub(super) struct Vectors<L, const N: usize>(pub(super) L);

impl<L: Lanes, const N: usize> Vectors<L, N> {
    #[inline(always)]
    fn row(rows: &[Row], row: u16) -> &[L::Register; N] {
        must_cast_ref(&rows[usize::from(row)])
    }

    /// The sum of all of a point's rows but the first.
    #[inline(always)]
    fn others(self, rows: &[Row], &[_, a, b, c]: &Lines) -> [L::Register; N] {
        let (mut sum, b, c) = (*Self::row(rows, a), Self::row(rows, b), Self::row(rows, c));
        for at in 0..N {
            sum[at] = self.0.add(self.0.add(sum[at], b[at]), c[at]);
        }
        sum
    }

    #[inline(always)]
    fn activation(self, others: L::Register, row: L::Register) -> L::Register {
        let high = self.0.splat([ACTIVATION_MAX; 2]);
        self.0.clamp(self.0.add(others, row), Zeroable::zeroed(), high)
    }
}

impl<L: Lanes, const N: usize> Kernels for Vectors<L, N> {
    #[inline(always)]
    fn activation_gain(self, rows: &[Row], changes: &[Change]) -> Row {
        let mut gain = [L::Register::zeroed(); N];
        for change in changes {
            let others = self.others(rows, &change.lines);
            let (old, new) = (Self::row(rows, change.lines[0]), Self::row(rows, change.row));
            for at in 0..N {
                let before = self.activation(others[at], old[at]);
                let after = self.activation(others[at], new[at]);
                gain[at] = self.0.add(gain[at], self.0.subtract(after, before));
            }
        }
        must_cast(gain)
    }

    #[inline(always)]
    fn activation_dot(self, rows: &[Row], lines: &Lines, vector: &Row) -> i32 {
        let others = self.others(rows, lines);
        let first = Self::row(rows, lines[0]);
        let vector: &[L::Register; N] = must_cast_ref(vector);
        let mut sums = L::Register::zeroed();
        for at in 0..N {
            sums = self.0.multiply_add(sums, self.activation(others[at], first[at]), vector[at]);
        }
        self.0.total(sums)
    }

    #[inline(always)]
    fn dense(self, rows: &[Row], inputs: &[[i16; 2]], bias: &[i32; HIDDEN]) -> [i32; HIDDEN] {
        let mut sums: [L::Register; N] = must_cast(*bias);
        for (row, &pair) in rows.iter().zip(inputs) {
            let (weights, pair): (&[L::Register; N], _) = (must_cast_ref(row), self.0.splat(pair));
            for at in 0..N {
                sums[at] = self.0.multiply_add(sums[at], pair, weights[at]);
            }
        }
        must_cast(sums)
    }
}
