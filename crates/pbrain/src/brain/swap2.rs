//! Swap2, as GomocupJudge and Yixin-Board ask for it.

use narabe_protocol::{Pair, Reply};
use narabe_rules::{Action, Color, Game, Opening, Point};

use super::decision::stones;
use super::{Answer, Brain};
use crate::display;

impl Brain {
    /// `SWAP2BOARD`. The manager sends `BOARD` afterwards, so nothing is kept.
    pub(super) fn swap2(&mut self, listed: &[Pair]) -> Answer {
        let size = self.stones()?.size;
        let Some(actions) = self.decide_swap2(&self.points(listed)?)? else { return Ok(None) };
        let pairs = stones(&actions).map(|point| self.dialect().pair(point, size));
        Ok(Some(match actions[0] {
            Action::Choose(Color::Black) => Reply::Swap,
            _ => Reply::Moves(pairs.collect()),
        }))
    }

    /// `yxswap2step1` to `3`, which answer in messages.
    pub(super) fn yixin_swap2(&mut self, step: usize) -> Answer {
        let size = self.stones()?.size;
        let placed: Vec<Point> = if step == 1 { vec![] } else { self.stones()?.points().collect() };
        let Some(actions) = self.decide_swap2(&placed)? else { return Ok(None) };
        if let Action::Choose(color) = actions[0] {
            let word = if color == Color::Black { "YES" } else { "NO" };
            return Ok(Some(Reply::Message(format!("SWAP2 SWAP{} {word}", placed.len() / 2))));
        }
        for (number, point) in (placed.len() + 1..).zip(stones(&actions)) {
            let Pair(first, second) = self.dialect().pair(point, size);
            display::message(format!("SWAP2 MOVE{number} {first} {second}"));
        }
        Ok(None)
    }

    fn decide_swap2(&mut self, placed: &[Point]) -> Result<Option<Vec<Action>>, String> {
        if ![0, 3, 5].contains(&placed.len()) {
            return Err(format!("Swap2 has 0, 3 or 5 stones to decide on, not {}", placed.len()));
        }
        let game = Game::with_opening(self.rules()?, Opening::SWAP2);
        let mut game = game.map_err(|cause| cause.to_string())?;
        for (index, &point) in placed.iter().enumerate() {
            let added = if index == 3 { game.play(Action::Add) } else { Ok(()) };
            added
                .and_then(|()| game.play(point))
                .map_err(|cause| format!("stone {}: {cause}", index + 1))?;
        }
        self.decide(&game)
    }
}
