//! The root: the moves to choose from, and one pass over them.

use narabe_rules::{Move, Point};
use narabe_tactics::{Outlook, Position};

use super::Search;
use super::alpha_beta::{Node, NodeType};
use crate::score::{INFINITE, is_decisive, is_loss, is_win, loss_in};
use crate::tuning::PLY;

/// A far point is ranked as if the policy thought this much less of it than of the best near one.
const FAR_GAP: i32 = 8 * narabe_tactics::LOGIT;

pub(super) struct RootMove {
    pub(super) played: Move,
    /// The last score that was exact or a lower bound, or a proved loss; at first the static evaluation.
    pub(super) score: i32,
    /// What follows the move, last move first.
    pub(super) line: Vec<Move>,
    /// A search to the end of the game has shown that it does not lose.
    pub(super) holds: bool,
    gap: i32,
}

impl<P: Position> Search<'_, P> {
    /// Every move that may be chosen, the best by ordering first. There is at least one.
    pub(super) fn root_moves(&mut self) -> Vec<RootMove> {
        let static_eval = self.static_eval();
        let outlook = self.position.outlook();
        let mut holding = vec![];
        let others_lose_in = match &outlook {
            Outlook::Loss { stones } => Some(*stones),
            Outlook::Forced { blocks, others_lose_in } => {
                holding.extend(blocks);
                *others_lose_in
            }
            Outlook::Threatened { others_lose_in } => {
                self.position.defences(&mut holding);
                *others_lose_in
            }
            _ => None,
        }
        .map(usize::from);
        let allowed = &self.shared.limits.moves;
        let after_pass = self.shared.last_move == Some(Move::Pass);
        let mut points = self.ranked_points();
        points.retain(|(point, _)| allowed.is_empty() || allowed.contains(point));
        // The other stones of a turn can follow its block, unless the caller asks for them first.
        if others_lose_in.is_none()
            && !holding.is_empty()
            && allowed.is_empty()
            && self.shared.limits.lines <= 1
        {
            points.retain(|(point, _)| holding.contains(point));
        }
        let may_pass = points.is_empty() || allowed.is_empty() && self.position.allows_pass();
        let points = points.into_iter().map(|(point, gap)| (Move::Place(point), gap));
        let mut moves: Vec<RootMove> = (points.chain(may_pass.then_some((Move::Pass, FAR_GAP))))
            .map(|(played, gap)| {
                let holds = played.point().map_or(after_pass, |point| holding.contains(&point));
                let score = others_lose_in.filter(|_| !holds).map_or(static_eval, loss_in);
                RootMove { played, score, line: vec![], holds: false, gap }
            })
            .collect();

        // Even with no time to search, a win is taken; and in a lost game, a threat is blocked.
        let first = match outlook {
            Outlook::Win { point, .. } => Some(point),
            Outlook::Quiet => self.table.probe(self.position.key(), 0).and_then(|entry| entry.best),
            _ => self.position.threat().filter(|_| holding.is_empty()),
        };
        moves
            .sort_by_key(|each| (is_loss(each.score), Some(each.played) != first.map(Move::Place)));
        let least_gap = moves[0].gap;
        moves.iter_mut().for_each(|each| each.gap = (each.gap - least_gap).max(0));
        moves
    }

    pub(super) fn ranked_points(&mut self) -> Vec<(Point, i32)> {
        let mut ranked = vec![];
        for (list, handicap) in [P::near_points, P::far_points].into_iter().zip([0, FAR_GAP]) {
            let mut picker = self.list_candidates(false, list);
            while let Some((point, gap)) = picker.next(&mut self.candidates) {
                ranked.push((point, gap + handicap));
            }
            picker.discard(&mut self.candidates);
        }
        ranked.retain(|&(point, _)| self.position.is_legal(point));
        ranked
    }

    /// Searches the moves, brings the best to the front, and returns its score or a bound on it.
    pub(super) fn search_root(
        &mut self,
        moves: &mut [RootMove],
        depth: i32,
        alpha: i32,
        beta: i32,
    ) -> i32 {
        let mut node = Node {
            node_type: NodeType::Pv,
            depth,
            alpha,
            beta,
            is_threatened: false,
            reduction: 0,
            hash_move: None,
            score: -INFINITE,
            best: None,
            moves_tried: 0,
            extension: 0,
        };
        let move_limit = 6 + 2 * (depth / PLY).pow(2);
        for at in 0..moves.len() {
            let this = &mut moves[at];
            // What is proved lost is searched only for a slower loss; a pass, only as a last resort.
            let cannot_improve = is_loss(this.score) && this.score <= node.score;
            let is_unlikely = node.moves_tried >= move_limit || this.played == Move::Pass;
            if cannot_improve || is_unlikely && !is_loss(node.score) {
                continue;
            }
            let found = match this.played {
                Move::Place(point) => self.score_move(&mut node, point, this.gap),
                Move::Pass => self.pass(depth - PLY, node.alpha, beta),
            };
            if self.is_stopped {
                break;
            }
            // A result that was proved once is not given up for a search that misses it.
            let score = match this.score {
                proved if is_win(proved) => found.max(proved),
                proved if is_loss(proved) => found.min(proved),
                _ => found,
            };
            node.score = node.score.max(score);
            let is_known =
                if score > node.alpha { !is_loss(score) || score < beta } else { is_loss(score) };
            if is_known {
                // A score above the window comes with no line, and the old one is still a fair guess.
                if found == score && (!self.frames[1].line.is_empty() || is_decisive(score)) {
                    this.line = std::mem::take(&mut self.frames[1].line);
                }
                this.score = score;
            }
            if score > node.alpha {
                node.alpha = score;
                moves[..=at].rotate_right(1);
            }
            if score >= beta {
                break;
            }
        }
        // Losing moves go behind the others, the slowest loss first.
        moves.sort_by_key(|each| is_loss(each.score).then_some(-each.score));
        node.score
    }
}
