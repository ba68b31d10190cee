//! What a player does in a game.

use narabe_rules::{IllegalMove, Seat};
use narabe_session::Refusal;
use narabe_view::{Answer, Problem, position};
use serde::Deserialize;
use ts_rs::TS;

use super::players::{identify, not_yours};
use super::{Change, not_now};
use crate::context::Context;
use crate::game::{Closure, HostedGame};
use crate::secret::Secret;

/// Of one seat between two actions, so that nobody can pester the other.
const MOST_OFFERS: u8 = 6;

/// The keys of `Offers`. A take-back goes to before the asker's last action.
#[derive(Clone, Copy, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
enum Offer {
    Draw,
    TakeBack,
    Rematch,
}

/// `play` takes a point that was clicked, or a word such as `pass` or `black`, as the app does.
/// Two offers of a draw or a rematch that cross are an agreement. Only the other seat can accept or decline.
#[derive(Deserialize, TS)]
#[serde(tag = "kind", rename_all = "lowercase")]
enum Command {
    Play { action: String },
    Resign,
    Abort,
    Offer { what: Offer },
    Accept { what: Offer },
    Decline { what: Offer },
}

/// The new view reaches this socket's `watchGame` before the reply. A secret with no seat in the
/// game is `not-yours`. A `play` that is sent again, as after a lost connection, is answered as
/// done and counts once.
#[derive(Deserialize, TS)]
pub(super) struct Act {
    game: String,
    secret: Secret,
    /// That of the view which the player saw. With another, all but `resign` and `abort` is `stale`.
    version: u32,
    command: Command,
}

impl Change for Act {
    type Reply = ();

    fn run(self, context: &mut Context) -> Answer<()> {
        let player = identify(context, &self.secret)?;
        let mut game = context.game(&self.game)?;
        let seat = game.seat_of(player).ok_or_else(not_yours)?;
        let now = context.now;
        let last_sent = &game.header.last_sent[seat.index()];
        match self.command {
            Command::Play { action }
                if last_sent.as_ref().is_some_and(|it| it.0 == self.version && it.1 == action) =>
            {
                return Ok(());
            }
            Command::Abort if game.may_abort() => game.close(Closure::Aborted, now),
            Command::Abort => return Err(not_now("this game can no longer be aborted")),
            _ if !game.is_full() => return Err(not_now("the other seat is still free")),
            Command::Resign => ongoing(&mut game)?.session.resign(seat, now)?,
            _ if self.version != game.header.version => return Err(Problem::stale()),
            Command::Play { action: word } => {
                if seat != ongoing(&mut game)?.session.game().actor() {
                    return Err(Refusal::OutOfTurn.into());
                }
                let action = position::action(game.session.game(), &word)?;
                game.session.play(seat, action, now)?;
                game.header.last_sent[seat.index()] = Some((self.version, word));
                game.header.version += 1;
                game.header.active_at = now;
            }
            Command::Offer { what } => offer(what, &mut game, seat, context)?,
            Command::Accept { what } => accept(what, &mut game, seat, context)?,
            Command::Decline { what } => decline(what, &mut game, seat, context)?,
        }
        context.save_game(game)
    }
}

/// The session does not know of a game that was closed.
fn ongoing(game: &mut HostedGame) -> Answer<&mut HostedGame> {
    if game.is_over() { Err(IllegalMove::GameOver.into()) } else { Ok(game) }
}

fn is_asked_for_rematch(game: &HostedGame, seat: Seat) -> bool {
    game.header.rematch_offer == Some((!seat).index())
}

fn offer(what: Offer, game: &mut HostedGame, seat: Seat, context: &mut Context) -> Answer<()> {
    let version = game.header.version;
    let made = &mut game.header.offers_made[seat.index()];
    *made = (version, if made.0 == version { made.1 + 1 } else { 1 });
    if made.1 > MOST_OFFERS {
        return Err(not_now("there have been enough offers in this position"));
    }
    match what {
        Offer::Draw => ongoing(game)?.session.offer_draw(seat, context.now)?,
        Offer::TakeBack => ongoing(game)?.session.offer_take_back(seat, context.now)?,
        Offer::Rematch if is_asked_for_rematch(game, seat) => accept(what, game, seat, context)?,
        Offer::Rematch if game.may_rematch() => game.header.rematch_offer = Some(seat.index()),
        Offer::Rematch => return Err(not_now("this game cannot have a rematch now")),
    }
    Ok(())
}

fn accept(what: Offer, game: &mut HostedGame, seat: Seat, context: &mut Context) -> Answer<()> {
    match what {
        Offer::Draw => ongoing(game)?.session.accept_draw(seat, context.now)?,
        Offer::TakeBack => {
            ongoing(game)?.session.accept_take_back(seat, context.now)?;
            game.header.version += 1;
            game.header.active_at = context.now;
        }
        Offer::Rematch if is_asked_for_rematch(game, seat) => {
            context.admit_games(1)?;
            let next = game.rematch(context.now)?;
            game.header.rematch_offer = None;
            game.header.rematch = Some(next.id.clone());
            context.add_game(next)?;
        }
        Offer::Rematch => return Err(Refusal::NoOffer.into()),
    }
    Ok(())
}

fn decline(what: Offer, game: &mut HostedGame, seat: Seat, context: &Context) -> Answer<()> {
    match what {
        Offer::Draw => ongoing(game)?.session.decline_draw(seat, context.now)?,
        Offer::TakeBack => ongoing(game)?.session.decline_take_back(seat, context.now)?,
        Offer::Rematch if is_asked_for_rematch(game, seat) => game.header.rematch_offer = None,
        Offer::Rematch => return Err(Refusal::NoOffer.into()),
    }
    Ok(())
}
