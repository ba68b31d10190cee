//! What a reader yields, and how it reaches the caller.

use std::ops::ControlFlow;

use crate::draft::Draft;
use crate::error::Stop;
use crate::{Format, Options, Record};

/// A game that was read.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Found {
    /// The file's name; after that of its archive, if it is in one.
    pub file: String,
    /// Its place among the file's games, from 1.
    pub number: u64,
    /// What the file turned out to be.
    pub format: Format,
    /// The game.
    pub record: Record,
    /// What was odd or ambiguous, and how it was taken.
    pub remarks: Vec<String>,
}

/// A game or a file that cannot be read. The message names the file, the place and the cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{file}: {cause}")]
pub struct BadRecord {
    file: String,
    cause: String,
    is_foreign: bool,
    is_in_archive: bool,
}

impl BadRecord {
    /// Whether the file is no record at all, by its content and by its name.
    pub fn is_foreign(&self) -> bool {
        self.is_foreign
    }

    /// Whether the file lies in an archive.
    pub fn is_in_archive(&self) -> bool {
        self.is_in_archive
    }
}

type Visitor<'a> = dyn FnMut(Result<Found, BadRecord>) -> ControlFlow<()> + 'a;

/// The caller's side of a read.
pub(crate) struct Output<'a, 'b> {
    pub(crate) options: &'a Options,
    pub(crate) visit: &'a mut Visitor<'b>,
    /// How many archives the file lies in.
    pub(crate) depth: usize,
}

impl Output<'_, '_> {
    pub(crate) fn report(&mut self, outcome: Result<(), Stop>, name: &str) -> ControlFlow<()> {
        let (cause, is_foreign) = match outcome {
            Ok(()) => return ControlFlow::Continue(()),
            Err(Stop::Unwanted) => return ControlFlow::Break(()),
            Err(Stop::Foreign(cause)) => (cause.into(), true),
            Err(Stop::Broken(cause)) => (cause, false),
        };
        (self.visit)(Err(BadRecord {
            file: name.into(),
            cause,
            is_foreign,
            is_in_archive: self.depth > 0,
        }))
    }
}

/// Where a format's reader hands in the games of one file.
pub(crate) struct Games<'a, 'b, 'c> {
    output: &'a mut Output<'b, 'c>,
    name: &'a str,
    format: Format,
    count: u64,
}

impl<'a, 'b, 'c> Games<'a, 'b, 'c> {
    pub(crate) fn new(output: &'a mut Output<'b, 'c>, name: &'a str, format: Format) -> Self {
        Games { output, name, format, count: 0 }
    }

    pub(crate) fn options(&self) -> Options {
        *self.output.options
    }

    /// One of several, or why it cannot be read, with the line of its start or of its fault.
    pub(crate) fn add(&mut self, line: u64, draft: Result<Draft, String>) -> Result<(), Stop> {
        let number = self.count + 1;
        self.hand_in(draft, |cause| format!("game {number}, line {line}: {cause}"))
    }

    pub(crate) fn only(&mut self, draft: Draft) -> Result<(), Stop> {
        self.hand_in(Ok(draft), |cause| cause)
    }

    fn hand_in(
        &mut self,
        draft: Result<Draft, String>,
        place: impl Fn(String) -> String,
    ) -> Result<(), Stop> {
        self.count += 1;
        let (file, number, format) = (self.name.to_owned(), self.count, self.format);
        let flow = match draft.and_then(|draft| draft.finish(self.output.options)) {
            Ok((record, remarks)) => {
                let remarks = remarks.into_iter().map(place).collect();
                (self.output.visit)(Ok(Found { file, number, format, record, remarks }))
            }
            Err(cause) => self.output.report(Err(Stop::Broken(place(cause))), &file),
        };
        if flow.is_break() { Err(Stop::Unwanted) } else { Ok(()) }
    }

    pub(crate) fn check_any(&self) -> Result<(), Stop> {
        if self.count == 0 { Err(Stop::Broken("the file holds no game".into())) } else { Ok(()) }
    }
}
