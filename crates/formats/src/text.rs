//! A window on a text file of any length: decoded, with every line ended by LF alone.

use std::io::{self, BufRead, Read};

use encoding_rs::Decoder;

use crate::Encoding;
use crate::error::Stop;

/// Also the limit for a whole game, in the formats that have no variations.
pub(crate) const MAX_LINE_BYTES: usize = 1 << 20;
const CHUNK_BYTES: usize = 1 << 16;

pub(crate) struct Text<'a> {
    source: Box<dyn Read + 'a>,
    /// None once the source has ended.
    decoder: Option<Decoder>,
    buffer: String,
    start: usize,
    line: u64,
    after_carriage_return: bool,
}

impl<'a> Text<'a> {
    pub(crate) fn new(source: Box<dyn Read + 'a>, encoding: Encoding) -> Text<'a> {
        let decoder = Some(encoding.0.new_decoder());
        Text {
            source,
            decoder,
            buffer: String::new(),
            start: 0,
            line: 1,
            after_carriage_return: false,
        }
    }

    /// What has been decoded and not yet passed over.
    pub(crate) fn rest(&self) -> &str {
        &self.buffer[self.start..]
    }

    /// The line on which the rest starts.
    pub(crate) fn line(&self) -> u64 {
        self.line
    }

    pub(crate) fn is_whole(&self) -> bool {
        self.decoder.is_none()
    }

    /// About doubles the rest, so that a reader may start again from its beginning each time.
    pub(crate) fn extend(&mut self) -> io::Result<()> {
        let Some(decoder) = &mut self.decoder else { return Ok(()) };
        self.buffer.drain(..std::mem::take(&mut self.start));
        let (wanted, mut bytes) = (self.buffer.len().max(CHUNK_BYTES), vec![]);
        let is_last = self.source.by_ref().take(wanted as u64).read_to_end(&mut bytes)? < wanted;
        let mut text =
            String::with_capacity(decoder.max_utf8_buffer_length(bytes.len()).unwrap_or(0));
        let _ = decoder.decode_to_string(&bytes, &mut text, is_last);
        let skipped = usize::from(self.after_carriage_return && text.starts_with('\n'));
        self.after_carriage_return = text.ends_with('\r');
        self.buffer.push_str(&clean(&text[skipped..]));
        self.decoder.take_if(|_| is_last);
        Ok(())
    }

    /// The next line that is not blank, with its number and without the space around it.
    pub(crate) fn next_line(&mut self) -> Result<Option<(u64, String)>, Stop> {
        loop {
            let (rest, number) = (self.rest(), self.line);
            let end = rest.find('\n');
            if end.unwrap_or(rest.len()) > MAX_LINE_BYTES {
                return Err(Stop::at_line(
                    number,
                    format!("the line is longer than {MAX_LINE_BYTES} bytes"),
                ));
            } else if end.is_none() && !self.is_whole() {
                self.extend()?;
                continue;
            } else if rest.is_empty() {
                return Ok(None);
            }
            let length = end.map_or(rest.len(), |end| end + 1);
            let line = rest[..length].trim().to_owned();
            self.consume(length);
            // A spreadsheet saves an empty row as its separators.
            if line.contains(|c| !matches!(c, ',' | ';' | '\t' | ' ')) {
                return Ok(Some((number, line)));
            }
        }
    }

    /// All the lines of a file that holds one game.
    pub(crate) fn all_lines(&mut self) -> Result<Vec<(u64, String)>, Stop> {
        let (mut lines, mut bytes) = (vec![], 0);
        while let Some(line) = self.next_line()? {
            bytes += line.1.len();
            if bytes > MAX_LINE_BYTES {
                return Err(Stop::at_line(line.0, too_long()));
            }
            lines.push(line);
        }
        Ok(lines)
    }
}

pub(crate) fn too_long() -> String {
    format!("the game is longer than {MAX_LINE_BYTES} bytes")
}

/// Files that were joined have byte-order marks, and DOS's end-of-file mark, in their middle.
pub(crate) fn clean(text: &str) -> std::borrow::Cow<'_, str> {
    match text.bytes().any(|byte| matches!(byte, b'\r' | 0x1a | 0xef | 0)) {
        true => text
            .replace("\r\n", "\n")
            .replace('\r', "\n")
            .replace(['\u{feff}', '\u{1a}', '\0'], "")
            .into(),
        false => text.into(),
    }
}

pub(crate) fn count_lines(text: &[u8]) -> u64 {
    text.iter().filter(|&&byte| byte == b'\n').count() as u64
}

/// The start of a user's text, safe to show in a message.
pub(crate) fn excerpt(text: &str) -> String {
    let shown = |c: char| if c.is_control() { ' ' } else { c };
    text.chars().take(30).map(shown).collect()
}

impl Read for Text<'_> {
    fn read(&mut self, into: &mut [u8]) -> io::Result<usize> {
        let length = self.fill_buf()?.read(into)?;
        self.consume(length);
        Ok(length)
    }
}

impl BufRead for Text<'_> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        while self.start == self.buffer.len() && !self.is_whole() {
            self.extend()?;
        }
        Ok(&self.buffer.as_bytes()[self.start..])
    }

    fn consume(&mut self, length: usize) {
        self.line += count_lines(&self.buffer.as_bytes()[self.start..][..length]);
        self.start += length;
    }
}
