//! What the Python package, which runs this program inside itself, needs of it. No part is stable.

use std::ffi::OsString;
use std::sync::OnceLock;

use narabe_rules::Game;

use crate::board::Drawing;
pub use crate::cluster::{Pool, work};
pub use crate::flags::{parse_memory, parse_time};
pub use crate::proofs::{default_threads, describe as describe_proof};

/// Joins the cluster at an address, for a job whose tasks each need so many cores.
pub type Connect = fn(address: &str, job: &[u8], cores: usize) -> Result<Box<dyn Pool>, String>;

/// The process that the program runs in.
pub struct Host {
    /// The program and the first arguments that start another `narabe`.
    pub command: Vec<OsString>,
    /// What `--ray` calls.
    pub connect: Connect,
}

pub(crate) static HOST: OnceLock<Host> = OnceLock::new();

impl Host {
    /// Only the first host of a process counts.
    pub fn install(self) {
        let _ = HOST.set(self);
    }
}

/// How to start this program again.
pub(crate) fn own_command() -> std::io::Result<Vec<OsString>> {
    match HOST.get() {
        Some(host) => Ok(host.command.clone()),
        None => Ok(vec![std::env::current_exe()?.into()]),
    }
}

/// The board as text, without colours.
pub fn draw(game: &Game) -> String {
    anstream::adapter::strip_str(&Drawing { game, hints: &[] }.to_string()).to_string()
}
