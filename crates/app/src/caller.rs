//! Whoever waits for a call.

use std::sync::atomic::AtomicBool;

use narabe_view::{Answer, Code, Problem};
use serde::Serialize;
use serde_json::Value;

/// Whoever waits for a call.
#[derive(Clone, Copy)]
pub struct Caller<'a> {
    /// Cancels the call when it is set, from any thread.
    pub stop: &'a AtomicBool,
    /// Is sent a long call's updates.
    pub update: &'a (dyn Fn(Value) + Sync),
}

impl Caller<'_> {
    pub(crate) fn check_wanted(self) -> Answer<()> {
        match narabe_worker::must_stop(self.stop) {
            true => Err(Problem::new(Code::Cancelled, "cancelled")),
            false => Ok(()),
        }
    }

    pub(crate) fn send(self, update: &impl Serialize) {
        serde_json::to_value(update).into_iter().for_each(self.update);
    }
}
