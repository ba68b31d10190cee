//! One page's connection. Its calls run one at a time, so a client can queue no work: what it sends
//! too fast waits in its own TCP buffers.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use axum::Extension;
use axum::extract::State;
use axum::extract::ws::{Message, WebSocket, WebSocketUpgrade};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use governor::DefaultDirectRateLimiter;
use narabe_view::{Answer, Code, Problem};
use serde::Deserialize;
use serde_json::json;
use serde_json::value::RawValue;
use tokio::sync::oneshot;
use tokio::time::{Instant, MissedTickBehavior, interval_at, sleep, timeout};

use crate::Shared;
use crate::address::Address;
use crate::audience::{Topic, Viewer};
use crate::calls::{self, Task};
use crate::context::Caller;
use crate::limits::busy;
use crate::listener::Peer;
use crate::outbox::{Outbox, Update};
use crate::referee::{Request, Work};

/// Room for the longest game, as a position to look at.
const MAX_MESSAGE_BYTES: usize = 16 << 10;
/// The library's 128 KiB would be most of the host's memory.
const READ_BUFFER_BYTES: usize = 2 << 10;
const MAX_WATCHES: usize = 8;
const BETWEEN_PINGS: Duration = Duration::from_secs(10);
/// A browser answers pings by itself, so after this the connection is dead.
const MAX_SILENCE: Duration = Duration::from_secs(25);
/// How long a socket that is over a limit on messages is not read.
const PENALTY: Duration = Duration::from_millis(250);

/// A message without `call` cancels the call of its id.
#[derive(Deserialize)]
struct Envelope<'a> {
    id: u32,
    call: Option<String>,
    #[serde(borrow)]
    with: Option<&'a RawValue>,
}

/// A long call. Dropping it leaves the audience.
struct Watch {
    key: u64,
    topic: Topic,
    shared: Arc<Shared>,
}

impl Drop for Watch {
    fn drop(&mut self) {
        let _ = self.shared.referee.send(Request::Leave(self.topic.clone(), self.key));
    }
}

struct Connection {
    socket: WebSocket,
    address: Address,
    shared: Arc<Shared>,
    rate: DefaultDirectRateLimiter,
    outbox: Arc<Outbox>,
    /// By the ids of their calls.
    watches: HashMap<u32, Watch>,
}

pub(crate) async fn upgrade(
    State(shared): State<Arc<Shared>>,
    Extension(peer): Extension<Peer>,
    Extension(address): Extension<Address>,
    upgrade: WebSocketUpgrade,
) -> Response {
    let Some(permit) = shared.limiter.sockets.enter(Some(address)) else {
        return (StatusCode::TOO_MANY_REQUESTS, "Too many pages are open.").into_response();
    };
    let upgrade = upgrade
        .max_message_size(MAX_MESSAGE_BYTES)
        .max_frame_size(MAX_MESSAGE_BYTES)
        .read_buffer_size(READ_BUFFER_BYTES);
    upgrade.on_upgrade(async move |socket| {
        let rate = shared.limiter.for_socket();
        let outbox = Arc::default();
        let watches = HashMap::new();
        Connection { socket, address, shared, rate, outbox, watches }.converse().await;
        drop((permit, peer));
    })
}

/// The methods give `None` once the connection is lost.
impl Connection {
    async fn converse(mut self) -> Option<()> {
        let mut pings = interval_at(Instant::now() + BETWEEN_PINGS, BETWEEN_PINGS);
        pings.set_missed_tick_behavior(MissedTickBehavior::Delay);
        let mut heard_at = Instant::now();
        loop {
            tokio::select! {
                () = self.outbox.filled() => self.send_updates().await?,
                _ = pings.tick() => {
                    (heard_at.elapsed() < MAX_SILENCE).then_some(())?;
                    self.send(Message::Ping(Default::default())).await?;
                }
                message = self.socket.recv() => {
                    heard_at = Instant::now();
                    self.receive(message?.ok()?).await?;
                }
            }
        }
    }

