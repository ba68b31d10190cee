//! A game's actions, as a list of moves shows them.

use std::collections::HashMap;

use narabe_formats::{Node, Step};
use narabe_rules::{Action, Game};
use serde::Serialize;
use ts_rs::TS;

use crate::board::Side;

const COMMENT_CHARS: usize = 160;

#[derive(Serialize, TS)]
pub struct TreeNode {
    pub id: i64,
    /// The action in the usual notation; empty for a node that has only notes.
    action: String,
    /// Null for a step that is no move.
    color: Option<Side>,
    /// The moves so far.
    pub number: usize,
    /// The seat that acted, within an opening protocol.
    actor: Option<usize>,
    /// The start of its comment.
    comment: String,
    pub children: Vec<i64>,
    /// Whether it has children that are not listed.
    pub has_more: bool,
}

impl TreeNode {
    pub fn new(id: i64, node: &Node, moves_before: usize) -> TreeNode {
        let mut rest = node.notes().comment.trim().chars();
        let mut comment: String = rest.by_ref().take(COMMENT_CHARS).collect();
        comment.extend(rest.next().map(|_| '…'));
        TreeNode {
            id,
            action: node.step.map_or(String::new(), |step| step.action().to_string()),
            color: node.as_move().map(|played| played.1.into()),
            number: moves_before + usize::from(node.as_move().is_some()),
            actor: None,
            comment,
            children: vec![],
            has_more: false,
        }
    }
}

/// Nodes of which each follows the one before.
pub fn line<'a>(nodes: impl IntoIterator<Item = (i64, &'a Node)>) -> Vec<TreeNode> {
    let mut line: Vec<TreeNode> = vec![];
    for (id, node) in nodes {
        line.last_mut().into_iter().for_each(|last| last.children.push(id));
        line.push(TreeNode::new(id, node, line.last().map_or(0, |last| last.number)));
    }
    line
}

/// A root and a node for each action, with ids from 0 up.
pub fn of_game(game: &Game) -> Vec<TreeNode> {
    let mut start = game.clone();
    let mut nodes = vec![];
    while let Some(action) = start.undo() {
        nodes.push(Node::new(Some(Step::new(action, start.to_move()))));
    }
    nodes.push(Node::new(None));
    let mut line = line((0..).zip(nodes.iter().rev()));
    name_actors(&mut line, start);
    line
}

/// Says who took each step of an opening protocol. The first node is that of `start`.
pub fn name_actors(tree: &mut [TreeNode], start: Game) {
    let places: HashMap<i64, usize> = tree.iter().zip(0..).map(|(it, at)| (it.id, at)).collect();
    let mut open = vec![(0, start)];
    while let Some((at, game)) = open.pop() {
        let children = tree[at].children.iter().filter(|_| game.is_in_opening());
        for child in Vec::from_iter(children.filter_map(|id| places.get(id).copied())) {
            let mut next = game.clone();
            let action = tree[child].action.parse::<Action>().ok();
            tree[child].actor = action.map(|_| game.actor().index());
            if action.is_none_or(|action| next.play(action).is_ok()) {
                open.push((child, next));
            }
        }
    }
}
