//! Plays games, one after another, with the referee judging every move.

use std::sync::atomic::AtomicBool;
use std::time::Duration;

use narabe_rules::{Color, End, Game, Point, Seat, Status, Task};
use narabe_session::{Occupant, Refusal, Session, State};

use crate::record::Turn;
use crate::tournament::Fixture;
use crate::{Error, GameRecord, Protocol, Reason, Tournament};
use narabe_players::Engine;
use narabe_players::Log;
use narabe_players::{Fault, Offence};

/// Plays games one after another. It keeps its engines running from game to game, unless they fail.
pub(crate) struct GameRunner<'a> {
    tournament: &'a Tournament,
    log: Log,
    stop: &'a AtomicBool,
    /// By their places in the list of players.
    engines: Vec<Option<Engine<'a>>>,
}

/// A game in play.
struct Playing {
    session: Session,
    turns: Vec<Turn>,
    /// The engines' thinking so far. The arena's own time is charged to nobody.
    now: Duration,
}

/// The winner, if any, and why.
type Verdict = (Option<Color>, Reason, String);

impl<'a> GameRunner<'a> {
    pub(crate) fn new(
        tournament: &'a Tournament,
        log: Log,
        stop: &'a AtomicBool,
    ) -> GameRunner<'a> {
        GameRunner {
            tournament,
            log,
            stop,
            engines: tournament.players.iter().map(|_| None).collect(),
        }
    }

    /// The finished game; none if the tournament was stopped first.
    pub(crate) fn play(&mut self, fixture: &Fixture) -> Option<Result<GameRecord, Error>> {
        let Fixture { number, seats, opening } = *fixture;
        self.dismiss_all_but(&seats);
        self.log.write('#', &format!("game {number} starts"));
        let mut game = self.tournament.empty_board().expect("it was checked");
        let lay = |&point: &Point| Turn::play(&mut game, point.into(), None, None);
        let turns = opening.iter().map(lay).collect::<Result<_, _>>().expect("openings are legal");
        let Tournament { players, margin, .. } = self.tournament;
        let clocks = seats.map(|player| players[player].clock(*margin));
        let session = Session::new(game, State::new([Occupant::Engine; 2], Some(clocks)));
        let mut playing = Playing { session, turns, now: Duration::ZERO };
        let verdict = self.contest(seats, &mut playing);
        let Playing { session, turns, .. } = playing;
        let game = session.game();
        let (winner, reason, detail) = match verdict {
            Ok(verdict) => verdict,
            Err((_, Fault::Interrupted)) => return None,
            Err((seat, Fault::CannotRun(what))) => {
                let name = self.name(seats[seat.index()]);
                return Some(Err(Error::BadInput(format!("engine {name} {what}"))));
            }
            Err((seat, Fault::Forfeit(offence, what))) => {
                self.engines[seats[seat.index()]] = None;
                let winner = Color::ALL.into_iter().find(|&color| game.seat(color) != seat);
                (winner, offence.into(), format!("{} {what}", self.name(seats[seat.index()])))
            }
        };
        let players = Color::ALL.map(|color| seats[game.seat(color).index()]);
        let record = GameRecord { number, players, winner, reason, detail, seats, turns };
        self.log.write('#', &format!("game {number} ends {}: {}", record.result(), record.detail));
        Some(Ok(record))
    }

    fn contest(
        &mut self,
        seats: [usize; 2],
        playing: &mut Playing,
    ) -> Result<Verdict, (Seat, Fault)> {
        for seat in [Seat::A, Seat::B] {
            self.seat(seats[seat.index()], playing.session.game())
                .map_err(|fault| (seat, fault))?;
        }
        playing.session.resume(playing.now);
        let verdict = loop {
            let actor = playing.session.game().actor();
            self.take_turn(seats[actor.index()], playing).map_err(|fault| (actor, fault))?;
            if let Some(verdict) = self.judge(playing.session.game(), &playing.turns, seats) {
                break verdict;
            }
        };
        for seat in [Seat::A, Seat::B] {
            self.engine(seats[seat.index()])
                .process
                .check_memory()
                .map_err(|fault| (seat, fault))?;
        }
        Ok(verdict)
    }

    /// Starts a game in the player's engine. One that cannot play twice gets a new process.
    fn seat(&mut self, at: usize, game: &Game) -> Result<(), Fault> {
        let Tournament { players, start_time, .. } = self.tournament;
        let player = &players[at];
        let seat = &mut self.engines[at];
        if seat.as_mut().is_some_and(|engine| engine.start_game(player, game, *start_time).is_ok())
        {
            return Ok(());
        }
        *seat = None;
        let log = self.log.labelled(&player.name);
        let engine = Engine::launch(&player.launch, player.protocol, log, self.stop)?;
        seat.insert(engine).start_game(player, game, *start_time)
    }

    /// Asks once. The answer may hold several actions, and must not stop within a turn.
    fn take_turn(&mut self, player: usize, playing: &mut Playing) -> Result<(), Fault> {
        let Playing { session, turns, now } = playing;
        let seat = session.game().actor();
        let clock = *session.clock(seat).expect("every engine has a clock");
        let answer = self.engine(player).act(session.game(), &clock)?;
        // The pipe enforces the limit. An answer that came within it may have been read later.
        *now += answer.time.min(clock.allowance());
        let illegal = |what: String| Fault::Forfeit(Offence::IllegalMove, what);
        // Before the colours are settled, a score is not a colour's.
        let eval = answer.eval.filter(|_| !session.game().is_in_opening());
        let mut time = answer.time;
        let mut is_unfinished = true;
        for action in answer.content {
            if session.status() != Status::Ongoing {
                break;
            }
            let color = session.game().to_move();
            let was_playing = matches!(session.game().task(), Task::Play(_));
            session.play(seat, action, *now).map_err(|refusal| match refusal {
                Refusal::OutOfTurn => illegal(format!("played {action} after the end of its turn")),
                cause => illegal(format!("played {action}: {cause}")),
            })?;
            turns.push(Turn { action, color, seat, time: Some(std::mem::take(&mut time)), eval });
            let game = session.game();
            is_unfinished = was_playing
                && game.actor() == seat
                && game.status() == Status::Ongoing
                && !game.is_in_opening();
        }
        if is_unfinished { Err(illegal("left its turn unfinished".into())) } else { Ok(()) }
    }

    /// Whether the game has ended.
    fn judge(&self, game: &Game, turns: &[Turn], seats: [usize; 2]) -> Option<Verdict> {
        let name = |color: Color| self.name(seats[game.seat(color).index()]);
        let next = &self.tournament.players[seats[game.actor().index()]];
        let full = (None, Reason::FullBoard, "no point is left to play".into());
        Some(match game.end() {
            Some(End::Row(color)) if game.rules().row_length() == 5 => {
                (Some(color), Reason::Five, format!("{} made five", name(color)))
            }
            Some(End::Row(color)) => (
                Some(color),
                Reason::Five,
                format!("{} made {} in a row", name(color), game.rules().row_length()),
            ),
            Some(End::Pairs(color)) => {
                (Some(color), Reason::Captures, format!("{} captured five pairs", name(color)))
            }
            Some(End::Foul(color, ban)) => {
                let detail =
                    format!("{} played a foul on {}: {ban}", name(color), turns.last()?.action);
                (Some(!color), Reason::Foul, detail)
            }
            Some(End::FullBoard) => full,
            Some(End::Passes) => (None, Reason::DrawnByRule, "both players passed".into()),
            Some(End::BothWon) => {
                (None, Reason::DrawnByRule, "one move won for both players".into())
            }
            None if game.is_in_opening() => return None,
            // With only fouls left, Black would pass; the Gomocup protocol has no pass.
            None if next.protocol == Protocol::Gomocup && game.legal_points().next().is_none() => {
                full
            }
            None => {
                let (winner, ground) = self.tournament.adjudication.judge(turns)?;
                (winner, Reason::Adjudication, ground.into())
            }
        })
    }

    fn name(&self, player: usize) -> &'a str {
        &self.tournament.players[player].name
    }

    fn engine(&mut self, player: usize) -> &mut Engine<'a> {
        self.engines[player].as_mut().expect("both players are seated")
    }

    fn dismiss_all_but(&mut self, players: &[usize]) {
        for (player, seat) in self.engines.iter_mut().enumerate() {
            seat.take_if(|_| !players.contains(&player)).map(Engine::end);
        }
    }
}

impl Drop for GameRunner<'_> {
    fn drop(&mut self) {
        self.dismiss_all_but(&[]);
    }
}
