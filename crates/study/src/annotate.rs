//! A review, written into its record.

use narabe_formats::{NodeId, Record, Step, Tree, advance};
use narabe_rules::{Color, Game, Move, write_actions};

use crate::{Review, ReviewedMove, Verdict};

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
                "accuracy: Black {}, White {}.",
                accuracy(Color::Black),
                accuracy(Color::White)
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
            let Some(verdict) = reviewed.verdict.filter(|verdict| verdict.is_fault()) else {
                continue;
            };
            let (name, value) = match verdict {
                Verdict::Inaccuracy => ("DO", ""),
                Verdict::Mistake => ("BM", "1"),
                _ => ("BM", "2"),
            };
            let other = &mut tree[id].notes_mut().other;
            other.retain(|property| !["DO", "BM", "TE", "IT"].contains(&&property.0[..]));
            other.push((name.into(), value.into()));
            let better = if reviewed.missed.is_empty() {
                &reviewed.best_line[..reviewed.best_line.len().min(EXPECTED_MOVES)]
            } else {
                &reviewed.missed
            };
            add_line(tree, record.tree.parent(id).unwrap_or(NodeId::ROOT), before, better, record);
            add_line(tree, id, game.clone(), &reviewed.allows, record);
        }
        annotated
    }
}

impl ReviewedMove {
    /// The verdict and its grounds, in English.
    pub(crate) fn to_words(&self) -> String {
        let verdict = self.verdict.map_or("opening".into(), |verdict| verdict.to_string());
        let rate = 100.0 * self.win_rate;
        let grounds = self.grounds();
        format!(
            "{verdict}: {}'s win rate is {rate:.0}%{}{grounds}.",
            self.color,
            if grounds.is_empty() { "" } else { "; " }
        )
    }

    /// The better move and the forced wins, if there are any.
    pub fn grounds(&self) -> String {
        let line = |moves: &[Move]| write_actions(moves.iter().map(|&played| played.into()));
        let has_better = self.verdict.is_some_and(Verdict::is_fault) && self.missed.is_empty();
        let parts = [
            self.is_foul.then(|| "a foul".into()),
            has_better.then(|| match self.best_win_rate {
                0.0 => format!("{} holds out longer", self.best_line[0]),
                ..0.005 => format!("{} is not known to lose", self.best_line[0]),
                rate => format!("{} keeps {:.0}%", self.best_line[0], 100.0 * rate),
            }),
            (!self.missed.is_empty())
                .then(|| format!("misses a forced win: {}", line(&self.missed))),
            (!self.allows.is_empty())
                .then(|| format!("allows a forced win: {}", line(&self.allows))),
        ];
        parts.into_iter().flatten().collect::<Vec<_>>().join("; ")
    }
}

fn comment(tree: &mut Tree, id: NodeId, text: &str) {
    let comment = &mut tree[id].notes_mut().comment;
    let others = comment.lines().filter(|line| !line.starts_with(SIGNATURE)).map(str::to_owned);
    *comment = others.chain([format!("{SIGNATURE}{text}")]).collect::<Vec<_>>().join("\n");
}

/// Follows the moves that the tree has, and adds the others, but never lengthens the main line.
fn add_line(tree: &mut Tree, mut id: NodeId, mut game: Game, line: &[Move], original: &Record) {
    let end = original.tree.main_line().last();
    game.end_opening();
    for &played in line {
        let step = Some(Step::new(played, game.to_move()));
        if Some(id) == end || game.play(played).is_err() {
            return;
        }
        let known = tree.children(id).find(|&child| tree[child].step == step);
        id = known.unwrap_or_else(|| tree.add(id, step));
    }
}
