//! The Connect Four solver, for any small board with gravity. It makes its moves on a bitboard, and
//! is about ten times as fast as the general endgame solver.

use narabe_tactics::{Bitboard, BoardMasks, FollowUp};

use super::exhaustive::{Aim, answer};
use crate::Engine;
use crate::transposition::TranspositionTable;

/// With fewer empty points, searching is quicker than looking up.
const EMPTY_TO_STORE: u32 = 10;

pub(super) struct ConnectFourSolver<'a, F> {
    masks: &'a BoardMasks,
    table: &'a TranspositionTable,
    /// Is asked before each move.
    may_go_on: F,
    nodes: u64,
}

impl Engine {
    /// Whether the mover wins, or else at least draws; none once `may_go_on`, which is asked before
    /// each move, says no. Threads can ask at once, and share what they find.
    pub fn reaches_in_columns(
        &self,
        (masks, bitboard): (&BoardMasks, Bitboard),
        must_win: bool,
        may_go_on: impl FnMut() -> bool,
    ) -> Option<bool> {
        let aim = if must_win { Aim::Win } else { Aim::Draw };
        ConnectFourSolver::new(masks, &self.table, may_go_on).reaches(bitboard, aim)
    }
}

impl<'a, F: FnMut() -> bool> ConnectFourSolver<'a, F> {
    pub(super) fn new(
        masks: &'a BoardMasks,
        table: &'a TranspositionTable,
        may_go_on: F,
    ) -> ConnectFourSolver<'a, F> {
        ConnectFourSolver { masks, table, may_go_on, nodes: 0 }
    }

    pub(super) fn reaches(&mut self, bitboard: Bitboard, aim: Aim) -> Option<bool> {
        match self.masks.landings(bitboard) {
            0 => Some(aim == Aim::Draw),
            _ if self.masks.wins_at_once(bitboard) != 0 => Some(true),
            _ => self.search(bitboard, self.masks.opponents_threats(bitboard), aim),
        }
    }

    /// The mover cannot win at once, and faces these threats.
    fn search(&mut self, bitboard: Bitboard, threats: u64, aim: Aim) -> Option<bool> {
        let masks = self.masks;
        let safe = masks.safe_moves(bitboard, threats);
        let empty = masks.empty_count(bitboard);
        if safe == 0 {
            return Some(false);
        } else if empty <= 2 {
            return Some(aim == Aim::Draw);
        }
        match masks.follow_up(bitboard, threats) {
            FollowUp::Loss => return Some(false),
            FollowUp::Draw if aim == Aim::Win => return Some(false),
            FollowUp::Draw | FollowUp::Win => {}
        }
        let is_stored = empty >= EMPTY_TO_STORE && !safe.is_power_of_two();
        let key = masks.key(bitboard) ^ aim.salt();
        let before = self.nodes;
        if is_stored && let Some(known) = self.table.probe(key, 0) {
            return Some(known.best.is_some());
        }

        for stone in BoardMasks::each(safe) {
            self.table.prefetch(masks.key(bitboard.after(stone)) ^ aim.opposite().salt());
        }
        let mut best = None;
        for &(stone, made) in &masks.ranked(bitboard, safe) {
            self.nodes += 1;
            (self.may_go_on)().then_some(())?;
            if !self.search(bitboard.after(stone), made, aim.opposite())? {
                best = Some(stone);
                break;
            }
        }
        if is_stored {
            let best = best.and_then(|stone| masks.point(stone));
            self.table.store(key, 0, answer(best, self.nodes - before));
        }
        Some(best.is_some())
    }
}
