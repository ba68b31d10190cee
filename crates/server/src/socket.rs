//! One tab's connection. Each call runs on a thread of its own, and ends when it is cancelled or the tab is closed.

use std::collections::HashMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use axum::extract::State;
use axum::extract::ws::{Message, WebSocket, WebSocketUpgrade};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use narabe_app::{App, Caller, Code, MAX_UPLOAD_BYTES, Problem};
use serde::Deserialize;
use serde_json::{Value, json};
use tokio::sync::{Semaphore, mpsc};

use crate::invitations::Invitations;
use crate::platform::{Machine, spawn_thread};

const MAX_TABS: usize = 64;
/// An upload in Base64, with room for the rest of its message.
const MAX_MESSAGE_BYTES: usize = MAX_UPLOAD_BYTES / 3 * 4 + (1 << 20);
const MAX_CALLS_AT_ONCE: usize = 32;
/// Updates that a slow tab has not taken; later ones are dropped.
const QUEUE: usize = 64;

/// What all tabs share.
#[derive(Clone)]
pub(crate) struct Shared {
    app: Arc<App>,
    machine: Arc<Machine>,
    pub(crate) invitations: Arc<Invitations>,
    tabs: Arc<Semaphore>,
}

impl Shared {
    pub(crate) fn new(app: Arc<App>, machine: Arc<Machine>, invitations: Invitations) -> Shared {
        let invitations = Arc::new(invitations);
        Shared { app, machine, invitations, tabs: Arc::new(Semaphore::new(MAX_TABS)) }
    }
}

/// A message without `call` cancels the call of its id.
#[derive(Deserialize)]
struct Envelope<'a> {
    id: u32,
    call: Option<String>,
    #[serde(borrow)]
    with: Option<&'a serde_json::value::RawValue>,
}

/// The stop flags of a tab's calls, which are all set when it goes.
#[derive(Default)]
struct Running(HashMap<u32, Arc<AtomicBool>>);

impl Drop for Running {
    fn drop(&mut self) {
        self.0.values().for_each(|stop| stop.store(true, Relaxed));
    }
}

pub(crate) async fn upgrade(State(shared): State<Shared>, upgrade: WebSocketUpgrade) -> Response {
    let Ok(permit) = shared.tabs.clone().try_acquire_owned() else {
        return (StatusCode::SERVICE_UNAVAILABLE, "Too many tabs are open.").into_response();
    };
    let upgrade = upgrade.max_message_size(MAX_MESSAGE_BYTES).max_frame_size(MAX_MESSAGE_BYTES);
    upgrade.on_upgrade(async move |socket| {
        converse(socket, shared).await;
        drop(permit);
    })
}

async fn converse(mut socket: WebSocket, shared: Shared) {
    // Each message, with its call's id if it is the last of that call.
    let (outbox, mut queue) = mpsc::channel::<(Option<u32>, String)>(QUEUE);
    let mut running = Running::default();
    let mut events = shared.machine.subscribe();
    loop {
        let text = tokio::select! {
            event = events.recv() => match event {
                Ok(event) => Some(json!({ "event": event }).to_string()),
                // A tab that has missed an event connects again, and then asks for everything.
                Err(_) => return,
            },
            Some((ended, text)) = queue.recv() => {
                ended.and_then(|id| running.0.remove(&id));
                Some(text)
            }
            message = socket.recv() => match message {
                Some(Ok(Message::Text(text))) => start(&text, &shared, &outbox, &mut running),
                Some(Ok(Message::Close(_)) | Err(_)) | None => return,
                Some(Ok(_)) => None,
            },
        };
        if let Some(text) = text
            && socket.send(text.into()).await.is_err()
        {
            return;
        }
    }
}

/// Gives the answer, if it is a refusal.
fn start(
    text: &str,
    shared: &Shared,
    outbox: &mpsc::Sender<(Option<u32>, String)>,
    running: &mut Running,
) -> Option<String> {
    let Envelope { id, call, with } = match serde_json::from_str(text) {
        Ok(envelope) => envelope,
        Err(cause) => return Some(last_message(0, Err(Problem::bad_input(cause)))),
    };
    let Some(name) = call else {
        running.0.get(&id)?.store(true, Relaxed);
        return None;
    };
    if running.0.len() >= MAX_CALLS_AT_ONCE || running.0.contains_key(&id) {
        let message =
            format!("a tab may have {MAX_CALLS_AT_ONCE} calls at once, each with an id of its own");
        return Some(last_message(id, Err(Problem::new(Code::Busy, message))));
    }
    let Shared { app, invitations, .. } = shared.clone();
    let outbox = outbox.clone();
    let stop = Arc::new(AtomicBool::new(false));
    let flag = stop.clone();
    let with = with.map_or("null", |with| with.get()).to_owned();
    let work = move || {
        let update = &|update: Value| {
            _ = outbox.try_send((None, json!({ "id": id, "update": update }).to_string()))
        };
        let run = || match name.as_str() {
            // The app itself has no sockets.
            "invite" => invitations.link().map(|link| json!({ "link": link })),
            _ => app.call(&name, &with, Caller { stop: &stop, update }),
        };
        let answer = catch_unwind(AssertUnwindSafe(run))
            .unwrap_or_else(|_| Err(Problem::new(Code::Failed, "a fault in narabe")));
        let _ = outbox.blocking_send((Some(id), last_message(id, answer)));
    };
    match spawn_thread(work) {
        Ok(()) => running.0.insert(id, flag).and(None),
        Err(cause) => Some(last_message(id, Err(Problem::new(Code::Busy, cause)))),
    }
}

fn last_message(id: u32, answer: Result<Value, Problem>) -> String {
    match answer {
        Ok(reply) => json!({ "id": id, "reply": reply }),
        Err(problem) => json!({ "id": id, "problem": problem }),
    }
    .to_string()
}
