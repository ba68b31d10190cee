//! The weights file: a magic word, a version, a header of text, the parameters, and a CRC-32 of all
//! before it. Numbers are little-endian.

use std::io::{self, Read};

use crate::Weights;
use crate::layout::{PARAMETERS, PARAMETERS_OF_VERSION_1, TENSORS};

const MAGIC: &[u8; 8] = b"NARABENN";
const VERSION: u32 = 2;
const HEADER_AT: usize = MAGIC.len() + 4;
const ARCHITECTURE: &str = "lines-and-knights";
const MAX_FILE_BYTES: usize = HEADER_AT + 4 + (1 << 16) + 3 * PARAMETERS + 4;
/// Most parameters are a small multiple of this, and then take one byte.
pub(crate) const COARSE_STEP: i16 = 16;
/// This byte stands before any other parameter.
const ESCAPE: i8 = i8::MIN;

/// Why bytes are not a network.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BadWeights {
    /// The magic word is missing.
    #[error("byte 0: not a narabe weights file")]
    NotWeights,
    /// The version is not one that this release reads.
    #[error("byte {at}: format version {0} is unknown; this narabe reads versions 1 to {VERSION}", at = MAGIC.len())]
    Version(u32),
    /// The header names another architecture, or other tensors.
    #[error(
        "byte {HEADER_AT}: the header is damaged, or is not of the architecture {ARCHITECTURE}"
    )]
    Architecture,
    /// The file ends early.
    #[error("byte {0}: the file is cut short")]
    CutShort(usize),
    /// The file goes on after the checksum.
    #[error("byte {0}: the file goes on after its end")]
    TooLong(usize),
    /// Some byte has changed.
    #[error("byte {0}: the checksum does not match; the file is damaged")]
    Checksum(usize),
}

impl Weights {
    /// Reads a weights file from a stream, of which no more is taken than such a file could be.
    pub fn read(stream: impl Read) -> io::Result<Weights> {
        let mut bytes = vec![];
        stream.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
        Weights::from_bytes(&bytes)
            .map_err(|cause| io::Error::new(io::ErrorKind::InvalidData, cause))
    }

    /// Reads a weights file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Weights, BadWeights> {
        let cut_short = BadWeights::CutShort(bytes.len());
        let mut rest = bytes.strip_prefix(MAGIC).ok_or(BadWeights::NotWeights)?;
        let mut take = |count: usize| rest.split_off(..count).ok_or(cut_short);
        let number = |bytes: &[u8]| u32::from_le_bytes(bytes.as_chunks().0[0]);
        let version = number(take(4)?);
        let (rule_sets, count) = match version {
            1 => ("", PARAMETERS_OF_VERSION_1),
            VERSION => {
                let length = number(take(4)?) as usize;
                (rule_sets_of(take(length)?).ok_or(BadWeights::Architecture)?, PARAMETERS)
            }
            unknown => return Err(BadWeights::Version(unknown)),
        };
        let mut parameters = vec![0; PARAMETERS].into_boxed_slice();
        for parameter in &mut parameters[..count] {
            *parameter = match if version == 1 { ESCAPE } else { take(1)?[0] as i8 } {
                ESCAPE => i16::from_le_bytes(take(2)?.as_chunks().0[0]),
                steps => i16::from(steps) * COARSE_STEP,
            };
        }
        let checksum = number(take(4)?);
        let end = bytes.len() - rest.len();
        if crc32fast::hash(&bytes[..end - 4]) != checksum {
            return Err(BadWeights::Checksum(end - 4));
        }
        if !rest.is_empty() {
            return Err(BadWeights::TooLong(end));
        }
        Ok(Weights { parameters, rule_sets: rule_sets.into() })
    }

    /// The CRC-32 that [its file](Self::to_bytes) ends with, which tells one network from another.
    pub fn checksum(&self) -> u32 {
        u32::from_le_bytes(*self.to_bytes().last_chunk().expect("a file ends with its checksum"))
    }

    /// The weights file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let header = format!("{}{}\n", header_start(), self.rule_sets);
        let numbers = [VERSION, header.len() as u32].map(u32::to_le_bytes);
        let mut bytes = [MAGIC, numbers.as_flattened(), header.as_bytes()].concat();
        for &parameter in &self.parameters {
            match i8::try_from(parameter / COARSE_STEP) {
                Ok(steps) if steps != ESCAPE && parameter % COARSE_STEP == 0 => {
                    bytes.push(steps as u8)
                }
                _ => {
                    bytes.push(ESCAPE as u8);
                    bytes.extend(parameter.to_le_bytes());
                }
            }
        }
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }
}

/// All of the header but the names of the rule sets.
fn header_start() -> String {
    let tensors =
        TENSORS.map(|(name, [rows, columns])| format!("tensor {name} {rows} {columns}\n"));
    format!("architecture {ARCHITECTURE}\n{}rules ", tensors.concat())
}

fn rule_sets_of(header: &[u8]) -> Option<&str> {
    str::from_utf8(header).ok()?.strip_prefix(&header_start())?.strip_suffix('\n')
}
