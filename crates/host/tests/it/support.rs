//! A host, and pages that speak to it.

use std::io::{Read, Write};
use std::net::{Ipv4Addr, TcpStream};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::SeqCst};
use std::time::Duration;

use narabe_host::{Host, Settings};
use serde_json::{Value, json};
use tempfile::TempDir;
use tokio_tungstenite::tungstenite::client::IntoClientRequest;
use tokio_tungstenite::tungstenite::{self, Error, HandshakeError, WebSocket};

/// Only a test that fails waits so long.
pub const PATIENCE: Duration = Duration::from_secs(20);
pub const DAY: u64 = 24 * 3600 * 1000;

pub struct Bench {
    pub host: Option<Host>,
    pub settings: Settings,
    milliseconds: Arc<AtomicU64>,
    _folder: TempDir,
}

impl Bench {
    pub fn new() -> Bench {
        Bench::with(|_| {})
    }

    pub fn with(adjust: impl FnOnce(&mut Settings)) -> Bench {
        let folder = tempfile::tempdir().unwrap();
        let milliseconds = Arc::new(AtomicU64::new(0));
        let mut settings =
            Settings::new((Ipv4Addr::LOCALHOST, 0).into(), folder.path().join("data"));
        let time = milliseconds.clone();
        settings.clock = Arc::new(move || Duration::from_millis(time.load(SeqCst)));
        adjust(&mut settings);
        let host = Some(Host::start(settings.clone()).unwrap());
        Bench { host, settings, milliseconds, _folder: folder }
    }

    pub fn pass(&self, milliseconds: u64) {
        self.milliseconds.fetch_add(milliseconds, SeqCst);
    }

    /// A host writes nothing as it stops, so this leaves what a kill would.
    pub fn restart_after(&mut self, milliseconds: u64) {
        self.host = None;
        self.pass(milliseconds);
        self.host = Some(Host::start(self.settings.clone()).unwrap());
    }

    pub fn address(&self) -> String {
        self.host.as_ref().unwrap().address().to_string()
    }

    pub fn connect(&self) -> TcpStream {
        let stream = TcpStream::connect(self.address()).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        stream.set_nodelay(true).unwrap();
        stream
    }

    /// The whole response.
    pub fn get(&self, path: &str) -> String {
        let mut stream = self.connect();
        write!(stream, "GET {path} HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n")
            .unwrap();
        let mut response = String::new();
        stream.read_to_string(&mut response).unwrap();
        response
    }

    /// The error is the status of the refusal.
    pub fn page_with(&self, header: &'static str, value: &str) -> Result<Page, u16> {
        let mut request = format!("ws://{}/socket", self.address()).into_client_request().unwrap();
        request.headers_mut().insert(header, value.parse().unwrap());
        match tungstenite::client(request, self.connect()) {
            Ok((socket, _)) => {
                Ok(Page { socket, last_id: 0, view: Value::Null, secret: Value::Null })
            }
            Err(HandshakeError::Failure(Error::Http(response))) => Err(response.status().as_u16()),
            Err(other) => panic!("{other}"),
        }
    }

    pub fn page(&self) -> Page {
        self.page_with("origin", &format!("http://{}", self.address())).unwrap()
    }

    pub fn watch(&self, game: &Value, secret: &Value) -> Page {
        let mut page = self.page();
        page.secret = secret.clone();
        page.watch("watchGame", json!({ "game": game, "secret": secret }));
        page
    }

    /// Both seats' pages, of a game with a minute each and 2 s a turn.
    pub fn game(&self) -> [Page; 2] {
        self.game_of(new_game("standard", "none"))
    }

    pub fn game_of(&self, new_game: Value) -> [Page; 2] {
        let mut page = self.page();
        let created = page.call("createGame", new_game).unwrap();
        let game = &created["game"];
        let joined = page.call("joinGame", json!({ "game": game, "name": "two" })).unwrap();
        [&created, &joined].map(|own| self.watch(game, &own["secret"]))
    }
}

pub fn new_game(rules: &str, opening: &str) -> Value {
    json!({
        "terms": { "rules": rules, "size": "", "opening": opening },
        "clock": { "seconds": 60, "increment": 2 },
        "name": "one",
        "seat": 0,
    })
}

pub struct Page {
    pub socket: WebSocket<TcpStream>,
    last_id: u32,
    /// The last update that was read.
    pub view: Value,
    pub secret: Value,
}

/// The error is the problem's code.
pub type Answer = Result<Value, String>;

impl Page {
    pub fn send(&mut self, name: &str, with: Value) -> u32 {
        self.last_id += 1;
        let message = json!({ "id": self.last_id, "call": name, "with": with });
        self.socket.send(message.to_string().into()).unwrap();
        self.last_id
    }

    pub fn read(&mut self) -> Value {
        loop {
            if let tungstenite::Message::Text(text) = self.socket.read().unwrap() {
                let message: Value = serde_json::from_str(&text).unwrap();
                if let Some(update) = message.get("update") {
                    self.view = update.clone();
                }
                return message;
            }
        }
    }

    /// The reply, the problem or the first update.
    pub fn call(&mut self, name: &str, with: Value) -> Answer {
        let id = self.send(name, with);
        let message = std::iter::repeat_with(|| self.read()).find(|it| it["id"] == id).unwrap();
        match message["problem"]["code"].as_str() {
            Some(code) => Err(code.into()),
            None => Ok(message["reply"].clone()),
        }
    }

    pub fn watch(&mut self, name: &str, with: Value) {
        self.call(name, with).unwrap();
    }

    /// The view, with every change that any page has had a reply to.
    pub fn latest(&mut self) -> &Value {
        self.call("ping", Value::Null).unwrap();
        &self.view
    }

    pub fn game(&mut self) -> &Value {
        &self.latest()["game"]
    }

    pub fn id(&self) -> Value {
        self.view["game"]["id"].clone()
    }

    pub fn await_view(&mut self, is_wanted: impl Fn(&Value) -> bool) {
        while !is_wanted(&self.view) {
            self.read();
        }
    }

    pub fn act_at(&mut self, version: Value, command: Value) -> Answer {
        let act = json!({ "game": self.id(), "secret": self.secret, "version": version, "command": command });
        self.call("act", act)
    }

    pub fn act(&mut self, command: Value) -> Answer {
        let version = self.game()["version"].clone();
        self.act_at(version, command)
    }

    pub fn play(&mut self, action: &str) -> Answer {
        self.act(json!({ "kind": "play", "action": action }))
    }

    /// Such as `resign`, or `offer draw`.
    pub fn say(&mut self, words: &str) -> Answer {
        let (kind, what) = words.split_once(' ').unwrap_or((words, ""));
        self.act(json!({ "kind": kind, "what": what }))
    }

    pub fn moves(&mut self) -> String {
        self.game()["board"]["position"]["moves"].as_str().unwrap().into()
    }

    pub fn sgf(&mut self) -> String {
        self.call("sgf", json!({ "game": self.id() })).unwrap()["text"].as_str().unwrap().into()
    }
}

/// Each action by whoever must act.
pub fn play(pages: &mut [Page; 2], actions: &str) {
    for action in actions.split(' ') {
        let actor = pages[0].game()["board"]["actor"].as_u64().unwrap();
        pages[actor as usize].play(action).unwrap();
    }
}

pub fn refused(code: &str) -> Answer {
    Err(code.into())
}
