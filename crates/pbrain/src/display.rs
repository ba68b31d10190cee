//! What the user of a manager sees of a search.

use std::time::Duration;

use narabe_book::BookMove;
use narabe_engine::{Analysis, Engine, Line, Score};
use narabe_protocol::{Dialect, Eval, Reply};
use narabe_rules::{Point, Size, write_actions};

use crate::send;
use crate::settings::Settings;

/// With more lines than this, only the last depth is written to the log.
const MOST_LINES_PER_DEPTH: usize = 16;

/// The ends of Yixin-Board's sliders. The hash table's is a power of two, in KiB.
pub(crate) fn show_limits() {
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    message(format!("INFO MAX_THREAD_NUM {}", cores.min(Engine::MAX_THREADS)));
    message("INFO MAX_HASH_SIZE 24".into());
}

/// Shows one search, as far as the manager has asked for it.
pub(crate) struct Display {
    size: Size,
    dialect: Dialect,
    logs_each_depth: bool,
    marks_board: bool,
    sends_win_rates: bool,
    /// Each mark redraws the whole of the original board, so none is sent twice.
    marked_lost: Vec<Point>,
}

impl Display {
    pub(crate) fn new(settings: &Settings, size: Size) -> Display {
        let Settings { manager, detail, .. } = *settings;
        Display {
            size,
            dialect: manager.dialect,
            logs_each_depth: detail >= 1,
            marks_board: detail >= 1 && manager.dialect == Dialect::Yixin,
            sends_win_rates: detail >= 2 && manager.reads_info_lines(),
            marked_lost: vec![],
        }
    }

    pub(crate) fn show_depth(&mut self, analysis: &Analysis) {
        self.draw(analysis);
        if self.logs_each_depth && analysis.lines.len() <= MOST_LINES_PER_DEPTH {
            log_lines(analysis);
        }
    }

    pub(crate) fn show_result(&mut self, analysis: &Analysis) {
        self.draw(analysis);
        log_lines(analysis);
    }

    fn draw(&mut self, analysis: &Analysis) {
        if self.marks_board {
            self.mark_board(analysis);
        }
        if self.sends_win_rates {
            self.send_win_rates(analysis);
        }
    }

    /// Marks the best move and the losing ones on Yixin-Board's board.
    fn mark_board(&mut self, analysis: &Analysis) {
        let lost = analysis.lines.iter().filter(|line| is_lost(line));
        for point in lost.filter_map(|line| line.first().point()) {
            if !self.marked_lost.contains(&point) {
                self.marked_lost.push(point);
                message(format!("REALTIME LOSE {}", self.dialect.pair(point, self.size)));
            }
        }
        let best = analysis.best();
        if let Some(point) = best.first().point() {
            message("REALTIME REFRESH".into());
            message(format!("REALTIME BEST {}", self.dialect.pair(point, self.size)));
            message(format!("REALTIME VAL {}", value(best.score)));
            message(format!("REALTIME PV {}", moves(best)));
        }
    }

    /// The fork draws a line's value on its first point at `PV DONE`. After the last of `NUMPV`
    /// lines, it erases the values of lower depths.
    fn send_win_rates(&self, analysis: &Analysis) {
        let lines = || analysis.lines.iter().filter(|line| line.first().point().is_some());
        let count = lines().count();
        for (index, line) in lines().enumerate() {
            let points = line.moves.iter().map_while(|played| played.point());
            let pairs = points.map(|point| self.dialect.pair(point, self.size)).collect();
            for (key, value) in [
                ("PV", index.to_string()),
                ("NUMPV", count.to_string()),
                ("DEPTH", analysis.depth.to_string()),
                ("EVAL", eval(line.score).to_string()),
                ("WINRATE", format!("{:.4}", line.score.win_rate())),
                ("BESTLINE", Reply::Moves(pairs).to_string()),
                ("PV", "DONE".into()),
            ] {
                send(Reply::Info(key, value));
            }
        }
    }
}

/// In a long list the losing moves are only counted, or they would bury the defences.
fn log_lines(analysis: &Analysis) {
    let lines = &analysis.lines;
    let shown = match lines.len() {
        count @ ..=MOST_LINES_PER_DEPTH => count,
        _ => lines.partition_point(|line| !is_lost(line)).max(1),
    };
    for line in &lines[..shown] {
        show(analysis.depth, line.score, analysis.nodes, analysis.elapsed, &moves(line));
    }
    if shown < lines.len() {
        message(format!("{} other move(s) lose", lines.len() - shown));
    }
}

pub(crate) fn show(depth: u32, score: Score, nodes: u64, time: Duration, line: &str) {
    let eval = eval(score);
    let millis = time.as_millis();
    message(format!("depth {depth}, eval {eval} ({score}), {nodes} nodes, {millis} ms: {line}"));
}

pub(crate) fn show_book(BookMove { actions, win_rate, .. }: &BookMove) {
    let score = Score::of_win_rate(*win_rate);
    message(format!(
        "book, eval {} ({score}): {}",
        eval(score),
        write_actions(actions.iter().copied())
    ));
}

fn is_lost(line: &Line) -> bool {
    line.score.mate().is_some_and(|stones| stones < 0)
}

fn eval(score: Score) -> Eval {
    score.mate().map_or_else(|| Eval::Points(value(score)), Eval::Mate)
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
