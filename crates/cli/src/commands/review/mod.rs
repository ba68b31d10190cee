//! `narabe review`.

mod output;

use std::collections::BTreeMap;
use std::io::{Write, stdout};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Instant;

use clap::Args;
use narabe_app::{Analyst, Control};
use narabe_book::{Book, Repertoire};
use narabe_database::mentions;
use narabe_files::{Output, Replaces};
use narabe_formats::{Format, Record};
use narabe_rules::Color;
use narabe_study::Season;

use crate::failure::{Failure, Outcome};
use crate::flags::{EngineFlags, GameFlags, LimitFlags};
use crate::library::DbFlag;
use crate::progress::Progress;
use crate::records::{RecordFlags, printable};
use crate::sources::Sources;
use crate::{files, interrupt};
use output::Reviewed;

/// Grade every move of a game, or sum up several: with 200,000 nodes for each search, unless a limit is given
#[derive(Args)]
pub(crate) struct Review {
    /// Moves, a record file, or - for a record on standard input; or several files and folders, of which every game counts
    #[arg(required = true, value_name = "GAME")]
    position: Vec<String>,
    /// Review every game of this player, and sum up their season: part of the name, in any case
    #[arg(long, value_name = "NAME", allow_hyphen_values = true)]
    player: Option<String>,
    /// A library: say where each game has left the lines that are marked in it
    #[arg(long, value_name = "FILE")]
    db: Option<PathBuf>,
    /// Write the games as SGF, with the verdicts as comments and the better lines as variations
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Overwrite that file if it exists
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    game: GameFlags,
    #[command(flatten)]
    limits: LimitFlags,
    #[command(flatten)]
    engine: EngineFlags,
    /// Print each review as one JSON object, and after several one with the players' seasons
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    record: RecordFlags,
}

impl Review {
    pub(crate) fn run(self) -> Outcome {
        let repertoire = self.repertoire()?;
        let text = self.position.join(" ");
        let paths: Vec<PathBuf> = match Path::new(&text).exists() {
            true => vec![(&text).into()],
            false => self.position.iter().map(PathBuf::from).collect(),
        };
        let are_files = self.game.game(&text).is_err() && paths.iter().any(|path| path.exists());
        if are_files && (paths.len() > 1 || paths[0].is_dir()) || self.player.is_some() {
            return self.review_all(&paths, repertoire.as_ref());
        }
        let record = self.record.record(&text, self.game)?;
        let moves =
            self.record.line(&record)?.0.iter().filter(|node| node.as_move().is_some()).count();
        let file = self.create(files::record_named(&self.position, self.game))?;
        let mut analyst = self.engine.reviewer()?;
        let reviewed = interrupt::watch(|stop| {
            self.review(&mut analyst, &record, moves, repertoire.as_ref(), stop)
        })?;
        self.write(file, reviewed.annotated())?;
        match self.json {
            _ if self.is_piped() => Ok(()),
            true => Ok(writeln!(stdout(), "{}", reviewed.to_json())?),
            false => Ok(writeln!(stdout(), "{}", reviewed.describe())?),
        }
    }

