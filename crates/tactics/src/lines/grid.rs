//! The stones, and every empty point's patterns, kept up to date stone by stone.

use std::sync::Arc;

use narabe_net::{Change, Lines, TAKEN};
use narabe_rules::{Color, Direction, Point};

use super::evaluator::GlobalFeatures;
use super::half::{Cell, REACH};
use super::patterns::Patterns;
use super::urgency::{Urgencies, Urgency};
use crate::point_set::PointSet;

/// A stone changes its own point, and those within reach on four lines.
const MAX_CHANGES: usize = 1 + 4 * 2 * REACH;
/// How a step in each direction changes a point's index.
const STEPS: [isize; 4] = [1, STRIDE, 1 + STRIDE, 1 - STRIDE];
const STRIDE: isize = Point::STRIDE as isize;

/// What putting or removing one stone changed: enough to undo it, and to update an evaluation later.
#[derive(Clone)]
struct Frame {
    point: Point,
    color: Color,
    /// For a stone that was removed, the rows that its point had kept under it.
    covered: Option<Lines>,
    length: usize,
    /// A bit for each change to or from a four or better.
    urgent: u64,
    changes: [Change; MAX_CHANGES],
    /// For each change, its point's index times four plus its direction.
    slots: [u16; MAX_CHANGES],
}

#[derive(Clone)]
pub(crate) struct Grid {
    pub(crate) patterns: Arc<Patterns>,
    /// Two bits a cell, after [`REACH`] cells of wall.
    bits: [[u64; 64]; 4],
    /// A point under a stone keeps the rows that it had.
    lines: [Lines; Point::INDICES],
    pub(crate) empty: PointSet,
    pub(crate) stones: PointSet,
    pub(crate) urgencies: Urgencies,
    frames: Vec<Frame>,
    /// The stones put and removed so far.
    pub(crate) edits: usize,
}

/// Which line of a direction a point is on, and how many bits along it its window starts.
#[inline]
fn locate(point: Point, direction: Direction) -> (usize, u32) {
    let (column, row) = (point.column(), point.row());
    let (line, along) = match direction {
        Direction::Across => (row, column),
        Direction::Up => (column, row),
        Direction::Rising => (column + 31 - row, column),
        Direction::Falling => (column + row, column),
    };
    (line, 2 * along as u32)
}

#[inline]
fn is_diagonal(direction: Direction) -> bool {
    matches!(direction, Direction::Rising | Direction::Falling)
}

/// The bits that turn an empty cell into a stone, and back.
#[inline]
fn flip(color: Color) -> u64 {
    Cell::Empty as u64 ^ Cell::stone(color) as u64
}

impl Grid {
    pub(crate) fn new(
        patterns: Arc<Patterns>,
        stones: impl Iterator<Item = (Point, Color)>,
    ) -> Grid {
        let size = patterns.rules.size();
        let mut grid = Grid {
            patterns,
            bits: [[0; 64]; 4],
            lines: [[TAKEN; 4]; Point::INDICES],
            empty: size.points().collect(),
            stones: PointSet::default(),
            urgencies: Urgencies::new(),
            frames: vec![],
            edits: 0,
        };
        size.points().for_each(|point| grid.flip_bits(point, Cell::Empty as u64));
        for point in size.points() {
            grid.lines[point.index()] = Direction::ALL.map(|line| grid.row_through(point, line));
        }
        stones.for_each(|(point, color)| grid.put(point, color));
        grid
    }

    /// The empty points near a stone; on an empty board, the centre.
    pub(crate) fn near(&self) -> PointSet {
        if self.edits == 0 {
            PointSet::from_iter([self.patterns.rules.size().centre()])
        } else {
            self.stones.surroundings() & self.empty
        }
    }

    pub(crate) fn far(&self) -> PointSet {
        self.empty & !self.near()
    }

