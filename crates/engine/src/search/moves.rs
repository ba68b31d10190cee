//! The move loop: pruning, reductions, and the history updates after a cutoff.

use narabe_rules::{Move, Point};
use narabe_tactics::{LOGIT, Position};

use super::Search;
use super::alpha_beta::{Node, NodeType};
use crate::history::MAX_HISTORY;
use crate::score::{DRAW, MAX_EVAL, is_loss};
use crate::tuning::PLY;

/// By how much a reduced move may beat the best so far.
const HARDLY_BETTER: i32 = 30;
const FAR_BETTER: i32 = 150;
/// From this depth on, threads share out a node's moves.
const SHARED_DEPTH: i32 = 3 * PLY;

impl<P: Position> Search<'_, P> {
    pub(super) fn try_moves(&mut self, node: &mut Node) {
        self.frames[self.ply + 1].killers[1] = None;

        // Staged move generation: the hash move often cuts, and then no list is needed.
        if let Some(hash_move) = node.hash_move
            && self.try_point(node, hash_move, 0)
        {
            return self.update_histories(node, 0..0);
        }

        let likely = if node.is_threatened { P::defences } else { P::near_points };
        if self.try_list(node, likely) || node.is_threatened || !is_loss(node.score) {
            return;
        }

        // Every likely move loses. That is a loss only if all the others do too.
        if self.try_list(node, P::far_points) || !is_loss(node.score) {
            return;
        }
        if self.position.allows_pass() || node.moves_tried == 0 {
            let score = self.pass(node.depth - PLY, node.alpha, node.beta);
            node.score = node.score.max(score);
        }
    }

    /// Whether all the likely moves but the hash move stay below a score, in a shallow search.
    pub(super) fn is_singular(&mut self, node: &Node, beta: i32) -> bool {
        let node_type = NodeType::All;
        let depth = node.depth / 2;
        let alpha = beta - 1;
        let score = -MAX_EVAL;
        let mut others = Node { node_type, depth, alpha, beta, score, ..*node };
        !self.try_list(&mut others, if node.is_threatened { P::defences } else { P::near_points })
    }

    /// The score of a pass that the rules allow. It never wins: the opponent may pass too.
    pub(super) fn pass(&mut self, depth: i32, alpha: i32, beta: i32) -> i32 {
        if self.frames[self.ply].arrived_by == Some(Move::Pass) {
            return DRAW;
        }
        DRAW.min(-self.after(Move::Pass, |this| this.search(NodeType::Cut, depth, -beta, -alpha)))
    }

    /// Tries the listed points, by their ordering scores. True if the node is done.
    fn try_list(&mut self, node: &mut Node, list: impl Fn(&P, &mut Vec<Point>)) -> bool {
        let tuning = self.tuning;
        let gap_limit = tuning.policy_pruning_gap
            + tuning.policy_pruning_gap_per_ply * node.depth / PLY
            + tuning.policy_pruning_defence_gap * i32::from(node.is_threatened);
        let move_limit =
            (tuning.late_move_count + tuning.late_move_count_per_ply * node.depth / PLY) / 16;
        let losing_move_limit = tuning.losing_move_limit
            + tuning.losing_move_limit_per_ply_squared * (node.depth / PLY).pow(2);
        let tries_all_threats =
            node.node_type == NodeType::Pv && node.depth >= tuning.all_threats_depth;

        let mut picker = self.list_candidates(node.is_threatened, list);
        let mut is_done = false;
        let mut deferred = vec![];
        while !is_done && let Some((point, gap)) = picker.next(&mut self.candidates) {
            // Refuting hundreds of moves costs too much: give up with a bad score that claims no loss.
            if is_loss(node.score)
                && !node.is_threatened
                && self.position.has_many_moves()
                && node.moves_tried >= losing_move_limit
            {
                node.score = -MAX_EVAL;
                break;
            }
            // Policy pruning and late move pruning. They wait for a move that does not lose, so
            // that they never cause a false loss. The policy overlooks some wins by threats, so the
            // principal variation must stand up to them all.
            if !is_loss(node.score) && (gap > gap_limit || node.moves_tried >= move_limit) {
                if !tries_all_threats {
                    break;
                } else if !self.position.is_threat(point) {
                    continue;
                }
            }
            if Some(point) == node.hash_move {
                continue;
            }
            // A move that another thread is searching waits until the others are done. The first
            // never does, since it is the likeliest to cut.
            if node.depth < SHARED_DEPTH || node.moves_tried == 0 {
                is_done = self.try_point(node, point, gap);
            } else if let Some(_claim) = self.shared.claims.claim(self.position.key_after(point)) {
                is_done = self.try_point(node, point, gap);
            } else {
                deferred.push((point, gap, node.moves_tried));
                node.moves_tried += 1;
            }
        }
        for (point, gap, moves_before) in deferred {
            let moves_tried = std::mem::replace(&mut node.moves_tried, moves_before);
            is_done = is_done || self.try_point(node, point, gap);
            node.moves_tried = moves_tried;
        }
        if is_done {
            self.update_histories(node, picker.picked());
        }
        picker.discard(&mut self.candidates);
        is_done
    }

    /// Searches one point. True if the node is done.
    fn try_point(&mut self, node: &mut Node, point: Point, gap: i32) -> bool {
        self.table.prefetch(self.position.key_after(point));
        if !self.position.is_legal(point) {
            return false;
        }
        let score = self.score_move(node, point, gap);
        if self.is_stopped {
            return true;
        }
        node.score = node.score.max(score);
        if score > node.alpha {
            (node.alpha, node.best) = (score, Some(point));
            if node.node_type == NodeType::Pv {
                self.extend_line(point.into());
            }
        }
        score >= node.beta
    }

    /// Principal variation search (PVS): a later move must first beat alpha in a reduced search with
    /// a null window, and is searched again in full if it does.
    pub(super) fn score_move(&mut self, node: &mut Node, point: Point, gap: i32) -> i32 {
        node.moves_tried += 1;
        let cost = self.cost(node, point);
        let depth = node.depth - cost;
        let best = node.score;
        let node_type = node.node_type;
        let alpha = node.alpha;
        let beta = node.beta;
        let mover = self.position.to_move();
        if node.moves_tried == 1 {
            let child = node_type.of_first_child();
            // Every move still costs some depth, so the search ends.
            let depth = depth + node.extension.min(cost - 1);
            return self
                .after(point.into(), |this| this.score_for(mover, child, depth, alpha, beta));
        }
        let reduction = self.late_move_reduction(node, point, gap).clamp(0, depth.max(0));
        self.after(point.into(), |this| {
            let mut score =
                this.score_for(mover, NodeType::Cut, depth - reduction, alpha, alpha + 1);
            if score > alpha && reduction > 0 {
                let child = if node_type == NodeType::Cut { NodeType::All } else { NodeType::Cut };
                let change = this.tuning.lmr_second_search;
                let depth = match score - best {
                    ..HARDLY_BETTER => depth - change,
                    HARDLY_BETTER..=FAR_BETTER => depth,
                    _ => depth + change.min(cost - 1),
                };
                score = this.score_for(mover, child, depth, alpha, alpha + 1);
            }
            if score > alpha && score < beta {
                score = this.score_for(mover, NodeType::Pv, depth, alpha, beta);
            }
            score
        })
    }

    /// The depth that a move takes, before any reduction or extension.
    fn cost(&self, node: &Node, point: Point) -> i32 {
        match node.is_threatened {
            true => self.tuning.defence_cost,
            false => PLY - self.tuning.four_discount * i32::from(self.position.is_forcing(point)),
        }
    }

    /// Late move reductions: a move that is ordered late is seldom best, and if it is, it fails high.
    fn late_move_reduction(&self, node: &Node, point: Point, gap: i32) -> i32 {
        let tuning = &self.tuning;
        let lateness = log(1 + node.depth / PLY) * log(node.moves_tried);
        let by_node_type = match node.node_type {
            NodeType::Pv => -tuning.lmr_pv_discount,
            NodeType::Cut => tuning.lmr_cut_node,
            NodeType::All => 0,
        };
        let is_forcing = tuning.lmr_four_discount != 0 && self.position.is_forcing(point);
        let is_threat = tuning.lmr_threat_discount != 0
            && !node.is_threatened
            && self.position.is_threat(point);
        tuning.lmr_base
            + tuning.lmr_log_factor * lateness / (16 * 16)
            + (tuning.lmr_per_gap - tuning.lmr_threat_discount * i32::from(is_threat)) * gap / LOGIT
            + by_node_type
            + node.reduction
            - tuning.lmr_defence_discount * i32::from(node.is_threatened)
            - tuning.lmr_four_discount * i32::from(is_forcing)
    }

    /// A history bonus for the move that cut, and a malus for those tried before it. It becomes a
    /// killer move and the counter-move.
    fn update_histories(&mut self, node: &Node, picked: std::ops::Range<usize>) {
        let Some(best) = node.best.filter(|_| !self.is_stopped) else { return };
        let context = self.context(node.is_threatened);
        let bonus =
            (self.tuning.history_bonus_per_ply * (node.depth + PLY) / PLY).min(MAX_HISTORY / 4);
        self.history.add(context, best, bonus);
        for candidate in self.candidates[picked].iter().filter(|other| other.point() != best) {
            self.history.add(context, candidate.point(), -bonus);
        }
        let frame = &mut self.frames[self.ply];
        if !node.is_threatened && frame.killers[0] != Some(best) {
            frame.killers = [Some(best), frame.killers[0]];
        }
        self.history.set_counter_move(context, best);
    }
}

