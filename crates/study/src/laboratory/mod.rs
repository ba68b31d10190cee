//! Tools for preparing an opening with a swap.

mod even;
mod fifths;
mod traps;

use std::sync::atomic::AtomicBool;

use narabe_engine::{Engine, Limits, Line};
use narabe_rules::{Game, Point};

use crate::wins::lines;
pub use even::Even;
pub use fifths::Fourth;
pub use traps::Trap;

/// An engine and its limits. Every tool takes a position's stones as if play were free, and gives
/// what it has so far if it is stopped.
pub struct Laboratory<'a> {
    /// It searches on the threads that it has.
    pub engine: &'a mut Engine,
    /// For each search that a result rests on.
    pub nodes: u64,
    /// Ends the work when set, from any thread.
    pub stop: &'a AtomicBool,
}

impl Laboratory<'_> {
    /// Where a user names no number.
    pub const USUAL_NODES: u64 = 200_000;

    /// None once it is stopped.
    fn search(
        &mut self,
        game: &Game,
        moves: Vec<Point>,
        count: usize,
        nodes: u64,
    ) -> Option<Vec<Line>> {
        let limits = Limits { nodes: Some(nodes.max(1)), lines: count, moves, ..Limits::default() };
        Some(lines(self.engine, game, &limits, self.stop))
            .filter(|_| !narabe_worker::must_stop(self.stop))
    }
}

/// Free play after these stones, which are legal.
fn after(game: &Game, stones: &[Point]) -> Game {
    let mut next = game.clone();
    next.end_opening();
    stones.iter().for_each(|&point| next.play(point).expect("the point is legal"));
    next
}
