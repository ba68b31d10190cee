//! A node of the fail-soft alpha-beta search, step by step, up to where its moves are tried.

use narabe_rules::{Color, Move, Point};
use narabe_tactics::{Outlook, Position};

use super::{MAX_PLY, Search};
use crate::score::{DRAW, INFINITE, MAX_EVAL, is_decisive, is_win, loss_in, win_in};
use crate::transposition::{Bound, Entry};
use crate::tuning::PLY;

/// From this depth on, the hash move is tested for a singular extension.
const SINGULAR_DEPTH: i32 = 5 * PLY;

/// Knuth's node types: what a node is expected to do.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum NodeType {
    /// Lie on the principal variation: its exact score is wanted.
    Pv,
    /// Fail high.
    Cut,
    /// Fail low.
    All,
}

impl NodeType {
    pub(super) fn of_first_child(self) -> NodeType {
        match self {
            NodeType::Pv => NodeType::Pv,
            NodeType::Cut => NodeType::All,
            NodeType::All => NodeType::Cut,
        }
    }
}

/// A node whose moves are being tried.
pub(super) struct Node {
    pub(super) node_type: NodeType,
    pub(super) depth: i32,
    pub(super) alpha: i32,
    pub(super) beta: i32,
    pub(super) is_threatened: bool,
    /// What the node as a whole adds to its late move reductions.
    pub(super) reduction: i32,
    pub(super) hash_move: Option<Point>,
    pub(super) score: i32,
    /// The move that raised alpha last.
    pub(super) best: Option<Point>,
    pub(super) moves_tried: i32,
    /// The singular extension of the first move.
    pub(super) extension: i32,
}

