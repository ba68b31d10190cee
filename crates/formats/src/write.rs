//! Writes records in any format, and tells what that format drops.

use narabe_rules::Status;

use crate::list::ListWriter;
use crate::rif::RifWriter;
use crate::{
    CannotWrite, Format, Loss, Options, Record, gomocup, list, loss, pente, playok, pos, read_all,
    renlib, yixin,
};

/// Makes one file, game by game.
pub struct Writer {
    format: Format,
    name: String,
    is_empty: bool,
    list: ListWriter,
    rif: RifWriter,
}

impl Writer {
    /// Some formats take tags from the name of their file.
    pub fn new(format: Format, name: &str) -> Writer {
        Writer {
            format,
            name: name.into(),
            is_empty: true,
            list: Default::default(),
            rif: Default::default(),
        }
    }

    /// The bytes to append to the file, and what they lack of the record.
    pub fn add(&mut self, record: &Record) -> Result<(Vec<u8>, Vec<Loss>), CannotWrite> {
        let format = self.format;
        let explained =
            |cause| CannotWrite::new(format!("the format {format} cannot hold this game: {cause}"));
        if !self.is_empty && !format.holds_many() {
            return Err(explained(CannotWrite::new("a file has only one")));
        }
        let written = self.try_add(record).map_err(explained)?;
        self.is_empty = false;
        Ok(written)
    }

    /// The file's last bytes.
    pub fn finish(self) -> Vec<u8> {
        if self.format == Format::Rif { self.rif.finish().into() } else { vec![] }
    }

    fn try_add(&mut self, record: &Record) -> Result<(Vec<u8>, Vec<Loss>), CannotWrite> {
        let bytes = match self.format {
            Format::Sgf => return Ok(((record.to_sgf() + "\n").into(), vec![])),
            Format::Moves => {
                let listed = list::write(record)?;
                let losses =
                    self.losses(record, [&listed.terms[..], &listed.line].concat().as_bytes())?;
                return Ok((self.list.add(listed).into(), losses));
            }
            Format::Rif => {
                let mut alone = RifWriter::default();
                alone.add(record)?;
                let losses = self.losses(record, alone.finish().as_bytes())?;
                return self.rif.add(record).map(|()| (vec![], losses));
            }
            Format::PlayOk => playok::write(record)?.into(),
            Format::Pente => pente::write(record)?.into(),
            Format::Psq => gomocup::write_psq(record)?.into(),
            Format::Rec => gomocup::write_rec(record, &self.name)?.into(),
            Format::Sav => yixin::write(record)?.into(),
            Format::Lib => renlib::write(record)?,
            Format::Pos => pos::write(record)?,
            Format::Contest => return Err(CannotWrite::new("narabe only reads this format")),
        };
        self.losses(record, &bytes).map(|losses| (bytes, losses))
    }

    /// Reading the game back finds even the losses that no list would foresee, such as a line break in a name.
    fn losses(&self, record: &Record, alone: &[u8]) -> Result<Vec<Loss>, CannotWrite> {
        let options = Options { format: Some(self.format), ..Options::default() };
        let back = read_all(alone, &self.name, &options).swap_remove(0);
        let back =
            back.map_err(|cause| CannotWrite::new(format!("it would be read back as {cause}")))?;
        let losses = loss::between(record, &back.record);
        if losses.contains(&Loss::SetUp) && !losses.contains(&Loss::LaterMoves) {
            check_same_turn(record, &back.record)?;
        }
        Ok(losses)
    }
}

/// A set-up that has become moves must leave the same player the same task.
fn check_same_turn(record: &Record, back: &Record) -> Result<(), CannotWrite> {
    let ends = [record, back].map(|record| record.position_after(usize::MAX));
    let [Ok((_, wanted)), Ok((_, found))] = ends else { return Ok(()) };
    let has_same_rules = record.rules.plays_like(&back.rules);
    let outcome = match (wanted.status(), found.status()) {
        (Status::Ongoing, Status::Ongoing) if wanted.to_move() != found.to_move() => {
            format!("leave {} to move, not {}", found.to_move(), wanted.to_move())
        }
        (Status::Ongoing, Status::Ongoing)
            if has_same_rules && wanted.stones_left() != found.stones_left() =>
        {
            format!("leave {} stone(s) of the turn", found.stones_left())
        }
        (Status::Ongoing, Status::Won(_) | Status::Draw) if has_same_rules => "end the game".into(),
        _ => return Ok(()),
    };
    Err(CannotWrite::new(format!("it has no set-up stones, and as moves these would {outcome}")))
}

/// A file of one game, and what it lacks of the record.
pub fn write_one(
    record: &Record,
    format: Format,
    name: &str,
) -> Result<(Vec<u8>, Vec<Loss>), CannotWrite> {
    let mut writer = Writer::new(format, name);
    let (mut bytes, losses) = writer.add(record)?;
    bytes.extend(writer.finish());
    Ok((bytes, losses))
}
