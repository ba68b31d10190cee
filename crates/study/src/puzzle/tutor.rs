//! Solves puzzles, judges tries at them, and plays the other side.

use std::sync::atomic::AtomicBool;

use narabe_engine::{Engine, Evaluation, Limits, Line};
use narabe_rules::{Action, Game, IllegalMove, Move, Point, Status};
use narabe_solver::{Method, Solver, Verdict};

use super::{Goal, Puzzle};
use crate::motif::Attack;
use crate::rows::{as_turn_of, winning_points};
use crate::wins::{USUAL_MEMORY, Wins, budget, lines, solver};
use crate::{Explanation, Motif, Retried, Threats};

/// So many of the moves that look most natural are weighed as the defender's.
const NATURAL_MOVES: usize = 4;
/// The solver's nodes for a win that must be found, as a multiple of those for the shortest.
const THOROUGH: u64 = 20;

/// With more moves that hold, a position is no puzzle; and it has no more fours than this.
const MOST_DEFENCES: usize = 20;
const MOST_DELAYS: usize = 8;

/// What a try was.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// It ends the puzzle well.
    Solved,
    /// It keeps the win.
    Holds,
    /// It is a four that only puts the opponent's win off.
    Delays,
    /// It lets the win go, loses, or is no better than the game's move.
    Fails,
}

/// What comes of a try.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Attempt {
    /// What it was.
    pub outcome: Outcome,
    /// The other side's reply. There is none within a turn.
    pub answer: Vec<Move>,
    /// Why it fails, if a foul or a forced win tells.
    pub explanation: Option<Explanation>,
}

impl From<Outcome> for Attempt {
    fn from(outcome: Outcome) -> Attempt {
        Attempt { outcome, answer: vec![], explanation: None }
    }
}

/// An engine and solvers, for puzzles of one rule set.
pub struct Tutor<'a> {
    engine: &'a mut Engine,
    /// For the shortest win by threats, in a game that has such.
    shortest: Option<Solver>,
    wins: Wins,
    nodes: u64,
    stop: &'a AtomicBool,
}

impl<'a> Tutor<'a> {
    /// The nodes for each search, when somebody is waiting.
    pub const USUAL_NODES: u64 = 150_000;

