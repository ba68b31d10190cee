use std::io::{Write, stdout};
use std::path::PathBuf;

use clap::{Args, value_parser};
use narabe_train::{Collection, SelfPlay, Tally};
use serde_json::json;

use crate::failure::{Failure, Outcome, log};
use crate::flags::{GameFlags, WeightsFlag, parse_threads};
use crate::progress::Progress;
use crate::ray::RayFlag;
use crate::{files, interrupt};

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
    /// How many of the best moves to keep, with their scores
    #[arg(long, default_value_t = 3, value_name = "N",
          value_parser = value_parser!(u8).range(1..=i64::from(SelfPlay::MAX_LINES)))]
    multipv: u8,
    /// How many games to play at once
    #[arg(long, default_value = "1", value_parser = parse_threads, conflicts_with = "ray")]
    threads: usize,
    /// Decides the openings; give each file its own
    #[arg(long, default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    game: GameFlags,
    #[command(flatten)]
    weights: WeightsFlag,
    #[command(flatten)]
    ray: RayFlag,
    /// Print the totals as JSON
    #[arg(long)]
    json: bool,
}

impl Selfplay {
    pub(crate) fn run(self) -> Outcome {
        let Selfplay { games, nodes, threads, seed, multipv: lines, .. } = self;
        let (rules, opening) = self.game.terms()?;
        let evaluation = self.weights.evaluation()?;
        let cluster = self.ray.cluster()?;
        let self_play = SelfPlay { rules, opening, evaluation, nodes, lines, seed };
        let mut plan = files::plan(false, self.weights.file());
        let mut collection = Collection::open(&self_play, &self.output, &mut plan)?;
        if let Some(earlier) = collection.other_settings()
            && collection.missing(games).next().is_some()
        {
            log(format_args!(
                "note: {}: adding games with {} to games with {earlier}",
                self.output.display(),
                self_play.settings()
            ));
        }
        interrupt::watch(|stop| {
            let mut progress = Progress::new(games.into(), "games");
            let mut show = |tally: Tally| progress.show(tally.games, describe(tally));
            show(collection.tally());
            match cluster {
                Some(cluster) => cluster.fill(&mut collection, games, stop, show)?,
                None => collection.fill(games, threads, stop, show)?,
            }
            Outcome::Ok(())
        })?;
        let tally = collection.tally();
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
