use std::io::{Write, stdout};
use std::path::PathBuf;
use std::sync::atomic::Ordering::Relaxed;

use clap::Args;
use narabe_files::Replaces;
use narabe_study::{Miner, PuzzleSet};

use crate::failure::{Failure, Outcome};
use crate::flags::GameFlags;
use crate::progress::Progress;
use crate::sources::{ReadFlags, Sources};
use crate::{files, interrupt};

/// Find a forced win or a defence in each game, prove it and grade it
#[derive(Args)]
pub(crate) struct Puzzles {
    /// Games, such as `narabe match` writes
    #[arg(required = true, value_name = "FILE")]
    paths: Vec<PathBuf>,
    /// A list of moves, the easiest first, with each puzzle's themes, grade and solution in comments
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Look for positions in which few moves hold, in games of five in a row
    #[arg(long)]
    defences: bool,
    /// Stop at so many puzzles
    #[arg(short = 'n', long)]
    count: Option<usize>,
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
        let mut progress = Progress::endless("puzzles");
        let outcome = interrupt::watch(|stop| {
            sources.for_each(|found, _| {
                if self.count.is_none_or(|count| puzzles.len() < count) {
                    let mine = if self.defences { Miner::mine_defence } else { Miner::mine_win };
                    puzzles.extend(
                        mine(&mut miner, &found.record, stop).filter(|_| !stop.load(Relaxed)),
                    );
                    progress.show(puzzles.len() as u64, String::new());
                }
                if stop.load(Relaxed) {
                    Err(Failure::Failed("interrupted; the puzzles so far are kept".into()))
                } else {
                    Ok(())
                }
            })
        });
        drop(progress);
        puzzles.sort_by_key(|puzzle| (puzzle.grade, puzzle.position.len()));
        let count = puzzles.len();
        output.write(PuzzleSet { puzzles, ..PuzzleSet::default() }.to_string())?;
        let outcome = outcome.and(sources.finish());
        writeln!(stdout(), "{}: {count} puzzle(s)", self.output.display())?;
        outcome
    }
}
