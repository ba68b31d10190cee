use std::fs::File;
use std::io::Read;
use std::path::PathBuf;
use std::sync::atomic::Ordering::Relaxed;

use narabe_files::{Plan, Replaces};
use narabe_proof::{CheckOptions, CheckedProof, Flaw, MAX_FILE_BYTES};
use pyo3::prelude::*;
use pyo3::types::PyType;

use crate::arguments::{self, Memory};
use crate::errors::{InvalidProofError, bad_file, unwritten};
use crate::game::Game;
use crate::interrupt::interruptibly;

/// A claim about a position, with the strategies that bear it out.
///
/// `Proof(data)` reads the bytes that `bytes(proof)` gives. Reading a proof does not check it:
/// `verify` does.
#[pyclass(module = "narabe", frozen)]
pub(crate) struct Proof(pub(crate) narabe_proof::Proof);

#[pymethods]
impl Proof {
    #[new]
    fn new(py: Python, data: &[u8]) -> PyResult<Proof> {
        let damaged = |cause| InvalidProofError::new_err(format!("not valid: {cause}"));
        py.detach(|| narabe_proof::Proof::from_bytes(data)).map(Proof).map_err(damaged)
    }

    /// Reads a proof's file.
    #[staticmethod]
    fn load(py: Python, path: PathBuf) -> PyResult<Proof> {
        let mut bytes = vec![];
        let most = MAX_FILE_BYTES as u64 + 1;
        py.detach(|| {
            let read = File::open(&path).and_then(|file| file.take(most).read_to_end(&mut bytes));
            read.map_err(bad_file(&path))?;
            let damaged = |cause| {
                InvalidProofError::new_err(format!("{}: not valid: {cause}", path.display()))
            };
            narabe_proof::Proof::from_bytes(&bytes).map(Proof).map_err(damaged)
        })
    }

    /// Writes the file that `narabe verify` reads. It is whole or as it was, whatever happens.
    ///
    /// It replaces another proof. Any other file raises `FileExistsError`, unless `overwrite` is set.
    #[pyo3(signature = (path, *, overwrite = false))]
    fn save(&self, py: Python, path: PathBuf, overwrite: bool) -> PyResult<()> {
        let save = || Plan::new(overwrite).output(&path, Replaces::Proof)?.write(self.0.to_bytes());
        py.detach(save).map_err(unwritten)
    }

    /// The position that the claim is about.
    #[getter]
    fn game(&self) -> Game {
        Game(self.0.game.clone())
    }

    /// What is claimed for the side to move: `"win"`, `"loss"` or `"draw"`.
    #[getter]
    fn result(&self) -> String {
        self.0.certificate.claim.to_string()
    }

    /// The colour that is claimed to win, unless the claim is a draw.
    #[getter]
    fn winner(&self) -> Option<String> {
        self.0.certificate.claim.winner(self.0.game.to_move()).map(|color| color.to_string())
    }

    fn _check(
        &self,
        py: Python,
        nodes: Option<i64>,
        threads: Option<i64>,
        memory: Memory,
    ) -> PyResult<u64> {
        let narabe_proof::Proof { game, certificate, .. } = self.0.clone();
        let most_steps = arguments::nodes(nodes)?;
        let threads = threads.map_or(Ok(arguments::cores()), arguments::threads)?;
        let memory = memory.read()?;
        interruptibly(py, |stop| {
            let may_go_on = &|_| !stop.load(Relaxed);
            let options = CheckOptions { threads, memory, most_steps, may_go_on };
            let checked = CheckedProof::new(game, certificate, options);
            let refusal =
                |flaw: Flaw| InvalidProofError::new_err(flaw.verdict("nodes allows more"));
            checked.map(|checked| checked.steps()).map_err(refusal)
        })
    }

    fn __bytes__(&self, py: Python) -> Vec<u8> {
        py.detach(|| self.0.to_bytes())
    }

    fn __str__(&self) -> String {
        narabe_app::describe_proof(&self.0)
    }

    fn __repr__(&self) -> String {
        format!("<Proof: {}>", self.__str__())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (Vec<u8>,)) {
        (py.get_type::<Proof>(), (self.__bytes__(py),))
    }
}
