//! When to stop.

use std::cell::Cell;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::Duration;

const NODES_BETWEEN_POLLS: u64 = 256;

/// What ends a search before it has an answer.
#[derive(Clone, Copy)]
pub struct Limits<'a> {
    /// The most moves to make on the board.
    pub nodes: Option<u64>,
    /// The most time.
    pub time: Option<Duration>,
    /// The time since the question was asked.
    pub elapsed: &'a (dyn Fn() -> Duration + Sync),
    /// Ends the search when set, from any thread.
    pub stop: &'a AtomicBool,
}

static NEVER: AtomicBool = AtomicBool::new(false);

impl Limits<'_> {
    /// Only the memory ends such a search.
    pub const NONE: Limits<'static> =
        Limits { nodes: None, time: None, elapsed: &|| Duration::ZERO, stop: &NEVER };

    pub(crate) fn have_run_out(&self, nodes: u64) -> bool {
        self.nodes.is_some_and(|most| nodes >= most)
            || narabe_worker::must_stop(self.stop)
            || self.time.is_some_and(|most| (self.elapsed)() >= most)
    }
}

/// One thread's count of nodes, which it adds to that of all threads now and then.
pub(crate) struct NodeCounter<'a> {
    pub(crate) limits: Limits<'a>,
    all: &'a AtomicU64,
    own: Cell<u64>,
    added: Cell<u64>,
    /// Its count when it last looked at the limits.
    polled: Cell<u64>,
    is_stopped: Cell<bool>,
}

impl<'a> NodeCounter<'a> {
    pub(crate) fn new(limits: Limits<'a>, all: &'a AtomicU64) -> NodeCounter<'a> {
        let is_stopped = limits.have_run_out(all.load(Relaxed)).into();
        NodeCounter { limits, all, own: 0.into(), added: 0.into(), polled: 0.into(), is_stopped }
    }

    #[inline]
    pub(crate) fn count(&self, nodes: u64) {
        self.own.set(self.own.get() + nodes);
        if self.own.get() - self.polled.get() >= NODES_BETWEEN_POLLS {
            self.polled.set(self.own.get());
            self.is_stopped.set(self.limits.have_run_out(self.all()));
        }
    }

    pub(crate) fn own(&self) -> u64 {
        self.own.get()
    }

    pub(crate) fn all(&self) -> u64 {
        let more = self.own.get() - self.added.replace(self.own.get());
        self.all.fetch_add(more, Relaxed) + more
    }

    #[inline]
    pub(crate) fn is_stopped(&self) -> bool {
        self.is_stopped.get()
    }
}

impl Drop for NodeCounter<'_> {
    fn drop(&mut self) {
        self.all();
    }
}
