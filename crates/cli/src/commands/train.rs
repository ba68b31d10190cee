use std::fs::File;
use std::io::{Write, stdout};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use clap::{Args, value_parser};
use narabe_engine::Weights;
use narabe_train::{Corpus, Loss, Schedule, Trainer, TrainerFiles, fit_bootstrap};
use serde_json::json;

use crate::failure::{Failure, Outcome};
use crate::flags::parse_threads;
use crate::progress::Progress;
use crate::proofs::default_threads;
use crate::{files, interrupt};

const BETWEEN_CHECKPOINTS: Duration = Duration::from_secs(5);

/// Train a network on self-play games; run it again to go on after a kill
#[derive(Args)]
pub(crate) struct Train {
    /// Files that `selfplay` wrote, of any sizes and of rule sets that can share a network
    #[arg(required = true)]
    games: Vec<PathBuf>,
    /// The network to write
    #[arg(short, long, value_name = "FILE", required_unless_present = "bootstrap")]
    output: Option<PathBuf>,
    /// Overwrite that file even if it is no network
    #[arg(long)]
    force: bool,
    /// The network to start from [default: random weights]
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    /// Batches to learn from, of about 1,024 positions each
    #[arg(long, default_value_t = 2000, value_parser = value_parser!(u32).range(1..))]
    steps: u32,
    /// The learning rate at its peak
    #[arg(long, default_value = "0.003", value_parser = parse_rate)]
    rate: f32,
    /// Decides the first weights and the batches
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// How many threads share each batch; up to 16 help [default: all cores]
    #[arg(long, value_parser = parse_threads)]
    threads: Option<usize>,
    /// Train the solver's threat network instead, on so many threat searches in the games' positions
    #[arg(long, value_name = "SEARCHES", value_parser = value_parser!(u32).range(1..=1_000_000))]
    threats: Option<u32>,
    /// Fit the hand-written evaluation instead, and print its tables
    #[arg(long, conflicts_with_all = ["output", "from", "rate", "threads", "threats"])]
    bootstrap: bool,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

impl Train {
    pub(crate) fn run(self) -> Outcome {
        match &self.output {
            Some(output) => self.train_network(output),
            None => self.fit_bootstrap(&Corpus::load(&self.games)?),
        }
    }

    fn train_network(&self, output: &Path) -> Outcome {
        let mut plan = files::plan(self.force, self.games.iter().chain(&self.from));
        let outputs = TrainerFiles::new(&mut plan, output)?;
        let from = self.from.as_deref().map(read_weights).transpose()?;
        let threads = self.threads.unwrap_or_else(default_threads);
        let corpus = &self.corpus(threads)?;
        let schedule = Schedule { steps: self.steps, rate: self.rate, seed: self.seed };
        let mut trainer = Trainer::new(corpus, from.as_ref(), schedule, outputs)?;
        trainer.set_threads(threads);
        interrupt::watch(|stop| self.take_steps(&mut trainer, stop))?;
        let loss = trainer.held_out_loss();
        trainer.finish()?;

        let steps = self.steps;
        let positions = corpus.positions();
        if self.json {
            let result = json!({
                "steps": steps,
                "positions": positions,
                "value_loss": loss.map(|loss| loss.value),
                "policy_loss": loss.map(|loss| loss.policy),
            });
            return Ok(writeln!(stdout(), "{result}")?);
        }
        let held_out = loss.map_or("too few games to hold any out".into(), |loss| {
            format!("on held-out games, {}", describe(loss))
        });
        let path = output.display();
        Ok(writeln!(stdout(), "{path}: {steps} steps on {positions} positions; {held_out}")?)
    }

    fn corpus(&self, threads: usize) -> Outcome<Corpus> {
        let Some(searches) = self.threats else { return Ok(Corpus::load(&self.games)?) };
        let mut progress = Progress::new(searches.into(), "searches");
        let show = move |done: u32| progress.show(done.into(), String::new());
        Ok(Corpus::of_threats(&self.games, searches, self.seed, threads, show)?)
    }

    fn take_steps(&self, trainer: &mut Trainer, stop: &AtomicBool) -> Outcome {
        let mut progress = Progress::new(self.steps.into(), "steps");
        let mut last_saved = Instant::now();
        while trainer.steps_done() < self.steps {
            let loss = trainer.step();
            progress.show(trainer.steps_done().into(), describe(loss));
            let is_stopped = stop.load(Relaxed);
            if is_stopped || last_saved.elapsed() >= BETWEEN_CHECKPOINTS {
                trainer.save_checkpoint()?;
                last_saved = Instant::now();
            }
            if is_stopped {
                return Err(Failure::interrupted());
            }
        }
        Ok(())
    }

    fn fit_bootstrap(&self, corpus: &Corpus) -> Outcome {
        let mut progress = Progress::new(self.steps.into(), "steps");
        let show = move |step: u32| progress.show(step.into(), String::new());
        let [value, policy] = fit_bootstrap(corpus, self.steps, self.seed, show)?;
        if self.json {
            Ok(writeln!(stdout(), "{}", json!({ "value": value, "policy": policy }))?)
        } else {
            Ok(writeln!(stdout(), "VALUE = {value:?}\nPOLICY = {policy:?}")?)
        }
    }
}

fn read_weights(path: &Path) -> Outcome<Weights> {
    File::open(path).and_then(Weights::read).map_err(|cause| Failure::bad_file(path, cause))
}

fn describe(loss: Loss) -> String {
    format!("value loss {:.4}, policy loss {:.4}", loss.value, loss.policy)
}

fn parse_rate(text: &str) -> Result<f32, &'static str> {
    text.parse()
        .ok()
        .filter(|&rate| rate > 0.0 && rate <= 1.0)
        .ok_or("give a number above 0, up to 1")
}
