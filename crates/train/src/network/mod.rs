//! The NNUE trainer.

mod batch;
mod checkpoint;
mod vectors;

use std::path::Path;

use fastrand::Rng;
use narabe_files::{Checkpoint, Output, Plan, Replaces};
use narabe_net::layout::{self, PARAMETER_LIMIT, PARAMETERS, PARAMETERS_OF_VERSION_1};
use narabe_net::{RowInputs, Weights};

use crate::optimizer::{Adam, Hyperparameters, learning_rate_share};
use crate::parallel::random_for;
use crate::{Corpus, Error};
use batch::Batch;

/// A batch is drawn in shards, which threads share out, so its positions do not depend on their number.
const SHARDS: usize = 16;
const SHARD: usize = 64;
const WEIGHT_DECAY: f32 = 0.05;

/// How to train.
#[derive(Clone, Copy, Debug)]
pub struct Schedule {
    /// The number of batches, of about 1,024 positions each.
    pub steps: u32,
    /// The learning rate at its peak.
    pub rate: f32,
    /// Decides the first weights and the batches.
    pub seed: u64,
}

/// Mean cross-entropies, in nats.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Loss {
    /// Of the value.
    pub value: f32,
    /// Of the policy.
    pub policy: f32,
}

/// The network that a run makes, and the checkpoint that lies beside it until it is finished.
pub struct TrainerFiles {
    network: Output,
    checkpoint: Checkpoint,
}

impl TrainerFiles {
    /// Makes sure that both can be written, and locks the checkpoint.
    pub fn new(plan: &mut Plan, network: &Path) -> Result<TrainerFiles, Error> {
        Ok(TrainerFiles {
            network: plan.output(network, Replaces::Network)?,
            checkpoint: plan.checkpoint(&network.with_added_extension("checkpoint"))?,
        })
    }
}

/// One run of training.
pub struct Trainer<'a> {
    corpus: &'a Corpus,
    /// For each group of the corpus.
    inputs: Vec<Vec<RowInputs>>,
    schedule: Schedule,
    adam: Adam,
    /// One for each thread.
    batches: Vec<Batch>,
    files: TrainerFiles,
    /// Tells this run's checkpoint from another's.
    run: u32,
}

impl<'a> Trainer<'a> {
    /// Starts from a network or from random weights; or goes on from this run's checkpoint.
    pub fn new(
        corpus: &'a Corpus,
        from: Option<&Weights>,
        schedule: Schedule,
        files: TrainerFiles,
    ) -> Result<Trainer<'a>, Error> {
        let parameters = from.map_or_else(|| random_parameters(schedule.seed), Weights::to_floats);
        let mut run = crc32fast::Hasher::new_with_initial(corpus.checksum);
        let numbers = [schedule.steps.into(), schedule.rate.to_bits().into(), schedule.seed];
        run.update(numbers.map(u64::to_le_bytes).as_flattened());
        // Knights of zero are left out, so that a checkpoint from before them is known as this run's.
        let (older, knights) = parameters.split_at(PARAMETERS_OF_VERSION_1);
        for parameter in older.iter().chain(knights.iter().filter(|&&weight| weight != 0.0)) {
            run.update(&parameter.to_le_bytes());
        }
        let run = run.finalize();
        let trainer = Trainer {
            corpus,
            inputs: corpus.groups.iter().map(|group| group.patterns().inputs()).collect(),
            schedule,
            adam: checkpoint::load(files.checkpoint.path(), run)?
                .unwrap_or_else(|| Adam::new(parameters)),
            batches: vec![Batch::new()],
            files,
            run,
        };
        trainer.save_checkpoint()?;
        Ok(trainer)
    }

    /// Shares each batch among so many threads, up to 16. Their number changes only the rounding.
    pub fn set_threads(&mut self, threads: usize) {
        self.batches.resize_with(threads.clamp(1, SHARDS), Batch::new);
    }

    /// The steps taken so far.
    pub fn steps_done(&self) -> u32 {
        self.adam.steps
    }

    /// Learns from one batch, and returns its loss.
    pub fn step(&mut self) -> Loss {
        let Schedule { steps, rate, seed } = self.schedule;
        // A batch depends on its number alone, so a resumed run ends with the same bits.
        let mut random = random_for(seed, self.adam.steps);
        let at = self.corpus.choose_group(&mut random);
        let (group, inputs) = (&self.corpus.groups[at], &self.inputs[at]);
        let seeds: [u64; SHARDS] = std::array::from_fn(|_| random.u64(..));
        let parameters = &self.adam.parameters;
        let threads = self.batches.len();
        let learn = |batch: &mut Batch, thread: usize| {
            batch.start(parameters, inputs, &group.empty_board);
            for &seed in seeds.iter().skip(thread).step_by(threads) {
                let random = &mut Rng::with_seed(seed);
                group.draw(SHARD, random, |sample| batch.learn(parameters, sample));
            }
            batch.finish(inputs, &group.empty_board);
        };
        let (batch, helpers) = self.batches.split_first_mut().expect("there is one thread");
        std::thread::scope(|scope| {
            for (helper, thread) in helpers.iter_mut().zip(1..) {
                scope.spawn(move || learn(helper, thread));
            }
            learn(batch, 0);
        });
        helpers.iter_mut().for_each(|helper| batch.absorb(helper));
        let samples = batch.samples();
        let rate = rate * learning_rate_share(self.adam.steps, steps);
        self.adam.step(
            &mut batch.gradient,
            samples,
            Hyperparameters { rate, decay: WEIGHT_DECAY, limit: PARAMETER_LIMIT },
        );
        batch.take_loss().unwrap_or_default()
    }

    /// The loss on games that were never learnt from, if there are any.
    pub fn held_out_loss(&mut self) -> Option<Loss> {
        let mut batch = Batch::new();
        let parameters = &self.adam.parameters;
        for (group, inputs) in self.corpus.groups.iter().zip(&self.inputs) {
            batch.start(parameters, inputs, &group.empty_board);
            group.held_out(|sample| batch.learn(parameters, sample));
        }
        batch.take_loss()
    }

    /// Saves all that is needed to go on.
    pub fn save_checkpoint(&self) -> Result<(), Error> {
        checkpoint::save(&self.files.checkpoint, self.run, &self.adam)
    }

    /// Writes the network, and removes the checkpoint.
    pub fn finish(self) -> Result<(), Error> {
        let weights = Weights::from_floats(&self.adam.parameters, &self.corpus.rule_sets());
        self.files.network.write(weights.to_bytes())?;
        Ok(self.files.checkpoint.remove()?)
    }
}

fn random_parameters(seed: u64) -> Vec<f32> {
    let mut random = Rng::with_seed(seed);
    let mut parameters = vec![0.0; PARAMETERS];
    let mut fill = |block: &mut [f32], spread: f32| {
        block.fill_with(|| (2.0 * random.f32() - 1.0) * spread);
    };
    fill(layout::EMBEDDING.of_mut(&mut parameters).as_flattened_mut(), 0.03);
    fill(layout::FIRST.of_mut(&mut parameters).as_flattened_mut(), 0.25);
    fill(layout::SECOND.of_mut(&mut parameters).as_flattened_mut(), 0.35);
    fill(layout::POLICY.of_mut(&mut parameters).as_flattened_mut(), 0.1);
    fill(layout::POLICY_BIAS.of_mut(&mut parameters).as_flattened_mut(), 1.0);
    fill(layout::VALUE.of_mut(&mut parameters).as_flattened_mut(), 0.25);
    parameters
}
