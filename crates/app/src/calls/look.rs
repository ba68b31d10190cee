//! Positions that are kept nowhere: lessons, the editor, and the terms of a new game.

use narabe_formats::Format;
use narabe_rules::Game;
use narabe_view::board::Board;
use narabe_view::position::{self, Position, words};
use narabe_view::{Answer, Preset};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::api::Call;
use crate::{Caller, Capacity, Library};

#[derive(Deserialize, TS)]
pub(crate) struct Look {
    position: Position,
    /// An action to play there.
    action: Option<String>,
}

impl Call for Look {
    type Reply = Board;
    type Update = ();

    fn run(self, _: &Library, _: Caller) -> Answer<Board> {
        let mut game = self.position.game()?;
        self.action.map(|word| position::play(&mut game, &word)).transpose()?;
        Ok(Board::of(&game))
    }
}

#[derive(Deserialize, TS)]
pub(crate) struct GetCatalogue;

#[derive(Serialize, TS)]
pub(crate) struct Catalogue {
    presets: Vec<Preset>,
    formats: Vec<String>,
    opening_names: Vec<String>,
    capacity: Capacity,
    /// The other programs that may be asked.
    engines: Vec<String>,
}

impl Call for GetCatalogue {
    type Reply = Catalogue;
    type Update = ();

    fn run(self, library: &Library, _: Caller) -> Answer<Catalogue> {
        Ok(Catalogue {
            presets: Preset::all(),
            formats: words(Format::ALL),
            opening_names: words(Game::opening_names()),
            capacity: library.platform.capacity(),
            engines: library.platform.engines(),
        })
    }
}
