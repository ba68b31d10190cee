//! A book's searches on a cluster. The driver keeps the book, and chooses each next task.

use std::cell::RefCell;
use std::ops::ControlFlow;
use std::sync::atomic::AtomicBool;

use narabe_book::{Finding, Schedule};
use narabe_engine::Evaluation;
use narabe_rules::{Opening, RuleSet};

use crate::job::Job;
use crate::terms::Terms;
use crate::{Cluster, Error};

impl Cluster<'_> {
    /// Does a schedule's tasks until it has no more, or `stop` is set.
    pub fn grow(
        self,
        schedule: &mut dyn Schedule,
        evaluation: &Evaluation,
        stop: &AtomicBool,
    ) -> Result<(), Error> {
        // A task names its own rules.
        let job = Job::Book { terms: Terms::new(RuleSet::STANDARD, Opening::NONE, evaluation) };
        let schedule = RefCell::new(schedule);
        let tasks =
            std::iter::from_fn(|| serde_json::to_string(&schedule.borrow_mut().next()?).ok());
        self.run(&job, tasks, stop, |task, result| {
            if let Some(finding) = serde_json::from_slice::<Option<Finding>>(result)? {
                schedule.borrow_mut().record(&serde_json::from_str(task)?, &finding);
            }
            Ok(ControlFlow::Continue(()))
        })
    }
}
