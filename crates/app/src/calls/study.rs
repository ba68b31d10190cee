//! A tree of variations that is saved as it is changed.

use narabe_book::Book;
use narabe_database::{Branch, Database, Study};
use narabe_formats::{Node, Record, Step, tag};
use narabe_rules::{Color, Game, Point, Status, Symmetry};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::analysis::Known;
use super::review::ReviewView;
use super::tree::{self, TreeNode};
use crate::Event;
use crate::api::Call;
use crate::board::{Board, Sign};
use crate::context::Context;
use crate::position::{self, Position};
use crate::problem::{Answer, Code, Problem};

pub(super) const KIND: &str = "study";
const MAX_TEXT_BYTES: usize = 1 << 16;
const MAX_ACTIONS: usize = 2000;

#[derive(Default, Serialize, Deserialize)]
pub(super) struct State {
    /// It goes up with every change.
    #[serde(default)]
    pub(super) version: u64,
    pub(super) review: Option<ReviewView>,
}

pub(super) fn find(database: &Database, id: i64, kind: &str) -> Answer<Study> {
    database.study(id)?.filter(|study| study.kind == kind).ok_or(Problem::missing(kind))
}

pub(super) fn state_of<T: DeserializeOwned>(study: &Study) -> Answer<T> {
    serde_json::from_str(&study.state)
        .map_err(|cause| Problem::new(Code::Failed, format!("the library is damaged: {cause}")))
}

pub(super) fn to_state(state: &impl Serialize) -> Answer<String> {
    serde_json::to_string(state).map_err(|cause| Problem::new(Code::Failed, cause))
}

/// The nodes from the root to one, and the game there. Moves after the game's end change nothing.
pub(super) fn reach(database: &Database, study: &Study, node: i64) -> Answer<(Vec<Branch>, Game)> {
    let path = Some(database.path(study, node)?)
        .filter(|path| !path.is_empty())
        .ok_or(Problem::missing("move"))?;
    let game = study.line(&path).position_after(usize::MAX)?.1;
    Ok((path, game))
}

#[derive(Serialize, TS)]
pub(crate) struct Place {
    id: i64,
    node: i64,
}

/// A game opens at its end, a tree at its start, unless a number of moves is given.
pub(super) fn add(context: &Context, record: &Record, after: Option<usize>) -> Answer<Place> {
    let usual = if record.tree.has_variations() { 0 } else { usize::MAX };
    let node = record.position_after(after.unwrap_or(usual)).map_or(0, |(line, _)| line.len() - 1);
    let id = context.database()?.add_study(record, KIND, &to_state(&State::default())?)?.id;
    context.notify(Event::Changed { id, version: 0 });
    Ok(Place { id, node: node as i64 })
}

#[derive(Deserialize, TS)]
#[serde(tag = "from", rename_all = "lowercase")]
pub(crate) enum NewStudy {
    Position {
        position: Position,
    },
    /// A copy of a game that was played here.
    Game {
        id: i64,
    },
    /// A game of the database, turned to match a position that it reached.
    Database {
        id: i64,
        position: Option<Position>,
    },
}

impl Call for NewStudy {
    type Reply = Place;
    type Update = ();

    fn run(self, context: &Context) -> Answer<Place> {
        let database = context.database()?;
        match self {
            NewStudy::Position { position } => {
                add(context, &Record::from_game(&position.game()?), None)
            }
            NewStudy::Game { id } => {
                add(context, &database.record(&find(&database, id, super::play::KIND)?)?, None)
            }
            NewStudy::Database { id, position } => {
                let readings = position
                    .map(|position| super::library::readings(&database, &position))
                    .transpose()?;
                let found = database
                    .game(id, &readings.unwrap_or_default())?
                    .ok_or(Problem::missing("game"))?;
                add(context, &found.record, found.reached_at)
            }
        }
    }
}

