//! The principal variation of a root move: its whole turn, and the play that is expected after it.

use narabe_rules::Move;
use narabe_tactics::{Outlook, Position};

use super::exhaustive::Aim;
use super::root::RootMove;
use super::{MAX_PLY, Search};
use crate::score::{is_decisive, is_win};
use crate::{Line, Score};

impl<P: Position> Search<'_, P> {
    /// A proved line is followed on past the leaf, as far as its end is known.
    pub(super) fn line(&mut self, root: &RootMove) -> Line {
        // The fours that are looked for here are no part of the search, and must not be cut off.
        let saved = (self.uncounted_nodes, self.poll_at, self.is_stopped);
        (self.poll_at, self.is_stopped) = (u64::MAX, false);
        let mover = self.position.to_move();
        let aim = if is_win(root.score) { Aim::Win } else { Aim::Draw };
        let mut moves = vec![root.played];
        let mut expected = root.line.clone();
        self.position.play(root.played);

        while self.position.to_move() == mover && !self.position.outlook().is_over() {
            let known = self.solved_move(aim).map(Move::Place).inspect(|_| expected.clear());
            let next = known.or_else(|| expected.pop()).unwrap_or_else(|| self.next_of_turn());
            self.position.play(next);
            moves.push(next);
        }
        let turn = moves.len();
        while let Some(next) = expected.pop().or_else(|| {
            (is_decisive(root.score) && moves.len() < MAX_PLY).then(|| self.next_of_proof())?
        }) {
            self.position.play(next);
            moves.push(next);
        }
        (self.uncounted_nodes, self.poll_at, self.is_stopped) = saved;
        moves.iter().rev().for_each(|&played| self.position.undo(played));
        Line { score: Score(root.score), moves, turn }
    }

    /// The best guess at a stone of the turn that the search has not got to.
    fn next_of_turn(&mut self) -> Move {
        if let Some(next) = self.next_of_proof() {
            return next;
        }
        let mut points: Vec<_> = self
            .table
            .probe(self.position.key(), 0)
            .and_then(|entry| entry.best)
            .into_iter()
            .collect();
        if matches!(self.position.outlook(), Outlook::Threatened { .. }) {
            self.position.defences(&mut points);
        }
        let known = points.into_iter().find(|&point| self.position.is_legal(point));
        known.or_else(|| Some(self.ranked_points().first()?.0)).map_or(Move::Pass, Move::Place)
    }

    fn next_of_proof(&mut self) -> Option<Move> {
        let known = self.table.probe(self.position.key(), 0).filter(|entry| entry.is_proof());
        let mut replies = vec![];
        match self.position.outlook() {
            outlook if outlook.is_over() => return None,
            Outlook::Win { point, .. } => replies.push(point),
            Outlook::Forced { blocks, .. } => replies.extend(self.best_block(&blocks)),
            Outlook::Loss { .. } => {
                replies.extend(self.position.threat());
                self.position.near_points(&mut replies);
            }
            outlook => {
                replies.extend(known.and_then(|entry| entry.best));
                if known.is_none_or(|entry| entry.proves_win()) {
                    replies.extend(self.vcf().map(|(first, _)| first));
                }
                if outlook != Outlook::Quiet && known.is_some_and(|entry| entry.proves_loss()) {
                    self.position.defences(&mut replies);
                    replies.extend(self.position.threat());
                }
            }
        }
        replies.into_iter().find(|&point| self.position.is_legal(point)).map(Move::Place)
    }
}
