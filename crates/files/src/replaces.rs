//! Which existing files an output may take the place of.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use crate::{Cause, Error};

/// A file's kind is told from so much of its start.
const HEAD_BYTES: u64 = 64 << 10;

/// What an output replaces without `force`. All but `Nothing` replace an empty file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Replaces {
    /// No file. This is for records, lists and pictures, which may be a user's own work.
    Nothing,
    /// Only an empty file.
    Empty,
    /// A proof.
    Proof,
    /// A network.
    Network,
    /// The web page about a match.
    Report,
    /// The log of a match.
    Log,
}

impl Replaces {
    /// Fails if something else is at the path.
    pub(crate) fn check(self, path: &Path) -> Result<(), Error> {
        let refuse = |kind| Err(Error::new(path, Cause::Exists(kind)));
        if self == Replaces::Nothing && path.symlink_metadata().is_ok() {
            return refuse("");
        }
        let Ok(metadata) = path.metadata() else { return Ok(()) };
        let mut head = vec![];
        let read = File::open(path).and_then(|file| file.take(HEAD_BYTES).read_to_end(&mut head));
        read.map_err(Error::unusable(path))?;
        let is_protected = metadata.permissions().readonly();
        match self {
            _ if head.is_empty() && !is_protected => Ok(()),
            Replaces::Nothing | Replaces::Empty => refuse(""),
            Replaces::Proof if !head.starts_with(b"NARABEPF") => refuse(", and is no proof"),
            Replaces::Network if !head.starts_with(b"NARABENN") => refuse(", and is no network"),
            Replaces::Report if !is_report(&head) => refuse(", and is no report of a match"),
            Replaces::Log if !is_log(&head) => refuse(", and is no log of a match"),
            _ if is_protected => refuse(", and is write-protected"),
            _ => Ok(()),
        }
    }
}

fn is_report(head: &[u8]) -> bool {
    let text = String::from_utf8_lossy(head).replace('\r', "");
    text.starts_with("<!doctype html>")
        && text.contains("<h2>Cross table</h2>\n<div class=\"wide\">")
}

/// A line of a log is a time in seconds with six decimals, any labels, a sign and a text.
fn is_log(head: &[u8]) -> bool {
    let text = String::from_utf8_lossy(head);
    let mut words = text.lines().next().unwrap_or_default().split(' ');
    let time = words.next().filter(|time| time.parse::<f64>().is_ok());
    time.and_then(|time| time.split_once('.')).is_some_and(|(_, decimals)| decimals.len() == 6)
        && words.any(|word| ["<", ">", "!", "#"].contains(&word))
}
