//! Successive halving, here by thirds: many candidates get a short search, and the best a longer one.
//!
//! The best of many noisy scores is mostly noise (the winner's curse). So a candidate's score is
//! that of its last and longest search, and only one that has had the longest can come first.

use std::cmp::Reverse;

use fastrand::Rng;
use narabe_rules::{Action, Game, Task};

use super::Step;
use super::rounds::Planner;
use crate::Score;
use crate::score::MAX_EVAL;

/// Each stage keeps one candidate in so many.
const THINNING: usize = 3;
const FINALISTS: usize = 2;
const MOST_CANDIDATES: usize = 400;
/// A third of the effort is held back, for dropped candidates that outscore the finalists after all.
const CHALLENGE_PARTS: u64 = 3;
/// So many of those that got furthest are listed before all others.
const LEADERS: usize = 10;
/// Up to this is added to a proposal's merit, so that the same ones are not always the finalists.
const JITTER: i32 = 20;

struct Candidate {
    start: Vec<Action>,
    jitter: i32,
    /// The stages that it has been through.
    stages: usize,
    /// A moving average of its scores, which favours a verdict that does not swing.
    merit: i32,
    latest: Step,
}

impl Planner<'_> {
    /// How many candidates are worth comparing. Their number and their searches grow alike, from
    /// where a search is longer than it takes to start one.
    pub(super) fn width(&mut self, effort: u64) -> usize {
        let width = (effort.isqrt().saturating_sub(20) / 3).clamp(1, MOST_CANDIDATES as u64);
        self.round.is_incomplete |= width < MOST_CANDIDATES as u64;
        width as usize
    }

    /// The steps that start with each list of actions, best first. At least so many are finalists.
    pub(super) fn compare(
        &mut self,
        game: &Game,
        starts: Vec<Vec<Action>>,
        finalists: usize,
        effort: u64,
    ) -> Option<Vec<Step>> {
        let mut random = Rng::with_seed(self.seed);
        let most_jitter = if matches!(game.task(), Task::Propose(_)) { JITTER } else { 0 };
        let enter = |start| Candidate {
            start,
            jitter: random.i32(0..=most_jitter),
            stages: 0,
            merit: 0,
            latest: Step::new(0, vec![], vec![]),
        };
        let mut candidates: Vec<Candidate> = starts.into_iter().map(enter).collect();
        let finalists = finalists.max(FINALISTS);
        let thinned =
            |&count: &usize| (count > finalists).then(|| count.div_ceil(THINNING).max(finalists));
        let counts: Vec<usize> = std::iter::successors(Some(candidates.len()), thinned).collect();
        let reserve = if counts.len() > 1 { effort / CHALLENGE_PARTS } else { 0 };
        // The nth stage gets n parts: a short search says little about a long one.
        let part = (effort - reserve) / (1..=counts.len() as u64).sum::<u64>();
        let effort_each = |(&count, parts): (&usize, u64)| part * parts / count as u64;
        let efforts: Vec<u64> = counts.iter().zip(1..).map(effort_each).collect();

        for &count in &counts {
            for candidate in &mut candidates[..count] {
                self.promote(game, candidate, &efforts)?;
            }
            candidates[..count].sort_by_key(|each| Reverse(each.merit + each.jitter));
        }
        self.challenge(game, &mut candidates, &efforts, reserve)?;
        Some(ranked(candidates))
    }

    /// The finalists may disappoint. Then others go on, for as long as they look better.
    fn challenge(
        &mut self,
        game: &Game,
        candidates: &mut [Candidate],
        efforts: &[u64],
        mut reserve: u64,
    ) -> Option<()> {
        let mut best = candidates[0].merit;
        for candidate in candidates {
            while candidate.stages < efforts.len() && candidate.merit > best {
                let Some(left) = reserve.checked_sub(efforts[candidate.stages]) else {
                    return Some(());
                };
                reserve = left;
                self.promote(game, candidate, efforts)?;
            }
            best = best.max(candidate.merit);
        }
        Some(())
    }

    /// Puts a candidate through its next stage.
    fn promote(&mut self, game: &Game, candidate: &mut Candidate, efforts: &[u64]) -> Option<()> {
        let step = self.step(game, &candidate.start, efforts[candidate.stages])?;
        // Not every alternative is tried, so no result is announced.
        let score = step.score.0.clamp(-MAX_EVAL, MAX_EVAL);
        let earlier = if candidate.stages == 0 { score } else { candidate.merit };
        candidate.merit = (earlier + 3 * score) / 4;
        candidate.latest = Step { score: Score(score), ..step };
        candidate.stages += 1;
        Some(())
    }
}

/// The finalist of most merit, the other leaders, and the rest. None scores above one that comes before it.
fn ranked(mut candidates: Vec<Candidate>) -> Vec<Step> {
    candidates.sort_by_key(|each| Reverse((each.stages, each.merit)));
    let mut steps: Vec<Step> = candidates.into_iter().map(|each| each.latest).collect();
    let leaders = LEADERS.min(steps.len());
    steps[1..leaders].sort_by_key(|step| Reverse(step.score));
    steps[leaders..].sort_by_key(|step| Reverse(step.score));
    for at in 1..steps.len() {
        steps[at].score = steps[at].score.min(steps[at - 1].score);
    }
    steps
}
