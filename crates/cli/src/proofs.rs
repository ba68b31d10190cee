//! Proof files, for the commands that read and write them.

use std::path::Path;
use std::sync::Mutex;

use narabe_book::MoveSource;
use narabe_proof::{CheckOptions, MAX_FILE_BYTES, Proof, STACK_BYTES};

use crate::failure::{Failure, Outcome};
use crate::files;
use crate::flags::GameFlags;
use crate::progress::Progress;

/// One for each core.
pub(crate) fn default_threads() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

pub(crate) fn with_deep_stack<T: Send>(work: impl FnOnce() -> Outcome<T> + Send) -> Outcome<T> {
    std::thread::scope(|scope| {
        let thread =
            std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work)?;
        thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}

pub(crate) fn read(path: &Path) -> Outcome<Proof> {
    Proof::from_bytes(&files::read_bytes(path, MAX_FILE_BYTES)?)
        .map_err(|cause| Failure::bad_file(path, cause))
}

/// A library, or the winner's strategy in a valid proof of the game that the flags name.
pub(crate) fn book(path: Option<&Path>, flags: &GameFlags) -> Outcome<Option<Box<dyn MoveSource>>> {
    let Some(path) = path else { return Ok(None) };
    let terms = flags.terms()?;
    let accept = |proof: &Proof| match (*proof.game.rules(), proof.game.opening()) {
        own if own == terms => Ok(()),
        (rules, opening) => {
            Err(format!("it is for --rules {rules} --size {} --opening {opening}", rules.size()))
        }
    };
    let progress = CheckProgress::new(format!("{} is checked once", path.display()));
    let may_go_on = &|done| progress.show(done);
    let options = CheckOptions { threads: default_threads(), may_go_on, ..Default::default() };
    with_deep_stack(|| {
        narabe_book::open(path, options, accept)
            .map(Some)
            .map_err(|cause| Failure::bad_file(path, cause))
    })
}

/// Shows how far the threads of a check have come.
pub(crate) struct CheckProgress {
    note: String,
    /// With the count that was reported last.
    bar: Mutex<(Progress, u64)>,
}

impl CheckProgress {
    pub(crate) fn new(note: String) -> CheckProgress {
        CheckProgress { note, bar: Mutex::new((Progress::endless("moves checked"), 0)) }
    }

    /// Always true: only the end of the program stops a check.
    pub(crate) fn show(&self, done: u64) -> bool {
        if let Ok((bar, shown)) = self.bar.try_lock().as_deref_mut()
            && done >> 20 != std::mem::replace(shown, done) >> 20
        {
            bar.show(done, self.note.clone());
        }
        true
    }

    pub(crate) fn finish(self) -> u64 {
        self.bar.into_inner().map_or(0, |(_, shown)| shown)
    }
}
