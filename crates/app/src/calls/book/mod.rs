//! The opening book: what it has in a position, and its files.

mod growth;

use narabe_book::{Book, BookFormat, CannotExchange, KnownMove};
use narabe_formats::Options;
use narabe_view::position::{Position, words};
use narabe_view::{Answer, Code, Problem};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::analysis::Known;
use super::files::{File, uploaded};
use crate::api::Call;
use crate::{Caller, Event, Library};
use growth::GrowthView;
pub(crate) use growth::{Grow, GrowBook, Growth, NextTask};

const POSITIONS_BETWEEN_UPDATES: u64 = 10_000;

#[derive(Deserialize, TS)]
pub(crate) struct InBook {
    position: Position,
}

#[derive(Serialize, TS)]
pub(crate) struct BookMove {
    /// All that come to the same.
    actions: Vec<String>,
    known: Option<Known>,
    /// The result that a file claims, and that no proof has settled.
    claim: Option<f64>,
    /// What is written on its point, and the sign that a file gives it.
    text: String,
    has_comment: bool,
}

/// With the built-in book wherever the library has no value. All is for the player who must act.
#[derive(Serialize, TS)]
pub(crate) struct BookView {
    position: Position,
    known: Option<Known>,
    claim: Option<f64>,
    comment: String,
    moves: Vec<BookMove>,
    /// All that is written on the board.
    board_texts: Vec<(String, String)>,
    growth: Option<GrowthView>,
}

impl Call for InBook {
    type Reply = BookView;
    type Update = ();

    fn run(self, library: &Library, _: Caller) -> Answer<BookView> {
        let known = Book(&*library.database()?).known_with_built_in(&self.position.game()?)?;
        let view = |own: &KnownMove| {
            let sign = own.mark.sign().map(String::from);
            BookMove {
                actions: words(&own.actions),
                known: own.entry.map(Known::from),
                claim: own.claim,
                text: known
                    .text_of(own)
                    .into_iter()
                    .chain(sign.as_deref())
                    .collect::<Vec<_>>()
                    .join(" "),
                has_comment: own.has_comment,
            }
        };
        Ok(BookView {
            known: known.own.map(Known::from),
            claim: known.claim(),
            moves: known.moves.iter().map(view).collect(),
            board_texts: known
                .note
                .board_texts
                .iter()
                .map(|(point, text)| (point.to_string(), text.clone()))
                .collect(),
            comment: known.note.comment.clone(),
            growth: library.growth.view(),
            position: self.position,
        })
    }
}

fn problem(cause: CannotExchange, name: &str) -> Problem {
    match cause {
        CannotExchange::Library(cause) => cause.into(),
        CannotExchange::Stopped => Problem::new(Code::Cancelled, cause),
        CannotExchange::BadRecord(_) => Problem::bad_input(cause),
        _ => Problem::bad_input(format_args!("{name}: {cause}")),
    }
}

fn reporter(caller: Caller) -> impl FnMut(u64) -> bool {
    move |done| {
        if done % POSITIONS_BETWEEN_UPDATES == POSITIONS_BETWEEN_UPDATES - 1 {
            caller.send(&(done + 1));
        }
        caller.check_wanted().is_ok()
    }
}

/// The reply is the positions in the file, and an update those so far.
#[derive(Deserialize, TS)]
pub(crate) struct ImportBook {
    name: String,
    base64: String,
    /// For a tree that does not tell its rules: a position of the game that is meant.
    like: Position,
}

impl Call for ImportBook {
    type Reply = u64;
    type Update = u64;

    fn run(self, library: &Library, caller: Caller) -> Answer<u64> {
        let bytes = uploaded(&self.base64)?;
        let _permit = library.permits.take()?;
        let meant = Some(*self.like.game()?.rules());
        let imported = Book(&*library.database()?).import(
            &bytes,
            &self.name,
            Options::default(),
            meant,
            &mut reporter(caller),
        );
        library.notify(Event::Book);
        imported.map_err(|cause| problem(cause, &self.name))
    }
}

#[derive(Deserialize, TS)]
pub(crate) struct ExportBook {
    /// The root of a tree.
    position: Position,
    #[ts(type = r#""db" | "sgf" | "lib""#)]
    extension: String,
}

impl Call for ExportBook {
    type Reply = File;
    type Update = u64;

    fn run(self, library: &Library, caller: Caller) -> Answer<File> {
        let name = format!("book.{}", self.extension);
        let format = BookFormat::of_name(&name).ok_or(Problem::missing("format"))?;
        let _permit = library.permits.take()?;
        let exported = Book(&*library.database()?).export(
            format,
            &self.position.game()?,
            &mut reporter(caller),
        );
        let exported = exported.map_err(|cause| problem(cause, &name))?;
        Ok(File::new(name, &exported.bytes).dropping(exported.losses))
    }
}
