use std::io::{Write, stdout};

use clap::{Args, value_parser};
use narabe_app::Budget;
use narabe_rules::{Game, Point, RuleSet, Status, parse_points};
use narabe_study::{Even, Fourth, Laboratory, Trap};
use serde_json::{Value, json};

use super::percent;
use crate::failure::{Failure, Outcome};
use crate::flags::{EngineFlags, bad_weights};
use crate::interrupt;
use crate::positions::Positions;
use crate::progress::Progress;
use crate::records::words;

#[derive(Args)]
struct Flags {
    #[command(flatten)]
    positions: Positions,
    /// The most to list
    #[arg(short = 'n', long, default_value_t = 10, value_parser = value_parser!(u16).range(1..=1000))]
    count: u16,
    /// The nodes for each search that a result rests on
    #[arg(long, default_value_t = Laboratory::USUAL_NODES, value_parser = value_parser!(u64).range(1..1 << 48))]
    nodes: u64,
    #[command(flatten)]
    engine: EngineFlags,
}

impl Flags {
    /// Prints a tool's rows for each position: under a heading, or as JSON under a key.
    fn run<T>(
        mut self,
        [key, heading]: [&str; 2],
        tool: impl Fn(&mut Laboratory, &Game, usize, &mut dyn FnMut(&[T])) -> Outcome<Vec<T>>,
        row: fn(&T) -> (String, Value),
    ) -> Outcome {
        self.positions.read_record()?;
        let mut analyst = self.engine.analyst()?;
        self.positions.for_each(|game| {
            if game.status() != Status::Ongoing {
                return Err(Failure::bad_input(format_args!(
                    "the game is over: {}",
                    game.status()
                )));
            }
            let engine = analyst.engine(Budget::nodes(10 * self.nodes));
            engine.check(game.rules()).map_err(bad_weights)?;
            let mut progress = Progress::endless("found");
            let found = interrupt::watch(|stop| {
                engine.clear();
                let report = &mut |found: &[T]| progress.show(found.len() as u64, String::new());
                tool(
                    &mut Laboratory { engine, nodes: self.nodes, stop },
                    &game,
                    self.count.into(),
                    report,
                )
            })?;
            drop(progress);
            let (lines, objects): (Vec<String>, Vec<Value>) = found.iter().map(row).unzip();
            let answer = match self.positions.json {
                true => json!({ key: objects }).to_string(),
                false if lines.is_empty() => "None is found.".into(),
                false => format!("{heading}\n{}", lines.join("\n")),
            };
            Ok(writeln!(stdout(), "{answer}")?)
        })
    }
}

#[derive(Args)]
pub(crate) struct Adding {
    #[command(flatten)]
    flags: Flags,
    /// The stones to add
    #[arg(long, default_value_t = 1, value_name = "1|2", value_parser = value_parser!(u8).range(1..=2))]
    add: u8,
}

impl Adding {
    pub(crate) fn even(self) -> Outcome {
        self.flags.run(
            ["openings", "stones     Black"],
            |laboratory, game, count, report| {
                Ok(laboratory.even_openings(game, self.add == 2, count, report))
            },
            even_row,
        )
    }

    pub(crate) fn traps(self) -> Outcome {
        let row = |Trap { opening, holding, failing, danger, .. }: &Trap| {
            let (text, mut json) = even_row(opening);
            (json["holding"], json["failing"]) = (rated_to_json(holding), rated_to_json(failing));
            json["danger"] = (*danger).into();
            (
                format!(
                    "{text}  holds: {}; natural, and fails: {}",
                    rated(holding),
                    rated(failing)
                ),
                json,
            )
        };
        self.flags.run(
            ["traps", "stones     Black  replies, with their player's win rate"],
            |laboratory, game, count, report| {
                Ok(laboratory.traps(game, self.add == 2, count, report))
            },
            row,
        )
    }
}

/// Rank the 5ths against each 4th of a renju opening, with its value under Soosyrv-8 and Taraguchi-10
#[derive(Args)]
pub(crate) struct Fifths {
    #[command(flatten)]
    flags: Flags,
    /// These 4ths, such as g9,i7, in place of the best
    #[arg(long, value_name = "POINTS")]
    moves: Option<String>,
}

impl Fifths {
    pub(crate) fn run(mut self) -> Outcome {
        let named = parse_points(self.moves.as_deref().unwrap_or_default());
        let named = named.map_err(|cause| Failure::bad_input(format_args!("--moves: {cause}")))?;
        if self.flags.positions.file().is_none_or(|path| !path.is_file()) {
            self.flags.positions.game.rules.rules.get_or_insert(RuleSet::RENJU);
        }
        let row =
            |Fourth { point, fifths, soosyrv: (declared, shared), taraguchi, .. }: &Fourth| {
                let soosyrv = format!("{} ({declared})", percent(*shared));
                let text = format!(
                    "{:<4} {soosyrv:>10} {:>13}  {}",
                    point.to_string(),
                    taraguchi.map_or("-".into(), percent),
                    rated(fifths)
                );
                let json = json!({
                    "move": point.to_string(),
                    "fifths": rated_to_json(fifths),
                    "soosyrv": { "declare": declared, "win_rate": shared },
                    "taraguchi": taraguchi,
                });
                (text, json)
            };
        self.flags.run(
            ["fourths", "4th   Soosyrv-8  Taraguchi-10  5ths, with Black's win rate"],
            |laboratory, game, count, report| {
                laboratory.fourths(game, &named, count, report).map_err(Failure::bad_input)
            },
            row,
        )
    }
}

fn even_row(Even { stones, black_win_rate, .. }: &Even) -> (String, Value) {
    let text = format!("{:<9} {:>6}", words(stones).join(" "), percent(*black_win_rate));
    (text, json!({ "stones": words(stones), "black_win_rate": black_win_rate }))
}

fn rated(moves: &[(Point, f64)]) -> String {
    moves
        .iter()
        .map(|(point, win_rate)| format!("{point} {:.0}%", 100.0 * win_rate))
        .collect::<Vec<_>>()
        .join(", ")
}

fn rated_to_json(moves: &[(Point, f64)]) -> Value {
    moves
        .iter()
        .map(|(point, win_rate)| json!({ "move": point.to_string(), "win_rate": win_rate }))
        .collect()
}
