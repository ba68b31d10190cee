//! AdamW, and the two losses.

use multiversion::multiversion;

const BETA_1: f32 = 0.9;
const BETA_2: f32 = 0.995;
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

/// The learning rate and the weight decay of one step.
#[derive(Clone, Copy)]
pub(crate) struct Hyperparameters {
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
    pub(crate) fn step(
        &mut self,
        gradient: &mut [f32],
        samples: usize,
        hyperparameters: Hyperparameters,
    ) {
        self.steps += 1;
        step(self, gradient, 1.0 / samples as f32, hyperparameters);
    }
}

#[multiversion(targets("x86_64+avx512f", "x86_64+avx2+fma"))]
fn step(adam: &mut Adam, gradient: &mut [f32], scale: f32, hyperparameters: Hyperparameters) {
    // Both averages start at zero, and are scaled up while they still remember that.
    let bias_correction = |beta: f32| 1.0 - beta.powf(adam.steps as f32);
    let rate = hyperparameters.rate * bias_correction(BETA_2).sqrt() / bias_correction(BETA_1);
    let moments = adam.mean.iter_mut().zip(&mut adam.variance);
    for ((parameter, gradient), (mean, variance)) in
        adam.parameters.iter_mut().zip(gradient).zip(moments)
    {
        let gradient = std::mem::take(gradient) * scale;
        *mean = flushed(BETA_1 * *mean + (1.0 - BETA_1) * gradient);
        *variance = flushed(BETA_2 * *variance + (1.0 - BETA_2) * gradient * gradient);
        let moved = *parameter * (1.0 - hyperparameters.rate * hyperparameters.decay)
            - rate * *mean / (variance.sqrt() + EPSILON);
        *parameter = flushed(moved.clamp(-hyperparameters.limit, hyperparameters.limit));
    }
}

/// Flush to zero: what decays would end in subnormal numbers, which are very slow.
#[inline(always)]
fn flushed(number: f32) -> f32 {
    if number.abs() < 1e-20 { 0.0 } else { number }
}

/// The learning rate's schedule, as a share of its peak: a brief warm-up, and a linear decay.
pub(crate) fn learning_rate_share(step: u32, steps: u32) -> f32 {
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
