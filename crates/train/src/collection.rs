//! A file of self-play games that is being filled, by threads here or by workers elsewhere.

use std::collections::HashSet;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use narabe_files::Plan;
use narabe_rules::Game;

use crate::game_file::GameWriter;
use crate::parallel::in_parallel;
use crate::record::{Origin, Record};
use crate::selfplay::Player;
use crate::{Error, SelfPlay};

/// What a file of games holds so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tally {
    /// All games.
    pub games: u64,
    /// Those that Black won.
    pub black_wins: u64,
    /// Those that White won.
    pub white_wins: u64,
    /// The positions that were searched.
    pub positions: u64,
}

impl Tally {
    fn add(&mut self, record: &Record) {
        let result = record.result();
        self.games += 1;
        self.black_wins += u64::from(result > 0.5);
        self.white_wins += u64::from(result < 0.5);
        self.positions +=
            record.turns.iter().filter(|turn| turn.origin != Origin::Opening).count() as u64;
    }
}

/// The games of one file. Each number is there at most once.
pub struct Collection<'a> {
    self_play: &'a SelfPlay,
    writer: GameWriter,
    numbers: HashSet<u32>,
    tally: Tally,
    other_settings: Option<String>,
}

impl<'a> Collection<'a> {
    /// Opens or creates the file.
    pub fn open(
        self_play: &'a SelfPlay,
        path: &Path,
        plan: &mut Plan,
    ) -> Result<Collection<'a>, Error> {
        let SelfPlay { rules, opening, .. } = *self_play;
        Game::with_opening(rules, opening).map_err(|cause| Error::Unsuitable(cause.to_string()))?;
        self_play.evaluation.check(&rules)?;
        if !opening.keeps_turn_order(&rules) {
            let cause =
                format!("a file of games cannot hold {opening}, whose colours do not alternate");
            return Err(Error::Unsuitable(cause));
        }
        let settings = self_play.settings();
        let (writer, games) = GameWriter::open(plan.append(path)?, rules, &settings)?;
        let mut tally = Tally::default();
        games.records.iter().for_each(|record| tally.add(record));
        let numbers = games.records.iter().map(|record| record.number).collect();
        let earlier = games.last_settings().unwrap_or("settings that the file does not give");
        let other_settings = (tally.games > 0 && earlier != settings).then(|| earlier.into());
        Ok(Collection { self_play, writer, numbers, tally, other_settings })
    }

    /// What the file's last games were played with, if that differs from [`SelfPlay::settings`].
    pub fn other_settings(&self) -> Option<&str> {
        self.other_settings.as_deref()
    }

    /// The games that are being collected.
    pub fn self_play(&self) -> &'a SelfPlay {
        self.self_play
    }

    /// What the file holds.
    pub fn tally(&self) -> Tally {
        self.tally
    }

    /// The numbers that the file lacks, to hold so many games.
    pub fn missing(&self, games: u32) -> impl Iterator<Item = u32> + use<> {
        let played = self.numbers.clone();
        (0..games).filter(move |number| !played.contains(number))
    }

    /// Saves a game that was [played elsewhere](SelfPlay::play).
    pub fn add(&mut self, game: &[u8]) -> Result<(), Error> {
        self.save(&Record::from_bytes(game, self.self_play.rules).map_err(Error::Unsuitable)?)
    }

    /// Plays the missing games on so many threads, until all are there or `stop` is set.
    pub fn fill(
        &mut self,
        games: u32,
        threads: usize,
        stop: &AtomicBool,
        mut progress: impl FnMut(Tally),
    ) -> Result<(), Error> {
        let self_play = self.self_play;
        let numbers = self.missing(games).take_while(|_| !stop.load(Relaxed));
        let player = || {
            let mut player = Player::new(self_play);
            move |number| player.game(number)
        };
        in_parallel(numbers, threads, player, |mut records| {
            records.try_for_each(|record| self.save(&record).map(|()| progress(self.tally)))
        })
    }

    fn save(&mut self, record: &Record) -> Result<(), Error> {
        if self.numbers.insert(record.number) {
            self.writer.add(record)?;
            self.tally.add(record);
        }
        Ok(())
    }
}
