//! Things that are costly to make, and that one call uses at a time.

use std::ops::{Deref, DerefMut};
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::sync::{Mutex, MutexGuard, PoisonError};

use narabe_view::{Answer, Code, Problem};

const MAX_LONG_JOBS: usize = 8;

pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A counting semaphore for long jobs, which refuses and never waits.
#[derive(Default)]
pub(crate) struct Permits(AtomicUsize);

/// A permit for one long job.
pub(crate) struct Permit<'a>(&'a Permits);

impl Permits {
    pub(crate) fn take(&self) -> Answer<Permit<'_>> {
        let one_more = |taken| (taken < MAX_LONG_JOBS).then_some(taken + 1);
        match self.0.fetch_update(SeqCst, SeqCst, one_more) {
            Ok(_) => Ok(Permit(self)),
            Err(_) => Err(Problem::new(
                Code::Busy,
                format!("{MAX_LONG_JOBS} long jobs are running already"),
            )),
        }
    }
}

impl Drop for Permit<'_> {
    fn drop(&mut self) {
        self.0.0.fetch_sub(1, SeqCst);
    }
}

/// The last one back is the next one out, so an engine still has the hash table of the position before.
pub(crate) struct Pool<T> {
    idle: Mutex<Vec<T>>,
    /// More are made when they are needed, and dropped afterwards.
    most_idle: usize,
}

impl<T> Pool<T> {
    pub(crate) fn new(idle: Vec<T>, most_idle: usize) -> Pool<T> {
        Pool { idle: Mutex::new(idle), most_idle }
    }

    pub(crate) fn clear(&self) {
        lock(&self.idle).clear();
    }

    pub(crate) fn take<'a>(
        &'a self,
        permit: Option<Permit<'a>>,
        make: impl FnOnce() -> Answer<T>,
    ) -> Answer<Pooled<'a, T>> {
        let idle = lock(&self.idle).pop();
        Ok(Pooled { item: Some(idle.map_or_else(make, Ok)?), pool: self, _permit: permit })
    }
}

/// Goes back to its pool when it is dropped.
pub(crate) struct Pooled<'a, T> {
    item: Option<T>,
    pool: &'a Pool<T>,
    _permit: Option<Permit<'a>>,
}

impl<T> Deref for Pooled<'_, T> {
    type Target = T;

    fn deref(&self) -> &T {
        self.item.as_ref().expect("it is there until the drop")
    }
}

impl<T> DerefMut for Pooled<'_, T> {
    fn deref_mut(&mut self) -> &mut T {
        self.item.as_mut().expect("it is there until the drop")
    }
}

impl<T> Drop for Pooled<'_, T> {
    fn drop(&mut self) {
        let mut idle = lock(&self.pool.idle);
        if idle.len() < self.pool.most_idle && !std::thread::panicking() {
            idle.extend(self.item.take());
        }
    }
}
