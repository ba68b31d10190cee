//! A user's own games and studies, and the database of games.

use std::ops::ControlFlow;

use narabe_database::{Database, Filter, Lines, NextMove, Study, Summary, Tally};
use narabe_formats::{normal_date, tag};
use narabe_rules::{Color, Game, Status};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::Event;
use crate::api::Call;
use crate::context::Context;
use crate::position::{Position, Terms};
use crate::problem::{Answer, Problem};

const PAGE: u32 = 30;
const GAMES_BESIDE_THE_BOARD: usize = 6;

#[derive(Serialize, TS)]
pub(crate) struct Entry {
    id: i64,
    players: [String; 2],
    /// A study's title, or a game's event.
    title: String,
    terms: Terms,
    #[ts(type = r#""black-wins" | "white-wins" | "draw" | "unknown""#)]
    result: String,
    date: String,
    moves: u32,
}

impl From<Summary> for Entry {
    fn from(
        Summary { id, rules, players, event, date, result, protocol, moves, .. }: Summary,
    ) -> Entry {
        Entry {
            id,
            players,
            title: event,
            terms: Terms::new(&rules, protocol.parse().unwrap_or_default()),
            result,
            date,
            moves,
        }
    }
}

#[derive(Serialize, TS)]
pub(crate) struct Own {
    entry: Entry,
    is_game: bool,
    /// In seconds since 1970.
    changed: i64,
}

#[derive(Serialize, TS)]
pub(crate) struct Page<T> {
    items: Vec<T>,
    has_more: bool,
}

impl<T> Page<T> {
    /// From up to one item more than a page holds.
    fn new(mut items: Vec<T>) -> Page<T> {
        let has_more = items.len() > PAGE as usize;
        items.truncate(PAGE as usize);
        Page { items, has_more }
    }
}

/// A page of the user's games and studies, after one is removed.
#[derive(Deserialize, TS)]
pub(crate) struct Shelf {
    page: u32,
    remove: Option<i64>,
}

impl Call for Shelf {
    type Reply = Page<Own>;
    type Update = ();

    fn run(self, context: &Context) -> Answer<Page<Own>> {
        let database = context.database()?;
        if let Some(id) = self.remove {
            database.remove_study(id)?;
            context.notify(Event::Removed { id });
        }
        let own = |Study { id, kind, header, nodes, changed, .. }| {
            let entry = Entry {
                id,
                players: Color::ALL.map(|color| header.player(color).unwrap_or_default().into()),
                title: header.tags.get(tag::NAME).unwrap_or_default().into(),
                terms: Terms::new(&header.rules, header.opening),
                result: header.result_name(),
                date: header.date().unwrap_or_default(),
                moves: nodes,
            };
            Own { entry, is_game: kind == super::play::KIND, changed }
        };
        Ok(Page::new(
            database
                .studies(self.page.saturating_mul(PAGE), PAGE + 1)?
                .into_iter()
                .map(own)
                .collect(),
        ))
    }
}

/// An empty text is no condition.
#[derive(Deserialize, TS)]
pub(crate) struct Search {
    player: String,
    event: String,
    since: String,
    until: String,
    result: String,
    rules: String,
    opening: String,
    page: u32,
}

fn newest(
    database: &Database,
    filter: Filter,
    skipped: usize,
    most: usize,
    context: &Context,
) -> Answer<Vec<Entry>> {
    let mut entries = vec![];
    let mut seen = 0;
    database.search(&Filter { is_newest_first: true, ..filter }, |summary| {
        seen += 1;
        entries.extend((seen > skipped).then(|| summary.into()));
        if entries.len() < most && context.check_wanted().is_ok() {
            ControlFlow::Continue(())
        } else {
            ControlFlow::Break(())
        }
    })?;
    Ok(entries)
}

impl Call for Search {
    type Reply = Page<Entry>;
    type Update = ();

    fn run(self, context: &Context) -> Answer<Page<Entry>> {
        let given = |text: String| {
            Some(text.trim().chars().take(200).collect::<String>()).filter(|text| !text.is_empty())
        };
        let date = |text| {
            given(text)
                .map(|text| {
                    normal_date(&text).ok_or(Problem::bad_input("write a date with its year first"))
                })
                .transpose()
        };
        let results = [Status::Won(Color::Black), Status::Won(Color::White), Status::Draw];
        let filter = Filter {
            player: given(self.player),
            event: given(self.event),
            dates: [date(self.since)?, date(self.until)?],
            result: results.into_iter().find(|result| result.to_string() == self.result),
            rules: given(self.rules),
            opening: given(self.opening),
            ..Filter::default()
        };
        Ok(Page::new(newest(
            &*context.database()?,
            filter,
            self.page as usize * PAGE as usize,
            PAGE as usize + 1,
            context,
        )?))
    }
}

/// A position under each rule set of the database that is like its own.
pub(super) fn readings(database: &Database, position: &Position) -> Answer<Vec<Game>> {
    let game = position.game()?;
    let set_up = game.to_set_up();
    Ok(database
        .rule_sets_like(game.rules())?
        .into_iter()
        .filter_map(|rules| Game::parse(rules, &set_up).ok())
        .collect())
}

#[derive(Deserialize, TS)]
pub(crate) struct Explore {
    position: Position,
}

#[derive(Serialize, TS)]
pub(crate) struct Played {
    point: String,
    games: u64,
    /// Black's wins, the draws, White's wins.
    results: [u64; 3],
}

#[derive(Serialize, TS)]
pub(crate) struct Suggested {
    point: String,
    records: u64,
}

#[derive(Serialize, TS)]
pub(crate) struct Explored {
    games: u64,
    moves: Vec<Played>,
    latest: Vec<Entry>,
    /// The moves of variations and libraries, which count as no games.
    variations: Vec<Suggested>,
    latest_with_variations: Vec<Entry>,
}

impl Call for Explore {
    type Reply = Explored;
    type Update = ();

    fn run(self, context: &Context) -> Answer<Explored> {
        let database = context.database()?;
        let position = readings(&database, &self.position)?;
        let found = database.explore(&position)?;
        let played = |next: &NextMove| {
            let Tally { wins: [black, white], draws, .. } = next.tally;
            Played {
                point: next.played.to_string(),
                games: next.tally.games(),
                results: [black, draws, white],
            }
        };
        let latest = |lines| {
            let filter = Filter { position: Some(position.clone()), lines, ..Filter::default() };
            newest(&database, filter, 0, GAMES_BESIDE_THE_BOARD, context)
        };
        Ok(Explored {
            games: found.tally.games(),
            moves: found.moves.iter().map(played).collect(),
            latest: latest(Lines::Played)?,
            variations: found
                .variations
                .iter()
                .map(|next| Suggested { point: next.played.to_string(), records: next.records })
                .collect(),
            latest_with_variations: latest(Lines::Variations)?,
        })
    }
}
