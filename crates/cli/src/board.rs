//! A position as text. Colour only adds to it: every mark has a character of its own.

use std::fmt::{self, Display};

use anstyle::{Ansi256Color, Style};
use narabe_rules::{Color, Game, Point, Status};

const WOOD: Style = Style::new().bg_color(Some(anstyle::Color::Ansi256(Ansi256Color(137))));

const fn on_wood(color: u8) -> Style {
    WOOD.fg_color(Some(anstyle::Color::Ansi256(Ansi256Color(color))))
}

const LINES: Style = on_wood(58);
const BLACK: Style = on_wood(16).bold();
const WHITE: Style = on_wood(231).bold();
const MARK: Style = on_wood(88).bold();
const HINT: Style = on_wood(18).bold();

pub(crate) struct Drawing<'a> {
    pub(crate) game: &'a Game,
    pub(crate) hint: Option<Point>,
}

impl Display for Drawing<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let size = self.game.rules().size();
        let letters: String =
            ('a'..='z').take(size.width()).map(|letter| format!(" {letter}")).collect();
        let last = self.game.moves().last().and_then(|played| played.point());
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
                write!(f, "{MARK}{bracket}{MARK:#}")?;
                if let Some(point) = Point::new(column, row).filter(|&point| size.contains(point)) {
                    let (style, symbol) = self.symbol(point);
                    write!(f, "{style}{symbol}{style:#}")?;
                }
            }
            writeln!(f, " {}", row + 1)?;
        }
        writeln!(f, "   {letters}")
    }
}

impl Drawing<'_> {
    fn symbol(&self, point: Point) -> (Style, char) {
        match self.game.board().get(point) {
            Some(Color::Black) => (BLACK, 'X'),
            Some(Color::White) => (WHITE, 'O'),
            None if self.hint == Some(point) => (HINT, '?'),
            None if self.game.ban(point).is_some() => (MARK, '!'),
            None => (LINES, '·'),
        }
    }
}

pub(crate) fn name(color: Color) -> &'static str {
    match color {
        Color::Black => "Black",
        Color::White => "White",
    }
}

/// Whose turn it is, or how the game ended.
pub(crate) fn describe_status(game: &Game) -> String {
    match game.status() {
        Status::Ongoing => format!("{} to move", name(game.to_move())),
        Status::Won(color) if color == game.to_move() && !game.moves().is_empty() => {
            format!("{} wins: {} played a foul", name(color), name(!color))
        }
        Status::Won(color) => format!("{} wins", name(color)),
        Status::Draw => "Draw".into(),
    }
}
