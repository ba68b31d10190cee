//! Does a book's tasks.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use narabe_engine::{Control, Engine, Evaluation, Limits, Simd, Step};
use narabe_protocol::Opinion;
use narabe_rules::{Action, Game, Move, Status, Task as Due};

use super::task::{Finding, Found, Task};
use crate::claims::Referee;
use crate::edges::{follow, offers_due};
use crate::flipped;

/// From this win rate for either side on, the solver tries a position, with so many times the nodes.
const NEARLY_WON: f64 = 0.97;
const SOLVER_EFFORT: u64 = 2;
/// An estimate is never certain.
const DOUBT: f64 = 1e-6;
/// Another engine's nodes are not ours, so it gets the time that ours would take, but never a mere moment.
const TIME_A_NODE: Duration = Duration::from_micros(1);
const LEAST_TIME: Duration = Duration::from_millis(50);

/// Another engine: it is asked for its move in a position of free play, within a time.
pub type Adviser<'a> = Box<dyn FnMut(&Game, Duration) -> Result<Opinion, String> + 'a>;

/// An engine and a solver. Its thread needs a [deep stack](narabe_proof::STACK_BYTES).
pub struct Worker<'a> {
    engine: Engine,
    evaluation: Evaluation,
    referee: Referee,
    adviser: Option<Adviser<'a>>,
    stop: &'a AtomicBool,
    finding: Finding,
}

