//! The changes to a study.

use narabe_database::{Database, Study};
use narabe_formats::{Node, Step, tag};
use narabe_rules::{Color, Game, Point, Status};
use narabe_view::board::Sign;
use narabe_view::{Answer, Code, Problem, position};
use serde::Deserialize;
use ts_rs::TS;

use super::state::{Deletion, State, has_node, reach};

const MAX_TEXT_BYTES: usize = 1 << 16;
const MAX_ACTIONS: usize = 2000;
const MOST_DELETIONS: usize = 20;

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
    /// Without a sign it clears the point, of its arrows too.
    Mark {
        point: String,
        sign: Option<Sign>,
    },
    /// Draws an arrow, or removes it if it is there.
    Arrow {
        from: String,
        to: String,
    },
    Rename {
        title: String,
        before: String,
    },
    Remove,
    /// Puts back what was removed last.
    Restore,
    /// Makes the line to this node the main one.
    Promote,
    /// Removes the stored values of this position and of its moves.
    Forget,
}

pub(super) fn title(study: &Study) -> &str {
    study.header.tags.get(tag::NAME).unwrap_or_default()
}

/// A text's new content, if it is still as the editor found it (compare-and-swap). Sending an edit
/// twice does no harm.
fn edited(stored: &str, before: &str, text: &str) -> Answer<String> {
    let text = text.replace(['\r', '\0'], "");
    if text.len() > MAX_TEXT_BYTES {
        Err(Problem::bad_input(format_args!("a text may have {MAX_TEXT_BYTES} bytes")))
    } else if stored.trim() != before.trim() && stored.trim() != text.trim() {
        Err(Problem::stale())
    } else {
        Ok(text)
    }
}

/// Writes the nodes, and gives the one to show next. The caller writes the header and the state.
pub(super) fn apply(
    database: &Database,
    study: &mut Study,
    state: &mut State,
    node: i64,
    change: Change,
) -> Answer<i64> {
    let (mut path, game) = reach(database, study, node)?;
    let mut own = path.pop().expect("a path has its node");
    let size = game.rules().size();
    let point = |word: String| {
        word.parse().ok().filter(|&at: &Point| size.contains(at)).ok_or(Problem::missing("point"))
    };
    let notes = own.node.notes_mut();
    match change {
        Change::Play { actions } => {
            let add =
                |parent, step| Ok(Some(database.add_node(study, parent, Node::new(step))?.id));
            return Ok(follow(database, study, node, game, &actions, add)?.unwrap_or(node));
        }
        Change::Comment { text, before } => notes.comment = edited(&notes.comment, &before, &text)?,
        Change::Mark { point: word, sign } => {
            let point = point(word)?;
            notes.marks.retain(|mark| mark.0 != point);
            match sign {
                Some(sign) => notes.marks.push((point, sign.into())),
                None => notes.remove_arrows(size, |ends| ends.contains(&point)),
            }
        }
        Change::Arrow { from, to } => {
            let ends = [point(from)?, point(to)?];
            if notes.arrows(size).any(|arrow| arrow == ends) {
                notes.remove_arrows(size, |arrow| arrow == ends);
            } else if ends[0] != ends[1] {
                notes.add_arrow(ends, size);
            }
        }
        Change::Rename { title: text, before } => {
            let text = edited(title(study), &before, &text)?;
            study.header.tags.set(tag::NAME, &text);
        }
        Change::Remove => {
            let parent = path.last().ok_or(Problem::new(Code::NotNow, "the root stays"))?;
            return remove(database, study, state, node).map(|()| parent.id);
        }
        Change::Restore => return restore(database, study, state),
        Change::Promote => {
            game_end(database, study, state)?;
            let mut ids = path.iter().map(|branch| branch.id).chain([node]);
            ids.try_for_each(|id| database.promote_node(study, id))?;
        }
        Change::Forget => unreachable!("it changes no study"),
    }
    database.set_node(study, &own)?;
    Ok(node)
}

/// Plays actions down a tree, and gives the last node. `add` is asked for each that the tree lacks.
pub(super) fn follow(
    database: &Database,
    study: &Study,
    mut node: i64,
    mut game: Game,
    actions: &[String],
    add: impl Fn(i64, Option<Step>) -> Answer<Option<i64>>,
) -> Answer<Option<i64>> {
    if actions.len() > MAX_ACTIONS {
        return Err(Problem::bad_input(format_args!("a line may have {MAX_ACTIONS} actions")));
    }
    for word in actions {
        let color = game.to_move();
        let step = Some(Step::new(position::play(&mut game, word)?, color));
        let children = database.children(study, node, u32::MAX)?;
        let next = match children.iter().find(|child| child.node.step == step) {
            Some(known) => Some(known.id),
            None => add(node, step)?,
        };
        let Some(next) = next else { return Ok(None) };
        node = next;
    }
    Ok(Some(node))
}

/// Notes it before the main line changes.
fn game_end(database: &Database, study: &Study, state: &mut State) -> Answer<i64> {
    let main = database.line_through(study, 0)?.pop().map_or(0, |last| last.id);
    Ok(*state.game_end.get_or_insert(main))
}

fn remove(database: &Database, study: &mut Study, state: &mut State, node: i64) -> Answer<()> {
    let end = game_end(database, study, state)?;
    database.set_aside(study, node)?;
    let takes_result = study.header.result != Status::Ongoing && !has_node(database, study, end)?;
    let result = takes_result.then(|| std::mem::replace(&mut study.header.result, Status::Ongoing));
    state.deletions.push(Deletion { node, result: result.map(|result| result.to_string()) });
    if state.deletions.len() > MOST_DELETIONS {
        database.discard(study, state.deletions.remove(0).node)?;
    }
    Ok(())
}

fn restore(database: &Database, study: &mut Study, state: &mut State) -> Answer<i64> {
    let Deletion { node, result } =
        state.deletions.pop().ok_or(Problem::new(Code::NotNow, "nothing was deleted"))?;
    let earlier: Vec<i64> = state.deletions.iter().map(|deletion| deletion.node).collect();
    database.put_back(study, node, &earlier)?;
    if let Some(result) = result.as_deref().and_then(result_named) {
        study.header.result = result;
    }
    Ok(node)
}

pub(super) fn result_named(name: &str) -> Option<Status> {
    let results = [Status::Won(Color::Black), Status::Won(Color::White), Status::Draw];
    results.into_iter().find(|result| result.to_string() == name)
}
