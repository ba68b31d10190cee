use std::io;
use std::path::{Path, PathBuf};

/// Why a tournament cannot start or go on. What an engine does wrong is no error, but a lost game.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A setting or a file is wrong; the text names the place and the cause.
    #[error("{0}")]
    BadInput(String),
    /// Results cannot be saved.
    #[error("{}: cannot write: {}", .0.display(), .1)]
    Write(PathBuf, io::Error),
}

impl Error {
    pub(crate) fn bad_file(path: &Path, cause: impl std::fmt::Display) -> Error {
        Error::BadInput(format!("{}: {cause}", path.display()))
    }

    pub(crate) fn write(path: &Path) -> impl Fn(io::Error) -> Error {
        move |cause| Error::Write(path.to_owned(), cause)
    }
}
