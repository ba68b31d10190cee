use std::io::{Write, stdout};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use clap::Args;
use narabe_app::Control;
use narabe_files::{Output, Replaces};
use narabe_formats::{Format, Record};
use narabe_rules::Color;
use narabe_study::ReviewedMove;
use serde_json::{Value, json};

use crate::board::name;
use crate::failure::{Failure, Outcome};
use crate::files;
use crate::flags::{EngineFlags, GameFlags, LimitFlags};
use crate::interrupt;
use crate::progress::Progress;
use crate::records::{RecordFlags, printable, words};

/// Grade every move of a game: with 200,000 nodes for each search, unless a limit is given
#[derive(Args)]
pub(crate) struct Review {
    /// Moves, a record file, or - for a record on standard input
    #[arg(required = true, value_name = "GAME")]
    position: Vec<String>,
    /// Write the game as SGF, with the verdicts as comments and the better lines as variations
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Overwrite that file if it exists
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    game: GameFlags,
    #[command(flatten)]
    limits: LimitFlags,
    #[command(flatten)]
    engine: EngineFlags,
    /// Print the review as one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    record: RecordFlags,
}

impl Review {
    pub(crate) fn run(self) -> Outcome {
        let record = self.record.record(&self.position.join(" "), self.game)?;
        let moves =
            self.record.line(&record)?.0.iter().filter(|node| node.as_move().is_some()).count();
        let is_piped = self.output.as_deref() == Some(Path::new("-"));
        let file = self
            .output
            .as_deref()
            .filter(|_| !is_piped)
            .map(|path| self.create(path))
            .transpose()?;
        let mut analyst = self.engine.analyst()?;
        let start = Instant::now();
        let mut progress = Progress::new(moves as u64, "moves");
        let review = interrupt::watch(|stop| {
            let report =
                &mut |now: &narabe_study::Progress| progress.show(now.done as u64, String::new());
            let control = Control { elapsed: &|| start.elapsed(), stop, report };
            analyst.review(&record, 1..=moves, self.limits.budget(), control)
        });
        drop(progress);
        let review = review.map_err(Failure::bad_input)?;
        file.map_or(Ok(()), |file| file.write(review.annotate(&record).to_sgf() + "\n"))?;
        match self.json {
            _ if is_piped => writeln!(stdout(), "{}", review.annotate(&record).to_sgf())?,
            true => writeln!(stdout(), "{}", to_json(&review, start.elapsed()))?,
            false => writeln!(stdout(), "{}", describe(&review, &record))?,
        }
        Ok(())
    }

    fn create(&self, path: &Path) -> Outcome<Output> {
        let inputs = [files::record_named(&self.position, self.game), self.engine.weights.file()];
        let mut plan = files::plan(self.force, inputs.iter().flatten());
        match Format::of_name(&path.to_string_lossy()) {
            None | Some(Format::Sgf) => Ok(plan.output(path, Replaces::Nothing)?),
            _ => Err(Failure::bad_file(path, "a review is written as SGF: end the name in .sgf")),
        }
    }
}

fn to_json(review: &narabe_study::Review, time: Duration) -> Value {
    let line = |moves: &Vec<_>| Some(words(moves.iter().copied())).filter(|line| !line.is_empty());
    let to_json = |reviewed: &ReviewedMove| {
        json!({
            "number": reviewed.number,
            "point": reviewed.played.to_string(),
            "color": reviewed.color.to_string(),
            "verdict": reviewed.verdict.map(|verdict| verdict.to_string()),
            "win_rate": reviewed.win_rate,
            "best": reviewed.best_line[0].to_string(),
            "best_win_rate": reviewed.best_win_rate,
            "forced_win": line(&reviewed.missed).map(|_| "missed").or(line(&reviewed.allows).map(|_| "allowed")),
            "line": line(&reviewed.missed).or(line(&reviewed.allows)),
            "allows": line(&reviewed.allows),
        })
    };
    json!({
        "moves": review.moves.iter().map(to_json).collect::<Vec<_>>(),
        "accuracy": { "black": review.accuracy(Color::Black), "white": review.accuracy(Color::White) },
        "seconds": time.as_secs_f64(),
    })
}

fn describe(review: &narabe_study::Review, record: &Record) -> String {
    let row = |reviewed: &ReviewedMove| {
        let ReviewedMove { number, color, .. } = reviewed;
        let verdict = reviewed.verdict.map_or("(opening)".into(), |verdict| verdict.to_string());
        let played = reviewed.played.to_string();
        let best = reviewed.best_line[0].to_string();
        let rate = 100.0 * reviewed.win_rate;
        format!(
            "{number:>3} {color} {played:<4} {rate:>7.0}%  {best:<4}  {verdict:<10}  {}",
            reviewed.grounds()
        )
        .trim_end()
        .to_owned()
    };
    let accuracy = |color| {
        let player = record
            .player(color)
            .map_or(String::new(), |player| format!(" ({})", printable(player)));
        let accuracy =
            review.accuracy(color).map_or("none".into(), |accuracy| format!("{accuracy:.0}%"));
        format!("{}{player} {accuracy}", name(color))
    };
    let rows = ["    move       win rate  best  verdict".into()]
        .into_iter()
        .chain(review.moves.iter().map(row));
    format!(
        "{}\nAccuracy: {}",
        rows.collect::<Vec<_>>().join("\n"),
        Color::ALL.map(accuracy).join(", ")
    )
}
