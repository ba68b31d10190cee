use std::io::Write;

use clap::Args;
use narabe_diagram::TextDiagram;
use narabe_rules::{Action, Ban, Color, Game, Move, Opening, Point, Status, Task, Zone};
use serde_json::{Map, Value, json};

use crate::board::describe_status;
use crate::failure::Outcome;
use crate::positions::Positions;

/// Referee a position: its result, who must act, its legal moves and its banned points
#[derive(Args)]
pub(crate) struct Judge {
    #[command(flatten)]
    positions: Positions,
}

impl Judge {
    pub(crate) fn run(mut self) -> Outcome {
        self.positions.read_record()?;
        let mut output = anstream::stdout();
        self.positions.for_each(|game| {
            let legal = game.legal_points().count();
            if self.positions.json {
                return Ok(writeln!(output, "{}", to_json(&game, legal))?);
            }
            if !self.positions.are_from_input() {
                write!(output, "{}", TextDiagram { game: &game, hints: &[], has_colors: true })?;
            }
            let mut parts = vec![describe_status(&game)];
            if game.status() == Status::Ongoing {
                parts.push(format!("{legal} legal points"));
            }
            if game.opening() != Opening::NONE {
                parts.push(format!("player {} is Black", game.seat(Color::Black)));
            }
            parts.extend(game.opening_name().map(|name| format!("the opening is {name}")));
            parts.extend(banned(&game).map(|(point, ban)| format!("{point} is banned ({ban})")));
            Ok(writeln!(output, "{}", parts.join("; "))?)
        })
    }
}

fn to_json(game: &Game, legal: usize) -> Value {
    let banned = banned(game).map(|(point, ban)| (point.to_string(), ban.to_string().into()));
    let is_ongoing = game.status() == Status::Ongoing;
    json!({
        "status": game.status().to_string(),
        "to_move": game.to_move().to_string(),
        "legal": legal,
        "banned": banned.collect::<Map<_, _>>(),
        "stones_left": if is_ongoing { game.stones_left() } else { 0 },
        "pairs": { "black": game.pairs(Color::Black), "white": game.pairs(Color::White) },
        "black": game.seat(Color::Black).to_string(),
        "actor": is_ongoing.then(|| game.actor().to_string()),
        "may": if is_ongoing { choices(game, legal) } else { json!({}) },
        "offers": offers(game),
        "opening_name": game.opening_name(),
    })
}

/// What the actor may do, each with its terms.
fn choices(game: &Game, legal: usize) -> Value {
    let mut may = json!({});
    let colors = json!(["black", "white"]);
    match game.task() {
        Task::Play(zone) | Task::Propose(zone) if legal > 0 => {
            may["place"] = match zone {
                Zone::Anywhere => json!({}),
                Zone::Within(side) => json!({ "within": side }),
                Zone::Outside(side) => json!({ "outside": side }),
            }
        }
        Task::Play(_) | Task::Propose(_) => {}
        Task::Choose { or_add: 0, or_offer: 0 } => may["choose"] = colors,
        Task::Choose { or_add: 0, or_offer } => {
            may = json!({ "choose": colors, "offer": or_offer })
        }
        Task::Choose { or_add, .. } => may = json!({ "choose": colors, "add": or_add }),
        Task::Declare { most } => may["declare"] = json!({ "least": 1, "most": most }),
        Task::Offer { left } => may["offer"] = left.into(),
        Task::Keep => may["keep"] = offers(game),
    }
    if game.check(Action::Move(Move::Pass)).is_ok() {
        may["pass"] = true.into();
    }
    may
}

fn offers(game: &Game) -> Value {
    game.offers().map(|point| point.to_string()).collect()
}

fn banned(game: &Game) -> impl Iterator<Item = (Point, Ban)> {
    game.board().empty_points().filter_map(|point| Some((point, game.ban(point)?)))
}
