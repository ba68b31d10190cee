//! This machine, as the app's platform.

use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant, SystemTime};

use narabe_app::{
    Adviser, Analyst, Capacity, EngineOptions, Event, Job, LibraryPlatform, Platform, Player,
    SearchPlatform,
};
use narabe_database::Database;
use narabe_players::Consultant;
use sysinfo::{MemoryRefreshKind, RefreshKind, System};
use tokio::sync::broadcast;

/// For each engine but that of live analysis, which the user sets.
const MEMORY: usize = 96 << 20;
/// Events that a slow tab has not taken.
const EVENT_QUEUE: usize = 256;

pub(crate) struct Machine {
    library: PathBuf,
    engines: Vec<narabe_players::Player>,
    capacity: Capacity,
    start: Instant,
    events: broadcast::Sender<Event>,
}

impl Machine {
    pub(crate) fn new(library: PathBuf, engines: Vec<narabe_players::Player>) -> Machine {
        let ram = RefreshKind::nothing().with_memory(MemoryRefreshKind::nothing().with_ram());
        let capacity = Capacity {
            threads: std::thread::available_parallelism().map_or(1, usize::from),
            // An analysis in a second tab takes as much again.
            memory: (System::new_with_specifics(ram).total_memory() >> 20) as usize / 3,
            usual_memory: 256,
        };
        Machine {
            library,
            engines,
            capacity,
            start: Instant::now(),
            events: broadcast::Sender::new(EVENT_QUEUE),
        }
    }

    pub(crate) fn subscribe(&self) -> broadcast::Receiver<Event> {
        self.events.subscribe()
    }
}

/// With room for the checker's recursion.
pub(crate) fn spawn_thread(work: impl FnOnce() + Send + 'static) -> std::io::Result<()> {
    std::thread::Builder::new().stack_size(narabe_proof::STACK_BYTES).spawn(work).map(drop)
}

impl narabe_app::Machine for Machine {
    fn steady(&self) -> Duration {
        self.start.elapsed()
    }

    fn capacity(&self) -> Capacity {
        self.capacity
    }

    fn engines(&self) -> Vec<String> {
        self.engines.iter().map(|engine| engine.name.clone()).collect()
    }
}

impl LibraryPlatform for Machine {
    fn now(&self) -> Duration {
        SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default()
    }

    fn open_library(&self) -> Result<Database, narabe_database::Error> {
        Database::create(&self.library)
    }

    fn notify(&self, event: Event) {
        // It fails only when no tab is open.
        let _ = self.events.send(event);
    }
}

impl SearchPlatform for Machine {
    fn seed(&self) -> u64 {
        RandomState::new().hash_one(0)
    }

    /// All cores but one, which is left for the browser.
    fn threads(&self) -> usize {
        (self.capacity.threads - 1).clamp(1, 16)
    }

    fn analyst(&self) -> Analyst {
        let options = EngineOptions {
            threads: self.threads(),
            memory: Some(MEMORY),
            remembers: true,
            ..EngineOptions::default()
        };
        Analyst::new(options).expect("the memory is enough for 16 threads")
    }

    fn player(&self) -> Box<dyn Player> {
        Box::new(self.analyst())
    }

    fn adviser<'a>(&self, name: &str, stop: &'a AtomicBool) -> Option<Adviser<'a>> {
        let engine = self.engines.iter().find(|engine| engine.name == name)?;
        let mut consultant = Consultant::new(engine.clone(), stop);
        Some(Box::new(move |game, time| consultant.ask(game, time)))
    }
}

impl Platform for Machine {
    fn spawn(&self, job: Job) {
        let _ = spawn_thread(job);
    }
}
