//! What one call has of its own.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use narabe_database::Database;
use serde::Serialize;
use serde_json::Value;

use crate::pool::{Permit, Pooled};
use crate::problem::{Answer, Code, Problem};
use crate::{Analyst, App, Control, Event};

/// Whoever waits for a call.
#[derive(Clone, Copy)]
pub struct Caller<'a> {
    /// Cancels the call when it is set, from any thread.
    pub stop: &'a AtomicBool,
    /// Is sent a long call's updates.
    pub update: &'a (dyn Fn(Value) + Sync),
}

pub(crate) struct Context<'a> {
    pub(crate) app: &'a Arc<App>,
    pub(crate) caller: Caller<'a>,
}

impl<'a> Context<'a> {
    pub(crate) fn database(&self) -> Answer<Pooled<'a, Database>> {
        self.app.database()
    }

    pub(crate) fn permit(&self) -> Answer<Permit<'a>> {
        self.app.permits.take()
    }

    pub(crate) fn analyst(&self) -> Answer<Pooled<'a, Analyst>> {
        self.app.analyst()
    }

    /// Runs a long job whose clock starts now, and that ends when the call is cancelled.
    pub(crate) fn control<Report, T>(
        &self,
        mut report: impl FnMut(&Report),
        job: impl FnOnce(Control<Report>) -> T,
    ) -> T {
        let platform = &self.app.platform;
        let start = platform.steady();
        let elapsed = &|| platform.steady().saturating_sub(start);
        job(Control { elapsed, stop: self.caller.stop, report: &mut report })
    }

    pub(crate) fn check_wanted(&self) -> Answer<()> {
        if self.caller.stop.load(Relaxed) {
            Err(Problem::new(Code::Cancelled, "cancelled"))
        } else {
            Ok(())
        }
    }

    pub(crate) fn send(&self, update: &impl Serialize) {
        serde_json::to_value(update).into_iter().for_each(self.caller.update);
    }

    pub(crate) fn notify(&self, event: Event) {
        self.app.platform.notify(event);
    }
}
