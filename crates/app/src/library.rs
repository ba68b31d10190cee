//! The half of the app that holds the library. It never searches.

use std::sync::{Arc, Mutex};

use narabe_database::Database;
use narabe_view::{Answer, Problem};
use serde_json::Value;

use crate::calls::book::Growth;
use crate::calls::play::Schedule;
use crate::calls::source::Drafts;
use crate::pool::{Permits, Pool, Pooled, lock};
use crate::{Caller, Event, LibraryPlatform, OwedCall, api};

/// One user's library, and the calls that work on it.
///
/// It keeps nothing of a tab. Every call names what it works on, and every change is in the library
/// before it is answered, so a reload or a restart loses nothing.
pub struct Library {
    pub(crate) platform: Arc<dyn LibraryPlatform>,
    databases: Pool<Database>,
    /// For imports and exports.
    pub(crate) permits: Permits,
    pub(crate) schedule: Schedule,
    pub(crate) drafts: Drafts,
    pub(crate) growth: Growth,
    /// The calls that nobody has been asked for yet.
    owed: Mutex<Vec<OwedCall>>,
}

impl Library {
    /// Opens the library. Work that is owed from before is asked for at the first [`tick`](Self::tick).
    pub fn new(platform: Arc<dyn LibraryPlatform>) -> Result<Library, narabe_database::Error> {
        let database = platform.open_library()?;
        Ok(Library {
            schedule: Schedule::of_recent_games(&database),
            growth: Growth::resumed(&database),
            owed: Mutex::default(),
            databases: Pool::new(vec![database], 3),
            permits: Permits::default(),
            drafts: Drafts::default(),
            platform,
        })
    }

    /// Answers a call of the page, whose argument is JSON.
    pub fn call(&self, name: &str, with: &str, caller: Caller) -> Result<Value, Problem> {
        api::call(name, with, self, caller)
    }

    /// Answers an errand of a [`Searcher`](crate::Searcher).
    pub fn run_errand(&self, name: &str, with: &str) -> Result<Value, Problem> {
        api::errand(name, with, self)
    }

    /// Does what is due: it lets flags fall, saves running clocks, and asks again for the engine's move
    /// or a book's searches. Call it several times a second.
    pub fn tick(&self) {
        Schedule::tick(self);
        Growth::tick(self);
    }

    /// Whether a tick would do anything now.
    pub fn has_work_due(&self) -> bool {
        let steady = self.platform.steady();
        self.schedule.is_due(steady) || self.growth.is_due(steady)
    }

    /// The calls that a searcher must be asked to make. Any call, errand or tick may add one.
    pub fn take_owed_calls(&self) -> Vec<OwedCall> {
        std::mem::take(&mut lock(&self.owed))
    }

    pub(crate) fn owe(&self, call: OwedCall) {
        lock(&self.owed).push(call);
    }

    /// In seconds since 1970.
    pub(crate) fn now(&self) -> i64 {
        self.platform.now().as_secs().cast_signed()
    }

    /// Closes its connections, until the next call needs one.
    pub fn close(&self) {
        self.databases.clear();
    }

    /// The library's file.
    pub fn to_bytes(&self) -> Result<Vec<u8>, Problem> {
        Ok(self.database()?.to_bytes()?)
    }

    /// Becomes the library of this file. Start anew afterwards, since every id has another meaning.
    pub fn replace_with(&self, file: &[u8]) -> Result<(), Problem> {
        self.database()?.replace_with(file).map_err(|cause| match cause {
            narabe_database::Error::Sqlite(_) => cause.into(),
            _ => Problem::bad_input(cause),
        })
    }

    pub(crate) fn database(&self) -> Answer<Pooled<'_, Database>> {
        self.databases.take(None, || Ok(self.platform.open_library()?))
    }

    pub(crate) fn notify(&self, event: Event) {
        if event == Event::Database {
            self.drafts.clear();
        }
        self.platform.notify(event);
    }
}
