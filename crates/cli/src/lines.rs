//! Lines of standard input, as people's editors and shells really write them.

use std::io::{self, BufRead};

use narabe_rules::MAX_POSITION_BYTES;

/// Splits at LF, CRLF or CR, and reads UTF-8 or, after its byte-order mark, UTF-16.
pub(crate) struct Lines<R> {
    bytes: io::Bytes<R>,
    /// How two bytes make a unit, once the input is known to be UTF-16.
    utf16: Option<fn([u8; 2]) -> u16>,
    is_at_start: bool,
    after_carriage_return: bool,
}

impl<R: BufRead> Lines<R> {
    pub(crate) fn new(input: R) -> Lines<R> {
        Lines { bytes: input.bytes(), utf16: None, is_at_start: true, after_carriage_return: false }
    }

    /// The next line. One that is too long for a position is cut, but stays too long.
    pub(crate) fn next(&mut self) -> io::Result<Option<String>> {
        let mut units = vec![];
        loop {
            let Some(unit) = self.next_unit()? else {
                // Some editors end a file with Ctrl-Z, after its last line.
                return Ok(
                    Some(self.decode(&units)).filter(|line| !matches!(&line[..], "" | "\u{1a}"))
                );
            };
            let follows_return = std::mem::replace(&mut self.after_carriage_return, unit == 13);
            match unit {
                10 if follows_return => {}
                10 | 13 => return Ok(Some(self.decode(&units))),
                _ if units.len() > MAX_POSITION_BYTES => {}
                _ => units.push(unit),
            }
            if self.is_at_start && units.len() == 2 {
                self.utf16 = match units[..] {
                    [0xff, 0xfe] => Some(u16::from_le_bytes),
                    [0xfe, 0xff] => Some(u16::from_be_bytes),
                    _ => None,
                };
                units.truncate(if self.utf16.is_some() { 0 } else { 2 });
                self.is_at_start = false;
            }
        }
    }

    fn next_unit(&mut self) -> io::Result<Option<u16>> {
        let Some(first) = self.bytes.next().transpose()? else { return Ok(None) };
        let Some(join) = self.utf16 else { return Ok(Some(first.into())) };
        Ok(self.bytes.next().transpose()?.map(|second| join([first, second])))
    }

    fn decode(&mut self, units: &[u16]) -> String {
        self.is_at_start = false;
        match self.utf16 {
            Some(_) => String::from_utf16_lossy(units),
            None => {
                String::from_utf8_lossy(&units.iter().map(|&unit| unit as u8).collect::<Vec<_>>())
                    .into()
            }
        }
    }
}
