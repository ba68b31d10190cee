//! The stones, and every empty point's patterns, kept up to date stone by stone.

use std::sync::Arc;

use arrayvec::ArrayVec;
use narabe_net::{Lines, PointInputs};
use narabe_rules::{Color, Direction, Point};

use super::evaluator::GlobalFeatures;
use super::half::{Cell, REACH};
use super::patterns::Patterns;
use super::span::{SPAN, SpanCache};
use super::urgency::{Urgencies, Urgency};
use crate::point_set::PointSet;

/// How a step in each direction changes a point's index.
const STEPS: [isize; 4] = [1, STRIDE, 1 + STRIDE, 1 - STRIDE];
const STRIDE: isize = Point::STRIDE as isize;
/// The same for the knight's moves, which lead to the nearest points that share no line with it.
const KNIGHTS_MOVES: [isize; 8] = {
    let [near, far] = [STRIDE, 2 * STRIDE];
    [-far - 1, -far + 1, -near - 2, -near + 2, near - 2, near + 2, far - 1, far + 1]
};
/// A line's rows, with [`REACH`] more at each end, so that no span leaves it.
type Rows = [u16; Point::STRIDE + 2 * REACH];
/// By 16 times a direction plus a cell of its span, how far the cell's index lies from the middle's.
const OFFSETS: [i16; 64] = {
    let mut offsets = [0; 64];
    let mut at = 0;
    while at < offsets.len() {
        offsets[at] = (((at % 16) as isize - REACH as isize) * STEPS[at / 16]) as i16;
        at += 1;
    }
    offsets
};

/// What putting or removing one stone changed: enough to undo it, and to update an evaluation later.
#[derive(Clone)]
pub(crate) struct Edit {
    pub(crate) point: Point,
    pub(crate) color: Color,
    pub(crate) is_put: bool,
    /// The rows before and after, numbered like the [`OFFSETS`]; and a bit for each that differs.
    old: [u16; 64],
    new: [u16; 64],
    changed: u64,
    old_urgencies: ArrayVec<(Point, [Urgency; 2]), { 4 * SPAN }>,
}

/// One of a point's rows became another.
pub(crate) struct RowChange {
    pub(crate) index: usize,
    pub(crate) direction: usize,
    pub(crate) old: u16,
    pub(crate) new: u16,
}

impl Edit {
    /// The rows that it changed.
    #[inline]
    pub(crate) fn changes(&self) -> impl Iterator<Item = RowChange> {
        let mut bits = self.changed;
        std::iter::from_fn(move || {
            let bit = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
            bits &= bits - 1;
            let index = offset(self.point, bit);
            Some(RowChange { index, direction: bit / 16, old: self.old[bit], new: self.new[bit] })
        })
    }
}

#[derive(Clone)]
pub(crate) struct Grid {
    pub(crate) patterns: Arc<Patterns>,
    /// Two bits a cell, after [`REACH`] cells of wall.
    bits: [[u64; 64]; 4],
    /// Line by line, so that a span is one copy. Points that are not empty have a taken row.
    rows: [[Rows; 64]; 4],
    spans: SpanCache,
    pub(crate) empty: PointSet,
    pub(crate) stones: PointSet,
    pub(crate) urgencies: Urgencies,
    /// Those from `edits` on are spare.
    log: Vec<Edit>,
    /// The stones put and removed so far.
    pub(crate) edits: usize,
}

/// Which line of a direction a point is on, and how far along it.
#[inline]
fn locate(point: Point, direction: Direction) -> (usize, usize) {
    let (column, row) = (point.column(), point.row());
    match direction {
        Direction::Across => (row, column),
        Direction::Up => (column, row),
        Direction::Rising => (column + 31 - row, column),
        Direction::Falling => (column + row, column),
    }
}

#[inline]
fn is_diagonal(direction: Direction) -> bool {
    matches!(direction, Direction::Rising | Direction::Falling)
}

