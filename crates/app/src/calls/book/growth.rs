//! A book that grows, whether or not a page shows it. The library chooses the tasks and takes in their
//! results; each worker is an owed call, which asks for one task after another. The job is in the
//! library's settings, so it goes on after a restart.

use std::collections::HashMap;
use std::sync::Mutex;
use std::time::Duration;

use narabe_book::{Book, Finding, Grower, Task, Worker};
use narabe_database::Database;
use narabe_engine::Evaluation;
use narabe_view::position::Position;
use narabe_view::{Answer, Problem};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::api::{Call, Errand};
use crate::calls::state::to_state;
use crate::owed::Handle;
use crate::pool::lock;
use crate::searcher::Searching;
use crate::{Caller, Event, Library, OwedCall};

/// Its value is a [`GrowthJob`] as JSON.
const SETTING: &str = "book growth 1";
const NODES: std::ops::RangeInclusive<u64> = 1_000..=1_000_000_000;
const MOST_WORKERS: usize = 16;
/// Before a worker that has ended is replaced, and before the tabs are told of more positions.
const PAUSE: Duration = Duration::from_secs(1);

#[derive(Clone, Serialize, Deserialize, TS)]
pub(crate) struct GrowthJob {
    position: Position,
    /// For each search.
    nodes: u64,
    /// Another program that gives the values.
    engine: Option<String>,
}

#[derive(Clone, Serialize, TS)]
pub(crate) struct GrowthView {
    job: GrowthJob,
    /// Since it was started, or narabe was.
    added: u64,
    is_running: bool,
    /// Why it has ended, unless that is because its position is solved.
    fault: Option<String>,
}

#[derive(Default)]
pub(crate) struct Growth(Mutex<State>);

#[derive(Default)]
struct State {
    view: Option<GrowthView>,
    grower: Option<Grower>,
    /// By their numbers, each with the task that it has.
    workers: HashMap<u64, (Handle, Option<Task>)>,
    last_worker: u64,
    /// When the workers must be looked at again, and when the tabs may be told again.
    due: Duration,
    next_news: Duration,
}

impl State {
    fn start(&mut self, job: Option<GrowthJob>) {
        let view = job.map(|job| GrowthView { job, added: 0, is_running: true, fault: None });
        *self = State { view, last_worker: self.last_worker, ..State::default() };
    }

    fn running(&self) -> Option<&GrowthJob> {
        self.view.as_ref().filter(|view| view.is_running).map(|view| &view.job)
    }

    fn end(&mut self, library: &Library, fault: Option<String>) -> Answer<()> {
        self.view = self.view.take().map(|view| GrowthView { is_running: false, fault, ..view });
        (self.grower, self.workers) = Default::default();
        library.notify(Event::Book);
        Ok(library.database()?.set_setting(SETTING, None)?)
    }

    /// Takes in a worker's finding, and gives it its next task.
    fn next(
        &mut self,
        library: &Library,
        worker: u64,
        finding: Option<Finding>,
    ) -> Answer<Option<Task>> {
        let database = library.database()?;
        let book = Book(&database);
        let job = self.running().cloned();
        // Another tab of the site has a library of its own, and may have stopped the job.
        if database.setting(SETTING)? != job.as_ref().map(to_state).transpose()? {
            self.start(None);
        }
        let Some((job, (_, task))) = job.zip(self.workers.get_mut(&worker)) else {
            return Ok(None);
        };
        let grower = match &mut self.grower {
            Some(grower) => grower,
            none => none.insert(Grower::new(book, &job.position.game()?)?),
        };
        if let Some((task, finding)) = task.take().zip(finding) {
            grower.record(book, &task, &finding)?;
        }
        *task = grower.next(book, job.nodes)?;
        self.view.iter_mut().for_each(|view| view.added = grower.added());
        Ok(task.clone())
    }
}

impl Growth {
    pub(crate) fn resumed(database: &Database) -> Growth {
        let job = database
            .setting(SETTING)
            .ok()
            .flatten()
            .and_then(|job| serde_json::from_str(&job).ok());
        let growth = Growth::default();
        lock(&growth.0).start(job);
        growth
    }

