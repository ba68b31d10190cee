//! The flag `--ray`.

use clap::Args;
use narabe_cluster::Cluster;

use crate::failure::{Failure, Outcome};
use crate::host::HOST;

#[derive(Args)]
pub(crate) struct RayFlag {
    /// Work on the Ray cluster at this address, such as 10.0.0.5:6379; with none, on a local one
    #[arg(long, value_name = "ADDRESS", num_args = 0..=1, default_missing_value = "")]
    ray: Option<String>,
}

impl RayFlag {
    pub(crate) fn cluster(&self) -> Outcome<Option<Cluster<'_>>> {
        match (&self.ray, HOST.get()) {
            (None, _) => Ok(None),
            (Some(address), Some(host)) => Ok(Some(Cluster { address, connect: host.connect })),
            (Some(_), None) => Err(Failure::bad_input(
                "--ray: it needs the `narabe` command of the Python package `narabe[ray]`",
            )),
        }
    }
}
