//! The root node: which game this is, under which rules, between whom, and who won.

use narabe_rules::{RuleSet, Size, Status};

use super::parser::{Property, split_pair, unescape};
use super::properties::{TAGS, VERSION, show};
use crate::draft::{Draft, not_understood};
use crate::{Options, normal_date, pente, result, rule_names, tag};

/// Those that say how the file was written, or that are read before all others.
const HEADER: [&str; 11] = ["FF", "GM", "CA", "AP", "XV", "SZ", "RU", "OP", "RE", "XT", "SW"];
/// The other games of `GM` whose moves would pass for ours.
const OTHER_GAMES: [(&str, &str); 5] =
    [("2", "Othello"), ("3", "chess"), ("6", "backgammon"), ("8", "shogi"), ("11", "Hex")];
const GO_RULES: [&str; 8] =
    ["japanese", "chinese", "korean", "aga", "nz", "goe", "ing", "tromp-taylor"];
const GO_SIDES: [usize; 3] = [9, 13, 19];
/// pente.org adds this to the numbers of its games.
const PENTE_ORG: usize = 100;

/// Who wrote the file, as far as that changes what it means.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Dialect {
    /// With the version of its own properties. What it kept of another program's stays uninterpreted.
    Narabe(u32),
    /// Its points are those of the site's text.
    PenteOrg,
    Other,
}

pub(super) fn is_root_property(name: &str) -> bool {
    HEADER.contains(&name) || TAGS.iter().any(|known| known.0 == name)
}

