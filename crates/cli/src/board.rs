//! A position as text. Colour only adds to it: every mark has a character of its own.

use std::fmt::{self, Display};

use anstyle::{Ansi256Color, Style};
use narabe_rules::{Color, End, Game, Handicap, Point, Status, Task, Zone};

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
    pub(crate) hints: &'a [Point],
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
            None if self.hints.contains(&point) => (HINT, '?'),
            None if self.game.offers().any(|offer| offer == point) => (HINT, '+'),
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

/// What is due, or how the game ended; and the captures.
pub(crate) fn describe_status(game: &Game) -> String {
    let mut text = match game.end() {
        None => describe_task(game),
        Some(End::Row(color)) => format!("{} wins", name(color)),
        Some(End::Pairs(color)) => format!("{} wins by captures", name(color)),
        Some(End::Foul(color, _)) => {
            format!("{} wins: {} played a foul", name(!color), name(color))
        }
        Some(End::BothWon) => "Draw: the last move won for both".into(),
        Some(End::FullBoard | End::Passes) => "Draw".into(),
    };
    if game.rules().has_captures() {
        let [black, white] = Color::ALL.map(|color| game.pairs(color));
        text += &format!("; pairs captured: Black {black}, White {white}");
    }
    text
}

fn describe_task(game: &Game) -> String {
    let (mover, actor) = (name(game.to_move()), game.actor());
    match (game.task(), game.stones_left()) {
        _ if game.must_break_five() => format!("{mover} must break the five by a capture"),
        (_, left) if matches!(game.handicap(), Handicap::Due { .. }) => {
            format!("{mover} answers the double three, with {left} stone(s)")
        }
        (Task::Play(Zone::Anywhere), 1) => format!("{mover} to move"),
        (Task::Play(Zone::Anywhere), left) => format!("{mover} to move, with {left} stones"),
        (Task::Play(zone), _) => format!("{mover} to move {zone}"),
        (Task::Propose(zone), _) => {
            format!("Player {actor} must place a {} stone {zone}", game.to_move())
        }
        (task, _) => format!("Player {actor} must {task}"),
    }
}

/// Whether all that is due is an ordinary turn.
pub(crate) fn is_plain_turn(game: &Game) -> bool {
    game.status() == Status::Ongoing
        && matches!(game.task(), Task::Play(_))
        && game.fifths().is_none()
}
