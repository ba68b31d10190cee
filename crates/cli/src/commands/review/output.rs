//! Reviews and seasons, as text and as JSON.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::time::Duration;

use narabe_book::{Departure, Repertoire};
use narabe_formats::Record;
use narabe_rules::{Action, Color, Seat, write_actions};
use narabe_study::{Review, ReviewedMove, Season, Tally};
use serde_json::{Value, json};

use crate::board::name;
use crate::records::{printable, words};

/// In text; JSON has all.
const MOST_LISTED: usize = 8;

pub(super) struct Reviewed<'a> {
    record: &'a Record,
    pub(super) review: Review,
    departures: Vec<(Seat, Departure)>,
    time: Duration,
}

impl<'a> Reviewed<'a> {
    pub(super) fn new(
        record: &'a Record,
        review: Review,
        repertoire: Option<&Repertoire>,
        time: Duration,
    ) -> Reviewed<'a> {
        let departure = |seat| Some((seat, repertoire?.departure(record, seat)?));
        Reviewed {
            record,
            review,
            departures: [Seat::A, Seat::B].into_iter().filter_map(departure).collect(),
            time,
        }
    }

    pub(super) fn annotated(&self) -> String {
        self.review.annotate(self.record).to_sgf() + "\n"
    }

    pub(super) fn to_json(&self) -> Value {
        let review = &self.review;
        let those = |are_moves| -> Vec<Value> {
            review
                .moves
                .iter()
                .filter(|it| it.action.as_move().is_some() == are_moves)
                .map(move_to_json)
                .collect()
        };
        let departure = |(seat, Departure { number, action, is_own, expected, .. }): &(
            Seat,
            Departure,
        )| {
            json!({ "seat": seat.to_string(), "number": number, "move": action.to_string(), "own": is_own, "expected": words(expected) })
        };
        json!({
            "moves": those(true),
            "steps": those(false),
            "decided_at": review.deciding_move().map(|deciding| deciding.number),
            "accuracy": { "black": review.accuracy(Color::Black), "white": review.accuracy(Color::White) },
            "left_repertoire": self.departures.iter().map(departure).collect::<Vec<_>>(),
            "nodes": review.nodes,
            "seconds": self.time.as_secs_f64(),
        })
    }

    pub(super) fn to_json_of(&self, file: &str) -> Value {
        let mut json = self.to_json();
        json["file"] = file.into();
        json["black"] = self.record.player(Color::Black).into();
        json["white"] = self.record.player(Color::White).into();
        json["result"] = self.record.result_name().into();
        json
    }

    pub(super) fn describe(&self) -> String {
        let row = |reviewed: &ReviewedMove| {
            let ReviewedMove { number, color, verdict, action, .. } = reviewed;
            let number =
                if action.as_move().is_some() { number.to_string() } else { String::new() };
            let [played, best] = [*action, reviewed.best_line[0]].map(|action| action.to_string());
            let rate = 100.0 * reviewed.win_rate;
            let row = format!(
                "{number:>3} {color} {played:<4} {rate:>7.0}%  {best:<4}  {verdict:<10}  {}",
                reviewed.grounds()
            );
            row.trim_end().to_owned()
        };
        let heading = ["    move       win rate  best  verdict".into()];
        let rows = heading.into_iter().chain(self.review.moves.iter().map(row));
        let lines = rows.chain(self.findings()).chain([format!("Accuracy: {}", self.accuracies())]);
        lines.collect::<Vec<_>>().join("\n")
    }

    /// One line.
    pub(super) fn summary(&self, file: &str) -> String {
        let head =
            format!("{}: {}; {}.", printable(file), self.record.result_name(), self.accuracies());
        [head].into_iter().chain(self.findings()).collect::<Vec<_>>().join(" ")
    }

    fn findings(&self) -> impl Iterator<Item = String> {
        let departure = |(seat, Departure { number, action, is_own, expected, .. }): &(
            Seat,
            Departure,
        )| {
            let owner = if self.record.opening == Default::default() {
                name(Color::ALL[seat.index()]).to_string()
            } else {
                format!("player {seat}")
            };
            match (write_actions(expected.iter().copied()), is_own) {
                (expected, _) if expected.is_empty() => {
                    format!("The lines for {owner} end before move {number} ({action}).")
                }
                (expected, true) => format!(
                    "Move {number} ({action}) leaves the lines for {owner}, which have {expected}."
                ),
                (expected, false) => format!(
                    "The opponent leaves the lines for {owner} with move {number} ({action}); they have {expected}."
                ),
            }
        };
        self.departures.iter().map(departure).chain(self.review.decision())
    }

    fn accuracies(&self) -> String {
        let accuracy = |color| {
            let player = self
                .record
                .player(color)
                .map_or(String::new(), |player| format!(" ({})", printable(player)));
            format!("{}{player} {}", name(color), percent(self.review.accuracy(color)))
        };
        Color::ALL.map(accuracy).join(", ")
    }
}

