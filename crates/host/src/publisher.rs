//! The thread that shows what has been committed. Drawing is half the work of a move, so the
//! referee goes on meanwhile. A view is drawn and serialised once, however many watch.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::mpsc::Receiver;

use narabe_rules::Seat;
use narabe_view::{Answer, Problem};
use serde::Serialize;
use serde_json::json;
use tokio::sync::oneshot;

use crate::audience::Viewer;
use crate::calls;
use crate::club::Club;
use crate::club_view::ClubView;
use crate::game::{HostedGame, SEATS};
use crate::game_view::GameView;
use crate::outbox::Update;

pub(crate) enum Subject {
    Game(Box<HostedGame>),
    /// With its id.
    Club(String, Box<Club>),
}

pub(crate) struct Scene {
    /// A problem ends the viewers' watches.
    pub(crate) subject: Answer<Subject>,
    pub(crate) viewers: Vec<Viewer>,
}

/// What one commit has brought.
pub(crate) struct News {
    pub(crate) scenes: Vec<Scene>,
    /// They are sent after the views.
    pub(crate) answers: Vec<(oneshot::Sender<Answer<String>>, Answer<String>)>,
}

/// Until the referee ends.
pub(crate) fn run(queue: Receiver<News>) {
    for News { scenes, answers } in queue {
        scenes.into_iter().for_each(show);
        answers.into_iter().for_each(|(reply, answer)| _ = reply.send(answer));
    }
}

fn show(Scene { subject, viewers }: Scene) {
    let shown = catch_unwind(AssertUnwindSafe(|| match subject? {
        Subject::Game(game) => show_game(&game, &viewers),
        Subject::Club(id, club) => show_club(&id, &club, &viewers),
    }));
    if let Err(problem) = shown.unwrap_or_else(|_| Err(calls::fault())) {
        for viewer in viewers {
            viewer.outbox.put(viewer.key, Err(calls::copy(&problem)));
        }
    }
}

fn show_game(game: &HostedGame, viewers: &[Viewer]) -> Answer<()> {
    let seat = |viewer: &Viewer| game.seat_of(viewer.player?);
    let connected = SEATS.map(|own| viewers.iter().any(|viewer| seat(viewer) == Some(own)));
    let watchers = viewers.iter().filter(|viewer| seat(viewer).is_none()).count();
    send(&GameView::of(game, connected, watchers), viewers, |viewer| {
        format!(r#"{{"seat":{},"game":"#, json!(seat(viewer).map(Seat::index)))
    })
}

fn show_club(id: &str, club: &Club, viewers: &[Viewer]) -> Answer<()> {
    send(&ClubView::of(id, club), viewers, |viewer| {
        let player = json!(viewer.player.and_then(|player| club.place_of(player)));
        let is_organiser = viewer.player == Some(club.organiser);
        format!(r#"{{"player":{player},"is_organiser":{is_organiser},"club":"#)
    })
}

fn send(view: &impl Serialize, viewers: &[Viewer], own: impl Fn(&Viewer) -> String) -> Answer<()> {
    let common: Arc<str> = serde_json::to_string(view).map_err(Problem::failed)?.into();
    for viewer in viewers {
        viewer.outbox.put(viewer.key, Ok(Update { own: own(viewer), common: common.clone() }));
    }
    Ok(())
}
