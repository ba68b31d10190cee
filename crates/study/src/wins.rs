//! Forced wins, as the solver proves them.

use std::sync::atomic::AtomicBool;
use std::time::Duration;

use narabe_engine::{Control, Engine, Evaluation, Line};
use narabe_rules::{Color, Game, Move};
use narabe_solver::{Limits, Method, Options, Solver, Verdict};

use crate::rows::winning_points;

/// The bytes of the three solvers together, where no limit is set.
pub(crate) const USUAL_MEMORY: usize = 640 << 20;
pub(crate) const LEAST_MEMORY: usize = 5 * Options::LEAST_MEMORY;

/// For free play under a game's rules, if the method suits them. It takes its share of the memory.
pub(crate) fn solver(
    game: &Game,
    method: Method,
    wants_shortest: bool,
    evaluation: &Evaluation,
    memory: usize,
) -> Option<Solver> {
    // Only a full search keeps much.
    let memory = memory.max(LEAST_MEMORY) / 5 * if method == Method::Full { 3 } else { 1 };
    let options = Options { memory, evaluation: evaluation.clone(), wants_shortest, threads: 1 };
    Solver::new(&Game::new(*game.rules()), method, options).ok()
}

/// So many more nodes.
pub(crate) fn budget<'a>(solver: &Solver, nodes: u64, stop: &'a AtomicBool) -> Limits<'a> {
    Limits { nodes: Some(solver.nodes().saturating_add(nodes)), stop, ..Limits::NONE }
}

/// The engine's lines, with only nodes and a flag to end its search; none if the game is over.
pub(crate) fn lines(
    engine: &mut Engine,
    game: &Game,
    limits: &narabe_engine::Limits,
    stop: &AtomicBool,
) -> Vec<Line> {
    let control = Control { elapsed: &|| Duration::ZERO, stop, report: &mut |_| {} };
    engine.search(game, limits, control).map_or(vec![], |analysis| analysis.lines)
}

/// Where the only block of a four is a foul, a proof has any other move; a person expects the foul.
fn with_foul_block(start: &Game, mut line: Vec<Move>) -> Vec<Move> {
    let Some(before) = line.len().checked_sub(2) else { return line };
    let mut game = start.clone();
    if line[..before].iter().all(|&played| game.play(played).is_ok())
        && let [block] = winning_points(&game, !game.to_move())[..]
        && game.ban(block).is_some()
        && game.check(block).is_ok()
    {
        line.splice(before.., [block.into()]);
    }
    line
}

/// Solvers for one rule set, from the narrowest method to the widest. Each is made when it is first
/// asked, and remembers what it has proved.
pub(crate) struct Wins {
    evaluation: Evaluation,
    memory: usize,
    solvers: [Option<Solver>; 3],
    nodes: u64,
}

impl Wins {
    pub(crate) fn new(evaluation: &Evaluation, memory: usize) -> Wins {
        Wins { evaluation: evaluation.clone(), memory, solvers: [None, None, None], nodes: 0 }
    }

    /// Those that its searches for lines have taken.
    pub(crate) fn nodes(&self) -> u64 {
        self.nodes
    }

    /// With room to search. None if the method does not suit the game.
    pub(crate) fn solver(&mut self, game: &Game, method: Method) -> Option<&mut Solver> {
        let kept = &mut self.solvers[method as usize];
        if kept.is_none() {
            // Without the shortest, a line may have fours that serve nothing; with threes it costs too much.
            *kept = solver(game, method, method == Method::Fours, &self.evaluation, self.memory);
        }
        let solver = kept.as_mut()?;
        if solver.is_full() {
            solver.clear();
        }
        Some(solver)
    }

    /// A game that follows a checked proof of this colour's win, if each method's nodes find one.
    pub(crate) fn line(
        &mut self,
        game: &Game,
        winner: Color,
        nodes: u64,
        stop: &AtomicBool,
    ) -> Option<Vec<Move>> {
        [Method::Fours, Method::Threats, Method::Full]
            .into_iter()
            .find_map(|method| self.line_by(method, game, winner, nodes, stop))
    }

    /// The same by one method. Only the full search proves a loss of the side to move.
    pub(crate) fn line_by(
        &mut self,
        method: Method,
        game: &Game,
        winner: Color,
        nodes: u64,
        stop: &AtomicBool,
    ) -> Option<Vec<Move>> {
        let wanted = if game.to_move() == winner { Verdict::Win } else { Verdict::Loss };
        (wanted == Verdict::Win || method == Method::Full).then_some(())?;
        let solver = self.solver(game, method)?;
        let before = solver.nodes();
        let found = solver.solve(game, &budget(solver, nodes, stop), &mut |_| {});
        self.nodes += solver.nodes() - before;
        (found.verdict == wanted).then(|| with_foul_block(game, found.line))
    }

    /// Whether a move is proved to start a win by threats.
    pub(crate) fn is_winning_threat(
        &mut self,
        game: &Game,
        played: Move,
        nodes: u64,
        stop: &AtomicBool,
    ) -> bool {
        self.solver(game, Method::Threats).is_some_and(|solver| {
            solver.judge_attack(game, played, &budget(solver, nodes, stop)) == Verdict::Win
        })
    }
}
