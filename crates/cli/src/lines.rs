//! Lines of standard input or of a text file, in whichever encoding they come.

use std::io::{self, BufRead, Read};

use narabe_formats::{Encoding, decode};
use narabe_rules::MAX_POSITION_BYTES;

pub(crate) struct Lines<'a>(Box<dyn BufRead + 'a>);

impl<'a> Lines<'a> {
    pub(crate) fn new(input: impl Read + 'a) -> Lines<'a> {
        Lines::with_encoding(input, None)
    }

    pub(crate) fn with_encoding(input: impl Read + 'a, encoding: Option<Encoding>) -> Lines<'a> {
        Lines(Box::new(decode(input, encoding)))
    }

    /// The next line. One that is too long for a position is cut, but stays too long.
    pub(crate) fn next(&mut self) -> io::Result<Option<String>> {
        let mut line = vec![];
        let length =
            (&mut self.0).take(MAX_POSITION_BYTES as u64 + 1).read_until(b'\n', &mut line)?;
        if line.pop_if(|last| *last == b'\n').is_none() && length > MAX_POSITION_BYTES {
            self.0.skip_until(b'\n')?;
        }
        Ok((length > 0).then(|| String::from_utf8_lossy(&line).into()))
    }
}
