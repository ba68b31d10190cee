//! What the Python package, which runs this program inside itself, needs of it. No part is stable.

use std::sync::OnceLock;

use narabe_cluster::{Connect, OwnProgram};

/// The process that the program runs in.
pub struct Host {
    /// How to start another `narabe`.
    pub program: OwnProgram,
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
pub(crate) fn own_program() -> std::io::Result<OwnProgram> {
    match HOST.get() {
        Some(host) => Ok(host.program.clone()),
        None => {
            std::env::current_exe().map(|file| OwnProgram { command: vec![(&file).into()], file })
        }
    }
}
