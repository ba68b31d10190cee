//! Making a game, taking its free seat, and writing it out.

use narabe_formats::{Format, Record, tag, write_one};
use narabe_rules::{Color, Status};
use narabe_session::{Decision, Ending};
use narabe_view::position::Terms;
use narabe_view::{Answer, Code, Problem, TimeControl};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::players::{Admitted, new_player};
use super::{Call, Change, Task, write};
use crate::context::Context;
use crate::game::{Conditions, HostedGame};
use crate::secret::{Secret, random};

#[derive(Deserialize, TS)]
pub(super) struct CreateGame {
    terms: Terms,
    /// From a second to a day, with an increment of at most an hour.
    clock: Option<TimeControl>,
    /// It may not be blank.
    name: String,
    /// The creator's: 0 to act first, 1 to act second, or null to draw lots.
    seat: Option<usize>,
}

#[derive(Serialize, TS)]
pub(super) struct CreatedGame {
    /// For the link, `/#/game/ID`.
    game: String,
    secret: Secret,
}

impl Change for CreateGame {
    type Reply = CreatedGame;

    fn run(self, context: &mut Context) -> Answer<CreatedGame> {
        let conditions = Conditions::new(&self.terms, self.clock)?;
        let secret = Secret::new()?;
        let player = new_player(context, &self.name, &secret)?;
        let lot = usize::from(random::<1>()?[0] % 2);
        let players = match self.seat.unwrap_or(lot) {
            0 => [Some(player), None],
            1 => [None, Some(player)],
            _ => return Err(Problem::bad_input("a seat is 0 or 1")),
        };
        context.admit_games(1)?;
        let game = HostedGame::new(conditions, players, context.now)?;
        let id = game.id.clone();
        context.add_game(game)?;
        Ok(CreatedGame { game: id, secret })
    }
}

/// Takes the free seat. It is `no-seat` if another was first, or the game was aborted.
#[derive(Deserialize, TS)]
pub(super) struct JoinGame {
    game: String,
    name: String,
    /// If the page has made it. The same call may then be sent again.
    secret: Option<Secret>,
}

impl Change for JoinGame {
    type Reply = Admitted;

    fn run(self, context: &mut Context) -> Answer<Admitted> {
        let mut game = context.game(&self.game)?;
        let secret = Secret::given_or_new(self.secret)?;
        if context.store.player(&secret)?.is_some_and(|player| game.seat_of(player).is_some()) {
            return Ok(Admitted { secret });
        }
        let free = game.header.players.iter().position(Option::is_none).filter(|_| !game.is_over());
        let free = free.ok_or_else(|| Problem::new(Code::NoSeat, "this game has no free seat"))?;
        game.header.players[free] = Some(new_player(context, &self.name, &secret)?);
        game.header.active_at = context.now;
        context.save_game(game)?;
        Ok(Admitted { secret })
    }
}

/// A game so far, with its names and result. Anyone with its id may ask.
#[derive(Deserialize, TS)]
pub(super) struct GetSgf {
    game: String,
}

#[derive(Serialize, TS)]
pub(super) struct Sgf {
    /// For the file.
    name: String,
    text: String,
}

impl Call for GetSgf {
    type Reply = Sgf;
    type Update = ();

    fn task(self) -> Task {
        Task::Read(Box::new(move |context| {
            let game = HostedGame::load(context.store, &self.game)?;
            let name = format!("narabe-{}-{}.sgf", game.header.date, game.id);
            let (bytes, _) =
                write_one(&record(&game), Format::Sgf, &name).map_err(Problem::failed)?;
            write(Sgf { name, text: String::from_utf8(bytes).map_err(Problem::failed)? })
        }))
    }
}

fn record(game: &HostedGame) -> Record {
    let position = game.session.game();
    let mut record = Record::from_game(position);
    record.result = match (game.winner(), game.half_points()) {
        (Some(seat), _) => Status::Won(position.color_of(seat)),
        (None, Some([1, 1])) => Status::Draw,
        (None, _) => Status::Ongoing,
    };
    let reason = match (game.session.ending(), game.header.closure) {
        (_, Some(_)) => game.winner().map_or("", |_| "F"),
        (Some(Ending::Decided(Decision::Resignation(_))), _) => "R",
        (Some(Ending::Decided(Decision::Time(_))), _) => "T",
        _ => "",
    };
    record.tags.set(tag::REASON, reason);
    record.tags.set(tag::DATE, &game.header.date);
    for color in Color::ALL {
        let name = game.player(position.seat(color)).map_or("", |player| &player.name);
        record.tags.set(tag::PLAYERS[color.index()], name);
    }
    if let Some(fixture) = &game.header.fixture {
        record.tags.set(tag::EVENT, &fixture.title);
        record.tags.set(tag::ROUND, &fixture.round.to_string());
    }
    record
}
