//! The places for a winning row, and how many more stones the defender may have in each.

use std::sync::{Arc, Mutex};

use narabe_rules::{Board, Color, Direction, Game, Overline, Point, RuleSet};

/// The budget of a window that can never win for the defender.
pub(crate) const UNLIMITED: u8 = u8::MAX;
pub(crate) const CHUNK: usize = 32;

/// As many points in a line as a winning row has.
pub(crate) struct Window {
    pub(crate) points: Vec<Point>,
    /// The points of the board just past its ends.
    pub(crate) ends: Vec<Point>,
}

impl Window {
    /// Line by line, so that those through a point follow each other.
    pub(crate) fn all(rules: &RuleSet) -> Vec<Window> {
        let size = rules.size();
        let length = rules.row_length() as isize;
        let mut windows = vec![];
        for direction in Direction::ALL {
            let step =
                |from: Point, steps| from.step(direction, steps).filter(|&it| size.contains(it));
            let window = |start: Point| {
                let points = (0..length).map(|steps| step(start, steps)).collect::<Option<_>>()?;
                let ends = [-1, length].into_iter().filter_map(|steps| step(start, steps));
                Some(Window { points, ends: ends.collect() })
            };
            for edge in size.points().filter(|&point| step(point, -1).is_none()) {
                windows.extend((0..).map_while(|steps| window(step(edge, steps)?)));
            }
        }
        windows
    }
}

/// Eight windows in a row, from the one of this number on, with a byte for each: 1 if it is meant.
type Group = (usize, u64);
const EACH_BYTE: u64 = u64::MAX / 255;

/// The windows of a rule set, and those that each point bears on.
pub(crate) struct Layout {
    rules: RuleSet,
    defender: Color,
    pub(crate) windows: Vec<Window>,
    /// By point: the windows that it lies in, and those that it is an end of.
    through: Vec<Vec<Group>>,
    ended: Vec<Vec<Group>>,
}

impl Layout {
    /// The last one for each colour is cached, since making it takes longer than checking most puzzles.
    fn of(rules: RuleSet, defender: Color) -> Arc<Layout> {
        static LAST: Mutex<[Option<Arc<Layout>>; 2]> = Mutex::new([None, None]);
        let last = &mut LAST.lock().expect("nothing here panics")[defender.index()];
        last.take_if(|layout| layout.rules != rules);
        last.get_or_insert_with(|| Arc::new(Layout::new(rules, defender))).clone()
    }

    fn new(rules: RuleSet, defender: Color) -> Layout {
        let windows = Window::all(&rules);
        let groups = |points: fn(&Window) -> &[Point]| {
            let mut by_point = vec![Vec::<Group>::new(); Point::INDICES];
            for (number, window) in windows.iter().enumerate() {
                for point in points(window) {
                    let groups = &mut by_point[point.index()];
                    match groups.last_mut().filter(|last| number < last.0 + 8) {
                        Some((first, bytes)) => *bytes |= 1 << (8 * (number - *first)),
                        None => groups.push((number, 1)),
                    }
                }
            }
            by_point
        };
        let through = groups(|window| &window.points);
        Layout { rules, defender, through, ended: groups(|window| &window.ends), windows }
    }
}

/// The windows of a position.
pub(crate) struct Windows {
    pub(crate) layout: Arc<Layout>,
    /// For each, the most stones that the defender could add without filling it. It ends with
    /// unlimited ones, so that no group sticks out.
    rooms: Vec<[u8; CHUNK]>,
    /// The eight rooms that each change has overwritten, and where each stone's changes begin.
    overwritten: Vec<Group>,
    stones: Vec<usize>,
}

impl Windows {
    pub(crate) fn new(game: &Game, defender: Color) -> Windows {
        let layout = Layout::of(*game.rules(), defender);
        let count = layout.windows.len();
        let mut rooms = vec![[UNLIMITED; CHUNK]; count.div_ceil(CHUNK) + 1];
        rooms.as_flattened_mut()[..count].fill(game.rules().row_length() as u8 - 1);
        let mut windows = Windows { layout, rooms, overwritten: vec![], stones: vec![] };
        game.board().stones().for_each(|(point, color)| windows.put(game.board(), point, color));
        windows
    }

