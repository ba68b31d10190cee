//! Each protocol is a script of stages, over any rule set. This is the state machine that runs a
//! script; it knows no board.

use super::Zone::{Anywhere, Outside, Within};
use super::{Kind, Opening, Seat, Task, Zone};
use crate::{Action, Color, Move, Size};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stage {
    /// A move by whoever holds the colour.
    Stone(Zone),
    /// A move by whoever acted last.
    Another(Zone),
    /// The set-up of a swap, and the stones that are added to it.
    SetUp,
    Added,
    /// By whoever did not act last.
    Choose,
    ChooseOrAdd,
    ChooseOrOffer,
    Declare,
    Offer,
    Keep,
    Over,
}

use Stage::{
    Added, Another, Choose, ChooseOrAdd, ChooseOrOffer, Declare, Keep, Offer, Over, SetUp, Stone,
};

const FIRST: Stage = Stone(Within(1));
const SECOND: Stage = Another(Within(3));
const THIRD: Stage = Another(Within(5));
const FREE: Stage = Stone(Anywhere);

impl Opening {
    #[rustfmt::skip]
    fn script(self) -> &'static [Stage] {
        match self.0 {
            Kind::None => &[],
            Kind::Pro => &[FIRST, FREE, Stone(Outside(5))],
            Kind::LongPro => &[FIRST, FREE, Stone(Outside(7))],
            Kind::Swap { .. } => &[SetUp, ChooseOrAdd, Over, Added, Choose],
            Kind::Rif => &[FIRST, SECOND, THIRD, Choose, FREE, Offer, Keep, FREE],
            Kind::Yamaguchi => &[FIRST, SECOND, THIRD, Declare, Choose, FREE, Offer, Keep, FREE],
            Kind::Soosyrv => &[FIRST, SECOND, THIRD, Choose, FREE, Declare, Choose, Offer, Keep, FREE],
            Kind::Tarannikov => &[
                FIRST, Choose, Stone(Within(3)), Choose, Stone(Within(5)), Choose,
                Stone(Within(7)), Choose, Stone(Within(9)), Choose,
            ],
            Kind::Taraguchi => &[
                FIRST, Choose, Stone(Within(3)), Choose, Stone(Within(5)), Choose,
                Stone(Within(7)), ChooseOrOffer, Stone(Within(9)), Choose,
                Over, Offer, Keep, FREE,
            ],
        }
    }

    /// The black, the white and the added stones of a swap.
    fn counts(self) -> [u16; 3] {
        match self.0 {
            Kind::Swap { black, white, added } => [black, white, added],
            _ => [0; 3],
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Progress {
    pub(crate) opening: Opening,
    at: u8,
    /// The stones of a swap so far, or the offers.
    count: u16,
    /// The number of 5th moves; 0 until it is known.
    fifths: u16,
    black: Seat,
    last: Seat,
}

impl Progress {
    pub(crate) fn new(opening: Opening) -> Progress {
        let fifths = if opening.0 == Kind::Rif { 2 } else { 0 };
        Progress { opening, at: 0, count: 0, fifths, black: Seat::A, last: Seat::A }
    }

    /// The stages that follow unless a player branches off.
    fn ahead(&self) -> impl Iterator<Item = Stage> {
        let script = self.opening.script().iter().copied();
        script.skip(self.at.into()).take_while(|&stage| stage != Over)
    }

    pub(crate) fn stage(&self) -> Stage {
        self.opening.script().get(usize::from(self.at)).copied().unwrap_or(Over)
    }

    pub(crate) fn seat(&self, color: Color) -> Seat {
        if color == Color::Black { self.black } else { !self.black }
    }

    pub(crate) fn actor(&self, to_move: Color) -> Seat {
        match self.stage() {
            Stone(_) | Offer | Over => self.seat(to_move),
            Another(_) | SetUp | Added | Declare => self.last,
            Choose | ChooseOrAdd | ChooseOrOffer | Keep => !self.last,
        }
    }

    pub(crate) fn task(&self, size: Size) -> Task {
        match self.stage() {
            Over => Task::Play(Anywhere),
            Stone(zone) if !self.ahead().any(|stage| matches!(stage, Choose)) => Task::Play(zone),
            Stone(zone) | Another(zone) => Task::Propose(zone),
            SetUp | Added => Task::Propose(Anywhere),
            Choose => Task::Choose { or_add: 0, or_offer: 0 },
            ChooseOrAdd => Task::Choose { or_add: self.opening.counts()[2], or_offer: 0 },
            ChooseOrOffer => Task::Choose { or_add: 0, or_offer: 10 },
            Declare if self.opening.0 == Kind::Soosyrv => Task::Declare { most: 8 },
            // Four stones have at most one symmetry, so this many 5ths are sure to differ.
            Declare => Task::Declare { most: (size.area() as u16 - 4) / 2 },
            Offer => Task::Offer { left: self.fifths - self.count },
            Keep => Task::Keep,
        }
    }

    /// The number of 5th moves, from when it is settled until one is kept.
    pub(crate) fn fifths(&self) -> Option<u16> {
        (self.fifths > 0 && self.ahead().any(|stage| stage == Keep)).then_some(self.fifths)
    }

    /// The colour of a swap's next stone: Black's and White's in turn while both have some to
    /// place, and afterwards the colour that has fewer.
    pub(crate) fn next_set_up_color(&self) -> Color {
        let [black, white, _] = self.opening.counts();
        let is_white = match self.count.checked_sub(black + white) {
            None => self.count < 2 * white && self.count % 2 == 1,
            Some(added) => added < black - white || self.count % 2 == 1,
        };
        if is_white { Color::White } else { Color::Black }
    }

    /// The progress once the choice that an action implies is made.
    pub(crate) fn implied_by(self, action: Action, to_move: Color) -> Progress {
        match (self.stage(), action) {
            (ChooseOrOffer, Action::Offer(_)) => Progress { fifths: 10, ..self.branch() },
            (Choose | ChooseOrAdd | ChooseOrOffer, Action::Move(Move::Place(_)))
            | (Choose, Action::Offer(_)) => self.after(Action::Choose(to_move), to_move),
            _ => self,
        }
    }

    /// The progress after an action that suits the task.
    pub(crate) fn after(mut self, action: Action, to_move: Color) -> Progress {
        let [black, white, added] = self.opening.counts();
        let stage = self.stage();
        if stage == Over {
            return self;
        }
        self.last = self.actor(to_move);
        match action {
            Action::Add => return self.branch(),
            Action::Choose(color) => self = self.given(color, self.last),
            Action::Declare(number) => self.fifths = number,
            _ => self.count += u16::from(matches!(stage, SetUp | Added | Offer)),
        }
        self.at += u8::from(match stage {
            SetUp => self.count == black + white,
            Added => self.count == black + white + added,
            Offer => self.count == self.fifths,
            _ => true,
        });
        self
    }

    /// With this colour in this seat.
    pub(crate) fn given(self, color: Color, seat: Seat) -> Progress {
        Progress { black: if color == Color::Black { seat } else { !seat }, ..self }
    }

    pub(crate) fn finished(self) -> Progress {
        Progress { at: self.opening.script().len() as u8, ..self }
    }

    /// The second branch of a script follows the end of the first.
    fn branch(self) -> Progress {
        Progress { at: self.at + self.ahead().count() as u8 + 1, ..self }
    }
}
