//! The engine's move in a game: the library begins it, a searcher thinks, and the library plays it.

use std::time::Duration;

use narabe_book::Book;
use narabe_engine::{Level, as_free_play};
use narabe_rules::Game;
use narabe_session::{Clock, Session, TimeControl};
use narabe_view::position::{Position, words};
use narabe_view::{Answer, Problem};
use serde::{Deserialize, Serialize};

use super::{Schedule, StoredGame};
use crate::api::Errand;
use crate::searcher::Searching;
use crate::{Budget, Library, Query, Request};

/// The engine's time for a move, in a game without a clock.
const THINKING: Duration = Duration::from_millis(2500);
/// To judge an offer of a draw, at any level.
const DRAW_NODES: u64 = 20_000;

/// A game, as it was when its move came to be owed.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Think {
    pub(super) id: i64,
    pub(super) version: u64,
}

impl Think {
    pub(crate) const CALL: &str = "think";

    pub(crate) async fn run(self, context: &Searching<'_>) -> Answer<()> {
        let mut player = context.player()?;
        let Some(task) = context.ask(BeginMove(self)).await? else { return Ok(()) };
        let game = &task.position.game()?;
        if task.is_draw_offered && accepts_draw(game, context)? {
            return context.ask(EndMove(self, Reply::AcceptDraw)).await;
        } else if let Some(actions) = task.from_book {
            return context.ask(EndMove(self, Reply::Play(actions))).await;
        }
        let no_clock = Clock::new(TimeControl { per_move: Some(THINKING), ..Default::default() });
        // Few engines know an opening protocol, so narabe takes those steps for them.
        if let Some((name, free)) = task.engine.zip(as_free_play(game)) {
            let limits = Budget::ON_A_CLOCK.limits_on(&task.clock.unwrap_or(no_clock));
            let time = limits.time.map_or(THINKING, |time| time.planned());
            let opinion =
                context.adviser(&name).map_err(|_| format!("{name} is not among the engines"));
            let opinion = opinion.and_then(|mut adviser| adviser(&free, time));
            context.caller.check_wanted()?;
            let reply =
                opinion.map_or_else(Reply::Forfeit, |opinion| Reply::Play(words(opinion.actions)));
            return context.ask(EndMove(self, reply)).await;
        }
        let request = Request {
            game,
            level: Level::new(task.level).map_err(Problem::bad_input)?,
            budget: Budget::default(),
            clock: Some(task.clock.unwrap_or(no_clock)),
            seed: context.platform().seed(),
        };
        let choice = context.control(|_| {}, |control| player.act(request, control));
        drop(player);
        context.caller.check_wanted()?;
        context
            .ask(EndMove(self, Reply::Play(words(choice.map_err(Problem::bad_input)?.actions))))
            .await
    }

    /// Changes the game, unless it has moved on.
    fn change(
        self,
        library: &Library,
        change: impl FnOnce(&mut Session, Duration),
    ) -> Answer<Option<StoredGame>> {
        let mut is_owed = false;
        let stored = Schedule::change(library, self.id, |stored, now| {
            is_owed = stored.version == self.version && stored.session.is_engines_turn();
            if is_owed {
                change(&mut stored.session, now);
            }
        })?;
        Ok(is_owed.then_some(stored))
    }
}

/// If it stands worse; or no better, on a board that is filling up.
fn accepts_draw(game: &Game, context: &Searching) -> Answer<bool> {
    let query = Query { budget: Budget::nodes(DRAW_NODES), ..Query::default() };
    let mut analyst = context.analyst()?;
    let analysis = context.control(|_| {}, |control| analyst.analyse(game, &query, control));
    let win_rate = analysis.map_err(Problem::bad_input)?.best().value.win_rate();
    let is_late = 3 * game.board().stone_count() >= game.rules().size().area();
    Ok(win_rate < if is_late { 0.6 } else { 0.3 })
}

/// Starts the engine's clock.
#[derive(Serialize, Deserialize)]
pub(crate) struct BeginMove(Think);

#[derive(Serialize, Deserialize)]
pub(crate) struct Task {
    position: Position,
    level: u8,
    clock: Option<Clock>,
    is_draw_offered: bool,
    engine: Option<String>,
    from_book: Option<Vec<String>>,
}

impl Errand for BeginMove {
    const NAME: &str = "beginMove";
    type Reply = Option<Task>;

    fn run(self, library: &Library) -> Answer<Option<Task>> {
        let stored = self.0.change(library, |session, now| {
            if session.has_begun() {
                session.resume(now);
            }
        })?;
        let Some(StoredGame { session, settings, .. }) = stored else { return Ok(None) };
        library.schedule.note_fault(self.0.id, None);
        let from_book = match settings.uses_book {
            Some(true) => Book(&*library.database()?).choose(session.game())?,
            _ => None,
        };
        Ok(Some(Task {
            engine: settings.engine,
            from_book: from_book.map(|chosen| words(chosen.actions)),
            position: Position::of(session.game()),
            level: settings.level.unwrap_or(0),
            clock: session.clock(session.game().actor()).copied(),
            is_draw_offered: session.draw_offer().is_some(),
        }))
    }
}

#[derive(Serialize, Deserialize)]
enum Reply {
    Play(Vec<String>),
    AcceptDraw,
    /// Another engine has done this wrong.
    Forfeit(String),
}

#[derive(Serialize, Deserialize)]
pub(crate) struct EndMove(Think, Reply);

impl Errand for EndMove {
    const NAME: &str = "endMove";
    type Reply = ();

    fn run(self, library: &Library) -> Answer<()> {
        let mut outcome = Ok(());
        self.0.change(library, |session, now| {
            let seat = session.game().actor();
            outcome = match self.1 {
                Reply::AcceptDraw => session.offer_draw(seat, now).map_err(Problem::from),
                Reply::Play(actions) => actions.iter().try_for_each(|word| {
                    Ok(session.play(seat, word.parse().map_err(Problem::failed)?, now)?)
                }),
                Reply::Forfeit(fault) => {
                    library.schedule.note_fault(self.0.id, Some(fault));
                    session.resign(seat, now).map_err(Problem::from)
                }
            };
        })?;
        outcome
    }
}
