//! A folder for the parts of one run's work.

use std::fs::File;
use std::path::{Path, PathBuf};

use crate::Error;
use crate::lock::open_locked;
use crate::temporary::Temporary;

/// A folder that no other process has while this lives. If it is empty then, it is removed.
pub struct WorkFolder {
    path: PathBuf,
    lock: Option<(Temporary, File)>,
}

impl WorkFolder {
    /// Creates the folder if it is missing, and locks it.
    pub fn lock(path: &Path) -> Result<WorkFolder, Error> {
        let lock = || {
            std::fs::create_dir_all(path)?;
            Temporary::beside(&path.canonicalize()?.join("folder"), Some("lock"), open_locked)
        };
        let (file, name) = lock().map_err(Error::unusable(path))?;
        Ok(WorkFolder { path: path.into(), lock: Some((name, file)) })
    }

    /// The path, as it was named.
    pub fn path(&self) -> &Path {
        &self.path
    }
}

impl Drop for WorkFolder {
    fn drop(&mut self) {
        self.lock = None;
        let _ = std::fs::remove_dir(&self.path);
    }
}
