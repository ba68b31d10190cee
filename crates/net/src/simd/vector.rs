//! The kernels for any instruction set. Loops are by index and closures are avoided, because
//! everything must be inlined into the one function that enables the instructions.

#![allow(clippy::needless_range_loop)]

use bytemuck::{Pod, Zeroable, must_cast, must_cast_ref};

use super::Kernels;
use crate::features::Row;
use crate::layout::HIDDEN;
use crate::model::ACTIVATION_MAX;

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
    fn registers(row: &Row) -> &[L::Register; N] {
        must_cast_ref(row)
    }

    #[inline(always)]
    fn activation(self, sum: L::Register) -> L::Register {
        self.0.clamp(sum, Zeroable::zeroed(), self.0.splat([ACTIVATION_MAX; 2]))
    }
}

impl<L: Lanes, const N: usize> Kernels for Vectors<L, N> {
    #[inline(always)]
    fn replace_row(self, sum: &Row, old: &Row, new: &Row, gain: &mut Row) -> Row {
        let (old, new) = (Self::registers(old), Self::registers(new));
        let mut sum = *Self::registers(sum);
        let mut gains = *Self::registers(gain);
        for at in 0..N {
            let before = self.activation(sum[at]);
            sum[at] = self.0.add(self.0.subtract(sum[at], old[at]), new[at]);
            gains[at] = self.0.add(gains[at], self.0.subtract(self.activation(sum[at]), before));
        }
        *gain = must_cast(gains);
        must_cast(sum)
    }

    #[inline(always)]
    fn activation_dot(self, sum: &Row, vector: &Row) -> i32 {
        let (sum, vector) = (Self::registers(sum), Self::registers(vector));
        let mut products = L::Register::zeroed();
        for at in 0..N {
            products = self.0.multiply_add(products, self.activation(sum[at]), vector[at]);
        }
        self.0.total(products)
    }

    #[inline(always)]
    fn dense(self, rows: &[Row], inputs: &[[i16; 2]], bias: &[i32; HIDDEN]) -> [i32; HIDDEN] {
        let mut sums: [L::Register; N] = must_cast(*bias);
        for (row, &pair) in rows.iter().zip(inputs) {
            let (weights, pair) = (Self::registers(row), self.0.splat(pair));
            for at in 0..N {
                sums[at] = self.0.multiply_add(sums[at], pair, weights[at]);
            }
        }
        must_cast(sums)
    }
}