struct Root<'a>(&'a [Property<'a>]);

impl Root<'_> {
    fn get(&self, name: &str) -> Option<String> {
        let (_, value) = self.0.iter().rev().find(|property| property.0 == name)?;
        Some(unescape(value).trim().to_owned()).filter(|text| !text.is_empty())
    }

    fn version(&self) -> Result<Option<u32>, String> {
        let is_ours = self.0.iter().any(|(name, _)| name == "XV" || name == "NT");
        match self.get("XV").and_then(|text| text.parse().ok()).unwrap_or(1) {
            newer if newer > VERSION => Err(format!("XV[{newer}]: a newer narabe wrote this game")),
            version => Ok(is_ours.then_some(version)),
        }
    }

    fn parse<T: std::str::FromStr<Err: std::fmt::Display>>(
        &self,
        name: &str,
    ) -> Result<Option<T>, String> {
        let parse = |text: String| {
            let plain = if name == "SZ" { text.replace(':', "x") } else { text.clone() };
            plain.parse().map_err(|cause| format!("{}: {cause}", show(name, &text)))
        };
        self.get(name).map(parse).transpose()
    }

    /// The last value of a property counts, which is only a guess if there are others.
    fn note_contradictions(&self, draft: &mut Draft) {
        for name in ["GM", "SZ", "RU", "RE"] {
            let Some(last) = self.get(name) else { continue };
            let values = self.0.iter().filter(|property| property.0 == name);
            let mut values = values.map(|property| unescape(property.1).trim().to_owned());
            if let Some(other) = values.find(|value| !value.is_empty() && *value != last) {
                let [other, last] = [other, last].map(|value| show(name, &value));
                draft.remarks.push(format!("{other} is contradicted by {last}, which is taken"));
            }
        }
    }

    fn read_tags(&self, draft: &mut Draft) {
        for (name, tag) in TAGS.into_iter().chain([("SW", tag::SWAPS)]) {
            self.get(name).into_iter().for_each(|text| draft.tags.set(tag, &text));
        }
        for (_, value) in self.0.iter().filter(|property| property.0 == "XT") {
            let [name, text] = <[&str; 2]>::from(split_pair(value)).map(unescape);
            // The date as it was first written holds only until an editor changes `DT`.
            if name != tag::DATE || normal_date(&text).as_deref() == draft.tags.get(tag::DATE) {
                draft.tags.set(&name, &text);
            }
        }
    }

    fn read_result(&self, draft: &mut Draft, is_ours: bool) {
        let Some(text) = self.get("RE") else { return };
        let (winner, reason) = text.split_once('+').unwrap_or((&text, ""));
        match result::read(winner) {
            // Some servers write `B+Draw`.
            _ if !is_ours && reason.trim().eq_ignore_ascii_case("draw") => {
                draft.result = Status::Draw
            }
            Some(result) if result != Status::Ongoing => {
                draft.result = result;
                if !reason.is_empty() {
                    draft.tags.set(tag::REASON, reason);
                }
            }
            _ => draft.state_result(&text, &show("RE", &text)),
        }
    }

    /// Go's editors save games of five under `GM[1]` too, often with their default komi and rules.
    /// So it takes two signs of three: those, a board of Go, and a result in points.
    fn is_go(&self, draft: &Draft) -> bool {
        let number = |text: &str| text.trim().parse::<f64>().ok();
        let is_given =
            |name| self.get(name).and_then(|text| number(&text)).is_some_and(|n| n != 0.0);
        let rules = self.get("RU").unwrap_or_default().to_lowercase();
        let signs = [
            is_given("KM") || is_given("HA") || GO_RULES.contains(&&rules[..]),
            draft.size.is_none_or(is_go_board),
            // Tournament programs write any win as `B+1`.
            draft.tags.get(tag::REASON).and_then(number).is_some_and(|points| points != 1.0),
        ];
        signs.into_iter().filter(|&sign| sign).count() >= 2
    }

    /// `GM` and `RU` of a file that is neither narabe's nor pente.org's.
    fn read_game_type(&self, draft: &mut Draft, options: &Options) -> Result<(), String> {
        let game = self.get("GM").unwrap_or_default();
        let place = show("GM", &game);
        let refuse = |place: &str, name: &str| match options.rules {
            Some(_) => Ok(()),
            None => {
                Err(format!("{place}: this is a game of {name}; if it is not, --rules reads it"))
            }
        };
        let stated = self.get("RU");
        let names_rules = stated.as_ref().is_some_and(|name| rule_names::read(name).is_understood);
        match &game[..] {
            _ if names_rules => {}
            "" | "1" if self.is_go(draft) => refuse("by its board, komi, rules or result", "Go")?,
            "1" if draft.size.is_some_and(is_go_board) => {
                draft.doubt = Some("GM[1] on this board may be a game of Go".into());
            }
            // Chinese servers write 5.
            "" | "1" | "4" | "5" => {}
            "511" => draft.rules = Some(RuleSet::CONNECT6),
            _ => match OTHER_GAMES.iter().find(|other| other.0 == game) {
                Some((_, name)) => refuse(&place, name)?,
                None if game.parse::<u64>().is_ok() => draft.doubt = Some(not_understood(&place)),
                None => draft.state_rules(&game, &place),
            },
        }
        // Little Golem names the game only in its event, as in `connect6.ch.1.1.1`.
        if self.get("EV").is_some_and(|event| event.to_ascii_lowercase().starts_with("connect6.")) {
            draft.rules = Some(RuleSet::CONNECT6);
        }
        if let Some(name) = stated {
            draft.state_rules(&name, &show("RU", &name));
            if !names_rules || name.parse::<u8>().is_err() && name.parse::<RuleSet>().is_err() {
                draft.tags.set("rules", &name);
            }
        }
        Ok(())
    }

    /// The site's first player moves as `B`, but is named in `PW`, and wins as `RE[W]`.
    fn read_pente_org(&self, number: usize, draft: &mut Draft) -> Result<(), String> {
        let place = format!("GM[{}]", PENTE_ORG + number);
        let name = pente::game_numbered(number).unwrap_or("this game of pente.org");
        pente::state_game(name, draft).map_err(|cause| format!("{place}: {cause}"))?;
        pente::correct_date(draft);
        draft.exchange_players();
        match self.get("RU") {
            Some(text) if text.eq_ignore_ascii_case("rated") => draft.tags.set("Rated", "Y"),
            Some(text) if text.eq_ignore_ascii_case("unrated") => draft.tags.set("Rated", "N"),
            Some(text) => draft.state_rules(&text, &show("RU", &text)),
            None => {}
        }
        Ok(())
    }
}

fn is_go_board(size: Size) -> bool {
    size.width() == size.height() && GO_SIDES.contains(&size.width())
}

/// Reads those properties that are [the root's own](is_root_property).
pub(super) fn read(
    properties: &[Property],
    draft: &mut Draft,
    options: &Options,
) -> Result<Dialect, String> {
    let root = Root(properties);
    let version = root.version()?;
    draft.size = root.parse("SZ")?;
    root.note_contradictions(draft);
    root.read_tags(draft);
    root.read_result(draft, version.is_some());
    if let Some(version) = version {
        draft.rules = root.parse("RU")?;
        draft.opening = root.parse("OP")?.unwrap_or_default();
        return Ok(Dialect::Narabe(version));
    }
    root.get("OP").into_iter().for_each(|name| draft.tags.set("opening", &name));
    match root.get("GM").and_then(|game| game.parse::<usize>().ok()?.checked_sub(PENTE_ORG)) {
        Some(number @ 1..100) => root.read_pente_org(number, draft).map(|()| Dialect::PenteOrg),
        _ => root.read_game_type(draft, options).map(|()| Dialect::Other),
    }
}
