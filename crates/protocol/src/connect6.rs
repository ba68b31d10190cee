//! The line protocol of Connect6 programs. The board is 19×19, and there is no clock.

use std::fmt;

use narabe_rules::{Color, Point, RuleSet};

use crate::reader::first_word;

/// One or two stones, written as two capitals each: the column, then the row from the bottom.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Turn(pub Point, pub Option<Point>);

impl Turn {
    /// Reads `JKKJ`; a single stone is `JJ` or `JJJJ`.
    pub fn parse(text: &str) -> Option<Turn> {
        let point = |letters: [u8; 2]| {
            let [column, row] =
                letters.map(|letter| letter.to_ascii_lowercase().wrapping_sub(b'a'));
            Point::new(column.into(), row.into())
                .filter(|&point| RuleSet::CONNECT6.size().contains(point))
        };
        let letters: Vec<u8> = text.bytes().filter(|byte| !byte.is_ascii_whitespace()).collect();
        match letters[..] {
            [a, b] => Some(Turn(point([a, b])?, None)),
            [a, b, c, d] => {
                let (first, second) = (point([a, b])?, point([c, d])?);
                Some(Turn(first, Some(second).filter(|&second| second != first)))
            }
            _ => None,
        }
    }

    /// The stones.
    pub fn points(self) -> impl Iterator<Item = Point> {
        [self.0].into_iter().chain(self.1)
    }
}

impl fmt::Display for Turn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut letters = self.points().flat_map(|point| [point.column(), point.row()]);
        letters.try_for_each(|at| write!(f, "{}", char::from(b'A' + at as u8)))
    }
}

/// What a manager asks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Request {
    /// Say who you are.
    Name,
    /// A new game.
    New {
        /// Whether the engine is Black, and so moves at once.
        moves_first: bool,
    },
    /// Put these stones; do not move.
    Put(Color, Turn),
    /// Move, for the colour that did not place last.
    Next,
    /// The opponent has played this; move.
    Move(Turn),
    /// The deepest search, in turns.
    Depth(u32),
}

impl Request {
    /// Reads a line in lower case; none if its first word is not of this protocol.
    pub(crate) fn parse(command: &str, rest: &str) -> Option<Result<Request, &'static str>> {
        let turn = || Turn::parse(rest).ok_or("write a turn as two or four letters from A to S");
        Some(match command {
            "name" => Ok(Request::Name),
            "new" => Ok(Request::New { moves_first: rest == "black" }),
            "black" => turn().map(|turn| Request::Put(Color::Black, turn)),
            "white" => turn().map(|turn| Request::Put(Color::White, turn)),
            "next" => Ok(Request::Next),
            "move" => turn().map(Request::Move),
            "depth" => rest
                .parse()
                .ok()
                .filter(|&depth| depth > 0)
                .map(Request::Depth)
                .ok_or("give a number above 0"),
            _ => return None,
        })
    }
}

impl fmt::Display for Request {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Request::Name => write!(f, "name"),
            Request::New { moves_first } => {
                write!(f, "new {}", if *moves_first { "black" } else { "white" })
            }
            Request::Put(color, turn) => write!(f, "{color} {turn}"),
            Request::Next => write!(f, "next"),
            Request::Move(turn) => write!(f, "move {turn}"),
            Request::Depth(depth) => write!(f, "depth {depth}"),
        }
    }
}

/// The two lines of an engine that a manager heeds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reply {
    /// The answer to `name`.
    Name(String),
    /// The engine's turn.
    Move(Turn),
}

impl Reply {
    /// Reads a line, unless it is one to skip.
    pub fn parse(line: &str) -> Option<Reply> {
        match first_word(line.trim_end()) {
            ("name", name) => Some(Reply::Name(name.into())),
            ("move", turn) => Turn::parse(turn).map(Reply::Move),
            _ => None,
        }
    }
}

impl fmt::Display for Reply {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Reply::Name(name) => write!(f, "name {name}"),
            Reply::Move(turn) => write!(f, "move {turn}"),
        }
    }
}
