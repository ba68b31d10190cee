//! The positions under which a record is indexed.

use narabe_formats::Record;
use narabe_rules::{Move, Status, Symmetry};

use crate::key::ZobristKeys;
use crate::lsm::Continuation;

/// The positions of the main line, and the opening's name. Moves after the game's end reach no position.
pub(crate) fn of(record: &Record) -> (Vec<(i64, Continuation)>, Option<&'static str>) {
    let tree = &record.tree;
    let mut keys = ZobristKeys::new(&record.rules);
    let mut positions = vec![];
    let mut name = None;
    let mut moves = 0;
    let _ = record.replay(|id, game| {
        match tree[id].notes().set_up {
            Some(_) => keys = ZobristKeys::of(game),
            None => keys.follow(
                game,
                tree[id].as_move().and_then(|(played, color)| Some((played.point()?, color))),
            ),
        }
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
            let next =
                next.filter(|next| next.notes().set_up.is_none()).and_then(|next| next.as_move());
            let next =
                next.zip(symmetries.next()).map(|((played, _), symmetry)| turned(played, symmetry));
            positions.push((key, Continuation::new(next, record.result)));
        }
        true
    });
    (positions, name)
}

pub(crate) fn turned(played: Move, symmetry: Symmetry) -> Move {
    played.point().map_or(played, |point| symmetry.apply(point).into())
}
