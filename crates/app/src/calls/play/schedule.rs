//! What happens in a game without anyone asking: the engine moves, and clocks run.

use std::collections::HashMap;
use std::sync::Mutex;
use std::time::Duration;

use narabe_database::Database;
use narabe_view::{Answer, Code};

use super::stored::{LEASE, StoredGame};
use super::{KIND, Think};
use crate::owed::Handle;
use crate::pool::lock;
use crate::{Library, OwedCall};

/// Before a move that could not be made is tried again.
const BETWEEN_TRIES: Duration = Duration::from_millis(500);
/// At a start, so many of the latest games and studies are looked at for a move that the engine owes.
pub(super) const RECENT: u32 = 30;

pub(crate) struct Schedule {
    /// Those that have a running clock, or in which it is the engine's turn. The lock is held over
    /// each change of a game, so that the two always agree.
    games: Mutex<HashMap<i64, Entry>>,
    /// What another engine has done wrong in a game, which it then resigned.
    faults: Mutex<HashMap<i64, String>>,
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
        self.due <= steady || self.search.as_ref().is_some_and(|search| search.call.has_ended())
    }
}

/// The job that makes the engine's move. Dropping this stops it.
struct Search {
    version: u64,
    call: Handle,
}

impl Schedule {
    pub(crate) fn of_recent_games(database: &Database) -> Schedule {
        // A game that cannot be read says so when it is opened.
        let recent = database.studies(0, RECENT).unwrap_or_default().into_iter();
        let games = recent.filter(|study| study.kind == KIND);
        let games = Mutex::new(games.map(|game| (game.id, Entry::default())).collect());
        Schedule { games, faults: Mutex::default() }
    }

    pub(crate) fn is_due(&self, steady: Duration) -> bool {
        lock(&self.games).values().any(|entry| entry.is_due(steady))
    }

    pub(super) fn note_fault(&self, id: i64, fault: Option<String>) {
        match fault {
            Some(fault) => lock(&self.faults).insert(id, fault),
            None => lock(&self.faults).remove(&id),
        };
    }

    pub(super) fn fault(&self, id: i64) -> Option<String> {
        lock(&self.faults).get(&id).cloned()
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
    if entry.search.take_if(|search| search.call.has_ended()).is_some() {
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
        let (owed, call) = OwedCall::new(Think::CALL, &Think { id, version });
        entry.search = Some(Search { version, call });
        library.owe(owed);
    }
}