#[derive(Deserialize, TS)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub(crate) enum Change {
    /// Follows the moves that the tree has, and adds the others.
    Play {
        actions: Vec<String>,
    },
    /// `before` is the comment that was edited. If it is no longer there, the edit is refused.
    Comment {
        text: String,
        before: String,
    },
    Mark {
        point: String,
        sign: Option<Sign>,
    },
    Rename {
        title: String,
        before: String,
    },
    Remove,
    /// Makes the line to this node the main one.
    Promote,
    Rotate,
    Mirror,
    /// Removes the stored values of this position and of its moves.
    Forget,
}

/// Shows a node, or the one that a change there leads to.
#[derive(Deserialize, TS)]
pub(crate) struct InStudy {
    id: i64,
    node: i64,
    /// The one that the change was made on. If the study has changed since, the change is refused,
    /// unless it is of a text, which names what it replaces.
    version: u64,
    change: Option<Change>,
}

#[derive(Serialize, TS)]
pub(crate) struct StudyView {
    id: i64,
    node: i64,
    version: u64,
    title: String,
    players: [String; 2],
    board: Board,
    comment: String,
    tree: Vec<TreeNode>,
    /// What earlier analysis found here, and after each move; all for the side to move here.
    known: Option<Known>,
    known_moves: Vec<(String, Known)>,
    review: Option<ReviewView>,
    /// The last proof that was made of this position.
    proof: Option<i64>,
}

impl StudyView {
    fn new(database: &Database, id: i64, node: i64) -> Answer<StudyView> {
        let study = find(database, id, KIND)?;
        let State { version, review } = state_of(&study)?;
        let (path, game) = reach(database, &study, node)?;
        let known = Book(database).known(&game)?;
        let known_moves =
            known.moves.iter().map(|&(point, entry)| (point.to_string(), entry.into()));
        Ok(StudyView {
            id,
            node,
            version,
            title: title(&study).into(),
            players: Color::ALL.map(|color| study.header.player(color).unwrap_or_default().into()),
            board: Board::after(&game, &path.iter().map(|branch| &branch.node).collect::<Vec<_>>()),
            comment: path[path.len() - 1].node.notes().comment.clone(),
            tree: tree::around(database, &study, &path)?,
            known: known.own.map(Known::from),
            known_moves: known_moves.collect(),
            proof: database.proof_of(&game)?,
            review,
        })
    }
}

impl Call for InStudy {
    type Reply = StudyView;
    type Update = ();

    fn run(self, context: &Context) -> Answer<StudyView> {
        let InStudy { id, node, version, change } = self;
        let database = context.database()?;
        let Some(change) = change else {
            return database.read_transaction(|| StudyView::new(&database, id, node));
        };
        let view = database.write_transaction(|| {
            let mut study = find(&database, id, KIND)?;
            let mut state: State = state_of(&study)?;
            let is_text = matches!(change, Change::Comment { .. } | Change::Rename { .. });
            if state.version != version && !is_text {
                return Err(Problem::stale());
            }
            let is_play = matches!(change, Change::Play { .. });
            let next = apply(&database, &mut study, &mut state, node, change)?;
            // Following moves that the tree has is no change.
            if !is_play || find(&database, id, KIND)?.nodes != study.nodes {
                state.version += 1;
                study.state = to_state(&state)?;
                database.update_study(&study)?;
            }
            StudyView::new(&database, id, next)
        })?;
        if view.version != version {
            context.notify(Event::Changed { id, version: view.version });
        }
        Ok(view)
    }
}

fn title(study: &Study) -> &str {
    study.header.tags.get(tag::NAME).unwrap_or_default()
}

/// A text's new content, if it is still as the editor found it (compare-and-swap).
fn edited(stored: &str, before: &str, text: String) -> Answer<String> {
    if text.len() > MAX_TEXT_BYTES {
        Err(Problem::bad_input(format_args!("a text may have {MAX_TEXT_BYTES} bytes")))
    } else if stored != before {
        Err(Problem::stale())
    } else {
        Ok(text.replace(['\r', '\0'], ""))
    }
}

