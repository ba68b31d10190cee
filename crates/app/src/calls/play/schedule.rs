//! What happens in a game without anyone asking: the engine moves, and clocks run.

use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use narabe_database::Database;
use narabe_engine::Level;
use narabe_session::{Clock, TimeControl};

use super::KIND;
use super::stored::{LEASE, StoredGame};
use crate::context::{Caller, Context};
use crate::pool::lock;
use crate::problem::{Answer, Code, Problem};
use crate::{App, Budget, Request};

/// The engine's time for a move, in a game without a clock.
const THINKING: Duration = Duration::from_millis(2500);
/// Before a move that could not be made is tried again.
const BETWEEN_TRIES: Duration = Duration::from_millis(500);
/// At a start, so many of the latest games and studies are looked at for a move that the engine owes.
const RECENT: u32 = 30;

/// The games that have a running clock, or in which it is the engine's turn. Its lock is held over
/// each change of a game, so that the two always agree.
pub(crate) struct Schedule(Mutex<HashMap<i64, Entry>>);

#[derive(Default)]
struct Entry {
    /// When it must be looked at again, by the steady clock.
    due: Duration,
    /// Whether a person has opened the game since the start. Until then their clock does not run.
    is_attended: bool,
    search: Option<Search>,
    next_try: Duration,
}

/// The job that makes the engine's move. Dropping this stops it.
struct Search {
    version: u64,
    /// The job holds the only other reference, for as long as it lives.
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
        Schedule(Mutex::new(games.map(|game| (game.id, Entry::default())).collect()))
    }

    pub(crate) fn tick(app: &Arc<App>) {
        let steady = app.platform.steady();
        let is_due = |entry: &Entry| {
            entry.due <= steady || entry.search.as_ref().is_some_and(Search::has_ended)
        };
        let mut games = lock(&app.schedule.0);
        let due: Vec<i64> =
            games.iter().filter(|game| is_due(game.1)).map(|game| *game.0).collect();
        for id in due {
            // What fails, as when another program holds the library, is due again soon.
            let _ = update(app, &mut games, id, |_, _| {});
        }
    }

    /// Changes a game for a person who is looking at it.
    pub(super) fn attend(
        app: &Arc<App>,
        id: i64,
        change: impl FnOnce(&mut StoredGame, Duration),
    ) -> Answer<StoredGame> {
        let mut games = lock(&app.schedule.0);
        games.entry(id).or_default().is_attended = true;
        update(app, &mut games, id, change)
    }
}

/// Changes a game in one transaction, tells the tabs, and plans what comes next.
fn update(
    app: &Arc<App>,
    games: &mut HashMap<i64, Entry>,
    id: i64,
    change: impl FnOnce(&mut StoredGame, Duration),
) -> Answer<StoredGame> {
    let entry = games.entry(id).or_default();
    entry.due = app.platform.steady() + LEASE / 2;
    if entry.search.take_if(|search| search.has_ended()).is_some() {
        entry.next_try = app.platform.steady() + BETWEEN_TRIES;
    }
    let database = app.database()?;
    let saved = database.write_transaction(|| {
        let now = app.platform.now();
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
    news.into_iter().for_each(|event| app.platform.notify(event));
    plan(app, games, &stored);
    Ok(stored)
}

fn plan(app: &Arc<App>, games: &mut HashMap<i64, Entry>, stored: &StoredGame) {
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
        entry.due = entry.due.min(app.platform.steady().saturating_add(clock.allowance()));
    }
    entry.search.take_if(|search| search.version != version);
    if !session.is_engines_turn() || entry.search.is_some() {
        return;
    }
    if entry.next_try > app.platform.steady() {
        entry.due = entry.due.min(entry.next_try);
    } else {
        let stop = Arc::new(AtomicBool::new(false));
        entry.search = Some(Search { version, stop: stop.clone() });
        let own = app.clone();
        app.platform.spawn(Box::new(move || {
            let caller = Caller { stop: &stop, update: &|_| {} };
            // If it fails, the next tick finds the job ended and the move still owed.
            let _ = make_engines_move(&Context { app: &own, caller }, id, version);
        }));
    }
}

fn make_engines_move(context: &Context, id: i64, version: u64) -> Answer<()> {
    let app = context.app;
    let change = |change: &mut dyn FnMut(&mut StoredGame, Duration)| {
        let mut games = lock(&app.schedule.0);
        context.check_wanted()?;
        update(app, &mut games, id, |stored, now| {
            if stored.version == version && stored.session.is_engines_turn() {
                change(stored, now);
            }
        })
    };
    let mut player = app.player()?;
    let StoredGame { session, settings, .. } = change(&mut |stored, now| {
        if stored.session.has_begun() {
            stored.session.resume(now);
        }
    })?;
    context.check_wanted()?;
    let seat = session.game().actor();
    let no_clock = Clock::new(TimeControl { per_move: Some(THINKING), ..TimeControl::default() });
    let request = Request {
        game: session.game(),
        level: Level::new(settings.level.unwrap_or(0)).map_err(Problem::bad_input)?,
        budget: Budget::default(),
        clock: Some(session.clock(seat).copied().unwrap_or(no_clock)),
        seed: app.platform.seed(),
    };
    let choice = context.control(|_| {}, |control| player.act(request, control));
    let actions = choice.map_err(Problem::bad_input)?.actions;
    drop(player);
    let mut outcome = Ok(());
    change(&mut |stored, now| {
        outcome = actions.iter().try_for_each(|&action| stored.session.play(seat, action, now));
    })?;
    Ok(outcome?)
}
