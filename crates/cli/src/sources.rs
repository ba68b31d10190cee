//! The games in the files, folders and archives that users name.

use std::fs::File;
use std::io::{Cursor, Read, Seek, stdin};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use clap::Args;
use narabe_formats::{BadRecord, Encoding, Format, Found, Options};
use walkdir::WalkDir;

use crate::failure::{Failure, Outcome};
use crate::flags::GameFlags;
use crate::progress::Progress;

/// What cannot be read twice is held in memory.
const MAX_PIPE_BYTES: u64 = 256 << 20;
const GAMES_BETWEEN_UPDATES: u64 = 512;

#[derive(Args, Clone, Copy)]
pub(crate) struct ReadFlags {
    /// The format of the records: sgf, moves, playok, pente, psq, rec, lib, rif, sav, pos or contest [default: by their content]
    #[arg(long, value_name = "FORMAT")]
    from: Option<Format>,
    /// Their text's encoding, such as gbk, shift-jis or windows-1251 [default: detected]
    #[arg(long, value_name = "NAME")]
    pub(crate) encoding: Option<Encoding>,
}

impl ReadFlags {
    pub(crate) fn options(self, game: GameFlags) -> Options {
        Options {
            format: self.from,
            encoding: self.encoding,
            rules: game.rules.rules,
            size: game.rules.size,
            opening: game.opening,
        }
    }
}

struct Source {
    path: PathBuf,
    bytes: u64,
    /// A file that the user did not name may be no record.
    is_named: bool,
}

pub(crate) struct Sources {
    files: Vec<Source>,
    options: Options,
    progress: Progress,
    games: u64,
    faults: u64,
}

impl Sources {
    /// Lists the files now, so that what is written meanwhile is not read.
    pub(crate) fn new(paths: &[PathBuf], options: Options) -> Outcome<Sources> {
        let mut files = vec![];
        let mut faults = vec![];
        for path in paths {
            if path == Path::new("-") {
                files.push(Source { path: path.clone(), bytes: 0, is_named: true });
                continue;
            }
            path.metadata().map_err(|cause| Failure::bad_file(path, cause))?;
            let walk = WalkDir::new(path).follow_links(true).sort_by_file_name().into_iter();
            for entry in walk.filter_entry(|entry| {
                entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".")
            }) {
                match entry.and_then(|entry| Ok((entry.metadata()?, entry))) {
                    Ok((kind, entry)) if kind.is_file() || entry.depth() == 0 && !kind.is_dir() => {
                        files.push(Source {
                            is_named: entry.depth() == 0,
                            bytes: kind.len(),
                            path: entry.into_path(),
                        });
                    }
                    Ok(_) => {}
                    Err(cause) => faults.push(cause),
                }
            }
        }
        let progress = Progress::new(files.iter().map(|file| file.bytes).sum::<u64>() >> 10, "KiB");
        let mut sources = Sources { files, options, progress, games: 0, faults: 0 };
        faults.into_iter().for_each(|cause| sources.skip(cause));
        Ok(sources)
    }

    /// The files that are still to be read.
    pub(crate) fn paths(&self) -> impl Iterator<Item = &Path> {
        self.files.iter().map(|file| file.path.as_path())
    }

    /// Reports something that is left out. The exit status will tell of it.
    pub(crate) fn skip(&mut self, cause: impl std::fmt::Display) {
        self.faults += 1;
        self.progress.note(format_args!("error: {cause}"));
    }

    /// Shows every sound game. One that `visit` calls bad input is skipped too.
    pub(crate) fn for_each(
        &mut self,
        mut visit: impl FnMut(Found, &Progress) -> Outcome,
    ) -> Outcome {
        let options = self.options;
        let mut done = 0;
        let mut outcome = Ok(());
        for Source { path, bytes, is_named } in std::mem::take(&mut self.files) {
            let name = if path == Path::new("-") {
                "standard input".into()
            } else {
                path.display().to_string()
            };
            match Opened::new(&path) {
                Ok(opened) => opened.read(&name, &options, |found| {
                    outcome = self.take(found, is_named, &mut visit);
                    if self.games % GAMES_BETWEEN_UPDATES == GAMES_BETWEEN_UPDATES - 1 {
                        self.progress.show(
                            (done + opened.position()) >> 10,
                            format!("{} games", self.games),
                        );
                    }
                    if outcome.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
                }),
                Err(cause) => self.skip(format_args!("{name}: {cause}")),
            }
            done += bytes;
            if outcome.is_err() {
                break;
            }
        }
        outcome
    }

    fn take(
        &mut self,
        found: Result<Found, BadRecord>,
        is_named: bool,
        visit: &mut impl FnMut(Found, &Progress) -> Outcome,
    ) -> Outcome {
        match found {
            Ok(found) => {
                self.games += 1;
                found.remarks.iter().for_each(|remark| {
                    self.progress.note(format_args!("warning: {}: {remark}", found.file))
                });
                match visit(found, &self.progress) {
                    Err(Failure::BadInput(cause)) => self.skip(cause),
                    other => other?,
                }
            }
            Err(bad) if bad.is_foreign() && (!is_named || bad.is_in_archive()) => {
                self.progress.note(format_args!("note: {bad}"))
            }
            Err(bad) => self.skip(bad),
        }
        Ok(())
    }

    /// How many games or files were skipped.
    pub(crate) fn faults(&self) -> u64 {
        self.faults
    }

    /// Fails if anything was skipped, or nothing was found.
    pub(crate) fn finish(self) -> Outcome {
        match (self.faults, self.games) {
            (0, 0) => Err(Failure::bad_input("no game was found")),
            (0, _) => Ok(()),
            (1, 0 | 1) => Err(Failure::Reported),
            (faults, _) => {
                Err(Failure::bad_input(format_args!("{faults} game(s) or file(s) were skipped")))
            }
        }
    }
}

/// A file, or all that a pipe has brought.
pub(crate) enum Opened {
    File(File),
    Pipe(Vec<u8>),
}

impl Opened {
    pub(crate) fn new(path: &Path) -> std::io::Result<Opened> {
        let pipe: Box<dyn Read> =
            match (path != Path::new("-")).then(|| File::open(path)).transpose()? {
                Some(file) if file.metadata()?.is_file() => return Ok(Opened::File(file)),
                Some(file) => Box::new(file),
                None => Box::new(stdin()),
            };
        let mut bytes = vec![];
        match pipe.take(MAX_PIPE_BYTES + 1).read_to_end(&mut bytes)? as u64 > MAX_PIPE_BYTES {
            true => Err(std::io::Error::other(format!(
                "a pipe may bring {} MiB; save more to a file",
                MAX_PIPE_BYTES >> 20
            ))),
            false => Ok(Opened::Pipe(bytes)),
        }
    }

    pub(crate) fn read(
        &self,
        name: &str,
        options: &Options,
        visit: impl FnMut(Result<Found, BadRecord>) -> ControlFlow<()>,
    ) {
        let _ = match self {
            Opened::File(file) => narabe_formats::read(file, name, options, visit),
            Opened::Pipe(bytes) => narabe_formats::read(Cursor::new(bytes), name, options, visit),
        };
    }

    fn position(&self) -> u64 {
        match self {
            Opened::File(file) => (&*file).stream_position().unwrap_or(0),
            Opened::Pipe(_) => 0,
        }
    }
}
