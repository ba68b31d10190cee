//! Games as CSV.

use std::io::{self, Write};

use narabe_formats::Record;
use narabe_rules::write_actions;

use crate::Summary;

const COLUMNS: [&str; 12] = [
    "id", "black", "white", "result", "date", "event", "rules", "size", "protocol", "opening",
    "length", "moves",
];

/// A row for each game, in UTF-8.
pub struct CsvWriter<W: Write>(csv::Writer<W>);

impl<W: Write> CsvWriter<W> {
    /// Writes the header, after the byte-order mark without which Excel misreads names.
    pub fn new(mut output: W) -> io::Result<CsvWriter<W>> {
        output.write_all("\u{feff}".as_bytes())?;
        let mut writer = csv::Writer::from_writer(output);
        writer.write_record(COLUMNS)?;
        Ok(CsvWriter(writer))
    }

    /// Writes a game.
    pub fn add(&mut self, summary: Summary, record: &Record) -> io::Result<()> {
        let Summary {
            id,
            rules,
            players: [black, white],
            event,
            date,
            result,
            protocol,
            opening,
            moves,
        } = summary;
        let size = rules.size().to_string();
        let line = write_actions(record.tree.moves().map(Into::into));
        let row = [
            id.to_string(),
            black,
            white,
            result,
            date,
            event,
            rules.to_string(),
            size,
            protocol,
            opening,
            moves.to_string(),
            line,
        ];
        self.0.write_record(row.map(as_text)).map_err(|error| match error.into_kind() {
            // As it was, so that a closed pipe is still known for one.
            csv::ErrorKind::Io(error) => error,
            other => io::Error::other(format!("{other:?}")),
        })
    }

    /// Writes what is buffered.
    pub fn finish(mut self) -> io::Result<()> {
        self.0.flush()
    }
}

/// A spreadsheet would run a cell that starts like a formula; after an apostrophe it is text.
fn as_text(cell: String) -> String {
    let is_formula =
        cell.starts_with(['=', '+', '-', '@', '\t', '\r', '\n', '＝', '＋', '－', '＠']);
    if is_formula { format!("'{cell}") } else { cell }
}
