use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde::{Deserialize, Serialize};

/// How to start an engine. No shell is involved.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Launch {
    /// The command line as the user gave it.
    pub text: String,
    /// A path, or a name to look for in `PATH` and then in the folder.
    pub program: PathBuf,
    /// Its arguments.
    pub arguments: Vec<OsString>,
    /// Where it runs, and where a relative path to it starts.
    pub folder: PathBuf,
}

impl Launch {
    /// The program's full path.
    pub(crate) fn find(&self) -> io::Result<PathBuf> {
        let missing = |path: &Path, cause| {
            io::Error::new(io::ErrorKind::NotFound, format!("{}: {cause}", path.display()))
        };
        let folder = std::path::absolute(Path::new(".").join(&self.folder))?;
        if !folder.is_dir() {
            return Err(missing(&self.folder, "no such folder"));
        }
        let in_folder = folder.join(&self.program);
        let found = which::which_in(&self.program, std::env::var_os("PATH"), &folder);
        found.or_else(|_| which::which(&in_folder)).map_err(|_| {
            missing(
                &self.program,
                if in_folder.exists() {
                    "not a program that can be run"
                } else {
                    "no such program"
                },
            )
        })
    }

    /// The program, and every file that an argument names, such as a script or weights.
    pub fn files(&self) -> Vec<PathBuf> {
        let values = self.arguments.iter().flat_map(|argument| {
            let assigned = argument.to_str().and_then(|text| text.split_once('='));
            [Some(Path::new(argument)), assigned.map(|(_, value)| Path::new(value))]
        });
        let named = values.flatten().map(|value| self.folder.join(value));
        self.find().into_iter().chain(named.filter(|path| path.is_file())).collect()
    }

    pub(super) fn command(&self) -> io::Result<Command> {
        let mut command = Command::new(self.find()?);
        command.args(&self.arguments).current_dir(Path::new(".").join(&self.folder));
        Ok(command)
    }
}
