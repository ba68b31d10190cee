//! The state of a game that release 0.1 stored.

use std::ops::ControlFlow;
use std::time::Duration;

use narabe_database::{Database, Filter, Study};
use narabe_formats::{Record, tag};
use narabe_rules::Color;
use narabe_session::{Clock, Decision, State, TimeControl};
use narabe_view::Answer;
use narabe_view::board::{Ending, Reason, Side};
use serde::Deserialize;

use super::NewGame;
use crate::calls::state::state_of;

#[derive(Deserialize)]
struct Format1 {
    settings: NewGame,
    clocks: Option<Clocks>,
    ending: Option<Ending>,
}

/// In milliseconds, as they were at the last change.
#[derive(Deserialize)]
struct Clocks {
    left: [u64; 2],
    increment: u64,
}

pub(super) fn from_format_1(study: &Study) -> Answer<(NewGame, State)> {
    let Format1 { settings, clocks, ending } = state_of(study)?;
    let clocks = clocks.map(|Clocks { left, increment }| {
        let increment = Duration::from_millis(increment);
        let game = left.map(|left| Some(Duration::from_millis(left)));
        game.map(|game| Clock::new(TimeControl { game, per_move: None, increment }))
    });
    let decision = ending.and_then(|Ending { winner, reason }| {
        let loser = if winner? == Side::Black { Color::White } else { Color::Black };
        match reason {
            Reason::Resignation => Some(Decision::Resignation(loser)),
            Reason::Time => Some(Decision::Time(loser)),
            _ => None,
        }
    });
    let state = State::new(settings.occupants(), clocks).decided(decision);
    Ok((settings, state))
}

/// The ids of a finished game in the database, which format 1 did not note. A game is known by its
/// moves and by the second in which it began, which is its round.
pub(super) fn results(database: &Database, record: &Record) -> Answer<Vec<i64>> {
    let filter = Filter { dates: [record.date(), record.date()], ..Filter::default() };
    let mut of_the_day = vec![];
    database.search(&filter, |summary| {
        of_the_day.push(summary.id);
        ControlFlow::Continue(())
    })?;
    let is_same = |other: &Record| {
        other.tags.get(tag::ROUND) == record.tags.get(tag::ROUND)
            && other.tree.moves().eq(record.tree.moves())
    };
    let mut ids = vec![];
    for id in of_the_day {
        if database.game(id, &[])?.is_some_and(|found| is_same(&found.record)) {
            ids.push(id);
        }
    }
    Ok(ids)
}
