use std::path::Path;

/// Why a tournament cannot start or go on. What an engine does wrong is no error, but a lost game.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A setting or a file is wrong; the text names the place and the cause.
    #[error("{0}")]
    BadInput(String),
    /// An output is refused, or cannot be written.
    #[error(transparent)]
    File(#[from] narabe_files::Error),
}

impl Error {
    pub(crate) fn bad_file(path: &Path, cause: impl std::fmt::Display) -> Error {
        Error::BadInput(format!("{}: {cause}", path.display()))
    }
}
