//! The search to the end of the game on a small board with gravity. It makes its moves in two
//! words, and is about ten times as fast as the general one.

use std::cmp::Reverse;

use arrayvec::ArrayVec;
use narabe_tactics::{Ceiling, Columns, Position, Rack};

use super::Search;
use super::exhaustive::Aim;

/// With fewer empty points, searching is quicker than looking up.
const EMPTY_TO_STORE: u32 = 10;

impl<P: Position> Search<'_, P> {
    /// Whether the mover, who cannot win at once, reaches the aim against these threats.
    pub(super) fn reaches_falling(
        &mut self,
        rack: &Rack,
        (columns, threats): (Columns, u64),
        aim: Aim,
        budget: &mut u64,
    ) -> Option<bool> {
        let (mut safe, empty) = (rack.safe_moves(columns, threats), rack.empty_count(columns));
        match rack.ceiling(columns) {
            _ if safe == 0 => return Some(false),
            _ if empty <= 2 => return Some(aim == Aim::Draw),
            Ceiling::Loss => return Some(false),
            Ceiling::Draw if aim == Aim::Win => return Some(false),
            Ceiling::Draw | Ceiling::Win => {}
        }
        let is_stored = empty >= EMPTY_TO_STORE && !safe.is_power_of_two();
        let (key, before) = (rack.key(columns) ^ aim.salt(), *budget);
        if is_stored && let Some(known) = self.table.probe(key, 0) {
            return Some(known.best.is_some());
        }

        let mut moves = ArrayVec::<_, 32>::new();
        while safe != 0 {
            let stone = safe & safe.wrapping_neg();
            safe ^= stone;
            self.table.prefetch(rack.key(columns.after(stone)) ^ aim.opposite().salt());
            let made = rack.threats_after(columns, stone);
            moves.push((Reverse(32 * made.count_ones() + rack.centrality(stone)), stone, made));
        }
        moves.sort_unstable_by_key(|each| each.0);
        let mut best = None;
        for &(_, stone, made) in &moves {
            *budget = budget.checked_sub(1).filter(|_| !self.is_stopped)?;
            self.count_node();
            if !self.reaches_falling(rack, (columns.after(stone), made), aim.opposite(), budget)? {
                best = Some(stone);
                break;
            }
        }
        if is_stored {
            self.store_answer(key, best.and_then(|stone| rack.point(stone)), before - *budget);
        }
        Some(best.is_some())
    }
}
