//! A game, as the page is sent it.

use narabe_rules::Seat;
use narabe_view::board::{Board, Ending, Reason};
use narabe_view::moves::{self, TreeNode};
use narabe_view::position::Terms;
use narabe_view::{ClockFaces, TimeControl};
use serde::Serialize;
use ts_rs::TS;

use crate::game::{Closure, Fixture, HostedGame, SEATS, points};

/// How a game has ended. `played`: by the board, a flag, resigning or agreement, as `board.due`
/// tells. `aborted`: called off by a player. `abandoned`: nobody acted for a week. `adjudicated`:
/// by a tournament's organiser. With the last three `board.due` has the reason `rule`, which is not
/// to be shown.
#[derive(Serialize, TS)]
#[serde(rename_all = "lowercase")]
enum How {
    Played,
    Aborted,
    Abandoned,
    Adjudicated,
}

#[derive(Serialize, TS)]
struct Outcome {
    how: How,
    /// A seat.
    winner: Option<usize>,
    /// By seat: 1, 0.5 or 0. Both are 0 in a game without a result.
    points: [f64; 2],
}

/// Each is the seat whose offer stands.
#[derive(Serialize, TS)]
struct Offers {
    /// It lapses when the other seat plays.
    draw: Option<usize>,
    /// It lapses when either seat plays.
    take_back: Option<usize>,
    rematch: Option<usize>,
}

/// What all see of a game. Pairs are by seat: seat 0 acts first, and `board.black_seat` tells the colours.
#[derive(Serialize, TS)]
pub(crate) struct GameView {
    id: String,
    /// The id of the game or the tournament whose secret holds here: this game's own, the first of
    /// a run of rematches, or the tournament's. Keep secrets under it.
    series: String,
    /// For `act`. It goes up with each action and each take-back, and with nothing else.
    version: u32,
    terms: Terms,
    clock: Option<TimeControl>,
    /// Null for a free seat. Nobody may play until both are taken.
    names: [Option<String>; 2],
    /// Whether a page with the seat's secret watches this game.
    connected: [bool; 2],
    /// The pages that watch with no seat.
    watchers: usize,
    /// Its `clicks` are those of the seat `board.actor`, whoever is looking.
    board: Board,
    /// A root, and a node for each action.
    moves: Vec<TreeNode>,
    /// As they stood when this was sent. They start with the first action.
    clocks: Option<ClockFaces>,
    offers: Offers,
    may_abort: bool,
    may_take_back: [bool; 2],
    may_rematch: bool,
    /// Null until the game is over.
    outcome: Option<Outcome>,
    /// The id of the next game, once a rematch is agreed. The players have swapped seats in it.
    rematch: Option<String>,
    /// The points of this game, if it is over, and of those that it is a rematch of.
    score: [f64; 2],
    club: Option<Fixture>,
}

impl GameView {
    pub(crate) fn of(game: &HostedGame, connected: [bool; 2], watchers: usize) -> GameView {
        let HostedGame { id, header, session } = game;
        let mut board = Board::of(session.game());
        if let Some(ending) = session.ending() {
            board.end(ending.into());
        } else if game.is_over() {
            let winner = game.winner().map(|seat| session.game().color_of(seat).into());
            board.end(Ending { winner, reason: Reason::Rule });
        }
        let standing = |offer: Option<Seat>| offer.filter(|_| !game.is_over()).map(Seat::index);
        let outcome = game.half_points().map(|half_points| Outcome {
            how: match header.closure {
                None => How::Played,
                Some(Closure::Aborted) => How::Aborted,
                Some(Closure::Abandoned) => How::Abandoned,
                Some(Closure::Adjudicated(_)) => How::Adjudicated,
            },
            winner: game.winner().map(Seat::index),
            points: half_points.map(points),
        });
        GameView {
            id: id.clone(),
            series: header.series.clone(),
            version: header.version,
            terms: header.conditions.terms.clone(),
            clock: header.conditions.clock,
            names: SEATS.map(|seat| game.player(seat).map(|player| player.name.clone())),
            connected,
            watchers,
            board,
            moves: moves::of_game(session.game()),
            clocks: ClockFaces::of(session),
            offers: Offers {
                draw: standing(session.draw_offer()),
                take_back: standing(session.take_back_offer()),
                rematch: header.rematch_offer,
            },
            may_abort: game.may_abort(),
            may_take_back: SEATS.map(|seat| !game.is_over() && session.may_take_back(seat)),
            may_rematch: game.may_rematch(),
            outcome,
            rematch: header.rematch.clone(),
            score: game.score().map(points),
            club: header.fixture.clone(),
        }
    }
}
