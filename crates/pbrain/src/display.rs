//! What the user of a manager sees of a search.

use std::time::Duration;

use narabe_engine::{Analysis, Engine, Line, Score};
use narabe_protocol::{Dialect, Eval, Reply};
use narabe_rules::Size;

use crate::send;

/// The ends of Yixin-Board's sliders. The hash table's is a power of two, in KiB.
pub(crate) fn show_limits() {
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    message(format!("INFO MAX_THREAD_NUM {}", cores.min(Engine::MAX_THREADS)));
    message("INFO MAX_HASH_SIZE 24".into());
}

pub(crate) fn show_lines(analysis: &Analysis) {
    for line in &analysis.lines {
        show(analysis.depth, line.score, analysis.nodes, analysis.elapsed, &moves(line));
    }
}

pub(crate) fn show(depth: u32, score: Score, nodes: u64, time: Duration, line: &str) {
    let eval = score.mate().map_or_else(|| Eval::Points(value(score)), Eval::Mate);
    let millis = time.as_millis();
    message(format!("depth {depth}, eval {eval} ({score}), {nodes} nodes, {millis} ms: {line}"));
}

/// Marks the best move on Yixin-Board's board.
pub(crate) fn show_live(analysis: &Analysis, size: Size) {
    let best = analysis.best();
    if let Some(point) = best.first().point() {
        message("REALTIME REFRESH".into());
        message(format!("REALTIME BEST {}", Dialect::Yixin.pair(point, size)));
        message(format!("REALTIME VAL {}", value(best.score)));
        message(format!("REALTIME PV {}", moves(best)));
    }
}

/// A score on Yixin's scale, where a win is 10,000 less its length.
pub(crate) fn value(score: Score) -> i64 {
    const POINTS_PER_LOGIT: f64 = 200.0;
    match score.mate() {
        Some(stones) => (stones.signum() * 10_000 - stones).into(),
        None => {
            ((score.win_rate() / (1.0 - score.win_rate())).ln() * POINTS_PER_LOGIT).round() as i64
        }
    }
}

pub(crate) fn message(text: String) {
    send(Reply::Message(text));
}

fn moves(line: &Line) -> String {
    line.moves.iter().map(|played| played.to_string().to_uppercase()).collect::<Vec<_>>().join(" ")
}
