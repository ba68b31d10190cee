use std::collections::BTreeMap;

use narabe_diagram::{Diagram, Style};
use narabe_formats::{NodeId, Tags};
use narabe_rules::{Color, Opening, RuleSet, Status};
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict};

use crate::arguments::words;
use crate::errors::{bad, bad_input, illegal};
use crate::game::{Game, GameOrText};
use crate::node::Node;
use crate::rules::Rules;

/// A game or a library: a tree of moves with comments, and its tags.
///
/// `Record(game)` holds a game's moves, and `read` makes records from files. `str(record)` is SGF,
/// and a notebook draws the end of the main line.
#[pyclass(module = "narabe")]
pub(crate) struct Record {
    /// Without its tags.
    pub(crate) content: narabe_formats::Record,
    /// Facts by name, to read and to change: `"black"`, `"white"`, `"event"`, `"date"` and others.
    #[pyo3(get)]
    tags: Py<PyDict>,
}

#[pymethods]
impl Record {
    #[new]
    #[pyo3(signature = (game = None))]
    fn new(py: Python, game: Option<GameOrText>) -> PyResult<Record> {
        let record = match game {
            Some(game) => narabe_formats::Record::from_game(&game.read()?),
            None => narabe_formats::Record::new(RuleSet::STANDARD, Opening::NONE),
        };
        Record::of(py, record)
    }

    /// The rule set, with its board.
    #[getter]
    fn rules(&self) -> Rules {
        Rules(self.content.rules)
    }

    /// The name of the opening protocol.
    #[getter]
    fn opening(&self) -> String {
        self.content.opening.to_string()
    }

    /// `"black-wins"`, `"white-wins"`, `"draw"` or `"unknown"`. It can be set.
    #[getter]
    fn result(&self) -> String {
        self.content.result_name()
    }

    #[setter]
    fn set_result(&mut self, result: &str) -> PyResult<()> {
        self.content.result = match result {
            "black-wins" => Status::Won(Color::Black),
            "white-wins" => Status::Won(Color::White),
            "draw" => Status::Draw,
            "unknown" => Status::Ongoing,
            _ => return Err(bad("result")("give black-wins, white-wins, draw or unknown")),
        };
        Ok(())
    }

    /// The stones and passes of the main line.
    #[getter]
    fn moves(&self) -> Vec<String> {
        words(self.content.tree.moves())
    }

    /// The node before the first move.
    #[getter]
    fn root(this: Py<Record>) -> Node {
        Node::new(this, NodeId::ROOT)
    }

    /// The nodes of the main line, after the root.
    fn mainline(this: Bound<Record>) -> Vec<Node> {
        let node = |id| Node::new(this.clone().unbind(), id);
        this.borrow().content.tree.main_line().skip(1).map(node).collect()
    }

    /// The position after so many moves of the main line; by default, at its end.
    #[pyo3(signature = (moves = None))]
    fn game(&self, moves: Option<i64>) -> PyResult<Game> {
        let most = moves.map_or(Ok(usize::MAX), usize::try_from);
        let most = most.map_err(|_| bad("moves")("give a number of at least 0"))?;
        Ok(Game(self.content.position_after(most).map_err(illegal)?.1))
    }

    fn _repr_svg_(&self) -> Option<String> {
        let (line, game) = self.content.position_after(usize::MAX).ok()?;
        Some(Diagram::after(&game, &line, true).to_svg(Style::Stones))
    }

    // As SGF, so that a record equals its own file, in which marks stand in another order.
    fn __eq__(&self, py: Python, other: &Record) -> PyResult<bool> {
        Ok(self.__str__(py)? == other.__str__(py)?)
    }

    fn __str__(&self, py: Python) -> PyResult<String> {
        Ok(self.whole(py)?.to_sgf())
    }

    fn __repr__(&self) -> String {
        let narabe_formats::Record { rules, tree, .. } = &self.content;
        let size = rules.size();
        let moves = tree.moves().count();
        format!("<Record: {rules} on {size}, {moves} moves, {}>", self.result())
    }

    fn __getstate__(&self, py: Python) -> PyResult<String> {
        self.__str__(py)
    }

    fn __setstate__(&mut self, py: Python, sgf: &str) -> PyResult<()> {
        *self = Record::of(py, narabe_formats::Record::from_sgf(sgf).map_err(bad_input)?)?;
        Ok(())
    }
}

impl Record {
    pub(crate) fn of(py: Python, mut content: narabe_formats::Record) -> PyResult<Record> {
        let tags = std::mem::take(&mut content.tags).iter().into_py_dict(py)?.unbind();
        Ok(Record { content, tags })
    }

    pub(crate) fn whole(&self, py: Python) -> PyResult<narabe_formats::Record> {
        Ok(narabe_formats::Record { tags: self.read_tags(py)?, ..self.content.clone() })
    }

    /// A value such as a number or a date is taken as it prints.
    fn read_tags(&self, py: Python) -> PyResult<Tags> {
        let mut tags = Tags::default();
        for (name, value) in self.tags.extract::<BTreeMap<String, Bound<PyAny>>>(py)? {
            if !value.is_none() {
                tags.set(&name, value.str()?.to_str()?);
            }
        }
        Ok(tags)
    }
}
