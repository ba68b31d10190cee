use std::io::{Write, stdout};
use std::path::PathBuf;

use clap::{Args, value_parser};
use narabe_train::{SelfPlay, Tally};
use serde_json::json;

use crate::failure::{Failure, Outcome};
use crate::flags::{GameFlags, WeightsFlag, parse_threads};
use crate::interrupt;
use crate::progress::Progress;

/// Play games for `train` to learn from; run it again to go on after a kill
#[derive(Args)]
pub(crate) struct Selfplay {
    /// The file of games, to create or to add to
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// How many games the file is to hold
    #[arg(long, default_value_t = 1000)]
    games: u32,
    /// Nodes for each move
    #[arg(long, default_value_t = 1500, value_parser = value_parser!(u64).range(1..))]
    nodes: u64,
    /// How many games to play at once
    #[arg(long, default_value = "1", value_parser = parse_threads)]
    threads: usize,
    /// Decides the openings; give each file its own
    #[arg(long, default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    game: GameFlags,
    #[command(flatten)]
    weights: WeightsFlag,
    /// Print the totals as JSON
    #[arg(long)]
    json: bool,
}

impl Selfplay {
    pub(crate) fn run(self) -> Outcome {
        let Selfplay { games, nodes, threads, seed, .. } = self;
        let ((rules, opening), evaluation) = (self.game.terms()?, self.weights.evaluation()?);
        let self_play = SelfPlay { rules, opening, evaluation, games, nodes, threads, seed };
        let tally = interrupt::watch(|stop| {
            let mut progress = Progress::new(games.into(), "games");
            self_play.run(&self.output, stop, |tally| progress.show(tally.games, describe(tally)))
        })?;
        if self.json {
            let Tally { games, positions, black_wins, white_wins, .. } = tally;
            let totals = json!({
                "games": games,
                "positions": positions,
                "black_wins": black_wins,
                "white_wins": white_wins,
            });
            writeln!(stdout(), "{totals}")?;
        } else {
            let path = self.output.display();
            writeln!(stdout(), "{path}: {} games, {}", tally.games, describe(tally))?;
        }
        if tally.games < games.into() {
            return Err(Failure::interrupted());
        }
        Ok(())
    }
}

fn describe(tally: Tally) -> String {
    let Tally { games, positions, black_wins, white_wins, .. } = tally;
    let draws = games - black_wins - white_wins;
    format!("{positions} positions; Black won {black_wins}, White {white_wins}, {draws} drawn")
}
