//! What the app is given by the place that it runs in.

use std::time::Duration;

use narabe_database::Database;
use serde::Serialize;
use ts_rs::TS;

use crate::{Analyst, Player};

/// Work that nobody waits for.
pub type Job = Box<dyn FnOnce() + Send>;

/// A change that every tab is told of. A tab that shows the thing asks for it again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(tag = "kind", rename_all = "lowercase")]
#[ts(rename = "News")]
pub enum Event {
    /// A game or a study is new, or has changed.
    Changed {
        /// Its id.
        id: i64,
        /// Its version now.
        version: u64,
    },
    /// A game or a study is gone.
    Removed {
        /// Its id.
        id: i64,
    },
    /// Games have joined or left the database.
    Database,
    /// A puzzle has been tried.
    Puzzle,
}

/// The most that the user may give to an analysis.
#[derive(Clone, Copy, Debug, Serialize, TS)]
pub struct Capacity {
    /// Threads.
    pub threads: usize,
    /// Memory, in MiB.
    pub memory: usize,
}

/// Time, seeds, storage, players, and a way to run jobs and to reach the tabs.
pub trait Platform: Send + Sync {
    /// The time since 1970. Games' clocks and dates go by it.
    fn now(&self) -> Duration;

    /// A time from any origin, which never goes back. Searches go by it.
    fn steady(&self) -> Duration;

    /// A fresh seed.
    fn seed(&self) -> u64;

    /// The threads that one search uses, unless the user says otherwise.
    fn threads(&self) -> usize;

    /// The most that the user may ask for.
    fn capacity(&self) -> Capacity;

    /// Another connection to the library.
    fn open_library(&self) -> Result<Database, narabe_database::Error>;

    /// Another engine for analysis. It is used again, so it had better remember.
    fn analyst(&self) -> Analyst;

    /// Another opponent.
    fn player(&self) -> Box<dyn Player>;

    /// Runs a job, but not within this call. If it cannot, it drops the job, which is offered again.
    fn spawn(&self, job: Job);

    /// Tells every tab.
    fn notify(&self, event: Event);
}
