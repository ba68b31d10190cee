//! Which moves the threads are searching now, so that each can start on another: a simple ABDADA.
//! A claim is only a hint. One that is lost or mistaken changes the order of the work, and no result.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// Far more than the moves of one line that are deep enough to be claimed.
const SLOTS_PER_THREAD: usize = 128;

/// The keys of the positions that the moves lead to, direct-mapped.
pub(super) struct Claims(Box<[AtomicU64]>);

/// Lasts until it is dropped.
pub(super) struct Claim<'a>(&'a AtomicU64);

impl Claims {
    pub(super) fn new(threads: usize) -> Claims {
        let slots = SLOTS_PER_THREAD * threads.next_power_of_two();
        Claims(std::iter::repeat_with(AtomicU64::default).take(slots).collect())
    }

    /// None if another thread has it.
    pub(super) fn claim(&self, key: u64) -> Option<Claim<'_>> {
        let slot = &self.0[key as usize & (self.0.len() - 1)];
        (slot.load(Relaxed) != key).then(|| {
            slot.store(key, Relaxed);
            Claim(slot)
        })
    }
}

impl Drop for Claim<'_> {
    fn drop(&mut self) {
        self.0.store(0, Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_move_is_refused_only_while_it_is_claimed() {
        let claims = Claims::new(3);
        let held = claims.claim(7);
        assert!(held.is_some() && claims.claim(7).is_none() && claims.claim(8).is_some());
        drop(held);
        assert!(claims.claim(7).is_some());
    }
}
