//! A user's own games and studies, and the database of games.

use std::ops::ControlFlow;

use narabe_database::{Database, Filter, Lines, NextMove, Study, Summary, Tally};
use narabe_formats::{normal_date, tag};
use narabe_rules::{Color, Game};
use narabe_view::board::Side;
use narabe_view::position::{Position, Terms};
use narabe_view::{Answer, Code, Problem};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::edit::result_named;
use crate::api::Call;
use crate::{Caller, Event, Library};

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

/// A page of the user's games and studies.
#[derive(Deserialize, TS)]
pub(crate) struct Shelf {
    page: u32,
}

impl Call for Shelf {
    type Reply = Page<Own>;
    type Update = ();

    fn run(self, library: &Library, _: Caller) -> Answer<Page<Own>> {
        let database = library.database()?;
        let own = |study: Study| {
            let line = database.line_through(&study, 0)?;
            let Study { id, kind, header, changed, .. } = study;
            let title = header.tags.get(tag::NAME).or(header.tags.get(tag::EVENT));
            let entry = Entry {
                id,
                players: Color::ALL.map(|color| header.player(color).unwrap_or_default().into()),
                title: title.unwrap_or_default().into(),
                terms: Terms::new(&header.rules, header.opening),
                result: header.result_name(),
                date: header.date().unwrap_or_default(),
                moves: line.iter().filter(|branch| branch.node.as_move().is_some()).count() as u32,
            };
            Ok(Own { entry, is_game: kind == super::play::KIND, changed })
        };
        database.read_transaction(|| {
            let studies = database.studies(self.page.saturating_mul(PAGE), PAGE + 1)?;
            Ok(Page::new(studies.into_iter().map(own).collect::<Answer<_>>()?))
        })
    }
}

/// Removes some of the user's own games and studies, and some games of the database.
#[derive(Deserialize, TS)]
pub(crate) struct Remove {
    own: Vec<i64>,
    games: Vec<i64>,
}

impl Call for Remove {
    type Reply = ();
    type Update = ();

    fn run(self, library: &Library, _: Caller) -> Answer<()> {
        let database = library.database()?;
        let games = database.write_transaction(|| {
            self.own.iter().try_for_each(|&id| database.remove_study(id))?;
            database.remove_games(&self.games)
        })?;
        let removed = self.own.iter().map(|&id| Event::Removed { id });
        removed.chain((games > 0).then_some(Event::Database)).for_each(|it| library.notify(it));
        Ok(())
    }
}

/// An empty text is no condition.
#[derive(Deserialize, TS)]
#[ts(rename = "Search")]
pub(crate) struct FindGames {
    player: String,
    opponent: String,
    /// The colour that `player` had.
    #[ts(optional)]
    color: Option<Side>,
    event: String,
    since: String,
    until: String,
    result: String,
    rules: String,
    opening: String,
    /// In any line, in any order of moves and any orientation.
    position: Option<Position>,
    is_oldest_first: bool,
    page: u32,
}

#[derive(Serialize, TS)]
pub(crate) struct Found {
    page: Page<Entry>,
    count: usize,
    /// `since` and `until`, as they were read.
    dates: [Option<String>; 2],
}

impl FindGames {
    fn filter(self, database: &Database) -> Answer<Filter> {
        let given = |text: String| {
            Some(text.trim().chars().take(200).collect::<String>()).filter(|text| !text.is_empty())
        };
        let date = |text: String| normal_date(&text).ok_or(Problem::new(Code::BadDate, text));
        let [since, until] = [self.since, self.until].map(|text| given(text).map(date).transpose());
        let player = given(self.player);
        Ok(Filter {
            players: Color::ALL
                .map(|color| player.clone().filter(|_| self.color == Some(color.into()))),
            player,
            opponent: given(self.opponent),
            event: given(self.event),
            dates: [since?, until?],
            result: result_named(&self.result),
            rules: given(self.rules),
            opening: given(self.opening),
            position: self.position.map(|position| readings(database, &position)).transpose()?,
            lines: Lines::All,
            is_newest_first: !self.is_oldest_first,
            ..Filter::default()
        })
    }
}

impl Call for FindGames {
    type Reply = Found;
    type Update = ();

    fn run(self, library: &Library, _: Caller) -> Answer<Found> {
        let database = library.database()?;
        let skipped = self.page.saturating_mul(PAGE) as usize;
        let filter = self.filter(&database)?;
        let listing = database.list(&filter, skipped, PAGE as usize + 1)?;
        let page = Page::new(listing.games.into_iter().map(Entry::from).collect());
        Ok(Found { page, count: listing.count, dates: filter.dates })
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
    /// Only the games that such a search finds.
    #[ts(optional)]
    among: Option<FindGames>,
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

    fn run(self, library: &Library, _: Caller) -> Answer<Explored> {
        let database = library.database()?;
        let position = readings(&database, &self.position)?;
        let among = self.among.map(|search| search.filter(&database)).transpose()?;
        let found = match &among {
            Some(filter) => database.explore_where(&position, filter.clone())?,
            None => database.explore(&position)?,
        };
        let played = |next: &NextMove| {
            let Tally { wins: [black, white], draws, .. } = next.tally;
            Played {
                point: next.played.to_string(),
                games: next.tally.games(),
                results: [black, draws, white],
            }
        };
        let latest = |lines| {
            let filter = Filter {
                position: Some(position.clone()),
                lines,
                ..among.clone().unwrap_or_default()
            };
            let mut entries = vec![];
            database.search(&Filter { is_newest_first: true, ..filter }, |summary| {
                entries.push(summary.into());
                match entries.len() {
                    ..GAMES_BESIDE_THE_BOARD => ControlFlow::Continue(()),
                    _ => ControlFlow::Break(()),
                }
            })?;
            Answer::Ok(entries)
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
