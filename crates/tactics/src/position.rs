use arrayvec::ArrayVec;
use narabe_rules::{Color, Move, Point};

pub use narabe_net::LOGIT;

/// What the threats on the board mean for the side to move. Every claim is exact.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outlook {
    /// The mover wins by playing `point`, within this many stones of both sides.
    Win {
        /// A legal, winning move.
        point: Point,
        /// The length of the win.
        stones: u8,
    },
    /// The mover loses within this many stones, whatever they play; 0 if they have lost.
    Loss {
        /// The length of the loss.
        stones: u8,
    },
    /// The board is full.
    Draw,
    /// Every move but these legal ones loses to the next stone.
    Forced(ArrayVec<Point, 3>),
    /// Every move but the [`defences`](Position::defences) loses within four stones.
    Threatened,
    /// None of the above is evident.
    Quiet,
}

/// A board that can be searched. Lists of points are appended to, and may hold illegal ones.
pub trait Position: Clone + Send {
    /// Whose turn it is.
    fn to_move(&self) -> Color;

    /// A hash of the stones, the side to move, the rule set and the size.
    fn key(&self) -> u64;

    /// What the key would be after a stone on this point.
    fn key_after(&self, point: Point) -> u64;

    /// Whether the point is empty, and neither a foul nor banned for the mover.
    fn is_legal(&mut self, point: Point) -> bool;

    /// Whether the rules let the mover pass while other moves are legal.
    fn allows_pass(&self) -> bool;

    /// Plays a legal point, or hands the turn over whether or not the rules allow that.
    fn play(&mut self, played: Move);

    /// Takes back the last move, which must be this one.
    fn undo(&mut self, played: Move);

    /// Reads the threats on the board.
    fn outlook(&mut self) -> Outlook;

    /// In a [`Threatened`](Outlook::Threatened) position, the moves that may hold.
    fn defences(&self, points: &mut Vec<Point>);

    /// The empty points near a stone, where nearly every good move lies.
    fn near_points(&self, points: &mut Vec<Point>);

    /// All other empty points.
    fn far_points(&self, points: &mut Vec<Point>);

    /// The forcing moves that can lead to another, and that build on `previous` if it is given.
    fn attacks(&self, previous: Option<Point>, points: &mut Vec<Point>);

    /// Whether the mover's stone here would threaten to win with the next.
    fn is_forcing(&self, point: Point) -> bool;

    /// A point on which the opponent threatens to win soonest, if there is one.
    fn threat(&self) -> Option<Point>;

    /// The logit of the mover's expected result, times [`LOGIT`].
    fn evaluate(&mut self) -> i32;

    /// For each of these empty points, the logit that it is the best move, times [`LOGIT`].
    fn policy(&mut self, points: &[Point], logits: &mut [i32]);
}
