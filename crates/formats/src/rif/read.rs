use std::collections::HashMap;
use std::io::{BufRead, Read};

use narabe_rules::{Color, RuleSet, Status, normalise};
use quick_xml::XmlVersion;
use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};

use super::schema::{GOMOKU, RENJU, RULE, TAGS};
use crate::draft::{Draft, not_understood};
use crate::error::ReadError;
use crate::found::GameSink;
use crate::text::{MAX_LINE_BYTES, TextReader, excerpt, too_long};
use crate::tokens::tokens;
use crate::{playok, tag};

const TABLES: [&str; 4] = ["player", "tournament", "rule", "city"];
/// RenjuNet's own numbers for its Gomoku rules, for a file that lacks the table.
const GOMOKU_RULES: [&str; 4] = ["7", "11", "15", "28"];

/// An element's attributes, and the texts of its `<move>` and `<info>`.
#[derive(Default)]
struct Row {
    line: u64,
    fields: Vec<(String, String)>,
    fault: Option<String>,
}

impl Row {
    fn new(element: &BytesStart, line: u64) -> Row {
        let mut row = Row { line, ..Row::default() };
        for attribute in element.attributes().with_checks(false) {
            let Ok(attribute) = attribute.inspect_err(|cause| row.fault = Some(cause.to_string()))
            else {
                break;
            };
            // A bare `&` in a name is a common slip.
            let value = attribute
                .normalized_value(XmlVersion::Explicit1_0)
                .unwrap_or(attribute.value.clone());
            row.fields.push((attribute.key.0.to_ascii_lowercase(), value.into_owned()));
        }
        row
    }

    fn get(&self, name: &str) -> &str {
        self.fields.iter().find(|field| field.0 == name).map_or("", |field| field.1.trim())
    }
}

/// Shows each element with one of these names.
fn rows(
    text: TextReader,
    names: &[&str],
    mut visit: impl FnMut(usize, Row) -> Result<(), ReadError>,
) -> Result<(), ReadError> {
    let mut xml = quick_xml::Reader::from_reader(text.take(0));
    let mut buffer = vec![];
    let config = xml.config_mut();
    (config.allow_dangling_amp, config.allow_unmatched_ends, config.check_end_names) =
        (true, true, false);
    let mut open = None::<(usize, Row)>;
    let mut in_text = false;
    loop {
        let line = xml.get_ref().get_ref().line();
        if open.is_none() {
            xml.get_mut().set_limit(MAX_LINE_BYTES as u64);
        }
        buffer.clear();
        let event = xml.read_event_into(&mut buffer);
        if xml.get_ref().limit() == 0 {
            return Err(ReadError::at_line(line, too_long()));
        }
        let event = event.map_err(|cause| ReadError::at_line(line, cause))?;
        let table = |name: &str| names.iter().position(|known| known.eq_ignore_ascii_case(name));
        let piece = match &event {
            Event::Start(element) | Event::Empty(element) => {
                let name = element.name().0.to_ascii_lowercase();
                in_text = matches!(event, Event::Start(_)) && ["move", "info"].contains(&&name[..]);
                if let Some(table) = table(&name) {
                    open.replace((table, Row::new(element, line)))
                        .map_or(Ok(()), |(table, row)| visit(table, row))?;
                    xml.get_mut().set_limit(MAX_LINE_BYTES as u64);
                    open.take_if(|_| matches!(event, Event::Empty(_)))
                        .map_or(Ok(()), |(table, row)| visit(table, row))?;
                } else if let Some((_, row)) = open.as_mut().filter(|_| in_text) {
                    row.fields.push((name, String::new()));
                }
                continue;
            }
            Event::End(element) => {
                in_text = false;
                open.take_if(|_| table(element.name().0).is_some())
                    .map_or(Ok(()), |(table, row)| visit(table, row))?;
                continue;
            }
            Event::Text(text) => text.xml10_content(),
            Event::CData(text) => text.xml10_content(),
            Event::GeneralRef(name) => {
                let whole = format!("&{};", name.xml10_content());
                unescape(&whole).map_or(whole.clone(), |text| text.into_owned()).into()
            }
            Event::Eof if xml.get_mut().fill_buf()?.is_empty() => {
                return open.map_or(Ok(()), |(_, row)| {
                    Err(ReadError::at_line(row.line, "the file is cut short"))
                });
            }
            _ => continue,
        };
        if let Some(field) =
            open.as_mut().filter(|_| in_text).and_then(|open| open.1.fields.last_mut())
        {
            field.1 += &piece;
        }
    }
}

