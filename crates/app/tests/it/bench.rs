//! The fake platform, and shorthands for calls.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use narabe_app::{
    Analyst, App, Caller, Capacity, Choice, Code, Control, Event, Job, LibraryPlatform, Machine,
    Platform, Player, Request, SearchPlatform,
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
    /// In MiB.
    pub memory: AtomicUsize,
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

impl Machine for Fake {
    fn steady(&self) -> Duration {
        *self.time.lock().unwrap()
    }

    fn capacity(&self) -> Capacity {
        Capacity { threads: 4, memory: self.memory.load(Relaxed), usual_memory: 64 }
    }
}

impl LibraryPlatform for Fake {
    fn now(&self) -> Duration {
        START + self.steady()
    }

    fn open_library(&self) -> Result<Database, narabe_database::Error> {
        Database::create(&self.folder.path().join("library.db"))
    }

    fn notify(&self, event: Event) {
        self.events.lock().unwrap().push(event);
    }
}

impl SearchPlatform for Fake {
    fn seed(&self) -> u64 {
        7
    }

    fn threads(&self) -> usize {
        1
    }

    fn analyst(&self) -> Analyst {
        Analyst::default()
    }

    fn player(&self) -> Box<dyn Player> {
        Box::new(Slow(Analyst::default(), self.time.clone()))
    }
}

impl Platform for Fake {
    fn spawn(&self, job: Job) {
        if !self.is_busy.load(Relaxed) {
            self.jobs.lock().unwrap().push(job);
        }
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
            memory: 64.into(),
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

    /// The analysis board at a position. The view also gets the `source` that a tab would go on with.
    pub fn open(&self, position: Value) -> Value {
        self.show(json!({ "source": { "from": "position", "position": position }, "version": 0 }))
            .unwrap()
    }

    pub fn show(&self, with: Value) -> Result<Value, Code> {
        let mut view = self.attempt("study", with.clone())?;
        view["source"] = match &view["id"] {
            Value::Null => with["source"].clone(),
            id => json!({ "from": "study", "id": id }),
        };
        Ok(view)
    }

    pub fn node(&self, view: &Value, node: &Value) -> Value {
        self.show(json!({ "source": view["source"], "node": node, "version": 0 })).unwrap()
    }

    /// Makes a change on the view that a tab has.
    pub fn change(&self, view: &Value, change: Value) -> Result<Value, Code> {
        self.show(json!({
            "source": view["source"], "node": view["node"], "version": view["version"], "change": change
        }))
    }

    pub fn shelf(&self) -> Vec<Value> {
        each(&self.call("shelf", json!({ "page": 0 }))["items"], "entry")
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

    /// Searches the database, with no condition but these.
    pub fn search(&self, conditions: Value) -> Result<Value, Code> {
        let mut search = json!({
            "player": "", "opponent": "", "event": "", "since": "", "until": "", "result": "",
            "rules": "", "opening": "", "is_oldest_first": false, "page": 0
        });
        conditions.as_object().unwrap().iter().for_each(|(name, it)| search[name] = it.clone());
        self.attempt("search", search)
    }

    /// The results of the database's games, the newest first.
    pub fn results(&self) -> Vec<Value> {
        each(&self.search(json!({})).unwrap()["page"]["items"], "result")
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
