use std::fmt::{self, Write};

use crate::reader::{first_word, numbers, parse_pair};
use crate::{Pair, comment, connect6};

/// A line that an engine writes, without its line end.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reply {
    /// The request was obeyed.
    Ok,
    /// The engine's stones: nearly always one.
    Moves(Vec<Pair>),
    /// In Swap2, the engine takes Black.
    Swap,
    /// The answer to `POSITION`, in narabe's notation.
    Actions(String),
    /// A line of the Connect6 protocol.
    Connect6(connect6::Reply),
    /// A move that the engine has not put on its board.
    Suggest(Pair),
    /// The answer to `ABOUT`.
    About(Vec<(&'static str, &'static str)>),
    /// Black's fouls.
    Forbidden(Vec<Pair>),
    /// Text for the user.
    Message(String),
    /// A position's comment, for the fork of Yixin-Board.
    Comment(String),
    /// A key and its value, from which the fork of Yixin-Board draws win rates.
    Info(&'static str, String),
    /// The request cannot be obeyed.
    Error(String),
    /// The request is not one that the engine has.
    Unknown(String),
}

impl Reply {
    /// Reads a line that can come in a game. `DEBUG` and Yixin's other remarks count as messages.
    pub fn parse(line: &str) -> Option<Reply> {
        let line = line.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
        let (word, rest) = first_word(line);
        match word.trim_end_matches(':').to_ascii_uppercase().as_str() {
            "OK" => Some(Reply::Ok),
            "MESSAGE" | "DEBUG" | "DETAIL" | "INFO" => Some(Reply::Message(rest.into())),
            "ERROR" => Some(Reply::Error(rest.into())),
            "UNKNOWN" => Some(Reply::Unknown(rest.into())),
            "SUGGEST" => parse_pair(rest).map(Reply::Suggest),
            "SWAP" if rest.is_empty() => Some(Reply::Swap),
            "ACTIONS" => Some(Reply::Actions(rest.into())),
            _ => {
                let numbers = numbers(line)?;
                let (pairs @ [_, ..], []) = numbers.as_chunks::<2>() else { return None };
                let moves = pairs.iter().map(|&[first, second]| Pair(first, second)).collect();
                (line.trim_end_matches(',').matches(',').count() == pairs.len())
                    .then_some(Reply::Moves(moves))
            }
        }
    }
}

impl fmt::Display for Reply {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (word, text) = match self {
            Reply::Ok => return f.write_str("OK"),
            Reply::Swap => return f.write_str("SWAP"),
            Reply::Connect6(reply) => return reply.fmt(f),
            Reply::Info(key, value) => return write!(f, "INFO {key} {value}"),
            Reply::Comment(text) => {
                return write!(f, "MESSAGE DATABASE TEXT {}", comment::quoted(text));
            }
            Reply::Suggest(pair) => return write!(f, "SUGGEST {pair}"),
            Reply::Moves(pairs) => {
                return f
                    .write_str(&pairs.iter().map(Pair::to_string).collect::<Vec<_>>().join(" "));
            }
            Reply::About(fields) => {
                let fields = fields.iter().map(|(key, value)| format!("{key}=\"{value}\""));
                return f.write_str(&fields.collect::<Vec<_>>().join(", "));
            }
            Reply::Forbidden(pairs) => {
                f.write_str("FORBID ")?;
                pairs
                    .iter()
                    .try_for_each(|Pair(first, second)| write!(f, "{first:02}{second:02}"))?;
                return f.write_char('.');
            }
            Reply::Actions(text) => ("ACTIONS", text),
            Reply::Message(text) => ("MESSAGE", text),
            Reply::Error(text) => ("ERROR", text),
            Reply::Unknown(text) => ("UNKNOWN", text),
        };
        // A second line would be taken for a move.
        write!(f, "{word} {}", text.replace(char::is_control, " "))
    }
}
