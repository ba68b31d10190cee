//! Starts each engine once before the first game. One that cannot start would forfeit every
//! game, and its rating would tell only of a mistake in its command.

use std::sync::atomic::AtomicBool;

use crate::{Error, Tournament};
use narabe_players::Engine;
use narabe_players::Log;
use narabe_players::{Fault, quoted};

/// Fails at the first engine that does not get as far as a game's first move.
pub(crate) fn start_each(
    tournament: &Tournament,
    log: &Log,
    stop: &AtomicBool,
) -> Result<(), Error> {
    let game = tournament.empty_board()?;
    for player in &tournament.players {
        let log = log.labelled("[0]").labelled(&player.name);
        let mut first_line = None;
        let started =
            Engine::launch(&player.launch, player.protocol, log, stop).and_then(|mut engine| {
                let started = engine.start_game(player, &game, tournament.start_time);
                match started {
                    Ok(()) => _ = engine.end(),
                    Err(_) => first_line = engine.process.first_line(),
                }
                started
            });
        let what = match started {
            Ok(()) => continue,
            Err(Fault::Interrupted) => break,
            Err(Fault::CannotRun(what)) => what,
            Err(Fault::Forfeit(_, what)) => format!("does not start: it {what}"),
        };
        // A program that refuses its flags says why in its first line, and ends with its usage.
        let first_line = first_line.map(|line| quoted(&line)).filter(|line| !what.contains(line));
        let hint =
            first_line.map(|line| format!("; its first line was {line}")).unwrap_or_default();
        return Err(Error::BadInput(format!("engine {} {what}{hint}", player.name)));
    }
    Ok(())
}
