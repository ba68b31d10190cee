//! A file that one run at a time reads and then saves again and again.

use std::fs::File;
use std::path::Path;

use crate::identity::resolve;
use crate::lock::open_locked;
use crate::temporary::Temporary;
use crate::{Error, Output};

/// The right to save a checkpoint, which no other process has while this lives. Any file that is
/// there is replaced, so the caller must first read it, and refuse one that it does not know.
pub struct Checkpoint {
    output: Output,
    /// Each save makes a new file, so the lock is on another beside it. That is removed first,
    /// and then unlocked.
    _lock: (Temporary, File),
}

impl Checkpoint {
    pub(crate) fn lock(path: &Path) -> Result<Checkpoint, Error> {
        let locked =
            resolve(path).and_then(|target| Temporary::beside(&target, Some("lock"), open_locked));
        let (file, name) = locked.map_err(Error::unusable(path))?;
        let output = Output { path: path.into(), replaces: None, is_locked: true };
        output.create()?;
        Ok(Checkpoint { output, _lock: (name, file) })
    }

    /// The path, as the user named it. There is no file before the first save.
    pub fn path(&self) -> &Path {
        self.output.path()
    }

    /// Replaces the file in one step.
    pub fn save(&self, content: impl AsRef<[u8]>) -> Result<(), Error> {
        self.output.write(content)
    }

    /// Removes the file, once the work is done.
    pub fn remove(self) -> Result<(), Error> {
        resolve(self.path()).and_then(std::fs::remove_file).map_err(Error::write(self.path()))
    }
}
