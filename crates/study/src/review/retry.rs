//! A second try at a fault.

use std::sync::atomic::AtomicBool;
use std::time::Duration;

use narabe_engine::{Engine, Evaluation, Limits};
use narabe_rules::{Action, Game, IllegalMove};

use super::assessor::{Assessor, after};
use crate::wins::Wins;
use crate::{Explanation, ReviewedMove, Reviewer, Verdict};

/// What a review has said of a fault. Tries are judged against that, so the two never disagree.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mistake {
    /// What the game had.
    pub played: Action,
    /// The better move.
    pub solution: Action,
    /// The win rate after that.
    pub best_win_rate: f64,
}

/// What comes of a try.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Retried {
    /// None if it is the game's own move again, or its mirror image.
    pub verdict: Option<Verdict>,
    /// Why it fails, unless that is a win let go or a step of an opening protocol.
    pub explanation: Option<Explanation>,
}

impl Retried {
    /// Whether it is good enough.
    pub fn is_accepted(&self) -> bool {
        self.verdict.is_some_and(|verdict| !verdict.is_fault())
    }
}

impl ReviewedMove {
    /// If it is a fault.
    pub fn as_mistake(&self) -> Option<Mistake> {
        let &ReviewedMove { action: played, best_win_rate, .. } = self;
        self.verdict.is_fault().then(|| Mistake {
            played,
            solution: self.best_line[0],
            best_win_rate,
        })
    }
}

impl Mistake {
    /// Judges an action in the position before the fault. The engine is a fresh one, so the same
    /// try always gets the same answer.
    pub fn retry(
        self,
        game: &Game,
        action: Action,
        stop: &AtomicBool,
    ) -> Result<Retried, IllegalMove> {
        game.check(action)?;
        if is_same(game, action, self.solution) && action != self.played {
            return Ok(Retried { verdict: Some(Verdict::Best), explanation: None });
        }
        let limits = Limits { nodes: Some(Reviewer::USUAL_NODES), ..Limits::default() };
        let mut engine = Engine::default();
        let wins = Wins::new(&Evaluation::Shipped, Reviewer::USUAL_MEMORY);
        let mut assessor = Assessor::new(&mut engine, wins, &limits, &|| Duration::ZERO, stop);
        let actor = game.actor();
        let mut next = assessor.assess(&after(game, &[action]));
        let verdict = if self.best_win_rate < 1.0 {
            Verdict::of_cost(self.best_win_rate - next.win_rate_of(actor))
        } else if assessor.keeps_win(game, action, &mut next, 1) {
            Verdict::Good
        } else {
            Verdict::MissedWin
        };
        let allows = next.proof_for(!actor).filter(|_| next.game.actor() != actor);
        let mut retried = Retried {
            verdict: (!is_same(game, action, self.played)).then_some(verdict),
            explanation: Explanation::of_loss(&next.game, allows.map_or(&[], Vec::as_slice))
                .or((self.best_win_rate < 1.0 && !game.is_in_opening())
                    .then_some(Explanation::Ground)),
        };
        let is_accepted = retried.is_accepted();
        retried.explanation.take_if(|_| is_accepted);
        Ok(retried)
    }
}

/// Whether two actions are one, or mirror images in a position that is symmetric.
fn is_same(game: &Game, one: Action, other: Action) -> bool {
    game.symmetries().any(|symmetry| one.turned(symmetry) == other)
}
