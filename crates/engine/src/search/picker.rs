//! Move ordering. A move's score is its policy logit, plus its histories, plus a bonus if it is a
//! killer move, the counter-move or a follow-up.

use std::ops::Range;

use narabe_rules::Point;
use narabe_tactics::Position;

use super::Search;
use crate::history::MAX_HISTORY;

/// An ordering score and a point in one number, so that comparing two is one instruction.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Candidate(i32);

impl Candidate {
    const POINT_BITS: u32 = Point::INDICES.ilog2();

    fn new(point: Point, ordering_score: i32) -> Candidate {
        Candidate(ordering_score << Self::POINT_BITS | point.index() as i32)
    }

    pub(super) fn point(self) -> Point {
        Point::from_index(self.0 as usize % Point::INDICES).expect("it was made from a point")
    }

    fn ordering_score(self) -> i32 {
        self.0 >> Self::POINT_BITS
    }
}

/// Walks the last list on a stack of candidates. A lazy selection sort, because most nodes stop early.
pub(super) struct Picker {
    start: usize,
    next: usize,
}

impl Picker {
    /// The best point left, and its gap to the first.
    #[inline]
    pub(super) fn next(&mut self, candidates: &mut [Candidate]) -> Option<(Point, i32)> {
        let rest = &mut candidates[self.next..];
        let best = rest.iter().copied().max()?;
        // Overwriting by value needs no index, and so no branch.
        let displaced = rest[0];
        rest.iter_mut().for_each(|other| *other = if *other == best { displaced } else { *other });
        rest[0] = best;
        self.next += 1;
        Some((best.point(), candidates[self.start].ordering_score() - best.ordering_score()))
    }

    pub(super) fn picked(&self) -> Range<usize> {
        self.start..self.next
    }

    pub(super) fn discard(self, candidates: &mut Vec<Candidate>) {
        candidates.truncate(self.start);
    }
}

impl<P: Position> Search<'_, P> {
    /// Puts a list of points on the stack of candidates.
    pub(super) fn list_candidates(
        &mut self,
        is_threatened: bool,
        list: impl Fn(&P, &mut Vec<Point>),
    ) -> Picker {
        let start = self.candidates.len();
        let borrowed_from = self.points.len();
        list(&self.position, &mut self.points);
        let points = &self.points[borrowed_from..];
        self.logits.resize(self.logits.len().max(points.len()), 0);
        self.position.policy(points, &mut self.logits);

        let context = self.context(is_threatened);
        let frame = &self.frames[self.ply];
        let tuning = &self.tuning;
        let [history, continuation] = self.history.of(context);
        let follow_ups = self.follow_ups(is_threatened);
        let counter_move = self.history.counter_move(context);
        let [counter_move, first_killer, second_killer] =
            [counter_move, frame.killers[0], frame.killers[1]]
                .map(|point| point.map_or(usize::MAX, Point::index));
        self.candidates.extend(points.iter().zip(&self.logits).map(|(&point, &logit)| {
            let index = point.index();
            let is_killer = (index == first_killer) | (index == second_killer);
            let learnt = i32::from(history[index]) * tuning.history_weight
                + i32::from(continuation[index]) * tuning.continuation_history_weight;
            let ordering_score = logit
                + learnt / MAX_HISTORY
                + follow_ups.bonus(point)
                + i32::from(is_killer) * tuning.killer_bonus
                + i32::from(index == counter_move) * tuning.counter_move_bonus;
            Candidate::new(point, ordering_score)
        }));
        self.points.truncate(borrowed_from);
        Picker { start, next: start }
    }
}
