use std::io;
use std::path::{Path, PathBuf};

/// Why a file is not written.
#[derive(Debug, thiserror::Error)]
#[error("{}: {cause}", .path.display())]
pub struct Error {
    /// The file, as the user named it.
    pub path: PathBuf,
    /// What is wrong with it.
    pub cause: Cause,
}

/// What is wrong with a file. All but [`Cause::Write`] are the user's to mend.
#[derive(Debug, thiserror::Error)]
pub enum Cause {
    /// A file is there that only `force` may replace. The text says what kind.
    #[error("the file exists{0}")]
    Exists(&'static str),
    /// The run reads this file.
    #[error("it is an input, and would be overwritten; name another file")]
    IsInput,
    /// The run has another output there.
    #[error("the same file is named for two purposes")]
    NamedTwice,
    /// Another process has its lock.
    #[error("another run is writing to this file")]
    Locked,
    /// No file can be made or opened there.
    #[error("{0}")]
    Unusable(io::Error),
    /// Writing failed.
    #[error("cannot write: {0}")]
    Write(io::Error),
}

impl Error {
    pub(crate) fn new(path: &Path, cause: Cause) -> Error {
        Error { path: path.into(), cause }
    }

    /// For `map_err`, where a file is opened or locked.
    pub(crate) fn unusable(path: &Path) -> impl Fn(io::Error) -> Error {
        move |cause| match cause.kind() {
            io::ErrorKind::WouldBlock => Error::new(path, Cause::Locked),
            _ => Error::new(path, Cause::Unusable(cause)),
        }
    }

    /// For `map_err`, where a file is written.
    pub fn write(path: &Path) -> impl Fn(io::Error) -> Error {
        move |cause| Error::new(path, Cause::Write(cause))
    }
}