impl<'a> Worker<'a> {
    /// With an adviser, every estimate in free play is that one's. It also chooses a position's first
    /// move; the later ones are narabe's proposals, since few engines can leave moves out.
    pub fn new(
        evaluation: &Evaluation,
        adviser: Option<Adviser<'a>>,
        stop: &'a AtomicBool,
    ) -> Worker<'a> {
        Worker {
            engine: Engine::new(evaluation.clone(), Simd::best()),
            evaluation: evaluation.clone(),
            referee: Referee::new(evaluation),
            adviser,
            stop,
            finding: Finding::default(),
        }
    }

    /// None if it is stopped first. The error says what the adviser has done wrong.
    pub fn work(&mut self, task: &Task) -> Result<Option<Finding>, String> {
        let game =
            task.place().and_then(|place| place.game()).map_err(|cause| cause.to_string())?;
        let parse = |words: &[String]| -> Vec<Action> {
            words.iter().filter_map(|word| word.parse().ok()).collect()
        };
        let (known, steps) = (parse(&task.known), parse(&task.steps));
        let nodes = task.nodes;
        let limits = Limits { nodes: Some(nodes.saturating_mul(4)), ..Limits::default() };
        self.engine.set_hash_bytes(limits.useful_hash_bytes(1));
        self.finding =
            Finding { network: self.evaluation.checksum(game.rules()), ..Finding::default() };
        for &step in &steps {
            self.weigh(&game, step, nodes / steps.len() as u64);
        }
        if offers_due(&game) > 0 || matches!(game.task(), Due::Play(_) | Due::Propose(_)) {
            self.widen(&game, &known, task.lines, nodes);
        }
        let advised = self.take_advice(&game, known.is_empty(), nodes);
        if known.is_empty() && !game.is_in_opening() {
            self.try_to_prove(&game, nodes);
        }
        match self.stop.load(Relaxed) {
            true => Ok(None),
            false => advised.map(|()| Some(std::mem::take(&mut self.finding))),
        }
    }

    /// Adds the best stones or 5ths that are not known.
    fn widen(&mut self, game: &Game, known: &[Action], lines: usize, nodes: u64) {
        let are_offers = offers_due(game) > 0;
        let mut board = game.clone();
        if are_offers {
            board.end_opening();
        }
        let named = |point| if are_offers { Action::Offer(point) } else { point.into() };
        let mut left: Vec<_> =
            board.legal_points().filter(|&point| !known.contains(&named(point))).collect();
        let symmetries: Vec<_> = board.symmetries().collect();
        left.retain(|&point| symmetries.iter().all(|symmetry| symmetry.apply(point) >= point));
        let count = left.len();
        // On an empty board the engine knows that people start in the centre.
        let is_start = known.is_empty() && board.board().stone_count() == 0;
        let moves = if is_start { vec![] } else { left };
        let found = if count == 0 { vec![] } else { self.analyse(&board, moves, lines, nodes) };
        for step in &found {
            let action = step.actions[0].point().map_or(step.actions[0], named);
            let found = found_by(step, &board, action, false);
            self.finding.rest = found.win_rate;
            self.finding.moves.push(found);
        }
        if found.len() == count {
            self.finding.rest = 0.0;
        }
        let pass = Move::Pass.into();
        if self.finding.rest == 0.0 && !are_offers && !known.contains(&pass) {
            self.weigh(game, pass, nodes);
        }
    }

    /// Adds an action, if it is legal and the game goes on, by a search of the position after it.
    fn weigh(&mut self, game: &Game, action: Action, nodes: u64) {
        let Some((next, flips)) = follow(game, action) else { return };
        let best = self.analyse(&next, vec![], 1, nodes).pop();
        self.finding.moves.extend(best.map(|best| found_by(&best, &next, action, flips)));
    }

    fn analyse(
        &mut self,
        game: &Game,
        moves: Vec<narabe_rules::Point>,
        lines: usize,
        nodes: u64,
    ) -> Vec<Step> {
        let limits = Limits { nodes: Some(nodes.max(1)), lines, moves, ..Limits::default() };
        let control = Control { elapsed: &|| Duration::ZERO, stop: self.stop, report: &mut |_| {} };
        let Ok(ranking) = self.engine.analyse(game, &limits, control, 0) else { return vec![] };
        self.finding.nodes += ranking.nodes;
        self.finding.depth = self.finding.depth.max(ranking.depth);
        ranking.steps
    }

    fn take_advice(&mut self, game: &Game, is_first: bool, nodes: u64) -> Result<(), String> {
        let Some(adviser) = &mut self.adviser else { return Ok(()) };
        let time = TIME_A_NODE.saturating_mul(nodes.try_into().unwrap_or(u32::MAX)).max(LEAST_TIME);
        let mut ask = |game: &Game| {
            let opinion = adviser(game, time)?;
            // An engine may answer a forced move without a search. Then our own value stands.
            Ok::<_, String>(
                opinion
                    .eval
                    .map(|eval| (opinion.actions[0], eval.win_rate().clamp(DOUBT, 1.0 - DOUBT))),
            )
        };
        let may_choose = is_first && !game.is_in_opening() && self.finding.rest > 0.0;
        for found in self.finding.moves.iter_mut().filter(|found| found.result.is_none()) {
            let next = found.action.parse().ok().and_then(|action| follow(game, action));
            let next =
                next.filter(|(next, _)| !next.is_in_opening() && next.status() == Status::Ongoing);
            let was_last = found.win_rate == self.finding.rest;
            if may_choose && let Some((action, win_rate)) = ask(game)? {
                (found.action, found.win_rate) = (action.to_string(), win_rate);
            } else if let Some((next, flips)) = next
                && let Some((_, win_rate)) = ask(&next)?
            {
                found.win_rate = flipped(win_rate, flips);
            } else {
                continue;
            }
            self.finding.network = None;
            if was_last {
                self.finding.rest = found.win_rate;
            }
        }
        Ok(())
    }

    fn try_to_prove(&mut self, game: &Game, nodes: u64) {
        // The engine's own mates are among them, since no checker has seen those.
        let is_near = |found: &Found| (found.win_rate - 0.5).abs() >= NEARLY_WON - 0.5;
        if !self.finding.moves.first().is_some_and(is_near) {
            return;
        }
        let (solved, nodes) =
            self.referee.solve(game, nodes.saturating_mul(SOLVER_EFFORT), self.stop);
        self.finding.nodes += nodes;
        if let Some((win_rate, first)) = solved {
            self.finding.proved = Some(win_rate);
            let first = first.map(|first| Found {
                action: first.to_string(),
                win_rate,
                result: Some(true),
            });
            self.finding.moves.extend(first);
        }
    }
}

/// Within a protocol a search tries only some of the steps, so it settles nothing.
fn found_by(step: &Step, searched: &Game, action: Action, flips: bool) -> Found {
    let is_result = step.score.mate().is_some() && !searched.is_in_opening();
    let win_rate = flipped(step.score.win_rate(), flips);
    let win_rate = if is_result { win_rate } else { win_rate.clamp(DOUBT, 1.0 - DOUBT) };
    Found { action: action.to_string(), win_rate, result: is_result.then_some(false) }
}
