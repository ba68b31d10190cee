//! The programs `narabe` and `pbrain-narabe` inside Python, and the two ends of `--ray`.

use std::ffi::OsString;
use std::io::Write;
use std::process::ExitCode;

use narabe::host::Host;
use narabe_cluster::{OwnProgram, Pool, Resources};
use pyo3::call::PyCallArgs;
use pyo3::prelude::*;

use crate::errors::bad_input;
use crate::interrupt::interruptibly;

/// `command` starts another `narabe`, to be an engine in a match.
#[pyfunction]
pub(crate) fn run_narabe(
    py: Python,
    command: Vec<OsString>,
    arguments: Vec<OsString>,
) -> PyResult<u8> {
    Host { program: own_program(py, command)?, connect }.install();
    Ok(py.detach(|| finish(narabe::run(["narabe".into()].into_iter().chain(arguments)))))
}

#[pyfunction]
pub(crate) fn run_pbrain(py: Python, arguments: Vec<OsString>) -> u8 {
    py.detach(|| finish(narabe_pbrain::run(narabe_pbrain::Program::Narabe, &arguments)))
}

/// Does one task of a job, on a worker.
#[pyfunction]
pub(crate) fn work(
    py: Python,
    command: Vec<OsString>,
    job: &[u8],
    task: &str,
) -> PyResult<Vec<u8>> {
    let own = own_program(py, command)?;
    interruptibly(py, |stop| narabe_cluster::work(job, task, &own, stop).map_err(bad_input))
}

/// The command runs Python, and narabe's code is this module.
fn own_program(py: Python, command: Vec<OsString>) -> PyResult<OwnProgram> {
    Ok(OwnProgram { command, file: py.import("narabe._narabe")?.getattr("__file__")?.extract()? })
}

/// Does what Rust's own `main` would on its way out. A status tells its number only by comparison.
fn finish(status: ExitCode) -> u8 {
    let _ = std::io::stdout().flush();
    (0..=u8::MAX).find(|&number| ExitCode::from(number) == status).unwrap_or(1)
}

/// A `narabe._cluster.Pool`.
struct RayPool(Py<PyAny>);

fn connect(address: &str, job: &[u8], needs: Resources) -> Result<Box<dyn Pool>, String> {
    in_python(|py| {
        let arguments = (address, job, needs.cores, needs.memory);
        let pool = py.import("narabe._cluster")?.call_method1("Pool", arguments)?;
        Ok(Box::new(RayPool(pool.unbind())) as _)
    })
}

fn in_python<T>(work: impl FnOnce(Python) -> PyResult<T>) -> Result<T, String> {
    Python::attach(|py| work(py).map_err(|error| error.value(py).to_string()))
}

impl RayPool {
    fn call<T>(&self, method: &str, arguments: impl for<'py> PyCallArgs<'py>) -> Result<T, String>
    where
        T: for<'py> FromPyObjectOwned<'py>,
    {
        in_python(|py| self.0.call_method1(py, method, arguments)?.extract(py).map_err(Into::into))
    }
}

impl Pool for RayPool {
    fn has_room(&mut self) -> Result<bool, String> {
        self.call("has_room", ())
    }

    fn submit(&mut self, task: &str) -> Result<(), String> {
        self.call::<Py<PyAny>>("submit", (task,)).map(drop)
    }

    fn collect(&mut self) -> Result<Option<(String, Vec<u8>)>, String> {
        self.call("collect", ())
    }
}

impl Drop for RayPool {
    fn drop(&mut self) {
        // The results are already saved, and Ray ends the tasks of a driver that is gone.
        let _ = self.call::<Py<PyAny>>("close", ());
    }
}
