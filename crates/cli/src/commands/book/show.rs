use std::io::{Write, stdout};
use std::time::Instant;

use clap::Args;
use narabe_book::{Book, Known, KnownMove};
use narabe_database::{AnalysisEntry, Database, Source};
use narabe_rules::Game;
use serde_json::{Value, json};

use super::{percent, result_name};
use crate::board::name;
use crate::failure::Outcome;
use crate::files;
use crate::library::DbFlag;
use crate::positions::Positions;
use crate::records::{printable, words};

/// Show what is known of a position and its moves. The app's library has the built-in book behind it
#[derive(Args)]
pub(crate) struct Show {
    #[command(flatten)]
    db: DbFlag,
    #[command(flatten)]
    positions: Positions,
}

impl Show {
    pub(crate) fn run(mut self) -> Outcome {
        self.positions.read_record()?;
        let is_usual = self.db.path == files::usual_library();
        let database = match is_usual && !self.db.path.exists() {
            true => Database::in_memory().map_err(self.db.failure())?,
            false => self.db.open()?,
        };
        let look_up = if is_usual { Book::known_with_built_in } else { Book::known };
        self.positions.for_each(|game| {
            let start = Instant::now();
            let known = look_up(Book(&database), &game).map_err(self.db.failure())?;
            let answer = match self.positions.json {
                true => to_json(&known, start.elapsed().as_secs_f64()).to_string(),
                false => describe(&game, &known),
            };
            Ok(writeln!(stdout(), "{answer}")?)
        })
    }
}

fn to_json(known: &Known, seconds: f64) -> Value {
    let valued = |entry: Option<AnalysisEntry>, claim: Option<f64>| {
        json!({
            "win_rate": entry.map(|it| it.win_rate),
            "source": entry.map(|it| it.source.name()),
            "claim": claim.map(result_name),
        })
    };
    let each = |own: &KnownMove| -> Vec<Value> {
        let to_json = |action: &narabe_rules::Action| {
            let mut json = valued(own.entry, own.claim);
            json["move"] = action.to_string().into();
            json["same_as"] = words(own.actions.iter().filter(|other| *other != action)).into();
            json["text"] = known.text_of(own).into();
            json["sign"] = own.mark.sign().map(String::from).into();
            json
        };
        own.actions.iter().map(to_json).collect()
    };
    let mut json = valued(known.own, known.claim());
    json["moves"] = known.moves.iter().flat_map(each).collect();
    json["comment"] = Some(&*known.note.comment).filter(|comment| !comment.is_empty()).into();
    json["board_texts"] = known
        .note
        .board_texts
        .iter()
        .map(|(point, text)| (point.to_string(), Value::from(&**text)))
        .collect();
    json["seconds"] = seconds.into();
    json
}

pub(super) fn describe_value(entry: Option<AnalysisEntry>) -> String {
    let Some(AnalysisEntry { win_rate, source }) = entry else { return "no value".into() };
    match source {
        Source::Proof => format!("a proved {}", result_name(win_rate)),
        Source::Mate => format!("a {}, by the engine", result_name(win_rate)),
        Source::Search { .. } => percent(win_rate),
        Source::Imported => format!("{}, imported", percent(win_rate)),
    }
}

/// A claim that is all that is known stands alone.
fn with_claim(entry: Option<AnalysisEntry>, claim: Option<f64>) -> String {
    match (claim.map(result_name), entry) {
        (Some(claim), Some(AnalysisEntry { source: Source::Imported, .. })) => {
            format!("claimed to be a {claim}")
        }
        (Some(claim), _) => format!("{}; claimed to be a {claim}", describe_value(entry)),
        (None, _) => describe_value(entry),
    }
}

fn describe(game: &Game, known: &Known) -> String {
    let actor = match game.is_in_opening() {
        true => format!("Player {} to act", game.actor()),
        false => format!("{} to move", name(game.to_move())),
    };
    let row = |own: &KnownMove| {
        let twins =
            (own.actions.len() > 1).then(|| format!("= {}", words(&own.actions[1..]).join(" ")));
        let rest = [own.mark.sign().map(String::from), known.text_of(own).map(printable), twins];
        let rest = rest.into_iter().flatten().collect::<Vec<_>>().join("  ");
        format!(
            "  {:<10} {:<24} {rest}",
            own.actions[0].to_string(),
            with_claim(own.entry, own.claim)
        )
        .trim_end()
        .into()
    };
    let head = format!("{actor}: {}", with_claim(known.own, known.claim()));
    let comment = known.note.comment.lines().map(|line| format!("# {}", printable(line)));
    [head]
        .into_iter()
        .chain(comment)
        .chain(known.moves.iter().map(row))
        .collect::<Vec<_>>()
        .join("\n")
}
