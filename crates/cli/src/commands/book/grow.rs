use std::io::{Write, stdout};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use clap::{Args, value_parser};
use narabe_app::parse_time;
use narabe_book::{Adviser, Book, Finding, Grower, Schedule, Task, Worker, on_threads};
use narabe_database::Error;
use narabe_players::Consultant;
use narabe_rules::{Game, Status};
use serde_json::json;

use super::show::describe_value;
use crate::engines::{self, Entry};
use crate::failure::{Failure, Outcome};
use crate::flags::{WeightsFlag, bad_weights, parse_threads};
use crate::library::DbFlag;
use crate::positions::Positions;
use crate::progress::Progress;
use crate::ray::RayFlag;
use crate::{interrupt, proofs};

/// Search the most useful positions below one, until a limit, Ctrl-C, or its result; run it again to go on
#[derive(Args)]
pub(crate) struct Grow {
    #[command(flatten)]
    db: DbFlag,
    #[command(flatten)]
    positions: Positions,
    /// Start no search after this long, for each position that is given: 30s, 10m or 8h
    #[arg(long, value_parser = parse_time, allow_hyphen_values = true)]
    time: Option<Duration>,
    /// Stop once so many positions are added
    #[arg(long = "positions", value_name = "N", value_parser = value_parser!(u64).range(1..))]
    most: Option<u64>,
    /// The nodes for each search
    #[arg(long, default_value_t = 100_000, value_parser = value_parser!(u64).range(1..))]
    nodes: u64,
    /// Searches at once [default: one for each core]
    #[arg(long, value_parser = parse_threads, conflicts_with = "ray")]
    threads: Option<usize>,
    /// Another engine that gives the values, as `match --engine` takes it
    #[arg(long, value_name = "COMMAND", value_parser = Entry::parse, conflicts_with = "ray")]
    engine: Option<Entry>,
    #[command(flatten)]
    weights: WeightsFlag,
    #[command(flatten)]
    ray: RayFlag,
}

/// One position's growth, within the limits.
struct Run<'a> {
    flags: &'a Grow,
    book: Book<'a>,
    grower: Grower,
    start: Instant,
    stop: &'a AtomicBool,
    progress: Progress,
    nodes: u64,
    outcome: Result<(), Error>,
}

impl Schedule for Run<'_> {
    fn next(&mut self) -> Option<Task> {
        let is_over = self.outcome.is_err()
            || self.stop.load(Relaxed)
            || self.flags.time.is_some_and(|most| self.start.elapsed() >= most)
            || self
                .flags
                .most
                .is_some_and(|most| self.grower.added() + self.grower.busy() as u64 >= most);
        let next = (!is_over).then(|| self.grower.next(self.book, self.flags.nodes))?;
        next.map_err(|cause| self.outcome = Err(cause)).ok()?
    }

    fn record(&mut self, task: &Task, finding: &Finding) {
        self.nodes += finding.nodes;
        match self
            .grower
            .record(self.book, task, finding)
            .and_then(|()| self.grower.value(self.book))
        {
            Ok(value) => self.progress.show(self.grower.added(), describe_value(value)),
            Err(cause) => self.outcome = Err(cause),
        }
    }
}

impl Grow {
    pub(crate) fn run(mut self) -> Outcome {
        self.positions.read_record()?;
        self.positions.for_each(|game| match game.status() {
            Status::Ongoing => interrupt::watch(|stop| self.grow(&game, stop)),
            result => Err(Failure::bad_input(format_args!("the game is over: {result}"))),
        })
    }

    fn grow(&self, game: &Game, stop: &AtomicBool) -> Outcome {
        let evaluation = self.weights.evaluation()?;
        evaluation.check(game.rules()).map_err(bad_weights)?;
        let cluster = self.ray.cluster()?;
        let other = engines::others(None, self.engine.as_slice())?.pop();
        let database = self.db.create()?;
        let book = Book(&database);
        let mut run = Run {
            flags: self,
            book,
            grower: Grower::new(book, game).map_err(self.db.failure())?,
            start: Instant::now(),
            stop,
            progress: Progress::endless("positions added"),
            nodes: 0,
            outcome: Ok(()),
        };
        let worker = || {
            let consultant = other.clone().map(|engine| Consultant::new(engine, stop));
            let adviser = consultant
                .map(|mut it| -> Adviser { Box::new(move |game, time| it.ask(game, time)) });
            Worker::new(&evaluation, adviser, stop)
        };
        match cluster {
            Some(cluster) => cluster.grow(&mut run, &evaluation, stop)?,
            None => {
                on_threads(&mut run, self.threads.unwrap_or_else(proofs::default_threads), worker)
                    .map_err(|fault| Failure::Failed(format!("--engine: {fault}")))?
            }
        }
        let Run { grower, nodes, start, outcome, progress, .. } = run;
        drop(progress);
        let seconds = start.elapsed().as_secs_f64();
        let (value, positions) = outcome
            .and_then(|()| Ok((grower.value(book)?, database.book_size()?)))
            .map_err(self.db.failure())?;
        let added = grower.added();
        let answer = match self.positions.json {
            true => json!({
                "positions": positions,
                "added": added,
                "win_rate": value.map(|it| it.win_rate),
                "source": value.map(|it| it.source.name()),
                "nodes": nodes,
                "seconds": seconds,
            })
            .to_string(),
            false => format!(
                "{}: {added} position(s) added, {positions} in all. For the player to act: {}.",
                self.db.path.display(),
                describe_value(value)
            ),
        };
        Ok(writeln!(stdout(), "{answer}")?)
    }
}
