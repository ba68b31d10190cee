//! Who watches what. A view is drawn and serialised once, however many they are.

use std::collections::HashMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::time::Duration;

use narabe_rules::Seat;
use narabe_view::{Answer, Problem};
use serde::Serialize;
use serde_json::json;

use crate::calls;
use crate::club::Club;
use crate::club_view::ClubView;
use crate::context::Changes;
use crate::game::{HostedGame, SEATS};
use crate::game_view::GameView;
use crate::limits::busy;
use crate::outbox::{Outbox, Update};
use crate::store::{PlayerId, Store, Table};

/// Of one game or tournament. Its players are counted apart, so that a crowd cannot keep them out.
const MAX_WATCHERS: usize = 500;
const MAX_PAGES_OF_A_PLAYER: usize = 16;

/// A game or a tournament, by its id.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Topic(pub(crate) Table, pub(crate) String);

pub(crate) struct Viewer {
    pub(crate) key: u64,
    pub(crate) outbox: Arc<Outbox>,
    /// Only one who has a part in the topic.
    pub(crate) player: Option<PlayerId>,
}

#[derive(Default)]
pub(crate) struct Audiences(HashMap<Topic, Vec<Viewer>>);

impl Audiences {
    /// `viewer.player` is whoever holds the secret that was given.
    pub(crate) fn enter(&mut self, store: &Store, topic: &Topic, mut viewer: Viewer) -> Answer<()> {
        let Topic(table, id) = topic;
        viewer.player = match table {
            Table::Games => {
                let game = HostedGame::load(store, id)?;
                viewer.player.filter(|&player| game.seat_of(player).is_some())
            }
            Table::Clubs => {
                let club: Club = store.load(*table, id)?;
                viewer.player.filter(|&it| it == club.organiser || club.place_of(it).is_some())
            }
        };
        let viewers = self.0.entry(topic.clone()).or_default();
        let most = if viewer.player.is_some() { MAX_PAGES_OF_A_PLAYER } else { MAX_WATCHERS };
        if viewers.iter().filter(|other| other.player == viewer.player).count() >= most {
            return Err(busy("too many pages are watching this"));
        }
        viewers.push(viewer);
        Ok(())
    }

    pub(crate) fn leave(&mut self, topic: &Topic, key: u64) {
        let Some(viewers) = self.0.get_mut(topic) else { return };
        viewers.retain(|viewer| viewer.key != key);
        if viewers.is_empty() {
            self.0.remove(topic);
        }
    }

    pub(crate) fn publish(&mut self, store: &Store, mut changes: Changes, now: Duration) {
        for player in std::mem::take(&mut changes.unseated) {
            for (topic, viewers) in &mut self.0 {
                for viewer in viewers.iter_mut().filter(|viewer| viewer.player == Some(player)) {
                    viewer.player = None;
                    changes.touch(topic.clone());
                }
            }
        }
        for (topic, game) in changes.topics {
            let Some(viewers) = self.0.get(&topic) else { continue };
            let show = || match (&topic, game) {
                (_, Some(game)) => show_game(&game, viewers),
                (Topic(Table::Games, id), None) => {
                    let mut game = HostedGame::load(store, id)?;
                    // A flag falls only where that is stored.
                    game.session.advance(now.min(game.session.deadline().unwrap_or(now)));
                    show_game(&game, viewers)
                }
                (Topic(table, id), None) => show_club(id, &store.load(*table, id)?, viewers),
            };
            let shown = catch_unwind(AssertUnwindSafe(show));
            if let Err(problem) = shown.unwrap_or_else(|_| Err(calls::fault())) {
                for viewer in self.0.remove(&topic).into_iter().flatten() {
                    viewer.outbox.put(viewer.key, Err(calls::copy(&problem)));
                }
            }
        }
    }
}

fn show_game(game: &HostedGame, viewers: &[Viewer]) -> Answer<()> {
    let seat = |viewer: &Viewer| game.seat_of(viewer.player?);
    let connected = SEATS.map(|own| viewers.iter().any(|viewer| seat(viewer) == Some(own)));
    let watchers = viewers.iter().filter(|viewer| seat(viewer).is_none()).count();
    send(&GameView::of(game, connected, watchers), viewers, |viewer| {
        format!(r#"{{"seat":{},"game":"#, json!(seat(viewer).map(Seat::index)))
    })
}

fn show_club(id: &str, club: &Club, viewers: &[Viewer]) -> Answer<()> {
    send(&ClubView::of(id, club), viewers, |viewer| {
        let player = json!(viewer.player.and_then(|player| club.place_of(player)));
        let is_organiser = viewer.player == Some(club.organiser);
        format!(r#"{{"player":{player},"is_organiser":{is_organiser},"club":"#)
    })
}

fn send(view: &impl Serialize, viewers: &[Viewer], own: impl Fn(&Viewer) -> String) -> Answer<()> {
    let common: Arc<str> = serde_json::to_string(view).map_err(Problem::failed)?.into();
    for viewer in viewers {
        viewer.outbox.put(viewer.key, Ok(Update { own: own(viewer), common: common.clone() }));
    }
    Ok(())
}