    /// The rows of these empty points, of the others, and of the global features.
    pub(crate) fn describe(
        &self,
        first: &[Point],
        globals: Option<GlobalFeatures>,
        lines: &mut Vec<Lines>,
    ) {
        let others = self.empty & !first.iter().copied().collect::<PointSet>();
        lines.extend(first.iter().copied().chain(others.iter()).map(|point| *self.lines(point)));
        lines.extend(globals.into_iter().flat_map(|globals| globals.lines(&self.patterns)));
    }

    /// The row that a point would have now, whether or not a stone stands on it.
    #[inline]
    pub(crate) fn row_through(&self, point: Point, direction: Direction) -> u16 {
        self.patterns.row(self.window(point, direction), is_diagonal(direction))
    }

    /// The empty points within reach on all four lines.
    pub(crate) fn empty_star(&self, point: Point) -> impl Iterator<Item = Point> {
        let lines = Direction::ALL.into_iter();
        lines.flat_map(move |direction| self.empty_neighbours(point, direction)).map(|(at, _)| at)
    }

    #[inline]
    pub(crate) fn lines(&self, point: Point) -> &Lines {
        &self.lines[point.index()]
    }

    /// What the edit with this number, from 0, changed.
    #[inline]
    pub(crate) fn changes(&self, edit: usize) -> &[Change] {
        let frame = &self.frames[edit];
        &frame.changes[..frame.length]
    }

    /// The empty points within reach on a line, each with the row that `point` would have on that
    /// line if a stone of `color` stood there.
    #[inline]
    pub(crate) fn rows_after_stone(
        &self,
        point: Point,
        direction: Direction,
        color: Color,
    ) -> impl Iterator<Item = (Point, u16)> {
        let window = self.window(point, direction);
        self.empty_neighbours(point, direction).map(move |(other, bit)| {
            (other, self.patterns.row(window ^ flip(color) << bit, is_diagonal(direction)))
        })
    }

    pub(crate) fn put(&mut self, point: Point, color: Color) {
        debug_assert!(self.empty.contains(point));
        self.toggle_stone(point, color, true);
        self.urgencies.set(point, [Urgency::None; 2]);
        self.edit(point, color, Change { lines: self.lines[point.index()], row: TAKEN }, None);
    }

    /// Takes a captured stone off.
    pub(crate) fn remove(&mut self, point: Point, color: Color) {
        self.toggle_stone(point, color, false);
        let lines @ [row, a, b, c] =
            Direction::ALL.map(|direction| self.row_through(point, direction));
        let covered = std::mem::replace(&mut self.lines[point.index()], lines);
        self.urgencies.set(point, self.patterns.urgencies(&lines));
        self.edit(point, color, Change { lines: [TAKEN, a, b, c], row }, Some(covered));
    }

    /// Logs a point's own change, and brings the points around it up to date.
    #[inline(always)]
    fn edit(&mut self, point: Point, color: Color, own: Change, covered: Option<Lines>) {
        if self.frames.len() == self.edits {
            self.add_frame(point, color);
        }
        let frame = &mut self.frames[self.edits];
        (frame.point, frame.color, frame.covered) = (point, color, covered);
        (frame.changes[0], frame.length, frame.urgent) = (own, 1, 0);
        // Unrolled, so that each direction's arithmetic is done by the compiler.
        self.update_line(point, Direction::Across);
        self.update_line(point, Direction::Up);
        self.update_line(point, Direction::Rising);
        self.update_line(point, Direction::Falling);
        self.refresh_urgencies();
        self.edits += 1;
    }

    /// Gives the empty points within reach on one line their new rows, and logs the changes.
    #[inline(always)]
    fn update_line(&mut self, point: Point, direction: Direction) {
        let frame = &mut self.frames[self.edits];
        let patterns = &*self.patterns;
        let (line, start) = locate(point, direction);
        let bits = self.bits[direction as usize][line];
        let slot = direction as usize;
        let mut length = frame.length;
        let mut urgent = frame.urgent;
        // No branch and no store's address waits on a table, so the look-ups overlap.
        let mut cells = empty_cells(bits >> start, patterns);
        while cells != 0 {
            let bit = cells.trailing_zeros();
            cells &= cells - 1;
            let index = neighbour(point, direction, bit);
            let window = bits >> (start + bit - 2 * REACH as u32);
            let row = patterns.row(window, is_diagonal(direction));
            let lines: Lines = std::array::from_fn(|at| self.lines[index][(slot + at) % 4]);
            self.lines[index][slot] = row;
            frame.changes[length] = Change { lines, row };
            frame.slots[length] = (4 * index + slot) as u16;
            urgent |= u64::from(row.max(lines[0]) >= patterns.first_urgent_row) << length;
            length += 1;
        }
        (frame.length, frame.urgent) = (length, urgent);
    }

