//! A game against the engine or a friend.

mod migration;
mod schedule;
mod stored;

use std::time::{Duration, SystemTime};

use narabe_engine::Level;
use narabe_formats::{Record, tag};
use narabe_rules::Seat;
use narabe_session::{Clock, Occupant, Session};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::tree::{TreeNode, line_nodes};
use crate::Event;
use crate::api::Call;
use crate::board::Board;
use crate::context::Context;
use crate::position::{self, Terms};
use crate::problem::{Answer, Problem};
pub(crate) use schedule::Schedule;
use stored::StoredGame;

pub(super) const KIND: &str = "game";

#[derive(Clone, Copy, Serialize, Deserialize, TS)]
pub(crate) struct TimeControl {
    seconds: u32,
    increment: u32,
}

#[derive(Clone, Serialize, Deserialize, TS)]
pub(crate) struct NewGame {
    terms: Terms,
    /// The engine's; null against a friend.
    level: Option<u8>,
    /// Whether the engine has the seat that acts first.
    engine_begins: bool,
    clock: Option<TimeControl>,
    /// The first seat's and the second's.
    names: [String; 2],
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

fn clock(game: Duration, increment: Duration) -> Clock {
    Clock::new(narabe_session::TimeControl { game: Some(game), per_move: None, increment })
}

#[derive(Serialize, TS)]
pub(crate) struct ClockFaces {
    milliseconds: [u64; 2],
    running: Option<usize>,
}

impl ClockFaces {
    fn of(session: &Session) -> Option<ClockFaces> {
        let left = |seat| Some(session.clock(seat)?.left()?.as_millis() as u64);
        Some(ClockFaces {
            milliseconds: [left(Seat::A)?, left(Seat::B)?],
            running: session.running().map(Seat::index),
        })
    }
}

#[derive(Serialize, TS)]
pub(crate) struct GameView {
    id: i64,
    /// It goes up with every change but the running of a clock.
    version: u64,
    /// The last of the moves.
    node: i64,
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
}

impl GameView {
    fn of(stored: &StoredGame) -> GameView {
        let session = &stored.session;
        let mut board = Board::of(session.game());
        if let Some(ending) = session.ending() {
            board.end(ending.into());
        }
        GameView {
            id: stored.id(),
            version: stored.version,
            node: stored.last_node(),
            board,
            moves: line_nodes(&stored.line),
            settings: stored.settings.clone(),
            engine_seat: session.engine_seat().map(Seat::index),
            is_engines_turn: session.is_engines_turn(),
            may_undo: session.may_undo(),
            may_redo: session.may_redo(),
            draw_offer: session.draw_offer().map(Seat::index),
            clocks: ClockFaces::of(session),
        }
    }
}

impl Call for NewGame {
    type Reply = GameView;
    type Update = ();

    fn run(mut self, context: &Context) -> Answer<GameView> {
        self.level.map(Level::new).transpose().map_err(Problem::bad_input)?;
        if self.clock.is_some_and(|clock| clock.seconds == 0) {
            return Err(Problem::bad_input("a clock starts with at least a second"));
        }
        self.names =
            self.names.map(|name| name.chars().filter(|c| !c.is_control()).take(60).collect());
        let mut record = Record::from_game(&self.terms.game("")?);
        let started = SystemTime::UNIX_EPOCH + context.app.platform.now();
        let started = humantime::format_rfc3339_seconds(started).to_string();
        record.tags.set(tag::DATE, &started[..10]);
        // So that the same moves, played again on the same day, are another game.
        record.tags.set(tag::ROUND, &started[11..]);
        let seconds = |seconds: u32| Duration::from_secs(seconds.into());
        let clocks =
            self.clock.map(|time| [clock(seconds(time.seconds), seconds(time.increment)); 2]);
        let state = narabe_session::State::new(self.occupants(), clocks);
        let id = StoredGame::create(&*context.database()?, record, self, state)?;
        context.notify(Event::Changed { id, version: 0 });
        InGame { id, version: 0, command: None }.run(context)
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
    /// Offers a draw; or, for the friend at the same screen, accepts it.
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

    fn run(self, context: &Context) -> Answer<GameView> {
        let mut outcome = Ok(());
        let stored = Schedule::attend(context.app, self.id, |stored, now| {
            outcome = match self.command {
                None => Ok(()),
                Some(_) if stored.version != self.version => Err(Problem::stale()),
                Some(command) => command.apply(&mut stored.session, now),
            };
        })?;
        outcome.map(|()| GameView::of(&stored))
    }
}