    /// It forgets what the engine knows, so that the same try always gets the same answer.
    pub fn new(game: &Game, engine: &'a mut Engine, nodes: u64, stop: &'a AtomicBool) -> Tutor<'a> {
        engine.clear();
        let shortest = solver(game, Method::Threats, true, &Evaluation::Shipped, USUAL_MEMORY);
        Tutor { engine, shortest, wins: Wins::new(&Evaluation::Shipped, USUAL_MEMORY), nodes, stop }
    }

    /// The puzzle of a position, with its solution, its themes and its grade; if it has a solution.
    pub fn compose(&mut self, game: &Game, goal: Goal) -> Option<Puzzle> {
        match goal {
            Goal::Win => self.compose_win(game),
            Goal::Defend => self.compose_defence(game, self.nodes, MOST_DEFENCES),
            Goal::Improve(mistake) => {
                Some(Puzzle { solution: vec![mistake.solution], ..Puzzle::new(game, goal) })
            }
        }
    }

    /// A right move in any position that a puzzle has come to.
    pub fn hint(&mut self, puzzle: &Puzzle, game: &Game) -> Option<Action> {
        match (rest_of_solution(puzzle, game).first(), puzzle.goal) {
            (Some(&next), _) => Some(next),
            (None, Goal::Win) => Some(self.winning_move(game)?.into()),
            (None, goal) => self.compose(game, goal)?.solution.first().copied(),
        }
    }

    /// Judges an action in any position that a puzzle has come to.
    pub fn attempt(
        &mut self,
        puzzle: &Puzzle,
        game: &Game,
        action: Action,
    ) -> Result<Attempt, IllegalMove> {
        let mut after = game.clone();
        after.play(action)?;
        let played = action.as_move().unwrap_or(Move::Pass);
        Ok(match puzzle.goal {
            Goal::Improve(mistake) => match mistake.retry(game, action, self.stop)? {
                retried if retried.is_accepted() => Outcome::Solved.into(),
                Retried { explanation, .. } => Attempt { explanation, ..Outcome::Fails.into() },
            },
            _ if after.status() == Status::Won(game.to_move()) => Outcome::Solved.into(),
            Goal::Win => self.attempt_win(puzzle, game, played, after),
            Goal::Defend => self.attempt_defence(puzzle, game, played, &after),
        })
    }

    fn attempt_win(
        &mut self,
        puzzle: &Puzzle,
        game: &Game,
        played: Move,
        mut after: Game,
    ) -> Attempt {
        let attacker = game.to_move();
        let known = rest_of_solution(puzzle, game).strip_prefix(&[played.into()]);
        if known.is_none() && !self.keeps_win(game, played, &after) {
            return self.refute(game, &after);
        }
        let mut known = known.unwrap_or_default().iter().filter_map(|action| action.as_move());
        let mut answer = vec![];
        while after.status() == Status::Ongoing
            && after.to_move() != attacker
            && let Some(reply) = known.next().or_else(|| self.resist(&after))
            && after.play(reply).is_ok()
        {
            answer.push(reply);
        }
        let is_won = after.status() == Status::Won(attacker);
        Attempt { answer, ..if is_won { Outcome::Solved } else { Outcome::Holds }.into() }
    }

    fn attempt_defence(
        &mut self,
        puzzle: &Puzzle,
        game: &Game,
        played: Move,
        after: &Game,
    ) -> Attempt {
        if puzzle.solution.contains(&played.into()) {
            return Outcome::Solved.into();
        }
        let refuted = self.refute(game, after);
        match refuted.explanation {
            None if self.only_delays(game, after) => match self.gains_a_defence(game, after) {
                true => Outcome::Solved.into(),
                false => Attempt { outcome: Outcome::Delays, ..refuted },
            },
            None if puzzle.solution.is_empty() => Outcome::Solved.into(),
            _ => refuted,
        }
    }

    /// Whether a move is a four, after whose block the opponent threatens as much as before.
    fn only_delays(&mut self, game: &Game, after: &Game) -> bool {
        let [block] = winning_points(after, game.to_move())[..] else { return false };
        let mut blocked = after.clone();
        if blocked.play(block).is_err() || blocked.status() != Status::Ongoing {
            return false;
        }
        match self.opponents_fours(game) {
            Some(_) => self.opponents_fours(&blocked).is_some(),
            None => self.threat(&blocked).is_some(),
        }
    }

    /// Whether a four and its block let a move hold that did not before, as when it stops one of two threes.
    fn gains_a_defence(&mut self, game: &Game, after: &Game) -> bool {
        let mut blocked = after.clone();
        let is_blocked =
            winning_points(after, game.to_move()).iter().any(|&it| blocked.play(it).is_ok());
        let left = self.unrefuted(&blocked, self.nodes, MOST_DEFENCES).filter(|_| is_blocked);
        let mut quiet = left
            .into_iter()
            .flatten()
            .filter(|(_, next)| winning_points(next, game.to_move()).is_empty());
        quiet.any(|(played, _)| {
            let mut early = game.clone();
            early.play(played).is_ok()
                && self
                    .wins
                    .line_by(Method::Threats, &early, !game.to_move(), self.nodes, self.stop)
                    .is_some()
        })
    }

    /// The opponent's win, if it were their turn.
    fn threat(&mut self, game: &Game) -> Option<Vec<Move>> {
        let passed = Threats::after_doing_nothing(game)?;
        let by_threats = |this: &mut Self| {
            this.wins.line_by(Method::Threats, &passed, passed.to_move(), this.nodes, this.stop)
        };
        self.opponents_fours(game).or_else(|| by_threats(self))
    }

    /// The opponent's best turn after a move that fails.
    fn refute(&mut self, game: &Game, after: &Game) -> Attempt {
        let opponent = !game.to_move();
        let is_their_turn = after.status() == Status::Ongoing && after.to_move() == opponent;
        let win = is_their_turn.then(|| self.threat_win(after)).flatten().unwrap_or_default();
        let answer = match win.first() {
            Some(&first) => vec![first],
            None if is_their_turn => {
                self.search(after, vec![]).map_or(vec![], |best| best.turn().into())
            }
            None => vec![],
        };
        Attempt { outcome: Outcome::Fails, answer, explanation: Explanation::of_loss(after, &win) }
    }

    fn keeps_win(&mut self, game: &Game, played: Move, after: &Game) -> bool {
        let attacker = game.to_move();
        let Some(best) = self.search(after, vec![]) else { return false };
        let for_mover = best.score.win_rate();
        let win_rate = if after.to_move() == attacker { for_mover } else { 1.0 - for_mover };
        if best.score.mate().is_some() {
            return win_rate == 1.0;
        }
        let nodes = THOROUGH * self.nodes;
        self.wins.is_winning_threat(game, played, nodes, self.stop)
            || win_rate > 0.9
                && self.wins.line_by(Method::Full, after, attacker, nodes, self.stop).is_some()
    }

    /// The mover's shortest win by threats, or failing that any by threats.
    fn threat_win(&mut self, game: &Game) -> Option<Vec<Move>> {
        let solver = self.shortest.as_mut()?;
        let found = solver.solve(game, &budget(solver, self.nodes, self.stop), &mut |_| {});
        let mut by = |method| {
            self.wins.line_by(method, game, game.to_move(), THOROUGH * self.nodes, self.stop)
        };
        match found.verdict {
            Verdict::Win if found.is_shortest => Some(found.line),
            Verdict::Win => by(Method::Fours).or(Some(found.line)),
            Verdict::Unknown => by(Method::Fours).or_else(|| by(Method::Threats)),
            _ => None,
        }
    }

    fn winning_move(&mut self, game: &Game) -> Option<Move> {
        let line = self.threat_win(game).or_else(|| {
            let best = self.search(game, vec![]).filter(|best| best.score.mate() > Some(0));
            let nodes = THOROUGH * self.nodes;
            let proved = || self.wins.line_by(Method::Full, game, game.to_move(), nodes, self.stop);
            best.map(|best| best.moves).or_else(proved)
        });
        line?.first().copied()
    }

    /// The defender's move in a lost position, as a person would play it: a four is blocked, even
    /// by a foul; else it is the most stubborn of the natural moves, and no four that is mere spite.
    fn resist(&mut self, game: &Game) -> Option<Move> {
        let mut policy = self.engine.evaluate(game).policy;
        policy.sort_by(|a, b| b.1.total_cmp(&a.1));
        let natural = policy.iter().filter_map(|(played, _)| played.point());
        if self.shortest.is_none() {
            let best = self.search(game, vec![])?;
            let plain = self.search(game, natural.take(2 * NATURAL_MOVES).collect());
            return Some(plain.filter(|plain| plain.score >= best.score).unwrap_or(best).first());
        }
        let mut blocks = winning_points(game, !game.to_move());
        blocks.sort_by_key(|&block| game.ban(block).is_some());
        if let Some(&block) = blocks.iter().find(|&&block| game.check(block).is_ok()) {
            return Some(block.into());
        }
        let after = |point: Point| {
            let mut next = game.clone();
            next.play(point).ok().map(|()| next)
        };
        let is_four = |point: &Point| {
            after(*point).is_some_and(|next| !winning_points(&next, game.to_move()).is_empty())
        };
        let mut points: Vec<Point> =
            natural.clone().filter(|it| !is_four(it)).take(NATURAL_MOVES).collect();
        points.extend(natural.take(2 * NATURAL_MOVES).filter(is_four).take(2));
        let solver = self.shortest.as_mut()?;
        let stubbornness = |point: &Point| {
            let limits = budget(solver, self.nodes, self.stop);
            let found = after(*point).map(|next| solver.solve(&next, &limits, &mut |_| {}));
            // A win too long to measure is the longest; a four and its block add two stones for nothing.
            let stones =
                found.filter(|found| found.is_shortest).map_or(999, |found| found.line.len());
            stones.saturating_sub(if is_four(point) { 3 } else { 0 })
        };
        points
            .into_iter()
            .rev()
            .max_by_key(stubbornness)
            .map(Move::from)
            .or(Some(policy.first()?.0))
    }

    fn compose_win(&mut self, game: &Game) -> Option<Puzzle> {
        let attacker = game.to_move();
        let mut end = game.clone();
        let mut line = vec![];
        while end.status() == Status::Ongoing && !narabe_worker::must_stop(self.stop) {
            let played = if end.to_move() == attacker {
                self.winning_move(&end)
            } else {
                self.resist(&end)
            }?;
            end.play(played).ok()?;
            line.push(played);
        }
        (end.status() == Status::Won(attacker)).then_some(())?;
        let attack = Attack::new(game, &line);
        let mut themes = attack.themes();
        themes.extend(self.opponents_fours(game).map(|_| Motif::Tempo));
        // Threes leave the defender choices, which are worth one move more.
        let moves = attack.turns() + usize::from(!attack.is_by_fours());
        Some(Puzzle {
            grade: grade(moves.saturating_sub(2)),
            themes,
            solution: line.into_iter().map(Action::from).collect(),
            ..Puzzle::new(game, Goal::Win)
        })
    }

    /// The moves after which so many nodes find the opponent no win by threats; none if there are more than
    /// `most`. To prove that there is no such win takes too long in an open position.
    fn unrefuted(&mut self, game: &Game, nodes: u64, most: usize) -> Option<Vec<(Move, Game)>> {
        let solver = self.wins.solver(game, Method::Threats)?;
        let mut left = vec![];
        for point in game.legal_points() {
            let mut next = game.clone();
            next.play(point).ok()?;
            let is_open = |solver: &mut Solver| {
                solver.solve(&next, &budget(solver, nodes, self.stop), &mut |_| {}).verdict
                    != Verdict::Win
            };
            if next.status() == Status::Ongoing && is_open(solver) {
                left.push((point.into(), next));
            }
            (left.len() <= most).then_some(())?;
        }
        Some(left)
    }

    /// None unless doing nothing loses, and some moves hold, but no more than `most`.
    pub(super) fn compose_defence(
        &mut self,
        game: &Game,
        nodes: u64,
        most: usize,
    ) -> Option<Puzzle> {
        let passed = Threats::after_doing_nothing(game)?;
        let line = self.threat(game)?;
        let own_win = self.wins.line_by(Method::Fours, game, game.to_move(), self.nodes, self.stop);
        own_win.is_none().then_some(())?;
        let (delaying, holding): (Vec<_>, Vec<_>) = self
            .unrefuted(game, nodes, most + MOST_DELAYS)?
            .into_iter()
            .partition(|(_, next)| self.only_delays(game, next));
        let holding: Vec<Move> = holding.into_iter().map(|(played, _)| played).collect();
        (1..=most).contains(&holding.len()).then_some(())?;
        let attack = Attack::new(&passed, &line);
        let mut themes = vec![attack.threat()?.motif];
        themes.extend((!delaying.is_empty()).then_some(Motif::Delay));
        let counters = |played: &Move| {
            let mut next = game.clone();
            next.play(*played).is_ok() && !winning_points(&next, game.to_move()).is_empty()
        };
        themes.extend(holding.iter().all(counters).then_some(Motif::CounterFour));
        let natural =
            self.engine.evaluate(game).policy.into_iter().max_by(|a, b| a.1.total_cmp(&b.1));
        let is_hidden = natural.is_none_or(|(played, _)| !holding.contains(&played));
        // A threat of one move's length leaves two or three ways to block; if fewer hold, one is a trap.
        let has_trap = is_hidden || attack.turns() <= 2 && holding.len() == 1;
        Some(Puzzle {
            grade: grade(attack.turns() - 1 + usize::from(has_trap)),
            themes,
            solution: holding.into_iter().map(Action::from).collect(),
            ..Puzzle::new(game, Goal::Defend)
        })
    }

    /// The opponent's win by fours, if it were their turn.
    pub(super) fn opponents_fours(&mut self, game: &Game) -> Option<Vec<Move>> {
        let passed = as_turn_of(game, !game.to_move())?;
        self.wins.line_by(Method::Fours, &passed, passed.to_move(), self.nodes, self.stop)
    }

    /// The mover's win, if it is known to be the shortest. Where no solver measures wins, the engine does.
    pub(super) fn shortest_win(&mut self, game: &Game) -> Option<Vec<Move>> {
        let Some(solver) = &mut self.shortest else {
            return self
                .search(game, vec![])
                .filter(|best| best.score.mate() > Some(0))
                .map(|best| best.moves);
        };
        let found = solver.solve(game, &budget(solver, self.nodes, self.stop), &mut |_| {});
        found.is_shortest.then_some(found.line)
    }

    /// Whether the checker has accepted a proof of the mover's win.
    pub(super) fn is_proved(&mut self, game: &Game) -> bool {
        self.wins.line(game, game.to_move(), THOROUGH * self.nodes, self.stop).is_some()
    }

    pub(super) fn search(&mut self, game: &Game, moves: Vec<Point>) -> Option<Line> {
        let limits = Limits { nodes: Some(self.nodes / 2), moves, ..Limits::default() };
        lines(self.engine, game, &limits, self.stop).pop()
    }
}

fn grade(difficulty: usize) -> u8 {
    difficulty.clamp(1, Puzzle::GRADES.into()) as u8
}

/// What is left of the solution, if the game has followed it so far.
fn rest_of_solution<'a>(puzzle: &'a Puzzle, game: &Game) -> &'a [Action] {
    let played: Vec<Action> = game.actions().skip(puzzle.game().actions().count()).collect();
    puzzle.solution.strip_prefix(&played[..]).unwrap_or_default()
}
