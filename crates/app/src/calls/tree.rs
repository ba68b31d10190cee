//! The part of a study's tree that the page shows: all of a small one, and of a library what lies near.

use std::collections::VecDeque;

use narabe_database::{Branch, Database, Study};
use serde::Serialize;
use ts_rs::TS;

use crate::board::Side;
use crate::problem::Answer;

/// The most nodes that are sent besides the line in view and its nearest alternatives.
const MOST_OTHERS: usize = 300;
/// Of the node that is in view, all children are shown.
const MOST_CHILDREN: u32 = 12;
const ALL_CHILDREN: u32 = 700;
/// The line in view is followed this far each way.
const REACH: usize = 700;

#[derive(Serialize, TS)]
pub(crate) struct TreeNode {
    id: i64,
    /// The action in the usual notation; empty for a node that has only notes.
    action: String,
    /// Null for a step that is no move.
    color: Option<Side>,
    /// The moves so far.
    number: usize,
    has_comment: bool,
    children: Vec<i64>,
    /// Whether it has children that are not listed.
    has_more: bool,
}

impl TreeNode {
    fn new(Branch { id, node }: &Branch, moves_before: usize) -> TreeNode {
        TreeNode {
            id: *id,
            action: node.step.map_or(String::new(), |step| step.action().to_string()),
            color: node.as_move().map(|played| played.1.into()),
            number: moves_before + usize::from(node.as_move().is_some()),
            has_comment: !node.notes().comment.is_empty(),
            children: vec![],
            has_more: false,
        }
    }
}

/// A line, with nothing beside it.
pub(super) fn line_nodes(line: &[Branch]) -> Vec<TreeNode> {
    let mut nodes: Vec<TreeNode> = vec![];
    for branch in line {
        nodes.last_mut().into_iter().for_each(|last| last.children.push(branch.id));
        nodes.push(TreeNode::new(branch, nodes.last().map_or(0, |last| last.number)));
    }
    nodes
}

/// The first is the top of what is shown.
pub(super) fn around(database: &Database, study: &Study, path: &[Branch]) -> Answer<Vec<TreeNode>> {
    let mut shown = line_nodes(path).split_off(path.len().saturating_sub(REACH));
    let in_view = shown.len() - 1;
    let mut others = VecDeque::new();
    // Adds a node's children, and gives the places of the new ones.
    let grow = |shown: &mut Vec<TreeNode>, at: usize, most: u32| {
        let mut children = database.children(study, shown[at].id, most + 1)?;
        shown[at].has_more = children.len() > most as usize;
        children.truncate(most as usize);
        let on_path = shown[at].children.pop();
        let first = shown.len();
        shown[at].children = children.iter().map(|child| child.id).collect();
        let unlisted = on_path.filter(|id| !shown[at].children.contains(id));
        shown[at].children.extend(unlisted);
        let number = shown[at].number;
        shown.extend(
            children
                .iter()
                .filter(|child| Some(child.id) != on_path)
                .map(|child| TreeNode::new(child, number)),
        );
        Answer::Ok(first..shown.len())
    };
    let mut ahead = grow(&mut shown, in_view, ALL_CHILDREN)?;
    for _ in 0..REACH {
        let Some(next) = ahead.next() else { break };
        others.extend(ahead);
        ahead = grow(&mut shown, next, MOST_CHILDREN)?;
    }
    others.extend(ahead);
    for at in (0..in_view).rev() {
        others.extend(grow(&mut shown, at, MOST_CHILDREN)?);
    }
    let most = shown.len() + MOST_OTHERS;
    while let Some(at) = others.pop_front() {
        let most = if shown.len() < most { MOST_CHILDREN } else { 0 };
        others.extend(grow(&mut shown, at, most)?);
    }
    Ok(shown)
}
