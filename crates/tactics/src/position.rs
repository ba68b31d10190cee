use arrayvec::ArrayVec;
use narabe_net::PointInputs;
use narabe_rules::{Color, Move, Point};

use crate::{Bitboard, BoardMasks};

pub use narabe_net::LOGIT;

/// The few moves of a forced position.
pub type Blocks = ArrayVec<Point, 8>;

/// What the threats on the board mean for the side to move. Every claim is exact.
///
/// Where a choice is narrowed, `others_lose_in` is the most stones that any other move lasts. If
/// it is `None`, the others are illegal, or come to the same turn in another order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outlook {
    /// The mover wins within this many stones of both sides; 0 if they have won.
    Win {
        /// A legal, winning move, unless they have won.
        point: Point,
        /// The length of the win.
        stones: u8,
    },
    /// The mover loses within this many stones, whatever they play; 0 if they have lost.
    Loss {
        /// The length of the loss.
        stones: u8,
    },
    /// The game has ended in a draw.
    Draw,
    /// The mover has no freedom but to choose among a few legal moves.
    Forced {
        /// At least one.
        blocks: Blocks,
        /// See above.
        others_lose_in: Option<u8>,
    },
    /// Only the [`defences`](Position::defences) need be tried.
    Threatened {
        /// See above.
        others_lose_in: Option<u8>,
    },
    /// None of the above is evident.
    Quiet,
}

impl Outlook {
    /// Whether the game has ended.
    pub fn is_over(&self) -> bool {
        matches!(self, Outlook::Win { stones: 0, .. } | Outlook::Loss { stones: 0 } | Outlook::Draw)
    }

    /// Forced, unless the moves are too many for that; there must be one.
    pub(crate) fn among(
        mut moves: impl Iterator<Item = Point>,
        others_lose_in: Option<u8>,
    ) -> Outlook {
        let mut blocks = Blocks::new();
        match moves.all(|point| blocks.try_push(point).is_ok()) {
            true => Outlook::Forced { blocks, others_lose_in },
            false => Outlook::Threatened { others_lose_in },
        }
    }
}

/// A board that can be searched, stone by stone. Lists of points are appended to, and may hold
/// illegal ones.
pub trait Position: Send {
    /// Whose turn it is.
    fn to_move(&self) -> Color;

    /// Whether every stone hands the turn over.
    #[inline]
    fn alternates(&self) -> bool {
        true
    }

    /// Whether having to move is often what loses, which rules out null move pruning.
    #[inline]
    fn has_zugzwang(&self) -> bool {
        false
    }

    /// Whether the moves are so many that refuting them all is worth it only deep in a search.
    #[inline]
    fn has_many_moves(&self) -> bool {
        false
    }

    /// The Zobrist hash of all that bears on the game's future, the rule set and the size too.
    fn key(&self) -> u64;

    /// What the key is likely to be after a stone on this point.
    fn key_after(&self, point: Point) -> u64;

    /// Whether the mover may play the point, and it is no foul.
    fn is_legal(&mut self, point: Point) -> bool;

    /// Whether the rules let the mover pass while other moves are legal.
    fn allows_pass(&self) -> bool {
        false
    }

    /// Plays a legal point, or hands the turn over whether or not the rules allow that.
    fn play(&mut self, played: Move);

    /// Takes back the last move, which must be this one.
    fn undo(&mut self, played: Move);

    /// Reads the threats on the board.
    fn outlook(&mut self) -> Outlook;

    /// Once the outlook has been found [`Threatened`](Outlook::Threatened), the moves that may hold.
    fn defences(&self, points: &mut Vec<Point>);

    /// The points near a stone, where nearly every good move lies.
    fn near_points(&self, points: &mut Vec<Point>);

    /// All other points that may be legal.
    fn far_points(&self, points: &mut Vec<Point>);

    /// The forcing moves that can lead to another, and that build on `previous` if it is given.
    fn attacks(&self, previous: Option<Point>, points: &mut Vec<Point>);

    /// How many of them one VCF search may try, so that it stays cheap.
    #[inline]
    fn attack_budget(&self) -> u32 {
        200
    }

    /// Whether the mover's stone here may force the opponent's reply.
    fn is_forcing(&self, point: Point) -> bool;

    /// Whether it looks like the start of a win by threats. This is a guess, for the choice of moves.
    #[inline]
    fn is_threat(&self, _point: Point) -> bool {
        false
    }

    /// A point on which the opponent threatens to win soonest, if there is one.
    fn threat(&self) -> Option<Point>;

    /// The logit of the mover's expected result, times [`LOGIT`].
    fn evaluate(&mut self) -> i32;

    /// For each of these empty points, the logit that it is the best move, times [`LOGIT`].
    fn policy(&mut self, points: &[Point], logits: &mut [i32]);

    /// All that a network sees: the inputs of these empty points, of the others, and of whatever
    /// is not on the board.
    fn describe(&mut self, first: &[Point], inputs: &mut Vec<PointInputs>);

    /// The stones that fill the board, if it is small enough to search to the end.
    fn stones_to_fill(&self) -> Option<usize> {
        None
    }

    /// Such a board as a bitboard, if it has gravity and fits one.
    fn bitboard(&self) -> Option<(BoardMasks, Bitboard)> {
        None
    }

    /// On such a board, a key that positions with the same result may share.
    fn outcome_key(&self) -> u64 {
        self.key()
    }

    /// False only if this colour cannot force a win.
    fn may_win(&self, _color: Color) -> bool {
        true
    }

    /// Points of which one is as good as any legal move.
    fn essential_points(&self, points: &mut Vec<Point>) {
        self.near_points(points);
        self.far_points(points);
    }
}
