//! Proof files, for the commands that read and write them.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use narabe_files::{Plan, Replaces};
use narabe_proof::{
    Cause, CheckOptions, CheckedHashes, Claim, MAX_FILE_BYTES, Proof, ProofHash, ProofPlayer,
    STACK_BYTES,
};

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

/// The winner's strategy in a valid proof of the game that the flags name.
pub(crate) fn book(path: Option<&Path>, flags: &GameFlags) -> Outcome<Option<ProofPlayer>> {
    let Some(path) = path else { return Ok(None) };
    let proof = read(path)?;
    let rules = *proof.game.rules();
    let opening = proof.game.opening();
    if flags.terms()? != (rules, opening) {
        let cause =
            format_args!("it is for --rules {rules} --size {} --opening {opening}", rules.size());
        return Err(Failure::bad_file(path, cause));
    } else if matches!(proof.certificate.claim, Claim::Draw(_)) {
        return Err(Failure::bad_file(path, "it proves a draw, and only a win can be followed"));
    }
    let progress = CheckProgress::new(format!("{} is checked once", path.display()));
    let may_go_on = &|done| progress.show(done);
    let options = CheckOptions { threads: default_threads(), may_go_on, ..Default::default() };
    let checked = with_deep_stack(|| Ok(proof.check(&CheckedFolder::usual(), options)))?;
    let checked = checked.map_err(|flaw| match flaw.cause {
        Cause::TooLong(most) => Failure::bad_file(
            path,
            format_args!("its check is not done after {most} moves; run `verify --nodes` first"),
        ),
        _ => Failure::bad_file(path, format_args!("not valid: {flaw}")),
    })?;
    Ok(checked.player())
}

/// An empty file for each proof that is known to be valid, named by its hash.
pub(crate) struct CheckedFolder(Option<PathBuf>);

impl CheckedFolder {
    pub(crate) fn usual() -> CheckedFolder {
        CheckedFolder(dirs::cache_dir().map(|cache| cache.join("narabe").join("checked-proofs")))
    }
}

impl CheckedHashes for CheckedFolder {
    fn contains(&self, hash: ProofHash) -> bool {
        self.0.as_ref().is_some_and(|folder| folder.join(hash.to_string()).is_file())
    }

    fn insert(&self, hash: ProofHash) {
        let Some(folder) = &self.0 else { return };
        let _ = fs::create_dir_all(folder);
        let marker = Plan::default().output(&folder.join(hash.to_string()), Replaces::Nothing);
        let _ = marker.and_then(|marker| marker.write(""));
    }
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
