//! Who watches what.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use narabe_view::Answer;

use crate::club::Club;
use crate::context::Changes;
use crate::game::HostedGame;
use crate::limits::busy;
use crate::outbox::Outbox;
use crate::publisher::{Scene, Subject};
use crate::store::{PlayerId, Store, Table};

/// Of one game or tournament. Its players are counted apart, so that a crowd cannot keep them out.
const MAX_WATCHERS: usize = 500;
const MAX_PAGES_OF_A_PLAYER: usize = 16;

/// A game or a tournament, by its id.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Topic(pub(crate) Table, pub(crate) String);

#[derive(Clone)]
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

    /// What must be shown after a commit, and to whom.
    pub(crate) fn scenes(
        &mut self,
        store: &Store,
        mut changes: Changes,
        now: Duration,
    ) -> Vec<Scene> {
        for player in std::mem::take(&mut changes.unseated) {
            for (topic, viewers) in &mut self.0 {
                for viewer in viewers.iter_mut().filter(|viewer| viewer.player == Some(player)) {
                    viewer.player = None;
                    changes.touch(topic.clone());
                }
            }
        }
        let scene = |(topic, game): (Topic, Option<Box<HostedGame>>)| {
            let viewers = self.0.get(&topic)?.clone();
            let subject = game.map_or_else(|| load(store, topic, now), |it| Ok(Subject::Game(it)));
            Some(Scene { subject, viewers })
        };
        changes.topics.into_iter().filter_map(scene).collect()
    }
}

fn load(store: &Store, Topic(table, id): Topic, now: Duration) -> Answer<Subject> {
    if table == Table::Clubs {
        return store.load(table, &id).map(|club| Subject::Club(id, club));
    }
    let mut game = HostedGame::load(store, &id)?;
    // A flag falls only where that is stored.
    game.session.advance(now.min(game.session.deadline().unwrap_or(now)));
    Ok(Subject::Game(Box::new(game)))
}
