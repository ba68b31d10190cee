//! Plays games, one after another, with the referee judging every move.

use std::sync::atomic::AtomicBool;

use narabe_protocol::{Dialect, Info, Owner, Request};
use narabe_rules::{Color, Game, Status};

use crate::clock::Clock;
use crate::engine::Engine;
use crate::log::Log;
use crate::process::Fault;
use crate::record::Turn;
use crate::tournament::Fixture;
use crate::{Error, GameRecord, Reason, Tournament};

/// One place to play at. It keeps its engines running from game to game, unless they fail.
pub(crate) struct Table<'a> {
    tournament: &'a Tournament,
    log: Log,
    stop: &'a AtomicBool,
    /// By their places in the list of players.
    engines: Vec<Option<Engine<'a>>>,
}

/// The winner, if any, and why.
type Verdict = (Option<Color>, Reason, String);

impl<'a> Table<'a> {
    pub(crate) fn new(tournament: &'a Tournament, log: Log, stop: &'a AtomicBool) -> Table<'a> {
        Table { tournament, log, stop, engines: tournament.players.iter().map(|_| None).collect() }
    }

    /// The finished game; none if the tournament was stopped first.
    pub(crate) fn play(&mut self, fixture: &Fixture) -> Option<Result<GameRecord, Error>> {
        let Fixture { number, players, opening } = *fixture;
        self.dismiss_all_but(&players);
        self.log.write('#', &format!("game {number} starts"));
        let mut turns: Vec<Turn> =
            opening.iter().map(|&point| Turn { point, time: None, eval: None }).collect();
        let (winner, reason, detail) = match self.contest(players, &mut turns) {
            Ok(verdict) => verdict,
            Err((_, Fault::Interrupted)) => return None,
            Err((color, Fault::CannotRun(what))) => {
                let name = &self.tournament.players[players[color.index()]].name;
                return Some(Err(Error::BadInput(format!("engine {name} {what}"))));
            }
            Err((color, Fault::Forfeit(reason, what))) => {
                let player = players[color.index()];
                self.engines[player] = None;
                (Some(!color), reason, format!("{} {what}", self.tournament.players[player].name))
            }
        };
        let record = GameRecord { number, players, winner, reason, detail, turns };
        self.log.write('#', &format!("game {number} ends {}: {}", record.result(), record.detail));
        Some(Ok(record))
    }

    fn contest(
        &mut self,
        players: [usize; 2],
        turns: &mut Vec<Turn>,
    ) -> Result<Verdict, (Color, Fault)> {
        for color in Color::ALL {
            self.seat(players[color.index()]).map_err(|fault| (color, fault))?;
        }
        let mut game = Game::new(self.tournament.rules);
        turns.iter().for_each(|turn| game.play(turn.point).expect("openings are legal"));
        let (margin, opening) = (self.tournament.margin, turns.len());
        let mut clocks =
            players.map(|player| Clock::new(self.tournament.players[player].time, margin));
        let verdict = loop {
            let (mover, is_first) = (game.to_move(), turns.len() < opening + 2);
            let (player, clock) = (players[mover.index()], &mut clocks[mover.index()]);
            let turn = self
                .take_turn(player, clock, &mut game, is_first)
                .map_err(|fault| (mover, fault))?;
            turns.push(turn);
            if let Some(verdict) = self.judge(&mut game, turns, player) {
                break verdict;
            }
        };
        for color in Color::ALL {
            self.engine(players[color.index()])
                .process
                .check_memory()
                .map_err(|fault| (color, fault))?;
        }
        Ok(verdict)
    }

    /// Starts a game in the player's engine. One that cannot play twice gets a new process.
    fn seat(&mut self, at: usize) -> Result<(), Fault> {
        let Tournament { players, rules, start_time, .. } = self.tournament;
        let (player, seat) = (&players[at], &mut self.engines[at]);
        if seat.as_mut().is_some_and(|engine| engine.start_game(player, rules, *start_time).is_ok())
        {
            return Ok(());
        }
        *seat = None;
        let engine = Engine::launch(&player.launch, self.log.labelled(&player.name), self.stop)?;
        seat.insert(engine).start_game(player, rules, *start_time)
    }

    fn take_turn(
        &mut self,
        player: usize,
        clock: &mut Clock,
        game: &mut Game,
        is_first: bool,
    ) -> Result<Turn, Fault> {
        let request =
            format!("INFO {}\n{}\n", Info::TimeLeft(clock.left()), request(game, is_first));
        let answer = self.engine(player).ask(&request, clock.allowance())?;
        clock.spend(answer.time);
        let illegal = |what| Fault::Forfeit(Reason::IllegalMove, what);
        let point = Dialect::Gomocup.point(answer.pair, game.rules().size());
        let point = point.map_err(|cause| illegal(format!("played {cause}")))?;
        game.play(point)
            .map_err(|cause| illegal(format!("played {} ({point}): {cause}", answer.pair)))?;
        Ok(Turn { point, time: Some(answer.time), eval: answer.eval })
    }

    /// Whether the player's move, the last of the turns, has ended the game.
    fn judge(&self, game: &mut Game, turns: &[Turn], player: usize) -> Option<Verdict> {
        let (name, point) = (&self.tournament.players[player].name, turns.last()?.point);
        match game.status() {
            Status::Won(winner) if winner == game.to_move() => {
                game.undo();
                let ban = game.ban(point)?;
                Some((
                    Some(winner),
                    Reason::Foul,
                    format!("{name} played a foul on {point}: {ban}"),
                ))
            }
            Status::Won(winner) => Some((Some(winner), Reason::Five, format!("{name} made five"))),
            // With only fouls left, Black would pass; the protocol has no pass.
            _ if game.legal_points().next().is_none() => {
                Some((None, Reason::FullBoard, "no point is left to play".into()))
            }
            _ => {
                let (winner, ground) = self.tournament.adjudication.judge(turns)?;
                Some((winner, Reason::Adjudication, ground.into()))
            }
        }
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

impl Drop for Table<'_> {
    fn drop(&mut self) {
        self.dismiss_all_but(&[]);
    }
}

/// An engine's first request holds the whole board, in the order of play; later ones the last move.
pub(crate) fn request(game: &Game, is_first: bool) -> Request {
    let pair = |played: &narabe_rules::Move| {
        Some(Dialect::Gomocup.pair(played.point()?, game.rules().size()))
    };
    match game.moves().last().and_then(pair) {
        None => Request::Begin,
        Some(last) if !is_first => Request::Turn(last),
        Some(_) => {
            let owners =
                [Owner::Engine, Owner::Opponent].into_iter().cycle().skip(game.moves().len() % 2);
            Request::Board(game.moves().iter().filter_map(pair).zip(owners).collect())
        }
    }
}
