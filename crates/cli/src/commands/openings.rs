use std::io::{Write, stdout};
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use clap::{Args, value_parser};
use narabe_engine::openings::Generator;
use narabe_files::Replaces;
use narabe_formats::opening::{to_moves, to_offsets};
use narabe_rules::{Point, Size};
use serde_json::json;

use crate::failure::{Failure, Outcome};
use crate::flags::RulesFlags;
use crate::progress::Progress;
use crate::{files, interrupt};

/// A run can take an hour, and a kill must not lose it.
const SAVE_EVERY: Duration = Duration::from_secs(1);

/// Generate balanced, distinct openings for `match`, one a line
#[derive(Args)]
pub(crate) struct Openings {
    /// How many
    #[arg(short = 'n', long, default_value_t = 100, value_parser = value_parser!(u32).range(1..))]
    count: u32,
    /// The stones in each: N or MIN-MAX, up to 30
    #[arg(long, default_value = "3-8", value_parser = parse_stones)]
    stones: RangeInclusive<usize>,
    /// The searches that find an opening even; some up to 64 times as long must confirm it
    #[arg(long, default_value_t = 50_000, value_parser = value_parser!(u64).range(1..))]
    nodes: u64,
    /// How many percent its win rate may lie from 50
    #[arg(long, default_value_t = 6, value_name = "PERCENT", value_parser = value_parser!(u8).range(1..50))]
    imbalance: u8,
    /// Decides the openings
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Write Gomocup's offsets from the centre, not moves
    #[arg(long, conflicts_with = "json")]
    offsets: bool,
    /// The file to write [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Replace the file if it exists
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    rules: RulesFlags,
    /// Write one JSON object for each opening
    #[arg(long)]
    json: bool,
}

impl Openings {
    pub(crate) fn run(self) -> Outcome {
        let mut plan = files::plan(self.force, None::<PathBuf>);
        let mut output =
            self.output.as_ref().map(|path| plan.output(path, Replaces::Empty)).transpose()?;
        let imbalance = f64::from(self.imbalance) / 100.0;
        let rules = self.rules.rules()?;
        let mut generator =
            Generator::new(rules, self.stones.clone(), self.nodes, imbalance, self.seed);
        let mut text = String::new();
        let mut found = 0;
        let mut saved_at = Instant::now();
        interrupt::watch(|stop| {
            let mut progress =
                self.output.as_ref().map(|_| Progress::new(self.count.into(), "openings"));
            for opening in
                std::iter::from_fn(|| generator.next_until(stop)).take(self.count as usize)
            {
                found += 1;
                let line = self.describe(&opening, rules.size());
                match &mut progress {
                    Some(progress) => {
                        progress.show(found.into(), String::new());
                        text += &format!("{line}\n");
                    }
                    None => writeln!(stdout(), "{line}")?,
                }
                if let Some(output) = output.as_mut().filter(|_| saved_at.elapsed() >= SAVE_EVERY) {
                    output.save(&text)?;
                    saved_at = Instant::now();
                }
            }
            Outcome::Ok(())
        })?;
        if let Some(output) = output.filter(|_| found > 0) {
            output.write(&text)?;
        }
        match found {
            _ if found == self.count => Ok(()),
            _ if interrupt::was_pressed() => {
                Err(Failure::Failed(format!("interrupted after {found} openings")))
            }
            _ => Err(Failure::Failed(format!(
                "found only {found} openings; allow other --stones, or more --imbalance"
            ))),
        }
    }

    fn describe(&self, opening: &[Point], size: Size) -> String {
        if self.json {
            json!({ "moves": opening.iter().map(Point::to_string).collect::<Vec<_>>() }).to_string()
        } else if self.offsets {
            to_offsets(opening, size)
        } else {
            to_moves(opening)
        }
    }
}

fn parse_stones(text: &str) -> Result<RangeInclusive<usize>, &'static str> {
    let (least, most) = text.split_once('-').unwrap_or((text, text));
    let range = least.trim().parse().ok().zip(most.trim().parse().ok());
    let range = range.filter(|&(least, most)| 1 <= least && least <= most && most <= 30);
    range.map(|(least, most)| least..=most).ok_or("give N or MIN-MAX, from 1 to 30")
}
