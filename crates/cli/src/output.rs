//! Where `convert` and `db export` put records: one file, a folder of files, or a zip archive of them.

use std::collections::{BTreeMap, HashSet};
use std::io::{BufWriter, Stdout, Write, stdout};
use std::path::{Component, Path, PathBuf};

use narabe_files::{NewFile, Plan, Replaces};
use narabe_formats::{Format, Loss, Record, Writer};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::failure::{Failure, Outcome, log};
use crate::files::cannot_write;

enum Place {
    Pipe(BufWriter<Stdout>),
    /// With the file that is being written.
    File(Option<NewFile>),
    Folder(Option<NewFile>),
    /// The archive is made in memory.
    Zip(Box<ZipWriter<std::io::Cursor<Vec<u8>>>>, NewFile),
}

pub(crate) struct Output {
    path: PathBuf,
    place: Place,
    format: Format,
    plan: Plan,
    /// The games' common name, and the writer of their file.
    open: Option<(PathBuf, Writer)>,
    names: HashSet<PathBuf>,
    games: u64,
    losses: BTreeMap<Loss, u64>,
}

impl Output {
    /// A name with no extension is a folder if there may be several files.
    pub(crate) fn new(
        path: &Path,
        format: Option<Format>,
        mut plan: Plan,
        may_be_many: bool,
    ) -> Outcome<Output> {
        let name = path.to_string_lossy();
        let is_folder = path.is_dir()
            || name.ends_with(std::path::is_separator)
            || may_be_many && path.extension().is_none();
        let (place, named) = match Format::of_name(&name) {
            _ if name == "-" => (Place::Pipe(BufWriter::new(stdout())), Some(Format::Sgf)),
            _ if is_folder => (Place::Folder(None), Some(Format::Sgf)),
            _ if name.to_ascii_lowercase().ends_with(".zip") => (
                Place::Zip(
                    Box::new(ZipWriter::new(Default::default())),
                    plan.create(path, Replaces::Nothing)?,
                ),
                Some(Format::Sgf),
            ),
            named => (Place::File(Some(plan.create(path, Replaces::Nothing)?)), named),
        };
        let unnamed = || {
            Failure::bad_file(
                path,
                "the name tells no format: end it in .sgf or the like, or give --to",
            )
        };
        let format = format.or(named).ok_or_else(unnamed)?;
        let path = path.into();
        Ok(Output {
            path,
            place,
            format,
            plan,
            open: None,
            names: HashSet::new(),
            games: 0,
            losses: BTreeMap::new(),
        })
    }

    pub(crate) fn is_pipe(&self) -> bool {
        matches!(self.place, Place::Pipe(_))
    }

    /// Whether a second game has nowhere to go.
    pub(crate) fn is_full(&self) -> bool {
        self.games > 0
            && !self.format.holds_many()
            && matches!(self.place, Place::Pipe(_) | Place::File(_))
    }

    pub(crate) fn refuse_second_game(&self) -> Failure {
        let cause = format!(
            "a {} file holds one game, and there are more: name a folder, with --to {0}",
            self.format
        );
        Failure::bad_file(&self.path, cause)
    }

    /// In a folder or an archive, games of one `name` share a file if the format lets them.
    pub(crate) fn add(&mut self, record: &Record, name: &Path, source: &str) -> Outcome<Vec<Loss>> {
        let has_files = matches!(self.place, Place::Folder(_) | Place::Zip(..));
        if has_files
            && self.open.as_ref().is_some_and(|open| open.0 != name || !self.format.holds_many())
        {
            self.close()?;
        }
        let unfit = |cause| Failure::bad_input(format_args!("{source}: {cause}"));
        let (bytes, losses) = match &mut self.open {
            Some((_, writer)) => writer.add(record).map_err(unfit)?,
            None => {
                let file = if has_files { self.free_name(name) } else { self.path.clone() };
                let mut writer = Writer::new(self.format, &file.to_string_lossy());
                let written = writer.add(record).map_err(unfit)?;
                self.begin(&file)?;
                self.open = Some((name.into(), writer));
                written
            }
        };
        self.write(&bytes)?;
        self.games += 1;
        losses.iter().for_each(|loss| *self.losses.entry(loss.clone()).or_default() += 1);
        Ok(losses)
    }

    /// Says what was dropped, and gives the number of games. With none, nothing is written.
    pub(crate) fn finish(mut self) -> Outcome<u64> {
        self.close()?;
        match self.place {
            Place::Pipe(mut pipe) => pipe.flush()?,
            Place::Zip(archive, mut file) if self.games > 0 => {
                let bytes = archive.finish().map_err(Into::into);
                let written = bytes.and_then(|bytes| file.write_all(bytes.get_ref()));
                written.map_err(cannot_write(&self.path))?;
                file.finish()?;
            }
            _ => {}
        }
        for (loss, games) in self.losses {
            let share = if self.games > 1 {
                format!(" in {games} of {} games", self.games)
            } else {
                String::new()
            };
            log(format_args!(
                "warning: dropped{share}, since {} cannot hold it in full: {loss}",
                self.format
            ));
        }
        Ok(self.games)
    }

    /// Within the folder, whatever the archive's member was called, and new in this run.
    fn free_name(&mut self, name: &Path) -> PathBuf {
        let safe: PathBuf =
            name.components().filter(|part| matches!(part, Component::Normal(_))).collect();
        let stem = safe.with_extension("");
        let extension = self.format.extension();
        let numbered = |number: usize| match number {
            0 => format!("{}.{extension}", stem.display()),
            _ => format!("{}-{number}.{extension}", stem.display()),
        };
        // The count of names is not yet taken, unless a file happens to be called so.
        let numbers = [0].into_iter().chain(self.names.len() + 1..);
        let free = numbers.map(numbered).find(|name| self.names.insert(name.to_lowercase().into()));
        free.unwrap_or_default().into()
    }

    fn begin(&mut self, name: &Path) -> Outcome {
        match &mut self.place {
            Place::Folder(file) => {
                let path = self.path.join(name);
                path.parent()
                    .map_or(Ok(()), std::fs::create_dir_all)
                    .map_err(cannot_write(&path))?;
                *file = Some(self.plan.create(&path, Replaces::Nothing)?);
            }
            Place::Zip(archive, _) => {
                let started = archive.start_file_from_path(name, SimpleFileOptions::default());
                started.map_err(|cause| cannot_write(&self.path)(cause.into()))?;
            }
            Place::Pipe(_) | Place::File(_) => {}
        }
        Ok(())
    }

    fn write(&mut self, bytes: &[u8]) -> Outcome {
        match &mut self.place {
            Place::Pipe(pipe) => return Ok(pipe.write_all(bytes)?),
            Place::File(file) | Place::Folder(file) => {
                file.iter_mut().try_for_each(|file| file.write_all(bytes))
            }
            Place::Zip(archive, _) => archive.write_all(bytes),
        }
        .map_err(cannot_write(&self.path))
    }

    fn close(&mut self) -> Outcome {
        let Some((_, writer)) = self.open.take() else { return Ok(()) };
        self.write(&writer.finish())?;
        match &mut self.place {
            Place::File(file) | Place::Folder(file) => {
                Ok(file.take().map_or(Ok(()), NewFile::finish)?)
            }
            _ => Ok(()),
        }
    }
}
