//! The one thread that reads and writes games. It runs the calls that are waiting in one
//! transaction (a group commit), and hands their answers and changes on only after it.
//! No game stays in memory, so a call that fails leaves nothing to undo.

use std::io::Write;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{Receiver, RecvTimeoutError, SyncSender};
use std::time::Duration;

use narabe_view::{Answer, Code, Problem};
use serde_json::json;
use tokio::sync::oneshot;

use crate::audience::{Audiences, Topic, Viewer};
use crate::calls::{self, Job};
use crate::context::{Caller, Changes, Context};
use crate::publisher::News;
use crate::secret::Secret;
use crate::store::{Store, Table};
use crate::{Cap, Clock};

/// The longest that a fallen flag goes unnoticed.
const TICK: Duration = Duration::from_millis(50);
/// The most that a kill gives back to a running clock.
const HEARTBEAT: Duration = Duration::from_secs(1);
/// It bounds how long the first call of a batch waits for the last.
const MAX_BATCH: usize = 32;
/// How long a row that cannot be attended to is put off, so that it holds up no other.
const POSTPONEMENT: Duration = Duration::from_secs(60);
const BETWEEN_REPORTS: Duration = Duration::from_secs(10);

pub(crate) enum Work {
    Call(Job, Caller),
    Watch(Topic, Option<Secret>, Viewer),
}

pub(crate) enum Request {
    Do(Work, oneshot::Sender<Answer<String>>),
    /// A viewer goes, by its key.
    Leave(Topic, u64),
}

pub(crate) struct Referee {
    store: Store,
    audiences: Audiences,
    uptime: Box<dyn Fn() -> Duration + Send>,
    /// The time for which the database could not be written, which counts as down time.
    stalled: Duration,
    /// The uptime at which writes began to fail, while they do.
    failing_since: Option<Duration>,
    max_unfinished_games: Cap,
    heartbeat_at: Duration,
    reported_at: Option<Duration>,
}

impl Referee {
    pub(crate) fn new(
        store: Store,
        clock: Clock,
        max_unfinished_games: Cap,
    ) -> Result<Referee, &'static str> {
        let before = store.uptime().map_err(|_| "the database is damaged")?;
        let start = clock();
        Ok(Referee {
            store,
            audiences: Audiences::default(),
            uptime: Box::new(move || before + clock().saturating_sub(start)),
            max_unfinished_games,
            stalled: Duration::ZERO,
            failing_since: None,
            heartbeat_at: before,
            reported_at: None,
        })
    }

    /// Until nobody is left to send requests.
    pub(crate) fn run(mut self, queue: Receiver<Request>, publisher: SyncSender<News>) {
        loop {
            let first = match queue.recv_timeout(TICK) {
                Err(RecvTimeoutError::Disconnected) => return,
                other => other.ok(),
            };
            let requests = first.into_iter().chain(queue.try_iter()).take(MAX_BATCH).collect();
            let news = self.run_batch(requests);
            let is_empty = news.scenes.is_empty() && news.answers.is_empty();
            if !is_empty && publisher.send(news).is_err() {
                return;
            }
        }
    }

    /// In whole milliseconds, as it is stored, so that a restart never sets it back past a move.
    fn now(&self) -> Duration {
        Duration::from_millis((self.uptime)().as_millis() as u64).saturating_sub(self.stalled)
    }

    fn run_batch(&mut self, requests: Vec<Request>) -> News {
        let asked_at = self.now();
        let writes = self.store.writes();
        let begun = self.store.begin();
        let has_waited = self.now() > asked_at + TICK;
        if let Some(since) = self.failing_since.or(has_waited.then_some(asked_at)) {
            self.stalled += self.now().saturating_sub(since);
        }
        let now = self.failing_since.unwrap_or(asked_at);
        let mut changes = Changes::default();
        let attended = self.attend_to_overdue(now, &mut changes);
        let mut answers = vec![];
        for request in requests {
            match request {
                Request::Do(work, reply) => {
                    answers.push((reply, self.work(work, now, &mut changes)))
                }
                Request::Leave(topic, key) => {
                    self.audiences.leave(&topic, key);
                    // A tournament's view does not tell who watches.
                    if topic.0 == Table::Games {
                        changes.touch(topic);
                    }
                }
            }
        }
        let must_write = self.store.writes() != writes || self.failing_since.is_some();
        let timed = self.store_uptime(now, must_write);
        let committed = begun.and_then(|()| self.store.commit());
        self.failing_since = (timed.is_err() || committed.is_err()).then_some(now);
        if committed.is_err() {
            // What is shown is then read from the database again.
            changes.topics.values_mut().for_each(|game| *game = None);
            changes.unseated.clear();
        }
        for (_, answer) in &mut answers {
            if let Err(problem) = &committed {
                *answer = Err(calls::copy(problem));
            }
            answer.as_ref().err().into_iter().for_each(|problem| self.report(problem, now));
        }
        if let Err(problem) = committed.and(attended).and(timed) {
            self.report(&problem, now);
        }
        News { scenes: self.audiences.scenes(&self.store, changes, now), answers }
    }

    fn work(&mut self, work: Work, now: Duration, changes: &mut Changes) -> Answer<String> {
        match work {
            Work::Call(job, caller) => self.atomically(Some(caller), now, changes, job),
            Work::Watch(topic, secret, mut viewer) => {
                viewer.player = secret.map_or(Ok(None), |secret| self.store.player(&secret))?;
                self.audiences.enter(&self.store, &topic, viewer)?;
                changes.touch(topic);
                Ok(String::new())
            }
        }
    }

    /// One game's fault must not stop the others.
    fn atomically<T>(
        &self,
        caller: Option<Caller>,
        now: Duration,
        changes: &mut Changes,
        job: impl FnOnce(&mut Context) -> Answer<T>,
    ) -> Answer<T> {
        let mut context = Context {
            store: &self.store,
            now,
            caller,
            max_unfinished_games: self.max_unfinished_games,
            changes: Changes::default(),
        };
        let value = self.store.atomically(|| {
            let outcome = catch_unwind(AssertUnwindSafe(|| job(&mut context)));
            outcome.unwrap_or_else(|_| Err(calls::fault()))
        })?;
        changes.append(context.changes);
        Ok(value)
    }

    fn attend_to_overdue(&self, now: Duration, changes: &mut Changes) -> Answer<()> {
        for table in [Table::Games, Table::Clubs] {
            for _ in 0..MAX_BATCH {
                let Some(id) = self.store.overdue(table, now)? else { break };
                self.atomically(None, now, changes, |context| context.attend(table, &id))
                    .inspect_err(|_| {
                        _ = self.store.set_due(table, &id, Some(now + POSTPONEMENT))
                    })?;
            }
        }
        Ok(())
    }

    /// A host with no unfinished game writes nothing.
    fn store_uptime(&mut self, now: Duration, must_write: bool) -> Answer<()> {
        if must_write || now >= self.heartbeat_at + HEARTBEAT {
            self.heartbeat_at = now;
            if must_write || self.store.unfinished_games(1)? > 0 {
                self.store.set_uptime(now)?;
            }
        }
        Ok(())
    }

    /// Tells the operator of the host's own faults. Their messages quote nothing that was sent.
    fn report(&mut self, problem: &Problem, now: Duration) {
        let is_own = matches!(problem.code(), Code::Failed | Code::StorageFull);
        if is_own && self.reported_at.is_none_or(|last| now >= last + BETWEEN_REPORTS) {
            self.reported_at = Some(now);
            let _ = writeln!(std::io::stderr(), "error: {}", json!(problem)["message"]);
        }
    }
}
