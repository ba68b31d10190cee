use std::io::{Write, stdout};
use std::path::PathBuf;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Instant;

use clap::Args;
use narabe_database::Imported;
use serde_json::json;

use super::DbFlag;
use crate::failure::{Failure, Outcome};
use crate::flags::GameFlags;
use crate::interrupt;
use crate::sources::{ReadFlags, Sources};

/// Add new games, and merge copies into those that are there; run it again to go on after a kill
#[derive(Args)]
pub(crate) struct Import {
    /// Files of any format, folders, zip archives, or - for standard input
    #[arg(required = true, value_name = "FILE")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    db: DbFlag,
    #[command(flatten)]
    read: ReadFlags,
    #[command(flatten)]
    game: GameFlags,
    /// Print the totals as JSON
    #[arg(long)]
    json: bool,
}

impl Import {
    pub(crate) fn run(self) -> Outcome {
        let start = Instant::now();
        let mut sources = Sources::new(&self.paths, self.read.options(self.game))?;
        let database = self.db.create()?;
        let mut import = database.import();
        let path = self.db.path.display();
        let unwritten =
            |cause| Failure::Failed(format!("{path}: {cause}; the same command goes on from here"));
        let outcome = interrupt::watch(|stop| {
            sources.for_each(|found, _| match stop.load(Relaxed) {
                true => Err(Failure::interrupted()),
                false => import.add(&found.record, found.rules_source).map_err(unwritten),
            })
        });
        let Imported { added, updated, duplicates, .. } = import.finish().map_err(unwritten)?;
        let bad = sources.faults();
        let seconds = start.elapsed().as_secs_f64();
        let outcome = outcome.and(sources.finish());
        match self.json {
            true => writeln!(
                stdout(),
                "{}",
                json!({ "added": added, "updated": updated, "duplicates": duplicates, "bad": bad, "seconds": seconds })
            )?,
            false => writeln!(
                stdout(),
                "{path}: {added} game(s) added, {updated} updated, {duplicates} already there, {bad} bad ({seconds:.1} s)"
            )?,
        }
        outcome
    }
}
