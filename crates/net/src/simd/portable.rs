//! The kernels in plain Rust: the definition that the vector ones are tested against.

use super::{Job, Kernels};
use crate::layout::{HIDDEN, WIDTH};
use crate::model::{ACTIVATION_MAX, Change, Lines, Row};

#[derive(Clone, Copy)]
struct Portable;

// Kept out of line like the other paths, so that it does not swell its callers.
#[inline(never)]
pub(super) fn run<J: Job>(job: J) -> J::Output {
    job.run(Portable)
}

fn clip(sum: i16) -> i16 {
    sum.clamp(0, ACTIVATION_MAX)
}

impl Kernels for Portable {
    #[inline]
    fn activation_gain(self, rows: &[Row], changes: &[Change]) -> Row {
        let mut gain = [0; WIDTH];
        for change in changes {
            let [old, a, b, c] = change.lines.map(|row| &rows[usize::from(row)].0);
            let new = &rows[usize::from(change.row)].0;
            for at in 0..WIDTH {
                let others = a[at] + b[at] + c[at];
                gain[at] += clip(others + new[at]) - clip(others + old[at]);
            }
        }
        Row(gain)
    }

    #[inline]
    fn activation_dot(self, rows: &[Row], lines: &Lines, vector: &Row) -> i32 {
        let [a, b, c, d] = lines.map(|row| &rows[usize::from(row)].0);
        let product =
            |at: usize| i32::from(clip(a[at] + b[at] + c[at] + d[at])) * i32::from(vector.0[at]);
        (0..WIDTH).map(product).sum()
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
