//! Whatever a game asks of a player: a turn, or a step of the opening protocol.

mod candidates;
mod halving;
mod minimax;
mod rounds;
mod step;

use narabe_rules::{Action, Game, Status, Task, Zone};

use crate::engine::check_points;
use crate::openings::distinct_points;
use crate::{Analysis, CannotSearch, Control, Engine, Limits, Score};
use rounds::Planner;
pub use step::{Ranking, Step};

/// The work of a decision within a protocol, if it is given no limit.
const DEFAULT_NODES: u64 = 1_000_000;

/// What the engine does when it must act.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Decision {
    /// At least one, and all by the same player.
    pub actions: Vec<Action>,
    /// What is expected of both players afterwards.
    pub continuation: Vec<Action>,
    /// What that player expects.
    pub score: Score,
    /// The depth of the deepest search.
    pub depth: u32,
    /// The nodes of all searches.
    pub nodes: u64,
}

/// Whether the player to act just plays their own colour, with no swap or offer still to come.
pub fn is_plain_turn(game: &Game) -> bool {
    matches!(game.task(), Task::Play(_)) && game.fifths().is_none()
}

/// The same position without its opening protocol, if that no longer restricts any stone.
pub fn as_free_play(game: &Game) -> Option<Game> {
    let is_free = game.task() == Task::Play(Zone::Anywhere) && is_free_afterwards(game);
    is_free.then(|| {
        let mut free = game.clone();
        free.end_opening();
        free
    })
}

/// Whether one search gives the whole answer, because play is free after this turn.
fn is_free_afterwards(game: &Game) -> bool {
    if !game.is_in_opening() {
        return true;
    }
    let mut next = game.clone();
    let ends_the_opening = |point| next.play(point).is_ok() && !next.is_in_opening();
    is_plain_turn(game) && game.legal_points().next().is_none_or(ends_the_opening)
}

impl Engine {
    /// Ranks the steps that the player to act can take, and gives the best [`Limits::lines`].
    ///
    /// Within an opening protocol, a score counts every swap and offer still to come, and steps
    /// that are mirror images are listed once. Until play is free, the work is the same for any
    /// number of lines, and is reported in rounds that double in length. The seed varies the
    /// positions that are proposed. Where colours are to be chosen, [`Limits::moves`] take the
    /// colour to move.
    ///
    /// ```
    /// use std::{sync::atomic::AtomicBool, time::Duration};
    ///
    /// use narabe_engine::{Control, Engine, Limits};
    /// use narabe_rules::{Action, Color, Game, Opening, RuleSet};
    ///
    /// let game = Game::parse_with_opening(RuleSet::STANDARD, Opening::SWAP2, "h8 a1 i9")?;
    /// let limits = Limits { nodes: Some(5_000), lines: 3, ..Limits::default() };
    /// let stop = &AtomicBool::new(false);
    /// let control = Control { elapsed: &|| Duration::ZERO, stop, report: &mut |_| {} };
    /// let ranking = Engine::default().analyse(&game, &limits, control, 0)?;
    /// assert_eq!(ranking.best().actions, [Action::Choose(Color::Black)]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn analyse(
        &mut self,
        game: &Game,
        limits: &Limits,
        control: Control<Ranking>,
        seed: u64,
    ) -> Result<Ranking, CannotSearch> {
        if game.status() != Status::Ongoing {
            return Err(CannotSearch::GameOver(game.status()));
        }
        let Control { elapsed, stop, report } = control;
        if is_free_afterwards(game) {
            let mut limits = limits.clone();
            if game.is_in_opening() && limits.moves.is_empty() {
                limits.moves = distinct_points(game, &[]);
            }
            let report = &mut |analysis: &Analysis| report(&analysis.into());
            return Ok((&self.search(game, &limits, Control { elapsed, stop, report })?).into());
        }
        let mut as_mover = game.clone();
        if matches!(game.task(), Task::Choose { .. }) {
            as_mover.play(Action::Choose(game.to_move())).expect("either colour can be chosen");
        }
        check_points(&as_mover, &limits.moves, |point| as_mover.action_on(point))?;
        let mut limits = limits.clone();
        limits.moves.sort_unstable();
        limits.moves.dedup();
        self.prepare(game.rules());
        Ok(Planner::new(self, &limits, elapsed, stop, seed).deepen(game, report))
    }

    /// Takes the best step of [`analyse`](Self::analyse). Only free play is reported depth
    /// by depth, and only that goes on until it is stopped if there is no limit.
    pub fn decide(
        &mut self,
        game: &Game,
        limits: &Limits,
        control: Control,
        seed: u64,
    ) -> Result<Decision, CannotSearch> {
        let ranking = if game.is_in_opening() {
            let has_limit = limits.time.is_some() || limits.depth.is_some();
            let nodes = limits.nodes.or((!has_limit).then_some(DEFAULT_NODES));
            let Control { elapsed, stop, .. } = control;
            let control = Control { elapsed, stop, report: &mut |_| {} };
            self.analyse(game, &Limits { nodes, ..limits.clone() }, control, seed)?
        } else {
            (&self.search(game, limits, control)?).into()
        };
        let Ranking { mut steps, depth, nodes, .. } = ranking;
        let Step { actions, continuation, score, .. } = steps.swap_remove(0);
        Ok(Decision { actions, continuation, score, depth, nodes })
    }
}
