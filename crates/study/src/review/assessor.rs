//! What a position is worth: by the engine's estimate, and by the solver where it looks won.

use std::sync::atomic::AtomicBool;
use std::time::Duration;

use narabe_engine::{Control, Engine, Limits, Step, as_free_play, is_plain_turn};
use narabe_rules::{Action, Game, Move, Point, Seat, Status};
use narabe_solver::Method;

use super::verdict::STILL_WINNING;
use crate::Reviewer;
use crate::wins::Wins;

/// From this win rate on, the solver is asked for the mover's win by every method.
const WORTH_PROVING: f64 = 0.85;
/// No proof gets fewer nodes. So many look for a win by threats that the engine does not expect.
const FEWEST_NODES: u64 = 20_000;
/// Where a result hangs on a proof, the solver gets so many times a search's nodes: the more, the
/// lower the loser's win rate.
const EFFORTS: [(f64, u64); 3] = [(0.1, MOST_EFFORT), (0.25, 30), (1.0, 3)];
pub(super) const MOST_EFFORT: u64 = 125;
/// All the proofs that trace a loss back get so many together, which bounds a review's time.
const EFFORT_IN_ALL: u64 = 200;
/// Within an opening protocol, so many steps are ranked to find one that has not been looked at.
const PROTOCOL_STEPS: usize = 16;

/// What is known of a position.
pub(super) struct Assessment {
    pub(super) game: Game,
    /// For the player who must act.
    pub(super) estimate: f64,
    /// By the rules, a proof, or the engine's word.
    pub(super) winner: Option<Seat>,
    /// A game that follows a checked proof of that.
    pub(super) proof: Option<Vec<Move>>,
    /// None once the game is over.
    pub(super) best: Option<Step>,
}

impl Assessment {
    pub(super) fn win_rate_of(&self, seat: Seat) -> f64 {
        match self.winner {
            Some(winner) => f64::from(winner == seat),
            None if self.game.actor() == seat => self.estimate,
            None => 1.0 - self.estimate,
        }
    }

    pub(super) fn proof_for(&self, seat: Seat) -> Option<&Vec<Move>> {
        self.proof.as_ref().filter(|_| self.winner == Some(seat))
    }

    /// The stones within which the engine sees the game end.
    pub(super) fn length(&self) -> Option<i32> {
        self.best.as_ref().map_or(Some(0), |best| best.score.mate().map(i32::abs))
    }
}

pub(super) struct Assessor<'a> {
    engine: &'a mut Engine,
    wins: Wins,
    limits: &'a Limits,
    solver_nodes: u64,
    /// Of [`EFFORT_IN_ALL`].
    nodes_left: u64,
    engine_nodes: u64,
    elapsed: &'a dyn Fn() -> Duration,
    stop: &'a AtomicBool,
}

