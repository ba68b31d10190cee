//! What one socket is yet to be sent. It holds only the latest view of each watch, so the referee
//! never waits for a slow reader, and nothing piles up for one.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};

use narabe_view::Answer;
use tokio::sync::Notify;

/// A view as JSON, in two parts.
pub(crate) struct Update {
    /// The start of the object, up to the value of its last field.
    pub(crate) own: String,
    /// That value, which is the same for all who watch.
    pub(crate) common: Arc<str>,
}

#[derive(Default)]
pub(crate) struct Outbox {
    /// By the watch's key. A problem ends its watch.
    updates: Mutex<BTreeMap<u64, Answer<Update>>>,
    filled: Notify,
}

impl Outbox {
    pub(crate) fn put(&self, key: u64, update: Answer<Update>) {
        self.updates.lock().unwrap_or_else(PoisonError::into_inner).insert(key, update);
        self.filled.notify_one();
    }

    pub(crate) fn take(&self) -> BTreeMap<u64, Answer<Update>> {
        std::mem::take(&mut self.updates.lock().unwrap_or_else(PoisonError::into_inner))
    }

    pub(crate) async fn filled(&self) {
        self.filled.notified().await
    }
}
