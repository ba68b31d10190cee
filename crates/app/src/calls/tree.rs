//! The part of a study's tree that the page shows: all of a small one, and of a library what lies near.

use std::collections::VecDeque;

use narabe_database::{Branch, Database, Study};
use narabe_view::Answer;
use narabe_view::moves::{self, TreeNode};

/// The most nodes that are sent besides the line in view and its nearest alternatives.
const MOST_OTHERS: usize = 300;
/// Of the node that is in view, all children are shown.
const MOST_CHILDREN: u32 = 12;
const ALL_CHILDREN: u32 = 700;
/// The line in view is followed this far each way.
const REACH: usize = 700;

/// A line, with nothing beside it.
pub(super) fn line_nodes(line: &[Branch]) -> Vec<TreeNode> {
    moves::line(line.iter().map(|branch| (branch.id, &branch.node)))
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
                .map(|child| TreeNode::new(child.id, &child.node, number)),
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
    if shown[0].id == 0 {
        moves::name_actors(&mut shown, study.header.empty_board());
    }
    Ok(shown)
}
