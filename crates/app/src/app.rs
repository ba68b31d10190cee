//! What all calls share.

use std::collections::HashSet;
use std::sync::{Arc, Mutex};

use narabe_database::Database;
use narabe_proof::ProofHash;
use serde_json::Value;

use crate::calls::play::Schedule;
use crate::calls::proofs::OpenProof;
use crate::context::{Caller, Context};
use crate::pool::{Permits, Pool, Pooled};
use crate::problem::Answer;
use crate::{Analyst, Platform, Player, Problem, api};

/// One user's library, and the calls that work on it.
///
/// It keeps nothing of a tab. Every call names what it works on, and every change is in the library
/// before it is answered, so a reload or a restart loses nothing.
pub struct App {
    pub(crate) platform: Arc<dyn Platform>,
    databases: Pool<Database>,
    analysts: Pool<Analyst>,
    /// For live analysis, whose hash table is as large as the user likes.
    live_analysts: Pool<Analyst>,
    players: Pool<Box<dyn Player>>,
    pub(crate) permits: Permits,
    pub(crate) schedule: Schedule,
    /// The proof that was walked last.
    pub(crate) proof: Mutex<Option<OpenProof>>,
    /// The proofs that have been found valid.
    pub(crate) checked: Mutex<HashSet<ProofHash>>,
}

impl App {
    /// Opens the library. A move that the engine owes from before is made at the first [`tick`](Self::tick).
    pub fn new(platform: Arc<dyn Platform>) -> Result<Arc<App>, narabe_database::Error> {
        let database = platform.open_library()?;
        Ok(Arc::new(App {
            schedule: Schedule::of_recent_games(&database),
            databases: Pool::new(vec![database], 3),
            analysts: Pool::new(vec![], 2),
            live_analysts: Pool::new(vec![], 1),
            players: Pool::new(vec![], 3),
            permits: Permits::default(),
            proof: Mutex::default(),
            checked: Mutex::default(),
            platform,
        }))
    }

    /// Answers a call of the page, whose argument is JSON. The calling thread needs a
    /// [deep stack](narabe_proof::STACK_BYTES).
    pub fn call(self: &Arc<App>, name: &str, with: &str, caller: Caller) -> Result<Value, Problem> {
        api::run(name, with, &Context { app: self, caller })
    }

    /// Does what is due in the games in play: it lets flags fall, saves running clocks, and tries
    /// the engine's move again. Call it several times a second.
    pub fn tick(self: &Arc<App>) {
        Schedule::tick(self);
    }

    pub(crate) fn database(&self) -> Answer<Pooled<'_, Database>> {
        self.databases.take(None, || Ok(self.platform.open_library()?))
    }

    pub(crate) fn analyst(&self) -> Answer<Pooled<'_, Analyst>> {
        self.analysts.take(Some(self.permits.take()?), || Ok(self.platform.analyst()))
    }

    pub(crate) fn live_analyst(&self) -> Answer<Pooled<'_, Analyst>> {
        self.live_analysts.take(Some(self.permits.take()?), || Ok(self.platform.analyst()))
    }

    pub(crate) fn player(&self) -> Answer<Pooled<'_, Box<dyn Player>>> {
        self.players.take(Some(self.permits.take()?), || Ok(self.platform.player()))
    }
}
