//! One thread's history heuristics: the main history, continuation history and counter-moves, which
//! order moves, and the correction history, which learns where the static evaluation errs.

use narabe_rules::{Color, Point};

/// A history stays within this, either way.
pub(crate) const MAX_HISTORY: i32 = 1 << 13;
/// Earlier moves a multiple of eight steps apart share their continuations, to keep them in cache.
const PLACES: usize = 8 * 8;
/// A correction is kept in sixteenths of a score, and moves by one part in so many of its error.
const CORRECTION_GRAIN: i32 = 16;
const CORRECTION_INERTIA: i32 = 64;
const MAX_ERROR: i32 = 512;

type ByPoint = [i16; Point::INDICES];

/// What a node's moves are remembered under.
#[derive(Clone, Copy)]
pub(crate) struct Context {
    pub(crate) mover: Color,
    pub(crate) is_threatened: bool,
    /// The stones that led here, the last one first.
    pub(crate) previous: [Option<Point>; 2],
}

pub(crate) struct History {
    /// The main history: by mover, and by whether the mover was threatened.
    points: [[ByPoint; 2]; 2],
    /// The continuation history: by mover, and by the place of the last stone.
    continuations: Box<[ByPoint]>,
    /// By mover, the last refutation of each point.
    counter_moves: [[Option<Point>; Point::INDICES]; 2],
    /// The correction history: by mover, for the last stone and for the one before.
    corrections: [[ByPoint; 2]; 2],
}

impl History {
    pub(crate) fn new() -> History {
        History {
            points: [[[0; Point::INDICES]; 2]; 2],
            continuations: vec![[0; Point::INDICES]; 2 * PLACES].into(),
            counter_moves: [[None; Point::INDICES]; 2],
            corrections: [[[0; Point::INDICES]; 2]; 2],
        }
    }

    /// Halves what holds of the whole board, because the next search is of a later position.
    pub(crate) fn age(&mut self) {
        for scores in [&mut self.points, &mut self.corrections] {
            scores.as_flattened_mut().as_flattened_mut().iter_mut().for_each(|score| *score /= 2);
        }
    }

    /// Each point's history, and its history after the last stone.
    #[inline]
    pub(crate) fn of(&self, context: Context) -> [&ByPoint; 2] {
        let points = &self.points[context.mover.index()][usize::from(context.is_threatened)];
        [points, &self.continuations[context.continuation()]]
    }

    /// History gravity: it adds less the nearer a history is to its limit.
    #[inline]
    pub(crate) fn add(&mut self, context: Context, point: Point, bonus: i32) {
        let points = &mut self.points[context.mover.index()][usize::from(context.is_threatened)];
        for scores in [points, &mut self.continuations[context.continuation()]] {
            let score = &mut scores[point.index()];
            *score += (bonus - i32::from(*score) * bonus.abs() / MAX_HISTORY) as i16;
        }
    }

    #[inline]
    pub(crate) fn counter_move(&self, context: Context) -> Option<Point> {
        self.counter_moves[context.mover.index()][context.previous[0]?.index()]
    }

    #[inline]
    pub(crate) fn set_counter_move(&mut self, context: Context, counter_move: Point) {
        if let Some(previous) = context.previous[0] {
            self.counter_moves[context.mover.index()][previous.index()] = Some(counter_move);
        }
    }

    /// By how much searches have outdone the static evaluation after these stones.
    #[inline]
    pub(crate) fn correction(&self, context: Context) -> i32 {
        let tables = self.corrections[context.mover.index()].iter().zip(context.previous);
        let known = tables.filter_map(|(table, stone)| Some(i32::from(table[stone?.index()])));
        known.sum::<i32>() / (2 * CORRECTION_GRAIN)
    }

    /// Learns that a search of so many plies has outdone the static evaluation by this much.
    #[inline]
    pub(crate) fn correct(&mut self, context: Context, error: i32, plies: i32) {
        let target = error.clamp(-MAX_ERROR, MAX_ERROR) * CORRECTION_GRAIN;
        let weight = (plies + 1).min(CORRECTION_INERTIA / 4);
        let tables = self.corrections[context.mover.index()].iter_mut().zip(context.previous);
        for known in tables.filter_map(|(table, stone)| Some(&mut table[stone?.index()])) {
            *known += ((target - i32::from(*known)) * weight / CORRECTION_INERTIA) as i16;
        }
    }
}

impl Context {
    #[inline]
    fn continuation(self) -> usize {
        let place = self.previous[0].map_or(0, |last| last.row() % 8 * 8 + last.column() % 8);
        self.mover.index() * PLACES + place
    }
}
