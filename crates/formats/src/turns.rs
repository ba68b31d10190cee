//! Whose turn it is, in formats that do not name colours.

use narabe_rules::{Action, Color, Game, IllegalMove, Opening};

use crate::replay::restart;

/// The colours that a reader gives to moves that name none.
pub(crate) struct TurnOrder {
    /// Only where the colours do not simply alternate.
    referee: Option<Game>,
    pub(crate) due: Color,
}

impl TurnOrder {
    pub(crate) fn new(game: Game) -> TurnOrder {
        let rules = game.rules();
        let alternates =
            rules.has_single_stones() && !rules.has_handicap() && game.opening() == Opening::NONE;
        TurnOrder { referee: Some(game).filter(|_| !alternates), due: Color::Black }
    }

    pub(crate) fn take(&mut self, action: Action) {
        let next = !self.due;
        let refereed = self.referee.as_mut().and_then(|game| {
            match game.play(action) {
                // Sites allow a pass where the rules have none.
                Err(IllegalMove::Pass) => *game = restart(game, next).ok()?,
                outcome => outcome.ok()?,
            }
            Some(game.to_move())
        });
        self.due = refereed.unwrap_or(next);
    }
}
