//! A timed record of every line to and from the engines.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::Instant;

use narabe_files::{Error, Plan};

/// A handle on the log, or on nothing, under a label.
#[derive(Clone, Default)]
pub struct Log {
    shared: Option<Arc<Shared>>,
    label: String,
}

struct Shared {
    path: PathBuf,
    opened: Instant,
    /// The file, until a write fails.
    file: Mutex<io::Result<File>>,
}

impl Log {
    /// Adds to the file, so that a resumed match has one log.
    pub fn open(plan: &mut Plan, path: &Path) -> Result<Log, Error> {
        let file = Mutex::new(Ok(plan.log(path)?));
        let shared = Shared { path: path.to_owned(), opened: Instant::now(), file };
        Ok(Log { shared: Some(Arc::new(shared)), label: String::new() })
    }

    /// The same log, with one more word before each line.
    pub fn labelled(&self, label: &str) -> Log {
        Log { shared: self.shared.clone(), label: format!("{} {label}", self.label) }
    }

    /// The sign is `<` for what goes to an engine, `>` for its output, `!` for its standard error.
    pub fn write(&self, sign: char, text: &str) {
        let Some(shared) = &self.shared else { return };
        let Ok(mut file) = shared.file.lock() else { return };
        let seconds = shared.opened.elapsed().as_secs_f64();
        let line = |line: &str| {
            format!(
                "{seconds:.6}{} {sign} {}\n",
                self.label,
                line.replace(char::is_control, "\u{fffd}")
            )
        };
        let lines: String = text.lines().map(line).collect();
        if let Ok(Err(cause)) = file.as_mut().map(|file| file.write_all(lines.as_bytes())) {
            *file = Err(cause);
        }
    }

    /// The failure of a write, if there was one. Games do not stop for the log.
    pub fn status(&self) -> Result<(), Error> {
        let Some(shared) = &self.shared else { return Ok(()) };
        match shared.file.lock().as_deref() {
            Ok(Err(cause)) => Err(Error::write(&shared.path)(cause.kind().into())),
            _ => Ok(()),
        }
    }
}
