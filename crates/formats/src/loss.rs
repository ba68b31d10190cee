//! What a format has dropped, found by comparing a record with what is read back.

use std::fmt;

use narabe_rules::{Opening, Status};

use crate::{Mark, Node, NodeId, Notes, Record, Tree};

/// Something of a record that its file does not hold, or not in full.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Loss {
    /// The board's size is always kept.
    Rules,
    /// The protocol and its steps, but not its stones.
    Opening,
    /// Who won.
    Result,
    /// The tag of this name.
    Tag(String),
    /// The stones that are set up at the start become moves.
    SetUp,
    /// The main line from a pass, a stone out of turn or on a captured point, or a later set-up.
    LaterMoves,
    /// The moves outside the main line.
    Variations,
    /// The comments.
    Comments,
    /// The marks and labels.
    Marks,
    /// The time of each move.
    Times,
    /// The SGF properties that mean nothing to narabe.
    Properties,
}

impl fmt::Display for Loss {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Loss::Rules => "the rule set",
            Loss::Opening => "the opening protocol and its steps",
            Loss::Result => "the result",
            Loss::Tag(name) => return write!(f, "the tag “{}”", crate::text::excerpt(name)),
            Loss::SetUp => "the set-up (stones before the first move become moves)",
            Loss::LaterMoves => {
                "the moves from the first pass, recapture, set-up or stone out of turn"
            }
            Loss::Variations => "variations",
            Loss::Comments => "comments",
            Loss::Marks => "marks and labels",
            Loss::Times => "the times of moves",
            Loss::Properties => "other SGF properties",
        })
    }
}

pub(crate) fn between(record: &Record, back: &Record) -> Vec<Loss> {
    let tree = &record.tree;
    let kept = &back.tree;
    let set_up = stones_set_up(tree);
    let main_moves = [tree, kept].map(|tree| tree.moves().count());
    let is_set_up = |node: &Node| node.notes().set_up.is_some();
    let has_steps = |tree: &Tree| {
        tree.nodes().any(|node| node.step.is_some_and(|step| step.as_move().is_none()))
    };
    let sorted_marks = |notes: &Notes| {
        let mut marks: Vec<(_, Mark)> = notes.marks.clone();
        marks.sort();
        marks
    };
    let lost = [
        (Loss::Rules, record.rules != back.rules),
        (
            Loss::Opening,
            record.opening != back.opening && record.opening != Opening::NONE
                || has_steps(tree) && !has_steps(kept),
        ),
        (Loss::Result, record.result != back.result && record.result != Status::Ongoing),
        (Loss::SetUp, tree.nodes().any(is_set_up)),
        (Loss::LaterMoves, main_moves[1] < main_moves[0] + set_up),
        (Loss::Variations, kept.move_count() - main_moves[1] != tree.move_count() - main_moves[0]),
        (Loss::Comments, differ(tree, kept, |notes| &notes.comment[..])),
        (Loss::Marks, differ(tree, kept, sorted_marks)),
        (Loss::Times, differ(tree, kept, |notes| notes.milliseconds.unwrap_or(0))),
        (Loss::Properties, differ(tree, kept, |notes| &notes.other[..])),
    ];
    let tags = record.tags.iter().filter(|&(name, value)| back.tags.get(name) != Some(value));
    let mut losses: Vec<Loss> = lost.into_iter().filter(|loss| loss.1).map(|loss| loss.0).collect();
    losses.extend(tags.map(|tag| Loss::Tag(tag.0.into())));
    losses.sort();
    losses
}

fn differ<'a, T: Default + PartialEq>(
    tree: &'a Tree,
    other: &'a Tree,
    part: impl Fn(&'a Notes) -> T + Copy,
) -> bool {
    let parts = |tree: &'a Tree| {
        tree.nodes().map(move |node| part(node.notes())).filter(|part| *part != T::default())
    };
    parts(tree).ne(parts(other))
}

/// How many stones are set up before the first move.
fn stones_set_up(tree: &Tree) -> usize {
    let mut stones = std::collections::HashMap::new();
    let is_early =
        |&id: &NodeId| tree.parent(id).is_none_or(|parent| tree[parent].as_move().is_none());
    for id in tree.main_line().take_while(is_early) {
        stones.extend(
            tree[id].notes().set_up.iter().flat_map(|set_up| set_up.points.iter().copied()),
        );
    }
    stones.into_values().flatten().count()
}
