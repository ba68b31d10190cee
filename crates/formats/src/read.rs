//! Reads a file of any format, game by game, so that its length does not matter.

use std::io::{Cursor, Read, Seek};
use std::ops::ControlFlow;

use crate::archive::{self, Archive};
use crate::error::ReadError;
use crate::found::{GameSink, Output};
use crate::source::{HEAD_BYTES, Seekable, Source, head, whole};
use crate::text::{TextReader, clean};
use crate::{
    BadRecord, Encoding, Format, Found, Options, contest, detect, encoding, gomocup, list, pente,
    playok, pos, renlib, rif, sgf, tagged, yixin,
};

/// Shows every game of a file or a zip archive. A bad one does not stop the rest.
pub fn read(
    mut source: impl Read + Seek,
    name: &str,
    options: &Options,
    mut visit: impl FnMut(Result<Found, BadRecord>) -> ControlFlow<()>,
) -> ControlFlow<()> {
    let mut reader =
        Reader { output: Output { options, visit: &mut visit, depth: 0 }, unpacked: 0 };
    reader.archive_or_file(&mut source, name)
}

/// Every game of a file that is in memory. There is at least one entry.
pub fn read_all(bytes: &[u8], name: &str, options: &Options) -> Vec<Result<Found, BadRecord>> {
    let mut all = vec![];
    let _ = read(Cursor::new(bytes), name, options, |found| {
        all.push(found);
        ControlFlow::Continue(())
    });
    all
}

struct Reader<'a, 'b> {
    output: Output<'a, 'b>,
    /// The bytes that have come out of archives.
    unpacked: u64,
}

impl Reader<'_, '_> {
    fn archive_or_file(&mut self, mut source: &mut dyn Seekable, name: &str) -> ControlFlow<()> {
        let outcome = head(&mut source).and_then(|head| match archive::is_zip(&head) {
            true => self.archive(source, name),
            false => self.file(&mut source, head, name),
        });
        self.output.report(outcome, name)
    }

    fn archive(&mut self, source: &mut dyn Seekable, name: &str) -> Result<(), ReadError> {
        let mut archive = Archive::open(source, self.output.depth, &mut self.unpacked)?;
        self.output.depth += 1;
        let flow = std::mem::take(&mut archive.paths).into_iter().try_for_each(|(index, path)| {
            let name = format!("{name}/{path}");
            let member = &mut archive.member(index);
            let outcome = head(member).and_then(|head| match archive::is_zip(&head) {
                true => self.archive(&mut Cursor::new(whole(member)?), &name),
                false => self.file(member, head, &name),
            });
            self.output.report(outcome, &name)
        });
        self.output.depth -= 1;
        if flow.is_break() { Err(ReadError::Cancelled) } else { Ok(()) }
    }

    fn file(
        &mut self,
        source: &mut dyn Source,
        head: Vec<u8>,
        name: &str,
    ) -> Result<(), ReadError> {
        let mut small = Cursor::new(&head[..]);
        let source: &mut dyn Source =
            if (head.len() as u64) < HEAD_BYTES { &mut small } else { source };
        let options = self.output.options;
        let named = Format::of_name(name);
        // A byte-order mark overrides the encoding that decodes here, and later.
        let start = options.encoding.map_or(encoding_rs::UTF_8, |given| given.0).decode(&head).0;
        let start = clean(&start);
        if options.format.is_none() && tagged::is_rating_list(&start) {
            return Err(ReadError::Foreign(
                "only results, for a rating program: every game is “d4 d5”",
            ));
        }
        let format = (options.format)
            .or_else(|| detect::binary_format(&head, named))
            .or_else(|| detect::text_format(&start, named))
            // So that the message is the reader's own; any text at all may be named `.txt` or `.xml`.
            .or(named.filter(|named| name.to_ascii_lowercase().ends_with(named.name())))
            .ok_or(ReadError::Foreign(if start.trim().is_empty() {
                "the file is empty"
            } else {
                "not a game record of any known format"
            }))?;
        let mut games = GameSink::new(&mut self.output, name, format);
        if matches!(format, Format::Lib | Format::Pos) {
            let bytes = whole(source)?;
            let draft = match format {
                Format::Lib => renlib::read(&bytes, options.encoding),
                _ => pos::read(&bytes, name),
            };
            return games.only(draft?);
        }
        let encoding = Some(match options.encoding {
            Some(given) => given,
            None => encoding::detect(&encoding::sample(source.open()?)?, declared_encoding(&start)),
        });
        if format == Format::Rif {
            let tables = rif::LookupTables::read(TextReader::new(source.open()?, encoding));
            tables.read_games(TextReader::new(source.open()?, encoding), &mut games)?;
            return games.check_any();
        }
        let text = &mut TextReader::new(source.open()?, encoding);
        match format {
            Format::Sgf => sgf::read(text, &mut games),
            Format::PlayOk => tagged::read(text, &mut games, playok::read),
            Format::Pente => tagged::read(text, &mut games, pente::read),
            Format::Contest => contest::read(text, &mut games),
            Format::Psq => games.only(gomocup::read_psq(&text.all_lines()?, name)?),
            Format::Rec => games.only(gomocup::read_rec(&text.all_lines()?, name)?),
            Format::Sav => games.only(yixin::read(&text.all_lines()?)?),
            _ => list::read(text, &mut games),
        }?;
        games.check_any()
    }
}

/// SGF's `CA`, or the declaration of XML.
fn declared_encoding(start: &str) -> Option<Encoding> {
    let after = ["CA[", "encoding=\""].iter().find_map(|mark| start.split_once(mark))?.1;
    after.split([']', '"']).next()?.parse().ok()
}
