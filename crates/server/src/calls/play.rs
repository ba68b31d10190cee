//! A game against the engine or a friend. It is a study with one line, and with its settings as its state.

use std::time::{Duration, SystemTime};

use narabe_database::{Branch, Database, Study};
use narabe_engine::{GameClock, Level, Limits, TimeBudget};
use narabe_formats::{Node, Record, Step, tag};
use narabe_rules::{Action, Color, Game, Seat, Status};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::clock::{ClockFaces, Clocks, TimeControl};
use super::study::{find, state_of, to_state};
use super::tree::{Twig, twigs};
use crate::api::Call;
use crate::board::{Board, Ending, Reason, color_of, winner};
use crate::context::{Context, now, search_threads};
use crate::position::{self, Terms};
use crate::problem::{Answer, Code, Problem};

pub(super) const KIND: &str = "game";
const SEATS: [Seat; 2] = [Seat::A, Seat::B];
/// For the engine's move where there is no clock, and at most where there is.
const THINKING: [Duration; 2] = [Duration::from_millis(2500), Duration::from_secs(20)];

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

#[derive(Serialize, Deserialize)]
struct State {
    settings: NewGame,
    clocks: Option<Clocks>,
    ending: Option<Ending>,
}

#[derive(Serialize, TS)]
pub(crate) struct GameView {
    id: i64,
    /// The last node, which an action must name, so that a tab that is behind changes nothing.
    node: i64,
    board: Board,
    moves: Vec<Twig>,
    settings: NewGame,
    engine_seat: Option<usize>,
    is_engines_turn: bool,
    may_undo: bool,
    clocks: Option<ClockFaces>,
}

struct Table<'a> {
    database: &'a Database,
    study: Study,
    state: State,
    line: Vec<Branch>,
    game: Game,
}

impl<'a> Table<'a> {
    fn load(database: &'a Database, id: i64, context: &Context) -> Answer<Table<'a>> {
        let study = find(database, id, KIND)?;
        let (state, line): (State, _) = (state_of(&study)?, database.line_through(&study, 0)?);
        let game = study.line(&line).replay(|_, _| true)?;
        let mut table = Table { database, study, state, line, game };
        // The engine thinks only while a tab shows the game, so it is charged for that alone.
        let not_before = if table.is_engines_turn() { now() } else { context.app.started };
        table.state.clocks.iter_mut().for_each(|clocks| clocks.read(not_before));
        Ok(table)
    }

    /// Makes a change, unless a flag has fallen or the game has gone on from the node that the caller saw.
    fn change(
        context: &Context,
        id: i64,
        seen: Option<i64>,
        change: impl FnOnce(&mut Table) -> Answer<()>,
    ) -> Answer<GameView> {
        let database = context.database()?;
        let (view, finished) = database.write_transaction(|| {
            let mut table = Table::load(&database, id, context)?;
            let was_over = table.state.ending.is_some();
            match table.state.clocks.as_ref().and_then(Clocks::fallen_flag) {
                Some(seat) => table.forfeit(SEATS[seat], Reason::Time),
                None if seen == Some(table.node()) => change(&mut table)?,
                None => return Ok((table.view(), None)),
            }
            table.save()?;
            let finished =
                (table.state.ending.is_some() && !was_over).then(|| table.study.line(&table.line));
            Ok::<_, Problem>((table.view(), finished))
        })?;
        // The explorer counts a player's own games too.
        if let Some(record) = finished {
            database.add_game(&record)?;
        }
        Ok(view)
    }

    fn node(&self) -> i64 {
        self.line.last().map_or(0, |last| last.id)
    }

    fn engine_seat(&self) -> Option<Seat> {
        self.state.settings.level.map(|_| SEATS[usize::from(!self.state.settings.engine_begins)])
    }

    fn is_engines_turn(&self) -> bool {
        self.state.ending.is_none() && self.engine_seat() == Some(self.game.actor())
    }

    fn play(&mut self, action: Action) -> Answer<()> {
        let step = Step::new(action, self.game.to_move());
        self.game.play(action)?;
        self.line.push(self.database.add_node(&self.study, self.node(), Node::new(Some(step)))?);
        (self.state.ending, self.study.header.result) =
            (self.game.end().map(Ending::from), self.game.status());
        let next = self.state.ending.is_none().then(|| self.game.actor().index());
        self.state.clocks.iter_mut().for_each(|clocks| clocks.hand_to(next));
        Ok(())
    }

    fn forfeit(&mut self, loser: Seat, reason: Reason) {
        self.study.header.result = Status::Won(!color_of(&self.game, loser));
        self.study
            .header
            .tags
            .set(tag::REASON, if matches!(reason, Reason::Time) { "T" } else { "R" });
        self.state.ending = Some(Ending { winner: winner(self.study.header.result), reason });
        self.state.clocks.iter_mut().for_each(|clocks| clocks.hand_to(None));
    }

    /// The game before the last action of a person.
    fn taken_back(&self) -> Option<Game> {
        let mut game = self.game.clone();
        loop {
            game.undo()?;
            if Some(game.actor()) != self.engine_seat() {
                return Some(game);
            }
        }
    }

    fn undo(&mut self) -> Answer<()> {
        self.game =
            self.taken_back().ok_or(Problem::new(Code::NotNow, "there is nothing to take back"))?;
        let dropped = self.line.split_off(1 + self.game.actions().count());
        self.database.remove_node(&self.study, dropped[0].id)?;
        (self.state.ending, self.study.header.result) = (None, Status::Ongoing);
        self.study.header.tags.set(tag::REASON, "");
        self.state.clocks.iter_mut().for_each(Clocks::pause);
        Ok(())
    }

    fn save(&mut self) -> Answer<()> {
        for color in Color::ALL {
            self.study.header.tags.set(
                tag::PLAYERS[color.index()],
                &self.state.settings.names[self.game.seat(color).index()],
            );
        }
        self.study.state = to_state(&self.state)?;
        Ok(self.database.update_study(&self.study)?)
    }

    fn view(&self) -> GameView {
        let mut board = Board::of(&self.game);
        self.state.ending.into_iter().for_each(|ending| board.end(ending));
        GameView {
            id: self.study.id,
            node: self.node(),
            board,
            moves: twigs(&self.line),
            settings: self.state.settings.clone(),
            engine_seat: self.engine_seat().map(Seat::index),
            is_engines_turn: self.is_engines_turn(),
            may_undo: self.taken_back().is_some(),
            clocks: self.state.clocks.as_ref().map(Clocks::faces),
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
        let started = humantime::format_rfc3339_seconds(SystemTime::now()).to_string();
        record.tags.set(tag::DATE, &started[..10]);
        // So that the same moves, played again on the same day, are another game.
        record.tags.set(tag::ROUND, &started[11..]);
        let state = State { clocks: self.clock.map(Clocks::new), settings: self, ending: None };
        let database = context.database()?;
        let id = database.add_study(&record, KIND, &to_state(&state)?)?.id;
        Ok(Table::load(&database, id, context)?.view())
    }
}

#[derive(Deserialize, TS)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub(crate) enum Deed {
    Play { action: String },
    Undo,
    Resign,
}

/// Shows a game, after a person's deed if there is one.
#[derive(Deserialize, TS)]
pub(crate) struct InGame {
    id: i64,
    node: i64,
    deed: Option<Deed>,
}

impl Call for InGame {
    type Reply = GameView;
    type Update = ();

