//! Files travel inside messages. No call names a path: a name only hints at a format.

use std::io::Cursor;
use std::ops::ControlFlow;

use base64::prelude::{BASE64_STANDARD, Engine};
use narabe_diagram::{Diagram, Style};
use narabe_formats::{Format, Found, Loss, Options, Record, tag, write_one};
use narabe_rules::{Status, Symmetry};
use narabe_view::position::Terms;
use narabe_view::{Answer, Problem};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::source::{Opened, Source};
use super::state::{State, reach, state_of};
use super::study;
use crate::api::Call;
use crate::{Caller, Event, Library};

/// The largest file that the page may send.
pub const MAX_UPLOAD_BYTES: usize = 64 << 20;
const MOST_MESSAGES: usize = 20;
const GAMES_BETWEEN_UPDATES: u64 = 2000;

pub(super) fn uploaded(base64: &str) -> Answer<Vec<u8>> {
    let bytes = BASE64_STANDARD.decode(base64).map_err(Problem::bad_input)?;
    match bytes.len() {
        ..=MAX_UPLOAD_BYTES => Ok(bytes),
        _ => {
            Err(Problem::bad_input(format_args!("a file may have {} MiB", MAX_UPLOAD_BYTES >> 20)))
        }
    }
}

/// An update is the games so far.
#[derive(Deserialize, TS)]
pub(crate) struct Upload {
    name: String,
    base64: String,
    /// Makes a study of the first game. Only a file of several then goes into the database.
    open: bool,
    /// For pasted moves, which tell none.
    terms: Option<Terms>,
}

#[derive(Default, Serialize, TS)]
pub(crate) struct Uploaded {
    study: Option<i64>,
    added: u64,
    updated: u64,
    duplicates: u64,
    bad: u64,
    /// The first errors and warnings.
    messages: Vec<String>,
}

impl Upload {
    /// Text that is a plain list of moves is read under the terms of the board that it was pasted on.
    fn options(&self, bytes: &[u8]) -> Answer<Options> {
        let Some(terms) = &self.terms else { return Ok(Options::default()) };
        let mut is_list = true;
        let _ =
            narabe_formats::read(Cursor::new(bytes), &self.name, &Options::default(), |found| {
                is_list = found.map_or(true, |found| found.format == Format::Moves)
                    && !bytes.trim_ascii().starts_with(b"#");
                ControlFlow::Break(())
            });
        let rules = *terms.game("")?.rules();
        let has_steps = terms.game(&String::from_utf8_lossy(bytes)).map(|game| game.opening());
        let given = Options {
            rules: Some(rules),
            size: Some(rules.size()),
            opening: has_steps.ok(),
            ..Options::default()
        };
        Ok(if is_list { given } else { Options::default() })
    }
}

impl Call for Upload {
    type Reply = Uploaded;
    type Update = u64;

    fn run(self, library: &Library, caller: Caller) -> Answer<Uploaded> {
        let bytes = uploaded(&self.base64)?;
        let _permit = library.permits.take()?;
        let database = library.database()?;
        let options = self.options(&bytes)?;
        let mut import = database.import();
        let mut uploaded = Uploaded::default();
        let mut first = None::<Found>;
        let mut games = 0;
        let mut outcome = Ok(());
        let mut take = |found: Found| {
            games += 1;
            match &first {
                None => {
                    first = Some(found);
                    return Ok(());
                }
                Some(first) if games == 2 => import.add(&first.record, first.rules_source)?,
                Some(_) if games % GAMES_BETWEEN_UPDATES == 0 => caller.send(&games),
                Some(_) => {}
            }
            import.add(&found.record, found.rules_source)?;
            caller.check_wanted()
        };
        let _ = narabe_formats::read(Cursor::new(&bytes), &self.name, &options, |found| {
            match found {
                Ok(found) => {
                    let named = |remark| format!("{}: {remark}", found.file);
                    uploaded.messages.extend(found.remarks.iter().map(named));
                    outcome = take(found);
                }
                Err(bad) if bad.is_foreign() && bad.is_in_archive() => {}
                Err(bad) => {
                    uploaded.bad += 1;
                    uploaded.messages.push(bad.to_string());
                }
            }
            uploaded.messages.truncate(MOST_MESSAGES);
            if outcome.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        let Some(Found { record: mut first, rules_source, .. }) = first else {
            return Err(Problem::bad_input(
                uploaded.messages.first().map_or("no game was found", String::as_str),
            ));
        };
        if games == 1 && !self.open {
            import.add(&first, rules_source)?;
        }
        let imported = import.finish()?;
        drop(database);
        library.notify(Event::Database);
        outcome?;
        if first.tags.get(tag::NAME).is_none() && self.terms.is_none() {
            first.tags.set(tag::NAME, &self.name.chars().take(200).collect::<String>());
        }
        let study = self.open.then(|| study::of_file(library, &first)).transpose()?;
        Ok(Uploaded {
            study,
            added: imported.added,
            updated: imported.updated,
            duplicates: imported.duplicates,
            ..uploaded
        })
    }
}

#[derive(Deserialize, TS)]
pub(crate) struct Download {
    source: Source,
    node: i64,
    form: Form,
}

#[derive(Deserialize, TS)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub(crate) enum Form {
    /// A format that has no variations gets the line through the node.
    Record { format: String },
    /// As SVG, turned as the view is.
    Diagram { turn: u8, is_paper: bool, has_numbers: bool },
}

#[derive(Serialize, TS)]
pub(crate) struct File {
    name: String,
    base64: String,
    /// What the format does not hold: a kind of thing, and the name of a tag.
    dropped: Vec<(&'static str, String)>,
}

impl File {
    pub(super) fn new(name: String, bytes: &[u8]) -> File {
        File { name, base64: BASE64_STANDARD.encode(bytes), dropped: vec![] }
    }

