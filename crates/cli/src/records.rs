//! One game, typed or in a file, for the commands that take a position.

use std::ops::ControlFlow;
use std::path::Path;

use clap::{Args, value_parser};
use narabe_formats::{Format, Node, Record};
use narabe_rules::{Game, Opening, write_actions};
use serde_json::{Value, json};

use crate::failure::{Failure, Outcome, log};
use crate::flags::GameFlags;
use crate::sources::{Opened, ReadFlags};

#[derive(Args)]
#[command(next_help_heading = "If the position is a record file")]
pub(crate) struct RecordFlags {
    /// Which of its games [default: the first]
    #[arg(long = "game", value_name = "N", value_parser = value_parser!(u64).range(1..))]
    number: Option<u64>,
    /// Stop after so many moves of its main line
    #[arg(long, value_name = "N")]
    after: Option<usize>,
    #[command(flatten)]
    pub(crate) read: ReadFlags,
    #[command(flatten)]
    end: EndOfHeading,
}

/// Keeps the flags that follow out of the heading above.
#[derive(Args)]
#[command(next_help_heading = None::<&str>)]
struct EndOfHeading {}

impl RecordFlags {
    /// The record that a text is, or names.
    pub(crate) fn record(&self, text: &str, flags: GameFlags) -> Outcome<Record> {
        match self.file(text, flags)? {
            Some(record) => Ok(record),
            None => Ok(Record::from_game(&flags.game(text)?)),
        }
    }

    /// Whether a game or a move is picked, as only one record allows.
    pub(crate) fn picks_a_part(&self) -> bool {
        self.number.is_some() || self.after.is_some()
    }

    /// The nodes up to `--after`, and the position there.
    pub(crate) fn line<'a>(&self, record: &'a Record) -> Outcome<(Vec<&'a Node>, Game)> {
        let moves = record.tree.moves().count();
        if self.after.is_some_and(|after| after > moves) {
            return Err(Failure::bad_input(format_args!(
                "--after: the game has only {moves} moves"
            )));
        }
        record.position_after(self.after.unwrap_or(usize::MAX)).map_err(Failure::bad_input)
    }

    /// The position as it could be typed. If it comes from a file, the flags become that file's.
    pub(crate) fn position(&self, text: &str, flags: &mut GameFlags) -> Outcome<String> {
        let record = match self.file(text, *flags)? {
            Some(record) => record,
            None if self.after.is_some() => self.record(text, *flags)?,
            None => return Ok(text.into()),
        };
        let game = self.line(&record)?.1;
        (flags.rules.rules, flags.rules.size) = (Some(record.rules), Some(record.rules.size()));
        flags.opening = Some(if game.is_in_opening() { game.opening() } else { Opening::NONE });
        Ok(if game.is_in_opening() { write_actions(game.actions()) } else { game.to_text() })
    }

    /// None if the text is no file's name. Moves are moves even where a file is named like them.
    fn file(&self, text: &str, flags: GameFlags) -> Outcome<Option<Record>> {
        let path = Path::new(text);
        let is_file = text == "-"
            || (path.exists() || Format::of_name(text).is_some()) && flags.game(text).is_err();
        if !is_file {
            return self.number.map_or(Ok(None), |_| {
                Err(Failure::bad_input("--game: the position is no record file"))
            });
        }
        let opened = Opened::new(path).map_err(|cause| Failure::bad_file(path, cause))?;
        let wanted = self.number.unwrap_or(1);
        let mut count = 0;
        let mut chosen = None;
        opened.read(text, &self.read.options(flags), |found| {
            if found.as_ref().is_err_and(|bad| bad.is_foreign() && bad.is_in_archive()) {
                return ControlFlow::Continue(());
            }
            count += 1;
            chosen = chosen.take().or((count == wanted).then_some(found));
            if count > wanted { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        let found = chosen
            .ok_or_else(|| Failure::bad_file(path, format_args!("it has only {count} game(s)")))?;
        let found = found.map_err(Failure::bad_input)?;
        found.remarks.iter().for_each(|remark| log(format_args!("warning: {text}: {remark}")));
        if count > 1 && self.number.is_none() {
            log(format_args!(
                "note: {text} has several games; this is the first, and --game names another"
            ));
        }
        Ok(Some(found.record))
    }
}

pub(crate) fn words(moves: impl IntoIterator<Item: ToString>) -> Vec<String> {
    moves.into_iter().map(|played| played.to_string()).collect()
}

/// The fields that `info`, `convert` and `db search` share.
pub(crate) fn to_json(record: &Record) -> Value {
    json!({
        "rules": record.rules.to_string(),
        "size": record.rules.size().to_string(),
        "opening": record.opening.to_string(),
        "moves": words(record.tree.moves()),
        "nodes": record.tree.move_count(),
        "result": record.result_name(),
        "black": record.player(narabe_rules::Color::Black),
        "white": record.player(narabe_rules::Color::White),
        "event": record.tags.get(narabe_formats::tag::EVENT),
        "date": record.date(),
    })
}

/// A user's text, which must not steer the terminal or break the line.
pub(crate) fn printable(text: &str) -> String {
    text.replace(char::is_control, " ")
}
