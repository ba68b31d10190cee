use std::collections::BTreeMap;
use std::iter::successors;

use narabe_diagram::{Diagram, Style};
use narabe_formats::{Mark, NodeId, Step, advance};
use pyo3::prelude::*;

use crate::arguments::Place;
use crate::errors::illegal;
use crate::game::Game;
use crate::record::Record;

const SHAPES: [(&str, Mark); 4] = [
    ("triangle", Mark::Triangle),
    ("square", Mark::Square),
    ("circle", Mark::Circle),
    ("cross", Mark::Cross),
];

/// A place in a record's tree: a move, its notes, and the moves that can follow.
#[pyclass(module = "narabe", frozen)]
pub(crate) struct Node {
    record: Py<Record>,
    id: NodeId,
}

#[pymethods]
impl Node {
    /// The move, or the step of the opening protocol. The root has none.
    #[getter(r#move)]
    fn action(&self, py: Python) -> Option<String> {
        self.read(py, |node| Some(node.step?.action().to_string()))
    }

    /// Whose stone or pass it is, if it is one.
    #[getter]
    fn color(&self, py: Python) -> Option<String> {
        self.read(py, |node| Some(node.as_move()?.1.to_string()))
    }

    /// The comment. It can be set.
    #[getter]
    fn comment(&self, py: Python) -> String {
        self.read(py, |node| node.notes().comment.clone())
    }

    #[setter]
    fn set_comment(&self, py: Python, comment: &str) -> PyResult<()> {
        let comment = comment.replace("\r\n", "\n").replace('\r', "\n");
        self.record.try_borrow_mut(py)?.content.tree[self.id].notes_mut().comment = comment;
        Ok(())
    }

    /// By point: `"triangle"`, `"square"`, `"circle"`, `"cross"` or a label. This is a copy, so
    /// change them by setting them all.
    #[getter]
    fn marks(&self, py: Python) -> BTreeMap<String, String> {
        let name = |mark: Mark| match mark {
            Mark::Label(label) => label,
            _ => SHAPES.iter().filter(|shape| shape.1 == mark).map(|shape| shape.0).collect(),
        };
        let marks = self.read(py, |node| node.notes().marks.clone());
        marks.into_iter().map(|(point, mark)| (point.to_string(), name(mark))).collect()
    }

    #[setter]
    fn set_marks(&self, py: Python, marks: BTreeMap<String, String>) -> PyResult<()> {
        let content = &mut self.record.try_borrow_mut(py)?.content;
        let read = |(point, name): (String, String)| {
            let shape = SHAPES.into_iter().find(|shape| shape.0 == name).map(|shape| shape.1);
            Ok((Place::Text(point).on(content.rules.size())?, shape.unwrap_or(Mark::Label(name))))
        };
        let marks = marks.into_iter().map(read).collect::<PyResult<_>>()?;
        content.tree[self.id].notes_mut().marks = marks;
        Ok(())
    }

    /// The node before this one, unless this is the root.
    #[getter]
    fn parent(&self, py: Python) -> Option<Node> {
        self.record.borrow(py).content.tree.parent(self.id).map(|id| self.at(py, id))
    }

    /// The nodes that can follow; the first is the main line.
    #[getter]
    fn variations(&self, py: Python) -> Vec<Node> {
        self.record.borrow(py).content.tree.children(self.id).map(|id| self.at(py, id)).collect()
    }

    /// Adds a line of moves after this node, as far as it is not there, and returns its last node.
    #[pyo3(signature = (*moves))]
    fn add_variation(&self, py: Python, moves: Vec<Place>) -> PyResult<Node> {
        let mut game = self.game(py)?;
        let before = game.0.actions().count();
        game.push(moves)?;
        let undone = (before..game.0.actions().count())
            .filter_map(|_| Some(Step::new(game.0.undo()?, game.0.to_move())));
        let tree = &mut self.record.try_borrow_mut(py)?.content.tree;
        let last = undone.collect::<Vec<_>>().into_iter().rev().fold(self.id, |id, step| {
            let known = tree.children(id).find(|&child| tree[child].step == Some(step));
            known.unwrap_or_else(|| tree.add(id, Some(step)))
        });
        Ok(self.at(py, last))
    }

    /// The position after this node.
    fn game(&self, py: Python) -> PyResult<Game> {
        let content = &self.record.borrow(py).content;
        let mut game = content.empty_board();
        let mut number = 1;
        for id in self.path(content) {
            advance(&mut game, &content.tree, id, number).map_err(illegal)?;
            number += usize::from(content.tree[id].as_move().is_some());
        }
        Ok(Game(game))
    }

    fn _repr_svg_(&self, py: Python) -> Option<String> {
        let game = self.game(py).ok()?;
        let content = &self.record.borrow(py).content;
        let line: Vec<_> = self.path(content).map(|id| &content.tree[id]).collect();
        Some(Diagram::after(&game.0, &line, true).to_svg(Style::Stones))
    }

    fn __eq__(&self, other: &Node) -> bool {
        self.record.is(&other.record) && self.id == other.id
    }

    fn __repr__(&self, py: Python) -> String {
        format!("<Node: {}>", self.action(py).as_deref().unwrap_or("no move"))
    }
}

impl Node {
    pub(crate) fn new(record: Py<Record>, id: NodeId) -> Node {
        Node { record, id }
    }

    fn at(&self, py: Python, id: NodeId) -> Node {
        Node::new(self.record.clone_ref(py), id)
    }

    fn read<T>(&self, py: Python, get: impl FnOnce(&narabe_formats::Node) -> T) -> T {
        get(&self.record.borrow(py).content.tree[self.id])
    }

    /// From the root to here.
    fn path(&self, content: &narabe_formats::Record) -> impl Iterator<Item = NodeId> + use<> {
        let back: Vec<_> = successors(Some(self.id), |&id| content.tree.parent(id)).collect();
        back.into_iter().rev()
    }
}
