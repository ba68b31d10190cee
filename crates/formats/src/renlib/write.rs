use std::collections::HashSet;

use narabe_rules::{Color, Move, Point, RuleSet};

use super::code_page;
use super::layout::{
    HAS_COMMENT, HAS_LABEL, HAS_MORE_FLAGS, HAS_SIBLING, HEADER_BYTES, IS_LEAF, IS_MARKED,
    IS_NO_MOVE, MAGIC, TITLE_END,
};
use crate::coordinates::to_top_left;
use crate::{CannotWrite, Mark, Node, NodeId, Record, Step, Tree, Visit, flatten};

pub(crate) fn write(record: &Record) -> Result<Vec<u8>, CannotWrite> {
    let rules = flatten::standard_on_only(15, record)?;
    let tree = library(record, rules)?;
    let encoding = code_page::choose(tree.nodes().flat_map(texts));
    let only_first =
        tree.children(NodeId::ROOT).next().filter(|&first| !tree.has_later_sibling(first));
    let is_old = only_first.is_some_and(|first| tree[first].point() == Some(rules.size().centre()))
        && tree[NodeId::ROOT].notes().comment.is_empty()
        && tree.nodes().skip(1).all(|node| node.point().is_some() && label(node).is_none());

    let mut bytes = [MAGIC, &[3, if is_old { 0 } else { 4 }]].concat();
    bytes.resize(HEADER_BYTES, 0xff);
    for visit in tree.walk().skip(is_old.into()) {
        let Visit::Enter(id) = visit else { continue };
        let node = &tree[id];
        let notes = tree[id].notes();
        let point = node.point().or(label(node).map(|label| label.0));
        let place = point.map(|point| to_top_left(point, rules.size()));
        let flags = [
            (tree.has_later_sibling(id), HAS_SIBLING),
            (tree.children(id).next().is_none(), IS_LEAF),
            (notes.marks.iter().any(|mark| mark.1 == Mark::Triangle), IS_MARKED),
            (!notes.comment.is_empty(), HAS_COMMENT),
            (node.step.is_none() && id != NodeId::ROOT, IS_NO_MOVE),
            (label(node).is_some(), HAS_MORE_FLAGS),
        ];
        bytes.push(place.map_or(0, |(column, row)| (16 * row + column + 1) as u8));
        bytes.push(flags.iter().filter(|flag| flag.0).map(|flag| flag.1).sum());
        if label(node).is_some() {
            bytes.extend([0, HAS_LABEL]);
        }
        for text in texts(node) {
            bytes.extend(encoding.0.encode(&text).0.iter());
            bytes.resize((bytes.len() + 1).next_multiple_of(2), 0);
        }
    }
    Ok(bytes)
}

fn label(node: &Node) -> Option<(Point, &str)> {
    node.notes().marks.iter().find_map(|(point, mark)| {
        if let Mark::Label(text) = mark { Some((*point, &text[..])) } else { None }
    })
}

/// A node's comment, with its first line as the title, and then its label.
fn texts(node: &Node) -> impl Iterator<Item = String> {
    let comment = Some(&node.notes().comment).filter(|comment| !comment.is_empty());
    let comment =
        comment.map(|text| text.replacen('\n', &TITLE_END.to_string(), 1).replace('\n', "\r\n"));
    comment
        .into_iter()
        .chain(label(node).map(|label| label.1.to_owned()))
        .map(|text| text.replace('\0', ""))
}

/// The moves that alternate, each with the label that its parent shows on its point. A label with
/// no such move gets a node without a step.
fn library(record: &Record, rules: RuleSet) -> Result<Tree, CannotWrite> {
    let source = &record.tree;
    let mut tree = Tree::default();
    let mut start = (NodeId::ROOT, Color::Black);
    for point in flatten::set_up_as_moves(record, rules)? {
        start = (tree.add(start.0, Some(Step::new(point, start.1))), !start.1);
    }
    // For each node on the way: where it went and the colour due next, unless it is left out.
    let mut path = vec![Some(start)];
    let mut has_moved = false;
    for visit in source.walk() {
        let id = match visit {
            Visit::Enter(id) => id,
            Visit::Leave(id) => {
                has_moved = true;
                if let Some((own, _)) = path.pop().flatten() {
                    add_labels(&mut tree, own, &source[id]);
                }
                continue;
            }
        };
        let node = &source[id];
        let before = path.last().copied().flatten();
        let before = before.filter(|_| !has_moved || !flatten::changes_stones(node));
        has_moved |= node.as_move().is_some();
        let place = before.and_then(|(parent, due)| match node.as_move() {
            Some((played, color)) => {
                (color == due).then(|| (tree.add(parent, Some(Step::new(played, color))), !due))
            }
            None => Some((parent, due)),
        });
        if let Some((own, _)) = place {
            add_notes(&mut tree[own], node);
        }
        path.push(place);
    }
    Ok(tree)
}

fn add_notes(own: &mut Node, source: &Node) {
    let notes = source.notes();
    if !notes.comment.is_empty() {
        let comment = &mut own.notes_mut().comment;
        comment.extend([if comment.is_empty() { "" } else { "\n" }, &notes.comment]);
    }
    let is_shape = |mark: &&(Point, Mark)| !matches!(mark.1, Mark::Label(_));
    if let Some(&(point, _)) =
        notes.marks.iter().filter(is_shape).find(|mark| Some(mark.0) == own.point())
    {
        own.notes_mut().marks.push((point, Mark::Triangle));
    }
}

fn add_labels(tree: &mut Tree, parent: NodeId, source: &Node) {
    // A point shows one label, the last.
    let mut labelled = HashSet::new();
    let is_shown = |(point, mark): &&(Point, Mark)| {
        matches!(mark, Mark::Label(text) if !text.is_empty()) && labelled.insert(*point)
    };
    let labels: Vec<_> = source.notes().marks.iter().rev().filter(is_shown).collect();
    for (point, mark) in labels.into_iter().rev() {
        let child = tree.children(parent).find(|&child| {
            tree[child].as_move().is_some_and(|played| played.0 == Move::Place(*point))
        });
        let child = child.unwrap_or_else(|| tree.add(parent, None));
        tree[child].notes_mut().marks.push((*point, mark.clone()));
    }
}
