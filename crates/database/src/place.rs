//! A position as the library spells it.

use narabe_rules::{Color, Game, Move, Opening, Point, RuleSet, write_actions};
use rusqlite::Row;

use crate::{Error, schema};

/// A position in few bytes, without the moves that led to it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    /// With the board's size.
    pub rules: RuleSet,
    /// The opening protocol that it is within, if any.
    pub protocol: Opening,
    /// Within a protocol, the actions. Otherwise a set-up, and `;pass` after it if a pass follows.
    pub text: String,
}

impl Place {
    /// Of a game's position.
    pub fn of(game: &Game) -> Place {
        let (protocol, text) = if game.is_in_opening() {
            (game.opening(), write_actions(game.actions()))
        } else if game.moves().last() == Some(&Move::Pass) {
            let mut before = game.clone();
            before.undo();
            (Opening::NONE, before.to_set_up() + ";pass")
        } else {
            (Opening::NONE, game.to_set_up())
        };
        Place { rules: *game.rules(), protocol, text }
    }

    /// Of stones that need not make a position which the referee accepts.
    pub fn of_stones(rules: RuleSet, stones: &[(Point, Color)], to_move: Color) -> Place {
        let [black, white] = Color::ALL.map(|color| {
            let own = stones.iter().filter(|stone| stone.1 == color);
            own.map(|stone| stone.0.to_string()).collect::<Vec<_>>().join(",")
        });
        let text = format!("{black}/{white}/{}", ["b", "w"][to_move.index()]);
        Place { rules, protocol: Opening::NONE, text }
    }

    /// The stones and the side to move, if they are all that it says.
    pub fn stones(&self) -> Option<(Vec<(Point, Color)>, Color)> {
        let [black, white, side @ ("b" | "w")] = self.text.split('/').collect::<Vec<_>>()[..]
        else {
            return None;
        };
        let of = |(list, color): (&str, Color)| -> Vec<_> {
            list.split(',').filter_map(|word| Some((word.parse().ok()?, color))).collect()
        };
        let stones = [black, white].into_iter().zip(Color::ALL).flat_map(of).collect();
        Some((stones, Color::ALL[usize::from(side == "w")]))
    }

    /// The game that it stands for.
    pub fn game(&self) -> Result<Game, Error> {
        let (start, then) = self.text.split_once(';').unwrap_or((&self.text, ""));
        let game = Game::parse_with_opening(self.rules, self.protocol, start);
        let mut game = game.map_err(Error::damaged)?;
        game.play_text(then).map_err(Error::damaged)?;
        Ok(game)
    }

    /// From a row's columns `name, size, protocol, position`, the first of which is given.
    pub(crate) fn read(row: &Row, first: usize) -> Result<Place, Error> {
        let text = |column: usize| row.get::<_, String>(first + column);
        Ok(Place {
            rules: schema::rule_set(&text(0)?, &text(1)?)?,
            protocol: text(2)?.parse().map_err(Error::damaged)?,
            text: text(3)?,
        })
    }
}
