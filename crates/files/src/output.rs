//! Atomic writes: a file is whole or as it was, even after a kill or a power cut.

use std::fs::{File, Metadata};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use crate::identity::resolve;
use crate::temporary::Temporary;
use crate::{Error, Replaces};

/// A place where a result may be written.
#[derive(Clone, Debug)]
pub struct Output {
    pub(crate) path: PathBuf,
    /// None if any file may be replaced.
    pub(crate) replaces: Option<Replaces>,
    /// Under a lock the temporary file has a fixed name, so that kills leave at most one.
    pub(crate) is_locked: bool,
}

impl Output {
    /// The path, as the user named it.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Writes the whole file.
    pub fn write(&self, content: impl AsRef<[u8]>) -> Result<(), Error> {
        let mut file = self.create()?;
        file.write_all(content.as_ref()).map_err(Error::write(&self.path))?;
        file.finish()
    }

    /// Writes the result so far, in place of what was saved before.
    pub fn save(&mut self, content: impl AsRef<[u8]>) -> Result<(), Error> {
        self.write(content)?;
        self.replaces = None;
        Ok(())
    }

    /// Starts a file that is written piece by piece.
    pub fn create(&self) -> Result<NewFile, Error> {
        let unusable = Error::unusable(&self.path);
        let old = self.path.metadata().ok();
        if old.as_ref().is_some_and(|old| !old.is_file()) {
            return Err(unusable(io::Error::other("not a plain file")));
        }
        // Checked at every write, since another file may have come during the work.
        self.replaces.map_or(Ok(()), |replaces| replaces.check(&self.path))?;
        let target = resolve(&self.path).map_err(&unusable)?;
        let open = |path: &Path| {
            if self.is_locked {
                let _ = std::fs::remove_file(path);
            }
            File::create_new(path)
        };
        let extension = self.is_locked.then_some("unfinished");
        let (file, temporary) = Temporary::beside(&target, extension, open).map_err(&unusable)?;
        if let Some(old) = &old {
            inherit(&file, old);
        }
        let may_replace = old.is_some() || self.replaces.is_none();
        let content = BufWriter::new(file);
        Ok(NewFile { path: self.path.clone(), target, content, temporary, may_replace })
    }
}

/// A file that takes its name only once it is [finished](NewFile::finish).
pub struct NewFile {
    path: PathBuf,
    /// Where any symlink leads.
    target: PathBuf,
    content: BufWriter<File>,
    temporary: Temporary,
    may_replace: bool,
}

impl NewFile {
    /// Syncs the file, and puts it in place.
    pub fn finish(self) -> Result<(), Error> {
        let finish = || {
            self.content.into_inner()?.sync_all()?;
            self.temporary.rename(&self.target, self.may_replace)
        };
        finish().map_err(Error::write(&self.path))?;
        sync_folder_of(&self.target);
        Ok(())
    }
}

impl Write for NewFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.content.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.content.flush()
    }
}

/// Gives a file the owner and the mode of the one that it replaces, as far as the system lets it.
fn inherit(file: &File, old: &Metadata) {
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        // Apart, since anyone may keep a group of theirs, but only root an owner.
        let _ = fchown(file, None, Some(old.gid()));
        let _ = fchown(file, Some(old.uid()), None);
    }
    let _ = file.set_permissions(old.permissions());
}

/// Makes a new name last. Windows and some file systems cannot sync a folder, which is no fault.
pub(crate) fn sync_folder_of(target: &Path) {
    let _ = File::open(target.with_file_name("")).and_then(|folder| folder.sync_all());
}
