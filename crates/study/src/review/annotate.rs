//! A review, written into its record.

use narabe_formats::{NodeId, Record, Step, Tree, advance};
use narabe_rules::{Action, Color, Game};

use crate::{Review, Verdict};

/// So much of an expected line is worth showing; a proved one is shown whole.
const EXPECTED_MOVES: usize = 7;

/// Starts each line that a review writes, so that the next review replaces it.
const SIGNATURE: &str = "narabe: ";

impl Review {
    /// The record with a comment on every move, SGF's marks for bad moves, and the better lines and
    /// the forced wins as variations.
    pub fn annotate(&self, record: &Record) -> Record {
        let mut annotated = record.clone();
        let mut game = record.empty_board();
        let accuracy = |color| {
            self.accuracy(color).map_or("none".into(), |accuracy| format!("{accuracy:.0}%"))
        };
        comment(
            &mut annotated.tree,
            NodeId::ROOT,
            &format!(
                "accuracy: Black {}, White {}.{}",
                accuracy(Color::Black),
                accuracy(Color::White),
                self.decision().map_or(String::new(), |words| format!(" {words}")),
            ),
        );
        let mut moves = self.moves.iter().peekable();
        for id in record.tree.main_line() {
            let before = game.clone();
            if advance(&mut game, &record.tree, id, 0).is_err() {
                break;
            }
            let Some(reviewed) = moves.next_if(|reviewed| reviewed.node == id) else { continue };
            let tree = &mut annotated.tree;
            comment(tree, id, &reviewed.to_words());
            if !reviewed.verdict.is_fault() {
                continue;
            }
            let (name, value) = match reviewed.verdict {
                Verdict::Inaccuracy => ("DO", ""),
                Verdict::Mistake => ("BM", "1"),
                _ => ("BM", "2"),
            };
            let other = &mut tree[id].notes_mut().other;
            other.retain(|property| !["DO", "BM", "TE", "IT"].contains(&&property.0[..]));
            other.push((name.into(), value.into()));
            let shown = if reviewed.missed.is_empty() { EXPECTED_MOVES } else { usize::MAX };
            let better = reviewed.best_line.iter().copied().take(shown);
            add_line(tree, record.tree.parent(id).unwrap_or(NodeId::ROOT), before, better, record);
            add_line(
                tree,
                id,
                game.clone(),
                reviewed.allows.iter().map(|&played| played.into()),
                record,
            );
        }
        annotated
    }
}

fn comment(tree: &mut Tree, id: NodeId, text: &str) {
    let comment = &mut tree[id].notes_mut().comment;
    let others = comment.lines().filter(|line| !line.starts_with(SIGNATURE)).map(str::to_owned);
    *comment = others.chain([format!("{SIGNATURE}{text}")]).collect::<Vec<_>>().join("\n");
}

/// Follows the moves that the tree has, and adds the others, but never lengthens the main line.
fn add_line(
    tree: &mut Tree,
    mut id: NodeId,
    mut game: Game,
    line: impl Iterator<Item = Action>,
    original: &Record,
) {
    let end = original.tree.main_line().last();
    for played in line {
        let step = Some(Step::new(played, game.to_move()));
        if Some(id) == end || game.play(played).is_err() {
            return;
        }
        let known = tree.children(id).find(|&child| tree[child].step == step);
        id = known.unwrap_or_else(|| tree.add(id, step));
    }
}
