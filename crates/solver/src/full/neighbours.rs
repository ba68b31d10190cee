//! The strategies of positions that differ from one another in a single stone of the defender's.
//! Most of a proof is such positions, since every stray reply needs an answer, and one of their
//! strategies mostly works.

use narabe_proof::NodeId;
use narabe_rules::{Game, Point};
use rustc_hash::FxHashMap;

use crate::key::scramble;

/// So many strategies are kept for each stone that may differ, and so many of the latest stones may.
const STRATEGIES: usize = 4;
const STONES: usize = 8;
const BYTES_AN_ENTRY: usize = 56;

pub(super) struct Neighbours {
    /// The latest first, by the key of a position with one stone left out.
    known: FxHashMap<u64, [Option<NodeId>; STRATEGIES]>,
    max_entries: usize,
}

/// For a position with the prover to move: its key without each of those stones, and then with all.
/// The last makes a null move's position the neighbour of every reply's.
fn keys(game: &Game) -> impl Iterator<Item = u64> {
    let (board, defender) = (game.board(), !game.to_move());
    let code = |point: Point, is_theirs| scramble(2 * point.index() as u64 + u64::from(is_theirs));
    let whole = board.stones().fold(0, |key, (point, color)| key ^ code(point, color == defender));
    let latest = game.moves().iter().rev().filter_map(|played| played.point());
    let theirs = latest.filter(move |&point| board.get(point) == Some(defender)).take(STONES);
    theirs.map(move |point| whole ^ code(point, true)).chain([whole])
}

impl Neighbours {
    pub(super) fn new(memory: usize) -> Neighbours {
        Neighbours { known: FxHashMap::default(), max_entries: memory / BYTES_AN_ENTRY }
    }

    /// When it is full, it starts afresh.
    pub(super) fn add(&mut self, game: &Game, strategy: NodeId) {
        if self.known.len() >= self.max_entries {
            self.known.clear();
        }
        for key in keys(game) {
            let known = self.known.entry(key).or_default();
            let replaced = known.iter().position(|&it| it == Some(strategy));
            known[..=replaced.unwrap_or(STRATEGIES - 1)].rotate_right(1);
            known[0] = Some(strategy);
        }
    }

    pub(super) fn of(&self, game: &Game) -> Vec<NodeId> {
        keys(game).filter_map(|key| self.known.get(&key)).flatten().flatten().copied().collect()
    }
}
