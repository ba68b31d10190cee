use std::io::{Write, stdout};
use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering::Relaxed;
use std::time::Instant;

use clap::Args;
use narabe_book::{Book, BookFormat, CannotExchange, Exported};
use narabe_files::Replaces;
use narabe_formats::yixin_db::MAX_BYTES;
use serde_json::json;

use crate::failure::{Failure, Outcome, log};
use crate::flags::GameFlags;
use crate::library::DbFlag;
use crate::progress::Progress;
use crate::sources::ReadFlags;
use crate::{files, interrupt};

const POSITIONS_BETWEEN_UPDATES: u64 = 4096;

/// Runs an import or an export, with progress and Ctrl-C.
fn exchange<T>(
    db: &DbFlag,
    file: &Path,
    work: impl FnOnce(&mut dyn FnMut(u64) -> bool) -> Result<T, CannotExchange>,
) -> Outcome<T> {
    let mut progress = Progress::endless("positions");
    let outcome = interrupt::watch(|stop| {
        work(&mut |done| {
            if done % POSITIONS_BETWEEN_UPDATES == 0 {
                progress.show(done, String::new());
            }
            !stop.load(Relaxed)
        })
    });
    outcome.map_err(|cause| match cause {
        CannotExchange::Library(cause) => db.failure()(cause),
        CannotExchange::Stopped => Failure::Failed(cause.to_string()),
        CannotExchange::BadRecord(_) => Failure::bad_input(cause),
        _ => Failure::bad_file(file, cause),
    })
}

/// Take in a Yixin or Rapfi database, a RenLib library or SGF, with its values, comments and board text
#[derive(Args)]
pub(crate) struct Import {
    /// Each is taken in whole, or not at all
    #[arg(required = true, value_name = "FILE")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    db: DbFlag,
    #[command(flatten)]
    read: ReadFlags,
    #[command(flatten)]
    game: GameFlags,
    /// Print the total as JSON
    #[arg(long)]
    json: bool,
}

impl Import {
    pub(crate) fn run(self) -> Outcome {
        let start = Instant::now();
        self.paths.iter().try_for_each(|path| {
            path.metadata().map(drop).map_err(|cause| Failure::bad_file(path, cause))
        })?;
        let database = self.db.create()?;
        let mut positions = 0;
        for path in &self.paths {
            let bytes = files::read_bytes(path, MAX_BYTES as usize)?;
            let (name, options) = (path.to_string_lossy(), self.read.options(self.game));
            positions += exchange(&self.db, path, |may_go_on| {
                Book(&database).import(&bytes, &name, options, None, may_go_on)
            })?;
        }
        let seconds = start.elapsed().as_secs_f64();
        let answer = match self.json {
            true => json!({ "positions": positions, "seconds": seconds }).to_string(),
            false => format!(
                "{}: {positions} position(s) taken in ({seconds:.1} s)",
                self.db.path.display()
            ),
        };
        Ok(writeln!(stdout(), "{answer}")?)
    }
}

/// Write the book for Yixin and Rapfi, for RenLib, or as SGF
#[derive(Args)]
pub(crate) struct Export {
    /// The root of a tree [default: the empty board]; a Yixin database gets every position
    position: Vec<String>,
    /// Its name ends in .db, .lib or .sgf
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Overwrite that file if it exists
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    db: DbFlag,
    #[command(flatten)]
    game: GameFlags,
    /// Print the totals as JSON
    #[arg(long)]
    json: bool,
}

impl Export {
    pub(crate) fn run(mut self) -> Outcome {
        let format = BookFormat::of_name(&self.output.to_string_lossy());
        let format = format
            .ok_or_else(|| Failure::bad_file(&self.output, "end the name in .db, .lib or .sgf"))?;
        if format == BookFormat::Yixin && !self.position.is_empty() {
            return Err(Failure::bad_file(
                &self.output,
                "a Yixin database gets every position, so name none",
            ));
        }
        let database = self.db.open()?;
        let flags = &mut self.game.rules;
        if let (None, Some(commonest)) =
            (flags.rules, database.commonest_in_book().map_err(self.db.failure())?)
        {
            (flags.rules, flags.size) = (Some(commonest), flags.size.or(Some(commonest.size())));
        }
        let root = self.game.game(&self.position.join(" "))?;
        let file =
            files::plan(self.force, [&self.db.path]).output(&self.output, Replaces::Nothing)?;
        let Exported { bytes, positions, left_out, losses } =
            exchange(&self.db, &self.output, |may_go_on| {
                Book(&database).export(format, &root, may_go_on)
            })?;
        file.write(bytes)?;
        losses.iter().for_each(|loss| {
            log(format_args!("warning: dropped, since the format cannot hold it in full: {loss}"))
        });
        if left_out > 0 {
            let why = match format {
                BookFormat::Yixin => {
                    "the format has only freestyle, standard and renju, up to 22×22 and in free play"
                }
                BookFormat::Tree(_) => "no line of the book leads to them from the root",
            };
            log(format_args!("note: {left_out} position(s) are left out: {why}"));
        }
        let answer = match self.json {
            true => json!({ "positions": positions, "left_out": left_out }).to_string(),
            false => format!("{}: {positions} position(s)", self.output.display()),
        };
        Ok(writeln!(stdout(), "{answer}")?)
    }
}
