//! The three inner loops of inference, once in plain Rust and once for any vector width.

#![allow(unsafe_code)]

#[cfg(target_arch = "aarch64")]
mod neon;
mod portable;
#[cfg(any(target_arch = "aarch64", target_arch = "x86_64", target_feature = "simd128"))]
mod vector;
#[cfg(target_feature = "simd128")]
mod wasm;
#[cfg(target_arch = "x86_64")]
mod x86;

use std::fmt;

use crate::features::Row;
use crate::layout::HIDDEN;

/// A way to run inference that this processor supports. All ways give the same bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Simd(Path);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Path {
    #[cfg(target_arch = "x86_64")]
    Avx512(x86::Avx512),
    #[cfg(target_arch = "x86_64")]
    Avx2(x86::Avx2),
    #[cfg(target_arch = "aarch64")]
    Neon(neon::Neon),
    #[cfg(target_feature = "simd128")]
    Simd128,
    Portable,
}

impl Simd {
    /// Every way that works here, fastest first. The last is plain Rust.
    pub fn available() -> Vec<Simd> {
        let paths = [
            #[cfg(target_arch = "x86_64")]
            x86::Avx512::detect().map(Path::Avx512),
            #[cfg(target_arch = "x86_64")]
            x86::Avx2::detect().map(Path::Avx2),
            #[cfg(target_arch = "aarch64")]
            neon::Neon::detect().map(Path::Neon),
            #[cfg(target_feature = "simd128")]
            Some(Path::Simd128),
            Some(Path::Portable),
        ];
        paths.into_iter().flatten().map(Simd).collect()
    }

    /// The fastest way that works here.
    pub fn best() -> Simd {
        Simd::available()[0]
    }

    #[inline(always)]
    pub(crate) fn run<J: Job>(self, job: J) -> J::Output {
        match self.0 {
            #[cfg(target_arch = "x86_64")]
            Path::Avx512(lanes) => lanes.run(job),
            #[cfg(target_arch = "x86_64")]
            Path::Avx2(lanes) => lanes.run(job),
            #[cfg(target_arch = "aarch64")]
            Path::Neon(lanes) => lanes.run(job),
            #[cfg(target_feature = "simd128")]
            Path::Simd128 => wasm::run(job),
            Path::Portable => portable::run(job),
        }
    }
}

impl fmt::Display for Simd {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self.0 {
            #[cfg(target_arch = "x86_64")]
            Path::Avx512(_) => "avx512",
            #[cfg(target_arch = "x86_64")]
            Path::Avx2(_) => "avx2",
            #[cfg(target_arch = "aarch64")]
            Path::Neon(_) => "neon",
            #[cfg(target_feature = "simd128")]
            Path::Simd128 => "simd128",
            Path::Portable => "portable",
        })
    }
}

/// Work that is compiled once for each instruction set. `run` must be `#[inline(always)]`.
pub(crate) trait Job {
    type Output;

    fn run(self, kernels: impl Kernels) -> Self::Output;
}

pub(crate) trait Kernels: Copy {
    /// A point's sum with one row in place of another. What its activation gains is added to `gain`.
    fn replace_row(self, sum: &Row, old: &Row, new: &Row, gain: &mut Row) -> Row;

    /// The dot product of a point's activation and a vector.
    fn activation_dot(self, sum: &Row, vector: &Row) -> i32;

    /// The bias, plus each pair of inputs times its row of interleaved weights.
    fn dense(self, rows: &[Row], inputs: &[[i16; 2]], bias: &[i32; HIDDEN]) -> [i32; HIDDEN];
}
