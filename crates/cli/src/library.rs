//! The flag `--db`.

use std::path::PathBuf;

use clap::Args;
use narabe_database::{Database, Error};

use crate::failure::{Failure, Outcome};
use crate::files;

#[derive(Args)]
pub(crate) struct DbFlag {
    /// The database; by default the app's library
    #[arg(long = "db", value_name = "FILE", default_value_os_t = files::usual_library())]
    pub(crate) path: PathBuf,
}

impl DbFlag {
    pub(crate) fn open(&self) -> Outcome<Database> {
        Database::open(&self.path).map_err(self.failure())
    }

    /// Opens it, or makes it.
    pub(crate) fn create(&self) -> Outcome<Database> {
        files::prepare_library(&self.path)?;
        Database::create(&self.path).map_err(self.failure())
    }

    pub(crate) fn failure(&self) -> impl Fn(Error) -> Failure {
        |error| match error {
            Error::Sqlite(_) => Failure::Failed(format!("{}: {error}", self.path.display())),
            _ => Failure::bad_file(&self.path, error),
        }
    }
}
