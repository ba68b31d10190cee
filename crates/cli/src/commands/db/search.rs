use std::io::{BufWriter, Write, stdout};

use clap::Args;
use narabe_database::{Match, Summary};

use super::DbFlag;
use super::filter::FilterFlags;
use crate::failure::{Outcome, log};
use crate::records::{self, printable};

/// List the games that pass every condition, turned to match the position if one is given
#[derive(Args)]
pub(crate) struct Search {
    /// The same as --position
    #[arg(value_name = "POS", conflicts_with = "position")]
    moves: Vec<String>,
    #[command(flatten)]
    db: DbFlag,
    /// Print one JSON object for each game
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    filter: FilterFlags,
}

impl Search {
    pub(crate) fn run(self) -> Outcome {
        let database = self.db.open()?;
        let mut output = BufWriter::new(stdout());
        let count =
            self.filter.at(&self.moves).for_each(&self.db, &database, |summary, found| {
                if !self.json {
                    return Ok(writeln!(output, "{}", describe(summary, continuation(found)))?);
                }
                let mut json = records::to_json(&found.record);
                json["id"] = summary.id.into();
                json["opening_name"] = Some(summary.opening).filter(|name| !name.is_empty()).into();
                json["reached_at"] = found.reached_at.into();
                json["variation"] = found.variation.map(records::words).into();
                Ok(writeln!(output, "{json}")?)
            })?;
        output.flush()?;
        if !self.json {
            log(format_args!("{count} game(s)"));
        }
        Ok(())
    }
}

/// What follows the position that was looked for.
fn continuation(found: Match) -> Option<String> {
    let place = if found.variation.is_some() { "a variation " } else { "" };
    let line = found.variation.unwrap_or_else(|| found.record.tree.moves().collect());
    let next = records::words(line.into_iter().skip(found.reached_at?).take(6)).join(" ");
    Some(if next.is_empty() {
        format!("{place}ends there")
    } else {
        format!("{place}goes on {next}")
    })
}

/// A game's line in a list.
pub(super) fn describe(
    Summary { id, rules, players, event, date, result, opening, moves, .. }: Summary,
    continuation: Option<String>,
) -> String {
    let [black, white] = players.map(|name| if name.is_empty() { "?".into() } else { name });
    let mut facts = vec![
        result,
        date,
        event,
        format!("{rules} {}", rules.size()),
        opening,
        format!("{moves} moves"),
    ];
    facts.extend(continuation);
    facts.retain(|fact| !fact.is_empty());
    printable(&format!("{id:>7}  {black} – {white}: {}", facts.join(", "))).to_string()
}
