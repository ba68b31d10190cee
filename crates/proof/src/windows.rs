//! The places for a winning row, and how many more stones the defender may have in each.

use std::sync::{Arc, Mutex};

use narabe_rules::{Color, Direction, Overline, Point, RuleSet};

/// The budget of a window that can never win for the defender.
pub(crate) const UNLIMITED: u8 = u8::MAX;

/// As many points in a line as a winning row has.
pub(crate) struct Window {
    pub(crate) points: Vec<Point>,
    /// The points of the board just past its ends.
    pub(crate) ends: Vec<Point>,
}

impl Window {
    pub(crate) fn all(rules: &RuleSet) -> Vec<Window> {
        let size = rules.size();
        let length = rules.row_length() as isize;
        let window = |start: Point, direction| {
            let at = |steps| start.step(direction, steps).filter(|&point| size.contains(point));
            let points = (0..length).map(at).collect::<Option<_>>()?;
            Some(Window { points, ends: [-1, length].into_iter().filter_map(at).collect() })
        };
        size.points()
            .flat_map(|start| Direction::ALL.map(|line| window(start, line)))
            .flatten()
            .collect()
    }
}

/// The windows of a rule set, and for each point those that it lies in and those that it abuts.
pub(crate) struct Layout {
    rules: RuleSet,
    pub(crate) windows: Vec<Window>,
    through: Vec<Vec<u16>>,
    beside: Vec<Vec<u16>>,
}

impl Layout {
    /// The last one is cached, since making it takes longer than checking most puzzles.
    fn of(rules: RuleSet) -> Arc<Layout> {
        static LAST: Mutex<Option<Arc<Layout>>> = Mutex::new(None);
        let mut last = LAST.lock().expect("nothing here panics");
        last.take_if(|layout| layout.rules != rules);
        last.get_or_insert_with(|| Arc::new(Layout::new(rules))).clone()
    }

    fn new(rules: RuleSet) -> Layout {
        let windows = Window::all(&rules);
        let mut through = vec![vec![]; Point::INDICES];
        let mut beside = vec![vec![]; Point::INDICES];
        let ends_matter = rules.shut_rows_are_void()
            || Color::ALL.iter().any(|&it| rules.overline(it) != Overline::Wins);
        for (number, window) in (0..).zip(&windows) {
            window.points.iter().for_each(|point| through[point.index()].push(number));
            let ends = window.ends.iter().filter(|_| ends_matter);
            ends.for_each(|point| beside[point.index()].push(number));
        }
        Layout { rules, windows, through, beside }
    }
}

/// The attacker's stones, then the defender's.
#[derive(Clone, Copy, Default)]
struct StoneCounts {
    inside: [u8; 2],
    past_ends: [u8; 2],
}

pub(crate) struct Windows {
    pub(crate) layout: Arc<Layout>,
    /// For each window, the most stones that the defender could add without filling it.
    pub(crate) room: Vec<u8>,
    counts: Vec<StoneCounts>,
    defender: Color,
}

impl Windows {
    /// Those of the empty board.
    pub(crate) fn new(rules: RuleSet, defender: Color) -> Windows {
        let layout = Layout::of(rules);
        let room = vec![rules.row_length() as u8 - 1; layout.windows.len()];
        Windows { counts: vec![StoneCounts::default(); room.len()], layout, room, defender }
    }

    /// Puts a stone on with 1, and takes it off with -1.
    pub(crate) fn change(&mut self, point: Point, color: Color, by: i8) {
        let Layout { rules, through, beside, .. } = &*self.layout;
        let side = usize::from(color == self.defender);
        let is_exact = rules.overline(self.defender) != Overline::Wins;
        let can_be_shut = rules.shut_rows_are_void();
        let length = rules.row_length() as u8;
        let room = |StoneCounts { inside, past_ends }: StoneCounts| {
            let is_dead =
                inside[0] > 0 || is_exact && past_ends[1] > 0 || can_be_shut && past_ends[0] == 2;
            if is_dead { UNLIMITED } else { (length - 1).saturating_sub(inside[1]) }
        };
        for window in through[point.index()].iter().map(|&window| usize::from(window)) {
            let counts = &mut self.counts[window];
            counts.inside[side] = counts.inside[side].wrapping_add_signed(by);
            self.room[window] = room(*counts);
        }
        for window in beside[point.index()].iter().map(|&window| usize::from(window)) {
            let counts = &mut self.counts[window];
            counts.past_ends[side] = counts.past_ends[side].wrapping_add_signed(by);
            self.room[window] = room(*counts);
        }
    }

    /// The windows through a point that lack one stone of the defender's.
    pub(crate) fn fours(&self, point: Point) -> impl Iterator<Item = &Window> {
        self.through(point, |window| self.room[window] == 0)
    }

    /// The windows through a point that the attacker's stone there would fill.
    pub(crate) fn rows(&self, point: Point) -> impl Iterator<Item = &Window> {
        self.through(point, |window| {
            usize::from(self.counts[window].inside[0]) + 1 == self.layout.rules.row_length()
        })
    }

    fn through(&self, point: Point, test: impl Fn(usize) -> bool) -> impl Iterator<Item = &Window> {
        let numbers = self.layout.through[point.index()].iter().map(|&window| usize::from(window));
        numbers.filter(move |&window| test(window)).map(|window| &self.layout.windows[window])
    }
}
