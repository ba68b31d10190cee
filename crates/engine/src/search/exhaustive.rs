//! The endgame solver. On a small board, every move is searched to the end of the game, which proves
//! draws too. Its two null-window questions are "does it win?" and "does it at least draw?", so
//! nothing is evaluated.

use narabe_rules::{Move, Point};
use narabe_tactics::{Outlook, Position};

use super::Search;
use super::connect_four::ConnectFourSolver;
use super::root::RootMove;
use crate::score::{DRAW, is_decisive, is_loss, is_win, loss_in, win_in};
use crate::transposition::{Bound, Entry};
use crate::tuning::PLY;

/// The least that the side to move is to get.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Aim {
    Draw,
    Win,
}

impl Aim {
    /// Keeps the answers apart in the hash table, from each other and from the scores.
    pub(super) fn salt(self) -> u64 {
        [0x6a09_e667_f3bc_c908, 0xbb67_ae85_84ca_a73b][self as usize]
    }

    /// What the opponent must get to deny it.
    pub(super) fn opposite(self) -> Aim {
        if self == Aim::Draw { Aim::Win } else { Aim::Draw }
    }
}

impl<P: Position> Search<'_, P> {
    /// Finds the true results of the best so many moves, unless that takes more nodes than the
    /// budget. What is found stays in the hash table for the next try.
    pub(super) fn solve_root(
        &mut self,
        moves: &mut [RootMove],
        lines: usize,
        budget: &mut u64,
    ) -> Option<()> {
        let stones = self.position.stones_to_fill()?;
        // Not losing comes first, in case the time runs out.
        let mut holding = 0;
        for each in moves.iter_mut().filter(|each| !is_loss(each.score)) {
            each.holds = is_win(each.score) || self.move_reaches(each.played, Aim::Draw, budget)?;
            if !each.holds {
                (each.score, each.line) = (loss_in(stones), vec![]);
            }
            holding += usize::from(each.holds);
            if holding == lines {
                break;
            }
        }
        let mut winning = moves.iter().filter(|each| is_win(each.score)).count();
        for each in moves.iter_mut().filter(|each| !is_decisive(each.score)) {
            if winning < lines && self.move_reaches(each.played, Aim::Win, budget)? {
                (each.score, each.line, winning) = (win_in(stones), vec![], winning + 1);
            }
        }
        for each in moves.iter_mut().filter(|each| each.holds && !is_decisive(each.score)) {
            each.score = DRAW;
        }
        Some(())
    }

    /// The move that was found to reach the aim here, if one was.
    pub(super) fn solved_move(&mut self, aim: Aim) -> Option<Point> {
        self.position.stones_to_fill()?;
        let best = self.table.probe(self.position.outcome_key() ^ aim.salt(), 0)?.best;
        best.filter(|&point| self.position.is_legal(point))
    }

    pub(super) fn move_reaches(
        &mut self,
        played: Move,
        aim: Aim,
        budget: &mut u64,
    ) -> Option<bool> {
        *budget = budget.checked_sub(1).filter(|_| !self.is_stopped)?;
        let mover = self.position.to_move();
        self.after(played, |this| match this.position.to_move() == mover {
            true => this.reaches(aim, budget),
            false => this.reaches(aim.opposite(), budget).map(|is_denied| !is_denied),
        })
    }

    fn reaches(&mut self, aim: Aim, budget: &mut u64) -> Option<bool> {
        let mover = self.position.to_move();
        let outlook = self.position.outlook();
        match (&outlook, aim) {
            (Outlook::Win { .. }, _) | (Outlook::Draw, Aim::Draw) => return Some(true),
            (Outlook::Loss { .. } | Outlook::Draw, _) => return Some(false),
            (Outlook::Forced { blocks, .. }, _) if blocks.len() == 1 => {
                return self.move_reaches(blocks[0].into(), aim, budget);
            }
            _ => {}
        }
        if let Some((masks, bitboard)) = self.position.bitboard() {
            let table = self.table;
            let may_go_on = || {
                self.count_node();
                *budget = budget.saturating_sub(1);
                *budget > 0 && !self.is_stopped
            };
            return ConnectFourSolver::new(&masks, table, may_go_on).reaches(bitboard, aim);
        }
        let key = self.position.outcome_key() ^ aim.salt();
        if let Some(known) = self.table.probe(key, 0) {
            return Some(known.best.is_some());
        }
        match aim {
            Aim::Win if !self.position.may_win(mover) => return Some(false),
            Aim::Draw if !self.position.may_win(!mover) => return Some(true),
            _ => {}
        }

        let before = *budget;
        let list = |position: &P, points: &mut Vec<Point>| match &outlook {
            Outlook::Forced { blocks, .. } => points.extend(blocks),
            Outlook::Threatened { .. } => position.defences(points),
            _ => position.essential_points(points),
        };
        let mut picker = self.list_candidates(false, list);
        let mut best = Some(None);
        while best == Some(None)
            && let Some((point, _)) = picker.next(&mut self.candidates)
        {
            best = self
                .move_reaches(point.into(), aim, budget)
                .map(|reaches| reaches.then_some(point));
        }
        picker.discard(&mut self.candidates);

        self.table.store(key, 0, answer(best?, before - *budget));
        Some(best?.is_some())
    }
}

/// The more work an answer took, the longer the hash table keeps it.
pub(super) fn answer(best: Option<Point>, nodes: u64) -> Entry {
    let depth = PLY * (1 + nodes).ilog2() as i32;
    Entry { best, score: DRAW, bound: Bound::Exact, depth, static_eval: 0, vcf_tried: false }
}

/// Brings forward the moves that win, and then those that are known not to lose.
pub(super) fn rank(moves: &mut [RootMove]) {
    moves.sort_by_key(|each| match each.score {
        score if is_decisive(score) => -score,
        _ => -i32::from(each.holds),
    });
}
