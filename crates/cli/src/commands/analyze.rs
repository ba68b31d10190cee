use std::io::{self, IsTerminal, Write, stderr, stdout};
use std::path::PathBuf;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Instant;

use clap::{Args, value_parser};
use narabe_app::{Analysis, Analyst, Control, Line, Query};
use narabe_engine::{CannotSearch, Score, is_plain_turn};
use narabe_rules::{Action, Game, Point, Status, parse_points, write_actions};
use serde_json::{Value, json};

use crate::board::{describe_status, name};
use crate::failure::{Failure, Outcome};
use crate::flags::{EngineFlags, LimitFlags, bad_weights};
use crate::positions::Positions;
use crate::records::words;
use crate::{interrupt, proofs};

/// Search a position for its best moves: for 5 s, unless a limit is given
#[derive(Args)]
pub(crate) struct Analyze {
    #[command(flatten)]
    positions: Positions,
    /// How many of the best moves, or steps of an opening protocol, to show
    #[arg(long, default_value_t = 1, value_name = "N", value_parser = value_parser!(u16).range(1..))]
    multipv: u16,
    /// Consider only these points, such as h8,i9
    #[arg(long, value_name = "POINTS")]
    moves: Option<String>,
    /// A proof or a library: wherever it has a move, that is the answer
    #[arg(long, value_name = "FILE", conflicts_with_all = ["moves", "multipv"])]
    book: Option<PathBuf>,
    /// Decides which position is proposed, where an opening protocol asks for one
    #[arg(long, default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    limits: LimitFlags,
    #[command(flatten)]
    engine: EngineFlags,
}

impl Analyze {
    pub(crate) fn run(mut self) -> Outcome {
        self.positions.read_record()?;
        let moves = parse_points(self.moves.as_deref().unwrap_or_default()).map_err(bad_moves)?;
        if self.moves.is_some() && moves.is_empty() {
            return Err(bad_moves("name at least one point"));
        }
        let query = Query {
            budget: self.limits.budget(),
            lines: self.multipv.into(),
            moves,
            seed: self.seed,
            ..Query::default()
        };
        let mut analyst = self.engine.analyst()?;
        analyst.follow(proofs::book(self.book.as_deref(), &self.positions.game)?);
        self.positions.for_each(|game| {
            let answer = match (self.analyse(&mut analyst, &game, &query)?, self.positions.json) {
                (Some(analysis), true) => to_json(&game, &analysis).to_string(),
                (Some(analysis), false) => describe(&game, &analysis),
                (None, true) => finished_to_json(&game).to_string(),
                (None, false) => format!("The game is over. {}.", describe_status(&game)),
            };
            Ok(writeln!(stdout(), "{answer}")?)
        })
    }

    /// None if the game is over.
    fn analyse(
        &self,
        analyst: &mut Analyst,
        game: &Game,
        query: &Query,
    ) -> Outcome<Option<Analysis>> {
        // Where results must be one line a position, the live lines are only for a person watching.
        let is_terse = self.positions.json || self.positions.are_from_input();
        let mut live: Box<dyn Write> = match is_terse {
            false if is_plain_turn(game) => Box::new(stdout()),
            _ if stderr().is_terminal() && !self.positions.are_from_input() => Box::new(stderr()),
            _ => Box::new(io::sink()),
        };
        let mut written = Ok(());
        let analysis = interrupt::watch(|stop| {
            let start = Instant::now();
            let report = &mut |analysis: &Analysis| {
                if let Err(error) = write_depth(&mut live, analysis) {
                    written = Err(error);
                    stop.store(true, Relaxed);
                }
            };
            analyst.analyse(game, query, Control { elapsed: &|| start.elapsed(), stop, report })
        });
        written?;
        match analysis {
            Err(CannotSearch::GameOver(_)) => Ok(None),
            Err(CannotSearch::Network(cause)) => Err(bad_weights(cause)),
            other => other.map(Some).map_err(bad_moves),
        }
    }
}

fn bad_moves(cause: impl std::fmt::Display) -> Failure {
    Failure::bad_input(format_args!("--moves: {cause}"))
}

fn write_depth(output: &mut dyn Write, analysis: &Analysis) -> io::Result<()> {
    let Analysis { depth, nodes, .. } = analysis;
    let seconds = analysis.elapsed.as_secs_f64();
    let heading = format!("depth {depth:>2} {seconds:>7.2} s {nodes:>11} nodes");
    let width = heading.len();
    for (at, line) in analysis.lines.iter().enumerate() {
        let shown = if at == 0 { &heading[..] } else { "" };
        writeln!(output, "{shown:width$} {:>11}  {}", line.value, text(&line.pv))?;
    }
    Ok(())
}

fn describe(game: &Game, analysis: &Analysis) -> String {
    let best = analysis.best();
    let mover = game.to_move();
    let step = text(&best.actions);
    let other = |line: &Line| format!("; then {} ({})", text(&line.actions), line.value);
    let others: String = analysis.lines[1..].iter().map(other).collect();
    let verdict = match best.value.mate() {
        _ if best.value == narabe_app::Value::ProvedWin => {
            return format!("Best move {step}. {} wins, says the book.", name(mover));
        }
        _ if !is_plain_turn(game) => {
            let fifths = analysis.lines.iter().find_map(describe_fifths).unwrap_or_default();
            return format!(
                "Best for player {} ({}): {step}{others}{fifths}",
                game.actor(),
                best.value
            );
        }
        Some(1) => format!("{} wins at once", name(mover)),
        Some(stones @ 1..) => format!("{} has a forced win in {stones} stones", name(mover)),
        Some(stones) => format!("{} has a forced win in {} stones", name(!mover), -stones),
        None => format!("{}'s win rate is {}", name(mover), best.value),
    };
    format!("Best move {step}. {verdict}: {}{others}", text(&best.pv))
}

fn describe_fifths(line: &Line) -> Option<String> {
    let each = words(line.fifths.iter().map(|(point, score)| format!("{point} ({score})")));
    (!each.is_empty())
        .then(|| format!(". The 5ths of the best offer, for Black: {}", each.join(", ")))
}

fn text(actions: &[Action]) -> String {
    write_actions(actions.iter().copied())
}

fn to_json(game: &Game, analysis: &Analysis) -> Value {
    let to_json = |line: &Line| {
        let step = words(&line.actions);
        let is_list = step.len() > 1 || is_plain_turn(game) && game.stones_left() > 1;
        let mut json = json!({
            "best": if is_list { json!(step) } else { json!(step[0]) },
            "win_rate": line.value.win_rate(),
            "mate": line.value.mate(),
            "pv": words(&line.pv),
        });
        if !line.fifths.is_empty() {
            let fifth = |(point, score): &(Point, Score)| json!({ "point": point.to_string(), "win_rate": score.win_rate(), "mate": score.mate() });
            json["fifths"] = line.fifths.iter().map(fifth).collect();
        }
        json
    };
    let mut answer = to_json(analysis.best());
    answer["depth"] = analysis.depth.into();
    answer["nodes"] = analysis.nodes.into();
    answer["seconds"] = analysis.elapsed.as_secs_f64().into();
    answer["status"] = Status::Ongoing.to_string().into();
    answer["lines"] = analysis.lines.iter().map(to_json).collect();
    answer
}

fn finished_to_json(game: &Game) -> Value {
    json!({
        "best": null,
        "win_rate": game.result_for_mover(),
        "mate": matches!(game.status(), Status::Won(_)).then_some(0),
        "pv": [],
        "depth": 0,
        "nodes": 0,
        "seconds": 0.0,
        "status": game.status().to_string(),
        "lines": [],
    })
}