    fn review_all(&self, paths: &[PathBuf], repertoire: Option<&Repertoire>) -> Outcome {
        if self.record.picks_a_part() {
            return Err(Failure::bad_input(
                "--game and --after are for one game, and not for several",
            ));
        }
        let mut sources = Sources::new(paths, self.record.read.options(self.game))?;
        let file = self.create(sources.paths().map(PathBuf::from).collect::<Vec<_>>())?;
        let mut analyst = self.engine.reviewer()?;
        let mut seasons = BTreeMap::<String, Season>::new();
        let mut annotated = String::new();
        let is_meant = |name: &&str| self.player.as_ref().is_none_or(|words| mentions(name, words));
        let outcome = interrupt::watch(|stop| {
            sources.for_each(|found, progress| {
                let record = &found.record;
                let players = Color::ALL.map(|color| {
                    Some(record.player(color).unwrap_or(crate::board::name(color))).filter(is_meant)
                });
                if players == [None; 2] {
                    return Ok(());
                }
                let reviewed = progress
                    .aside(|| self.review(&mut analyst, record, usize::MAX, repertoire, stop));
                let reviewed = reviewed.map_err(|cause| match cause {
                    Failure::BadInput(cause) => {
                        Failure::BadInput(format!("{}: {cause}", found.file))
                    }
                    other => other,
                })?;
                if stop.load(Relaxed) {
                    return Err(Failure::Failed(
                        "interrupted; the games so far are summed up".into(),
                    ));
                }
                for (color, name) in Color::ALL.into_iter().zip(players) {
                    name.into_iter().for_each(|name| {
                        seasons.entry(name.into()).or_default().add(record, &reviewed.review, color)
                    });
                }
                annotated += &reviewed.annotated();
                let line = if self.json {
                    reviewed.to_json_of(&found.file).to_string()
                } else {
                    reviewed.summary(&found.file)
                };
                Ok(progress.aside(|| {
                    if self.is_piped() { Ok(()) } else { writeln!(stdout(), "{line}") }
                })?)
            })
        });
        let outcome = outcome.and(sources.finish());
        if seasons.is_empty() {
            let nobody = format!(
                "no game has the player {:?}",
                printable(self.player.as_deref().unwrap_or_default())
            );
            return outcome.and(Err(Failure::BadInput(nobody)));
        }
        self.write(file, annotated)?;
        match self.json {
            _ if self.is_piped() => {}
            true => writeln!(stdout(), "{}", output::seasons_to_json(&seasons))?,
            false => writeln!(stdout(), "\n{}", output::describe_seasons(&seasons))?,
        }
        outcome
    }

    fn review<'a>(
        &self,
        analyst: &mut Analyst,
        record: &'a Record,
        most_moves: usize,
        repertoire: Option<&Repertoire>,
        stop: &AtomicBool,
    ) -> Outcome<Reviewed<'a>> {
        let start = Instant::now();
        let mut progress = None;
        let report = &mut |now: &narabe_study::Progress| {
            progress
                .get_or_insert_with(|| Progress::new(now.all as u64, "moves"))
                .show(now.done as u64, String::new())
        };
        let control = Control { elapsed: &|| start.elapsed(), stop, report };
        let review = analyst
            .review(record, most_moves, self.limits.budget(), control)
            .map_err(Failure::bad_input)?;
        Ok(Reviewed::new(record, review, repertoire, start.elapsed()))
    }

    fn repertoire(&self) -> Outcome<Option<Repertoire>> {
        let read = |db: DbFlag| Book(&db.open()?).repertoire().map_err(db.failure());
        self.db.clone().map(|path| read(DbFlag { path })).transpose()
    }

    fn is_piped(&self) -> bool {
        self.output.as_deref() == Some(Path::new("-"))
    }

    fn create(&self, records: impl IntoIterator<Item = PathBuf>) -> Outcome<Option<Output>> {
        let Some(path) = self.output.as_deref().filter(|_| !self.is_piped()) else {
            return Ok(None);
        };
        let inputs = records.into_iter().chain(self.engine.weights.file()).chain(self.db.clone());
        match Format::of_name(&path.to_string_lossy()) {
            None | Some(Format::Sgf) => {
                Ok(Some(files::plan(self.force, inputs).output(path, Replaces::Nothing)?))
            }
            _ => Err(Failure::bad_file(path, "a review is written as SGF: end the name in .sgf")),
        }
    }

    fn write(&self, file: Option<Output>, sgf: String) -> Outcome {
        match file {
            Some(file) => Ok(file.write(sgf)?),
            None if self.is_piped() => Ok(write!(stdout(), "{sgf}")?),
            None => Ok(()),
        }
    }
}
