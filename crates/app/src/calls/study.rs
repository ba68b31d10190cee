//! The analysis board: a node of a tree of variations, which is saved as it is changed.

use narabe_book::Book;
use narabe_formats::{Record, tag};
use narabe_rules::Color;
use narabe_view::board::Board;
use narabe_view::moves::TreeNode;
use narabe_view::{Answer, Problem};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::analysis::Known;
use super::edit::{self, Change};
use super::review::ReviewView;
use super::source::{Opened, Source};
use super::state::{KIND, State, has_node, reach, state_of, to_state};
use super::tree;
use crate::api::Call;
use crate::{Caller, Event, Library};

/// The id of the study of a file's record, which the library has nowhere else. The same record opens
/// the same study.
pub(super) fn of_file(library: &Library, record: &Record) -> Answer<i64> {
    let database = library.database()?;
    let state = State::of(record);
    let origin = format!("file {}", state.taken_in);
    if let Some(known) = database.study_with("origin", &origin)? {
        return Ok(known.id);
    }
    let state = to_state(&State { origin: Some(origin), ..state })?;
    let id = database.add_study(record, KIND, &state)?.id;
    library.notify(Event::Changed { id, version: 0 });
    Ok(id)
}

/// Shows a node, or the one that a change there leads to.
#[derive(Deserialize, TS)]
pub(crate) struct InStudy {
    source: Source,
    /// Without it, the end of a game or the start of a tree.
    node: Option<i64>,
    /// The one that the change was made on. If the study has changed since, the change is refused,
    /// unless it is of a text, which names what it replaces.
    version: u64,
    change: Option<Change>,
}

/// Of the game that a study is of. A text is empty where it is not known.
#[derive(Serialize, TS)]
pub(crate) struct Facts {
    players: [String; 2],
    event: String,
    round: String,
    date: String,
    #[ts(type = r#""black-wins" | "white-wins" | "draw" | "unknown""#)]
    result: String,
}

impl Facts {
    fn of(record: &Record) -> Facts {
        let tag = |name| record.tags.get(name).unwrap_or_default().into();
        let event: String = tag(tag::EVENT);
        Facts {
            players: Color::ALL.map(|color| record.player(color).unwrap_or_default().into()),
            round: if event.is_empty() { String::new() } else { tag(tag::ROUND) },
            event,
            date: record.date().unwrap_or_else(|| tag(tag::DATE)),
            result: record.result_name(),
        }
    }
}

#[derive(Serialize, TS)]
pub(crate) struct StudyView {
    /// Null until the first edit.
    id: Option<i64>,
    node: i64,
    version: u64,
    title: String,
    facts: Facts,
    board: Board,
    comment: String,
    tree: Vec<TreeNode>,
    may_restore: bool,
    /// What earlier analysis found here, and after each move; all for the player who must act here.
    known: Option<Known>,
    known_moves: Vec<(String, Known)>,
    review: Option<ReviewView>,
    /// The last proof that was made of this position.
    proof: Option<i64>,
}

impl StudyView {
    fn new(opened: &Opened, node: i64) -> Answer<StudyView> {
        let Opened { library, study, .. } = opened;
        let State { version, mut review, deletions, .. } = state_of(study)?;
        let (path, game) = reach(opened.tree(), study, node)?;
        // A review is of one line, and is away for as long as a part of that is.
        if let Some(last) = review.as_ref().and_then(ReviewView::last_node)
            && !has_node(opened.tree(), study, last)?
        {
            review = None;
        }
        let known = Book(library).known(&game)?;
        let known_moves = known.moves.iter().flat_map(|known| {
            let points = known.actions.iter().filter_map(|action| action.point());
            points.filter_map(|point| Some((point.to_string(), known.entry?.into())))
        });
        Ok(StudyView {
            id: opened.id(),
            node,
            version,
            title: edit::title(study).into(),
            facts: Facts::of(&study.header),
            board: Board::after(&game, &path.iter().map(|branch| &branch.node).collect::<Vec<_>>()),
            comment: path[path.len() - 1].node.notes().comment.clone(),
            tree: tree::around(opened.tree(), study, &path)?,
            may_restore: !deletions.is_empty(),
            known: known.own.map(Known::from),
            known_moves: known_moves.collect(),
            proof: library.proof_of(&game)?,
            review,
        })
    }
}

impl InStudy {
    /// Does what needs no edit, and gives the node that it leads to.
    fn look(&self, opened: &Opened, node: i64) -> Answer<Option<i64>> {
        let game = || reach(opened.tree(), &opened.study, node).map(|reached| reached.1);
        match &self.change {
            None => Ok(Some(node)),
            Some(Change::Forget) => {
                Ok(Book(&opened.library).forget(&game()?).map(|()| Some(node))?)
            }
            Some(Change::Play { actions }) => {
                edit::follow(opened.tree(), &opened.study, node, game()?, actions, |_, _| Ok(None))
            }
            Some(_) => Ok(None),
        }
    }
}

impl Call for InStudy {
    type Reply = StudyView;
    type Update = ();

    fn run(self, library: &Library, _: Caller) -> Answer<StudyView> {
        let mut opened = Opened::new(library, &self.source)?;
        let mut node = self.node.unwrap_or(state_of::<State>(&opened.study)?.opens_at);
        if self.node.is_none() && !has_node(opened.tree(), &opened.study, node)? {
            node = 0;
        }
        match (self.look(&opened, node)?, self.change) {
            (Some(next), _) => node = next,
            (None, None) => {}
            (None, Some(change)) => {
                let is_text = matches!(change, Change::Comment { .. } | Change::Rename { .. });
                node = opened.edit(|database, study, state| {
                    if state.version != self.version && !is_text {
                        return Err(Problem::stale());
                    }
                    edit::apply(database, study, state, node, change)
                })?;
                let version = state_of::<State>(&opened.study)?.version;
                library.notify(Event::Changed { id: opened.study.id, version });
            }
        }
        opened.library.read_transaction(|| StudyView::new(&opened, node))
    }
}
