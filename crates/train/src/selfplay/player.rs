//! One thread's engine and solver, and the games that they play.

use fastrand::Rng;
use narabe_engine::openings::point_near;
use narabe_engine::{Analysis, Engine, Score, Simd};
use narabe_rules::{Game, Point};
use narabe_solver::{Limits, Method, Options, Solver, Verdict};
use narabe_tactics::Family;

use super::openings::opening;
use super::{SelfPlay, search};
use crate::parallel::random_for;
use crate::record::{Alternative, Origin, Record, Turn, seen_by};

/// One move in so many is random, because a search also meets the positions after bad moves.
/// Most of them lose, so with more there would be few long games.
const RANDOM_MOVE_ODDS: u32 = 80;
/// A game ends when its end is found within so many stones: the rest would teach nothing.
const SETTLED_WITHIN: i32 = 5;
/// And a game that a network plays is a draw when this share of the board is filled.
const DRAWN_AT: f64 = 0.55;
/// But one in so many is played out, or the network would only guess at a crowded board.
const PLAYED_OUT_ODDS: u32 = 3;
/// From this win rate on, the solver is asked too.
const WORTH_SOLVING: f64 = 0.85;
const SOLVER_MEMORY: usize = 32 << 20;

/// One game in so many is a rematch, if the game before it has a collapse.
const REMATCH_EVERY: u32 = 4;
/// A collapse is a fall from a fair win rate to a lost one, within two moves of each side.
const FAIR: f32 = 0.4;
const LOST: f32 = 0.1;
const COLLAPSE_TURNS: usize = 4;
/// In a rematch, the turns of the collapse get so many times the nodes.
const REMATCH_EFFORT: u64 = 8;

pub(crate) struct Player<'a> {
    self_play: &'a SelfPlay,
    engine: Engine,
    /// None where the rules have no wins by threats.
    solver: Option<Solver>,
    /// Saves playing it again for a rematch.
    last_game: Option<Record>,
}

impl<'a> Player<'a> {
    pub(crate) fn new(self_play: &'a SelfPlay) -> Player<'a> {
        let evaluation = self_play.evaluation.clone();
        let mut engine = Engine::new(evaluation.clone(), Simd::best());
        engine.set_hash_bytes(self_play.nodes.saturating_mul(128).clamp(1 << 16, 1 << 26) as usize);
        let options = Options { memory: SOLVER_MEMORY, evaluation, ..Options::default() };
        let solver = Solver::new(&Game::new(self_play.rules), Method::Threats, options).ok();
        Player { self_play, engine, solver, last_game: None }
    }

    /// The game of this number, which is the same whatever was played before.
    pub(crate) fn game(&mut self, number: u32) -> Record {
        let rematch = self.rematch(number);
        let mut random = random_for(self.self_play.seed, number);
        self.engine.clear();
        self.solver.iter_mut().for_each(Solver::clear);
        let deep_turns = if rematch.is_some() { COLLAPSE_TURNS } else { 0 };
        let start =
            rematch.unwrap_or_else(|| opening(self.self_play, &mut self.engine, &mut random));
        let record = Record { number, turns: self.play_out(start, deep_turns, &mut random) };
        self.last_game.insert(record).clone()
    }

    /// The position from which the game before this one was suddenly lost.
    fn rematch(&mut self, number: u32) -> Option<Game> {
        let before = number.checked_sub(1).filter(|_| number.is_multiple_of(REMATCH_EVERY))?;
        let known = self.last_game.take().filter(|record| record.number == before);
        let turns = known.unwrap_or_else(|| self.game(before)).turns;
        let mut game = Game::new(self.self_play.rules);
        for turn in &turns[..collapse(&turns)?] {
            game.play(turn.point).expect("it was played before");
        }
        Some(game)
    }

    fn play_out(&mut self, mut game: Game, deep_turns: usize, random: &mut Rng) -> Vec<Turn> {
        let SelfPlay { rules, nodes, lines, .. } = *self.self_play;
        let lines = lines.min(SelfPlay::MAX_LINES).into();
        let given = |(point, color)| Turn {
            point,
            color,
            origin: Origin::Opening,
            win_rate: 0,
            alternatives: vec![],
        };
        let mut turns: Vec<Turn> = game.stones_played().map(given).collect();
        let deep_until = turns.len() + deep_turns;
        let is_played_out = Family::of(&rules).is_none() || random.u32(..PLAYED_OUT_ODDS) == 0;
        let most_turns = if is_played_out { 1.0 } else { DRAWN_AT } * rules.size().area() as f64;
        while (turns.len() as f64) < most_turns {
            let is_deep = turns.len() < deep_until;
            let nodes = nodes.saturating_mul(if is_deep { REMATCH_EFFORT } else { 1 });
            let Some(analysis) = search(&mut self.engine, &game, nodes, lines) else { break };
            let Some(mut moves) = scored_moves(&analysis) else { break };
            let score = analysis.best().score;
            if let Some(point) = self.winning_move(&game, score, nodes) {
                moves.retain(|each| each.point != point);
                moves.insert(0, Alternative { point, win_rate: u16::MAX });
            }
            let best = moves[0];
            let is_open = !is_deep && !matches!(best.win_rate, 0 | u16::MAX);
            let strays = is_open && random.u32(..RANDOM_MOVE_ODDS) == 0;
            let stray = strays.then(|| point_near(&game, best.point, 2, random)).flatten();
            let (point, origin) = match stray {
                Some(point) => (point, Origin::Random),
                None => (moves.remove(0).point, Origin::Best),
            };
            let color = game.to_move();
            turns.push(Turn { point, color, origin, win_rate: best.win_rate, alternatives: moves });
            game.play(point).expect("the point is legal");
            if score.mate().is_some_and(|stones| stones.abs() <= SETTLED_WITHIN) {
                break;
            }
        }
        turns
    }

    /// A win by threats that the search has missed, if the solver proves one quickly.
    fn winning_move(&mut self, game: &Game, score: Score, nodes: u64) -> Option<Point> {
        let is_worth_it = score.mate().is_none() && score.win_rate() >= WORTH_SOLVING;
        let solver = self.solver.as_mut().filter(|_| is_worth_it)?;
        let limits = Limits { nodes: Some(solver.nodes().saturating_add(nodes)), ..Limits::NONE };
        let solution = solver.solve(game, &limits, &mut |_| {});
        solution.line.first().filter(|_| solution.verdict == Verdict::Win)?.point()
    }
}

/// The search's moves, best first. None if it would pass.
fn scored_moves(analysis: &Analysis) -> Option<Vec<Alternative>> {
    analysis.best().first().point()?;
    // Before the first depth ends, the other lines have no scores of their own.
    let searched = if analysis.depth == 0 { &analysis.lines[..1] } else { &analysis.lines };
    let scored = searched.iter().filter_map(|line| {
        // The two ends of the range are kept for what is decided.
        let margin = f64::from(line.score.mate().is_none());
        let top = f64::from(u16::MAX);
        let win_rate = (line.score.win_rate() * top).clamp(margin, top - margin) as u16;
        Some(Alternative { point: line.first().point()?, win_rate })
    });
    Some(scored.collect())
}

/// The first turn whose mover stood fairly, and was soon lost with no random move to blame.
fn collapse(turns: &[Turn]) -> Option<usize> {
    turns.windows(COLLAPSE_TURNS + 1).position(|window| {
        let (first, last) = (&window[0], &window[COLLAPSE_TURNS]);
        let then = seen_by(first.color, seen_by(last.color, last.expected_result()));
        window.iter().all(|turn| turn.origin == Origin::Best)
            && first.expected_result() >= FAIR
            && then <= LOST
    })
}

#[cfg(test)]
mod tests {
    use narabe_engine::Evaluation;
    use narabe_rules::{Opening, RuleSet};

