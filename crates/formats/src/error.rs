//! Why reading or writing stops.

use std::fmt::Display;
use std::io;

/// Why a file is not read to its end.
pub(crate) enum ReadError {
    /// The caller wants no more games.
    Cancelled,
    /// The file is no record.
    Foreign(&'static str),
    Broken(String),
}

impl ReadError {
    pub(crate) fn at_line(line: u64, cause: impl Display) -> ReadError {
        ReadError::Broken(format!("line {line}: {cause}"))
    }

    pub(crate) fn at_byte(byte: usize, cause: impl Display) -> ReadError {
        ReadError::Broken(format!("byte {byte}: {cause}"))
    }
}

impl From<io::Error> for ReadError {
    fn from(error: io::Error) -> ReadError {
        ReadError::Broken(error.to_string())
    }
}

/// Why a format cannot hold a game at all.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct CannotWrite(String);

impl CannotWrite {
    pub(crate) fn new(cause: impl Display) -> CannotWrite {
        CannotWrite(cause.to_string())
    }
}