fn percent(accuracy: Option<f64>) -> String {
    accuracy.map_or("none".into(), |accuracy| format!("{accuracy:.0}%"))
}

fn move_to_json(reviewed: &ReviewedMove) -> Value {
    let line = |moves: &Vec<_>| Some(words(moves.iter().copied())).filter(|line| !line.is_empty());
    let word =
        |action: Action| action.as_move().map_or(action.to_string(), |played| played.to_string());
    let explanation = reviewed.explanation.as_ref();
    json!({
        "number": reviewed.number,
        "point": word(reviewed.action),
        "color": reviewed.color.to_string(),
        "player": reviewed.player.to_string(),
        "verdict": reviewed.verdict.to_string(),
        "win_rate": reviewed.win_rate,
        "best": word(reviewed.best_line[0]),
        "best_win_rate": reviewed.best_win_rate,
        "forced_win": line(&reviewed.missed).map(|_| "missed").or(line(&reviewed.allows).map(|_| "allowed")),
        "line": line(&reviewed.missed).or(line(&reviewed.allows)),
        "allows": line(&reviewed.allows),
        "explanation": explanation.map(|it| it.describe(reviewed.color)),
        "fault": explanation.map(|it| it.kind()),
        "motif": explanation.and_then(|it| Some(it.threat()?.motif.to_string())),
    })
}

/// The player with the most games first.
fn in_order(seasons: &BTreeMap<String, Season>) -> Vec<(&String, &Season)> {
    let mut all = Vec::from_iter(seasons);
    all.sort_by_key(|(_, season)| Reverse(season.tally.games));
    all
}

pub(super) fn seasons_to_json(seasons: &BTreeMap<String, Season>) -> Value {
    let tally = |key: &str, name: &str, Tally { games, wins, draws, losses }| json!({ key: name, "games": games, "wins": wins, "draws": draws, "losses": losses });
    let to_json = |(player, season): (&String, &Season)| {
        let mut json = tally("player", player, season.tally);
        json["accuracy"] = season.accuracy().into();
        json["openings"] =
            season.openings().into_iter().map(|(name, own)| tally("opening", name, own)).collect();
        json["faults"] = season
            .faults()
            .into_iter()
            .map(|(kind, count)| json!({ "kind": kind, "count": count }))
            .collect();
        json
    };
    json!({ "seasons": in_order(seasons).into_iter().map(to_json).collect::<Vec<_>>() })
}

pub(super) fn describe_seasons(seasons: &BTreeMap<String, Season>) -> String {
    let tally = |Tally { games, wins, draws, losses }| {
        format!("{games} game(s), +{wins} ={draws} -{losses}")
    };
    let describe = |(player, season): (&String, &Season)| {
        let head = format!(
            "{}: {}, accuracy {}",
            printable(player),
            tally(season.tally),
            percent(season.accuracy())
        );
        let openings = season
            .openings()
            .into_iter()
            .take(MOST_LISTED)
            .map(|(name, own)| format!("  {name:<14} {}", tally(own)));
        let faults = season
            .faults()
            .into_iter()
            .take(MOST_LISTED)
            .map(|(kind, count)| format!("  {count:>3} × {kind}"));
        [head].into_iter().chain(openings).chain(faults).collect::<Vec<_>>().join("\n")
    };
    in_order(seasons).into_iter().map(describe).collect::<Vec<_>>().join("\n")
}
