//! A record cut down to what the simpler formats hold: moves from the empty board, without colours.

use narabe_rules::{Color, Game, Move, Point, RuleSet, Size};

use crate::turns::TurnOrder;
use crate::{CannotWrite, Node, Record};

/// The rules by which a format that states none is read back.
pub(crate) fn standard_on(size: Size) -> Result<RuleSet, CannotWrite> {
    RuleSet::STANDARD.with_size(size).map_err(CannotWrite::new)
}

/// The same, for a format that has only one board.
pub(crate) fn standard_on_only(side: usize, record: &Record) -> Result<RuleSet, CannotWrite> {
    match record.rules.size() {
        size if (size.width(), size.height()) == (side, side) => standard_on(size),
        size => Err(CannotWrite::new(format!("its board is {side}x{side}, not {size}"))),
    }
}

pub(crate) fn changes_stones(node: &Node) -> bool {
    node.notes().set_up.as_ref().is_some_and(|set_up| !set_up.points.is_empty())
}

/// The stones that are set up before the first move, in an order in which they could be played.
pub(crate) fn set_up_as_moves(record: &Record, rules: RuleSet) -> Result<Vec<Point>, CannotWrite> {
    let tree = &record.tree;
    let mut stones = Vec::<(Point, Color)>::new();
    let mut first = None;
    for id in tree.main_line() {
        for &(point, color) in tree[id].notes().set_up.iter().flat_map(|set_up| &set_up.points) {
            stones.retain(|stone| stone.0 != point);
            stones.extend(color.map(|color| (point, color)));
        }
        first = tree[id].as_move();
        if first.is_some() {
            break;
        }
    }
    let mut turns = TurnOrder::new(Game::new(rules));
    let mut moves = vec![];
    while let Some(at) = stones.iter().position(|stone| stone.1 == turns.due) {
        moves.push(stones.remove(at).0);
        turns.take(moves[moves.len() - 1].into());
    }
    let is_in_order = first.is_none_or(|first| first.1 == turns.due)
        && !rules.has_captures()
        && !rules.has_gravity();
    match stones.is_empty() && (moves.is_empty() || is_in_order) {
        true => Ok(moves),
        false => {
            Err(CannotWrite::new("it has no set-up stones, and these cannot be played in turn"))
        }
    }
}

/// The main line with its times, as far as a reader under these rules would find it again.
pub(crate) fn line(
    record: &Record,
    rules: RuleSet,
    has_passes: bool,
) -> Result<Vec<(Move, Option<u32>)>, CannotWrite> {
    let mut turns = TurnOrder::new(Game::new(rules));
    let mut is_taken = [false; Point::INDICES];
    let mut line = vec![];
    let mut add = |played: Move, color: Option<Color>, time| {
        let is_held = match played.point() {
            Some(point) => {
                !std::mem::replace(&mut is_taken[point.index()], true) || rules.has_captures()
            }
            None => has_passes,
        };
        let is_held = is_held && color.is_none_or(|color| color == turns.due);
        turns.take(played.into());
        line.extend(is_held.then_some((played, time)));
        is_held
    };
    set_up_as_moves(record, rules)?.into_iter().for_each(|point| _ = add(point.into(), None, None));
    let mut has_moved = false;
    for node in record.tree.main_line().map(|id| &record.tree[id]) {
        let is_held = |(played, color)| add(played, Some(color), node.notes().milliseconds);
        if has_moved && changes_stones(node) || !node.as_move().is_none_or(is_held) {
            break;
        }
        has_moved |= node.as_move().is_some();
    }
    Ok(line)
}

/// A file's name without its folder and its extension.
pub(crate) fn file_stem(path: &str) -> &str {
    let name = path.rsplit(['/', '\\']).next().unwrap_or(path);
    name.rsplit_once('.').map_or(name, |parts| parts.0)
}
