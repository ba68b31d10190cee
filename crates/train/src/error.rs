use std::path::{Path, PathBuf};

/// Why self-play or training cannot go on.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A file that was named is missing, damaged, or made for something else.
    #[error("{}: {cause}", .path.display())]
    BadFile {
        /// The file.
        path: PathBuf,
        /// The place in it, and what is wrong there.
        cause: String,
    },
    /// The games hold nothing to learn from.
    #[error("the games hold no position to learn from: play more with `narabe selfplay`")]
    NoPositions,
    /// The work is not one that can be done with these rules.
    #[error("{0}")]
    Unsuitable(String),
    /// The network does not suit the rules.
    #[error(transparent)]
    Network(#[from] narabe_engine::OtherGame),
    /// An output is refused, or cannot be written.
    #[error(transparent)]
    File(#[from] narabe_files::Error),
}

impl Error {
    pub(crate) fn bad_file(path: &Path, cause: impl ToString) -> Error {
        Error::BadFile { path: path.to_owned(), cause: cause.to_string() }
    }
}