    pub(super) fn dropping(self, losses: Vec<Loss>) -> File {
        File { dropped: losses.into_iter().map(loss_name).collect(), ..self }
    }
}

fn loss_name(loss: Loss) -> (&'static str, String) {
    let kind = match loss {
        Loss::Tag(name) => return ("tag", name),
        Loss::Rules => "rules",
        Loss::Opening => "opening",
        Loss::Result => "result",
        Loss::SetUp => "set-up",
        Loss::LaterMoves => "later-moves",
        Loss::Variations => "variations",
        Loss::Comments => "comments",
        Loss::Marks => "marks",
        Loss::Times => "times",
        _ => "properties",
    };
    (kind, String::new())
}

/// The line through a node, with the result if that is of this line.
fn line_through(opened: &Opened, node: i64) -> Answer<Record> {
    let study = &opened.study;
    let line = opened.tree().line_through(study, node)?;
    let end = match state_of::<State>(study)?.game_end {
        Some(end) => Some(end),
        None => opened.tree().line_through(study, 0)?.pop().map(|last| last.id),
    };
    let has_result = line.iter().any(|branch| Some(branch.id) == end);
    let result = if has_result { study.header.result } else { Status::Ongoing };
    Ok(Record { result, ..study.line(&line) })
}

impl Call for Download {
    type Reply = File;
    type Update = ();

    fn run(self, library: &Library, _: Caller) -> Answer<File> {
        let _permit = library.permits.take()?;
        let opened = Opened::new(library, &self.source)?;
        let study = &opened.study;
        let stem = opened.id().map_or("narabe".into(), |id| format!("narabe-{id}"));
        match self.form {
            Form::Record { format } => {
                let format = format.parse::<Format>().map_err(Problem::bad_input)?;
                let name = format!("{stem}.{}", format.extension());
                let record = opened.tree().read_transaction(|| match format {
                    Format::Sgf | Format::Lib => Ok(opened.tree().record(study)?),
                    _ => line_through(&opened, self.node),
                })?;
                let (bytes, mut losses) =
                    write_one(&record, format, &name).map_err(Problem::bad_input)?;
                if record.tree.nodes().count() <= study.nodes as usize {
                    losses.push(Loss::Variations);
                }
                Ok(File::new(name, &bytes).dropping(losses))
            }
            Form::Diagram { turn, is_paper, has_numbers } => {
                let mut record = study.line(&reach(opened.tree(), study, self.node)?.0);
                if let Some(symmetry) = Symmetry::of(&record.rules).find(|it| it.number() == turn) {
                    record.tree.turn(symmetry);
                }
                let game = record.position_after(usize::MAX)?.1;
                let line: Vec<_> = record.tree.nodes().collect();
                let style = if is_paper { Style::Paper } else { Style::Stones };
                let svg = Diagram::after(&game, &line, has_numbers).to_svg(style);
                Ok(File::new(format!("{stem}.svg"), svg.as_bytes()))
            }
        }
    }
}
