//! The weights file: a magic word, a version, the parameters, and a CRC-32 of all before it.
//! Numbers are little-endian.

use std::io::{self, Read};

use crate::Weights;
use crate::layout::PARAMETERS;

const MAGIC: &[u8; 8] = b"NARABENN";
const VERSION: u32 = 1;
const HEADER_BYTES: usize = MAGIC.len() + 4;
const CHECKSUM_AT: usize = HEADER_BYTES + 2 * PARAMETERS;

/// Why bytes are not a network.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BadWeights {
    /// The magic word is missing.
    #[error("byte 0: not a narabe weights file")]
    NotWeights,
    /// The version is not one that this release reads.
    #[error("byte {at}: format version {0} is unknown; this narabe reads version {VERSION}", at = MAGIC.len())]
    Version(u32),
    /// The file ends early.
    #[error("byte {0}: the file is cut short; it should have {all} bytes", all = Weights::FILE_BYTES)]
    CutShort(usize),
    /// The file goes on after the checksum.
    #[error("byte {}: the file goes on after its end", Weights::FILE_BYTES)]
    TooLong,
    /// Some byte has changed.
    #[error("byte {CHECKSUM_AT}: the checksum does not match; the file is damaged")]
    Checksum,
}

impl Weights {
    const FILE_BYTES: usize = CHECKSUM_AT + 4;

    /// Reads a weights file from a stream, of which no more is taken than such a file could be.
    pub fn read(stream: impl Read) -> io::Result<Weights> {
        let mut bytes = vec![];
        stream.take(Self::FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
        Weights::from_bytes(&bytes)
            .map_err(|cause| io::Error::new(io::ErrorKind::InvalidData, cause))
    }

    /// Reads a weights file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Weights, BadWeights> {
        let after_magic = bytes.strip_prefix(MAGIC).ok_or(BadWeights::NotWeights)?;
        let cut_short = BadWeights::CutShort(bytes.len());
        let version = u32::from_le_bytes(*after_magic.first_chunk().ok_or(cut_short)?);
        if version != VERSION {
            return Err(BadWeights::Version(version));
        }
        if bytes.len() != Self::FILE_BYTES {
            let is_short = bytes.len() < Self::FILE_BYTES;
            return Err(if is_short { cut_short } else { BadWeights::TooLong });
        }
        let (checked, checksum) = bytes.split_at(CHECKSUM_AT);
        if crc32fast::hash(checked).to_le_bytes() != checksum {
            return Err(BadWeights::Checksum);
        }
        let pairs = checked[HEADER_BYTES..].as_chunks().0;
        Ok(Weights(pairs.iter().map(|&pair| i16::from_le_bytes(pair)).collect()))
    }

    /// The CRC-32 that its file ends with, which tells one network from another.
    pub fn checksum(&self) -> u32 {
        u32::from_le_bytes(*self.to_bytes().last_chunk().expect("a file ends with its checksum"))
    }

    /// The weights file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = [&MAGIC[..], &VERSION.to_le_bytes()].concat();
        bytes.extend(self.0.iter().flat_map(|parameter| parameter.to_le_bytes()));
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }
}
