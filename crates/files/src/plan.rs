//! The files of one run.

use std::collections::HashSet;
use std::fs::File;
use std::path::Path;

use crate::identity::Identity;
use crate::{AppendFile, Cause, Checkpoint, Error, NewFile, Output, Replaces};

/// The files that one run reads and writes. No output may be an input, or another output.
#[derive(Default)]
pub struct Plan {
    force: bool,
    inputs: HashSet<Identity>,
    outputs: HashSet<Identity>,
}

impl Plan {
    /// With `force`, an output replaces any file but an input.
    pub fn new(force: bool) -> Plan {
        Plan { force, ..Plan::default() }
    }

    /// Adds inputs, of which `-` is standard input. One that is missing is its reader's to report.
    #[must_use]
    pub fn reading(mut self, paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Plan {
        let identity = |path: &Path| match path == Path::new("-") {
            true => Identity::of_standard_input().ok(),
            false => Identity::of(path).ok().filter(|_| path.exists()),
        };
        self.inputs.extend(paths.into_iter().filter_map(|path| identity(path.as_ref())));
        self
    }

    /// Makes sure now that a result can be written later.
    pub fn output(&mut self, path: &Path, replaces: Replaces) -> Result<Output, Error> {
        let output = self.untried(path, replaces)?;
        output.create()?;
        Ok(output)
    }

    /// Starts a file now.
    pub fn create(&mut self, path: &Path, replaces: Replaces) -> Result<NewFile, Error> {
        self.untried(path, replaces)?.create()
    }

    /// Locks a checkpoint, which need not exist yet.
    pub fn checkpoint(&mut self, path: &Path) -> Result<Checkpoint, Error> {
        self.claim(path)?;
        Checkpoint::lock(path)
    }

    /// Opens or creates a file of records, and locks it.
    pub fn append(&mut self, path: &Path) -> Result<AppendFile, Error> {
        self.claim(path)?;
        let file = AppendFile::open(path)?;
        self.note_created(path);
        Ok(file)
    }

    /// Opens or creates a log, to add to its end. It may be a pipe or a terminal, and several
    /// runs may share it.
    pub fn log(&mut self, path: &Path) -> Result<File, Error> {
        if path.is_file() || !path.exists() {
            self.claim(path)?;
            if !self.force {
                Replaces::Log.check(path)?;
            } else if Replaces::Log.check(path).is_err() {
                Output { path: path.into(), replaces: None, is_locked: false }.write("")?;
            }
        }
        let file = File::options().append(true).create(true).open(path);
        self.note_created(path);
        file.map_err(Error::unusable(path))
    }

    fn untried(&mut self, path: &Path, replaces: Replaces) -> Result<Output, Error> {
        self.claim(path)?;
        let replaces = (!self.force).then_some(replaces);
        Ok(Output { path: path.into(), replaces, is_locked: false })
    }

    fn claim(&mut self, path: &Path) -> Result<(), Error> {
        let identity = Identity::of(path).map_err(Error::unusable(path))?;
        if self.inputs.contains(&identity) {
            Err(Error::new(path, Cause::IsInput))
        } else if !self.outputs.insert(identity) {
            Err(Error::new(path, Cause::NamedTwice))
        } else {
            Ok(())
        }
    }

    /// A file's identity changes when it is created.
    fn note_created(&mut self, path: &Path) {
        self.outputs.extend(Identity::of(path));
    }
}
