//! What the app is given by the place that it runs in.

use std::sync::atomic::AtomicBool;
use std::time::Duration;

use narabe_book::Adviser;
use narabe_database::Database;
use serde::{Deserialize, Serialize};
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
    /// A puzzle has been tried, or a set of them has changed.
    Puzzle,
    /// The book or the repertoire has changed.
    Book,
}

/// What the user may give to a search.
#[derive(Clone, Copy, Debug, Serialize, Deserialize, TS)]
pub struct Capacity {
    /// The most threads.
    pub threads: usize,
    /// The most memory, in MiB.
    pub memory: usize,
    /// What an analysis has unless the user says otherwise, in MiB.
    pub usual_memory: usize,
}

/// What both halves of the app need.
pub trait Machine: Send + Sync {
    /// A time from any origin, which never goes back. Searches go by it.
    fn steady(&self) -> Duration;

    /// What the user may ask for.
    fn capacity(&self) -> Capacity;

    /// The names of the other programs that the user has set up as engines.
    fn engines(&self) -> Vec<String> {
        vec![]
    }
}

/// What a [`Library`](crate::Library) needs: the date, storage, and a way to reach the tabs.
pub trait LibraryPlatform: Machine {
    /// The time since 1970. Games' clocks and dates go by it.
    fn now(&self) -> Duration;

    /// Another connection to the library. No call holds two.
    fn open_library(&self) -> Result<Database, narabe_database::Error>;

    /// Tells every tab.
    fn notify(&self, event: Event);
}

/// What a [`Searcher`](crate::Searcher) needs: seeds, threads and players.
pub trait SearchPlatform: Machine {
    /// A fresh seed.
    fn seed(&self) -> u64;

    /// The threads that one search uses, unless the user says otherwise.
    fn threads(&self) -> usize;

    /// Another engine for analysis. It is used again, so it had better remember.
    fn analyst(&self) -> Analyst;

    /// Another opponent.
    fn player(&self) -> Box<dyn Player>;

    /// One of the [other engines](Machine::engines). Its process ends when this is dropped.
    fn adviser<'a>(&self, _name: &str, _stop: &'a AtomicBool) -> Option<Adviser<'a>> {
        None
    }
}

/// What an [`App`](crate::App) needs, which has both halves in one process.
pub trait Platform: LibraryPlatform + SearchPlatform {
    /// Runs a job, but not within this call. If it cannot, it drops the job, which is offered again.
    fn spawn(&self, job: Job);
}
