//! The half of the app that holds the library. It never searches.

use std::sync::Arc;

use narabe_database::Database;
use narabe_view::{Answer, Problem};
use serde_json::Value;

use crate::calls::play::{OwedMove, Schedule};
use crate::calls::source::Drafts;
use crate::pool::{Permits, Pool, Pooled};
use crate::{Caller, Event, LibraryPlatform, api};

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
}

impl Library {
    /// Opens the library. A move that the engine owes from before is asked for at the first [`tick`](Self::tick).
    pub fn new(platform: Arc<dyn LibraryPlatform>) -> Result<Library, narabe_database::Error> {
        let database = platform.open_library()?;
        Ok(Library {
            schedule: Schedule::of_recent_games(&database),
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

    /// Does what is due in the games in play: it lets flags fall, saves running clocks, and asks
    /// for the engine's move again. Call it several times a second.
    pub fn tick(&self) {
        Schedule::tick(self);
    }

    /// Whether a tick would do anything now.
    pub fn has_work_due(&self) -> bool {
        self.schedule.is_due(self.platform.steady())
    }

    /// The engine's moves that a searcher must be asked for. Any call, errand or tick may add one.
    pub fn take_owed_moves(&self) -> Vec<OwedMove> {
        self.schedule.take_owed_moves()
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
