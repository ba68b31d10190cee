use std::io::{Write, stdout};

use clap::Args;
use serde_json::json;

use crate::failure::Outcome;
use crate::positions::Positions;

/// Count the legal sequences of so many stones
#[derive(Args)]
pub(crate) struct Count {
    #[command(flatten)]
    positions: Positions,
    /// The stones in each sequence; each one more takes about 200 times as long on 15×15
    #[arg(long)]
    depth: usize,
}

impl Count {
    pub(crate) fn run(self) -> Outcome {
        self.positions.for_each(|mut game| {
            let count = game.count_sequences(self.depth);
            let answer = if self.positions.json { json!({ "count": count }) } else { json!(count) };
            Ok(writeln!(stdout(), "{answer}")?)
        })
    }
}
