//! Two copies of a game as one record, with all that either says.

use std::collections::{BTreeSet, HashMap, HashSet, VecDeque};

use narabe_formats::{Node, NodeId, Notes, Record, Tree, Visit, tag};
use narabe_rules::{Action, Color, Opening, Size, Status};

use crate::identity::{self, Candidate, fuller_date};
use crate::positions::is_library;

/// The stored record with what a new one adds to it; none if they are different games.
pub(crate) fn merge(stored: &Candidate, new: &Candidate) -> Option<Record> {
    if !new.is_copy_of(stored) || is_library(&new.record) != is_library(&stored.record) {
        return None;
    }
    let [ruling, overruled] = if new.overrules(stored) { [new, stored] } else { [stored, new] };
    let rules = ruling.record.rules;
    let has_protocol = |copy: &Candidate| copy.record.opening != Opening::NONE;
    let colors_differ = new.colors != stored.colors;
    // The tree to start from has the right colours, and the steps of the opening.
    let [base, other] = if colors_differ {
        [ruling, overruled]
    } else if has_protocol(new) && !has_protocol(stored) {
        [new, stored]
    } else {
        [stored, new]
    };
    if has_protocol(other) && !has_protocol(base) || !fits(&overruled.record.tree, rules.size()) {
        return None;
    }
    let mut merged = Record {
        rules,
        opening: base.record.opening,
        result: match ruling.record.result {
            Status::Ongoing => overruled.result_under(rules),
            known => known,
        },
        tags: stored.record.tags.clone(),
        tree: base.record.tree.clone(),
    };
    merge_tags(&mut merged, &new.record);
    let matching = Matching { ignores_colors: colors_differ, skips_steps: !has_protocol(other) };
    matching.merge_trees(&mut merged.tree, &other.record.tree);
    // A first line says little of a library, so only an edition that holds all of the other is a copy.
    let most_moves = stored.record.tree.move_count().max(new.record.tree.move_count());
    if is_library(&merged) && merged.tree.move_count() > most_moves {
        return None;
    }
    // The moves must still be the game's, and legal under its rules.
    let is_sound = || {
        identity::hash(&merged) == identity::hash(&stored.record)
            && Record::from_sgf(&merged.to_sgf()).is_ok()
    };
    (merged == stored.record || is_sound()).then_some(merged)
}

fn fits(tree: &Tree, size: Size) -> bool {
    tree.nodes().all(|node| {
        let Notes { marks, set_up, .. } = node.notes();
        let placed = set_up.iter().flat_map(|set_up| &set_up.points).map(|placed| placed.0);
        let mut points = marks.iter().map(|mark| mark.0).chain(placed).chain(node.point());
        points.all(|point| size.contains(point))
    })
}

fn merge_tags(record: &mut Record, other: &Record) {
    for (name, value) in other.tags.iter() {
        let value = match (name, record.tags.get(name)) {
            (tag::SUMMARY, Some(own)) => merge_lines(own, value),
            (tag::DATE, Some(_))
                if fuller_date(record).is_none() && fuller_date(other).is_some() =>
            {
                value.into()
            }
            (_, Some(_)) => continue,
            (_, None) => value.into(),
        };
        record.tags.set(name, &value);
    }
}

/// How the nodes of two trees are paired.
#[derive(Clone, Copy)]
struct Matching {
    /// One was read under rules with other turns.
    ignores_colors: bool,
    /// The other tree has no steps of the opening.
    skips_steps: bool,
}

/// What paired nodes share: the action, its colour, and the set-up, spelt out.
type NodeKey = (Option<Action>, Option<Color>, String);

/// The nodes that follow a position and have no partner yet. Siblings with one key pair off in their order.
type Unpaired = HashMap<NodeKey, VecDeque<NodeId>>;

impl Matching {
    fn merge_trees(self, tree: &mut Tree, other: &Tree) {
        // For each node on the way through the other tree, its partner; and for each position, what follows.
        let mut partners: Vec<NodeId> = vec![];
        let mut positions: Vec<Unpaired> = vec![];
        for visit in other.walk() {
            let (Visit::Enter(id) | Visit::Leave(id)) = visit;
            let node = &other[id];
            let is_new_position = id == NodeId::ROOT || !self.is_skipped(node);
            if visit == Visit::Leave(id) {
                partners.pop();
                positions.pop_if(|_| is_new_position);
                continue;
            }
            let partner = match partners.last().zip(positions.last_mut()) {
                None => NodeId::ROOT,
                Some((&parent, unpaired)) => {
                    match unpaired.get_mut(&self.key(node)).and_then(VecDeque::pop_front) {
                        Some(partner) => partner,
                        None if is_new_position => tree.add_copy(parent, node),
                        None => parent,
                    }
                }
            };
            if node.notes() != tree[partner].notes() {
                let notes = merge_notes(tree[partner].notes(), node.notes());
                tree[partner].set_notes(notes);
            }
            partners.push(partner);
            if is_new_position {
                positions.push(self.following(tree, partner));
            }
        }
    }

    /// Whether a node leaves the position as it was, so that the other tree need not have it.
    fn is_skipped(self, node: &Node) -> bool {
        node.notes().set_up.is_none()
            && (node.step.is_none() || self.skips_steps && node.as_move().is_none())
    }

    fn following(self, tree: &Tree, id: NodeId) -> Unpaired {
        let mut unpaired = Unpaired::new();
        let mut open = vec![tree.children(id)];
        while let Some(siblings) = open.last_mut() {
            let Some(id) = siblings.next() else {
                open.pop();
                continue;
            };
            unpaired.entry(self.key(&tree[id])).or_default().push_back(id);
            if self.is_skipped(&tree[id]) {
                open.push(tree.children(id));
            }
        }
        unpaired
    }

    fn key(self, node: &Node) -> NodeKey {
        let set_up = node.notes().set_up.clone().map_or_else(String::new, |mut set_up| {
            set_up.points.sort_by_key(|placed| placed.0);
            format!("{set_up:?}")
        });
        match node.as_move() {
            // A 5th move that is kept is a plain move in a record with no protocol.
            Some((played, color)) => {
                (Some(played.into()), (!self.ignores_colors).then_some(color), set_up)
            }
            None => (node.step.map(|step| step.action()), None, set_up),
        }
    }
}

fn merge_notes(own: &Notes, other: &Notes) -> Notes {
    Notes {
        comment: merge_lines(&own.comment, &other.comment),
        marks: union(&own.marks, &other.marks),
        set_up: own.set_up.clone(),
        milliseconds: own.milliseconds.or(other.milliseconds),
        other: union(&own.other, &other.other),
    }
}

fn union<T: Clone + Ord>(own: &[T], other: &[T]) -> Vec<T> {
    let mut seen: BTreeSet<&T> = own.iter().collect();
    own.iter().chain(other.iter().filter(|item| seen.insert(item))).cloned().collect()
}

/// The text that has every line of the two, or else the first with the lines that it lacks.
fn merge_lines(own: &str, other: &str) -> String {
    fn missing<'a>(text: &str, from: &'a str) -> Vec<&'a str> {
        let lines: HashSet<&str> = text.lines().map(str::trim).chain([""]).collect();
        from.lines().filter(|line| !lines.contains(line.trim())).collect()
    }
    match missing(own, other) {
        lines if lines.is_empty() => own.into(),
        _ if missing(other, own).is_empty() => other.into(),
        lines => format!("{own}\n{}", lines.join("\n")),
    }
}