    fn run(self, context: &Context) -> Answer<GameView> {
        Table::change(context, self.id, self.deed.as_ref().map(|_| self.node), |table| {
            match self.deed {
                None => Ok(()),
                Some(Deed::Undo) => table.undo(),
                _ if table.state.ending.is_some() => {
                    Err(Problem::new(Code::GameOver, "the game is over"))
                }
                Some(Deed::Resign) => {
                    table.forfeit(
                        table.engine_seat().map_or(table.game.actor(), |engine| !engine),
                        Reason::Resignation,
                    );
                    Ok(())
                }
                _ if table.is_engines_turn() => {
                    Err(Problem::new(Code::NotNow, "it is the engine's turn"))
                }
                Some(Deed::Play { action }) => table.play(position::action(&table.game, &action)?),
            }
        })
    }
}

/// Lets the engine act once, if it is its turn.
#[derive(Deserialize, TS)]
pub(crate) struct Think {
    id: i64,
}

impl Call for Think {
    type Reply = GameView;
    type Update = ();

    fn run(self, context: &Context) -> Answer<GameView> {
        let database = context.database()?;
        let start = now();
        let table = database.read_transaction(|| Table::load(&database, self.id, context))?;
        let Some(level) = table.state.settings.level.filter(|_| table.is_engines_turn()) else {
            return Ok(table.view());
        };
        let clock = table.state.clocks.as_ref().map(|clocks| GameClock {
            per_move: Some(THINKING[1]),
            left: Some(Duration::from_millis(clocks.left(table.game.actor().index()))),
            increment: Duration::from_millis(clocks.increment()),
        });
        let time = TimeBudget::for_game(
            clock.unwrap_or(GameClock { per_move: Some(THINKING[0]), ..GameClock::default() }),
        );
        let (level, limits) = (
            Level::new(level).map_err(Problem::bad_input)?,
            Limits { time: Some(time), ..Limits::default() },
        );
        let mut engine = context.engine(if level == Level::FULL { search_threads() } else { 1 })?;
        let actions = context.timed(|control| {
            engine.decide_at(level, &table.game, &limits, control, getrandom::u64().unwrap_or(0))
        });
        context.check_wanted()?;
        let actions = actions.map_err(Problem::bad_input)?;
        Table::change(context, self.id, Some(table.node()), |table| match table.is_engines_turn() {
            true => {
                table
                    .state
                    .clocks
                    .iter_mut()
                    .for_each(|clocks| clocks.charge(now().saturating_sub(start)));
                actions.into_iter().try_for_each(|action| table.play(action))
            }
            false => Ok(()),
        })
    }
}
