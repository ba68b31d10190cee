//! What a call works with: the database at one moment, and a list of what it has changed.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use narabe_view::Answer;

use crate::address::Address;
use crate::audience::Topic;
use crate::club::Club;
use crate::game::{Closure, HostedGame};
use crate::limits::{Cap, Meter, busy};
use crate::store::{PlayerId, Store, Table};

pub(crate) struct Caller {
    pub(crate) address: Address,
    pub(crate) new_games: Arc<Meter>,
}

/// What is to be shown, once it is committed.
#[derive(Default)]
pub(crate) struct Changes {
    /// With the game, if it is at hand, to save replaying it.
    pub(crate) topics: HashMap<Topic, Option<Box<HostedGame>>>,
    /// Those whose secrets no longer hold.
    pub(crate) unseated: Vec<PlayerId>,
}

impl Changes {
    pub(crate) fn touch(&mut self, topic: Topic) {
        self.topics.entry(topic).or_default();
    }

    pub(crate) fn append(&mut self, later: Changes) {
        self.topics.extend(later.topics);
        self.unseated.extend(later.unseated);
    }
}

pub(crate) struct Context<'a> {
    pub(crate) store: &'a Store,
    /// The uptime.
    pub(crate) now: Duration,
    /// None for the host's own work.
    pub(crate) caller: Option<Caller>,
    pub(crate) max_unfinished_games: Cap,
    pub(crate) changes: Changes,
}

impl Context<'_> {
    /// Counts new games against the limits.
    pub(crate) fn admit_games(&self, count: usize) -> Answer<()> {
        let Cap { each, all } = self.max_unfinished_games;
        if let Some(Caller { address, new_games }) = &self.caller {
            if self.store.unfinished_games_of(*address)? + count > each {
                return Err(busy("too many games from your address are unfinished"));
            }
            new_games.admit(*address, count)?;
        }
        if self.store.unfinished_games(all)? + count > all {
            return Err(busy("too many games are under way on this host; try later"));
        }
        Ok(())
    }

    /// Of a game that has been admitted.
    pub(crate) fn add_game(&mut self, game: HostedGame) -> Answer<()> {
        if let Some(caller) = &self.caller {
            self.store.set_creator(&game.id, caller.address)?;
        }
        self.save_game(game)
    }

    /// With its clock read now.
    pub(crate) fn game(&self, id: &str) -> Answer<HostedGame> {
        let mut game = HostedGame::load(self.store, id)?;
        game.session.advance(self.now);
        Ok(game)
    }

    /// Its tournament hears of its result in the same transaction.
    pub(crate) fn save_game(&mut self, game: HostedGame) -> Answer<()> {
        game.save(self.store)?;
        if let (Some(fixture), Some(result)) = (&game.header.fixture, game.half_points()) {
            let mut club = self.club(&fixture.id)?;
            if club.record(&game.id, result) {
                self.save_club(&fixture.id, &club)?;
            }
        }
        self.changes.topics.insert(Topic(Table::Games, game.id.clone()), Some(Box::new(game)));
        Ok(())
    }

    pub(crate) fn club(&self, id: &str) -> Answer<Club> {
        self.store.load(Table::Clubs, id)
    }

    pub(crate) fn save_club(&mut self, id: &str, club: &Club) -> Answer<()> {
        self.changes.touch(Topic(Table::Clubs, id.into()));
        self.store.save(Table::Clubs, id, club, club.due())
    }

    /// Attends to a row that is overdue: a flag falls, or it expires, or it is not due after all.
    pub(crate) fn attend(&mut self, table: Table, id: &str) -> Answer<()> {
        let players: Vec<PlayerId> = match table {
            Table::Clubs => {
                let club = self.club(id)?;
                let entrants = club.entrants.iter().map(|entrant| entrant.player.id);
                entrants.chain([club.organiser]).collect()
            }
            Table::Games => {
                let mut game = self.game(id)?;
                match game.due() {
                    Some(due) if due >= self.now => {
                        return self.store.set_due(table, id, Some(due));
                    }
                    Some(_) if !game.is_full() => {}
                    _ => {
                        game.close(Closure::Abandoned, self.now);
                        return self.save_game(game);
                    }
                }
                game.header.players.iter().flatten().map(|player| player.id).collect()
            }
        };
        players.into_iter().try_for_each(|player| self.store.remove_player(player))?;
        self.changes.topics.insert(Topic(table, id.into()), None);
        self.store.remove(table, id)
    }
}
