use crate::{Color, Direction, Point, Size};

/// The rows, the columns, and the diagonals of both directions.
const LINES: usize = 6 * Point::STRIDE;

/// Stones on a grid, with no rules attached.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    size: Size,
    /// For each colour, a bit for each of its stones on each line.
    lines: [[u32; LINES]; 2],
    stone_count: usize,
}

/// Which line of a direction a point is on, and its bit there.
#[inline]
fn locate(point: Point, direction: Direction) -> (usize, u32) {
    let (column, row) = (point.column(), point.row());
    let (line, along) = match direction {
        Direction::Across => (row, column),
        Direction::Up => (Point::STRIDE + column, row),
        Direction::Rising => (3 * Point::STRIDE + column - row, column),
        Direction::Falling => (4 * Point::STRIDE + column + row, column),
    };
    (line, along as u32)
}

impl Board {
    /// An empty board.
    ///
    /// ```
    /// # use narabe_rules::*;
    /// assert_eq!(Board::new(Size::new(9, 9)?).empty_points().count(), 81);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn new(size: Size) -> Board {
        Board { size, lines: [[0; LINES]; 2], stone_count: 0 }
    }

    /// The width and height.
    ///
    /// ```
    /// # use narabe_rules::*;
    /// assert_eq!(Game::new(RuleSet::CONNECT4).board().size(), Size::new(7, 6)?);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn size(&self) -> Size {
        self.size
    }

    /// The stone on a point; `None` for an empty point or one off the board.
    ///
    /// ```
    /// # use narabe_rules::*;
    /// let game = Game::parse(RuleSet::STANDARD, "h8 h9")?;
    /// assert_eq!(game.board().get("h9".parse()?), Some(Color::White));
    /// assert_eq!(game.board().get("a1".parse()?), None);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn get(&self, point: Point) -> Option<Color> {
        Color::ALL
            .into_iter()
            .find(|&color| self.row(color, point.row()) >> point.column() & 1 == 1)
    }

    /// A colour's stones in a row, counted from 0, with column `a` as the lowest bit.
    #[doc(hidden)]
    #[inline]
    pub fn row(&self, color: Color, row: usize) -> u32 {
        self.lines[color.index()][row]
    }

    /// A colour's stones in a column, in the same way.
    #[doc(hidden)]
    #[inline]
    pub fn column(&self, color: Color, column: usize) -> u32 {
        self.lines[color.index()][Point::STRIDE + column]
    }

    /// Whether the point is on the board and holds no stone.
    ///
    /// ```
    /// # use narabe_rules::*;
    /// let board = Board::new(Size::new(15, 15)?);
    /// assert!(board.is_empty_at("o15".parse()?));
    /// assert!(!board.is_empty_at("p16".parse()?));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn is_empty_at(&self, point: Point) -> bool {
        let [black, white] = Color::ALL.map(|color| self.row(color, point.row()));
        self.size.contains(point) && (black | white) >> point.column() & 1 == 0
    }

    /// How many stones stand on the board.
    ///
    /// ```
    /// # use narabe_rules::*;
    /// // The last stone captures b1 and c1.
    /// let game = Game::parse(RuleSet::PENTE, "a1 b1 k10 c1 d1")?;
    /// assert_eq!(game.board().stone_count(), 3);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn stone_count(&self) -> usize {
        self.stone_count
    }

    /// Every stone, row by row from `a1`.
    ///
    /// ```
    /// # use narabe_rules::*;
    /// let game = Game::parse(RuleSet::STANDARD, "h8 a1")?;
    /// let stones: Vec<_> = game.board().stones().collect();
    /// assert_eq!(stones, [("a1".parse()?, Color::White), ("h8".parse()?, Color::Black)]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn stones(&self) -> impl Iterator<Item = (Point, Color)> {
        self.size.points().filter_map(|point| Some((point, self.get(point)?)))
    }

    /// Every empty point, row by row from `a1`.
    ///
    /// ```
    /// # use narabe_rules::*;
    /// let game = Game::parse(RuleSet::STANDARD, "a1 b1")?;
    /// assert_eq!(game.board().empty_points().next(), Some("c1".parse()?));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn empty_points(&self) -> impl Iterator<Item = Point> {
        self.size.points().filter(|&point| self.get(point).is_none())
    }

    pub(crate) fn is_full(&self) -> bool {
        self.stone_count == self.size.area()
    }

    /// How many stones of a colour follow a point without a gap: backwards, and forwards.
    #[inline]
    pub(crate) fn runs(&self, point: Point, color: Color, direction: Direction) -> [u32; 2] {
        let (line, bit) = locate(point, direction);
        let stones = self.lines[color.index()][line];
        [(stones << (31 - bit) << 1).leading_ones(), (stones >> bit >> 1).trailing_ones()]
    }

    /// How many other stones of a colour on a point's line could share a row of this length with
    /// it. Those beyond a stone of the opponent's cannot.
    #[inline(always)]
    pub(crate) fn partners(
        &self,
        point: Point,
        color: Color,
        direction: Direction,
        length: usize,
    ) -> usize {
        let (line, bit) = locate(point, direction);
        let [own, other] = [color, !color].map(|color| self.lines[color.index()][line]);
        let free =
            [(other << (31 - bit) << 1).leading_zeros(), (other >> bit >> 1).trailing_zeros()];
        let [before, after] = free.map(|points| points.min(length as u32 - 1));
        if before + after + 1 < length as u32 {
            return 0;
        }
        let others = u64::from(own & !(1 << bit)) << before >> bit;
        (others & ((2 << (before + after)) - 1)).count_ones() as usize
    }

    #[inline]
    pub(crate) fn put(&mut self, point: Point, color: Color) {
        debug_assert!(self.is_empty_at(point));
        self.toggle(point, color);
        self.stone_count += 1;
    }

    #[inline]
    pub(crate) fn lift(&mut self, point: Point, color: Color) {
        debug_assert_eq!(self.get(point), Some(color));
        self.toggle(point, color);
        self.stone_count -= 1;
    }

    #[inline]
    fn toggle(&mut self, point: Point, color: Color) {
        for (line, bit) in Direction::ALL.map(|direction| locate(point, direction)) {
            self.lines[color.index()][line] ^= 1 << bit;
        }
    }

    /// Asks a question with one more stone on the board.
    pub(crate) fn with_stone<T>(
        &mut self,
        point: Point,
        color: Color,
        question: impl FnOnce(&mut Board) -> T,
    ) -> T {
        self.put(point, color);
        let answer = question(self);
        self.lift(point, color);
        answer
    }
}
