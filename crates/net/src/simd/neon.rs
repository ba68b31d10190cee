//! NEON.

use std::arch::aarch64::*;
use std::arch::is_aarch64_feature_detected;

use bytemuck::must_cast;

use super::Job;
use super::vector::{Lanes, Vectors};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Neon(());

impl Neon {
    pub(super) fn detect() -> Option<Neon> {
        is_aarch64_feature_detected!("neon").then_some(Neon(()))
    }

    #[inline(always)]
    pub(super) fn run<J: Job>(self, job: J) -> J::Output {
        #[target_feature(enable = "neon")]
        fn enabled<J: Job>(lanes: Neon, job: J) -> J::Output {
            job.run(Vectors::<_, 8>(lanes))
        }
        // SAFETY: `self` proves that the processor has NEON.
        unsafe { enabled(self, job) }
    }
}

impl Lanes for Neon {
    type Register = int16x8_t;

    #[inline(always)]
    fn splat(self, pair: [i16; 2]) -> int16x8_t {
        // SAFETY: `self` proves that the processor has NEON.
        unsafe { vreinterpretq_s16_s32(vdupq_n_s32(must_cast(pair))) }
    }

    #[inline(always)]
    fn add(self, a: int16x8_t, b: int16x8_t) -> int16x8_t {
        // SAFETY: `self` proves that the processor has NEON.
        unsafe { vaddq_s16(a, b) }
    }

    #[inline(always)]
    fn subtract(self, a: int16x8_t, b: int16x8_t) -> int16x8_t {
        // SAFETY: `self` proves that the processor has NEON.
        unsafe { vsubq_s16(a, b) }
    }

    #[inline(always)]
    fn clamp(self, a: int16x8_t, low: int16x8_t, high: int16x8_t) -> int16x8_t {
        // SAFETY: `self` proves that the processor has NEON.
        unsafe { vminq_s16(vmaxq_s16(a, low), high) }
    }

    #[inline(always)]
    fn multiply_add(self, sums: int16x8_t, a: int16x8_t, b: int16x8_t) -> int16x8_t {
        // SAFETY: `self` proves that the processor has NEON.
        unsafe {
            let low = vmull_s16(vget_low_s16(a), vget_low_s16(b));
            let pairs = vpaddq_s32(low, vmull_high_s16(a, b));
            vreinterpretq_s16_s32(vaddq_s32(vreinterpretq_s32_s16(sums), pairs))
        }
    }

    #[inline(always)]
    fn total(self, sums: int16x8_t) -> i32 {
        // SAFETY: `self` proves that the processor has NEON.
        unsafe { vaddvq_s32(vreinterpretq_s32_s16(sums)) }
    }
}
