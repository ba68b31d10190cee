//! The flags that pick games, for `db search`, `db export` and `db remove`.

use std::ops::ControlFlow;
use std::path::Path;

use clap::{Args, value_parser};
use narabe_database::{Database, Filter, Lines, Match, Summary};
use narabe_formats::normal_date;
use narabe_rules::{Color, Game, Opening, Status};

use super::DbFlag;
use crate::failure::Outcome;
use crate::flags::{GameFlags, RulesFlags};
use crate::records::RecordFlags;

// Those that say nothing of the position, which `db explore` takes too.
#[derive(Args)]
pub(super) struct Conditions {
    /// Part of either player's name, in any case and without accents
    #[arg(long, value_name = "NAME", allow_hyphen_values = true)]
    player: Option<String>,
    /// Part of the other player's name
    #[arg(long, value_name = "NAME", allow_hyphen_values = true)]
    opponent: Option<String>,
    /// Part of Black's name
    #[arg(long, value_name = "NAME", allow_hyphen_values = true)]
    black: Option<String>,
    /// Part of White's name
    #[arg(long, value_name = "NAME", allow_hyphen_values = true)]
    white: Option<String>,
    /// Part of the event's name
    #[arg(long, value_name = "NAME", allow_hyphen_values = true)]
    event: Option<String>,
    /// A year, a month or a day, or a range of them: 2019, 2019-08-05, 2015..2019-08, 2020..
    #[arg(long, value_parser = parse_dates)]
    date: Option<[Option<String>; 2]>,
    /// black-wins, white-wins, draw or unknown; or 1-0, 0-1, 1/2-1/2
    #[arg(long, value_parser = parse_result)]
    result: Option<Status>,
    /// A game's number, as `db search` lists it; repeat it, or write 3,7,8
    #[arg(long = "id", value_name = "N", value_delimiter = ',', value_parser = value_parser!(i64).range(1..))]
    pub(super) ids: Vec<i64>,
}

impl Conditions {
    /// Whether they pick out some games. A blank name is part of every name.
    pub(super) fn has_any(&self) -> bool {
        let names = [&self.player, &self.opponent, &self.black, &self.white, &self.event];
        names.into_iter().flatten().any(|text| !text.trim().is_empty())
            || self.date.iter().flatten().any(Option::is_some)
            || self.result.is_some()
            || !self.ids.is_empty()
    }

    pub(super) fn filter(&self) -> Filter {
        Filter {
            player: self.player.clone(),
            opponent: self.opponent.clone(),
            players: [self.black.clone(), self.white.clone()],
            event: self.event.clone(),
            dates: self.date.clone().unwrap_or_default(),
            result: self.result,
            ids: Some(self.ids.clone()).filter(|ids| !ids.is_empty()),
            ..Filter::default()
        }
    }
}

#[derive(Args)]
pub(super) struct FilterFlags {
    #[command(flatten)]
    pub(super) conditions: Conditions,
    /// One of renju's 26 openings, such as Kagetsu, or a protocol, such as swap2
    #[arg(long, value_name = "NAME", value_parser = parse_opening)]
    opening: Option<String>,
    /// A position that the game reached, in any move order and orientation: moves, a set-up or a record file
    #[arg(long, value_name = "POS")]
    position: Option<String>,
    /// Look for the position in variations and libraries too
    #[arg(long)]
    variations: bool,
    #[command(flatten)]
    rules: RulesFlags,
    /// The most games to give
    #[arg(long, value_name = "N")]
    limit: Option<u64>,
    #[command(flatten)]
    record: RecordFlags,
}

impl FilterFlags {
    /// With the position that stands on the command line without a flag, if one does.
    pub(super) fn at(self, words: &[String]) -> FilterFlags {
        if words.is_empty() {
            self
        } else {
            FilterFlags { position: Some(words.join(" ")), ..self }
        }
    }

    /// The record file that the position may name.
    pub(super) fn position_file(&self) -> Option<&Path> {
        self.position.as_deref().map(Path::new).filter(|path| path.is_file())
    }

