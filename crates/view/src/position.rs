//! Games as the page names them: in the words of the command line.

use narabe_rules::{Action, Game, Move, Opening, Point, RuleSet, write_actions};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Answer, Problem};

#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct Terms {
    rules: String,
    /// Empty for the rule set's own.
    size: String,
    opening: String,
}

impl Terms {
    pub fn new(rules: &RuleSet, opening: Opening) -> Terms {
        Terms {
            rules: rules.to_string(),
            size: rules.size().to_string(),
            opening: opening.to_string(),
        }
    }

    pub fn game(&self, text: &str) -> Answer<Game> {
        let mut rules: RuleSet = self.rules.parse().map_err(Problem::bad_input)?;
        if !self.size.trim().is_empty() {
            rules = rules
                .with_size(self.size.parse().map_err(Problem::bad_input)?)
                .map_err(Problem::bad_input)?;
        }
        Game::parse_with_opening(rules, self.opening.parse().map_err(Problem::bad_input)?, text)
            .map_err(Problem::bad_input)
    }
}

#[derive(Clone, Serialize, Deserialize, TS)]
pub struct Position {
    terms: Terms,
    /// A set-up, or empty.
    start: String,
    /// The actions after it.
    moves: String,
}

impl Position {
    pub fn of(game: &Game) -> Position {
        let rules = game.rules();
        let mut start = game.clone();
        while start.undo().is_some() {}
        let is_empty = start.to_set_up() == Game::new(*rules).to_set_up();
        let whole = Position {
            terms: Terms::new(rules, game.opening()),
            start: if is_empty { String::new() } else { start.to_set_up() },
            moves: write_actions(game.actions()),
        };
        // A record may have left its opening protocol halfway.
        let bare = || Position {
            terms: Terms::new(rules, Opening::NONE),
            start: game.to_set_up(),
            moves: String::new(),
        };
        if whole.game().is_ok_and(|again| again.is_in_opening() == game.is_in_opening()) {
            whole
        } else {
            bare()
        }
    }

    /// Whether it is an empty board.
    pub fn is_empty(&self) -> bool {
        self.start.is_empty() && self.moves.is_empty()
    }

    pub fn game(&self) -> Answer<Game> {
        let mut game = self.terms.game(&self.start)?;
        game.play_text(&self.moves).map_err(Problem::bad_input)?;
        Ok(game)
    }
}

/// What a word from the page means in a game. A bare point is a click: a stone, an offer or the
/// offer to keep, whichever is due, and under gravity it falls.
pub fn action(game: &Game, word: &str) -> Answer<Action> {
    let action = match word.parse().map_err(Problem::bad_input)? {
        Action::Move(Move::Place(point)) => {
            let falls =
                |landing: &Point| game.rules().has_gravity() && landing.column() == point.column();
            game.action_on(game.board().empty_points().find(falls).unwrap_or(point))
        }
        other => other,
    };
    game.check(action)?;
    Ok(action)
}

pub fn play(game: &mut Game, word: &str) -> Answer<Action> {
    let action = action(game, word)?;
    Ok(game.play(action).map(|()| action)?)
}

pub fn points(words: &[String]) -> Answer<Vec<Point>> {
    words.iter().map(|word| word.parse().map_err(Problem::bad_input)).collect()
}

pub fn words<T: ToString>(items: impl IntoIterator<Item = T>) -> Vec<String> {
    items.into_iter().map(|item| item.to_string()).collect()
}
