//! The calls that need no database.

use narabe_view::Preset;
use narabe_view::board::Board;
use narabe_view::position::{self, Position};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::players::MAX_NAME_CHARS;
use super::{Call, Task, write};

/// For a page to find out that its connection is dead, since a browser hides the socket's own pings.
#[derive(Deserialize, TS)]
pub(super) struct Ping;

impl Call for Ping {
    type Reply = ();
    type Update = ();

    fn task(self) -> Task {
        Task::Echo
    }
}

#[derive(Deserialize, TS)]
pub(super) struct GetCatalogue;

#[derive(Serialize, TS)]
pub(super) struct Catalogue {
    presets: Vec<Preset>,
    /// Whether the static app is served, under `/app/`.
    has_site: bool,
    /// Of a player's name or a tournament's title.
    max_name_chars: usize,
}

impl Call for GetCatalogue {
    type Reply = Catalogue;
    type Update = ();

    fn task(self) -> Task {
        Task::Draw(Box::new(|has_site| {
            write(Catalogue { presets: Preset::all(), has_site, max_name_chars: MAX_NAME_CHARS })
        }))
    }
}

/// Draws any position, to step through a game or to try terms. Over about 40 a second it is `busy`.
#[derive(Deserialize, TS)]
pub(super) struct Look {
    position: Position,
    /// An action to play there.
    action: Option<String>,
}

impl Call for Look {
    type Reply = Board;
    type Update = ();

    fn task(self) -> Task {
        Task::Draw(Box::new(move |_| {
            let mut game = self.position.game()?;
            self.action.map(|word| position::play(&mut game, &word)).transpose()?;
            write(Board::of(&game))
        }))
    }
}
