use std::io::{Write, stdout};
use std::path::PathBuf;
use std::sync::atomic::Ordering::Relaxed;

use clap::Args;
use narabe_files::Replaces;
use narabe_study::Miner;

use crate::failure::{Failure, Outcome};
use crate::flags::GameFlags;
use crate::sources::{ReadFlags, Sources};
use crate::{files, interrupt};

/// Find a forced win in each game, prove it and grade it
#[derive(Args)]
pub(crate) struct Puzzles {
    /// Games of five in a row, such as `narabe match` writes
    #[arg(required = true, value_name = "FILE")]
    paths: Vec<PathBuf>,
    /// A list of moves, the easiest first, with each grade and solution in a comment
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Overwrite that file if it exists
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    read: ReadFlags,
    #[command(flatten)]
    game: GameFlags,
}

impl Puzzles {
    pub(crate) fn run(self) -> Outcome {
        let mut sources = Sources::new(&self.paths, self.read.options(self.game))?;
        let output =
            files::plan(self.force, sources.paths()).output(&self.output, Replaces::Nothing)?;
        let mut miner = Miner::default();
        let mut puzzles = vec![];
        let outcome = interrupt::watch(|stop| {
            sources.for_each(|found, _| {
                puzzles.extend(miner.mine(&found.record, stop));
                if stop.load(Relaxed) {
                    Err(Failure::Failed("interrupted; the puzzles so far are kept".into()))
                } else {
                    Ok(())
                }
            })
        });
        puzzles.sort_by_key(|puzzle| (puzzle.grade, puzzle.game.moves().len()));
        output.write(puzzles.iter().map(ToString::to_string).collect::<String>())?;
        let outcome = outcome.and(sources.finish());
        writeln!(stdout(), "{}: {} puzzle(s)", self.output.display(), puzzles.len())?;
        outcome
    }
}
