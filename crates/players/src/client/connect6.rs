//! The line protocol of Connect6 programs. It has no clock, but the arena keeps one all the same.

use std::time::{Duration, Instant};

use narabe_protocol::Eval;
use narabe_protocol::connect6::{Reply, Request, Turn};
use narabe_rules::{Action, Game, Point, Status};
use narabe_session::Clock;

use super::{Answer, Engine, too_late};
use crate::process::Fault;
use crate::{Offence, Player};

impl Engine<'_> {
    pub(super) fn start_connect6(
        &mut self,
        player: &Player,
        within: Duration,
    ) -> Result<(), Fault> {
        let depth = player.depth.map(|depth| format!("depth {depth}\n"));
        let options = player
            .options
            .iter()
            .map(|(key, value)| format!("{key} {value}").trim_end().to_owned() + "\n");
        let settings: String = depth.into_iter().chain(options).collect();
        let deadline = Instant::now() + within;
        self.process.send(&format!("{settings}{}\n", Request::Name), deadline)?;
        while let Some(line) = self.process.read_line(deadline)? {
            if let Some(Reply::Name(_)) = Reply::parse(&line) {
                return Ok(());
            }
        }
        Err(Fault::Forfeit(
            Offence::NoStart,
            format!("did not answer name in {} ms", within.as_millis()),
        ))
    }

    pub(super) fn act_in_connect6(
        &mut self,
        game: &Game,
        clock: &Clock,
    ) -> Result<Answer<Vec<Action>>, Fault> {
        let request: String =
            self.connect6_requests(game).iter().map(|line| format!("{line}\n")).collect();
        self.pause();
        let asked = Instant::now();
        let allowance = clock.allowance();
        let mut eval = None;
        self.process.send(&request, asked + allowance)?;
        while let Some(line) = self.process.read_line(asked + allowance)? {
            if let Some(Reply::Move(turn)) = Reply::parse(&line) {
                let content = fix_transposed(turn, game).points().map(Action::from).collect();
                let time = self.time_since(asked, allowance)?;
                return Ok(Answer { content, time, eval, messages: vec![], sent_error: false });
            }
            eval = Eval::find(&line).or(eval);
        }
        Err(too_late(allowance))
    }

    /// The whole game the first time, and afterwards the opponent's turn.
    fn connect6_requests(&mut self, game: &Game) -> Vec<Request> {
        let stones: Vec<_> = game.stones_played().collect();
        let mut turns = (stones.chunk_by(|a, b| a.1 == b.1))
            .map(|turn| (turn[0].1, Turn(turn[0].0, turn.get(1).map(|second| second.0))));
        if std::mem::replace(&mut self.has_board, true) {
            return Vec::from_iter(turns.next_back().map(|(_, turn)| Request::Move(turn)));
        }
        let mut requests = vec![Request::New { moves_first: stones.is_empty() }];
        requests.extend(turns.map(|(color, turn)| Request::Put(color, turn)));
        requests.extend((!stones.is_empty()).then_some(Request::Next));
        requests
    }
}

/// Cloudict transposes the column and row of a lone stone. If only the transposed point wins, it
/// is the one that was meant.
fn fix_transposed(turn: Turn, game: &Game) -> Turn {
    let wins = |point: Point| {
        let mut next = game.clone();
        next.play(point).is_ok() && next.status() == Status::Won(game.to_move())
    };
    match (turn, Point::new(turn.0.row(), turn.0.column())) {
        (Turn(point, None), Some(exchanged)) if !wins(point) && wins(exchanged) => {
            Turn(exchanged, None)
        }
        _ => turn,
    }
}
