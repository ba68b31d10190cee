use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde::{Deserialize, Serialize};

/// In an engine's command, this program is our own engine.
const OWN_NAME: &str = "narabe";
/// The hidden command of `narabe` that is that engine.
const OWN_ENGINE: &str = "pbrain";

/// How to start `narabe` on this machine.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct OwnProgram {
    /// The program and its first arguments. It is never empty.
    pub command: Vec<OsString>,
    /// The file that holds narabe's code: the program, or a library that it loads.
    pub file: PathBuf,
}

/// How to start an engine. No shell is involved.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Launch {
    /// A path, or a name to look for in `PATH` and then in the folder.
    pub program: String,
    /// As the user gave them.
    pub arguments: Vec<String>,
    /// What stands for the program, if that is ours.
    pub own: Option<OwnProgram>,
    /// The folder to run in, as the user wrote it, and the folder from which that counts.
    pub dir: PathBuf,
    base: PathBuf,
}

impl Launch {
    /// A command as the user gave it, to be run in `dir`, which counts from `base`.
    pub fn new(
        program: &str,
        arguments: &[String],
        base: &Path,
        dir: &Path,
        own: OwnProgram,
    ) -> Launch {
        Launch {
            program: program.into(),
            arguments: arguments.into(),
            own: (program == OWN_NAME).then_some(own),
            dir: dir.into(),
            base: base.into(),
        }
    }

    /// Fits a launch that was made in this folder of another machine to this one.
    pub fn relocate(&mut self, folder: &Path, own: &OwnProgram) {
        if folder.is_dir() {
            self.base = folder.join(&self.base);
        }
        if self.own.is_some() {
            self.own = Some(own.clone());
        }
    }

    /// The program, and every file that an argument names, such as a script or weights.
    pub fn files(&self) -> Vec<PathBuf> {
        let named = self.arguments.iter().filter_map(|argument| self.file_named(argument));
        self.code().into_iter().chain(named).collect()
    }

    /// The file that holds the engine's code, or its interpreter's.
    pub fn code(&self) -> io::Result<PathBuf> {
        self.own.as_ref().map_or_else(|| self.find(), |own| Ok(own.file.clone()))
    }

    /// The file that a word such as `a.net` or `--weights=a.net` names, if there is one.
    pub fn file_named(&self, word: &str) -> Option<PathBuf> {
        let names = [Some(word), word.split_once('=').map(|(_, value)| value)];
        names.into_iter().flatten().map(|name| self.folder().join(name)).find(|path| path.is_file())
    }

    /// The words of the command, as the user gave them.
    pub fn words(&self) -> Vec<&str> {
        [&self.program].into_iter().chain(&self.arguments).map(String::as_str).collect()
    }

    fn folder(&self) -> PathBuf {
        self.base.join(&self.dir)
    }

    /// The program's full path.
    pub fn find(&self) -> io::Result<PathBuf> {
        let missing = |path: &Path, cause| {
            io::Error::new(io::ErrorKind::NotFound, format!("{}: {cause}", path.display()))
        };
        let folder = std::path::absolute(Path::new(".").join(self.folder()))?;
        if !folder.is_dir() {
            return Err(missing(&self.folder(), "no such folder"));
        }
        let program = match &self.own {
            Some(own) => Path::new(&own.command[0]),
            None => Path::new(&self.program),
        };
        let in_folder = folder.join(program);
        let found = which::which_in(program, std::env::var_os("PATH"), &folder);
        found.or_else(|_| which::which(&in_folder)).map_err(|_| match in_folder.exists() {
            true => missing(program, "not a program that can be run"),
            false => missing(program, "no such program"),
        })
    }

    pub(super) fn command(&self) -> io::Result<Command> {
        let mut command = Command::new(self.find()?);
        if let Some(own) = &self.own {
            command.args(&own.command[1..]).arg(OWN_ENGINE);
        }
        command.args(&self.arguments).current_dir(Path::new(".").join(self.folder()));
        Ok(command)
    }
}
