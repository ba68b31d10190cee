//! The checker's board and the fast one, kept in step.

use narabe_proof::{Aim, Checker, Goal};
use narabe_rules::{Game, Move, Status};
use narabe_tactics::{FivePosition, Position};

use crate::threats::ThreatSetups;

/// A move, or a null move: the defender's stone left out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Step {
    Play(Move),
    NullMove,
}

pub(crate) struct Board {
    pub(crate) checker: Checker,
    /// Only where a threat search can help.
    pub(crate) fives: Option<FivePosition>,
}

impl Board {
    pub(crate) fn new(game: &Game, goal: Goal, setups: &ThreatSetups, memory: usize) -> Board {
        let may_help = goal.aim == Aim::Win && game.status() == Status::Ongoing;
        let fives = may_help.then(|| setups.of(goal.prover)).flatten();
        Board {
            checker: Checker::new(game.clone(), goal, memory),
            fives: fives.map(|setup| FivePosition::new(setup, game)),
        }
    }

    pub(crate) fn game(&self) -> &Game {
        self.checker.game()
    }

    pub(crate) fn prover_moves(&self) -> bool {
        self.game().to_move() == self.checker.goal().prover
    }

    /// False if the step cannot be taken.
    pub(crate) fn take(&mut self, step: Step) -> bool {
        let (is_taken, played) = match step {
            Step::Play(played) => (self.checker.play(played).is_ok(), played),
            Step::NullMove => (self.checker.skip(), Move::Pass),
        };
        self.fives.iter_mut().filter(|_| is_taken).for_each(|position| position.play(played));
        is_taken
    }

    pub(crate) fn undo(&mut self) {
        if let (Some(position), Some(&played)) =
            (&mut self.fives, self.checker.game().moves().last())
        {
            position.undo(played);
        }
        self.checker.undo();
    }
}
