use std::io::{Write, stdout};
use std::path::{Path, PathBuf};

use clap::Args;
use narabe_database::{CsvWriter, Database};
use narabe_files::Replaces;
use narabe_formats::Format;

use super::DbFlag;
use super::filter::FilterFlags;
use crate::failure::{Failure, Outcome, log};
use crate::files;
use crate::output::Output;

/// Write the games that pass every condition, as records or as CSV
#[derive(Args)]
pub(crate) struct Export {
    /// The same as --output
    #[arg(value_name = "OUT", conflicts_with = "output")]
    target: Option<PathBuf>,
    /// A .csv or record file, a folder, a .zip, or - for standard output
    #[arg(short, long, value_name = "OUT", default_value = "-")]
    output: PathBuf,
    /// csv, or any format that `convert` writes [default: by OUT's name, or sgf]
    #[arg(long, alias = "format", value_name = "FORMAT", value_parser = parse_target)]
    to: Option<Target>,
    /// Overwrite files that exist
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    db: DbFlag,
    #[command(flatten)]
    filter: FilterFlags,
}

#[derive(Clone, Copy)]
enum Target {
    Csv,
    Records(Format),
}

impl Export {
    pub(crate) fn run(self) -> Outcome {
        let Export { target, output, to, force, db, filter } = self;
        let path = target.unwrap_or(output);
        let mut plan = files::plan(force, [&*db.path].into_iter().chain(filter.position_file()));
        let database = db.open()?;
        let is_csv = path.extension().is_some_and(|end| end.eq_ignore_ascii_case("csv"));
        let source = Source { db: &db, database: &database, filter };
        let (games, unfit) = match to.or(is_csv.then_some(Target::Csv)) {
            Some(Target::Csv) if path == Path::new("-") => (source.write_csv(stdout())?, 0),
            Some(Target::Csv) => {
                let mut file = plan.create(&path, Replaces::Nothing)?;
                let games = source.write_csv(&mut file)?;
                file.finish().map(|()| (games, 0))?
            }
            Some(Target::Records(format)) => {
                source.write_records(Output::new(&path, Some(format), plan, true)?)?
            }
            None => source.write_records(Output::new(&path, None, plan, true)?)?,
        };
        log(format_args!(
            "{games} game(s) exported{}",
            if games == 0 && !path.exists() { ", so no file is written" } else { "" }
        ));
        if unfit > 0 {
            Err(Failure::bad_input(format_args!("{unfit} game(s) were skipped")))
        } else {
            Ok(())
        }
    }
}

struct Source<'a> {
    db: &'a DbFlag,
    database: &'a Database,
    filter: FilterFlags,
}

impl Source<'_> {
    fn write_csv(self, output: impl Write) -> Outcome<u64> {
        let mut csv = CsvWriter::new(output)?;
        let games = self.filter.for_each(self.db, self.database, |summary, found| {
            Ok(csv.add(summary, &found.record)?)
        })?;
        Ok(csv.finish().map(|()| games)?)
    }

    /// The games that were written, and those that could not be.
    fn write_records(self, mut output: Output) -> Outcome<(u64, u64)> {
        let found = self.filter.for_each(self.db, self.database, |summary, found| {
            if output.is_full() {
                return Err(output.refuse_second_game());
            }
            match output.add(
                &found.record,
                summary.id.to_string().as_ref(),
                &format!("game {}", summary.id),
            ) {
                Err(Failure::BadInput(cause)) => log(format_args!("error: {cause}")),
                other => drop(other?),
            }
            Ok(())
        })?;
        output.finish().map(|written| (written, found - written))
    }
}

fn parse_target(text: &str) -> Result<Target, String> {
    match text.eq_ignore_ascii_case("csv") {
        true => Ok(Target::Csv),
        false => text.parse().map(Target::Records).map_err(|cause| format!("{cause}, csv")),
    }
}
