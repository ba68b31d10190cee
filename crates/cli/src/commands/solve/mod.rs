//! `narabe solve`.

mod output;

use std::io::{Write, stdout};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use clap::{Args, ValueEnum, value_parser};
use narabe_app::{Budget, Control, Prover, Solved, SolverOptions, parse_memory, parse_time};
use narabe_cluster::{Cluster, SplitEvent, SplitSettings, SplitSolve};
use narabe_files::{Checkpoint, Output, Replaces};
use narabe_proof::MAX_FILE_BYTES;
use narabe_rules::{Game, write_actions};
use narabe_solver::{Limits, Method, Solver};

use crate::board::name;
use crate::failure::{Failure, Outcome, log};
use crate::flags::{WeightsFlag, parse_threads};
use crate::positions::Positions;
use crate::progress::Progress;
use crate::ray::RayFlag;
use crate::{files, interrupt, proofs};

/// A checkpoint is saved this often, or less so if saving would take over a twentieth of the time.
const BETWEEN_CHECKPOINTS: Duration = Duration::from_secs(10);

/// Prove a win, a loss or a draw: for as long as that takes, unless a limit is given
#[derive(Args)]
pub(crate) struct Solve {
    #[command(flatten)]
    positions: Positions,
    /// What kind of win to look for
    #[arg(long, value_enum, default_value_t = Kind::Full)]
    method: Kind,
    /// Write the proof to this file, for `narabe verify`
    #[arg(long, value_name = "FILE")]
    proof: Option<PathBuf>,
    /// Overwrite that file even if it is no proof
    #[arg(long)]
    force: bool,
    /// With vcf or vct: give the shortest win, against the longest defence
    #[arg(long)]
    shortest: bool,
    /// List every move that wins, and every move that holds
    #[arg(long)]
    all: bool,
    /// With full: save the work to this file now and then, and go on from it if it is there
    #[arg(long, value_name = "FILE")]
    checkpoint: Option<PathBuf>,
    /// With full: try the strategies of this proof first: one of this or an earlier position, on another board or under other rules
    #[arg(long, value_name = "FILE")]
    guide: Option<PathBuf>,
    /// Solve nothing, but print at least N positions whose proofs `narabe merge` can join
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=10_000))]
    #[arg(conflicts_with_all = ["proof", "shortest", "all", "checkpoint", "guide", "json", "method", "ray"])]
    split: Option<u32>,
    #[command(flatten)]
    ray: RayFlag,
    /// With --ray: split the win into at least N jobs, each with the limits below
    #[arg(long, value_name = "N", default_value_t = 100, requires = "ray")]
    #[arg(value_parser = value_parser!(u32).range(1..=10_000))]
    jobs: u32,
    /// Time for each position: 500ms, 10s, 2m or 1h
    #[arg(long, value_parser = parse_time, allow_hyphen_values = true)]
    time: Option<Duration>,
    /// The most nodes for each position
    #[arg(long, value_parser = value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// Threads for --method full [default: one for each core; with --ray, one for each job]
    #[arg(long, value_parser = parse_threads)]
    threads: Option<usize>,
    /// The most memory to use
    #[arg(long, value_parser = parse_memory, default_value = "4G")]
    memory: usize,
    #[command(flatten)]
    weights: WeightsFlag,
    #[arg(skip)]
    outputs: Outputs,
}

/// The files of `--proof` and `--checkpoint`, once it is known that they may be written.
#[derive(Default)]
struct Outputs {
    proof: Option<Output>,
    checkpoint: Option<Checkpoint>,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Kind {
    /// By fours alone
    Vcf,
    /// By fours and threes
    Vct,
    /// Any, and losses and draws too
    Full,
}

impl Solve {
    pub(crate) fn run(mut self) -> Outcome {
        let inputs = [self.positions.file(), self.guide.clone(), self.weights.file()];
        self.positions.read_record()?;
        if self.checkpoint.is_some() && self.method != Kind::Full {
            return Err(Failure::bad_input("--checkpoint: it needs --method full"));
        } else if self.guide.is_some() && self.method != Kind::Full {
            return Err(Failure::bad_input("--guide: it needs --method full"));
        } else if self.positions.are_from_input() && (self.proof.is_some() || self.split.is_some())
        {
            return Err(Failure::bad_input("--proof and --split are for one position, not for -"));
        }
        let cluster = self.ray.cluster()?;
        let is_plain =
            self.method == Kind::Full && self.checkpoint.is_none() && self.guide.is_none();
        if cluster.is_some() && (self.proof.is_none() || self.all || !is_plain) {
            let cause = "it needs --proof and --method full, and no --all, --checkpoint or --guide";
            return Err(Failure::bad_input(format_args!("--ray: {cause}")));
        }
        let mut plan = files::plan(self.force, inputs.iter().flatten());
        self.outputs = Outputs {
            checkpoint: self.checkpoint.as_ref().map(|path| plan.checkpoint(path)).transpose()?,
            proof: self
                .proof
                .as_ref()
                .map(|path| plan.output(path, Replaces::Proof))
                .transpose()?,
        };
        let mut prover = self.prover()?;
        self.positions.for_each(|game| match (self.split, cluster) {
            (Some(count), _) => {
                let game = Prover::position_to_split(&game)?;
                let jobs = prover.solver().split(&game, count as usize, Limits::NONE.stop);
                let print = |job: &Game| writeln!(stdout(), "{}", write_actions(job.actions()));
                Ok(jobs.positions.iter().try_for_each(print)?)
            }
            (_, Some(cluster)) => {
                self.answer_on(cluster, prover.solver(), &Prover::position_to_split(&game)?)
            }
            _ => self.answer(&mut prover, &game),
        })
    }

