//! What two people at different screens need: each offer waits for the other's consent.

use std::time::Duration;

use narabe_rules::Seat;

use super::{Event, Refusal, Session};

impl Session {
    /// The last moment at which the running clock's flag still stands.
    pub fn deadline(&self) -> Option<Duration> {
        let allowance = self.clock(self.running()?)?.allowance();
        self.state.read_at?.checked_add(self.state.lag.left)?.checked_add(allowance)
    }

    /// Whether the game may still be called off without a result: until both seats have acted.
    pub fn may_abort(&self) -> bool {
        self.ending().is_none() && self.actions_since(Seat::B).is_none()
    }

    /// Accepts the other seat's offer of a draw.
    pub fn accept_draw(&mut self, seat: Seat, now: Duration) -> Result<(), Refusal> {
        self.check_offer(self.draw_offer(), seat, now)?;
        self.offer_draw(seat, now)
    }

    /// Declines the other seat's offer of a draw.
    pub fn decline_draw(&mut self, seat: Seat, now: Duration) -> Result<(), Refusal> {
        self.check_offer(self.draw_offer(), seat, now)?;
        self.state.offers_draw = [false; 2];
        Ok(())
    }

    /// The seat that asks for a take-back.
    pub fn take_back_offer(&self) -> Option<Seat> {
        [Seat::A, Seat::B].into_iter().find(|seat| self.state.offers_take_back[seat.index()])
    }

    /// Whether a seat has an action to ask back.
    pub fn may_take_back(&self, seat: Seat) -> bool {
        self.ending().is_none() && self.actions_since(seat).is_some()
    }

    /// Asks for the seat's last action back, with all since. It replaces the other seat's request,
    /// which is for another position, and it lapses with the next action.
    pub fn offer_take_back(&mut self, seat: Seat, now: Duration) -> Result<(), Refusal> {
        self.check_ongoing(now)?;
        self.actions_since(seat).ok_or(Refusal::NothingToUndo)?;
        self.state.offers_take_back = [Seat::A, Seat::B].map(|each| each == seat);
        Ok(())
    }

    /// Grants the other seat's request. No time that was used comes back.
    pub fn accept_take_back(&mut self, seat: Seat, now: Duration) -> Result<(), Refusal> {
        self.check_offer(self.take_back_offer(), seat, now)?;
        let count = self.actions_since(!seat).ok_or(Refusal::NothingToUndo)?;
        self.events.extend((0..count).map_while(|_| self.game.undo()).map(Event::TakenBack));
        self.state.undone.clear();
        self.state.offers_draw = [false; 2];
        self.state.offers_take_back = [false; 2];
        self.state.lag.start_move();
        Ok(())
    }

    /// Refuses the other seat's request.
    pub fn decline_take_back(&mut self, seat: Seat, now: Duration) -> Result<(), Refusal> {
        self.check_offer(self.take_back_offer(), seat, now)?;
        self.state.offers_take_back = [false; 2];
        Ok(())
    }

    fn check_offer(&mut self, by: Option<Seat>, to: Seat, now: Duration) -> Result<(), Refusal> {
        self.check_ongoing(now)?;
        if by == Some(!to) { Ok(()) } else { Err(Refusal::NoOffer) }
    }

    /// Back to before a seat's last action.
    fn actions_since(&self, seat: Seat) -> Option<usize> {
        let mut game = self.game.clone();
        let mut actors = std::iter::from_fn(|| game.undo().map(|_| game.actor()));
        actors.position(|actor| actor == seat).map(|at| at + 1)
    }
}