impl<P: Position> Search<'_, P> {
    /// The score, or a bound on it that lies outside the window.
    pub(super) fn search(
        &mut self,
        node_type: NodeType,
        mut depth: i32,
        alpha: i32,
        beta: i32,
    ) -> i32 {
        let ply = self.ply;
        let tuning = self.tuning;
        self.frames[ply].line.clear();
        self.frames[ply].eval = None;

        // Threat detection. The outlook is exact, so it may end the node or narrow its moves.
        let outlook = self.position.outlook();
        self.frames[ply].is_under_threat = !matches!(outlook, Outlook::Quiet);
        let (is_threatened, floor) = match outlook {
            Outlook::Win { stones, .. } => return win_in(ply + usize::from(stones)),
            Outlook::Loss { stones } => return loss_in(ply + usize::from(stones)),
            Outlook::Draw => return DRAW,
            _ if ply >= MAX_PLY || self.is_stopped => return self.static_eval(),
            Outlook::Forced { blocks, .. } => {
                return self.block(&blocks, node_type, depth, alpha, beta);
            }
            Outlook::Threatened { others_lose_in } => (
                true,
                others_lose_in.map_or(-INFINITE, |stones| loss_in(ply + usize::from(stones))),
            ),
            Outlook::Quiet => (false, -INFINITE),
        };

        // Mate distance pruning. The outlook has seen the quickest ends, so none sooner is left.
        let (alpha, mut beta) = (alpha.max(loss_in(ply + 4)), beta.min(win_in(ply + 3)));
        if alpha >= beta {
            return alpha.min(win_in(ply + 3));
        }

        // Transposition table cutoff, by a search that was deep enough; a proof holds at any depth.
        let key = self.position.key();
        let known = self.table.probe(key, ply);
        let is_deep_enough =
            |stored| stored >= depth || stored >= (depth - tuning.hash_depth_slack).max(1);
        if let Some(entry) = known
            && (entry.is_proof() || node_type != NodeType::Pv && is_deep_enough(entry.depth))
            && (entry.is_at_least(beta)
                || entry.is_at_most(alpha)
                || entry.is_proof() && depth <= 0)
        {
            return entry.score;
        }
        let mut entry = known.unwrap_or_else(|| {
            let static_eval = self.static_eval();
            let bound = Bound::None;
            let score = static_eval;
            Entry { best: None, score, bound, depth: 0, static_eval, vcf_tried: false }
        });
        let may_prune = node_type != NodeType::Pv && !is_decisive(beta) && !entry.is_proof();

        // Static evaluation, moved by the correction history. A stored bound beyond it is better still.
        let correction = self.history.correction(self.context(is_threatened));
        let corrected_eval = (entry.static_eval
            + correction * tuning.correction_history_weight / 256)
            .clamp(-MAX_EVAL, MAX_EVAL);
        let is_sharper = entry.is_at_least(corrected_eval) || entry.is_at_most(corrected_eval);
        let eval =
            if is_sharper && !is_decisive(entry.score) { entry.score } else { corrected_eval };

        // Improving: the mover stands better than two plies before.
        let sign = if self.position.to_move() == Color::Black { 1 } else { -1 };
        self.frames[ply].eval = Some(sign * corrected_eval);
        let earlier = ply.checked_sub(2).and_then(|ply| self.frames[ply].eval);
        let trend = if earlier.is_some_and(|eval| corrected_eval > sign * eval) { 1 } else { -1 };

        // Stand pat at a leaf, and reverse futility pruning above it: the depth left is unlikely to
        // undo such a lead. It returns an evaluation, which claims no result.
        let margin = tuning.reverse_futility_margin
            + tuning.reverse_futility_margin_per_ply * depth / PLY
            - tuning.reverse_futility_improving * trend;
        if depth <= 0 && eval >= beta || may_prune && !is_threatened && eval - margin.max(0) >= beta
        {
            if known.is_none() {
                self.table.store(key, ply, entry);
            }
            return if may_prune {
                damped(eval, beta, tuning.reverse_futility_damping)
            } else {
                eval
            };
        }

        // VCF, in place of a quiescence search. Every reply is forced, so a win found is proved.
        if !entry.vcf_tried {
            entry.vcf_tried = true;
            if let Some((first, score)) = self.vcf() {
                entry = Entry { best: Some(first), score, bound: Bound::Lower, ..entry };
            }
            if self.is_stopped {
                return eval;
            }
            self.table.store(key, ply, entry);
            if entry.proves_win() && (entry.score >= beta || depth <= 0) {
                return entry.score;
            }
        }

        // A leaf; or razoring: so far below alpha, only the VCF that just failed could have helped.
        let margin = tuning.razoring_margin + tuning.razoring_margin_per_ply * depth / PLY;
        if depth <= 0 || may_prune && !entry.is_proof() && eval + margin <= alpha {
            let fails_low = may_prune && eval < alpha;
            return if fails_low { damped(eval, alpha, tuning.razoring_damping) } else { eval };
        }

        // Null move pruning: if handing over the turn still reaches beta, a stone should too,
        // since an extra stone does no harm unless the game has zugzwang.
        let may_pass = may_prune
            && !is_threatened
            && self.frames[ply].arrived_by != Some(Move::Pass)
            && !self.position.has_zugzwang();
        if may_pass && depth >= 3 * PLY && eval - tuning.null_move_margin >= beta {
            let depth = depth - tuning.null_move_reduction - depth / 4;
            let score =
                -self.after(Move::Pass, |this| this.search(NodeType::All, depth, -beta, 1 - beta));
            if score >= beta {
                // The pass was no real move, so it proves nothing.
                return if is_win(score) { beta } else { score };
            }
        }

        // Internal iterative reduction: with no hash move the ordering is poor, so search less deep
        // now, and come back with one at the next iteration.
        if node_type != NodeType::All && entry.best.is_none() && depth >= 4 * PLY {
            depth -= tuning.internal_iterative_reduction;
        }

        // What is proved stays proved: the moves can only show that the end comes sooner.
        let mut node = Node {
            node_type,
            depth,
            alpha,
            beta,
            is_threatened,
            reduction: tuning.lmr_hash_move * if entry.best.is_some() { 1 } else { -1 }
                - tuning.lmr_improving * trend,
            hash_move: entry.best,
            score: floor,
            best: None,
            moves_tried: 0,
            extension: 0,
        };
        if entry.proves_win() {
            (node.score, node.alpha) = (entry.score, alpha.max(entry.score));
        } else if entry.proves_loss() {
            beta = beta.min(entry.score);
            node.beta = beta;
        }

        // Singular extension: a hash move that no other comes near carries the whole line.
        let singular_beta = entry.score - tuning.singular_margin;
        if tuning.singular_extension > 0
            && depth >= SINGULAR_DEPTH
            && entry.best.is_some()
            && entry.depth >= depth - 3 * PLY
            && entry.is_at_least(entry.score)
            && !is_decisive(entry.score)
            && singular_beta > -MAX_EVAL
        {
            if self.is_singular(&node, singular_beta) {
                node.extension = tuning.singular_extension;
            } else if may_prune && singular_beta >= beta {
                // Multi-cut: two moves reach beta, and one of them is likely to hold.
                return singular_beta;
            }
        }
        self.try_moves(&mut node);
        if self.is_stopped {
            return eval;
        }

        let (score, bound) = match node.score {
            score if entry.proves_loss() && score >= entry.score => (entry.score, Bound::Upper),
            score if score >= beta && may_prune && !is_decisive(score) => {
                // The deeper a search, the more its score is trusted.
                let share = tuning.fail_high_damping * 2 * PLY / (depth.max(0) + 2 * PLY);
                (damped(score, beta, share), Bound::Lower)
            }
            score if score >= beta => (score, Bound::Lower),
            score if score > alpha => (score, Bound::Exact),
            score => (score, Bound::Upper),
        };
        entry = Entry { best: node.best, score, bound, depth, ..entry };
        self.table.store(key, ply, entry);
        if entry.is_at_least(corrected_eval) || entry.is_at_most(corrected_eval) {
            self.history.correct(
                self.context(is_threatened),
                score - entry.static_eval,
                depth / PLY,
            );
        }
        score
    }

    /// The score for the player of the last move, whose turn may go on. The node type is what
    /// it would be if it were the opponent's.
    #[inline(always)]
    pub(super) fn score_for(
        &mut self,
        mover: Color,
        node_type: NodeType,
        depth: i32,
        alpha: i32,
        beta: i32,
    ) -> i32 {
        if self.keeps_the_turn(mover) {
            self.search(node_type.of_first_child(), depth, alpha, beta)
        } else {
            -self.search(node_type, depth, -beta, -alpha)
        }
    }

    /// The block that scores best without any depth.
    pub(super) fn best_block(&mut self, blocks: &[Point]) -> Option<Point> {
        let mover = self.position.to_move();
        let score = |point: &Point| match blocks {
            [_] => 0,
            _ => self.after((*point).into(), |this| {
                this.score_for(mover, NodeType::Pv, 0, -INFINITE, INFINITE)
            }),
        };
        blocks.iter().copied().max_by_key(score)
    }

    /// Forced move extension, like a check extension: a block costs no depth, as there is no choice.
    fn block(
        &mut self,
        blocks: &[Point],
        node_type: NodeType,
        depth: i32,
        mut alpha: i32,
        beta: i32,
    ) -> i32 {
        let mut best = -INFINITE;
        let mover = self.position.to_move();
        for &point in blocks {
            self.table.prefetch(self.position.key_after(point));
            let child = node_type.of_first_child();
            let score =
                self.after(point.into(), |this| this.score_for(mover, child, depth, alpha, beta));
            if score > best && node_type == NodeType::Pv {
                self.extend_line(point.into());
            }
            (best, alpha) = (best.max(score), alpha.max(score));
            if best >= beta {
                break;
            }
        }
        best
    }
}

/// A score beyond the window, so many sixteenths of the way back to its edge. The furthest scores are
/// the likeliest to be noise. Neither may be a proved result, which a blend would falsely claim.
fn damped(score: i32, edge: i32, sixteenths: i32) -> i32 {
    score - (score - edge) * sixteenths / 16
}
