//! A game: its state, and what can be asked of it.

mod count;
mod play;
mod set_up;
mod suppose;

use arrayvec::ArrayVec;

pub use set_up::{IllegalSetup, Standing};

use crate::capture::Captures;
use crate::opening::{Progress, Stage};
use crate::stone::Turn;
use crate::{
    Action, BadProtocol, Board, Color, End, Handicap, Move, Opening, Point, RuleSet, Seat, Size,
    Status, Task,
};

/// Every point can be played, and again where pairs were captured.
const MAX_STONES: usize = Size::MAX_SIDE * Size::MAX_SIDE + 4 * RuleSet::PAIRS_TO_WIN;
/// Every stone may be followed by a pass, and two more passes end the game.
const MAX_MOVES: usize = 2 * MAX_STONES + 2;
/// An opening offers at most half the points, and has a few other steps.
const MAX_ACTIONS: usize = MAX_MOVES + MAX_STONES / 2;

/// A position, the actions that led to it, and the rules that judge it.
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
    turn: Turn,
    progress: Progress,
    moves: ArrayVec<Move, MAX_MOVES>,
    /// Boxed, so that a game is small enough to keep on the stack.
    history: Box<ArrayVec<UndoRecord, MAX_ACTIONS>>,
}

/// An action, and what it takes to undo it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct UndoRecord {
    action: Action,
    turn: Turn,
    progress: Progress,
    captures: Captures,
}

impl Game {
    /// The empty board, for free play.
    pub fn new(rules: RuleSet) -> Game {
        Game {
            rules,
            board: Board::new(rules.size()),
            turn: Turn::first(&rules),
            progress: Progress::new(Opening::NONE),
            moves: ArrayVec::new(),
            history: Box::default(),
        }
    }

    /// The empty board, for an opening protocol that suits the rules.
    pub fn with_opening(rules: RuleSet, opening: Opening) -> Result<Game, BadProtocol> {
        opening.check(&rules)?;
        Ok(Game { progress: Progress::new(opening), ..Game::new(rules) })
    }

    /// Drops what is left of the opening protocol: the side to move plays on freely.
    pub fn end_opening(&mut self) {
        self.progress = self.progress.finished();
    }

    /// The rules in force.
    pub fn rules(&self) -> &RuleSet {
        &self.rules
    }

    /// The protocol that the game began with.
    pub fn opening(&self) -> Opening {
        self.progress.opening
    }

    /// The stones.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The colour of the next stone, or what it would be if the game went on.
    pub fn to_move(&self) -> Color {
        self.turn.to_move
    }

    /// The stones that the turn still has, the next one included.
    pub fn stones_left(&self) -> usize {
        self.turn.stones_left.into()
    }

    /// The pairs that a colour has captured.
    pub fn pairs(&self, taken_by: Color) -> usize {
        self.turn.pairs[taken_by.index()].into()
    }

    /// Whether the opponent has a five, which the side to move can and must break.
    pub fn must_break_five(&self) -> bool {
        self.turn.must_break
    }

    /// Where the game stands with `+handicap`.
    pub fn handicap(&self) -> Handicap {
        self.turn.handicap
    }

    /// Whether the game goes on, and its result.
    pub fn status(&self) -> Status {
        self.turn.end.map_or(Status::Ongoing, End::status)
    }

    /// How the game ended, if it has.
    pub fn end(&self) -> Option<End> {
        self.turn.end
    }

    /// The stones of the row that has won, if one has.
    pub fn winning_row(&self) -> impl Iterator<Item = Point> {
        let winner = if let Some(End::Row(color)) = self.end() { Some(color) } else { None };
        winner
            .into_iter()
            .flat_map(|color| crate::row::winning_stones(&self.board, &self.rules, color))
    }

    /// Whether the opening protocol has steps to come.
    pub fn is_in_opening(&self) -> bool {
        self.progress.stage() != Stage::Over
    }

    /// The player who must act, if the game goes on.
    pub fn actor(&self) -> Seat {
        self.progress.actor(self.turn.to_move)
    }

    /// What they must do.
    pub fn task(&self) -> Task {
        self.progress.task(self.rules.size())
    }

    /// The player who holds a colour, for now.
    pub fn seat(&self, color: Color) -> Seat {
        self.progress.seat(color)
    }

    /// The number of 5th moves to offer, from when it is settled until one is kept.
    pub fn fifths(&self) -> Option<usize> {
        self.progress.fifths().map(usize::from)
    }

    /// The 5th moves that are on offer.
    pub fn offers(&self) -> impl Iterator<Item = Point> {
        let is_open = matches!(self.progress.stage(), Stage::Offer | Stage::Keep);
        self.actions().filter_map(move |action| match action {
            Action::Offer(point) if is_open => Some(point),
            _ => None,
        })
    }

    /// The stones and passes since the empty board or the set-up.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The same, with the steps of the opening protocol among them.
    pub fn actions(&self) -> impl DoubleEndedIterator<Item = Action> {
        self.history.iter().map(|entry| entry.action)
    }

    /// Every stone that was played, with its colour.
    pub fn stones_played(&self) -> impl DoubleEndedIterator<Item = (Point, Color)> {
        let stone =
            |entry: &UndoRecord| Some((entry.action.as_move()?.point()?, entry.turn.to_move));
        self.history.iter().filter_map(stone)
    }

    /// The stones that the last action captured.
    pub fn last_captures(&self) -> impl Iterator<Item = Point> {
        let captures =
            |entry: &UndoRecord| Some(entry.captures.stones(entry.action.as_move()?.point()?));
        self.history.last().and_then(captures).into_iter().flatten()
    }
}
