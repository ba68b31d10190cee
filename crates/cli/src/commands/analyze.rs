use std::io::{self, IsTerminal, Write, stderr, stdout};
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use clap::{Args, value_parser};
use narabe_engine::{Analysis, Control, Engine, Limits, Line, Simd};
use narabe_rules::{Game, Move, Status, parse_points};
use serde_json::{Value, json};

use crate::board::{describe_status, name};
use crate::failure::{Failure, Outcome};
use crate::flags::{EngineFlags, LimitFlags};
use crate::interrupt;
use crate::positions::Positions;

const DEFAULT_TIME: Duration = Duration::from_secs(5);

/// Search a position for its best moves: for 5 s, unless a limit is given
#[derive(Args)]
pub(crate) struct Analyze {
    #[command(flatten)]
    positions: Positions,
    /// How many of the best moves to show
    #[arg(long, default_value_t = 1, value_name = "N", value_parser = value_parser!(u16).range(1..))]
    multipv: u16,
    /// Consider only these points, such as h8,i9
    #[arg(long, value_name = "POINTS")]
    moves: Option<String>,
    #[command(flatten)]
    limits: LimitFlags,
    #[command(flatten)]
    engine: EngineFlags,
}

impl Analyze {
    pub(crate) fn run(self) -> Outcome {
        let moves = parse_points(self.moves.as_deref().unwrap_or_default()).map_err(bad_moves)?;
        if self.moves.is_some() && moves.is_empty() {
            return Err(bad_moves("name at least one point"));
        }
        let limits =
            Limits { lines: self.multipv.into(), moves, ..self.limits.limits(DEFAULT_TIME) };
        let mut engine = self.engine.engine(&limits, Simd::best())?;
        self.positions.for_each(|game| {
            let answer = match (game.status(), self.positions.json) {
                (Status::Ongoing, true) => {
                    to_json(&self.search(&mut engine, &game, &limits)?).to_string()
                }
                (Status::Ongoing, false) => {
                    describe(&game, &self.search(&mut engine, &game, &limits)?)
                }
                (_, true) => finished_to_json(&game).to_string(),
                (_, false) => format!("The game is over. {}.", describe_status(&game)),
            };
            Ok(writeln!(stdout(), "{answer}")?)
        })
    }

    fn search(&self, engine: &mut Engine, game: &Game, limits: &Limits) -> Outcome<Analysis> {
        let start = Instant::now();
        // Each answer depends on its position alone, not on those before it.
        engine.clear();
        // Where results must be one line a position, the live lines are only for a person watching.
        let is_terse = self.positions.json || self.positions.are_from_input();
        let mut live: Box<dyn Write> = match is_terse {
            false => Box::new(stdout()),
            true if stderr().is_terminal() && !self.positions.are_from_input() => {
                Box::new(stderr())
            }
            true => Box::new(io::sink()),
        };
        let mut written = Ok(());
        let analysis = interrupt::watch(|stop| {
            let mut report = |analysis: &Analysis| {
                if let Err(error) = write_depth(&mut live, analysis) {
                    written = Err(error);
                    stop.store(true, Relaxed);
                }
            };
            engine.search(
                game,
                limits,
                Control { elapsed: &|| start.elapsed(), stop, report: &mut report },
            )
        });
        written?;
        analysis.map_err(bad_moves)
    }
}

fn bad_moves(cause: impl std::fmt::Display) -> Failure {
    Failure::bad_input(format_args!("--moves: {cause}"))
}

fn write_depth(output: &mut dyn Write, analysis: &Analysis) -> io::Result<()> {
    let (Analysis { depth, nodes, .. }, seconds) = (analysis, analysis.elapsed.as_secs_f64());
    let heading = format!("depth {depth:>2} {seconds:>7.2} s {nodes:>11} nodes");
    for (at, line) in analysis.lines.iter().enumerate() {
        let (shown, width) = (if at == 0 { &heading[..] } else { "" }, heading.len());
        writeln!(output, "{shown:width$} {:>11}  {}", line.score, moves(line).join(" "))?;
    }
    Ok(())
}

fn describe(game: &Game, analysis: &Analysis) -> String {
    let (best, mover) = (analysis.best(), game.to_move());
    let verdict = match best.score.mate() {
        Some(1) => format!("{} wins at once", name(mover)),
        Some(stones @ 1..) => format!("{} has a forced win in {stones} stones", name(mover)),
        Some(stones) => format!("{} has a forced win in {} stones", name(!mover), -stones),
        None => format!("{}'s win rate is {}", name(mover), best.score),
    };
    let others =
        analysis.lines[1..].iter().map(|line| format!("; then {} ({})", line.first(), line.score));
    format!(
        "Best move {}. {verdict}: {}{}",
        best.first(),
        moves(best).join(" "),
        others.collect::<String>()
    )
}

fn moves(line: &Line) -> Vec<String> {
    line.moves.iter().map(Move::to_string).collect()
}

fn line_to_json(line: &Line) -> Value {
    json!({
        "best": line.first().to_string(),
        "win_rate": line.score.win_rate(),
        "mate": line.score.mate(),
        "pv": moves(line),
    })
}

fn to_json(analysis: &Analysis) -> Value {
    let mut answer = line_to_json(analysis.best());
    answer["depth"] = analysis.depth.into();
    answer["nodes"] = analysis.nodes.into();
    answer["seconds"] = analysis.elapsed.as_secs_f64().into();
    answer["status"] = Status::Ongoing.to_string().into();
    answer["lines"] = analysis.lines.iter().map(line_to_json).collect();
    answer
}

fn finished_to_json(game: &Game) -> Value {
    let (win_rate, mate) = match game.status() {
        Status::Won(color) => (f64::from(color == game.to_move()), Some(0)),
        _ => (0.5, None),
    };
    json!({
        "best": null,
        "win_rate": win_rate,
        "mate": mate,
        "pv": [],
        "depth": 0,
        "nodes": 0,
        "seconds": 0.0,
        "status": game.status().to_string(),
        "lines": [],
    })
}
