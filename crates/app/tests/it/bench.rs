//! The fake platform, and shorthands for calls.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use narabe_app::{
    Analyst, App, Caller, Capacity, Choice, Code, Control, Event, Job, Platform, Player, Request,
};
use narabe_database::Database;
use narabe_engine::CannotSearch;
use serde_json::{Value, json};
use tempfile::TempDir;

/// 2026-01-01.
const START: Duration = Duration::from_secs(1_767_225_600);
/// What the opponent takes for each move.
pub const THINKING: u64 = 400;

pub struct Fake {
    pub folder: TempDir,
    time: Arc<Mutex<Duration>>,
    jobs: Mutex<Vec<Job>>,
    events: Mutex<Vec<Event>>,
    /// Whether jobs are dropped, as when no thread can be started.
    pub is_busy: AtomicBool,
}

/// Plays at the level that it is asked for, and takes [`THINKING`] over it.
struct Slow(Analyst, Arc<Mutex<Duration>>);

impl Player for Slow {
    fn act(&mut self, request: Request, control: Control<()>) -> Result<Choice, CannotSearch> {
        let choice = self.0.act(request, control);
        *self.1.lock().unwrap() += Duration::from_millis(THINKING);
        choice
    }
}

impl Platform for Fake {
    fn now(&self) -> Duration {
        START + self.steady()
    }

    fn steady(&self) -> Duration {
        *self.time.lock().unwrap()
    }

    fn seed(&self) -> u64 {
        7
    }

    fn threads(&self) -> usize {
        1
    }

    fn capacity(&self) -> Capacity {
        Capacity { threads: 4, memory: 64 }
    }

    fn open_library(&self) -> Result<Database, narabe_database::Error> {
        Database::create(&self.folder.path().join("library.db"))
    }

    fn analyst(&self) -> Analyst {
        Analyst::default()
    }

    fn player(&self) -> Box<dyn Player> {
        Box::new(Slow(Analyst::default(), self.time.clone()))
    }

    fn spawn(&self, job: Job) {
        if !self.is_busy.load(Relaxed) {
            self.jobs.lock().unwrap().push(job);
        }
    }

    fn notify(&self, event: Event) {
        self.events.lock().unwrap().push(event);
    }
}

pub struct Bench {
    pub fake: Arc<Fake>,
    pub app: Arc<App>,
}

impl Bench {
    pub fn new() -> Bench {
        Bench::with_library(&[])
    }

    pub fn with_library(file: &[u8]) -> Bench {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("library.db"), file).unwrap();
        let fake = Arc::new(Fake {
            folder,
            time: Arc::default(),
            jobs: Mutex::default(),
            events: Mutex::default(),
            is_busy: false.into(),
        });
        Bench { app: App::new(fake.clone()).unwrap(), fake }
    }

    /// Kills the app, and starts it again after so many milliseconds.
    pub fn restart(&mut self, down: u64) {
        self.fake.jobs.lock().unwrap().clear();
        self.skip(down);
        self.app = App::new(self.fake.clone()).unwrap();
    }

    /// Lets milliseconds pass, with a tick after each tenth of a second.
    pub fn wait(&self, milliseconds: u64) {
        for _ in 0..milliseconds / 100 {
            self.skip(100);
            self.app.tick();
        }
    }

    /// Lets milliseconds pass with no tick.
    pub fn skip(&self, milliseconds: u64) {
        *self.fake.time.lock().unwrap() += Duration::from_millis(milliseconds);
    }

    /// Runs the jobs that wait, and those that they start, and counts them.
    pub fn run_jobs(&self) -> usize {
        std::iter::from_fn(|| self.fake.jobs.lock().unwrap().pop()).map(|job| job()).count()
    }

    pub fn take_events(&self) -> Vec<Event> {
        std::mem::take(&mut self.fake.events.lock().unwrap())
    }

    /// `watch` sees each update, and cancels the call by answering false.
    pub fn watch(
        &self,
        name: &str,
        with: Value,
        watch: impl Fn(Value) -> bool + Sync,
    ) -> Result<Value, Code> {
        let stop = &AtomicBool::new(false);
        let update = &|update| _ = stop.fetch_or(!watch(update), Relaxed);
        self.app.call(name, &with.to_string(), Caller { stop, update }).map_err(|it| it.code())
    }

    pub fn attempt(&self, name: &str, with: Value) -> Result<Value, Code> {
        self.watch(name, with, |_| true)
    }

    #[track_caller]
    pub fn call(&self, name: &str, with: Value) -> Value {
        self.attempt(name, with).unwrap()
    }

    /// A new study, at the end of its moves.
    pub fn open(&self, position: Value) -> Value {
        let place = self.call("newStudy", json!({ "from": "position", "position": position }));
        self.node(&place, &place["node"])
    }

    pub fn node(&self, study: &Value, node: &Value) -> Value {
        self.call("study", json!({ "id": study["id"], "node": node, "version": 0 }))
    }

    /// Makes a change on the view that a tab has.
    pub fn change(&self, view: &Value, change: Value) -> Result<Value, Code> {
        let with = json!({
            "id": view["id"], "node": view["node"], "version": view["version"], "change": change
        });
        self.attempt("study", with)
    }

    pub fn game(&self, id: &Value) -> Value {
        self.call("game", json!({ "id": id, "version": 0 }))
    }

    /// Gives a command, or plays an action, on the view that a tab has.
    pub fn command(&self, view: &Value, word: &str) -> Result<Value, Code> {
        let command = match word {
            "undo" | "redo" | "resign" | "draw" => json!({ "kind": word }),
            action => json!({ "kind": "play", "action": action }),
        };
        let with = json!({ "id": view["id"], "version": view["version"], "command": command });
        self.attempt("game", with)
    }

    #[track_caller]
    pub fn commands(&self, view: &Value, words: &str) -> Value {
        words.split(' ').fold(view.clone(), |view, word| self.command(&view, word).unwrap())
    }

    /// The results of the database's games, the newest first.
    pub fn results(&self) -> Vec<Value> {
        let anything = json!({
            "player": "", "event": "", "since": "", "until": "", "result": "", "rules": "",
            "opening": "", "page": 0
        });
        each(&self.call("search", anything)["items"], "result")
    }
}

pub fn terms(rules: &str, opening: &str) -> Value {
    json!({ "rules": rules, "size": "", "opening": opening })
}

pub fn position(rules: &str, opening: &str, moves: &str) -> Value {
    json!({ "terms": terms(rules, opening), "start": "", "moves": moves })
}

pub fn standard(moves: &str) -> Value {
    position("standard", "none", moves)
}

/// One field of each item of a list.
pub fn each(list: &Value, field: &str) -> Vec<Value> {
    list.as_array().unwrap().iter().map(|item| item[field].clone()).collect()
}

pub fn moves(view: &Value) -> &str {
    view["board"]["position"]["moves"].as_str().unwrap()
}
