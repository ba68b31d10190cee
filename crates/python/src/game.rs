use narabe_database::PositionKey;
use narabe_diagram::{MAX_PIXELS, Style};
use narabe_rules::{Color, End, Opening, Status, write_actions};
use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict, PyType};

use crate::arguments::{BoardSize, Place, count, named, words};
use crate::errors::{bad_input, illegal};
use crate::picture;
use crate::rules::{Rules, RulesOrName};

/// A position, the moves that led to it, and the rules that judge it.
///
/// The position is a list of moves such as `"h8 i9"`, or a set-up such as `"h8,i9/h9/w"`.
/// A point is its name, or `(column, row)` from 0: `"a1"` is `(0, 0)`, at the bottom left.
/// `game["h8"]` is `"black"`, `"white"` or `None`. `print(game)` shows the board as text, and a
/// notebook draws it.
#[pyclass(module = "narabe", eq, from_py_object)]
#[derive(Clone, PartialEq)]
pub(crate) struct Game(pub(crate) narabe_rules::Game);

/// A copy of a `Game`, or a position under the standard rules.
#[derive(FromPyObject)]
pub(crate) enum GameOrText<'py> {
    #[pyo3(annotation = "Game")]
    Game(PyRef<'py, Game>),
    #[pyo3(annotation = "str")]
    Text(String),
}

impl GameOrText<'_> {
    pub(crate) fn read(self) -> PyResult<narabe_rules::Game> {
        match self {
            GameOrText::Game(game) => Ok(game.0.clone()),
            GameOrText::Text(text) => Ok(Game::new(&text, RulesOrName::STANDARD, None, "none")?.0),
        }
    }
}

#[pymethods]
impl Game {
    #[new]
    #[pyo3(signature = (position = "", rules = RulesOrName::STANDARD, size = None, opening = "none"))]
    fn new(
        position: &str,
        rules: RulesOrName,
        size: Option<BoardSize>,
        opening: &str,
    ) -> PyResult<Game> {
        let rules = rules.sized(size)?;
        let opening = named("opening", opening)?;
        narabe_rules::Game::with_opening(rules, opening).map_err(bad_input)?;
        narabe_rules::Game::parse_with_opening(rules, opening, position).map(Game).map_err(illegal)
    }

    /// Plays moves, and steps of the opening protocol. If one is refused, none is played.
    #[pyo3(signature = (*moves))]
    pub(crate) fn push(&mut self, moves: Vec<Place>) -> PyResult<()> {
        let text = moves.into_iter().map(Place::text).collect::<PyResult<Vec<_>>>()?.join(" ");
        let before = self.0.actions().count();
        self.0.play_text(&text).map_err(|cause| {
            (before..self.0.actions().count()).for_each(|_| _ = self.0.undo());
            illegal(cause)
        })
    }

    /// Takes back the last move or step, and returns it.
    fn pop(&mut self) -> PyResult<String> {
        let last = self.0.undo().ok_or_else(|| PyIndexError::new_err("no move has been played"))?;
        Ok(last.to_string())
    }

    /// A game to change without changing this one.
    fn copy(&self) -> Game {
        self.clone()
    }

    /// Whether a move or a step can be played, and is no foul.
    fn is_legal(&self, r#move: Place) -> bool {
        let mut next = self.clone();
        let is_one = next.push(vec![r#move]).is_ok()
            && next.0.actions().count() == self.0.actions().count() + 1;
        is_one && !matches!(next.0.end(), Some(End::Foul(..)))
    }

    /// All that can be pushed, less the fouls. A pass is listed only if nothing else is legal.
    #[getter]
    fn legal_moves(&self) -> Vec<String> {
        words(self.0.legal_actions())
    }

    /// The points that the side to move must keep off, each with its reason.
    #[getter]
    fn banned<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let ban = |point| Some((format!("{point}"), self.0.ban(point)?.to_string()));
        self.0.board().empty_points().filter_map(ban).into_py_dict(py)
    }

    /// The colour of every stone, by its point.
    #[getter]
    fn stones<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let stones = self.0.board().stones();
        stones.map(|(point, color)| (point.to_string(), color.to_string())).into_py_dict(py)
    }

