use std::time::Duration;

use narabe_rules::{Action, Point};

use crate::{Analysis, Line, Score};

/// What the player to act can do, and what each step is worth.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Ranking {
    /// The best steps, best first. There is at least one.
    pub steps: Vec<Step>,
    /// The greatest depth that was searched to its end.
    pub depth: u32,
    /// The nodes of all searches.
    pub nodes: u64,
    /// The clock's reading.
    pub elapsed: Duration,
}

impl Ranking {
    /// The best step.
    pub fn best(&self) -> &Step {
        &self.steps[0]
    }
}

impl From<&Analysis> for Ranking {
    fn from(analysis: &Analysis) -> Ranking {
        let &Analysis { ref lines, depth, nodes, elapsed } = analysis;
        Ranking { steps: lines.iter().map(Step::from).collect(), depth, nodes, elapsed }
    }
}

/// A turn, or a step of an opening protocol.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// For the player who takes it, whichever colour they come to hold.
    pub score: Score,
    /// At least one, and all by that player.
    pub actions: Vec<Action>,
    /// What is expected of both players afterwards.
    pub continuation: Vec<Action>,
    /// If it offers 5th moves: all that are then on offer, best first, each with Black's score.
    pub fifths: Vec<(Point, Score)>,
}

impl Step {
    pub(super) fn new(score: i32, actions: Vec<Action>, continuation: Vec<Action>) -> Step {
        Step { score: Score(score), actions, continuation, fifths: vec![] }
    }

    /// The principal variation: the step's actions, and then its continuation.
    pub fn line(&self) -> impl Iterator<Item = Action> {
        self.actions.iter().chain(&self.continuation).copied()
    }

    /// The same step, with earlier actions of the same player in front.
    pub(super) fn preceded_by(mut self, earlier: &[Action]) -> Step {
        self.actions.splice(..0, earlier.iter().copied());
        self
    }

    /// The other player's step, to which this one is the reply.
    pub(super) fn in_reply_to(&self, actions: Vec<Action>) -> Step {
        Step::new(-self.score.0, actions, self.line().collect())
    }
}

impl From<&Line> for Step {
    fn from(line: &Line) -> Step {
        let mut actions: Vec<Action> = line.moves.iter().map(|&played| played.into()).collect();
        let continuation = actions.split_off(line.turn);
        Step::new(line.score.0, actions, continuation)
    }
}
