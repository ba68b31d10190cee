use std::io::{Write, stdout};
use std::time::{Duration, Instant};

use clap::{Args, value_parser};
use narabe_app::Budget;
use narabe_engine::{Limits, bench};
use serde_json::json;

use crate::failure::Outcome;
use crate::flags::{EngineFlags, bad_weights};

/// The hash table is sized for so many nodes, whatever the depth.
const USUAL_NODES: u64 = 500_000;

/// Measure speed on fixed searches; with one thread, the node count is the same everywhere
#[derive(Args)]
pub(crate) struct Bench {
    /// The depth of each search
    #[arg(long, default_value_t = 16, value_parser = value_parser!(u32).range(1..))]
    depth: u32,
    #[command(flatten)]
    engine: EngineFlags,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

impl Bench {
    pub(crate) fn run(self) -> Outcome {
        let simd = self.engine.simd();
        let mut analyst = self.engine.analyst()?;
        let engine = analyst.engine(Budget::nodes(USUAL_NODES));
        let limits = Limits { depth: Some(self.depth), ..Limits::default() };
        let mut nodes = 0;
        let mut searching = Duration::ZERO;
        for game in bench::games() {
            engine.check(game.rules()).map_err(bad_weights)?;
            engine.prepare(game.rules());
            let start = Instant::now();
            nodes += engine.search_untimed(&game, &limits).expect("the games go on").nodes;
            searching += start.elapsed();
        }

        let mut inference = bench::Inference::new(simd);
        let start = Instant::now();
        let evaluations = inference.run(u64::from(self.depth).pow(2));
        let evaluations_per_second = per_second(evaluations, start.elapsed());

        let nodes_per_second = per_second(nodes, searching);
        let threads = self.engine.threads;
        if self.json {
            let result = json!({
                "nodes": nodes,
                "nodes_per_second": nodes_per_second,
                "simd": simd.to_string(),
                "seconds": searching.as_secs_f64(),
                "threads": threads,
                "evaluations_per_second": evaluations_per_second,
            });
            return Ok(writeln!(stdout(), "{result}")?);
        }
        writeln!(stdout(), "{nodes} nodes, {nodes_per_second} a second (threads: {threads})")?;
        Ok(writeln!(stdout(), "{evaluations_per_second} network evaluations a second ({simd})")?)
    }
}

fn per_second(count: u64, time: Duration) -> u64 {
    (count as f64 / time.as_secs_f64()) as u64
}
