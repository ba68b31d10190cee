//! narabe's additions to the Gomocup protocol, in which games and positions go by their own notation.

use std::time::Duration;

use narabe_protocol::{Reply, Request};
use narabe_rules::{Action, Game, write_actions};
use narabe_session::Clock;

use super::gomocup::on_the_clock;
use super::{Answer, Engine};
use crate::Offence;
use crate::process::Fault;

impl Engine<'_> {
    /// An engine that does not know the game would lose every one, which is no match.
    pub(super) fn start_natively(&mut self, game: &Game, within: Duration) -> Result<(), Fault> {
        let rules = *game.rules();
        let opening = game.opening();
        self.opening = opening;
        self.start(&Request::Game(rules, opening), within).map(drop).map_err(|fault| match fault {
            Fault::Forfeit(Offence::NoStart, what) => Fault::CannotRun(format!(
                "cannot play {rules} with the opening {opening}, which needs narabe's protocol: it {what}"
            )),
            other => other,
        })
    }

    pub(super) fn act_natively(
        &mut self,
        game: &Game,
        clock: &Clock,
    ) -> Result<Answer<Vec<Action>>, Fault> {
        let is_whole = game.stones_played().count() >= game.board().stone_count();
        let is_same_protocol = game.opening() == self.opening;
        let position = if is_whole && is_same_protocol {
            write_actions(game.actions())
        } else {
            game.to_text()
        };
        let request = on_the_clock(&Request::Position(position), clock);
        let answer = self.ask(&request, clock.allowance(), |reply| match reply {
            Reply::Actions(text) => Some(text),
            _ => None,
        })?;
        answer.map(|text| {
            let mut next = game.clone();
            next.play_text(&text).map_err(|cause| format!("played {cause}"))?;
            Ok(next.actions().skip(game.actions().count()).collect())
        })
    }
}
