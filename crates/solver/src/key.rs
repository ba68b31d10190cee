//! Zobrist keys of games. Checkpoints hold them, so they must never change. Two positions that
//! shared a key could spoil a proof, but not get it past the checker.

use narabe_rules::{Color, Game, Handicap, Move, Symmetry};

#[derive(Clone, Copy)]
pub(crate) struct Key {
    pub(crate) plain: u64,
    /// The least key of all the position's images, and the symmetry that gives that one.
    pub(crate) canonical: u64,
    pub(crate) symmetry: Symmetry,
}

impl Key {
    pub(crate) fn of(game: &Game) -> Key {
        let size = game.rules().size();
        let (handicap, symmetries) = match game.handicap() {
            Handicap::Due { at, threes } => {
                (threes.iter().fold(2 + at.index(), |code, &is| 2 * code + usize::from(is)), 1)
            }
            other => (
                usize::from(other == Handicap::Spent),
                if game.rules().has_gravity() { 2 } else { 8 },
            ),
        };
        let state = [
            game.to_move().index(),
            game.stones_left(),
            game.pairs(Color::Black),
            game.pairs(Color::White),
            handicap,
            game.must_break_five().into(),
            game.is_in_opening().into(),
            (game.moves().last() == Some(&Move::Pass)).into(),
        ];
        let state = state.into_iter().fold(u64::MAX, |key, part| scramble(key ^ part as u64));
        let stones: Vec<_> = game.board().stones().collect();
        let image = |symmetry: Symmetry| {
            let codes = stones
                .iter()
                .map(|&(point, color)| 2 * symmetry.apply(point).index() + color.index());
            codes.fold(state, |key, code| key ^ scramble(code as u64))
        };
        let images =
            Symmetry::all(size).take(symmetries).map(|symmetry| (image(symmetry), symmetry));
        let (canonical, symmetry) =
            images.min_by_key(|image| image.0).expect("there is the identity");
        Key { plain: image(Symmetry::identity(size)), canonical, symmetry }
    }
}

/// The symmetries that leave a position as it is.
pub(crate) struct Mirrors(Vec<Symmetry>);

impl Mirrors {
    pub(crate) fn of(game: &Game) -> Mirrors {
        let is_due = matches!(game.handicap(), Handicap::Due { .. });
        Mirrors(game.symmetries().skip(1).filter(|_| !is_due).collect())
    }

    /// How many symmetries are left after this move, with the identity.
    pub(crate) fn kept_by(&self, played: Move) -> usize {
        let keeps = |mirror: &&Symmetry| played.point().is_none_or(|at| mirror.apply(at) == at);
        1 + self.0.iter().filter(keeps).count()
    }

    /// Whether two moves are the same, or images of each other.
    pub(crate) fn are_alike(&self, a: Move, b: Move) -> bool {
        a == b || a.point().is_some_and(|point| self.0.iter().any(|it| b == it.apply(point).into()))
    }
}

/// Two rounds of multiplying and folding the halves together.
pub(crate) fn scramble(number: u64) -> u64 {
    let fold = |bits: u64| {
        let product = u128::from(bits ^ 0x243f_6a88_85a3_08d3) * 0x9e37_79b9_7f4a_7c15;
        product as u64 ^ (product >> 64) as u64
    };
    fold(fold(number))
}
