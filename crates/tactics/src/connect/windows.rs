//! A *window* is a place for a winning row. It is *open* to a colour while it holds no enemy stone,
//! and then *misses* so many stones.

use std::sync::Arc;

use narabe_rules::{Color, Direction, Overline, Point, RuleSet, Size};

use crate::point_set::PointSet;

pub(super) type Window = u16;

/// Where the windows of one rule set lie.
pub(crate) struct Layout {
    pub(super) rules: RuleSet,
    pub(super) directions: Vec<Direction>,
    /// The points of all windows, end to end.
    points: Vec<Point>,
    through: Vec<Vec<Window>>,
    /// The same as bits, by point; empty if there are too many windows for that.
    pub(super) masks: Vec<u128>,
    /// Open windows are listed if they miss no more than this: two turns' stones.
    pub(super) listed: usize,
}

impl Layout {
    pub(crate) fn new(rules: RuleSet) -> Layout {
        let size = rules.size();
        let length = rules.row_length();
        let mut directions = vec![];
        let mut points = vec![];
        let mut through = vec![vec![]; Point::INDICES];
        for (start, direction) in size.points().flat_map(|at| Direction::ALL.map(|way| (at, way))) {
            if start.step(direction, length as isize - 1).is_some_and(|end| size.contains(end)) {
                for point in (0..length as isize).filter_map(|steps| start.step(direction, steps)) {
                    through[point.index()].push(directions.len() as Window);
                    points.push(point);
                }
                directions.push(direction);
            }
        }
        let mask = |windows: &Vec<Window>| windows.iter().map(|&window| 1 << window).sum::<u128>();
        let masks =
            if directions.len() <= 128 { through.iter().map(mask).collect() } else { vec![] };
        let listed = (2 * rules.turn_stones()).max(rules.first_turn_stones()).min(length);
        Layout { rules, directions, points, through, masks, listed }
    }

    #[inline]
    pub(super) fn points(&self, window: Window) -> &[Point] {
        let length = self.rules.row_length();
        &self.points[usize::from(window) * length..][..length]
    }

    #[inline]
    pub(super) fn through(&self, point: Point) -> &[Window] {
        &self.through[point.index()]
    }
}

/// The stones, and what every window holds.
#[derive(Clone)]
pub(super) struct Windows {
    pub(super) layout: Arc<Layout>,
    pub(super) counts: Vec<[u8; 2]>,
    sides: [Side; 2],
    pub(super) empty: PointSet,
    pub(super) empty_count: usize,
    /// The stones in each column.
    heights: [u8; Point::STRIDE],
}

/// One colour's stones, and its open windows by what they miss.
#[derive(Clone)]
struct Side {
    stones: PointSet,
    tally: [u16; Size::MAX_SIDE + 1],
    lists: Vec<Vec<Window>>,
    /// Where each window is in its list.
    places: Vec<u16>,
}

impl Side {
    #[inline]
    fn enter(&mut self, window: Window, missing: usize) {
        self.tally[missing] += 1;
        if let Some(list) = self.lists.get_mut(missing) {
            self.places[usize::from(window)] = list.len() as u16;
            list.push(window);
        }
    }

    #[inline]
    fn leave(&mut self, window: Window, missing: usize) {
        self.tally[missing] -= 1;
        if let Some(list) = self.lists.get_mut(missing) {
            let place = self.places[usize::from(window)];
            self.places[usize::from(list[list.len() - 1])] = place;
            list.swap_remove(place.into());
        }
    }
}

impl Windows {
    pub(super) fn new(layout: Arc<Layout>) -> Windows {
        let count = layout.directions.len();
        let size = layout.rules.size();
        let mut side = Side {
            stones: PointSet::default(),
            tally: Default::default(),
            lists: vec![vec![]; layout.listed + 1],
            places: vec![0; count],
        };
        (0..count).for_each(|window| side.enter(window as Window, layout.rules.row_length()));
        Windows {
            layout,
            counts: vec![[0; 2]; count],
            sides: [side.clone(), side],
            empty: size.points().collect(),
            empty_count: size.area(),
            heights: [0; Point::STRIDE],
        }
    }

