use std::io::Write;

use clap::Args;
use narabe_rules::{Ban, Game, Point, Status};
use serde_json::{Map, json};

use crate::board::{Drawing, describe_status};
use crate::failure::Outcome;
use crate::positions::Positions;

/// Referee a position: its result, its legal moves and its banned points
#[derive(Args)]
pub(crate) struct Judge {
    #[command(flatten)]
    positions: Positions,
}

impl Judge {
    pub(crate) fn run(self) -> Outcome {
        let mut output = anstream::stdout();
        self.positions.for_each(|game| {
            let legal = game.legal_points().count();
            if self.positions.json {
                let banned =
                    banned(&game).map(|(point, ban)| (point.to_string(), ban.to_string().into()));
                let verdict = json!({
                    "status": game.status().to_string(),
                    "to_move": game.to_move().to_string(),
                    "legal": legal,
                    "banned": banned.collect::<Map<_, _>>(),
                });
                return Ok(writeln!(output, "{verdict}")?);
            }
            if !self.positions.are_from_input() {
                write!(output, "{}", Drawing { game: &game, hint: None })?;
            }
            let mut parts = vec![describe_status(&game)];
            if game.status() == Status::Ongoing {
                parts.push(format!("{legal} legal points"));
            }
            parts.extend(banned(&game).map(|(point, ban)| format!("{point} is banned ({ban})")));
            Ok(writeln!(output, "{}", parts.join("; "))?)
        })
    }
}

fn banned(game: &Game) -> impl Iterator<Item = (Point, Ban)> {
    game.board().empty_points().filter_map(|point| Some((point, game.ban(point)?)))
}
