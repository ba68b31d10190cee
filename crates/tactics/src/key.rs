//! Zobrist hashing. A position's key is the XOR of its parts, so the order of its moves does not show.

use std::hash::{DefaultHasher, Hash, Hasher};

use narabe_rules::{Color, Game, Point, RuleSet};

pub(crate) const TURN: u64 = mix(u64::MAX);

/// With the rules in every key, a hash table can go from game to game uncleared.
pub(crate) fn rules(rules: &RuleSet) -> u64 {
    let mut hasher = DefaultHasher::new();
    format!("{rules} {}", rules.size()).hash(&mut hasher);
    hasher.finish()
}

/// The key of the rules, the stones and the side to move.
pub(crate) fn of(game: &Game) -> u64 {
    let empty = rules(game.rules()) ^ (TURN * game.to_move().index() as u64);
    game.board().stones().fold(empty, |key, (point, color)| key ^ stone(point, color))
}

#[inline]
pub(crate) fn stone(point: Point, color: Color) -> u64 {
    mix((2 * point.index() + color.index()) as u64)
}

#[inline]
pub(crate) fn pairs([black, white]: [u8; 2]) -> u64 {
    mix(1 << 32 | u64::from(black) << 8 | u64::from(white))
}

#[inline]
pub(crate) fn stones_left(stones: usize) -> u64 {
    mix(2 << 32 | stones as u64)
}

#[inline]
pub(crate) fn handicap(code: u32) -> u64 {
    mix(3 << 32 | u64::from(code))
}

/// The key of two sets of windows.
pub(crate) fn windows(sets: [u128; 2]) -> u64 {
    let words = sets.into_iter().flat_map(|set| [set as u64, (set >> 64) as u64]);
    words.fold(0, |key, word| mix(key ^ word))
}

/// The finaliser of SplitMix64: as good as a table of random numbers, with no cache miss.
#[inline]
pub(crate) const fn mix(number: u64) -> u64 {
    let mut bits = number.wrapping_add(2).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}
