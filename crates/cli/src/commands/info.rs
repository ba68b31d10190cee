use std::io::{BufWriter, IsTerminal, Write, stdout};
use std::path::PathBuf;

use clap::Args;
use narabe_formats::{Found, Mark, Record};
use narabe_rules::Opening;
use serde_json::{Map, Value};

use crate::failure::Outcome;
use crate::flags::GameFlags;
use crate::records::{self, printable};
use crate::sources::{ReadFlags, Sources};

/// Describe every game in record files, folders or zip archives
#[derive(Args)]
pub(crate) struct Info {
    /// Files of any format, folders, zip archives, or - for standard input
    #[arg(required = true, value_name = "FILE")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    read: ReadFlags,
    #[command(flatten)]
    game: GameFlags,
    /// Print one JSON object for each game
    #[arg(long)]
    json: bool,
}

impl Info {
    pub(crate) fn run(self) -> Outcome {
        let mut sources = Sources::new(&self.paths, self.read.options(self.game))?;
        let mut output =
            BufWriter::with_capacity(if stdout().is_terminal() { 0 } else { 1 << 16 }, stdout());
        sources.for_each(|found, progress| {
            let text = if self.json { to_json(&found).to_string() } else { describe(&found) };
            Ok(progress.aside(|| writeln!(output, "{text}"))?)
        })?;
        output.flush()?;
        sources.finish()
    }
}

/// The nodes that have a comment, the labels, and the other marks.
fn count_notes(record: &Record) -> [usize; 3] {
    record.tree.nodes().map(|node| node.notes()).fold(
        [0; 3],
        |[comments, labels, shapes], notes| {
            let own = notes.marks.iter().filter(|mark| matches!(mark.1, Mark::Label(_))).count();
            [
                comments + usize::from(!notes.comment.is_empty()),
                labels + own,
                shapes + notes.marks.len() - own,
            ]
        },
    )
}

pub(crate) fn to_json(Found { file, number, format, record, .. }: &Found) -> Value {
    let mut json = records::to_json(record);
    let [comments, labels, marks] = count_notes(record);
    json["file"] = file[..].into();
    json["game"] = (*number).into();
    json["format"] = format.name().into();
    json["comments"] = comments.into();
    json["labels"] = labels.into();
    json["marks"] = marks.into();
    json["tags"] = record
        .tags
        .iter()
        .map(|(name, value)| (name.into(), value.into()))
        .collect::<Map<_, _>>()
        .into();
    json
}

fn describe(Found { file, number, format, record, .. }: &Found) -> String {
    let rules = record.rules;
    let moves = records::words(record.tree.moves());
    let mut facts = vec![format!("{rules} on {}", rules.size())];
    facts.extend((record.opening != Opening::NONE).then(|| record.opening.to_string()));
    facts.extend([format!("result {}", record.result_name()), format!("{} moves", moves.len())]);
    let [comments, labels, marks] = count_notes(record);
    let counts = [
        (record.tree.move_count() - moves.len(), "more in variations"),
        (comments, "comments"),
        (labels, "labels"),
        (marks, "marks"),
    ];
    facts.extend(
        counts.iter().filter(|count| count.0 > 0).map(|(count, what)| format!("{count} {what}")),
    );
    let mut lines = vec![format!("{file}, game {number} ({format}): {}", facts.join(", "))];
    lines.extend(record.tags.iter().map(|(name, value)| format!("  {name}: {value}")));
    lines.extend((!moves.is_empty()).then(|| format!("  {}", moves.join(" "))));
    lines.iter().map(|line| printable(line)).collect::<Vec<_>>().join("\n")
}
