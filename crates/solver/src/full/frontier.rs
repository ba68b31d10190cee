//! How much of a proof is left: the replies that are open at the top of its tree.

use narabe_proof::Goal;
use narabe_rules::{Game, Move, Status};

use super::ProofTable;
use crate::board::Step;
use crate::key::Key;
use crate::store::lock;

const LEVELS: usize = 3;

/// The defender's replies in one position that are not yet beaten.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct OpenReplies {
    /// What is being proved. The replies are the other side's.
    pub goal: Goal,
    /// The moves from the position that is being solved. A pass stands for a null move too.
    pub line: Vec<Move>,
    /// The hardest first, then those nearest to a stone, and only one of those that mirror each other.
    pub replies: Vec<Move>,
}

impl ProofTable {
    /// Down the line that looks hardest.
    pub(crate) fn frontier(&self, start: &Game, goal: Goal) -> Vec<OpenReplies> {
        let mut game = start.clone();
        let mut levels = vec![];
        while game.status() == Status::Ongoing && levels.len() < LEVELS {
            let key = Key::of(&game);
            let next = if game.to_move() == goal.prover {
                self.known_or_node(key).and_then(|node| lock(&node).best_move()).map(Step::Play)
            } else {
                self.known_and_node(key).and_then(|node| {
                    let (replies, hardest) = lock(&node).left(&game)?;
                    let line = game.moves()[start.moves().len()..].to_vec();
                    levels.extend((!replies.is_empty()).then_some(OpenReplies {
                        goal,
                        line,
                        replies,
                    }));
                    Some(hardest)
                })
            };
            match next {
                Some(Step::Play(played)) if game.play(played).is_ok() => {}
                Some(Step::NullMove) if game.skip_stone() => {}
                _ => break,
            }
        }
        levels
    }
}
