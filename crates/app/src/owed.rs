//! Work that goes on whether or not a page asks for it.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use serde::Serialize;

/// A call that a [`Searcher`](crate::Searcher) must make, for the engine to move or a book to grow.
/// Drop it when that has ended; if the work is then still owed, it is asked for again.
pub struct OwedCall {
    name: &'static str,
    argument: String,
    stop: Arc<AtomicBool>,
}

impl OwedCall {
    /// With the library's end of it.
    pub(crate) fn new(name: &'static str, argument: &impl Serialize) -> (OwedCall, Handle) {
        let stop = Arc::new(AtomicBool::new(false));
        let argument = serde_json::to_string(argument).expect("it is plain data");
        (OwedCall { name, argument, stop: stop.clone() }, Handle(stop))
    }

    /// The call's name.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// Its argument.
    pub fn argument(&self) -> &str {
        &self.argument
    }

    /// Set once it is no longer wanted.
    pub fn stop(&self) -> &AtomicBool {
        &self.stop
    }
}

/// Dropping this stops the call. The [`OwedCall`] holds the only other reference.
pub(crate) struct Handle(Arc<AtomicBool>);

impl Handle {
    pub(crate) fn has_ended(&self) -> bool {
        Arc::strong_count(&self.0) == 1
    }
}

impl Drop for Handle {
    fn drop(&mut self) {
        self.0.store(true, Relaxed);
    }
}
