use narabe_rules::{IllegalMove, Move, Opening, Status};

/// Where a strategy fails, and how.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("after \"{}\": {cause}", .line.iter().map(Move::to_string).collect::<Vec<_>>().join(" "))]
pub struct Flaw {
    /// The game's moves up to there. A stone that was left out is a pass.
    pub line: Vec<Move>,
    /// What is wrong.
    pub cause: Cause,
}

impl Flaw {
    /// What to tell the user. A check that was given up is *undecided*, and the remedy says how to
    /// get a longer one.
    pub fn verdict(&self, remedy: &str) -> String {
        match self.cause {
            Cause::TooLong(_) => format!("undecided: {}; {remedy}", self.cause),
            _ => format!("not valid: {self}"),
        }
    }
}

/// How a strategy fails.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Cause {
    /// The game has ended, and not as claimed.
    #[error("the result is {0}")]
    Ended(Status),
    /// The prover's move is refused.
    #[error("the proof plays {0}, but {1}")]
    Illegal(Move, IllegalMove),
    /// The game goes on, and the strategy does not.
    #[error("the proof has no answer")]
    Unanswered,
    /// The node is for the other side's turn, or for another kind of proof.
    #[error("the proof's next node does not fit here")]
    Misplaced,
    /// The opponent has made fours, and no one stone stops them all.
    #[error("no block stops the fours")]
    Unblockable,
    /// The opening protocol is not one that [`Proof::allows`](crate::Proof::allows).
    #[error("no proof can be made under the opening {0}")]
    Opening(Opening),
    /// The check was given up after so many moves, so the strategy may yet be right.
    #[error("the check is not done after {0} moves")]
    TooLong(u64),
    /// The prover only blocks, and has not.
    #[error("a window is filled")]
    Filled,
    /// The check was called off, so the strategy may yet be right.
    #[error("the check was stopped")]
    Stopped,
}
