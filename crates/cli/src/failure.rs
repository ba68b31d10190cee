//! How a command ends badly, and with what exit status.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use narabe_files::Cause;

pub(crate) type Outcome<T = ()> = Result<T, Failure>;

#[derive(Debug)]
pub(crate) enum Failure {
    /// The user can mend it. The message names the input, the place and the cause.
    BadInput(String),
    /// Bad input, of which the user has been told.
    Reported,
    /// The work could not be done.
    Failed(String),
    /// Nobody reads the output any more, which is no fault.
    ClosedPipe,
}

impl Failure {
    pub(crate) fn bad_input(cause: impl Display) -> Failure {
        Failure::BadInput(cause.to_string())
    }

    pub(crate) fn bad_file(path: &Path, cause: impl Display) -> Failure {
        Failure::BadInput(format!("{}: {cause}", path.display()))
    }

    pub(crate) fn interrupted() -> Failure {
        Failure::Failed("interrupted; the same command goes on from here".into())
    }

    pub(crate) fn report(self) -> ExitCode {
        let (status, message) = match self {
            Failure::BadInput(message) => (2, message),
            Failure::Failed(message) => (1, message),
            Failure::Reported => return ExitCode::from(2),
            Failure::ClosedPipe => return ExitCode::SUCCESS,
        };
        log(format_args!("error: {message}"));
        ExitCode::from(status)
    }
}

/// Writes a line to standard error, unless that is closed.
pub(crate) fn log(line: impl Display) {
    // In one piece, so that the lines of several processes do not mix.
    let _ = io::stderr().write_all(format!("{line}\n").as_bytes());
}

impl From<narabe_app::CannotProve> for Failure {
    fn from(cause: narabe_app::CannotProve) -> Failure {
        match cause {
            narabe_app::CannotProve::Flawed(_) => Failure::Failed(cause.to_string()),
            narabe_app::CannotProve::Shortest => {
                Failure::bad_input("--shortest: it needs --method vcf or vct")
            }
            _ => Failure::bad_input(cause),
        }
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Failure {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Failure::ClosedPipe,
            _ => Failure::Failed(error.to_string()),
        }
    }
}

impl From<serde_json::Error> for Failure {
    fn from(error: serde_json::Error) -> Failure {
        Failure::Failed(error.to_string())
    }
}

impl From<narabe_files::Error> for Failure {
    fn from(error: narabe_files::Error) -> Failure {
        match error.cause {
            Cause::Write(_) => Failure::Failed(error.to_string()),
            Cause::Exists(_) => Failure::BadInput(format!("{error}; --force overwrites it")),
            _ => Failure::bad_input(error),
        }
    }
}

impl From<narabe_arena::Error> for Failure {
    fn from(error: narabe_arena::Error) -> Failure {
        match error {
            narabe_arena::Error::File(error) => error.into(),
            _ => Failure::bad_input(error),
        }
    }
}

impl From<narabe_cluster::Error> for Failure {
    fn from(error: narabe_cluster::Error) -> Failure {
        use narabe_cluster::Error;
        match error {
            Error::Connect(cause) => Failure::BadInput(format!("--ray: {cause}")),
            Error::Pool(cause) => Failure::Failed(format!("--ray: {cause}")),
            Error::BadFile(cause) => Failure::BadInput(cause),
            Error::Merge(cause) => Failure::Failed(cause.to_string()),
            Error::File(error) => error.into(),
            Error::Arena(error) => error.into(),
            Error::Train(error) => error.into(),
        }
    }
}

impl From<narabe_train::Error> for Failure {
    fn from(error: narabe_train::Error) -> Failure {
        match error {
            narabe_train::Error::File(error) => error.into(),
            _ => Failure::bad_input(error),
        }
    }
}
