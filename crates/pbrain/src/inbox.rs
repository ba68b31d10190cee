//! Reads requests on a thread of their own, so that they can interrupt a search.

use std::collections::VecDeque;
use std::io::{self, BufRead};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use narabe_protocol::{BadRequest, Info, MAX_LINE_BYTES, Request, RequestReader};

/// Reading pauses while so many requests wait.
const MAX_WAITING: usize = 1 << 16;

pub(crate) struct Received {
    pub(crate) request: Result<Request, BadRequest>,
    pub(crate) arrived: Instant,
}

/// What the engine is busy with.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Activity {
    #[default]
    Thinking,
    Pondering,
}

#[derive(Default)]
pub(crate) struct Inbox {
    state: Mutex<State>,
    changed: Condvar,
    stop: AtomicBool,
}

#[derive(Default)]
struct State {
    queue: VecDeque<Received>,
    is_closed: bool,
    activity: Activity,
    /// When the current request arrived, and when `END` did.
    current: Option<Instant>,
    end: Option<Instant>,
}

impl State {
    fn should_stop(&self) -> bool {
        if self.activity == Activity::Pondering {
            return self.is_closed || !self.queue.is_empty();
        }
        // A "move now" that follows another request for a move is meant for that one.
        let mut requests =
            (self.queue.iter().filter_map(|received| received.request.as_ref().ok()))
                .take_while(|request| !request.starts_search());
        let move_now = [Request::Stop, Request::Info(Info::TimeoutTurn(Duration::ZERO))];
        self.has_ended() || requests.any(|request| move_now.contains(request))
    }

    fn has_ended(&self) -> bool {
        self.end.is_some_and(|end| Some(end) > self.current)
    }
}

impl Inbox {
    pub(crate) fn open() -> Arc<Inbox> {
        let inbox = Arc::new(Inbox::default());
        let reader = inbox.clone();
        std::thread::spawn(move || reader.read(io::stdin().lock()));
        inbox
    }

    /// Waits for the next request; none once the input is closed.
    pub(crate) fn next(&self) -> Option<Received> {
        let mut state = self.wait_while(|state| state.queue.is_empty() && !state.is_closed);
        let received = state.queue.pop_front()?;
        state.current = Some(received.arrived);
        self.changed.notify_all();
        Some(received)
    }

    /// The flag that tells this work to stop.
    pub(crate) fn start(&self, activity: Activity) -> &AtomicBool {
        let mut state = self.lock();
        state.activity = activity;
        self.stop.store(state.should_stop(), Relaxed);
        &self.stop
    }

    /// Whether `END` came after the current request, which then gets no answer.
    pub(crate) fn has_ended(&self) -> bool {
        self.lock().has_ended()
    }

    /// Whether `END` came together with it, as from a script, which wants its answers first.
    pub(crate) fn is_ending(&self) -> bool {
        self.lock().end.is_some()
    }

    fn read(&self, mut input: impl BufRead) {
        let mut reader = RequestReader::default();
        let mut line = Vec::new();
        loop {
            let chunk = match input.fill_buf() {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                chunk => chunk.unwrap_or_default(),
            };
            let arrived = Instant::now();
            let length = chunk.len();
            let mut state = self.wait_while(|state| state.queue.len() >= MAX_WAITING);
            // The end of the input also ends its last line.
            for &byte in if length == 0 { b"\n" } else { chunk } {
                if byte == b'\n' || byte == b'\r' {
                    let request = reader.read(&String::from_utf8_lossy(&line));
                    if request == Some(Ok(Request::End)) {
                        state.end.get_or_insert(arrived);
                    }
                    state.queue.extend(request.map(|request| Received { request, arrived }));
                    line.clear();
                } else if line.len() <= MAX_LINE_BYTES {
                    line.push(byte);
                }
            }
            state.is_closed = length == 0;
            self.stop.fetch_or(state.should_stop(), Relaxed);
            self.changed.notify_all();
            if state.is_closed {
                return;
            }
            input.consume(length);
        }
    }

    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn wait_while(&self, condition: impl FnMut(&mut State) -> bool) -> MutexGuard<'_, State> {
        self.changed.wait_while(self.lock(), condition).unwrap_or_else(PoisonError::into_inner)
    }
}
