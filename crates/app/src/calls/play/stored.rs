//! A game in the library: a study with one line, whose state holds the rest of its session.

use std::time::Duration;

use narabe_database::{Branch, Database, Study};
use narabe_formats::{Node, Record, Step, tag};
use narabe_rules::{Color, Status};
use narabe_session::{Decision, Ending, Session};
use narabe_view::{Answer, Code, Problem};
use serde::{Deserialize, Serialize};

use super::{KIND, NewGame, migration};
use crate::Event;
use crate::calls::state::{find, state_of, to_state};

/// A running clock is saved with a lease: a time up to which it may be charged. The lease is renewed
/// while the app runs, so a restart gives no time back, and yet no clock runs while the app does not.
pub(super) const LEASE: Duration = Duration::from_secs(2);
const FORMAT: u32 = 2;

#[derive(Serialize, Deserialize)]
struct State {
    format: u32,
    settings: NewGame,
    version: u64,
    session: narabe_session::State,
    /// Since 1970.
    lease: Option<Duration>,
    /// The id of the finished game in the database.
    result: Option<i64>,
}

impl State {
    fn new(settings: NewGame, session: narabe_session::State) -> State {
        State { format: FORMAT, settings, version: 0, session, lease: None, result: None }
    }

    fn of(study: &Study) -> Answer<State> {
        #[derive(Deserialize)]
        struct Format {
            format: Option<u32>,
        }
        match state_of::<Format>(study)?.format {
            None => {
                migration::from_format_1(study).map(|(settings, old)| State::new(settings, old))
            }
            Some(FORMAT) => state_of(study),
            Some(_) => Err(Problem::new(Code::Failed, "the game is from a newer narabe")),
        }
    }
}

pub(super) struct StoredGame {
    study: Study,
    pub(super) settings: NewGame,
    pub(super) version: u64,
    pub(super) session: Session,
    /// The root, and a node for each action.
    line: Vec<Branch>,
    result: Option<i64>,
}

impl StoredGame {
    pub(super) fn create(
        database: &Database,
        mut record: Record,
        settings: NewGame,
        session: narabe_session::State,
    ) -> Answer<i64> {
        for (player, name) in tag::PLAYERS.into_iter().zip(&settings.names) {
            record.tags.set(player, name);
        }
        Ok(database.add_study(&record, KIND, &to_state(&State::new(settings, session))?)?.id)
    }

    /// With its clock read now. If the lease has run out, the clocks have stopped there.
    pub(super) fn load(database: &Database, id: i64, now: Duration) -> Answer<StoredGame> {
        let study = find(database, id, KIND)?;
        let State { settings, version, session, lease, result, .. } = State::of(&study)?;
        let line = database.line_through(&study, 0)?;
        let mut session = Session::new(study.line(&line).replay(|_, _| true)?, session);
        match lease {
            Some(end) if end < now => session.pause(end),
            _ => session.advance(now),
        }
        Ok(StoredGame { study, settings, version, session, line, result })
    }

    pub(super) fn id(&self) -> i64 {
        self.study.id
    }

    fn last_node(&self) -> i64 {
        self.line.last().map_or(0, |last| last.id)
    }

    /// Writes what has happened, and gives what the tabs must hear of it.
    pub(super) fn save(&mut self, database: &Database, now: Duration) -> Answer<Vec<Event>> {
        let happened = self.session.take_events();
        let mut news = vec![];
        for &event in &happened {
            news.extend(self.write(database, event)?);
        }
        if !happened.is_empty() {
            self.name_players();
            self.version += 1;
            news.push(Event::Changed { id: self.id(), version: self.version });
        }
        let state = to_state(&State {
            version: self.version,
            lease: self.session.running().map(|_| now + LEASE),
            result: self.result,
            ..State::new(self.settings.clone(), self.session.state().clone())
        })?;
        // Looking at an old game must not move it to the top of the shelf.
        let is_unchanged = state == to_state(&State::of(&self.study)?)?;
        if !is_unchanged {
            self.study.state = state;
            database.update_study(&self.study)?;
        }
        Ok(news)
    }

    fn write(
        &mut self,
        database: &Database,
        event: narabe_session::Event,
    ) -> Answer<Option<Event>> {
        use narabe_session::Event::{DrawOffered, Ended, Played, Reopened, TakenBack};
        match event {
            Played(action, color) => {
                let node = Node::new(Some(Step::new(action, color)));
                self.line.push(database.add_node(&self.study, self.last_node(), node)?);
            }
            TakenBack(_) => {
                database.remove_node(&self.study, self.last_node())?;
                self.line.pop();
            }
            DrawOffered(_) => {}
            // The explorer counts a player's own games too, for as long as their result stands.
            Ended(ending) => {
                self.name_players();
                self.set_result(Some(ending));
                self.result = Some(database.add_game(&self.study.line(&self.line))?);
                return Ok(Some(Event::Database));
            }
            Reopened => {
                let ids = match self.result.take() {
                    Some(id) => vec![id],
                    None => migration::results(database, &self.study.line(&self.line))?,
                };
                database.remove_games(&ids)?;
                self.set_result(None);
                return Ok(Some(Event::Database));
            }
        }
        Ok(None)
    }

    fn set_result(&mut self, ending: Option<Ending>) {
        let reason = match ending {
            Some(Ending::Decided(Decision::Resignation(_))) => "R",
            Some(Ending::Decided(Decision::Time(_))) => "T",
            _ => "",
        };
        self.study.header.result = ending.map_or(Status::Ongoing, Ending::status);
        self.study.header.tags.set(tag::REASON, reason);
    }

    /// An opening protocol may have swapped the colours.
    fn name_players(&mut self) {
        for color in Color::ALL {
            let name = &self.settings.names[self.session.game().seat(color).index()];
            self.study.header.tags.set(tag::PLAYERS[color.index()], name);
        }
    }
}