    fn prover(&self) -> Outcome<Prover> {
        let method = match self.method {
            Kind::Vcf => Method::Fours,
            Kind::Vct => Method::Threats,
            Kind::Full => Method::Full,
        };
        let options = SolverOptions {
            method,
            wants_shortest: self.shortest,
            wants_survey: self.all,
            threads: self.threads,
            cores: proofs::default_threads(),
            memory: self.memory,
            evaluation: self.weights.evaluation()?,
            remembers: self.checkpoint.is_some(),
        };
        let mut prover = Prover::new(&self.positions.game.game("")?, options)?;
        let solver = prover.solver();
        if let Some(path) = self.checkpoint.as_ref().filter(|path| path.exists()) {
            solver
                .resume(&files::read_bytes(path, MAX_FILE_BYTES)?)
                .map_err(|cause| Failure::bad_file(path, cause))?;
        }
        if let Some(path) = &self.guide {
            solver.follow(&proofs::read(path)?);
        }
        Ok(prover)
    }

    fn save(&self, solver: &Solver) -> Outcome {
        let checkpoint = self.outputs.checkpoint.as_ref();
        Ok(checkpoint.map_or(Ok(()), |checkpoint| checkpoint.save(solver.checkpoint()))?)
    }

    fn answer(&self, prover: &mut Prover, game: &Game) -> Outcome {
        let start = Instant::now();
        let mut progress = None;
        let mut next_save = BETWEEN_CHECKPOINTS;
        let report = &mut |solver: &Solver| {
            let progress = progress.get_or_insert_with(|| Progress::endless("nodes"));
            progress.show(solver.nodes(), output::progress(solver));
            if let saving = start.elapsed()
                && saving >= next_save
            {
                self.save(solver)
                    .unwrap_or_else(|_| progress.note("warning: the checkpoint cannot be written"));
                next_save =
                    start.elapsed() + BETWEEN_CHECKPOINTS.max(20 * (start.elapsed() - saving));
            }
        };
        let budget = Budget { time: self.time, nodes: self.nodes, depth: None };
        let solved = interrupt::watch(|stop| {
            prover.solve(game, budget, Control { elapsed: &|| start.elapsed(), stop, report })
        });
        drop(progress);
        let saved = self.save(prover.solver());
        self.deliver(game, &solved?).and(saved)
    }

    fn answer_on(&self, cluster: Cluster, solver: &mut Solver, game: &Game) -> Outcome {
        let start = Instant::now();
        let settings = SplitSettings {
            jobs: self.jobs as usize,
            nodes: self.nodes,
            time: self.time,
            threads: self.threads.unwrap_or(1),
            memory: self.memory,
            evaluation: self.weights.evaluation()?,
        };
        let mut parts = SplitSolve::beside(self.proof.as_ref().expect("--ray needs it"))?;
        let solution = interrupt::watch(|stop| {
            parts.solve(cluster, solver, game, &settings, stop, show_jobs())
        })?;
        let solved = Solved::new(game, solution, parts.nodes(), start.elapsed())?;
        self.deliver(game, &solved)?;
        if solved.proof.is_some() {
            parts.remove();
        }
        Ok(())
    }

    /// Writes the proof, and prints the answer.
    fn deliver(&self, game: &Game, solved: &Solved) -> Outcome {
        let written = match (&self.outputs.proof, &solved.proof) {
            (Some(output), Some(proof)) => output.write(proof.to_bytes()),
            (Some(output), None) => {
                let path = output.path().display();
                log(format_args!("Nothing is proved, so {path} is not written."));
                Ok(())
            }
            (None, _) => Ok(()),
        };
        let Solved { nodes, elapsed, .. } = solved;
        match self.positions.json {
            true => writeln!(stdout(), "{}", self.to_json(solved))?,
            false => writeln!(
                stdout(),
                "{} ({nodes} nodes, {elapsed:.2?})",
                self.describe(game, solved)
            )?,
        }
        Ok(written?)
    }
}

/// Shows the progress of the jobs on a cluster.
fn show_jobs() -> impl FnMut(SplitEvent) {
    let mut bar = None;
    move |event| {
        let note = match event {
            SplitEvent::Proved(count, total) => {
                let bar = bar.get_or_insert_with(|| Progress::new(total as u64, "jobs"));
                return bar.show(count as u64, String::new());
            }
            SplitEvent::Unsolved(position) => format!("a limit ran out after {position}"),
            SplitEvent::Refuted(side, position) => {
                format!("{} does not win after {position}, as the split had assumed", name(side))
            }
        };
        bar.iter_mut().for_each(|bar| bar.note(format_args!("note: {note}")));
    }
}
