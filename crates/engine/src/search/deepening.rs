//! Iterative deepening with aspiration windows, for one line or several.

use narabe_rules::Move;
use narabe_tactics::{LOGIT, Outlook, Position};

use super::root::RootMove;
use super::{MAX_PLY, NODES_AT_LEAST, Search};
use crate::score::{INFINITE, is_decisive, is_loss};
use crate::tuning::PLY;
use crate::{Analysis, Line, Score};

const MAX_DEPTH: u32 = 100;
/// After a result is proved, so many depths more look for a quicker win or a slower loss.
const DEPTHS_AFTER_PROOF: u32 = 3;

impl<P: Position> Search<'_, P> {
    /// Searches deeper and deeper until a limit is reached. The main thread is number 0.
    pub(crate) fn deepen(mut self, thread: usize) -> Analysis {
        let limits = self.shared.limits;
        self.frames[0].arrived_by = self.shared.last_move;
        let mut moves = self.root_moves();
        let lines = limits.lines.clamp(1, moves.len());
        let (mut completed, mut best_stood, mut proof_stood) = (0, 0, 0);

        for depth in 1..=limits.depth.unwrap_or(MAX_DEPTH).min(MAX_DEPTH) {
            let (old_best, old_score) = (moves[0].played, moves[0].score);
            // Helpers search at depths between the main thread's, so that their trees differ.
            let offset = (thread * 11 % 32) as i32;
            for line in 0..lines {
                self.aspire(&mut moves[line..], depth as i32 * PLY + offset);
                if self.is_stopped {
                    break;
                }
                moves[..=line].sort_by_key(|each| -each.score);
            }
            if self.is_stopped {
                break;
            }
            completed = depth;
            self.report(&moves, lines, depth);

            let best = &moves[0];
            best_stood = if best.played == old_best { best_stood + 1 } else { 0 };
            let is_proved = moves[..lines].iter().all(|each| is_decisive(each.score));
            proof_stood = if is_proved && best.score == old_score { proof_stood + 1 } else { 0 };
            let is_quickest = Score(best.score).mate().is_some_and(|stones| stones.abs() <= 3);
            let drop = f64::from(old_score - best.score) / f64::from(LOGIT);
            if is_proved && (is_quickest || proof_stood >= DEPTHS_AFTER_PROOF)
                || !self.has_time(&moves, best_stood, drop)
            {
                break;
            }
        }
        self.analysis(&moves, lines, completed)
    }

    /// Searches in a window around the last score, and widens it until the score lies inside.
    fn aspire(&mut self, moves: &mut [RootMove], depth: i32) {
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

    fn has_time(&mut self, moves: &[RootMove], best_stood: u32, drop: f64) -> bool {
        let has_barely_begun = self.count_nodes() < NODES_AT_LEAST;
        let Some((time, control)) = self.shared.limits.time.zip(self.control.as_ref()) else {
            return true;
        };
        let has_choice = moves.get(1).is_some_and(|second| !is_loss(second.score));
        let is_only_move = !has_choice && !is_loss(moves[0].score) && self.shared.limits.lines <= 1;
        !(time.is_game && is_only_move)
            && (has_barely_begun
                || time.allows_another_depth((control.elapsed)(), best_stood, drop))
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

    /// A root move's line. A proved one is followed on past the leaf, as far as its end is known.
    fn line(&mut self, root: &RootMove) -> Line {
        let mut moves: Vec<Move> = root.line.iter().copied().chain([root.played]).rev().collect();
        moves.iter().for_each(|&played| self.position.play(played));
        // The fours that are looked for here are no part of the search, and must not be cut off.
        let saved = (self.uncounted_nodes, self.poll_at, self.is_stopped);
        (self.poll_at, self.is_stopped) = (u64::MAX, false);
        while is_decisive(root.score)
            && moves.len() < MAX_PLY
            && let Some(next) = self.next_of_proof()
        {
            self.position.play(next);
            moves.push(next);
        }
        (self.uncounted_nodes, self.poll_at, self.is_stopped) = saved;
        moves.iter().rev().for_each(|&played| self.position.undo(played));
        Line { score: Score(root.score), moves }
    }

    fn next_of_proof(&mut self) -> Option<Move> {
        let known = self.table.probe(self.position.key(), 0).filter(|entry| entry.is_proof());
        let mut replies = vec![];
        match self.position.outlook() {
            Outlook::Loss { stones: 0 } | Outlook::Draw => return None,
            Outlook::Win { point, .. } => replies.push(point),
            Outlook::Forced(blocks) => replies.extend(blocks),
            Outlook::Loss { .. } => {
                replies.extend(self.position.threat());
                self.position.near_points(&mut replies);
            }
            outlook => {
                replies.extend(known.and_then(|entry| entry.best));
                if known.is_none_or(|entry| entry.proves_win()) {
                    replies.extend(self.win_by_fours().map(|(first, _)| first));
                }
                if outlook == Outlook::Threatened && known.is_some_and(|entry| entry.proves_loss())
                {
                    self.position.defences(&mut replies);
                    replies.extend(self.position.threat());
                }
            }
        }
        replies.into_iter().find(|&point| self.position.is_legal(point)).map(Move::Place)
    }
}
