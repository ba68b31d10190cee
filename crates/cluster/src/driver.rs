//! Keeps a cluster's workers busy with a job's tasks, and takes their results.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use crate::Error;
use crate::job::{Job, Resources};

/// The workers of a cluster, lent to one job. A task may be run again if its worker is lost, but
/// its result comes once. Dropping the pool cancels the tasks that are left.
pub trait Pool {
    /// Whether the workers would soon be idle without another task.
    fn has_room(&mut self) -> Result<bool, String>;
    /// Has some worker do a task.
    fn submit(&mut self, task: &str) -> Result<(), String>;
    /// Waits a moment for a task to end, and gives it back with its result.
    fn collect(&mut self) -> Result<Option<(String, Vec<u8>)>, String>;
}

/// Joins the cluster at an address, for a job whose tasks each need so much.
pub type Connect = fn(address: &str, job: &[u8], needs: Resources) -> Result<Box<dyn Pool>, String>;

/// A cluster, which is joined only when there is a task for it.
#[derive(Clone, Copy)]
pub struct Cluster<'a> {
    /// Where it is.
    pub address: &'a str,
    /// How to join it.
    pub connect: Connect,
}

impl Cluster<'_> {
    /// Shows `take` each task with its result, until it breaks off or `stop` is set.
    pub(crate) fn run(
        self,
        job: &Job,
        tasks: impl Iterator<Item = String>,
        stop: &AtomicBool,
        mut take: impl FnMut(&str, &[u8]) -> Result<ControlFlow<()>, Error>,
    ) -> Result<(), Error> {
        let mut tasks = tasks.peekable();
        if tasks.peek().is_none() {
            return Ok(());
        }
        let pool = (self.connect)(self.address, &job.to_bytes()?, job.resources());
        let mut pool = pool.map_err(Error::Connect)?;
        let mut pending = 0;
        while !stop.load(Relaxed) && (pending > 0 || tasks.peek().is_some()) {
            while pool.has_room().map_err(Error::Pool)?
                && let Some(task) = tasks.next()
            {
                pool.submit(&task).map_err(Error::Pool)?;
                pending += 1;
            }
            if let Some((task, result)) = pool.collect().map_err(Error::Pool)? {
                pending -= 1;
                if take(&task, &result)?.is_break() {
                    break;
                }
            }
        }
        Ok(())
    }
}

/// Tasks that are JSON lists of so many numbers each.
pub(crate) fn batches(
    mut numbers: impl Iterator<Item = u64>,
    size: usize,
) -> impl Iterator<Item = String> {
    std::iter::from_fn(move || {
        let batch: Vec<u64> = numbers.by_ref().take(size).collect();
        (!batch.is_empty()).then(|| serde_json::Value::from(batch).to_string())
    })
}
