//! What `narabe.selfplay` is made of.

use std::fs::File;
use std::path::PathBuf;

use narabe_train::{Games, Origin};
use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;

use crate::errors::{bad_file, bad_input};
use crate::rules::Rules;

/// The fields of `narabe.selfplay.Turn`.
type Turn = (String, String, &'static str, Option<f64>, Vec<(String, f64)>);

#[pyclass(module = "narabe._narabe", frozen)]
pub(crate) struct SelfPlayFile(Games);

#[pymethods]
impl SelfPlayFile {
    #[new]
    fn new(py: Python, path: PathBuf) -> PyResult<SelfPlayFile> {
        File::open(&path).map_err(bad_file(&path))?;
        py.detach(|| Games::load(&path)).map(SelfPlayFile).map_err(bad_input)
    }

    #[getter]
    fn rules(&self) -> Rules {
        Rules(self.0.rules)
    }

    fn __len__(&self) -> usize {
        self.0.records.len()
    }

    /// The number, the settings, Black's result and the turns.
    fn game(&self, index: usize) -> PyResult<(u32, Option<&str>, f32, Vec<Turn>)> {
        let record = self.0.records.get(index).ok_or_else(|| PyIndexError::new_err(index))?;
        let turns = record.turns.iter().map(fields).collect();
        Ok((record.number, self.0.settings(index), record.result(), turns))
    }
}

fn fields(turn: &narabe_train::Turn) -> Turn {
    let share = |win_rate: u16| f64::from(win_rate) / f64::from(u16::MAX);
    let (origin, win_rate) = match turn.origin {
        Origin::Opening => ("opening", None),
        Origin::Best => ("best", Some(share(turn.win_rate))),
        Origin::Random => ("random", Some(share(turn.win_rate))),
    };
    let others = turn.alternatives.iter();
    let others = others.map(|other| (other.point.to_string(), share(other.win_rate)));
    (turn.point.to_string(), turn.color.to_string(), origin, win_rate, others.collect())
}
