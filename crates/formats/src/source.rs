//! The bytes of a file, which detection and the reader each start from the beginning.

use std::io::{self, Read, Seek};

use crate::error::ReadError;

pub(crate) const HEAD_BYTES: u64 = 1 << 16;
/// For one SGF game, or one library.
pub(crate) const MAX_TREE_BYTES: usize = 256 << 20;

/// Bytes that can be read from their start more than once.
pub(crate) trait Source {
    fn open(&mut self) -> io::Result<Box<dyn Read + '_>>;
}

pub(crate) trait Seekable: Read + Seek {}

impl<T: Read + Seek> Seekable for T {}

impl<T: Seekable> Source for T {
    fn open(&mut self) -> io::Result<Box<dyn Read + '_>> {
        self.rewind()?;
        Ok(Box::new(self))
    }
}

pub(crate) fn head(source: &mut dyn Source) -> Result<Vec<u8>, ReadError> {
    let mut head = vec![];
    source.open()?.take(HEAD_BYTES).read_to_end(&mut head)?;
    Ok(head)
}

pub(crate) fn whole(source: &mut dyn Source) -> Result<Vec<u8>, ReadError> {
    let mut bytes = vec![];
    match source.open()?.take(MAX_TREE_BYTES as u64 + 1).read_to_end(&mut bytes)? > MAX_TREE_BYTES {
        true => Err(ReadError::Broken(format!("larger than {} MiB", MAX_TREE_BYTES >> 20))),
        false => Ok(bytes),
    }
}
