//! Yixin-Board's queries and edits of an engine's database.

use std::fmt;

use crate::reader::{first_word, numbers, parse_pair};
use crate::{Pair, comment};

/// What is asked of the database in a position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum DatabaseCommand {
    /// What is known of each move; and with `and_text`, which only the fork sends, the comment too.
    QueryMoves {
        /// See above.
        and_text: bool,
    },
    /// The position's own label and value.
    QueryValue,
    /// Its comment.
    QueryText,
    /// Sets those that are given.
    EditValue {
        /// A character's code, or −1 for none.
        label: Option<i64>,
        /// For the side to move.
        value: Option<i64>,
        /// Of its search.
        depth: Option<i64>,
    },
    /// Sets the comment.
    EditText(String),
    /// Sets what is written on a point.
    EditBoardText(Pair, String),
    /// Removes the position.
    RemoveOne,
    /// Removes positions below it.
    RemoveBelow(Removal),
    /// Writes the database to its file.
    Save,
}

/// Which moves of a position go, each with all below it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Removal {
    /// Those that have one of these labels, out of `w`, `l` and `d`.
    pub labels: String,
    /// Or rather, those that have none of them.
    pub is_inverted: bool,
    /// Whether the moves below one that stays are looked at too.
    pub is_recursive: bool,
}

impl DatabaseCommand {
    /// None for a command that is not one of these. `text` is the rest of its line, or its comment.
    pub(crate) fn parse(
        command: &str,
        text: String,
    ) -> Option<Result<DatabaseCommand, &'static str>> {
        Some(Ok(match command {
            "yxquerydatabaseall" => DatabaseCommand::QueryMoves { and_text: false },
            "yxquerydatabaseallt" => DatabaseCommand::QueryMoves { and_text: true },
            "yxquerydatabaseone" => DatabaseCommand::QueryValue,
            "yxquerydatabasetext" => DatabaseCommand::QueryText,
            "yxedittextdatabase" => DatabaseCommand::EditText(text),
            "yxdeletedatabaseone" => DatabaseCommand::RemoveOne,
            "yxdeletedatabaseall" => {
                return Some(Removal::parse(&text).map(DatabaseCommand::RemoveBelow));
            }
            "yxeditlabeldatabase" => {
                let (point, text) = first_word(&text);
                let edit = |pair| DatabaseCommand::EditBoardText(pair, text.into());
                return Some(parse_pair(point).map(edit).ok_or("write x,y and then the text"));
            }
            "yxedittvddatabase" => {
                let Some(&[mask, label, value, depth]) = numbers(&text).as_deref() else {
                    return Some(Err("give a mask, a label, a value and a depth"));
                };
                let given = |bit: i64, number| (mask & bit != 0).then_some(number);
                DatabaseCommand::EditValue {
                    label: given(1, label),
                    value: given(2, value),
                    depth: given(4, depth),
                }
            }
            _ => return None,
        }))
    }
}

impl Removal {
    fn parse(text: &str) -> Result<Removal, &'static str> {
        let text = text.trim().to_ascii_lowercase();
        let kind = text.trim_end_matches("recursive");
        let labels = kind.trim_start_matches("non");
        match labels {
            "" | "w" | "l" | "wl" | "wld" => Ok(Removal {
                labels: labels.into(),
                is_inverted: labels.is_empty() || labels != kind,
                is_recursive: kind != text,
            }),
            _ => Err("positions cannot be removed by the length of their result"),
        }
    }
}

/// The first line of the request.
impl fmt::Display for DatabaseCommand {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            DatabaseCommand::QueryMoves { and_text: false } => write!(f, "yxquerydatabaseall"),
            DatabaseCommand::QueryMoves { and_text: true } => write!(f, "yxquerydatabaseallt"),
            DatabaseCommand::QueryValue => write!(f, "yxquerydatabaseone"),
            DatabaseCommand::QueryText => write!(f, "yxquerydatabasetext"),
            DatabaseCommand::EditValue { label, value, depth } => {
                let mask: i64 = [label, value, depth]
                    .into_iter()
                    .zip([1, 2, 4])
                    .filter_map(|(it, bit)| it.and(Some(bit)))
                    .sum();
                let [label, value, depth] = [label, value, depth].map(|it| it.unwrap_or(0));
                write!(f, "yxedittvddatabase {mask} {label} {value} {depth}")
            }
            DatabaseCommand::EditText(text) => {
                write!(f, "yxedittextdatabase {}", comment::quoted(text))
            }
            DatabaseCommand::EditBoardText(pair, text) => {
                write!(f, "yxeditlabeldatabase {pair} {text}")
            }
            DatabaseCommand::RemoveOne => write!(f, "yxdeletedatabaseone"),
            DatabaseCommand::RemoveBelow(Removal { labels, is_inverted, is_recursive }) => {
                let non = if *is_inverted && !labels.is_empty() { "non" } else { "" };
                write!(
                    f,
                    "yxdeletedatabaseall {non}{labels}{}",
                    if *is_recursive { "recursive" } else { "" }
                )
            }
            DatabaseCommand::Save => write!(f, "yxsavedatabase"),
        }
    }
}