    /// Whether they pick out some games.
    pub(super) fn has_condition(&self) -> bool {
        self.conditions.has_any()
            || [&self.opening, &self.position]
                .into_iter()
                .flatten()
                .any(|text| !text.trim().is_empty())
            || self.rules.rules.is_some()
            || self.rules.size.is_some()
            || self.limit.is_some()
    }

    /// Shows the games that pass, and gives their number.
    pub(super) fn for_each(
        self,
        db: &DbFlag,
        database: &Database,
        mut visit: impl FnMut(Summary, Match) -> Outcome,
    ) -> Outcome<u64> {
        let mut count = 0;
        self.for_each_summary(db, database, |summary, position| {
            // Another process may have removed it since it was listed.
            let Some(found) = database.game(summary.id, position).map_err(db.failure())? else {
                return Ok(());
            };
            count += 1;
            visit(summary, found)
        })?;
        Ok(count)
    }

    /// The same without reading their moves. `visit` also gets the position that is looked for.
    pub(super) fn for_each_summary(
        self,
        db: &DbFlag,
        database: &Database,
        mut visit: impl FnMut(Summary, &[Game]) -> Outcome,
    ) -> Outcome {
        let mut left = self.limit.unwrap_or(u64::MAX);
        let filter = self.into_filter(db, database)?;
        let position = filter.position.as_deref().unwrap_or_default();
        let mut outcome = Ok(());
        let searched = database.search(&filter, |summary| {
            if left == 0 {
                return ControlFlow::Break(());
            }
            left -= 1;
            outcome = visit(summary, position);
            if outcome.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        searched.map_err(db.failure()).and(outcome)
    }

    fn into_filter(self, db: &DbFlag, database: &Database) -> Outcome<Filter> {
        let rules = self.rules;
        let read = |text: String| {
            let mut flags = GameFlags { rules, opening: None };
            let text = self.record.position(&text, &mut flags)?;
            db.readings(database, &text, flags, rules.rules.is_some())
        };
        Ok(Filter {
            position: self.position.map(read).transpose()?,
            rules: rules.rules.map(|rules| rules.to_string()),
            size: rules.size,
            opening: self.opening,
            lines: if self.variations { Lines::All } else { Lines::Played },
            ..self.conditions.filter()
        })
    }
}

fn parse_dates(text: &str) -> Result<[Option<String>; 2], &'static str> {
    let (first, last) = text.split_once("..").unwrap_or((text, text));
    let parts = |text: &str| {
        text.split(|c: char| !c.is_ascii_digit()).filter(|part| !part.is_empty()).count()
    };
    let date = |text: &str| match normal_date(text) {
        _ if text.trim().is_empty() => Ok(None),
        Some(date) if parts(&date) >= parts(text) => Ok(Some(date)),
        _ => Err(
            "give a date that exists, with its year first, such as 2019, 2019-08 or 2015..2019-08-05",
        ),
    };
    match [date(first)?, date(last)?] {
        [Some(first), Some(last)] if first > last && !first.starts_with(&last) => {
            Err("the range ends before it starts")
        }
        dates => Ok(dates),
    }
}

fn parse_result(text: &str) -> Result<Status, &'static str> {
    match text.to_ascii_lowercase().trim_end_matches("-wins") {
        "black" | "b" | "b+" | "1-0" => Ok(Status::Won(Color::Black)),
        "white" | "w" | "w+" | "0-1" => Ok(Status::Won(Color::White)),
        "draw" | "1/2-1/2" => Ok(Status::Draw),
        "unknown" => Ok(Status::Ongoing),
        _ => Err("give black-wins, white-wins, draw or unknown"),
    }
}

fn parse_opening(text: &str) -> Result<String, String> {
    let names = Game::opening_names();
    let traditional =
        names.iter().find(|name| name.eq_ignore_ascii_case(text.trim())).map(ToString::to_string);
    let known = traditional.or(text.parse::<Opening>().ok().map(|protocol| protocol.to_string()));
    known.ok_or_else(|| {
        format!("give a protocol that `narabe rules` lists, or one of {}", names.join(", "))
    })
}
