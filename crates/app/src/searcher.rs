//! The half of the app that searches. It reaches the library only by errands, so that in a browser
//! each search can have a Worker of its own.

use std::collections::HashSet;
use std::pin::Pin;
use std::sync::{Arc, Mutex};

use narabe_proof::ProofHash;
use narabe_view::{Answer, Problem};
use serde_json::Value;

use crate::api::{self, Errand};
use crate::calls::proofs::OpenProof;
use crate::pool::{Permits, Pool, Pooled};
use crate::{Adviser, Analyst, Caller, Control, Player, SearchPlatform};

/// The answer to an errand, when it comes.
pub type Pending = Pin<Box<dyn Future<Output = Result<Value, Problem>>>>;

/// Takes an errand's name and its argument to [`Library::run_errand`](crate::Library::run_errand).
/// Errands are run in order, whether or not their answers are awaited.
pub type Link<'a> = &'a dyn Fn(&'static str, String) -> Pending;

/// The engines, and the calls that need one.
pub struct Searcher {
    pub(crate) platform: Arc<dyn SearchPlatform>,
    analysts: Pool<Analyst>,
    /// For live analysis, whose hash table is as large as the user likes.
    live_analysts: Pool<Analyst>,
    players: Pool<Box<dyn Player>>,
    pub(crate) permits: Permits,
    /// The proof that was walked last.
    pub(crate) proof: Mutex<Option<OpenProof>>,
    /// The proofs that have been found valid.
    pub(crate) checked: Mutex<HashSet<ProofHash>>,
}

impl Searcher {
    /// It has no engine until a call needs one.
    pub fn new(platform: Arc<dyn SearchPlatform>) -> Searcher {
        Searcher {
            platform,
            analysts: Pool::new(vec![], 2),
            live_analysts: Pool::new(vec![], 1),
            players: Pool::new(vec![], 3),
            permits: Permits::default(),
            proof: Mutex::default(),
            checked: Mutex::default(),
        }
    }

    /// Answers a call whose argument is JSON. The calling thread needs a
    /// [deep stack](narabe_proof::STACK_BYTES).
    pub async fn call(
        &self,
        name: &str,
        with: &str,
        caller: Caller<'_>,
        link: Link<'_>,
    ) -> Result<Value, Problem> {
        api::search(name, with, &Searching { searcher: self, caller, link }).await
    }
}

/// What one search has of its own.
pub(crate) struct Searching<'a> {
    pub(crate) searcher: &'a Searcher,
    pub(crate) caller: Caller<'a>,
    link: Link<'a>,
}

impl<'a> Searching<'a> {
    pub(crate) fn platform(&self) -> &'a dyn SearchPlatform {
        &*self.searcher.platform
    }

    pub(crate) fn analyst(&self) -> Answer<Pooled<'a, Analyst>> {
        self.take(&self.searcher.analysts, || self.platform().analyst())
    }

    pub(crate) fn live_analyst(&self) -> Answer<Pooled<'a, Analyst>> {
        self.take(&self.searcher.live_analysts, || self.platform().analyst())
    }

    pub(crate) fn player(&self) -> Answer<Pooled<'a, Box<dyn Player>>> {
        self.take(&self.searcher.players, || self.platform().player())
    }

    pub(crate) fn adviser(&self, name: &str) -> Answer<Adviser<'a>> {
        self.platform().adviser(name, self.caller.stop).ok_or(Problem::missing("engine"))
    }

    fn take<T>(&self, pool: &'a Pool<T>, make: impl FnOnce() -> T) -> Answer<Pooled<'a, T>> {
        pool.take(Some(self.searcher.permits.take()?), || Ok(make()))
    }

    /// Runs a long job whose clock starts now, and that ends when the call is cancelled.
    pub(crate) fn control<Report, T>(
        &self,
        mut report: impl FnMut(&Report),
        job: impl FnOnce(Control<Report>) -> T,
    ) -> T {
        let platform = self.platform();
        let start = platform.steady();
        let elapsed = &|| platform.steady().saturating_sub(start);
        job(Control { elapsed, stop: self.caller.stop, report: &mut report })
    }

    pub(crate) async fn ask<E: Errand>(&self, errand: E) -> Answer<E::Reply> {
        serde_json::from_value(self.send(errand).await?).map_err(Problem::failed)
    }

    /// For the middle of a search, which cannot wait.
    pub(crate) fn tell(&self, errand: impl Errand) {
        drop(self.send(errand));
    }

    fn send<E: Errand>(&self, errand: E) -> Pending {
        (self.link)(E::NAME, serde_json::to_string(&errand).expect("an errand is plain data"))
    }
}
