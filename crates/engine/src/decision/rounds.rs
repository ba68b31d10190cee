//! Iterative deepening over a protocol's tree: rounds of doubling effort, each an answer of its own.
//!
//! *Effort* is a number of nodes. A round hands its effort down the tree, to many short searches.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use narabe_rules::{Game, Point};

use super::Ranking;
use crate::{Control, Engine, Limits, Line, TimeBudget};

/// The first round is never given up, so it takes only milliseconds.
const FIRST_EFFORT: u64 = 2_000;
/// Once less is left than so many times a round's effort, it gets all of it. So the last round,
/// which alone counts, has over three quarters of the whole.
const LAST_ROUND_FACTOR: u64 = 8;
/// The searches plan for this share of the time; the rest is for their overheads.
const TIME_PLANNED: f64 = 0.9;

/// The searches behind one ranking. Its methods give `None` if the round is cut off.
pub(super) struct Planner<'a> {
    engine: &'a mut Engine,
    limits: &'a Limits,
    elapsed: &'a dyn Fn() -> Duration,
    stop: &'a AtomicBool,
    pub(super) seed: u64,
    began: Duration,
    nodes: u64,
    pub(super) round: Round,
}

#[derive(Default)]
pub(super) struct Round {
    is_first: bool,
    began: Duration,
    effort: u64,
    effort_spent: u64,
    depth: u32,
    /// Some search or some list of candidates was cut short, so more effort could find more.
    pub(super) is_incomplete: bool,
}

impl<'a> Planner<'a> {
    pub(super) fn new(
        engine: &'a mut Engine,
        limits: &'a Limits,
        elapsed: &'a dyn Fn() -> Duration,
        stop: &'a AtomicBool,
        seed: u64,
    ) -> Planner<'a> {
        let round = Round::default();
        Planner { engine, limits, elapsed, stop, seed, began: elapsed(), nodes: 0, round }
    }

    /// The ranking of the last round that the limits let it finish.
    pub(super) fn deepen(mut self, game: &Game, report: &mut dyn FnMut(&Ranking)) -> Ranking {
        let limits = self.limits;
        let mut latest: Option<Ranking> = None;
        loop {
            let doubled = FIRST_EFFORT.max(self.round.effort.saturating_mul(2));
            let left = self.effort_left();
            let effort = if left / LAST_ROUND_FACTOR < doubled { left } else { doubled };
            let is_first = latest.is_none();
            if !is_first && (effort <= self.round.effort || self.is_cut_off()) {
                break;
            }
            self.round = Round { is_first, began: (self.elapsed)(), effort, ..Round::default() };
            let Some(mut steps) = self.steps(game, &limits.moves, effort) else { break };
            let is_forced =
                steps.len() == 1 && game.legal_points().count() == 1 && steps[0].actions.len() == 1;
            steps.truncate(limits.lines.max(1));
            let elapsed = (self.elapsed)();
            let ranking = Ranking { steps, depth: self.round.depth, nodes: self.nodes, elapsed };
            report(latest.insert(ranking));
            let is_game = limits.time.is_some_and(|time| time.is_game);
            if !self.round.is_incomplete || is_forced && is_game {
                break;
            }
        }
        let latest = latest.expect("the first round is never cut off");
        Ranking { nodes: self.nodes, elapsed: (self.elapsed)(), ..latest }
    }

    /// The best lines among these points, or among all if there are none.
    pub(super) fn search(
        &mut self,
        game: &Game,
        points: &[Point],
        lines: usize,
        effort: u64,
    ) -> Option<Vec<Line>> {
        self.round.effort_spent = self.round.effort_spent.saturating_add(effort);
        // Each search ends by its share of the time, so a slow machine still finishes the round.
        let share = (self.round.effort_spent as f64 / self.round.effort.max(1) as f64).min(1.0);
        let deadline = self
            .time_planned()
            .map(|end| self.round.began + end.saturating_sub(self.round.began).mul_f64(share));
        let limits = Limits {
            depth: None,
            nodes: Some(effort.max(1)),
            time: deadline.map(TimeBudget::exactly),
            lines,
            moves: points.to_vec(),
        };
        let control = Control { elapsed: self.elapsed, stop: self.stop, report: &mut |_| {} };
        let analysis = self.engine.search(game, &limits, control).expect("the points are legal");
        self.nodes += analysis.nodes;
        self.round.depth = self.round.depth.max(analysis.depth);
        self.round.is_incomplete |=
            analysis.nodes >= effort || deadline.is_some_and(|end| analysis.elapsed >= end);
        (self.round.is_first || !self.is_cut_off()).then_some(analysis.lines)
    }

    /// The nodes that the limits still allow, at the speed so far.
    fn effort_left(&self) -> u64 {
        let by_depth = self.limits.depth.map(|depth| 100 << depth.min(20));
        let by_nodes = self.limits.nodes.or(by_depth).map(|most| most.saturating_sub(self.nodes));
        let now = (self.elapsed)();
        let has_speed = self.nodes > 0 && now > self.began;
        let by_time = self.time_planned().filter(|_| has_speed).map(|end| {
            (self.nodes as f64 * end.saturating_sub(now).div_duration_f64(now - self.began)) as u64
        });
        by_nodes.into_iter().chain(by_time).min().unwrap_or(u64::MAX)
    }

    fn time_planned(&self) -> Option<Duration> {
        self.limits.time.map(|time| time.planned().mul_f64(TIME_PLANNED))
    }

    fn is_cut_off(&self) -> bool {
        self.stop.load(Relaxed)
            || self.limits.time.is_some_and(|time| (self.elapsed)() >= time.planned())
    }
}
