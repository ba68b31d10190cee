//! Moves that leave the game even, as an opening with a swap asks for.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use narabe_engine::openings::distinct_points;
use narabe_engine::{Engine, Limits, Line};
use narabe_rules::Game;

use crate::wins::lines;

/// Each round keeps half of the moves, and gives each three times the nodes.
const FIRST_NODES: u64 = 1_000;
const ROUNDS: u32 = 6;
const FEWEST_KEPT: usize = 6;

/// Reports the most even moves after each round, the most even first.
pub fn balancing_moves(
    game: &Game,
    engine: &mut Engine,
    stop: &AtomicBool,
    mut report: impl FnMut(&[Line]),
) {
    let mut points = distinct_points(game, &[]);
    let mut free = game.clone();
    free.end_opening();
    for nodes in (0..ROUNDS).map(|round| FIRST_NODES * 3u64.pow(round)) {
        let search = |&point| {
            lines(
                engine,
                &free,
                &Limits { nodes: Some(nodes), moves: vec![point], ..Limits::default() },
                stop,
            )
            .pop()
        };
        let mut found: Vec<Line> = points
            .iter()
            .take_while(|_| !narabe_worker::must_stop(stop))
            .filter_map(search)
            .collect();
        if stop.load(Relaxed) {
            return;
        }
        let imbalance = |line: &Line| (line.score.win_rate() - 0.5).abs();
        found.sort_by(|a, b| imbalance(a).total_cmp(&imbalance(b)));
        found.truncate((found.len() / 2).max(FEWEST_KEPT));
        report(&found);
        points = found.iter().filter_map(|line| line.first().point()).collect();
    }
}
