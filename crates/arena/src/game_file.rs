//! The file of games, which is also all that a tournament needs to go on. It is an SGF collection
//! with one game a line, each written at once, so a kill can only cut the last line short.

use std::io::{BufRead, BufReader, Read};

use narabe_files::AppendFile;
use narabe_formats::{NodeId, Record};

use crate::fingerprint::Fingerprint;
use crate::record::FINGERPRINTS;
use crate::{Error, GameRecord, Tournament};

/// A full board with long comments takes about 30 KB.
const MAX_LINE_BYTES: u64 = 1 << 20;
const START_OF_A_GAME: &[u8] = b"(;FF[4]";

pub(crate) struct GameFile<'a> {
    file: AppendFile,
    tournament: &'a Tournament,
    checksum: u32,
    /// One for each player.
    fingerprints: Vec<Fingerprint>,
}

impl<'a> GameFile<'a> {
    /// The file must be [read](Self::read) before a game is added.
    pub(crate) fn new(
        file: AppendFile,
        tournament: &'a Tournament,
        resume: bool,
    ) -> Result<GameFile<'a>, Error> {
        if !resume && !file.is_empty()? {
            let cause = "the file exists; go on with --resume, or name another";
            return Err(Error::bad_file(file.path(), cause));
        }
        let fingerprints = tournament.players.iter().map(Fingerprint::of).collect();
        Ok(GameFile { file, tournament, checksum: tournament.checksum(), fingerprints })
    }

    /// Shows every game in the order of the file, and drops a last one that was cut short.
    pub(crate) fn read(
        &mut self,
        mut visit: impl FnMut(GameRecord) -> Result<(), String>,
    ) -> Result<(), Error> {
        let unreadable = |cause| Error::bad_file(self.file.path(), cause);
        let mut lines = BufReader::new(self.file.rewound()?);
        let mut length = 0;
        for number in 1u64.. {
            let mut line = vec![];
            lines.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', &mut line).map_err(unreadable)?;
            let text = String::from_utf8_lossy(&line);
            let is_whole = line.ends_with(b"\n");
            let sgf = Record::from_sgf(text.trim_start_matches('\u{feff}'));
            let looks_like_a_game = line.iter().zip(START_OF_A_GAME).all(|(a, b)| a == b);
            if sgf.is_err()
                && !is_whole
                && looks_like_a_game
                && (line.len() as u64) < MAX_LINE_BYTES
            {
                break;
            }
            if !text.trim_matches(|c: char| c.is_whitespace() || c == '\u{1a}').is_empty() {
                let game = sgf.and_then(|sgf| self.parse_game(&sgf));
                let at_line =
                    |cause| Error::bad_file(self.file.path(), format!("line {number}: {cause}"));
                game.and_then(&mut visit).map_err(at_line)?;
            }
            if !is_whole {
                return Ok(self.file.append("\n")?);
            }
            length += line.len() as u64;
        }
        Ok(self.file.truncate(length)?)
    }

    /// Makes the file stay even if no game ends, so that resuming finds it.
    pub(crate) fn keep(&mut self) {
        self.file.keep();
    }

    /// The game that a record is, if it is of this tournament and of these very engines.
    pub(crate) fn parse_game(&self, record: &Record) -> Result<GameRecord, String> {
        let game = GameRecord::from_record(record, self.tournament, self.checksum)?;
        let properties = &record.tree[NodeId::ROOT].notes().other;
        let saved = properties.iter().find(|(name, _)| name == FINGERPRINTS);
        let saved = saved.into_iter().flat_map(|(_, both)| both.split(':'));
        for (player, text) in game.players.into_iter().zip(saved) {
            if let Some(part) = self.fingerprints[player].changed_since(text) {
                return Err(format!(
                    "engine {}: its {part} has changed since this game; put it back, or start a new match",
                    self.tournament.players[player].name
                ));
            }
        }
        Ok(game)
    }

    pub(crate) fn add(&mut self, game: &GameRecord) -> Result<(), Error> {
        let fingerprints = game.players.map(|player| self.fingerprints[player].to_text()).join(":");
        let line = game.to_sgf(self.tournament, self.checksum, Some(fingerprints)) + "\n";
        Ok(self.file.append(line)?)
    }
}
