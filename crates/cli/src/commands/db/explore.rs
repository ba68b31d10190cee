use std::io::{Write, stdout};
use std::time::Instant;

use clap::Args;
use narabe_database::{Exploration, NextMove, Tally, Variation};
use narabe_rules::{Color, Game, Move};
use serde_json::{Value, json};

use super::DbFlag;
use super::filter::Conditions;
use crate::board::name;
use crate::failure::Outcome;
use crate::positions::Positions;
use crate::records::words;

/// Show each move that was played in a position, with its games and its score; then the moves of variations and libraries
#[derive(Args)]
pub(crate) struct Explore {
    #[command(flatten)]
    db: DbFlag,
    #[command(flatten)]
    positions: Positions,
    #[command(flatten)]
    conditions: Conditions,
}

impl Explore {
    pub(crate) fn run(mut self) -> Outcome {
        let is_named = self.positions.game.rules.rules.is_some();
        self.positions.read_record()?;
        let database = self.db.open()?;
        self.positions.for_each_line(|text| {
            let start = Instant::now();
            let games = self.db.readings(&database, text, self.positions.game, is_named)?;
            let found = match self.conditions.has_any() {
                true => database.explore_where(&games, self.conditions.filter()),
                false => database.explore(&games),
            };
            let found = found.map_err(self.db.failure())?;
            if !self.positions.json {
                return Ok(writeln!(stdout(), "{}", describe(&games, &found))?);
            }
            let mover = games[0].to_move();
            let mut json = to_json(found.tally, mover);
            let next_to_json = |next: &NextMove| {
                let mut json = to_json(next.tally, mover);
                json["move"] = next.played.to_string().into();
                json["same_as"] = words(next.twins.iter().copied()).into();
                json
            };
            json["to_move"] = mover.to_string().into();
            json["rules"] = games.iter().map(|game| game.rules().to_string()).collect();
            json["size"] = games[0].rules().size().to_string().into();
            json["moves"] = found.moves.iter().map(next_to_json).collect();
            json["variation_records"] = found.variation_records.into();
            json["variations"] = found.variations.iter().map(variation_to_json).collect();
            json["seconds"] = start.elapsed().as_secs_f64().into();
            Ok(writeln!(stdout(), "{json}")?)
        })
    }
}

fn to_json(tally: Tally, mover: Color) -> Value {
    let Tally { wins: [black, white], draws, .. } = tally;
    json!({ "games": tally.games(), "score": tally.score(mover), "black_wins": black, "white_wins": white, "draws": draws })
}

fn variation_to_json(Variation { played, twins, records, .. }: &Variation) -> Value {
    json!({ "move": played.to_string(), "same_as": words(twins.iter().copied()), "records": records })
}

fn describe_twins(twins: &[Move]) -> String {
    if twins.is_empty() {
        String::new()
    } else {
        format!("  = {}", words(twins.iter().copied()).join(" "))
    }
}

fn describe(games: &[Game], found: &Exploration) -> String {
    let mover = games[0].to_move();
    let size = games[0].rules().size();
    let rules = games.iter().map(|game| game.rules().to_string()).collect::<Vec<_>>().join(", ");
    let mut lines = vec![format!(
        "{} game(s) of {rules} on {size}; {} to move",
        found.tally.games(),
        name(mover)
    )];
    lines.extend(
        found.moves.first().map(|_| "move     games  score  Black won    drawn  White won".into()),
    );
    lines.extend(found.moves.iter().map(|NextMove { played, twins, tally, .. }| {
        let Tally { wins: [black, white], draws, .. } = tally;
        let score = tally.score(mover).map_or("-".into(), |score| format!("{:.0}%", 100.0 * score));
        let twins = describe_twins(twins);
        format!(
            "{:<4} {:>9} {score:>6} {black:>10} {draws:>8} {white:>10}{twins}",
            played.to_string(),
            tally.games()
        )
    }));
    if found.variation_records > 0 {
        lines
            .push(format!("in the variations of {} game(s) or libraries", found.variation_records));
    }
    lines.extend(found.variations.first().map(|_| "move   records".into()));
    lines.extend(found.variations.iter().map(|Variation { played, twins, records, .. }| {
        format!("{:<4} {records:>9}{}", played.to_string(), describe_twins(twins))
    }));
    lines.join("\n")
}