impl Grid {
    /// An empty board.
    pub(crate) fn new(patterns: Arc<Patterns>) -> Grid {
        let size = patterns.rules.size();
        let mut grid = Grid {
            patterns,
            bits: [[0; 64]; 4],
            rows: [[[0; _]; 64]; 4],
            spans: SpanCache::new(),
            empty: size.points().collect(),
            stones: PointSet::default(),
            urgencies: Urgencies::new(),
            log: vec![],
            edits: 0,
        };
        size.points().for_each(|point| grid.flip_bits(point, Cell::Empty as u64));
        for direction in Direction::ALL {
            grid.rows[direction as usize]
                .as_flattened_mut()
                .fill(u16::from(is_diagonal(direction)));
            for point in size.points() {
                let (line, along) = locate(point, direction);
                grid.rows[direction as usize][line][REACH + along] =
                    grid.row_through(point, direction);
            }
        }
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

    /// What a network sees of each point, by its index.
    pub(crate) fn inputs(&self) -> impl Fn(Point) -> PointInputs {
        let mut knights = [[0; 2]; Point::INDICES];
        for stone in self.stones.iter() {
            let cell = self.window(stone, Direction::Across) >> (2 * REACH) & 3;
            let color = usize::from(cell == Cell::White as u64);
            knights_moves(stone).into_iter().for_each(|index| knights[index][color] += 1);
        }
        move |point| PointInputs { lines: self.lines(point), knights: knights[point.index()] }
    }

    /// The inputs of these empty points, of the others, and of the global features.
    pub(crate) fn describe(
        &self,
        first: &[Point],
        globals: Option<GlobalFeatures>,
        inputs: &mut Vec<PointInputs>,
    ) {
        let others = self.empty & !first.iter().copied().collect::<PointSet>();
        inputs.extend(first.iter().copied().chain(others.iter()).map(self.inputs()));
        inputs.extend(globals.into_iter().flat_map(|globals| globals.inputs(&self.patterns)));
    }

    /// The row that a point would have now, whether or not a stone stands on it.
    #[inline]
    pub(crate) fn row_through(&self, point: Point, direction: Direction) -> u16 {
        let window = self.window(point, direction) | (Cell::Empty as u64) << (2 * REACH);
        self.patterns.row(window, is_diagonal(direction))
    }

    /// The empty points within reach on all four lines.
    pub(crate) fn empty_star(&self, point: Point) -> impl Iterator<Item = Point> {
        let lines = Direction::ALL.into_iter();
        lines.flat_map(move |direction| self.empty_neighbours(point, direction)).map(|(at, _)| at)
    }

    #[inline]
    pub(crate) fn lines(&self, point: Point) -> Lines {
        lines(&self.rows, point)
    }

    /// The edit with this number, from 0.
    #[inline]
    pub(crate) fn logged(&self, edit: usize) -> &Edit {
        &self.log[edit]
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
            (other, self.patterns.row(window ^ Cell::flip(color) << bit, is_diagonal(direction)))
        })
    }

    #[inline]
    pub(crate) fn put(&mut self, point: Point, color: Color) {
        debug_assert!(self.empty.contains(point));
        self.edit(point, color, true);
    }

    /// Takes a captured stone off.
    pub(crate) fn remove(&mut self, point: Point, color: Color) {
        self.edit(point, color, false);
    }

    #[inline(never)]
    fn edit(&mut self, point: Point, color: Color, is_put: bool) {
        self.toggle_stone(point, color, is_put);
        if self.log.len() == self.edits {
            self.lengthen_log(point, color);
        }
        let edit = &mut self.log[self.edits];
        (edit.point, edit.color, edit.is_put, edit.changed) = (point, color, is_put, 0);
        let mut urgent = 0;
        for direction in Direction::ALL {
            let (line, along) = locate(point, direction);
            // What rotates in from the other end is wall, or is seen only by points off the board.
            let shift = 2 * (along + Point::STRIDE - REACH) as u32;
            let bits = self.bits[direction as usize][line].rotate_right(shift);
            let rows = &mut self.rows[direction as usize][line][along..];
            let rows = rows.first_chunk_mut().expect("a line has room for every span");
            let span = self.spans.get(&self.patterns, bits, rows, color, is_diagonal(direction));
            let first = 16 * direction as usize;
            edit.old[first..][..SPAN].copy_from_slice(rows);
            edit.new[first..][..SPAN].copy_from_slice(&span.rows);
            *rows = span.rows;
            edit.changed |= u64::from(span.changed) << first;
            urgent |= span.urgent() << first;
        }

        edit.old_urgencies.clear();
        while urgent != 0 {
            let index = offset(point, urgent.trailing_zeros() as usize);
            urgent &= urgent - 1;
            let at = Point::from_index(index).expect("rows change only on the board");
            let urgencies = self.patterns.urgencies(&lines(&self.rows, at));
            edit.old_urgencies.push((at, self.urgencies.replace(at, urgencies)));
        }
        self.edits += 1;
    }

    /// Takes back the last edit.
    pub(crate) fn undo(&mut self) {
        self.edits -= 1;
        let edit = &self.log[self.edits];
        for direction in Direction::ALL {
            let (line, along) = locate(edit.point, direction);
            let old = &edit.old[16 * direction as usize..][..SPAN];
            self.rows[direction as usize][line][along..][..SPAN].copy_from_slice(old);
        }
        for &(point, urgencies) in edit.old_urgencies.iter().rev() {
            self.urgencies.replace(point, urgencies);
        }
        self.toggle_stone(edit.point, edit.color, !edit.is_put);
    }

    #[cold]
    fn lengthen_log(&mut self, point: Point, color: Color) {
        let rows = [0; 64];
        let old_urgencies = ArrayVec::new();
        self.log.push(Edit {
            point,
            color,
            is_put: true,
            old: rows,
            new: rows,
            changed: 0,
            old_urgencies,
        });
    }

    #[inline]
    fn window(&self, point: Point, direction: Direction) -> u64 {
        let (line, along) = locate(point, direction);
        self.bits[direction as usize][line] >> (2 * along)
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
            Some((
                Point::from_index(offset(point, 16 * direction as usize + bit as usize / 2))?,
                bit,
            ))
        })
    }

    #[inline]
    fn toggle_stone(&mut self, point: Point, color: Color, is_there: bool) {
        self.flip_bits(point, Cell::flip(color));
        self.stones.assign(point, is_there);
        self.empty.assign(point, !is_there);
    }

    #[inline]
    fn flip_bits(&mut self, point: Point, flip: u64) {
        for direction in Direction::ALL {
            let (line, along) = locate(point, direction);
            self.bits[direction as usize][line] ^= flip << (2 * (along + REACH));
        }
    }
}

/// The indices a knight's move from a point. Those off the board are of no board at all.
#[inline]
pub(crate) fn knights_moves(point: Point) -> [usize; 8] {
    KNIGHTS_MOVES.map(|step| point.index().wrapping_add_signed(step) % Point::INDICES)
}

/// The low bit of each empty cell that is within reach of a window's middle.
#[inline]
fn empty_cells(window: u64, patterns: &Patterns) -> u64 {
    window & window >> 1 & patterns.reach
}

/// The index of a cell of a point's spans, which is numbered like the [`OFFSETS`].
#[inline]
fn offset(point: Point, cell: usize) -> usize {
    point.index().wrapping_add_signed(OFFSETS[cell % 64].into()) % Point::INDICES
}

#[inline(always)]
fn lines(rows: &[[Rows; 64]; 4], point: Point) -> Lines {
    let row = |direction| {
        let (line, along) = locate(point, direction);
        rows[direction as usize][line][REACH + along]
    };
    [row(Direction::Across), row(Direction::Up), row(Direction::Rising), row(Direction::Falling)]
}
