//! WebAssembly SIMD. A module cannot ask for it at run time, so it is there only in a build with
//! `-C target-feature=+simd128`.

use std::arch::wasm32::*;

use bytemuck::must_cast;

use super::Job;
use super::vector::{Lanes, Vectors};

#[derive(Clone, Copy)]
struct Simd128;

// Kept out of line like the other paths, so that it does not swell its callers.
#[inline(never)]
pub(super) fn run<J: Job>(job: J) -> J::Output {
    job.run(Vectors::<_, 8>(Simd128))
}

impl Lanes for Simd128 {
    type Register = v128;

    #[inline(always)]
    fn splat(self, pair: [i16; 2]) -> v128 {
        i32x4_splat(must_cast(pair))
    }

    #[inline(always)]
    fn add(self, a: v128, b: v128) -> v128 {
        i16x8_add(a, b)
    }

    #[inline(always)]
    fn subtract(self, a: v128, b: v128) -> v128 {
        i16x8_sub(a, b)
    }

    #[inline(always)]
    fn clamp(self, a: v128, low: v128, high: v128) -> v128 {
        i16x8_min(i16x8_max(a, low), high)
    }

    #[inline(always)]
    fn multiply_add(self, sums: v128, a: v128, b: v128) -> v128 {
        i32x4_add(sums, i32x4_dot_i16x8(a, b))
    }

    #[inline(always)]
    fn total(self, sums: v128) -> i32 {
        must_cast::<_, [i32; 4]>(sums).into_iter().fold(0, i32::wrapping_add)
    }
}
