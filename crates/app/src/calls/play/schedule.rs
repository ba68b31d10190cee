//! What happens in a game without anyone asking: the engine moves, and clocks run.

use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use narabe_database::Database;
use narabe_view::{Answer, Code};

use super::stored::{LEASE, StoredGame};
use super::{KIND, Think};
use crate::Library;
use crate::calls::state::to_state;
use crate::pool::lock;

/// Before a move that could not be made is tried again.
const BETWEEN_TRIES: Duration = Duration::from_millis(500);
/// At a start, so many of the latest games and studies are looked at for a move that the engine owes.
pub(super) const RECENT: u32 = 30;

pub(crate) struct Schedule {
    /// Those that have a running clock, or in which it is the engine's turn. The lock is held over
    /// each change of a game, so that the two always agree.
    games: Mutex<HashMap<i64, Entry>>,
    /// The moves that nobody has been asked for yet.
    owed: Mutex<Vec<OwedMove>>,
}

/// A call that a [`Searcher`](crate::Searcher) must make for the engine to move. Drop it when that
/// has ended; if the move is then still owed, it is asked for again.
pub struct OwedMove {
    argument: String,
    stop: Arc<AtomicBool>,
}

impl OwedMove {
    /// The call's name.
    pub const CALL: &str = "think";

    /// Its argument.
    pub fn argument(&self) -> &str {
        &self.argument
    }

    /// Set once the move is no longer wanted.
    pub fn stop(&self) -> &AtomicBool {
        &self.stop
    }
}

#[derive(Default)]
struct Entry {
    /// When it must be looked at again, by the steady clock.
    due: Duration,
    /// Whether a person has opened the game since the start. Until then their clock does not run.
    is_attended: bool,
    search: Option<Search>,
    next_try: Duration,
}

impl Entry {
    fn is_due(&self, steady: Duration) -> bool {
        self.due <= steady || self.search.as_ref().is_some_and(Search::has_ended)
    }
}

/// The job that makes the engine's move. Dropping this stops it.
struct Search {
    version: u64,
    /// The [`OwedMove`] holds the only other reference.
    stop: Arc<AtomicBool>,
}

impl Search {
    fn has_ended(&self) -> bool {
        Arc::strong_count(&self.stop) == 1
    }
}

impl Drop for Search {
    fn drop(&mut self) {
        self.stop.store(true, Relaxed);
    }
}

impl Schedule {
    pub(crate) fn of_recent_games(database: &Database) -> Schedule {
        // A game that cannot be read says so when it is opened.
        let recent = database.studies(0, RECENT).unwrap_or_default().into_iter();
        let games = recent.filter(|study| study.kind == KIND);
        let games = Mutex::new(games.map(|game| (game.id, Entry::default())).collect());
        Schedule { games, owed: Mutex::default() }
    }

    pub(crate) fn is_due(&self, steady: Duration) -> bool {
        lock(&self.games).values().any(|entry| entry.is_due(steady))
    }

    pub(crate) fn take_owed_moves(&self) -> Vec<OwedMove> {
        std::mem::take(&mut lock(&self.owed))
    }

    pub(crate) fn tick(library: &Library) {
        let steady = library.platform.steady();
        let mut games = lock(&library.schedule.games);
        let due: Vec<i64> =
            games.iter().filter(|game| game.1.is_due(steady)).map(|game| *game.0).collect();
        for id in due {
            // What fails, as when another program holds the library, is due again soon.
            let _ = update(library, &mut games, id, |_, _| {});
        }
    }

    /// Changes a game for a person who is looking at it.
    pub(super) fn attend(
        library: &Library,
        id: i64,
        change: impl FnOnce(&mut StoredGame, Duration),
    ) -> Answer<StoredGame> {
        let mut games = lock(&library.schedule.games);
        games.entry(id).or_default().is_attended = true;
        update(library, &mut games, id, change)
    }

    /// Changes a game for the engine.
    pub(super) fn change(
        library: &Library,
        id: i64,
        change: impl FnOnce(&mut StoredGame, Duration),
    ) -> Answer<StoredGame> {
        update(library, &mut lock(&library.schedule.games), id, change)
    }
}

/// Changes a game in one transaction, tells the tabs, and plans what comes next.
fn update(
    library: &Library,
    games: &mut HashMap<i64, Entry>,
    id: i64,
    change: impl FnOnce(&mut StoredGame, Duration),
) -> Answer<StoredGame> {
    let entry = games.entry(id).or_default();
    entry.due = library.platform.steady() + LEASE / 2;
    if entry.search.take_if(|search| search.has_ended()).is_some() {
        entry.next_try = library.platform.steady() + BETWEEN_TRIES;
    }
    let database = library.database()?;
    let saved = database.write_transaction(|| {
        let now = library.platform.now();
        let mut stored = StoredGame::load(&database, id, now)?;
        // The engine is not charged while it waits for a busy machine.
        if stored.session.is_engines_turn() && entry.search.is_none() {
            stored.session.pause(now);
        }
        change(&mut stored, now);
        let session = &mut stored.session;
        if !session.is_engines_turn() && session.has_begun() {
            if entry.is_attended { session.resume(now) } else { session.pause(now) }
        }
        let news = stored.save(&database, now)?;
        Answer::Ok((stored, news))
    });
    if saved.as_ref().is_err_and(|problem| problem.code() == Code::Missing) {
        games.remove(&id);
        return saved.map(|saved| saved.0);
    }
    let (stored, news) = saved?;
    news.into_iter().for_each(|event| library.notify(event));
    plan(library, games, &stored);
    Ok(stored)
}

fn plan(library: &Library, games: &mut HashMap<i64, Entry>, stored: &StoredGame) {
    let id = stored.id();
    let version = stored.version;
    let session = &stored.session;
    let running = session.running().and_then(|seat| session.clock(seat));
    if running.is_none() && !session.is_engines_turn() {
        games.remove(&id);
        return;
    }
    let entry = games.entry(id).or_default();
    if let Some(clock) = running {
        entry.due = entry.due.min(library.platform.steady().saturating_add(clock.allowance()));
    }
    entry.search.take_if(|search| search.version != version);
    if !session.is_engines_turn() || entry.search.is_some() {
        return;
    }
    if entry.next_try > library.platform.steady() {
        entry.due = entry.due.min(entry.next_try);
    } else {
        let stop = Arc::new(AtomicBool::new(false));
        entry.search = Some(Search { version, stop: stop.clone() });
        let argument = to_state(&Think { id, version }).expect("it is two numbers");
        lock(&library.schedule.owed).push(OwedMove { argument, stop });
    }
}