/// Sixteen times the natural logarithm, roughly; in integers, so that it is the same everywhere.
fn log(number: i32) -> i32 {
    let whole = number.ilog2() as i32;
    (16 * whole + ((number << 4 >> whole) - 16)) * 11 / 16
}

#[cfg(test)]
mod tests {
    use narabe_rules::{Game, RuleSet};
    use narabe_tactics::{Evaluation, FivePosition, Setup};

    use super::*;
    use crate::history::History;
    use crate::score::INFINITE;
    use crate::search::Shared;
    use crate::transposition::TranspositionTable;
    use crate::{Engine, Limits, Simd, Tuning};

    #[test]
    fn moves_that_other_threads_have_claimed_are_still_searched() {
        let rules = RuleSet::STANDARD;
        let setup = Setup::new(rules, &Evaluation::Bootstrap, Simd::best());
        let position = FivePosition::new(&setup, &Game::parse(rules, "h8 i9 j8").unwrap());
        let search = |claimed: &[Point]| {
            let (table, limits) = (TranspositionTable::new(1 << 20), Limits::default());
            let tuning = Tuning::usual(&rules);
            let shared = Shared::new(&table, &limits, None, tuning, Engine::MAX_THREADS);
            let claim = |&point: &Point| shared.claims.claim(position.key_after(point));
            let _claims: Vec<_> = claimed.iter().map(claim).collect();
            let mut history = History::new();
            let mut search = Search::new(position.clone(), &mut history, &shared, None);
            (search.search(NodeType::Pv, 6 * PLY, -INFINITE, INFINITE), search.count_nodes())
        };
        assert_eq!(search(&Vec::from_iter(position.empty_points())), search(&[]));
    }
}
