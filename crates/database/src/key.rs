//! The canonical key of a position: a 64-bit Zobrist hash of its rule set, its stones and its turn, and the
//! least of those over the board's symmetries. It is part of the file's format.

use narabe_rules::{Color, Game, Handicap, Point, RuleSet, Symmetry};
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

/// The keys of all images of a position, updated incrementally.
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

    /// After a node that has no set-up.
    pub(crate) fn follow(&mut self, game: &Game, stone: Option<(Point, Color)>) {
        stone.into_iter().for_each(|(point, color)| self.add(point, color));
        if self.stones != game.board().stone_count() {
            *self = ZobristKeys::of(game);
        }
    }

    fn add(&mut self, point: Point, color: Color) {
        self.stones += 1;
        for (symmetry, key) in &mut self.images {
            *key ^= feature(color.index() as u64, symmetry.apply(point).index() as u64);
        }
    }

    /// The least key, and the symmetries that turn the position into the image that has it.
    pub(crate) fn canonical(&self, game: &Game) -> (i64, impl Iterator<Item = Symmetry> + Clone) {
        let least = self.images.iter().map(|image| image.1).min().unwrap_or(0);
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
        let turn = turn.into_iter().rev().fold(0, |all, part| all << 8 | part as u64);
        let symmetries =
            self.images.iter().filter(move |image| image.1 == least).map(|image| image.0);
        ((least ^ feature(2, turn)) as i64, symmetries)
    }
}

fn feature(kind: u64, value: u64) -> u64 {
    xxh3_64_with_seed(&value.to_le_bytes(), kind)
}

/// A position's key, and the symmetries that turn it into the image that is stored.
pub(crate) fn canonical(game: &Game) -> (i64, Vec<Symmetry>) {
    let keys = ZobristKeys::of(game);
    let (key, symmetries) = keys.canonical(game);
    (key, symmetries.collect())
}