    /// Takes note of a stone that is on the board.
    #[inline]
    pub(crate) fn put(&mut self, board: &Board, point: Point, color: Color) {
        let Layout { rules, defender, windows, through, ended } = &*self.layout;
        let (through, ended) = (&through[point.index()], &ended[point.index()]);
        self.stones.push(self.overwritten.len());
        let mut change = |&(first, meant): &Group, how: fn(u64, u64) -> u64| {
            let bytes = self.rooms.as_flattened_mut()[first..].first_chunk_mut().expect("padded");
            let rooms = u64::from_le_bytes(*bytes);
            self.overwritten.push((first, rooms));
            *bytes = how(rooms, meant).to_le_bytes();
        };
        if color == *defender {
            through.iter().for_each(|group| change(group, less_one));
            if rules.overline(color) != Overline::Wins {
                ended.iter().for_each(|group| change(group, dead));
            }
        } else {
            through.iter().for_each(|group| change(group, dead));
            if rules.shut_rows_are_void() {
                let is_shut = |&number: &usize| match windows[number].ends[..] {
                    [a, b] => [a, b].map(|end| board.get(end)) == [Some(color); 2],
                    _ => false,
                };
                let shut = ended.iter().copied().flat_map(numbers).filter(is_shut);
                shut.for_each(|number| change(&(number, 1), dead));
            }
        }
    }

    /// Takes back the last stone that was put.
    #[inline]
    pub(crate) fn undo(&mut self) {
        let start = self.stones.pop().expect("a stone was put");
        for &(first, rooms) in self.overwritten[start..].iter().rev() {
            self.rooms.as_flattened_mut()[first..][..8].copy_from_slice(&rooms.to_le_bytes());
        }
        self.overwritten.truncate(start);
    }

    /// For each window, the most stones that the defender could add without filling it.
    #[inline]
    pub(crate) fn rooms(&self) -> &[[u8; CHUNK]] {
        &self.rooms[..self.layout.windows.len().div_ceil(CHUNK)]
    }

    /// The windows through a point that are not dead, and lack one stone of the defender's.
    #[inline]
    pub(crate) fn fours(&self, point: Point) -> impl Iterator<Item = &Window> {
        let rooms = self.rooms.as_flattened();
        let fours = self.layout.through[point.index()].iter().flat_map(|&(first, meant)| {
            let rooms = u64::from_le_bytes(*rooms[first..].first_chunk().expect("padded"));
            numbers((first, meant & !above_zero(rooms)))
        });
        fours.map(|number| &self.layout.windows[number])
    }

    /// The windows that a point lies in.
    pub(crate) fn through(&self, point: Point) -> impl Iterator<Item = &Window> {
        let numbers = self.layout.through[point.index()].iter().copied().flat_map(numbers);
        numbers.map(|number| &self.layout.windows[number])
    }
}

#[inline]
fn numbers((first, mut meant): Group) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let byte = (meant != 0).then(|| meant.trailing_zeros() as usize / 8)?;
        meant &= meant - 1;
        Some(first + byte)
    })
}

/// The lowest bit of each byte says whether that room is above 0.
#[inline]
fn above_zero(rooms: u64) -> u64 {
    ((rooms & (127 * EACH_BYTE)) + 127 * EACH_BYTE) >> 7
}

/// A room of 0 stays, and so does an unlimited one, which alone has its highest bit set.
#[inline]
fn less_one(rooms: u64, meant: u64) -> u64 {
    rooms - (meant & above_zero(rooms) & !(rooms >> 7))
}

#[inline]
fn dead(rooms: u64, meant: u64) -> u64 {
    rooms | (meant * u64::from(UNLIMITED))
}
