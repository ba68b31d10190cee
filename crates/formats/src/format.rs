//! The formats, and their names.

use std::{fmt, str::FromStr};

/// A kind of record file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// SGF, which holds all of a [`Record`](crate::Record).
    Sgf,
    /// Points as people type them.
    Moves,
    /// PlayOK's tags and moves.
    PlayOk,
    /// pente.org's tags and moves.
    Pente,
    /// Piskvork and Gomocup.
    Psq,
    /// Gomocup's older form.
    Rec,
    /// A RenLib library.
    Lib,
    /// RenjuNet's XML database.
    Rif,
    /// Yixin-Board.
    Sav,
    /// RenLib's binary game.
    Pos,
    /// The Chinese computer-games contests'. It is read, but not written.
    Contest,
}

/// A name that no format has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unknown format: choose from {}, or contest to read", Format::ALL.map(Format::name).join(", "))]
pub struct UnknownFormat;

impl Format {
    /// Every one that is both read and written.
    pub const ALL: [Format; 10] = {
        use Format::{Lib, Moves, Pente, PlayOk, Pos, Psq, Rec, Rif, Sav, Sgf};
        [Sgf, Moves, PlayOk, Pente, Psq, Rec, Lib, Rif, Sav, Pos]
    };

    /// The word for it on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Format::Sgf => "sgf",
            Format::Moves => "moves",
            Format::PlayOk => "playok",
            Format::Pente => "pente",
            Format::Psq => "psq",
            Format::Rec => "rec",
            Format::Lib => "lib",
            Format::Rif => "rif",
            Format::Sav => "sav",
            Format::Pos => "pos",
            Format::Contest => "contest",
        }
    }

    /// How its files' names end.
    pub fn extension(self) -> &'static str {
        match self {
            Format::Moves | Format::PlayOk | Format::Pente | Format::Contest => "txt",
            _ => self.name(),
        }
    }

    /// The format that a file's name suggests.
    pub fn of_name(name: &str) -> Option<Format> {
        name.rsplit_once('.')?.1.parse().ok()
    }

    /// Whether one file can hold several games.
    pub fn holds_many(self) -> bool {
        matches!(self, Format::Sgf | Format::Moves | Format::PlayOk | Format::Pente | Format::Rif)
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for Format {
    type Err = UnknownFormat;

    fn from_str(name: &str) -> Result<Format, UnknownFormat> {
        match &name.to_ascii_lowercase()[..] {
            "txt" => Ok(Format::Moves),
            "contest" => Ok(Format::Contest),
            "xml" => Ok(Format::Rif),
            "pgn" => Ok(Format::PlayOk),
            name => {
                Format::ALL.into_iter().find(|format| format.name() == name).ok_or(UnknownFormat)
            }
        }
    }
}
