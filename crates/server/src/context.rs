//! What all calls share, and what each has of its own.

use std::collections::HashSet;
use std::ops::{Deref, DerefMut};
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Instant, SystemTime};

use narabe_database::Database;
use narabe_engine::{Control, Engine};
use narabe_proof::ProofHash;
use serde::Serialize;
use serde_json::Value;
use tokio::sync::{Semaphore, SemaphorePermit};

use crate::calls::proofs::OpenProof;
use crate::problem::{Answer, Code, Problem};

const MAX_TABS: usize = 64;
const MAX_SEARCHES: usize = 8;
const HASH_BYTES: usize = 64 << 20;
/// More of a kind are made when they are needed, and dropped afterwards.
const MOST_IDLE: usize = 3;

pub(crate) struct App {
    library: PathBuf,
    databases: Mutex<Vec<Database>>,
    engines: Mutex<Vec<Engine>>,
    searches: Semaphore,
    pub(crate) tabs: Arc<Semaphore>,
    /// The proof that was walked last.
    pub(crate) proof: Mutex<Option<OpenProof>>,
    /// The proofs that have been found valid.
    pub(crate) checked: Mutex<HashSet<ProofHash>>,
    /// In milliseconds since 1970. No clock runs while the server does not.
    pub(crate) started: u64,
}

impl App {
    pub(crate) fn new(library: PathBuf) -> Result<App, narabe_database::Error> {
        Ok(App {
            databases: Mutex::new(vec![Database::create(&library)?]),
            library,
            engines: Mutex::default(),
            searches: Semaphore::new(MAX_SEARCHES),
            tabs: Arc::new(Semaphore::new(MAX_TABS)),
            proof: Mutex::default(),
            checked: Mutex::default(),
            started: now(),
        })
    }
}

pub(crate) fn now() -> u64 {
    SystemTime::UNIX_EPOCH.elapsed().map_or(0, |time| time.as_millis() as u64)
}

pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// All cores but one, which is left for the browser.
pub(crate) fn search_threads() -> usize {
    std::thread::available_parallelism().map_or(1, |cores| (usize::from(cores) - 1).clamp(1, 16))
}

/// Goes back to its pool when it is dropped. The last one back is the next one lent, so an engine
/// still has the hash table of the position before.
pub(crate) struct Lent<'a, T> {
    item: Option<T>,
    pool: &'a Mutex<Vec<T>>,
    _permit: Option<SemaphorePermit<'a>>,
}

impl<T> Deref for Lent<'_, T> {
    type Target = T;

    fn deref(&self) -> &T {
        self.item.as_ref().expect("it is there until the drop")
    }
}

impl<T> DerefMut for Lent<'_, T> {
    fn deref_mut(&mut self) -> &mut T {
        self.item.as_mut().expect("it is there until the drop")
    }
}

impl<T> Drop for Lent<'_, T> {
    fn drop(&mut self) {
        let mut pool = lock(self.pool);
        if pool.len() < MOST_IDLE && !std::thread::panicking() {
            pool.extend(self.item.take());
        }
    }
}

pub(crate) struct Context<'a> {
    pub(crate) app: &'a App,
    pub(crate) stop: &'a AtomicBool,
    pub(crate) update: &'a (dyn Fn(Value) + Sync),
}

impl<'a> Context<'a> {
    pub(crate) fn database(&self) -> Answer<Lent<'a, Database>> {
        let idle = lock(&self.app.databases).pop();
        let item = idle.map_or_else(|| Database::open(&self.app.library), Ok)?;
        Ok(Lent { item: Some(item), pool: &self.app.databases, _permit: None })
    }

    /// Leave to search, or to do other long work.
    pub(crate) fn permit(&self) -> Answer<SemaphorePermit<'a>> {
        self.app.searches.try_acquire().map_err(|_| {
            Problem::new(Code::Busy, format!("{MAX_SEARCHES} searches are running already"))
        })
    }

    pub(crate) fn engine(&self, threads: usize) -> Answer<Lent<'a, Engine>> {
        let (permit, idle) = (self.permit()?, lock(&self.app.engines).pop());
        let mut engine = idle.unwrap_or_default();
        engine.set_hash_bytes(HASH_BYTES);
        engine.set_threads(threads);
        Ok(Lent { item: Some(engine), pool: &self.app.engines, _permit: Some(permit) })
    }

    /// Runs a search whose clock starts now, and that nobody watches.
    pub(crate) fn timed<T>(&self, search: impl FnOnce(Control) -> T) -> T {
        let start = Instant::now();
        search(Control { elapsed: &|| start.elapsed(), stop: self.stop, report: &mut |_| {} })
    }

    pub(crate) fn check_wanted(&self) -> Answer<()> {
        if self.stop.load(Relaxed) {
            Err(Problem::new(Code::Cancelled, "cancelled"))
        } else {
            Ok(())
        }
    }

    pub(crate) fn send(&self, update: &impl Serialize) {
        serde_json::to_value(update).into_iter().for_each(self.update);
    }
}
