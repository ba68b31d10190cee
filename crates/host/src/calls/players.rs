//! Names and secrets, which are all that the host knows of a person.

use std::time::Duration;

use narabe_view::{Answer, Code, Problem};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::Change;
use crate::context::Context;
use crate::game::Player;
use crate::secret::Secret;
use crate::store::PlayerId;

pub(super) const MAX_NAME_CHARS: usize = 40;
const CODE_LIFETIME: Duration = Duration::from_secs(600);

/// On one line, and without the controls that would turn the text after it around.
pub(super) fn clean_name(name: &str) -> Answer<String> {
    let is_bidi = |c: char| matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let words = name.split(|c: char| c.is_whitespace() || c.is_control() || is_bidi(c));
    let name = Vec::from_iter(words.filter(|word| !word.is_empty())).join(" ");
    let is_unseen = |c| {
        matches!(c, ' ' | '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{3164}' | '\u{feff}')
    };
    match name.chars().count() {
        1..=MAX_NAME_CHARS if !name.chars().all(is_unseen) => Ok(name),
        _ => Err(Problem::bad_input(format!("a name has from 1 to {MAX_NAME_CHARS} characters"))),
    }
}

/// A secret that is somebody's already cannot be another's.
pub(super) fn new_player(context: &Context, name: &str, secret: &Secret) -> Answer<Player> {
    if context.store.player(secret)?.is_some() {
        return Err(not_yours());
    }
    Ok(Player { name: clean_name(name)?, id: context.store.add_player(secret)? })
}

pub(super) fn identify(context: &Context, secret: &Secret) -> Answer<PlayerId> {
    context.store.player(secret)?.ok_or_else(not_yours)
}

pub(super) fn not_yours() -> Problem {
    Problem::new(Code::NotYours, "this secret does not allow that")
}

/// The secret to keep.
#[derive(Serialize, TS)]
pub(super) struct Admitted {
    pub(super) secret: Secret,
}

/// Gets a code with which another device can take over all that a secret holds: a seat and its
/// rematches, a place in a tournament, or its organising. The secret holds until then.
#[derive(Deserialize, TS)]
pub(super) struct MoveSeat {
    secret: Secret,
    /// With it, an organiser gets the code for a player who has lost their device.
    player: Option<Entrant>,
}

#[derive(Deserialize, TS)]
struct Entrant {
    club: String,
    name: String,
}

#[derive(Serialize, TS)]
pub(super) struct SeatCode {
    /// It works once, for ten minutes, and a later code replaces it.
    code: Secret,
}

impl Change for MoveSeat {
    type Reply = SeatCode;

    fn run(self, context: &mut Context) -> Answer<SeatCode> {
        let mut player = identify(context, &self.secret)?;
        if let Some(Entrant { club, name }) = self.player {
            let club = context.club(&club)?;
            if player != club.organiser {
                return Err(not_yours());
            }
            player = club.entrants[club.place_named(&name)?].player.id;
        }
        let code = Secret::new()?;
        context.store.set_code(player, &code, context.now + CODE_LIFETIME)?;
        Ok(SeatCode { code })
    }
}

/// Trades a code for a new secret, and the old one is void. A code that is used or too old is `missing`.
#[derive(Deserialize, TS)]
pub(super) struct ClaimSeat {
    code: Secret,
    /// The new one, if the page has made it. The same claim may then be sent again.
    secret: Option<Secret>,
}

impl Change for ClaimSeat {
    type Reply = Admitted;

    fn run(self, context: &mut Context) -> Answer<Admitted> {
        let secret = Secret::given_or_new(self.secret)?;
        if context.store.player(&secret)?.is_some() {
            return Ok(Admitted { secret });
        }
        let player = context.store.redeem(&self.code, &secret, context.now)?;
        context.changes.unseated.push(player.ok_or_else(|| Problem::missing("code"))?);
        Ok(Admitted { secret })
    }
}