    /// The pairs that each colour has captured.
    #[getter]
    fn pairs<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        Color::ALL.map(|color| (color.to_string(), self.0.pairs(color))).into_py_dict(py)
    }

    /// The rule set, with its board.
    #[getter]
    fn rules(&self) -> Rules {
        Rules(*self.0.rules())
    }

    /// The name of the opening protocol.
    #[getter]
    fn opening(&self) -> String {
        self.0.opening().to_string()
    }

    /// The text that `Game` and the commands read, under the same rules and opening protocol.
    #[getter]
    pub(crate) fn position(&self) -> String {
        match self.recipe() {
            (start, _, actions) if start.is_empty() => actions,
            _ => self.0.to_set_up(),
        }
    }

    /// A 64-bit hash of the position, whatever the order of its moves: the rules, the stones, the
    /// turn, captures, a pass just made, the opening protocol's state and the result.
    #[getter]
    fn key(&self) -> u64 {
        PositionKey::of(&self.0).exact
    }

    /// Like `key`, and the same for the position's turned and mirrored images.
    #[getter]
    fn canonical_key(&self) -> u64 {
        PositionKey::of(&self.0).canonical
    }

    /// The stones and passes so far, without the steps of the opening protocol.
    #[getter]
    fn moves(&self) -> Vec<String> {
        words(self.0.moves())
    }

    /// The colour of the next stone: `"black"` or `"white"`.
    #[getter]
    fn to_move(&self) -> String {
        self.0.to_move().to_string()
    }

    /// The player who must act: `"A"`, who acts first in the game, or `"B"`.
    #[getter]
    fn actor(&self) -> String {
        self.0.actor().to_string()
    }

    /// The stones that the turn still has, the next one included.
    #[getter]
    fn stones_left(&self) -> usize {
        self.0.stones_left()
    }

    /// `"ongoing"`, `"black-wins"`, `"white-wins"` or `"draw"`.
    #[getter]
    fn status(&self) -> String {
        self.0.status().to_string()
    }

    /// The colour that has won, if one has.
    #[getter]
    fn winner(&self) -> Option<String> {
        if let Status::Won(color) = self.0.status() { Some(color.to_string()) } else { None }
    }

    /// The stones of the row that has won, if one has.
    #[getter]
    fn winning_row(&self) -> Vec<String> {
        words(self.0.winning_row())
    }

    /// Whether somebody has won, or it is a draw.
    fn is_over(&self) -> bool {
        self.0.status() != Status::Ongoing
    }

    /// The board as SVG, in the style `"stones"` or `"paper"`.
    #[pyo3(signature = (*, style = "stones", numbers = true))]
    fn svg(&self, style: &str, numbers: bool) -> PyResult<String> {
        Ok(picture::diagram(&self.0, numbers).to_svg(picture::style(style)?))
    }

    /// The board as a PNG file's bytes, so many pixels wide.
    #[pyo3(signature = (*, style = "stones", numbers = true, width = None))]
    fn png(&self, py: Python, style: &str, numbers: bool, width: Option<i64>) -> PyResult<Vec<u8>> {
        let width = width.map(|width| count("width", width, MAX_PIXELS.into())).transpose()?;
        let diagram = picture::diagram(&self.0, numbers);
        let style = picture::style(style)?;
        py.detach(|| diagram.to_png(style, width.map(|width| width as u32))).map_err(bad_input)
    }

    fn _repr_svg_(&self) -> String {
        picture::diagram(&self.0, true).to_svg(Style::Stones)
    }

    fn __getitem__(&self, point: Place) -> PyResult<Option<String>> {
        let stone = self.0.board().get(point.on(self.0.rules().size())?);
        Ok(stone.map(|color| color.to_string()))
    }

    fn __str__(&self) -> String {
        let diagram = narabe_diagram::TextDiagram { game: &self.0, hints: &[], has_colors: false };
        diagram.to_string().trim_end().into()
    }

    fn __repr__(&self) -> String {
        let opening = Some(self.recipe().1).filter(|&opening| opening != Opening::NONE);
        let opening = opening.map(|opening| format!(", opening='{opening}'")).unwrap_or_default();
        format!("Game('{}', {}{opening})", self.position(), self.rules().arguments())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, Arguments, String) {
        let (start, opening, actions) = self.recipe();
        (py.get_type::<Game>(), (start, self.rules(), None, opening.to_string()), actions)
    }

    fn __setstate__(&mut self, actions: &str) -> PyResult<()> {
        self.0.play_text(actions).map_err(illegal)
    }
}

type Arguments = (String, Rules, Option<usize>, String);

impl Game {
    /// The set-up, the opening protocol and the actions that make this game again.
    fn recipe(&self) -> (String, Opening, String) {
        let game = &self.0;
        let mut start = self.0.clone();
        while start.undo().is_some() {}
        let is_empty = start.to_set_up() == narabe_rules::Game::new(*game.rules()).to_set_up();
        let set_up = if is_empty { String::new() } else { start.to_set_up() };
        let actions = write_actions(game.actions());
        // A record may have broken off its opening protocol.
        match start.play_text(&actions) {
            Ok(()) if start == *game => (set_up, game.opening(), actions),
            _ => (game.to_text(), Opening::NONE, String::new()),
        }
    }
}