    use super::*;

    fn self_play() -> SelfPlay {
        let rules = RuleSet::STANDARD;
        let opening = Opening::NONE;
        let evaluation = Evaluation::Shipped;
        SelfPlay { rules, opening, evaluation, nodes: 150, lines: 3, seed: 5 }
    }

    #[test]
    fn a_turn_keeps_other_moves_that_score_no_better_and_they_are_read_back() {
        let self_play = self_play();
        let record = Player::new(&self_play).game(1);
        assert!(record.turns.iter().any(|turn| turn.alternatives.len() == 2));
        for turn in record.turns.iter().filter(|turn| turn.origin == Origin::Best) {
            let is_other = |other: &Alternative| other.point != turn.point;
            assert!(turn.alternatives.iter().all(is_other));
            assert!(turn.alternatives.iter().all(|other| other.win_rate <= turn.win_rate));
        }
        assert_eq!(Record::from_bytes(&record.to_bytes(), self_play.rules), Ok(record));
    }

    #[test]
    fn a_rematch_starts_where_the_game_before_was_still_fair_on_any_thread() {
        let self_play = self_play();
        let mut player = Player::new(&self_play);
        let collapsed = (1..20).map(|round| round * REMATCH_EVERY - 1).find_map(|number| {
            let record = player.game(number);
            collapse(&record.turns).map(|at| (record, at))
        });
        let (lost, at) = collapsed.expect("short searches blunder");
        let rematch = player.game(lost.number + 1);
        let points = |turns: &[Turn]| turns.iter().map(|turn| turn.point).collect::<Vec<_>>();
        assert_eq!(points(&rematch.turns[..at]), points(&lost.turns[..at]));
        assert_eq!(rematch.turns.iter().position(|turn| turn.origin != Origin::Opening), Some(at));
        assert_eq!(Player::new(&self_play).game(lost.number + 1), rematch);
    }

    #[test]
    fn the_solver_finds_a_win_for_a_search_that_only_hopes() {
        let self_play = self_play();
        let mut player = Player::new(&self_play);
        let hopeful = (0..40).filter(|number| number % REMATCH_EVERY != 0).find_map(|number| {
            let turns = player.game(number).turns;
            let mut game = Game::new(self_play.rules);
            turns.iter().find_map(|turn| {
                let score = search(&mut player.engine, &game, 20, 1)?.best().score;
                let win = player.winning_move(&game, score, 2_000).map(|at| (game.clone(), at));
                game.play(turn.point).unwrap();
                win
            })
        });
        let (mut game, point) = hopeful.expect("some win is beyond 20 nodes");
        game.play(point).unwrap();
        let reply = search(&mut player.engine, &game, 50_000, 1).unwrap();
        assert!(reply.best().score.win_rate() < 0.05, "{}", reply.best().score);
    }
}