    #[inline]
    pub(super) fn rules(&self) -> &RuleSet {
        &self.layout.rules
    }

    pub(super) fn put(&mut self, point: Point, color: Color) {
        let own = color.index();
        let other = (!color).index();
        let length = self.rules().row_length();
        for &window in self.layout.through(point) {
            let counts = &mut self.counts[usize::from(window)];
            if counts[other] == 0 {
                self.sides[own].leave(window, length - usize::from(counts[own]));
                self.sides[own].enter(window, length - usize::from(counts[own]) - 1);
            }
            if counts[own] == 0 {
                self.sides[other].leave(window, length - usize::from(counts[other]));
            }
            counts[own] += 1;
        }
        self.sides[own].stones.assign(point, true);
        self.empty.assign(point, false);
        self.empty_count -= 1;
        self.heights[point.column()] += 1;
    }

    pub(super) fn lift(&mut self, point: Point, color: Color) {
        let own = color.index();
        let other = (!color).index();
        let length = self.rules().row_length();
        for &window in self.layout.through(point) {
            let counts = &mut self.counts[usize::from(window)];
            counts[own] -= 1;
            if counts[other] == 0 {
                self.sides[own].leave(window, length - usize::from(counts[own]) - 1);
                self.sides[own].enter(window, length - usize::from(counts[own]));
            }
            if counts[own] == 0 {
                self.sides[other].enter(window, length - usize::from(counts[other]));
            }
        }
        self.sides[own].stones.assign(point, false);
        self.empty.assign(point, true);
        self.empty_count += 1;
        self.heights[point.column()] -= 1;
    }

    /// How many windows are open to a colour, by what they miss.
    #[inline]
    pub(super) fn tally(&self, color: Color) -> &[u16] {
        &self.sides[color.index()].tally[..=self.rules().row_length()]
    }

    /// The open windows that miss exactly so many stones, if those are listed.
    #[inline]
    pub(super) fn missing(&self, color: Color, stones: usize) -> &[Window] {
        self.sides[color.index()].lists.get(stones).map_or(&[], Vec::as_slice)
    }

    /// Those that so many stones, or fewer, would fill; the fullest first.
    #[inline]
    pub(super) fn within(&self, color: Color, stones: usize) -> impl Iterator<Item = Window> {
        self.sides[color.index()].lists[1..].iter().take(stones).flatten().copied()
    }

    #[inline]
    pub(super) fn gaps(&self, window: Window) -> impl Iterator<Item = Point> {
        self.layout.points(window).iter().copied().filter(|&point| self.empty.contains(point))
    }

    pub(super) fn stones_of(&self, color: Color) -> &PointSet {
        &self.sides[color.index()].stones
    }

    pub(super) fn stones(&self) -> PointSet {
        self.sides[0].stones | self.sides[1].stones
    }

    /// Where a stone that is dropped into this column lands, unless it is full.
    #[inline]
    pub(super) fn landing(&self, column: usize) -> Option<Point> {
        Point::new(column, self.heights[column].into()).filter(|&point| self.empty.contains(point))
    }

    /// Under gravity, the empty points below this one.
    #[inline]
    pub(super) fn drop_to(&self, point: Point) -> usize {
        point.row() - usize::from(self.heights[point.column()])
    }

    /// Whether the window wins once it is full, given the stones at its ends.
    #[inline]
    pub(super) fn would_win(&self, window: Window, color: Color) -> bool {
        let rules = self.rules();
        let start = self.layout.points(window)[0];
        let overline_wins = rules.overline(color) == Overline::Wins;
        if overline_wins && !rules.shut_rows_are_void() {
            return true;
        }
        let ends = |color: Color| {
            let direction = self.layout.directions[usize::from(window)];
            let ends = [-1, rules.row_length() as isize].map(|steps| start.step(direction, steps));
            ends.into_iter()
                .flatten()
                .filter(|&end| self.sides[color.index()].stones.contains(end))
                .count()
        };
        if ends(color) > 0 {
            overline_wins
        } else {
            !rules.shut_rows_are_void() || ends(!color) < 2
        }
    }
}
