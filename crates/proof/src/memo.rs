//! The checker's transposition table, and how its threads split a proof. Entries are matched by the
//! whole position, never by a short hash.

use std::sync::Mutex;

use foldhash::{HashMap, HashSet};
use narabe_rules::{Color, Game, Handicap, Move, Opening, Symmetry};

use crate::strategy::{Cursor, NodeId};
use crate::zone::RelevanceZone;

/// All that the rest of a game depends on, under given rules.
#[derive(PartialEq, Eq, Hash)]
pub(crate) struct Position {
    /// For each row, Black's stones and White's.
    stones: Box<[u64]>,
    turn: (Color, usize),
    pairs: [usize; 2],
    must_break_five: bool,
    handicap: Handicap,
    follows_a_pass: bool,
    /// The protocol, while it has steps to come.
    opening: Option<Opening>,
    /// Passes count too. It matters because the referee refuses a null move in a very long game.
    moves: usize,
}

impl Position {
    /// The game's position, with its stones turned.
    pub(crate) fn new(game: &Game, symmetry: Symmetry) -> Position {
        let board = game.board();
        let size = board.size();
        let turn = symmetry.number();
        // Bit 0 mirrors the columns, bit 1 the rows, and then bit 2 exchanges them.
        let (lines, length, mirrors_lines, mirrors_order) = match turn & 4 {
            0 => (size.height(), size.width(), turn & 1 != 0, turn & 2 != 0),
            _ => (size.width(), size.height(), turn & 2 != 0, turn & 1 != 0),
        };
        let line = |number: usize| {
            let number = if mirrors_order { lines - 1 - number } else { number };
            let [black, white] = Color::ALL.map(|color| {
                let stones = if turn & 4 == 0 {
                    board.row(color, number)
                } else {
                    board.column(color, number)
                };
                u64::from(if mirrors_lines {
                    stones.reverse_bits() >> (32 - length)
                } else {
                    stones
                })
            });
            black << 32 | white
        };
        Position {
            stones: (0..lines).map(line).collect(),
            turn: (game.to_move(), game.stones_left()),
            pairs: Color::ALL.map(|color| game.pairs(color)),
            must_break_five: game.must_break_five(),
            handicap: game.handicap(),
            follows_a_pass: game.moves().last() == Some(&Move::Pass),
            opening: game.is_in_opening().then(|| game.opening()),
            moves: game.moves().len(),
        }
    }
}

#[derive(PartialEq, Eq, Hash)]
pub(crate) struct MemoKey {
    node: NodeId,
    symmetry: Symmetry,
    position: Position,
}

impl MemoKey {
    /// Unless a zone is wanted, a turned strategy on a board that is turned alike has the same key.
    /// Both are turned back, provided that the rules look the same from there.
    pub(crate) fn new(at: Cursor, game: &Game, needs_zone: bool) -> MemoKey {
        let breaks_symmetry = game.rules().has_gravity() && at.symmetry.number() > 1
            || matches!(game.handicap(), Handicap::Due { .. });
        let back = if needs_zone || breaks_symmetry {
            Symmetry::identity(game.board().size())
        } else {
            at.symmetry.inverse()
        };
        MemoKey {
            node: at.id,
            symmetry: at.symmetry.then(back),
            position: Position::new(game, back),
        }
    }
}

pub(crate) struct Memo {
    /// With its relevance zone, if that was asked for.
    pub(crate) known: HashMap<MemoKey, Option<Box<RelevanceZone>>>,
    bytes: usize,
    pub(crate) max_bytes: usize,
}

impl Memo {
    pub(crate) fn new(max_bytes: usize) -> Memo {
        Memo { known: HashMap::default(), bytes: 0, max_bytes }
    }

    /// When it is full, it starts afresh.
    pub(crate) fn insert(&mut self, key: MemoKey, zone: Option<Box<RelevanceZone>>) {
        if self.bytes > self.max_bytes {
            *self = Memo::new(self.max_bytes);
        }
        let zone_bytes = zone.as_ref().map_or(0, |zone| zone.bytes());
        // A hash map is up to half empty, and holds its old places too while it grows.
        self.bytes += 4 * size_of::<MemoKey>() + size_of_val(&*key.position.stones) + zone_bytes;
        self.known.insert(key, zone);
    }
}

/// How several threads check one proof. All walk its heavy top. Each lighter part under that is
/// checked by the first to reach it, and taken on trust by the others; so a proof is valid only
/// once every thread has come to its end.
pub(crate) struct WorkSplit {
    pub(crate) most_weight: u32,
    taken: Mutex<HashSet<MemoKey>>,
}

impl WorkSplit {
    const PARTS: u32 = 256;
    const MOST_TAKEN: usize = 1 << 20;

    pub(crate) fn new(whole_weight: u32) -> WorkSplit {
        WorkSplit { most_weight: whole_weight / Self::PARTS, taken: Mutex::default() }
    }

    /// Whether the caller must check this part.
    pub(crate) fn take(&self, part: MemoKey) -> bool {
        let mut taken = self.taken.lock().expect("nothing here panics");
        if taken.len() < Self::MOST_TAKEN { taken.insert(part) } else { !taken.contains(&part) }
    }
}
