//! The file of self-play games. It only grows, a whole checked frame at a time, so a kill costs at
//! most the frame that was being written.

use std::fs::File;
use std::io::{self, BufReader, Read};
use std::path::Path;

use narabe_files::AppendFile;
use narabe_rules::RuleSet;

use crate::Error;
use crate::record::Record;

const MAGIC: &[u8; 8] = b"NARABEGM";
/// Version 1 has no settings and no alternatives, and is otherwise the same.
const VERSION: u32 = 2;
/// A frame of settings starts with this in place of a game's number.
const SETTINGS: [u8; 4] = u32::MAX.to_le_bytes();

/// What a file of self-play games holds.
pub struct Games {
    /// The rule set, with its size.
    pub rules: RuleSet,
    /// The games, in the order in which they were added.
    pub records: Vec<Record>,
    /// Each with the index of the first game that it holds for.
    settings: Vec<(usize, String)>,
    /// Where the last whole frame ends.
    length: u64,
}

impl Games {
    /// Reads a file, and has the referee check each game.
    pub fn load(path: &Path) -> Result<Games, Error> {
        let file = File::open(path).map_err(|cause| Error::bad_file(path, cause))?;
        Games::read(&file, path)
    }

    /// What the game of this index was played with, if the file says.
    pub fn settings(&self, index: usize) -> Option<&str> {
        self.settings.iter().rfind(|(first, _)| *first <= index).map(|(_, text)| &**text)
    }

    pub(crate) fn last_settings(&self) -> Option<&str> {
        self.settings(usize::MAX)
    }

    fn read(file: &File, path: &Path) -> Result<Games, Error> {
        let mut reader = Reader { bytes: BufReader::new(file), start: 0, end: 0 };
        let games = reader.games();
        games.map_err(|cause| Error::bad_file(path, format!("byte {}: {cause}", reader.start)))
    }
}

/// A file to which games are added. No other process can add to it meanwhile.
pub(crate) struct GameWriter {
    file: AppendFile,
    /// To be written before the next game.
    new_settings: Option<String>,
}

impl GameWriter {
    /// Readies the file for games played with these settings, and returns what it holds.
    pub(crate) fn open(
        mut file: AppendFile,
        rules: RuleSet,
        settings: &str,
    ) -> Result<(GameWriter, Games), Error> {
        if file.is_empty()? {
            let name = frame(format!("{rules} {}", rules.size()).as_bytes());
            file.append([&MAGIC[..], &VERSION.to_le_bytes(), &name].concat())?;
        }
        let games = Games::read(file.rewound()?, file.path())?;
        if games.rules != rules {
            let held = games.rules;
            let size = games.rules.size();
            let cause = format!("holds games of {held} on {size}, not {rules} on {}", rules.size());
            return Err(Error::bad_file(file.path(), cause));
        }
        file.truncate(games.length)?;
        let new_settings = (games.last_settings() != Some(settings)).then(|| settings.into());
        Ok((GameWriter { file, new_settings }, games))
    }

    pub(crate) fn add(&mut self, record: &Record) -> Result<(), Error> {
        if let Some(settings) = self.new_settings.take() {
            // A file of version 1 has no settings, so it passes here before it gains anything.
            self.file.overwrite(MAGIC.len() as u64, VERSION.to_le_bytes())?;
            self.file.append(frame(&[&SETTINGS, settings.as_bytes()].concat()))?;
        }
        Ok(self.file.append(frame(&record.to_bytes()))?)
    }
}

/// The length is followed by its complement, so that damage to it is not taken for a cut.
fn frame(payload: &[u8]) -> Vec<u8> {
    let length = u16::try_from(payload.len()).expect("a full board takes under 50,000 bytes");
    let checksum = crc32fast::hash(payload).to_le_bytes();
    [&length.to_le_bytes(), &(!length).to_le_bytes(), payload, &checksum].concat()
}

struct Reader<'a> {
    bytes: BufReader<&'a File>,
    /// Where the part that is being read starts, and how far reading has got.
    start: u64,
    end: u64,
}

impl Reader<'_> {
    fn games(&mut self) -> Result<Games, String> {
        if self.take(MAGIC.len())?.is_none_or(|magic| magic != MAGIC) {
            return Err("not a file of narabe self-play games".into());
        }
        self.start = self.end;
        let version = self.take(4)?.unwrap_or_default();
        if !(1..=VERSION).any(|known| version == known.to_le_bytes()) {
            return Err(format!("unknown format version; this narabe reads up to {VERSION}"));
        }
        let name = self.frame()?.ok_or("the file is cut short before its rule set")?;
        let rules =
            parse_rules(&String::from_utf8_lossy(&name)).ok_or("unknown rule set or size")?;
        let mut records = vec![];
        let mut settings = vec![];
        while let Some(payload) = self.frame()? {
            match payload.strip_prefix(&SETTINGS) {
                Some(text) => settings.push((records.len(), String::from_utf8_lossy(text).into())),
                None => records.push(Record::from_bytes(&payload, rules)?),
            }
        }
        Ok(Games { rules, records, settings, length: self.start })
    }

    /// The next frame's payload; none at the end, or if the file ends within the frame.
    fn frame(&mut self) -> Result<Option<Vec<u8>>, String> {
        const DAMAGED: &str =
            "the file is damaged here; cut it at this byte to keep what is before";
        self.start = self.end;
        let Some(head) = self.take(4)? else { return Ok(None) };
        let length = u16::from_le_bytes([head[0], head[1]]);
        if MAGIC.starts_with(&head) {
            return Err("another file is joined on here; split them, and name both".into());
        } else if head[2..] != (!length).to_le_bytes() {
            return Err(DAMAGED.into());
        }
        let Some(mut payload) = self.take(usize::from(length) + 4)? else { return Ok(None) };
        let checksum = payload.split_off(length.into());
        if checksum != crc32fast::hash(&payload).to_le_bytes() {
            return Err(DAMAGED.into());
        }
        Ok(Some(payload))
    }

    fn take(&mut self, count: usize) -> Result<Option<Vec<u8>>, String> {
        let mut taken = vec![0; count];
        self.end += count as u64;
        match self.bytes.read_exact(&mut taken) {
            Ok(()) => Ok(Some(taken)),
            Err(cause) if cause.kind() == io::ErrorKind::UnexpectedEof => Ok(None),
            Err(cause) => Err(cause.to_string()),
        }
    }
}

fn parse_rules(text: &str) -> Option<RuleSet> {
    let (name, size) = text.split_once(' ')?;
    name.parse::<RuleSet>().ok()?.with_size(size.parse().ok()?).ok()
}