    pub(super) fn view(&self) -> Option<GrowthView> {
        lock(&self.0).view.clone()
    }

    pub(crate) fn is_due(&self, steady: Duration) -> bool {
        let state = lock(&self.0);
        state.running().is_some() && state.due <= steady
    }

    /// Sees that there is a worker for each core but one.
    pub(crate) fn tick(library: &Library) {
        let steady = library.platform.steady();
        let state = &mut *lock(&library.growth.0);
        let Some(job) = state.running().filter(|_| state.due <= steady).cloned() else { return };
        state.due = steady + PAUSE;
        for (_, (_, task)) in state.workers.extract_if(|_, (call, _)| call.has_ended()) {
            state.grower.iter_mut().zip(task).for_each(|(grower, task)| grower.give_up(&task));
        }
        while state.workers.len() < (library.platform.capacity().threads - 1).clamp(1, MOST_WORKERS)
        {
            state.last_worker += 1;
            let (owed, call) = OwedCall::new(
                Grow::CALL,
                &Grow { worker: state.last_worker, engine: job.engine.clone() },
            );
            state.workers.insert(state.last_worker, (call, None));
            library.owe(owed);
        }
    }
}

/// Starts a job in place of any other; without one, it only stops that.
#[derive(Deserialize, TS)]
pub(crate) struct GrowBook {
    job: Option<GrowthJob>,
}

impl Call for GrowBook {
    type Reply = ();
    type Update = ();

    fn run(self, library: &Library, _: Caller) -> Answer<()> {
        if let Some(GrowthJob { position, nodes, engine }) = &self.job {
            position.game()?;
            if !NODES.contains(nodes) {
                return Err(Problem::bad_input(format_args!(
                    "give from {} to {} nodes",
                    NODES.start(),
                    NODES.end()
                )));
            } else if engine.as_ref().is_some_and(|name| !library.platform.engines().contains(name))
            {
                return Err(Problem::missing("engine"));
            }
        }
        let mut state = lock(&library.growth.0);
        library
            .database()?
            .set_setting(SETTING, self.job.as_ref().map(to_state).transpose()?.as_deref())?;
        state.start(self.job);
        drop(state);
        Growth::tick(library);
        library.notify(Event::Book);
        Ok(())
    }
}

/// One worker.
#[derive(Serialize, Deserialize)]
pub(crate) struct Grow {
    worker: u64,
    engine: Option<String>,
}

impl Grow {
    pub(crate) const CALL: &str = "grow";

    pub(crate) async fn run(self, context: &Searching<'_>) -> Answer<()> {
        let next = |found| context.ask(NextTask { worker: self.worker, found });
        let Ok(adviser) = self.engine.as_deref().map(|name| context.adviser(name)).transpose()
        else {
            return next(Err("its engine is not among the engines".into())).await.map(drop);
        };
        let mut worker = Worker::new(&Evaluation::Shipped, adviser, context.caller.stop);
        let mut found = Ok(None);
        while let Some(task) = next(found).await? {
            found = worker.work(&task);
            context.caller.check_wanted()?;
        }
        Ok(())
    }
}

#[derive(Serialize, Deserialize)]
pub(crate) struct NextTask {
    worker: u64,
    /// What came of the worker's last task; or the other engine's fault.
    found: Result<Option<Finding>, String>,
}

impl Errand for NextTask {
    const NAME: &str = "nextTask";
    type Reply = Option<Task>;

    fn run(self, library: &Library) -> Answer<Option<Task>> {
        let state = &mut *lock(&library.growth.0);
        if !state.workers.contains_key(&self.worker) {
            return Ok(None);
        }
        let next = |found| {
            state.next(library, self.worker, found).map_err(|problem| problem.message().to_owned())
        };
        match self.found.and_then(next) {
            Err(fault) => state.end(library, Some(fault)).map(|()| None),
            Ok(None) if state.grower.as_ref().is_some_and(|grower| grower.busy() == 0) => {
                state.end(library, None).map(|()| None)
            }
            Ok(task) => {
                let steady = library.platform.steady();
                if state.next_news <= steady {
                    state.next_news = steady + PAUSE;
                    library.notify(Event::Book);
                }
                Ok(task)
            }
        }
    }
}
