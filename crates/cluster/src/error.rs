/// Why work on a cluster cannot go on.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The cluster cannot be joined.
    #[error("{0}")]
    Connect(String),
    /// The cluster, or one of its workers, has failed.
    #[error("{0}")]
    Pool(String),
    /// A file that an earlier run left cannot be read.
    #[error("{0}")]
    BadFile(String),
    /// The proofs of the jobs make no whole.
    #[error(transparent)]
    Merge(#[from] narabe_solver::CannotMerge),
    /// An output is refused, or cannot be written.
    #[error(transparent)]
    File(#[from] narabe_files::Error),
    /// A match's game cannot be kept.
    #[error(transparent)]
    Arena(#[from] narabe_arena::Error),
    /// A game of self-play cannot be kept.
    #[error(transparent)]
    Train(#[from] narabe_train::Error),
}

impl From<serde_json::Error> for Error {
    fn from(error: serde_json::Error) -> Error {
        Error::Pool(format!("a task or its result is malformed: {error}"))
    }
}
