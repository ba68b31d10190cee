//! Zip archives. Their members are read where they lie, and never unpacked to disk.

use std::io::{self, Read};

use zip::ZipArchive;

use crate::error::ReadError;
use crate::source::{Seekable, Source};

/// Gomocup's results are archives in an archive.
const MAX_DEPTH: usize = 3;
const MAX_UNPACKED_BYTES: u64 = 4 << 30;

pub(crate) fn is_zip(head: &[u8]) -> bool {
    head.starts_with(b"PK\x03\x04") || head.starts_with(b"PK\x05\x06")
}

struct Member<'a, 'b> {
    archive: &'a mut ZipArchive<&'b mut dyn Seekable>,
    index: usize,
}

impl Source for Member<'_, '_> {
    fn open(&mut self) -> io::Result<Box<dyn Read + '_>> {
        let file = self.archive.by_index(self.index)?;
        let size = file.size();
        // One byte more lets the checksum be compared, and no lie about the size gets past the limit.
        Ok(Box::new(file.take(size.saturating_add(1))))
    }
}

pub(crate) struct Archive<'a> {
    zip: ZipArchive<&'a mut dyn Seekable>,
    /// The index and the path of each file that is not hidden.
    pub(crate) paths: Vec<(usize, String)>,
}

impl<'a> Archive<'a> {
    /// `depth` counts the archives around this one. Its size is added to `unpacked`.
    pub(crate) fn open(
        source: &'a mut dyn Seekable,
        depth: usize,
        unpacked: &mut u64,
    ) -> Result<Archive<'a>, ReadError> {
        let broken = |cause: zip::result::ZipError| ReadError::Broken(cause.to_string());
        let mut archive = ZipArchive::new(source).map_err(broken)?;
        let mut members = vec![];
        for index in 0..archive.len() {
            let file = archive.by_index_raw(index).map_err(broken)?;
            *unpacked = unpacked.saturating_add(file.size());
            let path =
                file.name().map_err(broken)?.replace('\\', "/").replace(char::is_control, " ");
            let is_hidden =
                |part: &str| part == "__MACOSX" || part.starts_with('.') && part.len() > 2;
            if !file.is_dir() && !path.split('/').any(is_hidden) {
                members.push((index, path));
            }
        }
        if depth >= MAX_DEPTH {
            return Err(ReadError::Broken(format!(
                "archives are nested more than {MAX_DEPTH} deep"
            )));
        } else if *unpacked > MAX_UNPACKED_BYTES {
            return Err(ReadError::Broken(format!(
                "it unpacks to more than {} GiB",
                MAX_UNPACKED_BYTES >> 30
            )));
        } else if members.is_empty() {
            return Err(ReadError::Broken("the archive holds no file".into()));
        }
        Ok(Archive { zip: archive, paths: members })
    }

    pub(crate) fn member(&mut self, index: usize) -> impl Source {
        Member { archive: &mut self.zip, index }
    }
}
