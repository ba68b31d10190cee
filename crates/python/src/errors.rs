//! The package's exceptions.

use std::fmt::Display;
use std::io;
use std::path::Path;

use narabe_files::Cause;
use pyo3::exceptions::{PyFileExistsError, PyOSError, PyValueError};
use pyo3::{PyErr, create_exception};

create_exception!(
    narabe,
    InputError,
    PyValueError,
    "An argument or a file is not understood. The message names the place and the cause."
);
create_exception!(narabe, IllegalMoveError, InputError, "A move cannot be read or played.");
create_exception!(narabe, InvalidProofError, InputError, "A proof is damaged, or does not hold.");

pub(crate) fn bad_input(cause: impl Display) -> PyErr {
    InputError::new_err(cause.to_string())
}

pub(crate) fn bad<E: Display>(argument: &str) -> impl Fn(E) -> PyErr {
    move |cause| bad_input(format_args!("{argument}: {cause}"))
}

pub(crate) fn illegal(cause: impl Display) -> PyErr {
    IllegalMoveError::new_err(cause.to_string())
}

/// An output that is refused, or cannot be written.
pub(crate) fn unwritten(error: narabe_files::Error) -> PyErr {
    match error.cause {
        Cause::Unusable(cause) | Cause::Write(cause) => bad_file(&error.path)(cause),
        Cause::Exists(_) => {
            PyFileExistsError::new_err(format!("{error}; overwrite=True replaces it"))
        }
        _ => PyOSError::new_err(error.to_string()),
    }
}

/// Of the class that Python's own `open` would raise, such as `FileNotFoundError`.
pub(crate) fn bad_file(path: &Path) -> impl Fn(io::Error) -> PyErr {
    move |cause| match (cause.kind(), cause.raw_os_error().filter(|_| cfg!(unix))) {
        (io::ErrorKind::InvalidData, _) => bad_input(format_args!("{}: {cause}", path.display())),
        (_, Some(number)) => {
            let text = cause.to_string().replace(&format!(" (os error {number})"), "");
            PyOSError::new_err((number, text, path.as_os_str().to_owned()))
        }
        (kind, None) => io::Error::new(kind, format!("{}: {cause}", path.display())).into(),
    }
}
