use std::io::{BufRead, Read, Write, stderr, stdin, stdout};

use clap::Args;
use narabe_database::Database;
use serde_json::json;

use super::DbFlag;
use super::filter::FilterFlags;
use super::search::describe;
use crate::failure::{Failure, Outcome, log};

/// The games that are listed before the question.
const SHOWN: usize = 10;
const MAX_ANSWER_BYTES: u64 = 1024;

/// Remove the games that `db search` would list
#[derive(Args)]
pub(crate) struct Remove {
    /// The same as --position
    #[arg(value_name = "POS", conflicts_with = "position")]
    moves: Vec<String>,
    #[command(flatten)]
    db: DbFlag,
    /// Do not ask first
    #[arg(long)]
    force: bool,
    /// Print the total as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    filter: FilterFlags,
}

impl Remove {
    pub(crate) fn run(self) -> Outcome {
        let Remove { moves, db, force, json, filter } = self;
        let filter = filter.at(&moves);
        if !filter.has_condition() {
            return Err(Failure::bad_input(
                "say which games to remove: give --id N, or conditions as for `db search`",
            ));
        }
        let database = db.open()?;
        check_ids(&db, &database, &filter.conditions.ids)?;
        let mut ids = vec![];
        filter.for_each_summary(&db, &database, |summary, _| {
            ids.push(summary.id);
            if !force && ids.len() <= SHOWN {
                log(describe(summary, None));
            }
            Ok(())
        })?;
        let removed = if !ids.is_empty() && (force || confirm(ids.len(), &db)?) {
            database.remove_games(&ids).map_err(db.failure())?
        } else {
            0
        };
        match json {
            true => writeln!(stdout(), "{}", json!({ "removed": removed }))?,
            false => writeln!(stdout(), "{}: {removed} game(s) removed", db.path.display())?,
        }
        Ok(())
    }
}

/// One wrong number casts doubt on the others, so nothing is removed.
fn check_ids(db: &DbFlag, database: &Database, ids: &[i64]) -> Outcome {
    for &id in ids {
        if !database.has_game(id).map_err(db.failure())? {
            return Err(Failure::bad_file(&db.path, format_args!("--id {id}: no such game")));
        }
    }
    Ok(())
}

fn confirm(games: usize, db: &DbFlag) -> Outcome<bool> {
    if games > SHOWN {
        log(format_args!("{:>7}  and {} more", "…", games - SHOWN));
    }
    write!(stderr(), "Remove {games} game(s) from {}? [y/N] ", db.path.display())?;
    let mut answer = vec![];
    if stdin().lock().take(MAX_ANSWER_BYTES).read_until(b'\n', &mut answer)? == 0 {
        log("");
        return Err(Failure::bad_input("no answer, so nothing was removed; --force does not ask"));
    }
    Ok(matches!(answer.to_ascii_lowercase().trim_ascii(), b"y" | b"yes"))
}