    async fn receive(&mut self, message: Message) -> Option<()> {
        let admitted = (self.rate.check())
            .map_err(|_| busy("too many messages on this connection"))
            .and_then(|()| self.shared.limiter.messages.admit(self.address, 1));
        if admitted.is_err() {
            sleep(PENALTY).await;
        }
        let text = match message {
            Message::Text(text) => text,
            Message::Close(_) => return None,
            _ => return Some(()),
        };
        let (id, answer) = match serde_json::from_str(&text) {
            Err(cause) => (0, Err(Problem::bad_input(cause))),
            Ok(Envelope { id, call: None, .. }) => match self.watches.remove(&id) {
                Some(_) => (id, Err(Problem::new(Code::Cancelled, "the call was cancelled"))),
                None => return Some(()),
            },
            Ok(Envelope { id, call: Some(name), with }) => {
                let with = with.map_or("null", RawValue::get);
                match admitted.and_then(|()| calls::read(&name, with)) {
                    Ok(task) => (id, self.run(id, task).await),
                    Err(problem) => (id, Err(problem)),
                }
            }
        };
        // First, so that the page has the new view by the time that its call is answered.
        self.send_updates().await?;
        match answer {
            Ok(None) => Some(()),
            Ok(Some(reply)) => self.send(format!(r#"{{"id":{id},"reply":{reply}}}"#).into()).await,
            Err(problem) => self.send(refusal(id, problem)).await,
        }
    }

    /// Gives the reply as JSON, unless the call goes on.
    async fn run(&mut self, id: u32, task: Task) -> Answer<Option<String>> {
        static LAST_KEY: AtomicU64 = AtomicU64::new(0);
        let shared = self.shared.clone();
        let limiter = &shared.limiter;
        if self.watches.contains_key(&id) {
            return Err(Problem::bad_input("each call needs an id of its own"));
        }
        match task {
            Task::Echo => {}
            Task::Change(_) => limiter.moves.admit(self.address, 1)?,
            _ => limiter.looks.admit(self.address, 1)?,
        }
        match task {
            Task::Echo => Ok(Some("null".into())),
            Task::Draw(draw) => {
                let _turn = shared.drawing.acquire().await;
                let has_site = shared.site.is_some();
                let drawn = tokio::task::spawn_blocking(move || draw(has_site)).await;
                drawn.map_err(|_| calls::fault())?.map(Some)
            }
            Task::Read(job) | Task::Change(job) => {
                let caller = Caller { address: self.address, new_games: limiter.new_games.clone() };
                self.ask(Work::Call(job, caller)).await.map(Some)
            }
            Task::Watch(_, _) if self.watches.len() >= MAX_WATCHES => {
                Err(busy(format!("a page may watch {MAX_WATCHES} things at once")))
            }
            Task::Watch(topic, secret) => {
                let key = LAST_KEY.fetch_add(1, Relaxed);
                let watch = Watch { key, topic: topic.clone(), shared: shared.clone() };
                let viewer = Viewer { key, outbox: self.outbox.clone(), player: None };
                self.ask(Work::Watch(topic, secret, viewer)).await?;
                self.watches.insert(id, watch);
                Ok(None)
            }
        }
    }

    async fn ask(&mut self, work: Work) -> Answer<String> {
        let (reply, answer) = oneshot::channel();
        self.shared.referee.send(Request::Do(work, reply)).map_err(|_| calls::fault())?;
        answer.await.map_err(|_| calls::fault())?
    }

    async fn send_updates(&mut self) -> Option<()> {
        for (key, update) in self.outbox.take() {
            let Some((&id, _)) = self.watches.iter().find(|(_, watch)| watch.key == key) else {
                continue;
            };
            let message = match update {
                Ok(Update { own, common }) => {
                    format!(r#"{{"id":{id},"update":{own}{common}}}}}"#).into()
                }
                Err(problem) => {
                    self.watches.remove(&id);
                    refusal(id, problem)
                }
            };
            self.send(message).await?;
        }
        Some(())
    }

    async fn send(&mut self, message: Message) -> Option<()> {
        timeout(self.shared.limiter.send_timeout, self.socket.send(message)).await.ok()?.ok()
    }
}

fn refusal(id: u32, problem: Problem) -> Message {
    json!({ "id": id, "problem": problem }).to_string().into()
}
