//! The trainer's checkpoint: 32-bit little-endian words. After the magic word come the version,
//! the run, the steps done, the parameters, Adam's two averages, and a CRC-32 of all before it.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use narabe_files::Checkpoint;
use narabe_net::layout::{PARAMETERS, PARAMETERS_OF_VERSION_1};

use crate::Error;
use crate::optimizer::Adam;

const MAGIC: &[u8; 8] = b"NARABECK";
const VERSION: u32 = 2;

const fn file_bytes(parameters: usize) -> usize {
    MAGIC.len() + 4 * (3 + 3 * parameters + 1)
}

pub(super) fn save(file: &Checkpoint, run: u32, adam: &Adam) -> Result<(), Error> {
    let floats = [&adam.parameters, &adam.mean, &adam.variance].into_iter().flatten();
    let words = [VERSION, run, adam.steps].into_iter().chain(floats.map(|float| float.to_bits()));
    let mut bytes = MAGIC.to_vec();
    bytes.extend(words.flat_map(u32::to_le_bytes));
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    Ok(file.save(bytes)?)
}

/// The state of this run, if it has a checkpoint.
pub(super) fn load(path: &Path, run: u32) -> Result<Option<Adam>, Error> {
    let mut bytes = vec![];
    let most = file_bytes(PARAMETERS) as u64 + 1;
    match File::open(path).and_then(|file| file.take(most).read_to_end(&mut bytes)) {
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => Ok(None),
        Err(cause) => Err(Error::bad_file(path, cause)),
        Ok(_) => parse(&bytes, run)
            .map(Some)
            .map_err(|cause| Error::bad_file(path, format!("{cause}; remove it to start afresh"))),
    }
}

fn parse(bytes: &[u8], run: u32) -> Result<Adam, &'static str> {
    let words = bytes.strip_prefix(MAGIC).ok_or("byte 0: not a narabe checkpoint")?;
    let words: Vec<u32> = words.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect();
    let count = match words.first() {
        Some(1) => PARAMETERS_OF_VERSION_1,
        Some(&VERSION) | None => PARAMETERS,
        Some(_) => return Err("byte 8: unknown format version"),
    };
    let (saved_run, steps, floats, checksum) = match &words[..] {
        [_, run, steps, floats @ .., checksum] if bytes.len() == file_bytes(count) => {
            (*run, *steps, floats, *checksum)
        }
        _ => return Err("the checkpoint has the wrong length"),
    };
    if checksum != crc32fast::hash(&bytes[..bytes.len() - 4]) {
        return Err("the checksum does not match: the checkpoint is damaged");
    }
    if saved_run != run {
        return Err("the checkpoint is of a run with other games or settings");
    }
    let part = |at: usize| {
        let stored = floats[at * count..][..count].iter().copied().map(f32::from_bits);
        stored.chain(std::iter::repeat(0.0)).take(PARAMETERS).collect()
    };
    Ok(Adam { parameters: part(0), mean: part(1), variance: part(2), steps })
}
