//! Files travel inside messages. No call names a path: a name only hints at a format.

use std::io::Cursor;
use std::ops::ControlFlow;

use base64::prelude::{BASE64_STANDARD, Engine};
use narabe_diagram::{Diagram, Style};
use narabe_formats::{Format, Found, Options, Record, tag, write_one};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::study::{self, Place};
use crate::Event;
use crate::api::Call;
use crate::context::Context;
use crate::position::{Terms, words};
use crate::problem::{Answer, Problem};

/// The largest file that the page may send.
pub const MAX_UPLOAD_BYTES: usize = 64 << 20;
const MOST_MESSAGES: usize = 20;
const GAMES_BETWEEN_UPDATES: u64 = 2000;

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
    study: Option<Place>,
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

    fn run(self, context: &Context) -> Answer<Uploaded> {
        let bytes = BASE64_STANDARD.decode(&self.base64).map_err(Problem::bad_input)?;
        if bytes.len() > MAX_UPLOAD_BYTES {
            return Err(Problem::bad_input(format_args!(
                "a file may have {} MiB",
                MAX_UPLOAD_BYTES >> 20
            )));
        }
        let _permit = context.permit()?;
        let database = context.database()?;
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
                Some(_) if games % GAMES_BETWEEN_UPDATES == 0 => context.send(&games),
                Some(_) => {}
            }
            import.add(&found.record, found.rules_source)?;
            context.check_wanted()
        };
        let _ = narabe_formats::read(Cursor::new(&bytes), &self.name, &options, |found| {
            match found {
                Ok(found) => {
                    uploaded.messages.extend(found.remarks.iter().cloned());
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
        // A single tree is there to be read, so it opens as a study even when it is imported.
        let opens = self.open || games == 1 && first.tree.has_variations();
        if games == 1 && !self.open {
            import.add(&first, rules_source)?;
        }
        let imported = import.finish()?;
        context.notify(Event::Database);
        outcome?;
        if first.tags.get(tag::NAME).is_none() && self.terms.is_none() {
            first.tags.set(tag::NAME, &self.name.chars().take(200).collect::<String>());
        }
        let study = opens.then(|| study::add(context, &first, None)).transpose()?;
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
#[serde(tag = "kind", rename_all = "lowercase")]
pub(crate) enum Download {
    /// A format that has no variations gets the line through the node.
    Record {
        id: i64,
        node: i64,
        format: String,
    },
    Diagram {
        id: i64,
        node: i64,
        is_png: bool,
        is_paper: bool,
        has_numbers: bool,
    },
    Proof {
        id: i64,
    },
}

#[derive(Serialize, TS)]
pub(crate) struct File {
    name: String,
    base64: String,
    dropped: Vec<String>,
}

impl Call for Download {
    type Reply = File;
    type Update = ();

    fn run(self, context: &Context) -> Answer<File> {
        let _permit = context.permit()?;
        let database = context.database()?;
        let find = |id| database.study(id)?.ok_or(Problem::missing("study"));
        let (name, bytes, dropped) = match self {
            Download::Record { id, node, format } => {
                let format = format.parse::<Format>().map_err(Problem::bad_input)?;
                let study = find(id)?;
                let name = format!("narabe-{id}.{}", format.extension());
                let record = database.read_transaction(|| {
                    if matches!(format, Format::Sgf | Format::Lib) {
                        return database.record(&study);
                    }
                    let line = database.line_through(&study, node)?;
                    let is_main =
                        database.line_through(&study, 0)?.iter().any(|branch| branch.id == node);
                    Ok(Record {
                        result: if is_main {
                            study.header.result
                        } else {
                            narabe_rules::Status::Ongoing
                        },
                        ..study.line(&line)
                    })
                })?;
                let (bytes, mut losses) =
                    write_one(&record, format, &name).map_err(Problem::bad_input)?;
                if record.tree.nodes().count() <= study.nodes as usize {
                    losses.push(narabe_formats::Loss::Variations);
                }
                (name, bytes, words(losses))
            }
            Download::Diagram { id, node, is_png, is_paper, has_numbers } => {
                let (path, game) = study::reach(&database, &find(id)?, node)?;
                let diagram = Diagram::after(
                    &game,
                    &path.iter().map(|branch| &branch.node).collect::<Vec<_>>(),
                    has_numbers,
                );
                let style = if is_paper { Style::Paper } else { Style::Stones };
                match is_png {
                    true => (
                        format!("narabe-{id}.png"),
                        diagram.to_png(style, None).map_err(Problem::bad_input)?,
                        vec![],
                    ),
                    false => (format!("narabe-{id}.svg"), diagram.to_svg(style).into(), vec![]),
                }
            }
            Download::Proof { id } => {
                (format!("narabe-{id}.proof"), super::proofs::file(id, context)?, vec![])
            }
        };
        Ok(File { name, base64: BASE64_STANDARD.encode(bytes), dropped })
    }
}
