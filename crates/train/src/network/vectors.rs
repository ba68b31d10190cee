//! Arithmetic on short arrays, written so that the compiler turns it into vector instructions.

/// `sum += vector * factor`.
#[inline(always)]
pub(super) fn add_scaled<const N: usize>(sum: &mut [f32; N], vector: &[f32; N], factor: f32) {
    for (sum, value) in sum.iter_mut().zip(vector) {
        *sum += value * factor;
    }
}

#[inline(always)]
pub(super) fn add<const N: usize>(sum: &mut [f32; N], vector: &[f32; N]) {
    add_scaled(sum, vector, 1.0);
}

#[inline(always)]
pub(super) fn dot<const N: usize>(a: &[f32; N], b: &[f32; N]) -> f32 {
    // The compiler may not reorder a sum of floats, so the lanes are spelled out.
    let mut lanes = [0.0; 16];
    for (a, b) in a.as_chunks::<16>().0.iter().zip(b.as_chunks::<16>().0) {
        for at in 0..16 {
            lanes[at] += a[at] * b[at];
        }
    }
    // Without this fence, it sees through the lanes and goes back to single numbers.
    let lanes = std::hint::black_box(lanes);
    let mut sums = [0.0; 4];
    for quarter in lanes.as_chunks().0 {
        add(&mut sums, quarter);
    }
    (sums[0] + sums[2]) + (sums[1] + sums[3])
}

/// A dense layer before its activation.
#[inline(always)]
pub(super) fn dense<const N: usize>(
    inputs: &[f32],
    weights: &[[f32; N]],
    bias: &[f32; N],
) -> [f32; N] {
    let mut sums = *bias;
    for (&input, row) in inputs.iter().zip(weights) {
        add_scaled(&mut sums, row, input);
    }
    sums
}

/// Adds the gradients of a dense layer's weights, and returns the gradients of its inputs.
#[inline(always)]
pub(super) fn dense_backward<const M: usize, const N: usize>(
    inputs: &[f32; M],
    weights: &[[f32; N]],
    gradients: &[f32; N],
    weight_gradients: &mut [[f32; N]],
) -> [f32; M] {
    let mut input_gradients = [0.0; M];
    for at in 0..M {
        add_scaled(&mut weight_gradients[at], gradients, inputs[at]);
        input_gradients[at] = dot(&weights[at], gradients);
    }
    input_gradients
}

#[inline(always)]
pub(super) fn clipped_relu<const N: usize>(mut sums: [f32; N], limit: f32) -> [f32; N] {
    for sum in &mut sums {
        *sum = if *sum > 0.0 { *sum } else { 0.0 };
        *sum = if *sum < limit { *sum } else { limit };
    }
    sums
}

/// The gradients that pass back through [`clipped_relu`], which gave these outputs.
#[inline(always)]
pub(super) fn clipped_relu_backward<const N: usize>(
    mut gradients: [f32; N],
    outputs: &[f32; N],
    limit: f32,
) -> [f32; N] {
    for (derivative, &output) in gradients.iter_mut().zip(outputs) {
        *derivative = if (output > 0.0) & (output < limit) { *derivative } else { 0.0 };
    }
    gradients
}
