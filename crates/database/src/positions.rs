//! The positions under which a record is indexed: those of its game, and apart from them those of its variations.

use std::ops::ControlFlow;

use narabe_formats::{Node, NodeId, Record, advance};
use narabe_rules::{Color, Game, Move, Status, Symmetry};

use crate::key::{self, ZobristKeys};
use crate::lsm::Continuation;

/// Variations are indexed to this many nodes from the root. A full board takes a sixth of that.
const MAX_DEPTH: usize = 4096;

/// What the index holds of a record.
pub(crate) type Positions = Vec<(i64, Continuation)>;

/// A record's positions, and the name of its opening.
pub(crate) fn of(record: &Record) -> (Positions, Option<&'static str>) {
    let is_library = is_library(record);
    let (mut positions, name) = if is_library { (vec![], None) } else { main_line(record) };
    if record.tree.has_variations() {
        positions.extend(variations(record, is_library));
    }
    (positions, name)
}

/// Whether the first line is only one of many, and no game that anybody played. It is judged by the record
/// alone, so that a library stays one in every format.
pub(crate) fn is_library(record: &Record) -> bool {
    record.result == Status::Ongoing
        && Color::ALL.into_iter().all(|color| record.player(color).is_none())
        && record.tree.move_count() > 2 * record.tree.moves().count()
}

/// Each position once, with the next move and the result. Moves after the game's end reach no position.
fn main_line(record: &Record) -> (Positions, Option<&'static str>) {
    let tree = &record.tree;
    let mut keys = ZobristKeys::new(&record.rules);
    let mut positions = vec![];
    let mut name = None;
    let mut moves = 0;
    let _ = record.replay(|id, game| {
        keys.follow(game, &tree[id]);
        moves += usize::from(tree[id].as_move().is_some());
        if moves == 3 && tree[id].as_move().is_some() {
            name = game.opening_name();
        }
        // Of the nodes that show one position, the last knows what follows.
        let next = tree
            .children(id)
            .next()
            .filter(|_| game.status() == Status::Ongoing)
            .map(|next| &tree[next]);
        if next.is_none_or(|next| next.as_move().is_some() || next.notes().set_up.is_some()) {
            let (key, mut symmetries) = keys.canonical(game);
            let next = next.and_then(plain_move).zip(symmetries.next());
            let next = next.map(|(played, symmetry)| turned(played, symmetry));
            positions.push((key, Continuation::new(next, record.result)));
        }
        true
    });
    // After two passes a game is in the same position again.
    positions.sort_by_key(|position| position.0);
    positions.dedup_by_key(|position| position.0);
    (positions, name)
}

/// Each position that a variation starts from or reaches: once with no move, by which records are counted,
/// and once with each move that a variation plays there.
fn variations(record: &Record, is_library: bool) -> Positions {
    struct Ancestor {
        key: i64,
        symmetries: Vec<Symmetry>,
        is_in_game: bool,
    }
    let tree = &record.tree;
    let continuation = |next| Continuation::new(next, Status::Ongoing);
    let mut path: Vec<Ancestor> = vec![];
    // A key, the least of the moves that come to the same, and the move as it was played.
    let mut found = vec![];
    walk(record, |id, depth, game, keys| {
        path.truncate(depth);
        let (key, symmetries) = keys.canonical(game);
        let key = key::in_variation(key);
        let is_first =
            tree.parent(id).is_none_or(|parent| tree.children(parent).next() == Some(id));
        let is_in_game = is_first && path.last().map_or(!is_library, |parent| parent.is_in_game);
        if !is_in_game {
            found.push((key, continuation(None), continuation(None)));
        }
        if let Some(parent) = path.last().filter(|_| !is_in_game) {
            if parent.is_in_game {
                found.push((parent.key, continuation(None), continuation(None)));
            }
            if let Some(played) = plain_move(&tree[id]) {
                let image = |&symmetry| continuation(Some(turned(played, symmetry)));
                let own = image(&parent.symmetries[0]);
                found.push((
                    parent.key,
                    parent.symmetries.iter().map(image).fold(own, Ord::min),
                    own,
                ));
            }
        }
        path.push(Ancestor { key, symmetries: symmetries.collect(), is_in_game });
        ControlFlow::Continue(())
    });
    found.sort_by_key(|&(key, least, _)| (key, least));
    found.dedup_by_key(|&mut (key, least, _)| (key, least));
    found.into_iter().map(|(key, _, own)| (key, own)).collect()
}

/// Shows every node that can be played, depth first, with its depth and the position after it.
pub(crate) fn walk(
    record: &Record,
    mut visit: impl FnMut(NodeId, usize, &Game, &ZobristKeys) -> ControlFlow<()>,
) {
    let tree = &record.tree;
    // The nodes that have children still to visit. A set-up cannot be undone, so each keeps its position.
    let mut branch_points = vec![];
    let mut next = Some((NodeId::ROOT, 0, record.empty_board(), ZobristKeys::new(&record.rules)));
    while let Some((id, depth, mut game, mut keys)) = next.take() {
        if depth <= MAX_DEPTH && advance(&mut game, tree, id, 0).is_ok() {
            keys.follow(&game, &tree[id]);
            if visit(id, depth, &game, &keys).is_break() {
                return;
            }
            if tree.children(id).next().is_some() {
                branch_points.push((tree.children(id).peekable(), depth + 1, game, keys));
            }
        }
        let Some((children, depth, game, keys)) = branch_points.last_mut() else { return };
        let Some(child) = children.next() else { return };
        next = match children.peek() {
            Some(_) => Some((child, *depth, game.clone(), keys.clone())),
            None => branch_points.pop().map(|(_, depth, game, keys)| (child, depth, game, keys)),
        };
    }
}

/// A node's move, if it is played in the position before the node.
fn plain_move(node: &Node) -> Option<Move> {
    node.as_move().filter(|_| node.notes().set_up.is_none()).map(|(played, _)| played)
}

pub(crate) fn turned(played: Move, symmetry: Symmetry) -> Move {
    played.point().map_or(played, |point| symmetry.apply(point).into())
}
