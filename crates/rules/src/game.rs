use std::fmt;

use arrayvec::ArrayVec;

use crate::row::stone_wins;
use crate::{Ban, Board, Color, Point, RuleSet, Size, ban};

/// Every point may be followed by a pass, and two more passes end the game.
const MAX_MOVES: usize = 2 * Size::MAX_SIDE * Size::MAX_SIDE + 2;

/// One stone, or none.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Move {
    /// Put a stone on a point.
    Place(Point),
    /// Leave the board as it is.
    Pass,
}

impl Move {
    /// The point, unless this is a pass.
    #[inline]
    pub const fn point(self) -> Option<Point> {
        match self {
            Move::Place(point) => Some(point),
            Move::Pass => None,
        }
    }
}

impl From<Point> for Move {
    fn from(point: Point) -> Move {
        Move::Place(point)
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Move::Place(point) => point.fmt(f),
            Move::Pass => f.write_str("pass"),
        }
    }
}

/// Whether a game goes on, and how it ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// A player is to move.
    Ongoing,
    /// This colour made a winning row, or the other one a foul.
    Won(Color),
    /// The board is full, or both players passed.
    Draw,
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Status::Ongoing => f.write_str("ongoing"),
            Status::Won(color) => write!(f, "{color}-wins"),
            Status::Draw => f.write_str("draw"),
        }
    }
}

/// Why a move is refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum IllegalMove {
    /// The game has ended.
    #[error("the game is over")]
    GameOver,
    /// The point lies outside the board.
    #[error("the point is off the {0} board")]
    OffBoard(Size),
    /// A stone stands there.
    #[error("the point is taken")]
    Taken,
    /// The rule set refuses this shape.
    #[error("a {0} is not allowed")]
    Banned(Ban),
    /// The rule set has no passes, or none this early.
    #[error("a pass is not allowed here")]
    Pass,
}

/// Why stones cannot be set up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum IllegalSetup {
    /// One stone has no place.
    #[error("{1} stone {0}: {2}")]
    Stone(Point, Color, IllegalMove),
    /// No game could get there, and none could say who won.
    #[error("both colours have a winning row")]
    TwoWinners,
}

/// A position, the moves that led to it, and the rules that judge it.
///
/// ```
/// use narabe_rules::{Ban, Game, RuleSet};
///
/// let game = Game::parse(RuleSet::RENJU, "f8 a1 g8 a2 h6 a3 h7 o1")?;
/// assert_eq!(game.ban("h8".parse()?), Some(Ban::DoubleThree));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    rules: RuleSet,
    board: Board,
    to_move: Color,
    status: Status,
    moves: ArrayVec<Move, MAX_MOVES>,
}

impl Game {
    /// The empty board, Black to move.
    pub fn new(rules: RuleSet) -> Game {
        Game {
            rules,
            board: Board::new(rules.size()),
            to_move: Color::Black,
            status: Status::Ongoing,
            moves: ArrayVec::new(),
        }
    }

    /// A game that starts from these stones. They are no moves, so they break no ban.
    pub fn set_up(
        rules: RuleSet,
        stones: impl IntoIterator<Item = (Point, Color)>,
        to_move: Color,
    ) -> Result<Game, IllegalSetup> {
        let mut game = Game { to_move, ..Game::new(rules) };
        for (point, color) in stones {
            game.check_empty(point).map_err(|cause| IllegalSetup::Stone(point, color, cause))?;
            game.board.put(point, color);
        }
        let has_won = |player| {
            let mut stones = game.board.stones();
            stones.any(|(at, color)| color == player && stone_wins(&game.board, &rules, at, color))
        };
        game.status = match Color::ALL.map(has_won) {
            [true, true] => return Err(IllegalSetup::TwoWinners),
            [true, false] => Status::Won(Color::Black),
            [false, true] => Status::Won(Color::White),
            [false, false] if game.board.is_full() => Status::Draw,
            [false, false] => Status::Ongoing,
        };
        Ok(game)
    }

    /// The rules in force.
    pub fn rules(&self) -> &RuleSet {
        &self.rules
    }

