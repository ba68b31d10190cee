//! The search to the end of the game on a small board with gravity. It makes its moves in two
//! words, and is about ten times as fast as the general one.

use narabe_tactics::{Ceiling, Columns, Rack};

use super::exhaustive::{Aim, answer};
use crate::Engine;
use crate::transposition::Table;

/// With fewer empty points, searching is quicker than looking up.
const EMPTY_TO_STORE: u32 = 10;

pub(super) struct Falling<'a, F> {
    rack: &'a Rack,
    table: &'a Table,
    /// Is asked before each move.
    may_go_on: F,
    nodes: u64,
}

impl Engine {
    /// Whether the mover wins, or else at least draws; none once `may_go_on`, which is asked before
    /// each move, says no. Threads can ask at once, and share what they find.
    pub fn reaches_in_columns(
        &self,
        (rack, columns): (&Rack, Columns),
        must_win: bool,
        may_go_on: impl FnMut() -> bool,
    ) -> Option<bool> {
        let aim = if must_win { Aim::Win } else { Aim::Draw };
        Falling::new(rack, &self.table, may_go_on).reaches(columns, aim)
    }
}

impl<'a, F: FnMut() -> bool> Falling<'a, F> {
    pub(super) fn new(rack: &'a Rack, table: &'a Table, may_go_on: F) -> Falling<'a, F> {
        Falling { rack, table, may_go_on, nodes: 0 }
    }

    pub(super) fn reaches(&mut self, columns: Columns, aim: Aim) -> Option<bool> {
        match self.rack.landings(columns) {
            0 => Some(aim == Aim::Draw),
            _ if self.rack.wins_at_once(columns) != 0 => Some(true),
            _ => self.search(columns, self.rack.opponents_threats(columns), aim),
        }
    }

    /// The mover cannot win at once, and faces these threats.
    fn search(&mut self, columns: Columns, threats: u64, aim: Aim) -> Option<bool> {
        let rack = self.rack;
        let (safe, empty) = (rack.safe_moves(columns, threats), rack.empty_count(columns));
        if safe == 0 {
            return Some(false);
        } else if empty <= 2 {
            return Some(aim == Aim::Draw);
        }
        match rack.ceiling(columns, threats) {
            Ceiling::Loss => return Some(false),
            Ceiling::Draw if aim == Aim::Win => return Some(false),
            Ceiling::Draw | Ceiling::Win => {}
        }
        let is_stored = empty >= EMPTY_TO_STORE && !safe.is_power_of_two();
        let (key, before) = (rack.key(columns) ^ aim.salt(), self.nodes);
        if is_stored && let Some(known) = self.table.probe(key, 0) {
            return Some(known.best.is_some());
        }

        for stone in Rack::each(safe) {
            self.table.prefetch(rack.key(columns.after(stone)) ^ aim.opposite().salt());
        }
        let mut best = None;
        for &(stone, made) in &rack.ranked(columns, safe) {
            self.nodes += 1;
            (self.may_go_on)().then_some(())?;
            if !self.search(columns.after(stone), made, aim.opposite())? {
                best = Some(stone);
                break;
            }
        }
        if is_stored {
            let best = best.and_then(|stone| rack.point(stone));
            self.table.store(key, 0, answer(best, self.nodes - before));
        }
        Some(best.is_some())
    }
}