/// In the order of [`TABLES`], the rows by their ids.
#[derive(Default)]
pub(crate) struct LookupTables([HashMap<String, Row>; 4]);

impl LookupTables {
    /// As far as the file can be read: reading the games reports what is wrong with it.
    pub(crate) fn read(text: TextReader) -> LookupTables {
        let mut tables = LookupTables::default();
        let _ = rows(text, &TABLES, |table, row| {
            tables.0[table].insert(row.get("id").into(), row);
            Ok(())
        });
        tables
    }

    pub(crate) fn read_games(
        &self,
        text: TextReader,
        games: &mut GameSink,
    ) -> Result<(), ReadError> {
        rows(text, &["game"], |_, row| games.add(row.line, self.draft(&row)))
    }

    fn draft(&self, game: &Row) -> Result<Draft, String> {
        if let Some(fault) = &game.fault {
            return Err(fault.clone());
        }
        let [players, tournaments, rules, cities] = &self.0;
        let none = &Row::default();
        let mut draft = Draft { size: Some(RuleSet::RENJU.size()), ..Draft::default() };
        let tournament = tournaments.get(game.get("tournament")).unwrap_or(none);
        let rule_id =
            Some(game.get("rule")).filter(|id| !id.is_empty()).unwrap_or(tournament.get("rule"));
        let rule = rules.get(rule_id).unwrap_or(none);
        let name = rule.get("name");
        draft.rules = Some(RuleSet::RENJU);
        match rule.get("category") {
            RENJU => {}
            GOMOKU => draft.rules = Some(RuleSet::STANDARD),
            _ if !name.is_empty() => {
                draft.state_rules(name, &format!("the rule “{}”", excerpt(name)))
            }
            _ if rules.is_empty() && GOMOKU_RULES.contains(&rule_id) => {
                draft.rules = Some(RuleSet::STANDARD);
            }
            _ if rule_id.is_empty() => {}
            _ => draft.doubt = Some(format!("the file does not name rule {}", excerpt(rule_id))),
        }
        match game.get("bresult") {
            "" => {}
            "1" | "1.0" => draft.result = Status::Won(Color::Black),
            "0" | "0.0" => draft.result = Status::Won(Color::White),
            "0.5" | ".5" | "0,5" => draft.result = Status::Draw,
            other => draft.remarks.push(not_understood(&format!("bresult=\"{}\"", excerpt(other)))),
        }
        for (color, tag) in ["black", "white"].into_iter().zip(tag::PLAYERS) {
            let player = players.get(game.get(color)).unwrap_or(none);
            draft.tags.set(tag, &format!("{} {}", player.get("name"), player.get("surname")));
            draft.tags.set(&format!("{color} native name"), player.get("native_name"));
        }
        let month = tournament
            .get("month")
            .parse::<u8>()
            .map_or(String::new(), |month| format!("-{month}"));
        let date = [tournament.get("start"), &format!("{}{month}", tournament.get("year"))]
            .into_iter()
            .find_map(crate::normal_date);
        draft.tags.set(tag::DATE, &date.unwrap_or_default());
        draft.tags.set(tag::EVENT, tournament.get("name"));
        draft.tags.set(tag::PLACE, cities.get(tournament.get("city")).unwrap_or(none).get("name"));
        draft.tags.set(tag::SUMMARY, game.get("info"));
        draft.tags.set(
            RULE,
            Some(rule.get("name"))
                .filter(|name| !["Renju", "Gomoku"].contains(name))
                .unwrap_or_default(),
        );
        TAGS.iter().for_each(|(theirs, ours)| draft.tags.set(ours, game.get(theirs)));

        let moves = normalise(game.get("move")).replace("--", " pass ");
        playok::read_moves(&tokens(&moves).collect::<Vec<_>>(), &mut draft).map_err(
            |(number, word, cause)| format!("move {number} ({}): {cause}", excerpt(word)),
        )?;
        Ok(draft)
    }
}
