//! Positions that are kept nowhere: lessons, the editor, and the terms of a new game.

use narabe_formats::Format;
use narabe_rules::{Game, Opening, RuleSet};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::Capacity;
use crate::api::Call;
use crate::board::Board;
use crate::context::Context;
use crate::position::{self, Position, words};
use crate::problem::Answer;

#[derive(Deserialize, TS)]
pub(crate) struct Look {
    position: Position,
    /// An action to play there.
    action: Option<String>,
}

impl Call for Look {
    type Reply = Board;
    type Update = ();

    fn run(self, _: &Context) -> Answer<Board> {
        let mut game = self.position.game()?;
        self.action.map(|word| position::play(&mut game, &word)).transpose()?;
        Ok(Board::of(&game))
    }
}

#[derive(Deserialize, TS)]
pub(crate) struct GetCatalogue;

#[derive(Serialize, TS)]
pub(crate) struct Preset {
    name: &'static str,
    size: String,
    /// The protocols that suit it on its own board.
    openings: Vec<&'static str>,
    modifiers: Vec<&'static str>,
}

#[derive(Serialize, TS)]
pub(crate) struct Catalogue {
    presets: Vec<Preset>,
    formats: Vec<String>,
    opening_names: Vec<String>,
    capacity: Capacity,
}

impl Call for GetCatalogue {
    type Reply = Catalogue;
    type Update = ();

    fn run(self, context: &Context) -> Answer<Catalogue> {
        let preset = |&(name, _): &(&'static str, _)| {
            let rules: RuleSet = name.parse().ok()?;
            let suits = |name: &&str| {
                name.parse().is_ok_and(|opening| Game::with_opening(rules, opening).is_ok())
            };
            let changes = |modifier: &&str| {
                format!("{name}{modifier}").parse().is_ok_and(|other: RuleSet| other != rules)
            };
            Some(Preset {
                name,
                size: rules.size().to_string(),
                openings: Opening::NAMES.iter().map(|known| known.0).filter(suits).collect(),
                modifiers: RuleSet::MODIFIERS.iter().map(|known| known.0).filter(changes).collect(),
            })
        };
        let presets = RuleSet::NAMES.iter().filter_map(preset).collect();
        Ok(Catalogue {
            presets,
            formats: words(Format::ALL),
            opening_names: words(Game::opening_names()),
            capacity: context.app.platform.capacity(),
        })
    }
}