impl<'a> Assessor<'a> {
    pub(super) fn new(
        engine: &'a mut Engine,
        wins: Wins,
        limits: &'a Limits,
        elapsed: &'a dyn Fn() -> Duration,
        stop: &'a AtomicBool,
    ) -> Assessor<'a> {
        let by_time =
            limits.time.map(|time| time.most().as_micros().try_into().unwrap_or(u64::MAX));
        let by_depth = limits.depth.map(|depth| 100 << depth.min(20));
        let nodes = [limits.nodes, by_time, by_depth].into_iter().flatten().min();
        let solver_nodes = nodes.unwrap_or(Reviewer::USUAL_NODES).max(1);
        let nodes_left = solver_nodes.saturating_mul(EFFORT_IN_ALL);
        Assessor { engine, wins, limits, solver_nodes, nodes_left, engine_nodes: 0, elapsed, stop }
    }

    pub(super) fn assess(&mut self, game: &Game) -> Assessment {
        let actor = game.actor();
        let best = self.best_step(game, &[]);
        let estimate = best.as_ref().map_or(0.5, |best| best.score.win_rate());
        let mate = best.as_ref().and_then(|best| best.score.mate());
        let winner = mate.map(|stones| if stones > 0 { actor } else { !actor });
        let mut found = Assessment { game: game.clone(), estimate, winner, proof: None, best };
        if let Status::Won(color) = game.status() {
            (found.winner, found.proof) = (Some(game.seat(color)), Some(vec![]));
        } else if winner != Some(!actor)
            && let Some(line) = self.quick_win(game, estimate)
        {
            (found.winner, found.proof) = (Some(actor), Some(line));
        }
        found
    }

    fn quick_win(&mut self, game: &Game, estimate: f64) -> Option<Vec<Move>> {
        let (free, mover) = (as_free_play(game)?, game.to_move());
        match estimate >= WORTH_PROVING {
            true => self.wins.line(&free, mover, self.quick_nodes(), self.stop),
            false => self.wins.line_by(Method::Threats, &free, mover, FEWEST_NODES, self.stop),
        }
    }

    /// Works hard for a proof that this player wins, and says whether there is one.
    pub(super) fn settle(&mut self, position: &mut Assessment, winner: Seat) -> bool {
        let hope = position.win_rate_of(!winner);
        let effort = EFFORTS.iter().find(|effort| hope <= effort.0).map_or(1, |effort| effort.1);
        let before = self.wins.nodes();
        let is_proved =
            self.prove(position, winner, effort.min(self.nodes_left / self.solver_nodes));
        self.nodes_left = self.nodes_left.saturating_sub(self.wins.nodes() - before);
        is_proved
    }

    /// The same, with so many times a search's nodes.
    pub(super) fn prove(&mut self, position: &mut Assessment, winner: Seat, effort: u64) -> bool {
        if position.proof.is_none()
            && position.winner != Some(!winner)
            && position.game.status() == Status::Ongoing
            && let Some(free) = as_free_play(&position.game)
        {
            let nodes = self.solver_nodes.saturating_mul(effort).max(self.quick_nodes());
            let color = free.color_of(winner);
            if let Some(line) = self.wins.line_by(Method::Full, &free, color, nodes, self.stop) {
                (position.winner, position.proof) = (Some(winner), Some(line));
            }
        }
        position.proof_for(winner).is_some()
    }

    /// Whether an action in a won position keeps the win; `next` is the position after it. The solver
    /// is asked only where the engine doubts it, and gets so many times a search's nodes.
    pub(super) fn keeps_win(
        &mut self,
        game: &Game,
        action: Action,
        next: &mut Assessment,
        effort: u64,
    ) -> bool {
        let actor = game.actor();
        if next.win_rate_of(actor) >= STILL_WINNING {
            return true;
        }
        if self.is_winning_threat(game, action) {
            next.winner = Some(actor);
            return true;
        }
        self.prove(next, actor, effort)
    }

    pub(super) fn is_winning_threat(&mut self, game: &Game, action: Action) -> bool {
        let asked = as_free_play(game).zip(action.as_move());
        asked.is_some_and(|(free, played)| {
            self.wins.is_winning_threat(&free, played, self.quick_nodes(), self.stop)
        })
    }

    /// The best step that starts with none of these actions.
    pub(super) fn best_step(&mut self, game: &Game, excluded: &[Action]) -> Option<Step> {
        let mut limits = self.limits.clone();
        if !is_plain_turn(game) {
            limits.lines = PROTOCOL_STEPS;
        } else if !excluded.is_empty() {
            let is_left = |&point: &Point| !excluded.contains(&point.into());
            limits.moves = game.legal_points().filter(is_left).collect();
            limits.moves.first()?;
        }
        self.steps(game, &limits).into_iter().find(|step| !excluded.contains(&step.actions[0]))
    }

    /// Whether there is nothing else, or every other move loses on the opponent's next turn.
    pub(super) fn is_forced(&mut self, game: &Game, action: Action) -> bool {
        if game.is_in_opening() {
            return game.legal_actions() == [action];
        }
        let turns = (game.stones_left() + game.rules().turn_stones()) as i32;
        let loses_at_once =
            |step: &Step| step.score.mate().is_some_and(|stones| (-turns..0).contains(&stones));
        match &self.steps(game, &Limits { nodes: Some(2_000), lines: 2, ..Limits::default() })[..] {
            [only, rest @ ..] if only.actions[0] == action && only.score.mate() != Some(1) => {
                !loses_at_once(only) && rest.iter().all(loses_at_once)
            }
            _ => false,
        }
    }

    pub(super) fn nodes(&self) -> u64 {
        self.engine_nodes + self.wins.nodes()
    }

    fn quick_nodes(&self) -> u64 {
        self.solver_nodes.max(FEWEST_NODES)
    }

    /// None if the game is over.
    fn steps(&mut self, game: &Game, limits: &Limits) -> Vec<Step> {
        let clock = self.elapsed;
        let start = clock();
        let elapsed = &|| clock().saturating_sub(start);
        let control = Control { elapsed, stop: self.stop, report: &mut |_| {} };
        let Ok(ranking) = self.engine.analyse(game, limits, control, 0) else { return vec![] };
        self.engine_nodes += ranking.nodes;
        ranking.steps
    }
}

/// A game after actions that are known to be legal.
pub(super) fn after(game: &Game, actions: &[Action]) -> Game {
    let mut next = game.clone();
    actions.iter().for_each(|&action| next.play(action).expect("the action was checked"));
    next
}
