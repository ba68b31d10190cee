//! A game's rules of conduct.

mod remote;

use std::time::Duration;

use narabe_rules::{Action, Color, Game, IllegalMove, Seat, Status};

use crate::state::Undone;
use crate::{Clock, Decision, Ending, Occupant, State};

/// What a fallen flag gets when it is taken back, to make the next move in.
const GRACE: Duration = Duration::from_secs(15);

/// Something that has happened in a session.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// An action, and the colour that was to move.
    Played(Action, Color),
    /// The last action was taken back.
    TakenBack(Action),
    /// A seat offers a draw.
    DrawOffered(Seat),
    /// The game is over.
    Ended(Ending),
    /// Its end was taken back.
    Reopened,
}

/// Why a session does not do what it is asked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    /// The referee refuses, or the game is over.
    #[error(transparent)]
    Illegal(#[from] IllegalMove),
    /// The other seat must act.
    #[error("it is the other player's turn")]
    OutOfTurn,
    /// No person has acted.
    #[error("there is nothing to take back")]
    NothingToUndo,
    /// Nothing was taken back since the last action.
    #[error("there is nothing to redo")]
    NothingToRedo,
    /// The other seat has made no such offer, or it has lapsed.
    #[error("there is no such offer to answer")]
    NoOffer,
}

/// A game in play. Each call that takes the time first charges the running clock, so a flag falls
/// before anything that comes too late.
///
/// The clocks start with the first action, or with [`resume`](Self::resume).
#[derive(Clone)]
pub struct Session {
    game: Game,
    state: State,
    events: Vec<Event>,
}

impl Session {
    /// Starts or goes on from a game, with a new state or a stored one.
    pub fn new(game: Game, mut state: State) -> Session {
        state.furthest = state.furthest.max(game.actions().count());
        Session { game, state, events: vec![] }
    }

    /// The position and its actions.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// What must be stored beside the game.
    pub fn state(&self) -> &State {
        &self.state
    }

