//! Which actions are legal; playing them, and taking them back.

use super::{Game, UndoRecord};
use crate::capture::{self, Captures};
use crate::opening::{Progress, Stage};
use crate::row::stone_wins;
use crate::stone::Turn;
use crate::{Action, Ban, Board, Color, End, IllegalMove, Move, Point, Status, Symmetry, Task};

impl Game {
    /// Plays a move, or takes a step of the opening. A foul is played, and loses; what is refused
    /// changes nothing.
    ///
    /// ```
    /// # use narabe_rules::*;
    /// let mut game = Game::new(RuleSet::STANDARD);
    /// let h8: Point = "h8".parse()?;
    /// game.play(h8)?;
    /// assert_eq!(game.play(h8), Err(IllegalMove::Taken));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn play(&mut self, action: impl Into<Action>) -> Result<(), IllegalMove> {
        match action.into() {
            Action::Move(Move::Place(point)) if self.end().is_none() && !self.is_in_opening() => {
                self.place(point)
            }
            action => self.take(action),
        }
    }

    /// A stone in free play, as nearly every move of a proof is. It needs no copy of the board.
    fn place(&mut self, point: Point) -> Result<(), IllegalMove> {
        self.check_place(point)?;
        let Game { turn, progress, .. } = *self;
        self.turn = turn.after_stone(&mut self.board, &self.rules, point)?;
        let captures = capture::make(&mut self.board, &self.rules, point, turn.to_move);
        self.history.push(UndoRecord { action: point.into(), turn, progress, captures });
        self.moves.push(point.into());
        Ok(())
    }

    fn take(&mut self, action: Action) -> Result<(), IllegalMove> {
        let color = self.turn.to_move;
        let (turn, progress) = self.after(&mut self.board.clone(), action)?;
        let captures = match action.as_move().and_then(Move::point) {
            None => Captures::default(),
            Some(point) if self.is_setting_up() => {
                self.board.put(point, color);
                Captures::default()
            }
            Some(point) => capture::make(&mut self.board, &self.rules, point, color),
        };
        self.history.push(UndoRecord {
            action,
            turn: self.turn,
            progress: self.progress,
            captures,
        });
        self.moves.extend(action.as_move());
        (self.turn, self.progress) = (turn, progress);
        Ok(())
    }

    /// Takes back the last action, if there is one, and puts back what it captured.
    ///
    /// ```
    /// # use narabe_rules::*;
    /// let mut game = Game::parse(RuleSet::STANDARD, "h8")?;
    /// assert_eq!(game.undo(), Some("h8".parse()?));
    /// assert_eq!(game.undo(), None);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn undo(&mut self) -> Option<Action> {
        let UndoRecord { action, turn, progress, captures } = self.history.pop()?;
        if let Some(Move::Place(point)) = action.as_move().and_then(|_| self.moves.pop()) {
            capture::unmake(&mut self.board, point, turn.to_move, captures);
        }
        (self.turn, self.progress) = (turn, progress);
        Some(action)
    }

    /// Why an action would be refused.
    ///
    /// ```
    /// # use narabe_rules::*;
    /// let game = Game::parse(RuleSet::OMOK, "f8 a1 g8 a2 h6 a3 h7 o1")?;
    /// let h8: Point = "h8".parse()?;
    /// assert_eq!(game.check(h8), Err(IllegalMove::Banned(Ban::DoubleThree)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn check(&self, action: impl Into<Action>) -> Result<(), IllegalMove> {
        self.after(&mut self.board.clone(), action.into()).map(drop)
    }

    /// Why the side to move must keep off a point that it could otherwise play.
    ///
    /// ```
    /// # use narabe_rules::*;
    /// let game = Game::parse(RuleSet::RENJU, "c8,d8,e8,g8,h8//b")?;
    /// assert_eq!(game.ban("f8".parse()?), Some(Ban::Overline));
    /// assert_eq!(game.ban("a1".parse()?), None);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn ban(&self, point: Point) -> Option<Ban> {
        match self.after(&mut self.board.clone(), point.into()) {
            Err(IllegalMove::Banned(ban)) | Ok((Turn { end: Some(End::Foul(_, ban)), .. }, _)) => {
                Some(ban)
            }
            _ => None,
        }
    }

    /// The points that can be played, offered or kept, whichever is due, and are not banned.
    ///
    /// ```
    /// # use narabe_rules::*;
    /// let game = Game::parse(RuleSet::CONNECT4, "d1")?;
    /// assert!(game.legal_points().eq(parse_points("a1 b1 c1 e1 f1 g1 d2")?));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn legal_points(&self) -> impl Iterator<Item = Point> {
        let mut scratch = self.board.clone();
        self.board.empty_points().filter(move |&point| {
            let next = self.after(&mut scratch, self.action_on(point));
            next.is_ok_and(|(turn, _)| !matches!(turn.end, Some(End::Foul(..))))
        })
    }

    /// All that can be played and is no foul: steps of the opening protocol, and points. A pass is
    /// listed only if nothing else is legal.
    ///
    /// ```
    /// # use narabe_rules::*;
    /// let game = Game::parse_with_opening(RuleSet::STANDARD, Opening::SWAP2, "h8 h9 j10")?;
    /// assert_eq!(game.legal_actions()[..2], Color::ALL.map(Action::Choose));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn legal_actions(&self) -> Vec<Action> {
        let mut actions = match self.task() {
            Task::Choose { .. } => {
                [Color::ALL.map(Action::Choose).into(), vec![Action::Add]].concat()
            }
            Task::Declare { most } => (1..=most).map(Action::Declare).collect(),
            _ => vec![],
        };
        if matches!(self.task(), Task::Choose { or_offer: 1.., .. }) {
            actions.extend(self.board.empty_points().map(Action::Offer));
        }
        actions.retain(|&step| self.check(step).is_ok());
        actions.extend(self.legal_points().map(|point| self.action_on(point)));
        if actions.is_empty() && self.check(Move::Pass).is_ok() {
            actions.push(Move::Pass.into());
        }
        actions
    }

    /// The result for the side to move, if the game is over: 1 for a win, 0.5 for a draw, 0 for a loss.
    ///
    /// ```
    /// # use narabe_rules::*;
    /// let game = Game::parse("mnk:3,3,3".parse()?, "a1 b1 a2 b2 a3")?;
    /// assert_eq!(game.result_for_mover(), Some(0.0));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn result_for_mover(&self) -> Option<f64> {
        match self.status() {
            Status::Ongoing => None,
            Status::Won(winner) => Some(f64::from(winner == self.to_move())),
            Status::Draw => Some(0.5),
        }
    }

    /// What choosing a point means now: a stone, an offer, or the offer to keep.
    ///
    /// ```
    /// # use narabe_rules::*;
    /// let game = Game::parse_with_opening(RuleSet::RENJU, "rif".parse()?, "h8 h9 h10 white i9")?;
    /// let g7: Point = "g7".parse()?;
    /// assert_eq!(game.action_on(g7), Action::Offer(g7));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn action_on(&self, point: Point) -> Action {
        match self.progress.stage() {
            Stage::Offer => Action::Offer(point),
            Stage::Keep => Action::Keep(point),
            _ => point.into(),
        }
    }

    fn is_setting_up(&self) -> bool {
        matches!(self.progress.stage(), Stage::SetUp | Stage::Added)
    }

    /// The turn and the opening's progress after an action. `board` is a scratch copy of the game's.
    fn after(&self, board: &mut Board, action: Action) -> Result<(Turn, Progress), IllegalMove> {
        if self.turn.end.is_some() {
            return Err(IllegalMove::GameOver);
        }
        let rules = &self.rules;
        let mut turn = self.turn;
        let progress = self.progress.implied_by(action, turn.to_move);
        let next = progress.after(action, turn.to_move);
        match (progress.task(rules.size()), action) {
            (Task::Play(zone) | Task::Propose(zone), Action::Move(Move::Place(point))) => {
                self.check_place(point)?;
                if !zone.contains(point, rules.size()) {
                    return Err(IllegalMove::OutOfZone(zone));
                } else if self.is_setting_up() {
                    return Ok(self.after_set_up_stone(board, point, next));
                }
                turn = turn.after_stone(board, rules, point)?;
            }
            (task, Action::Move(Move::Pass)) => {
                let may_choose = !self.is_in_opening() && rules.allows_pass(board.stone_count());
                if !may_choose
                    && (!matches!(task, Task::Play(_)) || self.legal_points().next().is_some())
                {
                    return Err(IllegalMove::Pass);
                }
                turn = turn.next_turn(rules);
                turn.end = (self.moves.last() == Some(&Move::Pass)).then_some(End::Passes);
            }
            (Task::Offer { .. }, Action::Offer(point)) => self.check_offer(point)?,
            (Task::Keep, Action::Keep(point)) => {
                self.offers().find(|&offer| offer == point).ok_or(IllegalMove::NotOffered)?;
                turn = turn.after_stone(board, rules, point)?;
            }
            (Task::Choose { .. }, Action::Choose(_))
            | (Task::Choose { or_add: 1.., .. }, Action::Add) => {}
            (Task::Declare { most }, Action::Declare(number)) if (1..=most).contains(&number) => {}
            _ => return Err(IllegalMove::OutOfStep(self.task())),
        }
        Ok((turn, next))
    }

    /// A stone of a set-up captures nothing and breaks no ban. If it makes a row, the game ends,
    /// and the other player gets the winning colour.
    fn after_set_up_stone(
        &self,
        board: &mut Board,
        point: Point,
        next: Progress,
    ) -> (Turn, Progress) {
        let rules = &self.rules;
        let color = self.turn.to_move;
        let mut turn = Turn { to_move: next.next_set_up_color(), ..self.turn };
        turn.stones_left =
            if turn.to_move == color { turn.stones_left.max(2) - 1 } else { rules.turn_stones };
        if board.with_stone(point, color, |board| stone_wins(board, rules, point, color)) {
            return (Turn { end: Some(End::Row(color)), ..turn }, next.given(color, !self.actor()));
        }
        (turn, next)
    }

    #[inline]
    pub(super) fn check_empty(&self, point: Point) -> Result<(), IllegalMove> {
        if self.board.is_empty_at(point) {
            Ok(())
        } else if self.board.size().contains(point) {
            Err(IllegalMove::Taken)
        } else {
            Err(IllegalMove::OffBoard(self.board.size()))
        }
    }

    pub(super) fn is_unsupported(&self, point: Point) -> bool {
        let below = || point.step(crate::Direction::Up, -1);
        self.rules.has_gravity() && below().is_some_and(|below| self.board.is_empty_at(below))
    }

    #[inline]
    fn check_place(&self, point: Point) -> Result<(), IllegalMove> {
        self.check_empty(point)?;
        if self.is_unsupported(point) { Err(IllegalMove::InTheAir) } else { Ok(()) }
    }

    fn check_offer(&self, point: Point) -> Result<(), IllegalMove> {
        self.check_place(point)?;
        let is_symmetric = |&offer: &Point| {
            let with_offer = |at| if at == offer { Some(Color::Black) } else { self.board.get(at) };
            Symmetry::all(self.board.size()).any(|symmetry| {
                let mut stones = [(point, Color::Black)].into_iter().chain(self.board.stones());
                stones.all(|(at, color)| with_offer(symmetry.apply(at)) == Some(color))
            })
        };
        match self.offers().find(is_symmetric) {
            None => Ok(()),
            Some(offer) if offer == point => Err(IllegalMove::OfferedTwice),
            Some(offer) => Err(IllegalMove::Symmetric(offer)),
        }
    }
}
