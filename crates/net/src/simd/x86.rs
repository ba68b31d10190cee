//! AVX-512 and AVX2. VNNI is not used: the dense layers are small, and it made no search faster.

use std::arch::x86_64::*;

use bytemuck::must_cast;

use super::Job;
use super::vector::{Lanes, Vectors};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Avx512(());

impl Avx512 {
    pub(super) fn detect() -> Option<Avx512> {
        (is_x86_feature_detected!("avx512f") && is_x86_feature_detected!("avx512bw"))
            .then_some(Avx512(()))
    }

    #[inline(always)]
    pub(super) fn run<J: Job>(self, job: J) -> J::Output {
        #[target_feature(enable = "avx512f,avx512bw")]
        fn enabled<J: Job>(lanes: Avx512, job: J) -> J::Output {
            job.run(Vectors::<_, 2>(lanes))
        }
        // SAFETY: `self` proves that the processor has AVX-512 F and BW.
        unsafe { enabled(self, job) }
    }
}

impl Lanes for Avx512 {
    type Register = __m512i;

    #[inline(always)]
    fn splat(self, pair: [i16; 2]) -> __m512i {
        // SAFETY: `self` proves that the processor has AVX-512 F and BW.
        unsafe { _mm512_set1_epi32(must_cast(pair)) }
    }

    #[inline(always)]
    fn add(self, a: __m512i, b: __m512i) -> __m512i {
        // SAFETY: `self` proves that the processor has AVX-512 F and BW.
        unsafe { _mm512_add_epi16(a, b) }
    }

    #[inline(always)]
    fn subtract(self, a: __m512i, b: __m512i) -> __m512i {
        // SAFETY: `self` proves that the processor has AVX-512 F and BW.
        unsafe { _mm512_sub_epi16(a, b) }
    }

    #[inline(always)]
    fn clamp(self, a: __m512i, low: __m512i, high: __m512i) -> __m512i {
        // SAFETY: `self` proves that the processor has AVX-512 F and BW.
        unsafe { _mm512_min_epi16(_mm512_max_epi16(a, low), high) }
    }

    #[inline(always)]
    fn multiply_add(self, sums: __m512i, a: __m512i, b: __m512i) -> __m512i {
        // SAFETY: `self` proves that the processor has AVX-512 F and BW.
        unsafe { _mm512_add_epi32(sums, _mm512_madd_epi16(a, b)) }
    }

    #[inline(always)]
    fn total(self, sums: __m512i) -> i32 {
        // SAFETY: `self` proves that the processor has AVX-512 F and BW.
        unsafe { _mm512_reduce_add_epi32(sums) }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Avx2(());

impl Avx2 {
    pub(super) fn detect() -> Option<Avx2> {
        is_x86_feature_detected!("avx2").then_some(Avx2(()))
    }

    #[inline(always)]
    pub(super) fn run<J: Job>(self, job: J) -> J::Output {
        #[target_feature(enable = "avx2")]
        fn enabled<J: Job>(lanes: Avx2, job: J) -> J::Output {
            job.run(Vectors::<_, 4>(lanes))
        }
        // SAFETY: `self` proves that the processor has AVX2.
        unsafe { enabled(self, job) }
    }
}

impl Lanes for Avx2 {
    type Register = __m256i;

    #[inline(always)]
    fn splat(self, pair: [i16; 2]) -> __m256i {
        // SAFETY: `self` proves that the processor has AVX2.
        unsafe { _mm256_set1_epi32(must_cast(pair)) }
    }

    #[inline(always)]
    fn add(self, a: __m256i, b: __m256i) -> __m256i {
        // SAFETY: `self` proves that the processor has AVX2.
        unsafe { _mm256_add_epi16(a, b) }
    }

    #[inline(always)]
    fn subtract(self, a: __m256i, b: __m256i) -> __m256i {
        // SAFETY: `self` proves that the processor has AVX2.
        unsafe { _mm256_sub_epi16(a, b) }
    }

    #[inline(always)]
    fn clamp(self, a: __m256i, low: __m256i, high: __m256i) -> __m256i {
        // SAFETY: `self` proves that the processor has AVX2.
        unsafe { _mm256_min_epi16(_mm256_max_epi16(a, low), high) }
    }

    #[inline(always)]
    fn multiply_add(self, sums: __m256i, a: __m256i, b: __m256i) -> __m256i {
        // SAFETY: `self` proves that the processor has AVX2.
        unsafe { _mm256_add_epi32(sums, _mm256_madd_epi16(a, b)) }
    }

    #[inline(always)]
    fn total(self, sums: __m256i) -> i32 {
        // SAFETY: `self` proves that the processor has AVX2.
        unsafe {
            let four =
                _mm_add_epi32(_mm256_castsi256_si128(sums), _mm256_extracti128_si256::<1>(sums));
            let two = _mm_add_epi32(four, _mm_unpackhi_epi64(four, four));
            _mm_cvtsi128_si32(_mm_add_epi32(two, _mm_shuffle_epi32::<1>(two)))
        }
    }
}
