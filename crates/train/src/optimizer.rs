//! AdamW, and the two losses.

use multiversion::multiversion;

const MOMENTUM: f32 = 0.9;
const VARIANCE_MEMORY: f32 = 0.995;
/// Large enough that a parameter which is almost never seen does not move at full speed.
const EPSILON: f32 = 1e-6;

/// Parameters, with the running mean and variance of their gradients.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Adam {
    pub(crate) parameters: Vec<f32>,
    pub(crate) mean: Vec<f32>,
    pub(crate) variance: Vec<f32>,
    pub(crate) steps: u32,
}

/// How far one step goes.
#[derive(Clone, Copy)]
pub(crate) struct Stride {
    pub(crate) rate: f32,
    pub(crate) decay: f32,
    /// Parameters are kept within this, either way.
    pub(crate) limit: f32,
}

impl Adam {
    pub(crate) fn new(parameters: Vec<f32>) -> Adam {
        let zeros = vec![0.0; parameters.len()];
        Adam { parameters, mean: zeros.clone(), variance: zeros, steps: 0 }
    }

    /// Steps against a gradient that was summed over so many samples, and zeroes it.
    pub(crate) fn step(&mut self, gradient: &mut [f32], samples: usize, stride: Stride) {
        self.steps += 1;
        step(self, gradient, 1.0 / samples as f32, stride);
    }
}

#[multiversion(targets("x86_64+avx512f", "x86_64+avx2+fma"))]
fn step(adam: &mut Adam, gradient: &mut [f32], scale: f32, stride: Stride) {
    // Both averages start at zero, and are scaled up while they still remember that.
    let warmed = |memory: f32| 1.0 - memory.powf(adam.steps as f32);
    let rate = stride.rate * warmed(VARIANCE_MEMORY).sqrt() / warmed(MOMENTUM);
    let moments = adam.mean.iter_mut().zip(&mut adam.variance);
    for ((parameter, gradient), (mean, variance)) in
        adam.parameters.iter_mut().zip(gradient).zip(moments)
    {
        let gradient = std::mem::take(gradient) * scale;
        *mean = flushed(MOMENTUM * *mean + (1.0 - MOMENTUM) * gradient);
        *variance =
            flushed(VARIANCE_MEMORY * *variance + (1.0 - VARIANCE_MEMORY) * gradient * gradient);
        let moved = *parameter * (1.0 - stride.rate * stride.decay)
            - rate * *mean / (variance.sqrt() + EPSILON);
        *parameter = flushed(moved.clamp(-stride.limit, stride.limit));
    }
}

/// What fades would end in subnormal numbers, which are very slow.
#[inline(always)]
fn flushed(number: f32) -> f32 {
    if number.abs() < 1e-20 { 0.0 } else { number }
}

/// A rate that rises briefly and then falls to nothing, as a share of its peak.
pub(crate) fn rate_share(step: u32, steps: u32) -> f32 {
    const WARM_UP: f32 = 0.03;
    let done = (step as f32 + 0.5) / steps as f32;
    (done / WARM_UP).min((1.0 - done) / (1.0 - WARM_UP))
}

/// The cross-entropy of a value's logit, and its derivative.
#[inline(always)]
pub(crate) fn value_loss(logit: f32, target: f32) -> (f32, f32) {
    let tail = (-logit.abs()).exp();
    let expected = if logit >= 0.0 { 1.0 } else { tail } / (1.0 + tail);
    (logit.max(0.0) - logit * target + tail.ln_1p(), expected - target)
}

/// The cross-entropy of a policy. The logits are replaced by its derivatives.
#[inline(always)]
pub(crate) fn policy_loss(logits: &mut [f32], best: usize) -> f32 {
    let top = logits.iter().copied().fold(f32::MIN, f32::max);
    let shortfall = top - logits[best];
    logits.iter_mut().for_each(|logit| *logit = (*logit - top).max(-30.0).exp());
    let total: f32 = logits.iter().sum();
    logits.iter_mut().for_each(|share| *share /= total);
    logits[best] -= 1.0;
    shortfall + total.ln()
}
