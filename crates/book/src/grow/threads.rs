//! A book's searches on this machine's cores.

use std::sync::{Mutex, mpsc};

use super::{Finding, Task, Worker};

/// Hands out tasks and takes their results.
pub trait Schedule {
    /// None if there is none just now. Once none is out either, the work is over.
    fn next(&mut self) -> Option<Task>;

    /// Takes a task's result.
    fn record(&mut self, task: &Task, finding: &Finding);
}

/// Does a schedule's tasks, with a worker on each thread. The calling thread keeps the book, and one
/// task always waits, so that no worker stands idle while a result is written. It fails with the first worker.
pub fn on_threads<'a>(
    schedule: &mut dyn Schedule,
    threads: usize,
    worker: impl Fn() -> Worker<'a> + Sync,
) -> Result<(), String> {
    let (tasks, waiting) = mpsc::channel::<Task>();
    let (done, results) = mpsc::channel();
    let waiting = &Mutex::new(waiting);
    let worker = &worker;
    std::thread::scope(move |scope| {
        for done in vec![done; threads] {
            let work = move || {
                let mut worker = worker();
                while let Some(task) = waiting.lock().ok().and_then(|waiting| waiting.recv().ok()) {
                    let _ = done.send((worker.work(&task), task));
                }
            };
            let thread = std::thread::Builder::new().stack_size(narabe_proof::STACK_BYTES);
            thread.spawn_scoped(scope, work).map_err(|cause| cause.to_string())?;
        }
        let mut out = 0;
        loop {
            while out <= threads
                && let Some(task) = schedule.next()
            {
                out += usize::from(tasks.send(task).is_ok());
            }
            let Some((finding, task)) = (out > 0).then(|| results.recv().ok()).flatten() else {
                return Ok(());
            };
            out -= 1;
            if let Some(finding) = finding? {
                schedule.record(&task, &finding);
            }
        }
    })
}
