//! A game against the engine or a friend.

mod migration;
mod schedule;
mod stored;
mod think;

use std::time::{Duration, SystemTime};

use narabe_database::Study;
use narabe_engine::Level;
use narabe_formats::{Record, normal_date, tag};
use narabe_rules::{Seat, Status};
use narabe_session::{Occupant, Session};
use narabe_view::board::Board;
use narabe_view::moves::{self, TreeNode};
use narabe_view::position::{self, Terms};
use narabe_view::{Answer, ClockFaces, Problem, TimeControl};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::api::Call;
use crate::{Caller, Event, Library};
pub(crate) use schedule::Schedule;
use stored::StoredGame;
pub(crate) use think::{BeginMove, EndMove, Think};

pub(super) const KIND: &str = "game";
const SECONDS_OF_A_DAY: i64 = 24 * 3600;

#[derive(Clone, Serialize, Deserialize, TS)]
pub(crate) struct NewGame {
    terms: Terms,
    /// The engine's; null against a friend.
    level: Option<u8>,
    /// The name of another program that takes the engine's place. It plays at its full strength.
    #[ts(optional)]
    #[serde(default, skip_serializing_if = "Option::is_none")]
    engine: Option<String>,
    /// Whether the engine plays from the library's book.
    #[ts(optional)]
    #[serde(default, skip_serializing_if = "Option::is_none")]
    uses_book: Option<bool>,
    /// Whether the engine has the seat that acts first.
    engine_begins: bool,
    clock: Option<TimeControl>,
    /// The first seat's and the second's.
    names: [String; 2],
    /// The day where the player is. Without it, that in UTC.
    #[ts(optional)]
    #[serde(default, skip_serializing_if = "Option::is_none")]
    date: Option<String>,
}

impl NewGame {
    fn occupants(&self) -> [Occupant; 2] {
        match (self.level, self.engine_begins) {
            (None, _) => [Occupant::Person; 2],
            (Some(_), true) => [Occupant::Engine, Occupant::Person],
            (Some(_), false) => [Occupant::Person, Occupant::Engine],
        }
    }
}

#[derive(Serialize, TS)]
pub(crate) struct GameView {
    id: i64,
    /// It goes up with every change but the running of a clock.
    version: u64,
    board: Board,
    moves: Vec<TreeNode>,
    settings: NewGame,
    engine_seat: Option<usize>,
    is_engines_turn: bool,
    may_undo: bool,
    may_redo: bool,
    /// The seat whose offer stands.
    draw_offer: Option<usize>,
    clocks: Option<ClockFaces>,
    /// Why another engine has resigned, if that was by a fault.
    engine_fault: Option<String>,
}

impl GameView {
    fn of(library: &Library, stored: &StoredGame) -> GameView {
        let session = &stored.session;
        let mut board = Board::of(session.game());
        if let Some(ending) = session.ending() {
            board.end(ending.into());
        }
        GameView {
            id: stored.id(),
            version: stored.version,
            board,
            moves: moves::of_game(session.game()),
            settings: stored.settings.clone(),
            engine_seat: session.engine_seat().map(Seat::index),
            is_engines_turn: session.is_engines_turn(),
            may_undo: session.may_undo(),
            may_redo: session.may_redo(),
            draw_offer: session.draw_offer().map(Seat::index),
            clocks: ClockFaces::of(session),
            engine_fault: session.ending().and(library.schedule.fault(stored.id())),
        }
    }
}

impl Call for NewGame {
    type Reply = GameView;
    type Update = ();

    fn run(mut self, library: &Library, caller: Caller) -> Answer<GameView> {
        self.level.map(Level::new).transpose().map_err(Problem::bad_input)?;
        self.engine.take_if(|_| self.level.is_none());
        if self.engine.as_ref().is_some_and(|name| !library.platform.engines().contains(name)) {
            return Err(Problem::missing("engine"));
        } else if self.clock.is_some_and(|clock| clock.seconds == 0) {
            return Err(Problem::bad_input("a clock starts with at least a second"));
        }
        self.names =
            self.names.map(|name| name.chars().filter(|c| !c.is_control()).take(60).collect());
        let mut record = Record::from_game(&self.terms.game("")?);
        let started = SystemTime::UNIX_EPOCH + library.platform.now();
        let started = humantime::format_rfc3339_seconds(started).to_string();
        let date = self.date.take().as_deref().and_then(normal_date);
        record.tags.set(tag::DATE, date.as_deref().unwrap_or(&started[..10]));
        // So that the same moves, played again on the same day, are another game.
        record.tags.set(tag::ROUND, &started[11..]);
        let clocks = self.clock.map(|time| [time.clock(); 2]);
        let state = narabe_session::State::new(self.occupants(), clocks);
        let id = StoredGame::create(&*library.database()?, record, self, state)?;
        library.notify(Event::Changed { id, version: 0 });
        InGame { id, version: 0, command: None }.run(library, caller)
    }
}

/// The id of the latest unfinished game, unless it was left a day before the last game.
#[derive(Deserialize, TS)]
pub(crate) struct GameUnderWay;

impl Call for GameUnderWay {
    type Reply = Option<i64>;
    type Update = ();

    fn run(self, library: &Library, _: Caller) -> Answer<Option<i64>> {
        let database = library.database()?;
        let Some(latest) = database.latest_study(KIND)? else { return Ok(None) };
        let since = latest.changed - SECONDS_OF_A_DAY;
        let mut games = [latest].into_iter().chain(database.studies(0, schedule::RECENT)?);
        let is_under_way = |game: &Study| {
            game.kind == KIND && game.header.result == Status::Ongoing && game.changed >= since
        };
        Ok(games.find(is_under_way).map(|game| game.id))
    }
}

/// What the person at the screen does.
#[derive(Deserialize, TS)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub(crate) enum Command {
    Play {
        action: String,
    },
    Undo,
    Redo,
    Resign,
    /// Offers a draw; or, for the friend at the same screen, accepts it. The engine answers on its turn.
    Draw,
}

impl Command {
    fn apply(self, session: &mut Session, now: Duration) -> Answer<()> {
        let seat = session.person();
        Ok(match self {
            Command::Play { action } => {
                session.play(seat, position::action(session.game(), &action)?, now)
            }
            Command::Undo => session.undo(now),
            Command::Redo => session.redo(now),
            Command::Resign => session.resign(seat, now),
            Command::Draw => session.offer_or_accept_draw(now),
        }?)
    }
}

/// Shows a game, after a command if there is one.
#[derive(Deserialize, TS)]
pub(crate) struct InGame {
    id: i64,
    /// The one that the command was given on. If the game has changed since, the command is refused.
    version: u64,
    command: Option<Command>,
}

impl Call for InGame {
    type Reply = GameView;
    type Update = ();

    fn run(self, library: &Library, _: Caller) -> Answer<GameView> {
        let mut outcome = Ok(());
        let stored = Schedule::attend(library, self.id, |stored, now| {
            outcome = match self.command {
                None => Ok(()),
                Some(_) if stored.version != self.version => Err(Problem::stale()),
                Some(command) => command.apply(&mut stored.session, now),
            };
        })?;
        outcome.map(|()| GameView::of(library, &stored))
    }
}
