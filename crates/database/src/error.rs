use rusqlite::ErrorCode;

use crate::schema::VERSION;

/// Why the database cannot be used.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// There is no such file.
    #[error("no such database: `narabe db import` makes one")]
    Missing,
    /// It is some other file.
    #[error("not a narabe database")]
    Foreign,
    /// Its schema has this version.
    #[error(
        "a newer narabe wrote this database: its schema is version {0}, and this one knows {VERSION}"
    )]
    Newer(u32),
    /// Something in it is not as it was written.
    #[error("the database is damaged: {0}")]
    Damaged(String),
    /// The disk is full, the file is locked, or the like.
    #[error("{0}")]
    Sqlite(rusqlite::Error),
}

impl From<rusqlite::Error> for Error {
    fn from(error: rusqlite::Error) -> Error {
        match error.sqlite_error_code() {
            Some(ErrorCode::NotADatabase) => Error::Foreign,
            Some(ErrorCode::DatabaseCorrupt) => Error::Damaged(error.to_string()),
            _ => Error::Sqlite(error),
        }
    }
}

impl Error {
    /// Whether a write has failed for want of room.
    pub fn is_disk_full(&self) -> bool {
        matches!(self, Error::Sqlite(cause) if cause.sqlite_error_code() == Some(ErrorCode::DiskFull))
    }

    pub(crate) fn damaged(cause: impl ToString) -> Error {
        Error::Damaged(cause.to_string())
    }
}
