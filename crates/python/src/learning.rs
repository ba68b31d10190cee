//! What `narabe.env` and `narabe.batch` are made of.

use std::sync::Mutex;

use narabe_rules::Color;
use pyo3::exceptions::{PyIndexError, PyRuntimeError};
use pyo3::prelude::*;
use pyo3::types::PyByteArray;

use crate::arguments::{count, words};
use crate::errors::{bad, illegal};
use crate::game::Game;
use crate::rules::Rules;

const MOST_GAMES: u64 = 1 << 16;

pub(crate) type Bytes<'py> = Bound<'py, PyByteArray>;

#[pyclass(module = "narabe._narabe", frozen)]
pub(crate) struct Encoding(narabe_env::Encoding);

#[pymethods]
impl Encoding {
    #[new]
    fn new(rules: Rules) -> Encoding {
        Encoding(narabe_env::Encoding::new(rules.0))
    }

    #[getter]
    fn planes(&self) -> Vec<&'static str> {
        self.0.planes()
    }

    #[getter]
    fn moves(&self) -> Vec<String> {
        words(self.0.moves())
    }

    /// For pickle, with which environments are sent to other processes.
    fn __getnewargs__(&self) -> (Rules,) {
        (Rules(*self.0.rules()),)
    }

    fn observe<'py>(&self, py: Python<'py>, game: &Game, is_black: bool) -> Bytes<'py> {
        let viewer = if is_black { Color::Black } else { Color::White };
        PyByteArray::new(py, &self.0.observe(&game.0, viewer))
    }

    fn mask<'py>(&self, py: Python<'py>, game: &Game) -> Bytes<'py> {
        PyByteArray::new(py, &self.0.mask(&game.0))
    }
}

#[pyclass(module = "narabe._narabe", frozen)]
pub(crate) struct Batch {
    encoding: narabe_env::Encoding,
    games: usize,
    batch: Mutex<narabe_env::Batch>,
}

#[pymethods]
impl Batch {
    #[new]
    fn new(py: Python, encoding: &Encoding, games: i64, seed: u64) -> PyResult<Batch> {
        let games = count("games", games, MOST_GAMES)? as usize;
        let encoding = encoding.0.clone();
        let batch = py.detach(|| narabe_env::Batch::new(encoding.clone(), games, seed));
        Ok(Batch { encoding, games, batch: batch.into() })
    }

    fn reset(&self, py: Python, seed: Option<u64>) -> PyResult<()> {
        self.with_batch(py, |batch| batch.reset(seed))
    }

    /// Takes an int64 for each game, and gives the rewards as float32 and which games have ended.
    fn step<'py>(&self, py: Python<'py>, actions: &[u8]) -> PyResult<(Bytes<'py>, Bytes<'py>)> {
        let actions: Vec<i64> =
            actions.as_chunks().0.iter().map(|&bytes| i64::from_ne_bytes(bytes)).collect();
        if actions.len() != self.games {
            return Err(bad("actions")(format!("give one for each of the {} games", self.games)));
        }
        let outcomes = self.with_batch(py, |batch| batch.step(&actions))?.map_err(illegal)?;
        let rewards = outcomes.iter().flat_map(|outcome| outcome.reward.to_ne_bytes());
        let ends = outcomes.iter().map(|outcome| outcome.terminated.into());
        Ok((array(py, rewards), array(py, ends)))
    }

    /// The planes, the masks, and the index of each colour to move.
    fn observe<'py>(&self, py: Python<'py>) -> PyResult<(Bytes<'py>, Bytes<'py>, Bytes<'py>)> {
        let length = self.games * self.encoding.observation_bytes();
        let planes = PyByteArray::new_with(py, length, |bytes| {
            self.with_batch(py, |batch| batch.write_observations(bytes))
        })?;
        let masks = PyByteArray::new_with(py, self.games * self.encoding.moves().len(), |bytes| {
            self.with_batch(py, |batch| batch.write_masks(bytes))
        })?;
        let movers: Vec<Color> = self.with_batch(py, |batch| batch.to_move().collect())?;
        Ok((planes, masks, array(py, movers.iter().map(|color| color.index() as u8))))
    }

    /// An int64 for each game.
    fn sample<'py>(&self, py: Python<'py>) -> PyResult<Bytes<'py>> {
        let actions = self.with_batch(py, narabe_env::Batch::sample)?;
        Ok(array(py, actions.into_iter().flat_map(i64::to_ne_bytes)))
    }

    fn game(&self, py: Python, index: i64) -> PyResult<Game> {
        let game = self.with_batch(py, |batch| batch.game(index.try_into().ok()?).cloned())?;
        let missing = || PyIndexError::new_err(format!("give a game from 0 to {}", self.games - 1));
        game.map(Game).ok_or_else(missing)
    }
}

impl Batch {
    /// Works without the GIL.
    fn with_batch<T: Send>(
        &self,
        py: Python,
        work: impl FnOnce(&mut narabe_env::Batch) -> T + Send,
    ) -> PyResult<T> {
        let busy = |_| PyRuntimeError::new_err("the batch is busy: give each thread its own");
        py.detach(|| Ok(work(&mut *self.batch.try_lock().map_err(busy)?)))
    }
}

pub(crate) fn array(py: Python<'_>, bytes: impl Iterator<Item = u8>) -> Bytes<'_> {
    PyByteArray::new(py, &bytes.collect::<Vec<u8>>())
}
