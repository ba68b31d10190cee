//! Temporary files. They are all listed here, because an exit at Ctrl-C runs no destructor.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use tempfile::{Builder, TempPath};

static ALL: Mutex<BTreeMap<PathBuf, TempPath>> = Mutex::new(BTreeMap::new());

fn all() -> MutexGuard<'static, BTreeMap<PathBuf, TempPath>> {
    ALL.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Removes every temporary file, and ends the process. This is for a handler of Ctrl-C.
pub fn exit(status: i32) -> ! {
    // The list stays locked, so that no other thread makes another file meanwhile.
    let mut all = all();
    all.clear();
    std::process::exit(status)
}

/// A hidden file beside another. It is removed when this is dropped.
pub(crate) struct Temporary(PathBuf);

impl Temporary {
    /// With an extension, the name is `.NAME.EXTENSION`; otherwise it is random.
    pub(crate) fn beside(
        target: &Path,
        extension: Option<&str>,
        open: impl FnMut(&Path) -> io::Result<File>,
    ) -> io::Result<(File, Temporary)> {
        let mut name = OsString::from(".");
        let mut builder = Builder::new();
        match extension {
            Some(extension) => {
                name.push(target.with_added_extension(extension).file_name().unwrap_or_default());
                builder.prefix(&name).rand_bytes(0)
            }
            None => builder.prefix(".narabe-").suffix(".unfinished"),
        };
        let mut all = all();
        let (file, path) = builder.make_in(target.with_file_name(""), open)?.into_parts();
        let temporary = Temporary(path.to_path_buf());
        all.insert(path.to_path_buf(), path);
        Ok((file, temporary))
    }

    /// Gives the file its lasting name, in one step.
    pub(crate) fn rename(self, target: &Path, may_replace: bool) -> io::Result<()> {
        let mut all = all();
        let path = all.remove(&self.0).expect("it is listed until it is dropped");
        let renamed =
            if may_replace { path.persist(target) } else { path.persist_noclobber(target) };
        renamed.map_err(|failure| failure.error)
    }
}

impl Drop for Temporary {
    fn drop(&mut self) {
        let mut all = all();
        drop(all.remove(&self.0));
    }
}
