//! The frame of a file: its magic, version, length, packed body and checksum.

use std::sync::Arc;

use miniz_oxide::deflate::compress_to_vec;
use miniz_oxide::inflate::decompress_to_vec_with_limit;

use super::{BadFile, nodes};
use crate::{NodeId, Strategies};

/// The largest file that is read, and the most that it may unpack to.
pub const MAX_FILE_BYTES: usize = 1 << 29;
const VERSION: u32 = 1;
const BODY_START: usize = 16;
const PACKING_LEVEL: u8 = 6;

/// Strategies with a heading: a proof, or a solver's checkpoint.
pub struct Archive {
    /// Whatever the kind of file has to say about the roots.
    pub heading: Vec<u8>,
    /// Only what the roots lead to is written.
    pub strategies: Arc<Strategies>,
    /// Nodes of the strategies.
    pub roots: Vec<NodeId>,
}

/// Proofs pack to about a third.
fn most_unpacked(packed: usize) -> usize {
    packed.saturating_mul(64).saturating_add(1 << 20).min(MAX_FILE_BYTES)
}

impl Archive {
    pub(crate) fn body(&self) -> Vec<u8> {
        nodes::write(self)
    }

    /// The bytes of a file of the kind that this magic marks.
    pub fn to_bytes(&self, magic: &[u8; 8]) -> Vec<u8> {
        let body = self.body();
        let mut packed = compress_to_vec(&body, PACKING_LEVEL);
        if body.len() > most_unpacked(packed.len()) {
            packed = compress_to_vec(&body, 0);
        }
        let length = u32::try_from(body.len()).unwrap_or(u32::MAX);
        let mut bytes =
            [&magic[..], &VERSION.to_le_bytes(), &length.to_le_bytes(), &packed].concat();
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }

    /// Reads a file of that kind.
    pub fn from_bytes(magic: &[u8; 8], bytes: &[u8]) -> Result<Archive, BadFile> {
        let bad = |at: usize, cause: &str| BadFile::new(format!("byte {at}"), cause);
        if !bytes.starts_with(magic) {
            return Err(bad(0, &format!("it does not start with {}", magic.escape_ascii())));
        } else if bytes.len() > MAX_FILE_BYTES {
            return Err(bad(MAX_FILE_BYTES, &format!("larger than {} MiB", MAX_FILE_BYTES >> 20)));
        } else if bytes.len() < BODY_START + 4 {
            return Err(bad(bytes.len(), "the file is cut off"));
        }
        let word = |at: usize| u32::from_le_bytes(std::array::from_fn(|byte| bytes[at + byte]));
        let version = word(8);
        let length = word(12) as usize;
        let end = bytes.len() - 4;
        if version != VERSION {
            return Err(bad(
                8,
                &format!("it has version {version}, and this narabe reads {VERSION}"),
            ));
        } else if word(end) != crc32fast::hash(&bytes[..end]) {
            return Err(bad(end, "the checksum is wrong: the file is cut off or damaged"));
        } else if length > most_unpacked(end - BODY_START) {
            return Err(bad(12, &format!("it would unpack to {length} bytes, which is too many")));
        }
        match decompress_to_vec_with_limit(&bytes[BODY_START..end], length) {
            Ok(body) if body.len() == length => nodes::read(&body),
            _ => Err(bad(BODY_START, "the body does not unpack to its stated length")),
        }
    }
}
