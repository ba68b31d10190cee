//! Analysis that outlasts its search, as a graph of positions. A position has one row for all its
//! move orders and mirror images, and its moves are found by trying each. Each value says where it
//! came from, and is for the player who must act.
//!
//! It is a part of narabe's programs, and its API may change in any version.

mod built_in;
mod claims;
mod edges;
mod edit;
mod exchange;
#[cfg(not(target_family = "wasm"))]
mod file;
mod grow;
mod known;
mod negamax;
mod play;
mod repertoire;
mod store;

use narabe_database::{Database, PositionKey};
use narabe_engine::as_free_play;
use narabe_rules::Game;

pub use built_in::proposal;
pub use claims::Claim;
pub use exchange::{BookFormat, CannotExchange, Exported};
#[cfg(not(target_family = "wasm"))]
pub use file::{CheckedFolder, open};
pub use grow::{Adviser, Finding, Grower, Schedule, Task, Worker, on_threads};
pub use known::{Known, KnownMove};
pub use narabe_protocol::{Eval, Opinion};
pub use play::{BookMove, MoveSource};
pub use repertoire::{Departure, Line, Repertoire};
pub use store::{Doubt, Search};

/// The analysis in a library.
#[derive(Clone, Copy)]
pub struct Book<'a>(pub &'a Database);

/// A position is the same one after any protocol that no longer restricts it.
fn plain(game: &Game) -> Game {
    as_free_play(game).unwrap_or_else(|| game.clone())
}

fn key_of(game: &Game) -> u64 {
    let free = game.is_in_opening().then(|| as_free_play(game)).flatten();
    PositionKey::of(free.as_ref().unwrap_or(game)).canonical
}

/// A win rate for the other player.
fn flipped(win_rate: f64, flips: bool) -> f64 {
    if flips { 1.0 - win_rate } else { win_rate }
}
