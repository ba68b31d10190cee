//! Iterative deepening with aspiration windows, for one line or several (MultiPV).

use narabe_rules::Move;
use narabe_tactics::{LOGIT, Position};

use super::exhaustive::rank;
use super::mcts::Mcts;
use super::root::RootMove;
use super::{NODES_AT_LEAST, Search};
use crate::score::{INFINITE, is_decisive, is_loss, is_win};
use crate::tuning::PLY;
use crate::{Analysis, Line, Score};

const MAX_DEPTH: u32 = 100;
/// After a result is proved, so many depths more look for a quicker win or a slower loss.
const DEPTHS_AFTER_PROOF: u32 = 3;
/// On a small board, the search to the end gets so many nodes for each of the ordinary search's.
const EXHAUSTIVE_SHARE: u64 = 6;
const CONNECT_FOUR_SHARE: u64 = 60;
/// With gravity, half of that share goes to playouts, up to so many nodes for each depth.
const MOST_PLAYOUT_NODES: u64 = 2_000_000;

impl<P: Position> Search<'_, P> {
    /// Searches deeper and deeper until a limit is reached. The main thread is number 0.
    pub(crate) fn deepen(mut self, thread: usize) -> Analysis {
        let limits = self.shared.limits;
        self.frames[0].arrived_by = self.shared.last_move;
        if self.position.alternates() {
            let opponent = !self.position.to_move();
            self.frames[0].last_stones[opponent.index()][0] =
                self.shared.last_move.and_then(Move::point);
        }
        let mut moves = self.root_moves();
        let lines = limits.lines.clamp(1, moves.len());
        let mut completed = 0;
        let mut stability = 0;
        let mut proof_stability = 0;
        let is_small = thread == 0 && self.position.stones_to_fill().is_some();
        let mut exhausted = 0;
        let mut mcts = self.position.bitboard().filter(|_| is_small).map(Mcts::new);
        let share = if mcts.is_some() { CONNECT_FOUR_SHARE } else { EXHAUSTIVE_SHARE };
        let mut is_solved = false;

        for depth in 1..=limits.depth.unwrap_or(MAX_DEPTH).min(MAX_DEPTH) {
            let old_best = moves[0].played;
            let old_score = moves[0].score;
            // Lazy SMP: helpers search at depths between the main thread's, so that their trees differ.
            let offset = (thread * 11 % 32) as i32;
            for line in 0..lines {
                self.aspiration_search(&mut moves[line..], depth as i32 * PLY + offset);
                if self.is_stopped {
                    break;
                }
                moves[..=line].sort_by_key(|each| -each.score);
            }
            if self.is_stopped {
                break;
            }
            completed = depth;
            if is_small && !moves[..lines].iter().all(|each| is_decisive(each.score)) {
                let earned = share * (self.count_nodes() - exhausted);
                let granted = if depth == MAX_DEPTH {
                    u64::MAX / 2
                } else {
                    earned.saturating_sub(exhausted)
                };
                let mut budget = granted;
                let before = self.count_nodes();
                if let Some(mcts) = &mut mcts {
                    budget /= 2;
                    self.play_out(mcts, budget.min(MOST_PLAYOUT_NODES));
                    mcts.rate(&mut moves);
                }
                is_solved = self.solve_root(&mut moves, lines, &mut budget).is_some();
                exhausted += self.count_nodes() - before;
                rank(&mut moves);
            }
            self.report(&moves, lines, depth);

            let best = &moves[0];
            stability = if best.played == old_best { stability + 1 } else { 0 };
            let is_proved = moves[..lines].iter().all(|each| is_decisive(each.score));
            proof_stability =
                if is_proved && best.score == old_score { proof_stability + 1 } else { 0 };
            let is_quickest = Score(best.score).mate().is_some_and(|stones| stones.abs() <= 3);
            let drop = f64::from(old_score - best.score) / f64::from(LOGIT);
            if is_solved && !is_proved
                || self.is_stopped
                || is_proved && (is_quickest || proof_stability >= DEPTHS_AFTER_PROOF)
                || !self.has_time(&moves, stability, drop)
            {
                break;
            }
        }
        if is_small {
            mcts.filter(|_| !is_solved).inspect(|mcts| mcts.rate(&mut moves));
            rank(&mut moves);
            if let (Some(time), Some(control)) =
                (limits.time.filter(|time| time.is_game), &self.control)
                && (is_solved && !is_win(moves[0].score) || is_loss(moves[0].score))
            {
                let elapsed = control.elapsed;
                self.choose_swindle(&mut moves, || time.allows_another_depth(elapsed(), 0, 0.0));
            }
        }
        self.analysis(&moves, lines, completed)
    }

    /// Searches in a window around the last score, which cuts more, and widens it until the score
    /// lies inside.
    fn aspiration_search(&mut self, moves: &mut [RootMove], depth: i32) {
        let is_steady = depth >= 4 * PLY && !is_decisive(moves[0].score);
        let mut width = if is_steady { self.tuning.aspiration_window } else { 2 * INFINITE };
        let (mut alpha, mut beta) = (moves[0].score - width, moves[0].score + width);
        loop {
            let score = self.search_root(moves, depth, alpha.max(-INFINITE), beta.min(INFINITE));
            width = if is_decisive(score) { 2 * INFINITE } else { 2 * width };
            if self.is_stopped || alpha < score && score < beta {
                return;
            } else if score <= alpha {
                alpha = score - width;
            } else {
                beta = score + width;
            }
        }
    }

    fn has_time(&mut self, moves: &[RootMove], stability: u32, drop: f64) -> bool {
        let has_barely_begun = self.count_nodes() < NODES_AT_LEAST;
        let Some((time, elapsed)) =
            self.shared.limits.time.zip(self.control.as_ref().map(|control| control.elapsed))
        else {
            return true;
        };
        let has_choice = moves.get(1).is_some_and(|second| !is_loss(second.score));
        let is_only_move = !has_choice && !is_loss(moves[0].score) && self.shared.limits.lines <= 1;
        // The other stones of the turn may still need thought.
        !(time.is_game
            && is_only_move
            && (self.position.alternates() || self.line(&moves[0]).turn == 1))
            && (has_barely_begun || time.allows_another_depth(elapsed(), stability, drop))
    }

    fn report(&mut self, moves: &[RootMove], lines: usize, depth: u32) {
        if self.control.is_some() {
            let analysis = self.analysis(moves, lines, depth);
            self.control.iter_mut().for_each(|control| (control.report)(&analysis));
        }
    }

    fn analysis(&mut self, moves: &[RootMove], count: usize, depth: u32) -> Analysis {
        let nodes = self.count_nodes();
        // A pass that only delays the loss is not worth showing, but its length is the true one.
        let is_idle_pass = |each: &RootMove| each.played == Move::Pass && is_loss(each.score);
        let shown = moves.iter().filter(|each| moves.len() == 1 || !is_idle_pass(each));
        let mut lines: Vec<Line> = shown.take(count).map(|each| self.line(each)).collect();
        lines[0].score = Score(moves[0].score);
        lines.sort_by_key(|line| std::cmp::Reverse(line.score));
        let elapsed = self.control.as_ref().map(|control| (control.elapsed)()).unwrap_or_default();
        Analysis { lines, depth, nodes, elapsed }
    }
}
