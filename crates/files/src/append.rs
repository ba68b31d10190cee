//! Files that grow in place: the games of self-play, and those of a match.

use std::fs::File;
use std::io::{self, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use crate::identity::resolve;
use crate::lock::open_locked;
use crate::output::sync_folder_of;
use crate::{Cause, Error};

/// A cluster ends a thousand games a second, and a disk cannot sync so often.
const BETWEEN_SYNCS: Duration = Duration::from_secs(1);

/// A file of records, to which no other process can add while this lives. The caller must read
/// what it holds first, and refuse a file that it does not know. A new file to which nothing is
/// added is removed again, so that a refused run leaves none.
pub struct AppendFile {
    path: PathBuf,
    file: File,
    is_new: bool,
    synced: Instant,
}

impl AppendFile {
    pub(crate) fn open(path: &Path) -> Result<AppendFile, Error> {
        if path.exists() && !path.is_file() {
            return Err(Error::new(path, Cause::Unusable(io::Error::other("not a plain file"))));
        }
        let is_new = !path.exists();
        let file = open_locked(path).map_err(Error::unusable(path))?;
        sync_folder_of(&resolve(path).map_err(Error::unusable(path))?);
        Ok(AppendFile { path: path.into(), file, is_new, synced: Instant::now() })
    }

    /// The path, as the user named it.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Whether the file holds nothing.
    pub fn is_empty(&self) -> Result<bool, Error> {
        Ok(self.file.metadata().map_err(Error::unusable(&self.path))?.len() == 0)
    }

    /// The file, to be read from its start.
    pub fn rewound(&self) -> Result<&File, Error> {
        (&self.file).rewind().map_err(Error::unusable(&self.path))?;
        Ok(&self.file)
    }

    /// Drops what follows so many bytes: a last record that a kill cut short.
    pub fn truncate(&mut self, length: u64) -> Result<(), Error> {
        self.file.set_len(length).map_err(Error::write(&self.path))
    }

    /// Changes bytes in place, such as the version in a header.
    pub fn overwrite(&mut self, offset: u64, bytes: impl AsRef<[u8]>) -> Result<(), Error> {
        let written = self
            .file
            .seek(SeekFrom::Start(offset))
            .and_then(|_| self.file.write_all(bytes.as_ref()));
        written.map_err(Error::write(&self.path))
    }

    /// Adds a record in one write, and syncs the file unless that was done within the last second.
    pub fn append(&mut self, record: impl AsRef<[u8]>) -> Result<(), Error> {
        let mut append = || {
            self.file.seek(SeekFrom::End(0))?;
            self.file.write_all(record.as_ref())?;
            if self.synced.elapsed() >= BETWEEN_SYNCS {
                self.file.sync_data()?;
                self.synced = Instant::now();
            }
            Ok(())
        };
        append().map_err(Error::write(&self.path))
    }

    /// Makes a new file stay even if nothing is added.
    pub fn keep(&mut self) {
        self.is_new = false;
    }
}

impl Drop for AppendFile {
    fn drop(&mut self) {
        if self.is_new && self.is_empty().is_ok_and(|is_empty| is_empty) {
            let _ = resolve(&self.path).and_then(std::fs::remove_file);
        } else {
            let _ = self.file.sync_data();
        }
    }
}
