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
    Status, Symmetry, Task,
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
    ///
    /// ```
    /// # use narabe_rules::*;
    /// let game = Game::new(RuleSet::RENJU);
    /// assert_eq!((game.to_move(), game.status()), (Color::Black, Status::Ongoing));
    /// ```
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
    ///
    /// ```
    /// # use narabe_rules::*;
    /// let game = Game::with_opening(RuleSet::STANDARD, "pro".parse()?)?;
    /// assert!(game.legal_points().eq(parse_points("h8")?));
    /// assert!(Game::with_opening(RuleSet::CONNECT6, "pro".parse()?).is_err());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn with_opening(rules: RuleSet, opening: Opening) -> Result<Game, BadProtocol> {
        opening.check(&rules)?;
        Ok(Game { progress: Progress::new(opening), ..Game::new(rules) })
    }

    /// Drops what is left of the opening protocol: the side to move plays on freely.
    ///
    /// ```
    /// # use narabe_rules::*;
    /// let mut game = Game::with_opening(RuleSet::STANDARD, "pro".parse()?)?;
    /// game.end_opening();
    /// assert_eq!(game.legal_points().count(), 225);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn end_opening(&mut self) {
        self.progress = self.progress.finished();
    }

    /// The rules in force.
    ///
    /// ```
    /// # use narabe_rules::*;
    /// assert_eq!(Game::new("omok".parse()?).rules(), &RuleSet::OMOK);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn rules(&self) -> &RuleSet {
        &self.rules
    }

    /// The protocol that the game began with.
    ///
    /// ```
    /// # use narabe_rules::*;
    /// assert_eq!(Game::new(RuleSet::STANDARD).opening(), Opening::NONE);
    /// ```
    pub fn opening(&self) -> Opening {
        self.progress.opening
    }

    /// The stones.
    ///
    /// ```
    /// # use narabe_rules::*;
    /// let game = Game::parse(RuleSet::STANDARD, "h8")?;
    /// assert_eq!(game.board().get("h8".parse()?), Some(Color::Black));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The symmetries that leave its stones as they are. The first changes nothing.
    ///
    /// ```
    /// # use narabe_rules::*;
    /// assert_eq!(Game::parse(RuleSet::STANDARD, "h8 h9")?.symmetries().count(), 2);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn symmetries(&self) -> impl Iterator<Item = Symmetry> {
        let board = &self.board;
        Symmetry::of(&self.rules).filter(move |symmetry| {
            board.stones().all(|(at, color)| board.get(symmetry.apply(at)) == Some(color))
        })
    }

    /// The colour of the next stone, or what it would be if the game went on.
    ///
    /// ```
    /// # use narabe_rules::*;
    /// assert_eq!(Game::parse(RuleSet::STANDARD, "h8 h9")?.to_move(), Color::Black);
    /// assert_eq!(Game::parse(RuleSet::CONNECT6, "j10 j11")?.to_move(), Color::White);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn to_move(&self) -> Color {
        self.turn.to_move
    }

    /// The stones that the turn still has, the next one included.
    ///
    /// ```
    /// # use narabe_rules::*;
    /// assert_eq!(Game::parse(RuleSet::CONNECT6, "j10")?.stones_left(), 2);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn stones_left(&self) -> usize {
        self.turn.stones_left.into()
    }

    /// The pairs that a colour has captured.
    ///
    /// ```
    /// # use narabe_rules::*;
    /// let game = Game::parse(RuleSet::PENTE, "a1 b1 k10 c1 d1")?;
    /// assert_eq!((game.pairs(Color::Black), game.pairs(Color::White)), (1, 0));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn pairs(&self, taken_by: Color) -> usize {
        self.turn.pairs[taken_by.index()].into()
    }

    /// Whether the opponent has a five, which the side to move can and must break.
    ///
    /// ```
    /// # use narabe_rules::*;
    /// // White can capture c2 and c3.
    /// let game = Game::parse(RuleSet::NINUKI, "a2,b2,c2,d2,e2,c3/c1/w")?;
    /// assert!(game.must_break_five());
    /// assert!(game.legal_points().eq(parse_points("c4")?));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn must_break_five(&self) -> bool {
        self.turn.must_break
    }

    /// Where the game stands with `+handicap`.
    ///
    /// ```
    /// # use narabe_rules::*;
    /// let game = Game::parse("standard+handicap".parse()?, "f8 a1 g8 a2 h6 a3 h7 o1 h8")?;
    /// assert!(matches!(game.handicap(), Handicap::Due { .. }));
    /// assert_eq!(game.stones_left(), 2);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn handicap(&self) -> Handicap {
        self.turn.handicap
    }

    /// Whether the game goes on, and its result.
    ///
    /// ```
    /// # use narabe_rules::*;
    /// let game = Game::parse("mnk:3,3,3".parse()?, "a1 a2 b1 b2 c1")?;
    /// assert_eq!(game.status(), Status::Won(Color::Black));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn status(&self) -> Status {
        self.turn.end.map_or(Status::Ongoing, End::status)
    }

    /// How the game ended, if it has.
    ///
    /// ```
    /// # use narabe_rules::*;
    /// let game = Game::parse(RuleSet::RENJU, "f8 a1 g8 a2 h6 a3 h7 o1 h8")?;
    /// assert_eq!(game.end(), Some(End::Foul(Color::Black, Ban::DoubleThree)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn end(&self) -> Option<End> {
        self.turn.end
    }

    /// The stones of the row that has won, if one has.
    ///
    /// ```
    /// # use narabe_rules::*;
    /// let game = Game::parse("mnk:3,3,3".parse()?, "a1 a2 b1 b2 c1")?;
    /// assert!(game.winning_row().eq(parse_points("a1 b1 c1")?));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn winning_row(&self) -> impl Iterator<Item = Point> {
        let winner = if let Some(End::Row(color)) = self.end() { Some(color) } else { None };
        winner
            .into_iter()
            .flat_map(|color| crate::row::winning_stones(&self.board, &self.rules, color))
    }

    /// Whether the opening protocol has steps to come.
    ///
    /// ```
    /// # use narabe_rules::*;
    /// let mut game = Game::parse_with_opening(RuleSet::STANDARD, Opening::SWAP2, "h8 h9 j9")?;
    /// assert!(game.is_in_opening());
    /// game.play(Action::Choose(Color::White))?;
    /// assert!(!game.is_in_opening());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn is_in_opening(&self) -> bool {
        self.progress.stage() != Stage::Over
    }

    /// The player who must act, if the game goes on.
    ///
    /// ```
    /// # use narabe_rules::*;
    /// // In Swap2, A places White's first stone too.
    /// let game = Game::parse_with_opening(RuleSet::STANDARD, Opening::SWAP2, "h8")?;
    /// assert_eq!((game.actor(), game.to_move()), (Seat::A, Color::White));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn actor(&self) -> Seat {
        self.progress.actor(self.turn.to_move)
    }

    /// What they must do.
    ///
    /// ```
    /// # use narabe_rules::*;
    /// let game = Game::parse_with_opening(RuleSet::STANDARD, Opening::SWAP2, "h8 h9 j9")?;
    /// assert_eq!(game.task(), Task::Choose { or_add: 2, or_offer: 0 });
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn task(&self) -> Task {
        self.progress.task(self.rules.size())
    }

    /// The player who holds a colour, for now.
    ///
    /// ```
    /// # use narabe_rules::*;
    /// let game = Game::parse_with_opening(RuleSet::STANDARD, Opening::SWAP2, "h8 h9 j9 swap")?;
    /// assert_eq!(game.seat(Color::Black), Seat::B);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn seat(&self, color: Color) -> Seat {
        self.progress.seat(color)
    }

    /// The colour that a player holds, for now.
    ///
    /// ```
    /// # use narabe_rules::*;
    /// let game = Game::parse_with_opening(RuleSet::STANDARD, Opening::SWAP2, "h8 h9 j9 swap")?;
    /// assert_eq!(game.color_of(Seat::A), Color::White);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn color_of(&self, seat: Seat) -> Color {
        if self.seat(Color::Black) == seat { Color::Black } else { Color::White }
    }

    /// The number of 5th moves to offer, from when it is settled until one is kept.
    ///
    /// ```
    /// # use narabe_rules::*;
    /// let text = "h8 h9 h10 white i9 declare 3";
    /// let game = Game::parse_with_opening(RuleSet::RENJU, "soosyrv-8".parse()?, text)?;
    /// assert_eq!(game.fifths(), Some(3));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn fifths(&self) -> Option<usize> {
        self.progress.fifths().map(usize::from)
    }

    /// The 5th moves that are on offer.
    ///
    /// ```
    /// # use narabe_rules::*;
    /// let text = "h8 h9 h10 white i9 offer g7 g9";
    /// let game = Game::parse_with_opening(RuleSet::RENJU, "rif".parse()?, text)?;
    /// assert!(game.offers().eq(parse_points("g7 g9")?));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn offers(&self) -> impl Iterator<Item = Point> {
        let is_open = matches!(self.progress.stage(), Stage::Offer | Stage::Keep);
        self.actions().filter_map(move |action| match action {
            Action::Offer(point) if is_open => Some(point),
            _ => None,
        })
    }

    /// The stones and passes since the empty board or the set-up.
    ///
    /// ```
    /// # use narabe_rules::*;
    /// let game = Game::parse(RuleSet::RENJU, "h8 h9 h10 pass")?;
    /// assert_eq!(game.moves().last(), Some(&Move::Pass));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The same, with the steps of the opening protocol among them.
    ///
    /// ```
    /// # use narabe_rules::*;
    /// let game = Game::parse_with_opening(RuleSet::STANDARD, Opening::SWAP2, "h8 h9 j9 swap")?;
    /// assert_eq!(write_actions(game.actions()), "h8 h9 j9 black");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn actions(&self) -> impl DoubleEndedIterator<Item = Action> {
        self.history.iter().map(|entry| entry.action)
    }

    /// Every stone that was played, with its colour.
    ///
    /// ```
    /// # use narabe_rules::*;
    /// let game = Game::parse(RuleSet::CONNECT6, "j10 j11 k11")?;
    /// assert_eq!(game.stones_played().last(), Some(("k11".parse()?, Color::White)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn stones_played(&self) -> impl DoubleEndedIterator<Item = (Point, Color)> {
        let stone =
            |entry: &UndoRecord| Some((entry.action.as_move()?.point()?, entry.turn.to_move));
        self.history.iter().filter_map(stone)
    }

    /// The stones that the last action captured.
    ///
    /// ```
    /// # use narabe_rules::*;
    /// let game = Game::parse(RuleSet::PENTE, "a1 b1 k10 c1 d1")?;
    /// assert!(game.last_captures().eq(parse_points("c1 b1")?));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn last_captures(&self) -> impl Iterator<Item = Point> {
        let captures =
            |entry: &UndoRecord| Some(entry.captures.stones(entry.action.as_move()?.point()?));
        self.history.last().and_then(captures).into_iter().flatten()
    }
}
