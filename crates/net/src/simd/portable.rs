//! The kernels in plain Rust: the definition that the vector ones are tested against.

use super::{Job, Kernels};
use crate::features::Row;
use crate::layout::{HIDDEN, WIDTH};
use crate::model::activation;

#[derive(Clone, Copy)]
struct Portable;

// Kept out of line like the other paths, so that it does not swell its callers.
#[inline(never)]
pub(super) fn run<J: Job>(job: J) -> J::Output {
    job.run(Portable)
}

impl Kernels for Portable {
    #[inline]
    fn replace_row(self, sum: &Row, old: &Row, new: &Row, gain: &mut Row) -> Row {
        let mut after = *sum;
        for at in 0..WIDTH {
            after.0[at] += new.0[at] - old.0[at];
            gain.0[at] += activation(after.0[at]) - activation(sum.0[at]);
        }
        after
    }

    #[inline]
    fn activation_dot(self, sum: &Row, vector: &Row) -> i32 {
        (0..WIDTH).map(|at| i32::from(activation(sum.0[at])) * i32::from(vector.0[at])).sum()
    }

    #[inline]
    fn dense(self, rows: &[Row], inputs: &[[i16; 2]], bias: &[i32; HIDDEN]) -> [i32; HIDDEN] {
        let mut sums = *bias;
        for (row, &[x, y]) in rows.iter().zip(inputs) {
            for (sum, &[v, w]) in sums.iter_mut().zip(row.0.as_chunks().0) {
                *sum += i32::from(x) * i32::from(v) + i32::from(y) * i32::from(w);
            }
        }
        sums
    }
}
