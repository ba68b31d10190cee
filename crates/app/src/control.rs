//! The one type that stops, times and reports a long job.

use std::sync::atomic::AtomicBool;
use std::time::Duration;

/// A long job's contact with the world.
pub struct Control<'a, Report> {
    /// The time since the job was asked for. Any of its threads may read it.
    pub elapsed: &'a (dyn Fn() -> Duration + Sync),
    /// Ends the job when set, from any thread.
    pub stop: &'a AtomicBool,
    /// Is told how far it has come.
    pub report: &'a mut dyn FnMut(&Report),
}

impl<'a, Report> From<Control<'a, Report>> for narabe_engine::Control<'a, Report> {
    fn from(Control { elapsed, stop, report }: Control<'a, Report>) -> Self {
        narabe_engine::Control { elapsed, stop, report }
    }
}
