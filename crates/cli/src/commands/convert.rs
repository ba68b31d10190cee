use std::io::{Write, stdout};
use std::path::{Path, PathBuf};

use clap::{Args, value_parser};
use narabe_formats::Format;

use super::info;
use crate::failure::{Failure, Outcome};
use crate::files;
use crate::flags::GameFlags;
use crate::output::Output;
use crate::sources::{ReadFlags, Sources};

/// Write records in another format, and say what that format drops
#[derive(Args)]
pub(crate) struct Convert {
    /// A file of any format, a folder, a zip archive, or - for standard input
    #[arg(value_name = "IN")]
    input: PathBuf,
    /// One file for all the games; a folder or a .zip, for a file from each file; or - for standard output
    #[arg(value_name = "OUT")]
    output: PathBuf,
    /// The format to write: sgf, moves, playok, pente, psq, rec, lib, rif, sav or pos [default: by OUT's name, or sgf]
    #[arg(long, value_name = "FORMAT")]
    to: Option<Format>,
    /// Overwrite files that exist
    #[arg(long)]
    force: bool,
    /// Only this game of each file
    #[arg(long = "game", value_name = "N", value_parser = value_parser!(u64).range(1..))]
    number: Option<u64>,
    #[command(flatten)]
    read: ReadFlags,
    #[command(flatten)]
    game: GameFlags,
    /// Print one JSON object for each game
    #[arg(long)]
    json: bool,
}

impl Convert {
    pub(crate) fn run(self) -> Outcome {
        let mut sources =
            Sources::new(std::slice::from_ref(&self.input), self.read.options(self.game))?;
        // Without --force, files can be added to a folder that is being read, but none replaced.
        let is_same = self.input.is_dir()
            && self.input.canonicalize().ok() == self.output.canonicalize().ok();
        if is_same && self.force {
            return Err(Failure::bad_file(&self.output, "it is the input; name another"));
        }
        let plan = files::plan(self.force, sources.paths());
        let may_be_many = self.input.is_dir()
            || self.input.extension().is_some_and(|end| end.eq_ignore_ascii_case("zip"));
        let mut output = Output::new(&self.output, self.to, plan, may_be_many)?;
        let prints = !output.is_pipe();
        let mut is_too_many = false;
        let outcome = sources.for_each(|found, progress| {
            if self.number.is_some_and(|number| number != found.number) {
                return Ok(());
            }
            is_too_many = output.is_full();
            if is_too_many {
                return Err(Failure::Reported);
            }
            let file = Path::new(&found.file);
            let source = format!("{}: game {}", found.file, found.number);
            let within =
                file.strip_prefix(&self.input).ok().filter(|within| within.file_name().is_some());
            let name = within.or(file.file_name().map(Path::new)).unwrap_or(file);
            let losses = output.add(&found.record, name, &source)?;
            if self.json && prints {
                let mut json = info::to_json(&found);
                json["dropped"] = losses.iter().map(ToString::to_string).collect();
                progress.aside(|| writeln!(stdout(), "{json}"))?;
            }
            Ok(())
        });
        if is_too_many {
            return Err(output.refuse_second_game());
        }
        outcome?;
        let skipped = sources.finish();
        match output.finish()? {
            0 => skipped.and(Err(Failure::bad_input("--game: there is no such game"))),
            games if prints && !self.json => {
                Ok(writeln!(stdout(), "{}: {games} game(s)", self.output.display())?).and(skipped)
            }
            _ => skipped,
        }
    }
}
