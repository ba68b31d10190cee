//! What an engine is made of, so that a resumed match does not rate two engines as one.
//!
//! A fingerprint is a list of 32-bit hashes: of the engine's `dir=`, of its program, and of the file
//! that each argument and each option names. It is written in hexadecimal, with commas between.
//! A part is blank if it is no file, or one that has changed during the match, as an engine's own
//! log does.

use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::path::{Component, Path, PathBuf};
use std::time::SystemTime;

use xxhash_rust::xxh3::{Xxh3, xxh3_64};

use crate::Player;

pub(crate) struct Fingerprint {
    parts: Vec<Part>,
}

struct Part {
    /// For a message.
    name: String,
    checksum: Option<u32>,
    /// A file that the engine may write to, and its state before the engine started.
    watched: Option<(PathBuf, Option<Stamp>)>,
}

/// A file's length, and when it last changed.
type Stamp = (u64, SystemTime);

impl Fingerprint {
    /// To be taken before the engine is started.
    pub(crate) fn of(player: &Player) -> Fingerprint {
        let launch = &player.launch;
        let dir = Part { name: "dir=".into(), checksum: Some(of_path(&launch.dir)), watched: None };
        let program = Part {
            name: format!("program {}", launch.program),
            checksum: launch.code().and_then(|path| of_content(&path)).ok(),
            watched: None,
        };
        let words = launch.arguments.iter().chain(player.options.iter().map(|(_, value)| value));
        let files = words.map(|word| {
            let path = launch.file_named(word);
            Part {
                name: format!("file {word}"),
                checksum: path.as_ref().and_then(|path| of_content(path).ok()),
                watched: path.map(|path| (path.clone(), stamp(&path))),
            }
        });
        Fingerprint { parts: [dir, program].into_iter().chain(files).collect() }
    }

    /// For the record of a game that has just ended.
    pub(crate) fn to_text(&self) -> String {
        let word = |part: &Part| {
            let is_written = part.watched.as_ref().is_some_and(|(path, old)| stamp(path) != *old);
            part.checksum.filter(|_| !is_written).map(|sum| format!("{sum:08x}"))
        };
        let words: Vec<String> =
            self.parts.iter().map(|part| word(part).unwrap_or_default()).collect();
        words.join(",").trim_end_matches(',').into()
    }

    /// The name of the first part that is not what this text of an earlier game says.
    pub(crate) fn changed_since(&self, text: &str) -> Option<&str> {
        let differs = |(part, word): &(&Part, &str)| {
            !word.is_empty() && u32::from_str_radix(word, 16).ok() != part.checksum
        };
        self.parts.iter().zip(text.split(',')).find(differs).map(|(part, _)| part.name.as_str())
    }
}

/// The same for `a/b`, `./a/b/` and, on Windows, `a\b`.
fn of_path(path: &Path) -> u32 {
    let names = path.components().filter(|name| *name != Component::CurDir);
    let names: Vec<_> = names.map(|name| name.as_os_str().to_string_lossy()).collect();
    xxh3_64(names.join("/").as_bytes()) as u32
}

/// Not a CRC-32: that is the same for all files that end with their own, as networks and proofs do.
fn of_content(path: &Path) -> io::Result<u32> {
    let mut file = BufReader::with_capacity(1 << 16, File::open(path)?);
    let mut hasher = Xxh3::new();
    while let length @ 1.. = file.fill_buf()?.len() {
        hasher.update(file.buffer());
        file.consume(length);
    }
    Ok(hasher.digest() as u32)
}

fn stamp(path: &Path) -> Option<Stamp> {
    let metadata = path.metadata().ok()?;
    Some((metadata.len(), metadata.modified().ok()?))
}