    /// What has happened since this was last called, in order.
    pub fn take_events(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.events)
    }

    /// Why the game is over, if it is.
    pub fn ending(&self) -> Option<Ending> {
        self.state.decision.map(Ending::Decided).or(self.game.end().map(Ending::OnBoard))
    }

    /// The result so far.
    pub fn status(&self) -> Status {
        self.ending().map_or(Status::Ongoing, Ending::status)
    }

    /// Who has a seat.
    pub fn occupant(&self, seat: Seat) -> Occupant {
        self.state.occupants[seat.index()]
    }

    /// Gives the seats to others. The clocks stay with the seats.
    pub fn reseat(&mut self, occupants: [Occupant; 2]) {
        self.state.occupants = occupants;
        self.state.undone.clear();
    }

    /// The first seat that an engine has.
    pub fn engine_seat(&self) -> Option<Seat> {
        [Seat::A, Seat::B].into_iter().find(|&seat| self.occupant(seat) == Occupant::Engine)
    }

    /// Whether the game waits for an engine.
    pub fn is_engines_turn(&self) -> bool {
        self.ending().is_none() && self.occupant(self.game.actor()) == Occupant::Engine
    }

    /// The seat of whoever is at a shared screen: the one to act, unless that is an engine's.
    pub fn person(&self) -> Seat {
        let actor = self.game.actor();
        if self.occupant(actor) == Occupant::Person { actor } else { !actor }
    }

    /// A seat's clock, as it was last read.
    pub fn clock(&self, seat: Seat) -> Option<&Clock> {
        self.state.clocks.as_ref().map(|clocks| &clocks[seat.index()])
    }

    /// The seat whose clock runs.
    pub fn running(&self) -> Option<Seat> {
        self.state.read_at.map(|_| self.game.actor())
    }

    /// The seat whose offer of a draw stands.
    pub fn draw_offer(&self) -> Option<Seat> {
        [Seat::A, Seat::B].into_iter().find(|seat| self.state.offers_draw[seat.index()])
    }

    /// Charges the running clock up to now. Its flag may fall.
    pub fn advance(&mut self, now: Duration) {
        let Some(read_at) = self.state.read_at else { return };
        let actor = self.game.actor();
        self.state.read_at = Some(now);
        let charged = self.state.lag.deduct(now.saturating_sub(read_at));
        if self.state.clock_mut(actor).is_some_and(|clock| !clock.spend(charged)) {
            self.decide(Decision::Time(self.color(actor)));
        }
    }

    /// Stops the clocks, for a wait that is no player's fault.
    pub fn pause(&mut self, now: Duration) {
        self.advance(now);
        self.state.read_at = None;
    }

    /// Starts the clock of the player who must act, unless it runs or the game is over.
    pub fn resume(&mut self, now: Duration) {
        if self.ending().is_none() && self.state.clocks.is_some() {
            self.state.read_at.get_or_insert(now);
        }
    }

    /// Whether any action has been played, even if all were taken back.
    pub fn has_begun(&self) -> bool {
        self.state.furthest > 0
    }

    /// Plays one action of a seat. It declines the other seat's offer of a draw.
    pub fn play(&mut self, seat: Seat, action: Action, now: Duration) -> Result<(), Refusal> {
        self.check_ongoing(now)?;
        if seat != self.game.actor() {
            return Err(Refusal::OutOfTurn);
        }
        self.apply(action, now)?;
        self.state.undone.clear();
        Ok(())
    }

    /// Gives the game up, on either seat's turn.
    pub fn resign(&mut self, seat: Seat, now: Duration) -> Result<(), Refusal> {
        self.check_ongoing(now)?;
        self.decide(Decision::Resignation(self.color(seat)));
        Ok(())
    }

    /// Offers a draw, or accepts the other seat's offer.
    pub fn offer_draw(&mut self, seat: Seat, now: Duration) -> Result<(), Refusal> {
        self.check_ongoing(now)?;
        if self.draw_offer() == Some(!seat) {
            self.decide(Decision::Agreement);
        } else {
            self.state.offers_draw[seat.index()] = true;
            self.events.push(Event::DrawOffered(seat));
        }
        Ok(())
    }

    /// At a shared screen: the [`person`](Self::person) offers a draw, or the friend accepts it.
    pub fn offer_or_accept_draw(&mut self, now: Duration) -> Result<(), Refusal> {
        let asked = self.draw_offer().map(|offering| !offering);
        let friend = asked.filter(|&seat| self.occupant(seat) == Occupant::Person);
        self.offer_draw(friend.unwrap_or(self.person()), now)
    }

    /// Whether [`undo`](Self::undo) has anything to take back.
    pub fn may_undo(&self) -> bool {
        self.state.decision.is_some() || self.actions_to_undo().is_some()
    }

    /// Takes back a resignation, a fallen flag or an agreed draw, and nothing else. Without one, it
    /// takes back a person's last action and all since. No time that was used comes back.
    pub fn undo(&mut self, now: Duration) -> Result<(), Refusal> {
        self.advance(now);
        if !self.may_undo() {
            return Err(Refusal::NothingToUndo);
        }
        self.events.extend(self.ending().map(|_| Event::Reopened));
        let undone = match self.state.decision.take() {
            Some(decision) => {
                if let Decision::Time(color) = decision
                    && let Some(clock) = self.state.clock_mut(self.game.seat(color))
                {
                    clock.top_up(GRACE);
                }
                Undone::Decision(decision)
            }
            None => {
                let count = self.actions_to_undo().unwrap_or(0);
                let mut actions: Vec<Action> = (0..count).map_while(|_| self.game.undo()).collect();
                self.events.extend(actions.iter().copied().map(Event::TakenBack));
                actions.reverse();
                Undone::Actions(actions)
            }
        };
        self.state.undone.push(undone);
        self.state.offers_draw = [false; 2];
        self.resume(now);
        Ok(())
    }

    /// Whether [`redo`](Self::redo) has anything to restore.
    pub fn may_redo(&self) -> bool {
        !self.state.undone.is_empty()
    }

    /// Restores what the last take-back took.
    pub fn redo(&mut self, now: Duration) -> Result<(), Refusal> {
        self.check_ongoing(now)?;
        match self.state.undone.pop().ok_or(Refusal::NothingToRedo)? {
            Undone::Actions(actions) => {
                actions.into_iter().try_for_each(|action| self.apply(action, now))?
            }
            Undone::Decision(decision) => {
                if let Decision::Time(color) = decision
                    && let Some(clock) = self.state.clock_mut(self.game.seat(color))
                {
                    clock.spend(Duration::MAX);
                }
                self.decide(decision);
            }
        }
        Ok(())
    }

    fn check_ongoing(&mut self, now: Duration) -> Result<(), IllegalMove> {
        self.advance(now);
        self.ending().map_or(Ok(()), |_| Err(IllegalMove::GameOver))
    }

    fn apply(&mut self, action: Action, now: Duration) -> Result<(), IllegalMove> {
        let actor = self.game.actor();
        let color = self.game.to_move();
        self.game.play(action)?;
        self.events.push(Event::Played(action, color));
        self.state.offers_draw[(!actor).index()] = false;
        self.state.offers_take_back = [false; 2];
        self.state.lag.start_move();
        let count = self.game.actions().count();
        let earns_increment =
            count > self.state.furthest && self.running().is_some() && self.game.actor() != actor;
        self.state.furthest = self.state.furthest.max(count);
        if let Some(clock) = self.state.clock_mut(actor) {
            clock.start_move();
            if earns_increment {
                clock.add_increment();
            }
        }
        match self.game.end() {
            Some(end) => self.end(Ending::OnBoard(end)),
            None => self.resume(now),
        }
        Ok(())
    }

    fn decide(&mut self, decision: Decision) {
        // What was taken back before it cannot follow it.
        self.state.undone.clear();
        self.state.decision = Some(decision);
        self.end(Ending::Decided(decision));
    }

    fn end(&mut self, ending: Ending) {
        self.state.read_at = None;
        self.state.offers_draw = [false; 2];
        self.state.offers_take_back = [false; 2];
        self.events.push(Event::Ended(ending));
    }

    /// Back to before a person's last action.
    fn actions_to_undo(&self) -> Option<usize> {
        let mut game = self.game.clone();
        let mut actors = std::iter::from_fn(|| game.undo().map(|_| game.actor()));
        actors.position(|actor| self.occupant(actor) == Occupant::Person).map(|at| at + 1)
    }

    fn color(&self, seat: Seat) -> Color {
        if self.game.seat(Color::Black) == seat { Color::Black } else { Color::White }
    }
}
