//! What a reader yields, and how it reaches the caller.

use std::ops::ControlFlow;

use crate::draft::Draft;
use crate::error::ReadError;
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
    /// Where its rule set came from.
    pub rules_source: RulesSource,
    /// What was odd or ambiguous, and how it was taken.
    pub remarks: Vec<String>,
}

/// Where a game's rule set came from, from the least sure to the surest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum RulesSource {
    /// The file names none, so it is what such files usually hold.
    Guessed,
    /// The file names it.
    Stated,
    /// The user did, in the [`Options`].
    Given,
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
    pub(crate) fn report(&mut self, outcome: Result<(), ReadError>, name: &str) -> ControlFlow<()> {
        let (cause, is_foreign) = match outcome {
            Ok(()) => return ControlFlow::Continue(()),
            Err(ReadError::Cancelled) => return ControlFlow::Break(()),
            Err(ReadError::Foreign(cause)) => (cause.into(), true),
            Err(ReadError::Broken(cause)) => (cause, false),
        };
        (self.visit)(Err(BadRecord {
            file: name.into(),
            cause,
            is_foreign,
            is_in_archive: self.depth > 0,
        }))
    }
}

/// Takes the drafts of one file from its format's reader, finishes them and passes them to the caller.
pub(crate) struct GameSink<'a, 'b, 'c> {
    output: &'a mut Output<'b, 'c>,
    name: &'a str,
    format: Format,
    count: u64,
}

impl<'a, 'b, 'c> GameSink<'a, 'b, 'c> {
    pub(crate) fn new(output: &'a mut Output<'b, 'c>, name: &'a str, format: Format) -> Self {
        GameSink { output, name, format, count: 0 }
    }

    pub(crate) fn options(&self) -> Options {
        *self.output.options
    }

    /// One of a file's games, or why it cannot be read. `line` is that of its start or of its fault.
    pub(crate) fn add(&mut self, line: u64, draft: Result<Draft, String>) -> Result<(), ReadError> {
        let number = self.count + 1;
        self.emit(draft, |cause| format!("game {number}, line {line}: {cause}"))
    }

    /// The game of a file that can hold only one.
    pub(crate) fn only(&mut self, draft: Draft) -> Result<(), ReadError> {
        self.emit(Ok(draft), |cause| cause)
    }

    fn emit(
        &mut self,
        draft: Result<Draft, String>,
        place: impl Fn(String) -> String,
    ) -> Result<(), ReadError> {
        self.count += 1;
        let file = self.name.to_owned();
        let number = self.count;
        let format = self.format;
        let rules_source = match &draft {
            _ if self.output.options.rules.is_some() => RulesSource::Given,
            Ok(Draft { rules: Some(_), .. }) => RulesSource::Stated,
            _ => RulesSource::Guessed,
        };
        let flow = match draft.and_then(|draft| draft.finish(self.output.options)) {
            Ok((record, remarks)) => {
                let remarks = remarks.into_iter().map(place).collect();
                (self.output.visit)(Ok(Found {
                    file,
                    number,
                    format,
                    record,
                    rules_source,
                    remarks,
                }))
            }
            Err(cause) => self.output.report(Err(ReadError::Broken(place(cause))), &file),
        };
        if flow.is_break() { Err(ReadError::Cancelled) } else { Ok(()) }
    }

    pub(crate) fn check_any(&self) -> Result<(), ReadError> {
        if self.count == 0 {
            Err(ReadError::Broken("the file holds no game".into()))
        } else {
            Ok(())
        }
    }
}
