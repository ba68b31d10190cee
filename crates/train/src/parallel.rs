//! Numbered pieces of a run, shared among threads.

use std::sync::{Mutex, mpsc};

use fastrand::Rng;

/// For a numbered piece of a run, which is then the same on any thread and after a resume.
pub(crate) fn random_for(seed: u64, number: u32) -> Rng {
    Rng::with_seed(Rng::with_seed(seed).u64(..) ^ u64::from(number))
}

/// Each thread makes a worker, which does one piece after another. `collect` gets the results as
/// they come, and when it returns the workers end.
pub(crate) fn in_parallel<Worker: FnMut(u32) -> Piece, Piece: Send, All>(
    numbers: impl Iterator<Item = u32> + Send,
    threads: usize,
    worker: impl Fn() -> Worker + Sync,
    collect: impl FnOnce(mpsc::IntoIter<Piece>) -> All,
) -> All {
    let (numbers, worker) = (&Mutex::new(numbers), &worker);
    std::thread::scope(|scope| {
        let (sender, results) = mpsc::channel();
        for sender in vec![sender; threads.max(1)] {
            scope.spawn(move || {
                let mut work = worker();
                let next = || numbers.lock().ok()?.next();
                while let Some(number) = next()
                    && sender.send(work(number)).is_ok()
                {}
            });
        }
        collect(results.into_iter())
    })
}
