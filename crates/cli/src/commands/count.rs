use std::io::{Write, stdout};

use clap::Args;
use narabe_rules::Status;
use serde_json::json;

use crate::failure::{Failure, Outcome};
use crate::positions::Positions;

/// More would take days.
const MAX_SEQUENCES: f64 = 1e14;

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
    pub(crate) fn run(mut self) -> Outcome {
        self.positions.read_record()?;
        self.positions.for_each(|mut game| {
            let empty = game.most_stones_to_come();
            let rules = game.rules();
            let widest =
                if rules.has_gravity() { rules.size().width() } else { rules.size().area() };
            let most = (0..self.depth.min(empty)).map(|played| (empty - played).min(widest) as f64);
            if game.status() == Status::Ongoing
                && self.depth <= empty
                && most.product::<f64>() > MAX_SEQUENCES
            {
                let cause =
                    format!("there may be over {MAX_SEQUENCES:e} sequences, too many to count");
                return Err(Failure::bad_input(format_args!("--depth {}: {cause}", self.depth)));
            }
            let count = game.count_sequences(self.depth);
            let answer = if self.positions.json { json!({ "count": count }) } else { json!(count) };
            Ok(writeln!(stdout(), "{answer}")?)
        })
    }
}
