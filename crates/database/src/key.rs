//! The canonical key of a position: a 64-bit Zobrist hash of its rule set, its stones and its turn, and the
//! least of those over the board's symmetries. It is part of the file's format.

use narabe_formats::Node;
use narabe_rules::{Color, Game, Handicap, Move, Point, RuleSet, Status, Symmetry, Task};
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

/// The kinds of feature, after the two colours of stone.
const TURN: u64 = 2;
const PASS: u64 = 3;
const OFFER: u64 = 4;
const OPENING: u64 = 5;
const VARIATION: u64 = 6;
const RESULT: u64 = 7;

/// The keys of all images of a position, updated incrementally.
#[derive(Clone)]
pub(crate) struct ZobristKeys {
    images: Vec<(Symmetry, u64)>,
    stones: usize,
}

impl ZobristKeys {
    pub(crate) fn new(rules: &RuleSet) -> ZobristKeys {
        let start = xxh3_64(format!("{rules} {}", rules.size()).as_bytes());
        ZobristKeys {
            images: Symmetry::of(rules).map(|symmetry| (symmetry, start)).collect(),
            stones: 0,
        }
    }

    pub(crate) fn of(game: &Game) -> ZobristKeys {
        let mut keys = ZobristKeys::new(game.rules());
        game.board().stones().for_each(|(point, color)| keys.add(point, color));
        keys
    }

    /// Takes in a node, which has led to this game.
    pub(crate) fn follow(&mut self, game: &Game, node: &Node) {
        if let Some((Move::Place(point), color)) = node.as_move() {
            self.add(point, color);
        }
        if node.notes().set_up.is_some() || self.stones != game.board().stone_count() {
            *self = ZobristKeys::of(game);
        }
    }

    fn add(&mut self, point: Point, color: Color) {
        self.stones += 1;
        self.toggle(color.index() as u64, point);
    }

    fn toggle(&mut self, kind: u64, point: Point) {
        for (symmetry, key) in &mut self.images {
            *key ^= feature(kind, symmetry.apply(point).index() as u64);
        }
    }

    /// The least key, and the symmetries that turn the position into the image that has it.
    pub(crate) fn canonical(&self, game: &Game) -> (i64, impl Iterator<Item = Symmetry> + Clone) {
        let least = self.images.iter().map(|image| image.1).min().unwrap_or(0);
        let symmetries =
            self.images.iter().filter(move |image| image.1 == least).map(|image| image.0);
        ((least ^ turn(game)).cast_signed(), symmetries)
    }
}

fn feature(kind: u64, value: u64) -> u64 {
    xxh3_64_with_seed(&value.to_le_bytes(), kind)
}

fn turn(game: &Game) -> u64 {
    let handicap = match game.handicap() {
        Handicap::Unused => 0,
        Handicap::Due { .. } => 1,
        Handicap::Spent => 2,
    };
    let turn = [
        game.to_move().index(),
        game.pairs(Color::Black),
        game.pairs(Color::White),
        handicap,
        game.stones_left(),
    ];
    feature(TURN, turn.into_iter().rev().fold(0, |all, part| all << 8 | part as u64))
}

/// A position's key, and the symmetries that turn it into the image that is stored.
pub(crate) fn canonical(game: &Game) -> (i64, Vec<Symmetry>) {
    let keys = ZobristKeys::of(game);
    let (key, symmetries) = keys.canonical(game);
    (key, symmetries.collect())
}

/// The key under which the index holds a position's variations, apart from its games.
pub(crate) fn in_variation(key: i64) -> i64 {
    key ^ feature(VARIATION, 0).cast_signed()
}

/// The key of a position's value: the [canonical] one, with a pass just made and the state of an opening
/// protocol if there is either. A finished game has none, since its stones may also be those of a game that
/// goes on: whether a stone was a foul depends on the order of moves.
pub(crate) fn complete(game: &Game) -> Option<i64> {
    (game.status() == Status::Ongoing).then(|| PositionKey::of(game).canonical.cast_signed())
}

/// A hash of all that a game's future depends on, whatever the order of its moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PositionKey {
    /// Of the position as it lies.
    pub exact: u64,
    /// The same for all its turned and mirrored images.
    pub canonical: u64,
}

impl PositionKey {
    /// The keys of a game's position.
    pub fn of(game: &Game) -> PositionKey {
        let mut keys = ZobristKeys::of(game);
        game.offers().for_each(|point| keys.toggle(OFFER, point));
        let pending = pending(game);
        PositionKey {
            // The first symmetry changes nothing.
            exact: keys.images[0].1 ^ turn(game) ^ pending,
            canonical: keys.canonical(game).0.cast_unsigned() ^ pending,
        }
    }
}

/// A result, a pass just made, and the state of an opening protocol; 0 if there is none of them.
fn pending(game: &Game) -> u64 {
    let mut key = match game.status() {
        Status::Ongoing => 0,
        result => xxh3_64_with_seed(result.to_string().as_bytes(), RESULT),
    };
    if game.moves().last() == Some(&Move::Pass) {
        key ^= feature(PASS, 0);
    }
    if game.is_in_opening() {
        // With the stones and the offers, these fix the place in the protocol. Who sits where does not
        // matter to the player who must act.
        let task = match game.task() {
            Task::Play(_) => "play",
            Task::Propose(_) => "propose",
            Task::Choose { .. } => "choose",
            Task::Declare { .. } => "declare",
            Task::Offer { .. } => "offer",
            Task::Keep => "keep",
        };
        let state = format!("{} {task} {}", game.opening(), game.fifths().unwrap_or(0));
        key ^= xxh3_64_with_seed(state.as_bytes(), OPENING);
    }
    key
}
