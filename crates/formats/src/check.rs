//! Checks the moves of a record that was read.

use narabe_rules::{Game, IllegalMove, Point, Status};

use crate::replay::is_final;
use crate::{NodeId, Record, Refusal, Visit};

/// Refuses an impossible game, and remarks on an odd one. Gives the position at the end of the moves,
/// unless they go on past the game's end, or have variations.
pub(crate) fn main_line(
    record: &Record,
    remarks: &mut Vec<String>,
) -> Result<Option<Game>, String> {
    let Record { rules, tree, .. } = record;
    // One impossible move must not cost a library all its other lines.
    let is_library = tree.has_variations();
    match first_taken_point(record) {
        Some(refusal) if !is_library => return Err(refusal.to_string()),
        refusal => remarks.extend(refusal.map(|refusal| format!("in one of its lines, {refusal}"))),
    }
    let mut played = 0;
    let mut due = None;
    let mut first_out_of_turn = None;
    let replayed = record.replay(|id, game| {
        if let Some((_, color)) = tree[id].as_move() {
            played += 1;
            if due == Some(!color) && tree[id].notes().set_up.is_none() {
                first_out_of_turn.get_or_insert(played);
            }
        }
        due = (game.status() == Status::Ongoing).then(|| game.to_move());
        !is_final(game)
    });
    // Other games borrow Connect6's forms, and only their turns give them away.
    if let Some(number) = first_out_of_turn.filter(|_| !rules.has_single_stones()) {
        remarks.push(format!("under {rules} move {number} is out of turn"));
    }
    match replayed {
        _ if is_library => Ok(None),
        Err(refusal) if !refusal.is_after_the_end() => Err(refusal.to_string()),
        _ if played < tree.moves().count() => {
            remarks.push(format!(
                "under {rules} the game ends at move {played}, but the record goes on"
            ));
            Ok(None)
        }
        end => Ok(end.ok()),
    }
}

/// A stone on a stone. With captures only the referee can tell.
fn first_taken_point(record: &Record) -> Option<Refusal> {
    let tree = &record.tree;
    let mut is_taken = [false; Point::INDICES];
    // What the nodes on the way have changed.
    let mut changes = Vec::<(NodeId, Point, bool)>::new();
    let mut number = 0;
    for visit in tree.walk().take_while(|_| !record.rules.has_captures()) {
        match visit {
            Visit::Enter(id) => {
                let node = &tree[id];
                for &(point, color) in node.notes().set_up.iter().flat_map(|set_up| &set_up.points)
                {
                    changes.push((
                        id,
                        point,
                        std::mem::replace(&mut is_taken[point.index()], color.is_some()),
                    ));
                }
                number += usize::from(node.as_move().is_some());
                let Some(point) = node.point() else { continue };
                if std::mem::replace(&mut is_taken[point.index()], true) {
                    return Some(Refusal::Step(number, point.into(), IllegalMove::Taken));
                }
                changes.push((id, point, false));
            }
            Visit::Leave(id) => {
                number -= usize::from(tree[id].as_move().is_some());
                while let Some((_, point, before)) = changes.pop_if(|change| change.0 == id) {
                    is_taken[point.index()] = before;
                }
            }
        }
    }
    None
}