/// Writes the nodes, and gives the one to show next. The caller writes the header and the state.
fn apply(
    database: &Database,
    study: &mut Study,
    state: &mut State,
    node: i64,
    change: Change,
) -> Answer<i64> {
    let (mut path, game) = reach(database, study, node)?;
    let mut own = path.pop().expect("a path has its node");
    match change {
        Change::Play { actions } => return play(database, study, node, game, &actions),
        Change::Comment { text, before } => {
            own.node.notes_mut().comment = edited(&own.node.notes().comment, &before, text)?;
            database.set_node(study, &own)?;
        }
        Change::Mark { point, sign } => {
            let on_board = |&point: &Point| game.rules().size().contains(point);
            let point = point.parse().ok().filter(on_board).ok_or(Problem::missing("point"))?;
            let marks = &mut own.node.notes_mut().marks;
            marks.retain(|mark| mark.0 != point);
            marks.extend(sign.map(|sign| (point, sign.into())));
            database.set_node(study, &own)?;
        }
        Change::Rename { title: text, before } => {
            let text = edited(title(study), &before, text)?;
            study.header.tags.set(tag::NAME, &text);
        }
        Change::Remove => {
            rearrange(database, study, state, |study| database.remove_node(study, node))?;
            return Ok(path.last().map_or(node, |parent| parent.id));
        }
        Change::Promote => rearrange(database, study, state, |study| {
            path.iter().chain([&own]).try_for_each(|branch| database.promote_node(study, branch.id))
        })?,
        Change::Rotate | Change::Mirror => {
            let symmetry = symmetry(&game, matches!(change, Change::Rotate));
            database.change_nodes(study, |node| node.turn(symmetry))?;
            // Its lines name the points as they were.
            state.review = None;
        }
        Change::Forget => Book(database).forget(&game)?,
    }
    Ok(node)
}

/// A result and a review are of the main line, and go when it does.
fn rearrange(
    database: &Database,
    study: &mut Study,
    state: &mut State,
    change: impl FnOnce(&Study) -> Result<(), narabe_database::Error>,
) -> Answer<()> {
    let end = |study: &Study| {
        database.line_through(study, 0).map(|mut line| line.pop().map(|last| last.id))
    };
    let before = end(study)?;
    change(study)?;
    if end(study)? != before {
        study.header.result = Status::Ongoing;
        state.review = None;
    }
    Ok(())
}

fn play(
    database: &Database,
    study: &Study,
    mut node: i64,
    mut game: Game,
    actions: &[String],
) -> Answer<i64> {
    if actions.len() > MAX_ACTIONS {
        return Err(Problem::bad_input(format_args!("a line may have {MAX_ACTIONS} actions")));
    }
    for word in actions {
        let color = game.to_move();
        let step = Some(Step::new(position::play(&mut game, word)?, color));
        let known = database
            .children(study, node, u32::MAX)?
            .into_iter()
            .find(|child| child.node.step == step);
        node = known.map_or_else(|| database.add_node(study, node, Node::new(step)), Ok)?.id;
    }
    Ok(node)
}

/// Left and right exchanged; or a quarter turn to the right, and where the board has none, a half.
fn symmetry(game: &Game, rotates: bool) -> Symmetry {
    let all: Vec<Symmetry> = Symmetry::of(game.rules()).collect();
    let size = game.rules().size();
    let corner = |right: usize, top: usize| {
        Point::new(right * (size.width() - 1), top * (size.height() - 1))
    };
    let turns = |symmetry: &&Symmetry| {
        [corner(0, 0), corner(0, 1)].map(|point| point.map(|point| symmetry.apply(point)))
            == [corner(0, 1), corner(1, 1)]
    };
    *if rotates { all.iter().find(turns).or(all.last()) } else { all.get(1) }.unwrap_or(&all[0])
}
