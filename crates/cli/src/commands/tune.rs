use std::io::{Write, stdout};
use std::path::PathBuf;

use clap::{Args, value_parser};
use narabe_rules::{RuleSet, Size};
use narabe_train::Spsa;

use crate::failure::{Failure, Outcome};
use crate::flags::{WeightsFlag, parse_threads, sized};
use crate::progress::Progress;
use crate::{files, interrupt};

/// Tune the search's numbers by SPSA; run it again to go on after a kill
#[derive(Args)]
pub(crate) struct Tune {
    /// The file of numbers, for `pbrain-narabe --tuning`
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// A rule set to play; give the flag once for each
    #[arg(long = "rules", value_name = "RULES", default_values = ["freestyle", "standard", "renju"])]
    rule_sets: Vec<RuleSet>,
    /// The board: N or WxH, up to 26 [default: each rule set's]
    #[arg(long)]
    size: Option<Size>,
    /// Pairs of games to play
    #[arg(long, default_value_t = 6000, value_parser = value_parser!(u32).range(1..))]
    pairs: u32,
    /// Nodes for each move
    #[arg(long, default_value_t = 10_000, value_parser = value_parser!(u64).range(1..))]
    nodes: u64,
    /// How many pairs to play at once, up to 16
    #[arg(long, default_value = "1", value_parser = parse_threads)]
    threads: usize,
    /// Decides the openings and the trials
    #[arg(long, default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    weights: WeightsFlag,
}

impl Tune {
    pub(crate) fn run(self) -> Outcome {
        let Tune { pairs, nodes, threads, seed, .. } = self;
        let rule_sets =
            self.rule_sets.iter().map(|&rules| sized(rules, self.size)).collect::<Outcome<_>>()?;
        let evaluation = self.weights.evaluation()?;
        let spsa = Spsa { rule_sets, evaluation, pairs, nodes, threads, seed };
        let file = files::plan(false, self.weights.file()).checkpoint(&self.output)?;
        let done = interrupt::watch(|stop| {
            let mut progress = Progress::new(pairs.into(), "pairs");
            spsa.run(&file, stop, |done| progress.show(done.into(), String::new()))
        })?;
        writeln!(stdout(), "{}: tuned by {done} pairs of games", self.output.display())?;
        if done < pairs { Err(Failure::interrupted()) } else { Ok(()) }
    }
}