    /// Takes back the last edit.
    pub(crate) fn undo(&mut self) {
        self.edits -= 1;
        let frame = &self.frames[self.edits];
        for (change, &slot) in frame.changes[1..frame.length].iter().zip(&frame.slots[1..]) {
            let slot = usize::from(slot) % (4 * Point::INDICES);
            self.lines.as_flattened_mut()[slot] = change.lines[0];
        }
        let point = frame.point;
        let color = frame.color;
        let covered = frame.covered;
        self.toggle_stone(point, color, covered.is_some());
        if let Some(lines) = covered {
            self.lines[point.index()] = lines;
            self.urgencies.set(point, [Urgency::None; 2]);
        } else {
            self.urgencies.set(point, self.patterns.urgencies(self.lines(point)));
        }
        self.refresh_urgencies();
    }

    #[cold]
    fn add_frame(&mut self, point: Point, color: Color) {
        let changes = [Change::default(); MAX_CHANGES];
        let slots = [0; MAX_CHANGES];
        self.frames.push(Frame {
            point,
            color,
            covered: None,
            length: 0,
            urgent: 0,
            changes,
            slots,
        });
    }

    /// Judges afresh the points whose urgency the stone in hand may have changed.
    #[inline]
    fn refresh_urgencies(&mut self) {
        let frame = &self.frames[self.edits];
        let mut urgent = frame.urgent;
        while urgent != 0 {
            let index = usize::from(frame.slots[urgent.trailing_zeros() as usize]) / 4;
            let point = Point::from_index(index).expect("a change is at a point");
            self.urgencies.set(point, self.patterns.urgencies(&self.lines[point.index()]));
            urgent &= urgent - 1;
        }
    }

    #[inline]
    fn window(&self, point: Point, direction: Direction) -> u64 {
        let (line, start) = locate(point, direction);
        self.bits[direction as usize][line] >> start
    }

    /// The empty points within reach on a line, each with its place in the point's window.
    #[inline]
    fn empty_neighbours(
        &self,
        point: Point,
        direction: Direction,
    ) -> impl Iterator<Item = (Point, u32)> {
        let mut cells = empty_cells(self.window(point, direction), &self.patterns);
        std::iter::from_fn(move || {
            let bit = (cells != 0).then(|| cells.trailing_zeros())?;
            cells &= cells - 1;
            Some((Point::from_index(neighbour(point, direction, bit))?, bit))
        })
    }

    #[inline]
    fn toggle_stone(&mut self, point: Point, color: Color, is_there: bool) {
        self.flip_bits(point, flip(color));
        self.stones.assign(point, is_there);
        self.empty.assign(point, !is_there);
    }

    #[inline]
    fn flip_bits(&mut self, point: Point, flip: u64) {
        for direction in Direction::ALL {
            let (line, start) = locate(point, direction);
            self.bits[direction as usize][line] ^= flip << (start + 2 * REACH as u32);
        }
    }
}

/// The low bit of each empty cell that is within reach of a window's middle.
#[inline]
fn empty_cells(window: u64, patterns: &Patterns) -> u64 {
    window & window >> 1 & patterns.reach
}

/// The index of the point at a bit of another's window.
#[inline]
fn neighbour(point: Point, direction: Direction, bit: u32) -> usize {
    let steps = (bit / 2) as isize - REACH as isize;
    point.index().wrapping_add_signed(steps * STEPS[direction as usize]) % Point::INDICES
}
