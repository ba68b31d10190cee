//! Runs a tournament: hands games to a thread for each one in play, and saves and counts each as it ends.

use std::path::Path;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{RecvTimeoutError, sync_channel};
use std::time::Duration;

use narabe_files::{AppendFile, Plan};
use narabe_formats::Record;

use crate::game::GameRunner;
use crate::game_file::GameFile;
use crate::report::Report;
use crate::statistics::Hypothesis;
use crate::{Error, GameRecord, Standings, Tournament, trial};
use narabe_players::Log;

/// The caller's stop flag is looked at this often.
const POLL_INTERVAL: Duration = Duration::from_millis(50);

/// A tournament and the games that it has so far.
pub struct Arena<'a> {
    tournament: &'a Tournament,
    file: GameFile<'a>,
    standings: Standings,
    log: Log,
}

/// Why a tournament has stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// Every game is played.
    Complete,
    /// The SPRT has accepted a hypothesis.
    Decided(Hypothesis),
    /// The caller said so. Games under way are dropped, and played again on resuming.
    Interrupted,
}

impl Tournament {
    /// Plays some of the games, for an [`Arena`] elsewhere to [`add`](Arena::add).
    pub fn play(&self, numbers: &[u64], stop: &AtomicBool) -> Result<Vec<String>, Error> {
        self.validate()?;
        let mut runner = GameRunner::new(self, Log::default(), stop);
        let checksum = self.checksum();
        let fixtures = numbers.iter().filter_map(|&number| self.fixture(number));
        let games = fixtures.map_while(|fixture| runner.play(&fixture));
        games.map(|game| Ok(game?.to_sgf(self, checksum, None))).collect()
    }
}

impl<'a> Arena<'a> {
    /// Checks all that can be checked before the first game, until `stop` is set. The file of games
    /// must be new or empty, unless the tournament is to be resumed.
    pub fn open(
        tournament: &'a Tournament,
        games: AppendFile,
        resume: bool,
        log: Option<&Path>,
        plan: &mut Plan,
        stop: &AtomicBool,
    ) -> Result<Arena<'a>, Error> {
        tournament.validate()?;
        let mut file = GameFile::new(games, tournament, resume)?;
        let mut standings = Standings::new(tournament);
        file.read(|game| standings.add(&game))?;
        let log = log.map(|path| Log::open(plan, path)).transpose()?.unwrap_or_default();
        let mut arena = Arena { tournament, file, standings, log };
        if arena.ending() == Ending::Interrupted {
            trial::start_each(tournament, &arena.log, stop)?;
        }
        arena.file.keep();
        Ok(arena)
    }

    /// What is being played.
    pub fn tournament(&self) -> &'a Tournament {
        self.tournament
    }

    /// The results so far.
    pub fn standings(&self) -> &Standings {
        &self.standings
    }

    /// The numbers of the games that are still to be played.
    pub fn missing(&self) -> impl Iterator<Item = u64> + use<'a> {
        let played = self.standings.numbers().clone();
        let numbers = self.tournament.fixtures().map(|fixture| fixture.number);
        numbers.filter(move |number| !played.contains(number))
    }

    /// Counts and saves a game that was [played elsewhere](Tournament::play).
    pub fn add(&mut self, sgf: &str) -> Result<GameRecord, Error> {
        let game = Record::from_sgf(sgf).and_then(|record| self.file.parse_game(&record));
        let game = game.map_err(Error::BadInput)?;
        self.standings.add(&game).map_err(Error::BadInput)?;
        self.file.add(&game).map(|()| game)
    }

    /// How the tournament would end if it stopped now.
    pub fn ending(&self) -> Ending {
        match self.decision() {
            Some(accepted) => Ending::Decided(accepted),
            None if self.standings.games() < self.tournament.total_games() => Ending::Interrupted,
            None => Ending::Complete,
        }
    }

    /// Plays the games that are missing. Each is saved before it is shown to `finished`.
    pub fn run(
        &mut self,
        stop: &AtomicBool,
        mut finished: impl FnMut(&GameRecord, &Standings),
    ) -> Result<Ending, Error> {
        let tournament = self.tournament;
        let missing = self.missing();
        let fixtures = &Mutex::new(missing.filter_map(|number| tournament.fixture(number)));
        let is_over = &AtomicBool::new(self.decision().is_some());
        let ending = std::thread::scope(|scope| {
            let (sender, games) = sync_channel(tournament.concurrency);
            for (number, sender) in vec![sender; tournament.concurrency].into_iter().enumerate() {
                let log = self.log.labelled(&format!("[{}]", number + 1));
                scope.spawn(move || {
                    let mut runner = GameRunner::new(tournament, log, is_over);
                    let next = || fixtures.lock().ok()?.next().filter(|_| !is_over.load(Relaxed));
                    while let Some(game) = next().and_then(|fixture| runner.play(&fixture))
                        && sender.send(game).is_ok()
                    {}
                });
            }
            let mut collect = || loop {
                if let Some(accepted) = self.decision() {
                    return Ok(Ending::Decided(accepted));
                } else if stop.load(Relaxed) {
                    return Ok(Ending::Interrupted);
                }
                match games.recv_timeout(POLL_INTERVAL) {
                    Ok(game) => {
                        let game = game?;
                        self.file.add(&game)?;
                        self.standings.add(&game).expect("each game is handed out once");
                        finished(&game, &self.standings);
                    }
                    Err(RecvTimeoutError::Timeout) => {}
                    Err(RecvTimeoutError::Disconnected) => return Ok(Ending::Complete),
                }
            };
            let ending = collect();
            is_over.store(true, Relaxed);
            ending
        });
        self.log.status().map_err(Error::from).and(ending)
    }

    /// One self-contained web page about the games so far.
    pub fn report(&mut self) -> Result<String, Error> {
        let mut report = Report::new(self.tournament, self.standings.games());
        self.file.read(|game| report.add(&game))?;
        Ok(report.to_html())
    }

    fn decision(&self) -> Option<Hypothesis> {
        self.tournament.sprt?.decision(&self.standings.between(0, 1))
    }
}
