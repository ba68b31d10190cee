//! The long calls. `publisher` writes their updates, in the shapes that are declared here.

use serde::Deserialize;
use ts_rs::TS;

use super::{Call, Task};
use crate::audience::Topic;
use crate::club_view::ClubView;
use crate::game_view::GameView;
use crate::secret::Secret;
use crate::store::Table;

/// Sends the whole view at once, and again with each change; a slow reader gets only the latest.
/// It never replies: it ends as `cancelled`, or as `missing` if there is no such game or it expires.
/// After `joinGame` or `claimSeat`, watch anew with the secret.
#[derive(Deserialize, TS)]
pub(super) struct WatchGame {
    game: String,
    /// One that holds no seat here is as good as none.
    secret: Option<Secret>,
}

#[derive(TS)]
#[expect(dead_code, reason = "it only declares the page's type")]
pub(super) struct GameUpdate {
    /// The viewer's own. It turns null when the seat is claimed on another device.
    seat: Option<usize>,
    game: GameView,
}

impl Call for WatchGame {
    type Reply = ();
    type Update = GameUpdate;

    fn task(self) -> Task {
        Task::Watch(Topic(Table::Games, self.game), self.secret)
    }
}

/// As `WatchGame`, for a tournament. After `joinClub`, watch anew with the secret.
#[derive(Deserialize, TS)]
pub(super) struct WatchClub {
    club: String,
    secret: Option<Secret>,
}

#[derive(TS)]
#[expect(dead_code, reason = "it only declares the page's type")]
pub(super) struct ClubUpdate {
    /// The viewer's own index among the players.
    player: Option<usize>,
    is_organiser: bool,
    club: ClubView,
}

impl Call for WatchClub {
    type Reply = ();
    type Update = ClubUpdate;

    fn task(self) -> Task {
        Task::Watch(Topic(Table::Clubs, self.club), self.secret)
    }
}
