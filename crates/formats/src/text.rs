//! Bytes to text, through a window, so that a file's length does not matter.

use std::io::{self, BufRead, ErrorKind, Read};

use encoding_rs::Decoder;

use crate::error::ReadError;
use crate::{Encoding, encoding};

/// Also the limit for a whole game, in the formats that have no variations.
pub(crate) const MAX_LINE_BYTES: usize = 1 << 20;
const CHUNK_BYTES: usize = 1 << 16;

/// A stream's text as UTF-8, with every line ended by LF alone. It waits for no more input than it
/// is asked for. A byte-order mark overrides `encoding`; with neither, the encoding is detected.
///
/// ```
/// let text = std::io::read_to_string(narabe_formats::decode(&b"\xff\xfeh\08\0\r\0"[..], None))?;
/// assert_eq!(text, "h8\n");
/// # Ok::<(), std::io::Error>(())
/// ```
pub fn decode<'a>(source: impl Read + 'a, encoding: Option<Encoding>) -> impl BufRead + 'a {
    TextReader::new(Box::new(source), encoding)
}

pub(crate) struct TextReader<'a> {
    source: Box<dyn Read + 'a>,
    /// None while the encoding is unknown, and all has been ASCII.
    decoder: Option<Decoder>,
    buffer: String,
    start: usize,
    line: u64,
    is_whole: bool,
    after_carriage_return: bool,
}

impl<'a> TextReader<'a> {
    pub(crate) fn new(source: Box<dyn Read + 'a>, encoding: Option<Encoding>) -> TextReader<'a> {
        TextReader {
            source,
            decoder: encoding.map(|encoding| encoding.0.new_decoder()),
            buffer: String::new(),
            start: 0,
            line: 1,
            is_whole: false,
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

    /// Whether the source has ended.
    pub(crate) fn is_whole(&self) -> bool {
        self.is_whole
    }

    /// At least doubles the rest, so that a reader may start again from its beginning each time.
    pub(crate) fn extend(&mut self) -> io::Result<()> {
        let wanted = CHUNK_BYTES.max(2 * self.rest().len());
        while self.rest().len() < wanted && !self.is_whole {
            self.read_once()?;
        }
        Ok(())
    }

    fn read_once(&mut self) -> io::Result<()> {
        self.buffer.drain(..std::mem::take(&mut self.start));
        let mut chunk = [0; CHUNK_BYTES];
        let bytes = match self.source.read(&mut chunk) {
            Err(cause) if cause.kind() == ErrorKind::Interrupted => return Ok(()),
            length => &chunk[..length?],
        };
        self.is_whole = bytes.is_empty();
        if self.decoder.is_none() && !bytes.is_ascii() {
            self.decoder = Some(encoding::detect(bytes, None).0.new_decoder());
        }
        let mut text = String::new();
        if let Some(decoder) = &mut self.decoder {
            text.reserve(decoder.max_utf8_buffer_length(bytes.len()).unwrap_or(0));
            let _ = decoder.decode_to_string(bytes, &mut text, self.is_whole);
        } else {
            text.push_str(&String::from_utf8_lossy(bytes));
        }
        if !text.is_empty() {
            let skipped = usize::from(self.after_carriage_return && text.starts_with('\n'));
            self.after_carriage_return = text.ends_with('\r');
            self.buffer.push_str(&clean(&text[skipped..]));
        }
        Ok(())
    }

    /// The next line that is not blank, with its number and without the space around it.
    pub(crate) fn next_line(&mut self) -> Result<Option<(u64, String)>, ReadError> {
        loop {
            let rest = self.rest();
            let number = self.line;
            let end = rest.find('\n');
            if end.unwrap_or(rest.len()) > MAX_LINE_BYTES {
                return Err(ReadError::at_line(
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
    pub(crate) fn all_lines(&mut self) -> Result<Vec<(u64, String)>, ReadError> {
        let mut lines = vec![];
        let mut bytes = 0;
        while let Some(line) = self.next_line()? {
            bytes += line.1.len();
            if bytes > MAX_LINE_BYTES {
                return Err(ReadError::at_line(line.0, too_long()));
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
            .replace(['\u{feff}', '\u{1a}', '\0'], "")
            .replace("\r\n", "\n")
            .replace('\r', "\n")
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

impl Read for TextReader<'_> {
    fn read(&mut self, into: &mut [u8]) -> io::Result<usize> {
        let length = self.fill_buf()?.read(into)?;
        self.consume(length);
        Ok(length)
    }
}

impl BufRead for TextReader<'_> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        while self.start == self.buffer.len() && !self.is_whole {
            self.read_once()?;
        }
        Ok(&self.buffer.as_bytes()[self.start..])
    }

    fn consume(&mut self, length: usize) {
        self.line += count_lines(&self.buffer.as_bytes()[self.start..][..length]);
        self.start += length;
    }
}
