//! Files that users name.

use std::fs::File;
use std::io::{self, BufReader, Read};
use std::path::{Path, PathBuf};

use narabe_files::Plan;

use crate::failure::{Failure, Outcome};
use crate::flags::GameFlags;
use crate::interrupt;
use crate::lines::Lines;

const MAX_TEXT_BYTES: usize = 64 << 20;

/// A whole file, unless it is larger than this.
pub(crate) fn read_bytes(path: &Path, most: usize) -> Outcome<Vec<u8>> {
    let mut bytes = vec![];
    let is_too_large = File::open(path).and_then(|file| {
        // A pipe or a device tells no length beforehand.
        Ok(file.metadata()?.len() > most as u64
            || file.take(most as u64 + 1).read_to_end(&mut bytes)? > most)
    });
    match is_too_large.map_err(|cause| Failure::bad_file(path, cause))? {
        true => Err(Failure::bad_file(path, format_args!("larger than {} MiB", most >> 20))),
        false => Ok(bytes),
    }
}

/// The lines of a text file, in whichever common encoding it was saved.
pub(crate) fn read_lines(path: &Path) -> Outcome<Vec<String>> {
    let unreadable = |cause| Failure::bad_file(path, cause);
    let bytes = read_bytes(path, MAX_TEXT_BYTES)?;
    let mut lines = Lines::new(BufReader::new(&bytes[..]));
    std::iter::from_fn(|| lines.next().transpose()).collect::<Result<_, _>>().map_err(unreadable)
}

/// Where the app keeps a user's games, unless it is told otherwise.
pub(crate) fn usual_library() -> PathBuf {
    dirs::data_dir().unwrap_or_default().join("narabe").join("library.db")
}

/// Makes the folder of the usual library. Any other must be there, so that a slip makes none.
pub(crate) fn prepare_library(path: &Path) -> Outcome {
    match path.parent().filter(|folder| !folder.as_os_str().is_empty() && !folder.is_dir()) {
        Some(folder) if path == usual_library() => {
            std::fs::create_dir_all(folder).map_err(cannot_write(folder))
        }
        Some(folder) => Err(Failure::bad_file(folder, "no such folder")),
        None => Ok(()),
    }
}

/// The files of a command that reads these. From here on, Ctrl-C leaves no temporary file.
pub(crate) fn plan(force: bool, inputs: impl IntoIterator<Item = impl AsRef<Path>>) -> Plan {
    interrupt::handle();
    Plan::new(force).reading(inputs)
}

/// The record file that a position names, unless it is moves.
pub(crate) fn record_named(position: &[String], flags: GameFlags) -> Option<PathBuf> {
    let text = position.join(" ");
    flags.game(&text).is_err().then(|| text.into())
}

pub(crate) fn cannot_write(path: &Path) -> impl Fn(io::Error) -> Failure {
    move |cause| narabe_files::Error::write(path)(cause).into()
}
