//! Advisory locks, which the system releases however a process ends.

use std::fs::{File, TryLockError};
use std::io;
use std::path::Path;

use same_file::Handle;

/// Opens or creates a file, and locks it. Fails with `WouldBlock` if another has the lock.
pub(crate) fn open_locked(path: &Path) -> io::Result<File> {
    loop {
        let file =
            File::options().read(true).write(true).create(true).truncate(false).open(path)?;
        // Any other failure is of a file system that has no locks.
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            return Err(io::ErrorKind::WouldBlock.into());
        }
        // The last holder may have removed the file between our opening and our locking it.
        if Handle::from_path(path).ok() == Some(Handle::from_file(file.try_clone()?)?) {
            return Ok(file);
        }
    }
}
