//! A position as text. Colour only adds to it: every mark has a character of its own.

use std::fmt::{self, Display};

use anstyle::{Ansi256Color, Style};
use narabe_rules::{Color, Game, Point};

const WOOD: Style = Style::new().bg_color(Some(anstyle::Color::Ansi256(Ansi256Color(137))));

const fn on_wood(color: u8) -> Style {
    WOOD.fg_color(Some(anstyle::Color::Ansi256(Ansi256Color(color))))
}

const LINES: Style = on_wood(58);
const BLACK: Style = on_wood(16).bold();
const WHITE: Style = on_wood(231).bold();
const MARK: Style = on_wood(88).bold();
const HINT: Style = on_wood(18).bold();

/// A board for a terminal.
pub struct TextDiagram<'a> {
    /// The position.
    pub game: &'a Game,
    /// Points to mark with `?`.
    pub hints: &'a [Point],
    /// Whether to use ANSI colours.
    pub has_colors: bool,
}

impl Display for TextDiagram<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let size = self.game.rules().size();
        let letters: String =
            ('a'..='z').take(size.width()).map(|letter| format!(" {letter}")).collect();
        let last = self.game.moves().last().and_then(|played| played.point());
        let shown = |style| if self.has_colors { style } else { Style::new() };
        let mark = shown(MARK);
        writeln!(f, "   {letters}")?;
        for row in (0..size.height()).rev() {
            write!(f, "{:>2} ", row + 1)?;
            for column in 0..=size.width() {
                let is_last = |column| last.is_some() && last == Point::new(column, row);
                let bracket = match column {
                    _ if is_last(column) => '[',
                    1.. if is_last(column - 1) => ']',
                    _ => ' ',
                };
                write!(f, "{mark}{bracket}{mark:#}")?;
                if let Some(point) = Point::new(column, row).filter(|&point| size.contains(point)) {
                    let (style, symbol) = self.symbol(point);
                    let style = shown(style);
                    write!(f, "{style}{symbol}{style:#}")?;
                }
            }
            writeln!(f, " {}", row + 1)?;
        }
        writeln!(f, "   {letters}")
    }
}

impl TextDiagram<'_> {
    fn symbol(&self, point: Point) -> (Style, char) {
        match self.game.board().get(point) {
            Some(Color::Black) => (BLACK, 'X'),
            Some(Color::White) => (WHITE, 'O'),
            None if self.hints.contains(&point) => (HINT, '?'),
            None if self.game.offers().any(|offer| offer == point) => (HINT, '+'),
            None if self.game.ban(point).is_some() => (MARK, '!'),
            None => (LINES, '·'),
        }
    }
}
