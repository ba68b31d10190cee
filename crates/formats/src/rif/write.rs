use std::collections::HashMap;

use narabe_rules::{Color, RuleSet, Status};
use quick_xml::escape::escape;

use super::schema::{GOMOKU, RENJU, RULE, TAGS};
use crate::{CannotWrite, Record, flatten, tag};

/// Rows, each written once, however many games refer to it.
#[derive(Default)]
struct XmlTable {
    ids: HashMap<String, usize>,
    rows: String,
}

impl XmlTable {
    fn id(&mut self, element: &str, fields: &[(&str, &str)]) -> String {
        let next = self.ids.len() + 1;
        let attributes = attributes(fields);
        if attributes.is_empty() {
            return String::new();
        }
        let add = |attributes: &String| {
            self.rows += &format!("<{element} id=\"{next}\"{attributes} />\n");
            next
        };
        self.ids.entry(attributes).or_insert_with_key(add).to_string()
    }
}

fn attributes(fields: &[(&str, &str)]) -> String {
    let stated = fields.iter().filter(|field| !field.1.is_empty());
    stated
        .map(|(name, value)| {
            format!(" {name}=\"{}\"", escape(value.replace(char::is_control, " ")))
        })
        .collect()
}

/// Gathers games, since the tables must come before them.
#[derive(Default)]
pub(crate) struct RifWriter {
    cities: XmlTable,
    rules: XmlTable,
    players: XmlTable,
    tournaments: XmlTable,
    games: String,
    count: u64,
}

impl RifWriter {
    pub(crate) fn add(&mut self, record: &Record) -> Result<(), CannotWrite> {
        let moves = flatten::line(record, flatten::standard_on_only(15, record)?, true)?;
        let get = |tag: &str| record.tags.get(tag).unwrap_or_default();
        let (usual, category) = if record.rules.plays_like(&RuleSet::RENJU) {
            ("Renju", RENJU)
        } else {
            ("Gomoku", GOMOKU)
        };
        let rule = self.rules.id(
            "rule",
            &[("name", record.tags.get(RULE).unwrap_or(usual)), ("category", category)],
        );
        let [black, white] = Color::ALL.map(|color| {
            let whole = record.player(color).unwrap_or_default();
            let (name, surname) = whole.rsplit_once(' ').unwrap_or(("", whole));
            self.players.id(
                "player",
                &[
                    ("name", name),
                    ("surname", surname),
                    ("native_name", get(&format!("{color} native name"))),
                ],
            )
        });
        let city = self.cities.id("city", &[("name", get(tag::PLACE))]);
        let date = record.date().unwrap_or_default();
        let parts: Vec<&str> = date.split('-').collect();
        let tournament = [
            ("name", get(tag::EVENT)),
            ("city", &city),
            ("year", parts[0]),
            ("month", parts.get(1).map_or("", |month| month.trim_start_matches('0'))),
            ("start", if parts.len() == 3 { &date } else { "" }),
        ];
        let tournament = self.tournaments.id("tournament", &tournament);
        let result = match record.result {
            Status::Won(winner) => ["1", "0"][winner.index()],
            Status::Draw => "0.5",
            Status::Ongoing => "",
        };
        let references = [
            ("tournament", &tournament[..]),
            ("rule", &rule),
            ("black", &black),
            ("white", &white),
            ("bresult", result),
        ];
        let fields = [references, TAGS.map(|(theirs, ours)| (theirs, get(ours)))].concat();
        let moves = moves.iter().map(|played| played.0.to_string()).collect::<Vec<_>>().join(" ");
        let info = record.tags.get(tag::SUMMARY).map(|info| {
            format!(
                "<info>{}</info>\n",
                escape(info.replace(|c: char| c.is_control() && c != '\n', " "))
            )
        });
        self.count += 1;
        self.games += &format!(
            "<game id=\"{}\"{}>\n<move>{moves}</move>\n{}</game>\n",
            self.count,
            attributes(&fields),
            info.unwrap_or_default()
        );
        Ok(())
    }

    pub(crate) fn finish(self) -> String {
        let mut text = String::from(
            "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<database version=\"1.0\">\n",
        );
        let tables = [
            ("cities", self.cities.rows),
            ("rules", self.rules.rows),
            ("players", self.players.rows),
            ("tournaments", self.tournaments.rows),
            ("games", self.games),
        ];
        for (name, rows) in tables {
            text.extend(["<", name, ">\n", &rows, "</", name, ">\n"]);
        }
        text + "</database>\n"
    }
}