    /// The stones.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// Whose turn it is, or would be if the game went on.
    pub fn to_move(&self) -> Color {
        self.to_move
    }

    /// Whether the game goes on, and how it ended.
    pub fn status(&self) -> Status {
        self.status
    }

    /// The moves played since the empty board or the set-up.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// Plays a move. A foul is played, and loses; a refused move changes nothing.
    pub fn play(&mut self, played: impl Into<Move>) -> Result<(), IllegalMove> {
        let played = played.into();
        if self.status != Status::Ongoing {
            return Err(IllegalMove::GameOver);
        }
        self.status = match played {
            Move::Place(point) => self.place(point)?,
            Move::Pass if !self.may_pass() => return Err(IllegalMove::Pass),
            Move::Pass if self.moves.last() == Some(&Move::Pass) => Status::Draw,
            Move::Pass => Status::Ongoing,
        };
        self.moves.push(played);
        self.to_move = !self.to_move;
        Ok(())
    }

    /// Takes back the last move, if there is one.
    pub fn undo(&mut self) -> Option<Move> {
        let undone = self.moves.pop()?;
        if let Move::Place(point) = undone {
            self.board.lift(point);
        }
        self.to_move = !self.to_move;
        self.status = Status::Ongoing;
        Some(undone)
    }

    /// Why the side to move must keep off this empty point, if it must.
    pub fn ban(&self, point: Point) -> Option<Ban> {
        if self.status != Status::Ongoing || !self.board.is_empty_at(point) {
            return None;
        }
        self.ban_on(&mut self.board.clone(), point)
    }

    /// The points that are allowed and not banned; none once the game is over.
    pub fn legal_points(&self) -> impl Iterator<Item = Point> {
        let mut scratch = self.board.clone();
        self.board.empty_points().filter(move |&point| {
            self.status == Status::Ongoing && self.ban_on(&mut scratch, point).is_none()
        })
    }

    /// How many sequences of exactly `depth` legal stones can follow.
    pub fn count_sequences(&mut self, depth: usize) -> u64 {
        match depth {
            0 => 1,
            1 => self.legal_points().count() as u64,
            _ if depth > self.board.size().area() - self.board.stone_count() => 0,
            _ => {
                let points: Vec<Point> = self.legal_points().collect();
                let count_after = |point| {
                    self.play(point).expect("a legal point can be played");
                    let count = self.count_sequences(depth - 1);
                    self.undo();
                    count
                };
                points.into_iter().map(count_after).sum()
            }
        }
    }

    fn may_pass(&self) -> bool {
        self.rules.allows_pass(self.board.stone_count()) || self.legal_points().next().is_none()
    }

    fn check_empty(&self, point: Point) -> Result<(), IllegalMove> {
        if !self.board.size().contains(point) {
            Err(IllegalMove::OffBoard(self.board.size()))
        } else if self.board.get(point).is_some() {
            Err(IllegalMove::Taken)
        } else {
            Ok(())
        }
    }

    fn place(&mut self, point: Point) -> Result<Status, IllegalMove> {
        self.check_empty(point)?;
        let (board, rules, color) = (&mut self.board, &self.rules, self.to_move);
        board.put(point, color);
        if stone_wins(board, rules, point, color) {
            Ok(Status::Won(color))
        } else if let Some(ban) = ban::refusal(board, rules, point, color) {
            board.lift(point);
            Err(IllegalMove::Banned(ban))
        } else if ban::foul(board, rules, point, color).is_some() {
            Ok(Status::Won(!color))
        } else if board.is_full() {
            Ok(Status::Draw)
        } else {
            Ok(Status::Ongoing)
        }
    }

    fn ban_on(&self, scratch: &mut Board, point: Point) -> Option<Ban> {
        let (rules, color) = (&self.rules, self.to_move);
        scratch.with_stone(point, color, |board| {
            ban::foul(board, rules, point, color)
                .or_else(|| ban::refusal(board, rules, point, color))
                .filter(|_| !stone_wins(board, rules, point, color))
        })
    }
}
