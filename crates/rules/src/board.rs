use crate::{Color, Point, Size};

/// Stones on a grid, with no rules attached.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    size: Size,
    cells: [Option<Color>; Point::INDICES],
    stone_count: usize,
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
        Board { size, cells: [None; Point::INDICES], stone_count: 0 }
    }

    /// The width and height.
    ///
    /// ```
    /// # use narabe_rules::*;
    /// assert_eq!(Game::new(RuleSet::CONNECT4).board().size(), Size::new(7, 6)?);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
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
    pub fn get(&self, point: Point) -> Option<Color> {
        self.cells[point.index()]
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
    pub fn is_empty_at(&self, point: Point) -> bool {
        self.size.contains(point) && self.get(point).is_none()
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

    pub(crate) fn put(&mut self, point: Point, color: Color) {
        debug_assert!(self.is_empty_at(point));
        self.cells[point.index()] = Some(color);
        self.stone_count += 1;
    }

    pub(crate) fn lift(&mut self, point: Point) {
        debug_assert!(self.get(point).is_some());
        self.cells[point.index()] = None;
        self.stone_count -= 1;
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
        self.lift(point);
        answer
    }
}
