//! A claim about a position, with the strategies that bear it out.

use std::cell::Cell;
use std::fmt;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

use narabe_rules::{Color, Game};

use crate::memo::WorkSplit;
use crate::{Aim, Checker, Flaw, Goal, NodeId, Strategies};

/// The stack that a thread needs to check, or to find, a line that fills the largest board.
pub const STACK_BYTES: usize = 32 << 20;
const WEIGHT_FOR_THREADS: u32 = 20_000;

/// The result of perfect play, for the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Claim {
    /// The mover's strategy wins.
    Win(NodeId),
    /// The opponent's strategy wins.
    Loss(NodeId),
    /// The mover's strategy never loses, and nor does the opponent's.
    Draw([NodeId; 2]),
}

impl Claim {
    /// None for a draw.
    pub fn winner(self, mover: Color) -> Option<Color> {
        match self {
            Claim::Win(_) => Some(mover),
            Claim::Loss(_) => Some(!mover),
            Claim::Draw(_) => None,
        }
    }

    /// What must be checked.
    pub fn parts(self, mover: Color) -> Vec<(Goal, NodeId)> {
        let part = |prover, aim, root| (Goal { prover, aim }, root);
        match self {
            Claim::Win(root) => vec![part(mover, Aim::Win, root)],
            Claim::Loss(root) => vec![part(!mover, Aim::Win, root)],
            Claim::Draw([own, other]) => {
                vec![part(mover, Aim::Hold, own), part(!mover, Aim::Hold, other)]
            }
        }
    }
}

impl fmt::Display for Claim {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Claim::Win(_) => "win",
            Claim::Loss(_) => "loss",
            Claim::Draw(_) => "draw",
        })
    }
}

/// A claim and its strategies.
#[derive(Clone)]
pub struct Certificate {
    /// It names nodes of the strategies.
    pub claim: Claim,
    /// They may hold more than the claim needs.
    pub strategies: Arc<Strategies>,
}

impl Certificate {
    /// A small proof can ask for vast work. This is far more steps than the solver's proofs take.
    pub fn reasonable_steps(&self) -> u64 {
        100_000_000 + 10_000 * self.strategies.count() as u64
    }

    /// Checks the claim for a position, in about so many bytes. The answer is the steps it took.
    pub fn verify(
        &self,
        game: &Game,
        threads: usize,
        memory: usize,
        may_go_on: &(dyn Fn(u64) -> bool + Sync),
    ) -> Result<u64, Flaw> {
        let steps = AtomicU64::new(0);
        let flaw = OnceLock::new();
        for (goal, root) in self.claim.parts(game.to_move()) {
            let weight = self.strategies.weight(root);
            let split = Arc::new(WorkSplit::new(weight));
            let check = || {
                let mut checker = Checker::new(game.clone(), goal, memory / threads.max(1));
                let told = Cell::new(0);
                checker.split = Some(split.clone());
                let tell = |own: u64| {
                    let more = own - told.replace(own);
                    steps.fetch_add(more, Relaxed) + more
                };
                let checked = checker.check(&self.strategies, root, &|own| {
                    flaw.get().is_none() && may_go_on(tell(own))
                });
                tell(checker.steps());
                checked.unwrap_or_else(|found| drop(flaw.set(found)));
            };
            std::thread::scope(|scope| {
                // A thread that the system does not give has taken no part, and is not missed.
                for _ in (1..threads).filter(|_| weight >= WEIGHT_FOR_THREADS) {
                    let _ = std::thread::Builder::new()
                        .stack_size(STACK_BYTES)
                        .spawn_scoped(scope, check);
                }
                check();
            });
        }
        flaw.into_inner().map_or(Ok(steps.into_inner()), Err)
    }
}

/// What a proof's file holds. Reading one does not check it.
#[derive(Clone)]
pub struct Proof {
    /// The position, as it was typed.
    pub position: String,
    /// What that text gives, under the proof's rules and opening protocol.
    pub game: Game,
    /// What is claimed, and why.
    pub certificate: Certificate,
}
