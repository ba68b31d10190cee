//! The clients of the load test. They parse no view, so as to leave the processor to the host.

use std::net::{Ipv4Addr, SocketAddr};
use std::time::Duration;

use futures_util::{SinkExt, StreamExt};
use serde_json::{Value, json};
use tokio::net::{TcpSocket, TcpStream};
use tokio::sync::mpsc::UnboundedReceiver;
use tokio::time::{Instant, sleep_until};
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use tokio_tungstenite::tungstenite::{Message, Utf8Bytes};
use tokio_tungstenite::{WebSocketStream, client_async_with_config};

use crate::{BETWEEN_MOVES, Outcome};

const FLOODER: Ipv4Addr = Ipv4Addr::new(127, 2, 0, 1);
const DEAF: Ipv4Addr = Ipv4Addr::new(127, 2, 0, 2);
const FIRST_TABLE: Ipv4Addr = Ipv4Addr::new(127, 1, 0, 1);
const WATCH_ID: u32 = 1;
const CALL_ID: u32 = 2;

pub struct Page(WebSocketStream<TcpStream>);

fn message(id: u32, call: &str, with: Value) -> Message {
    json!({ "id": id, "call": call, "with": with }).to_string().into()
}

impl Page {
    async fn open(host: SocketAddr, from: Ipv4Addr) -> Outcome<Page> {
        let socket = TcpSocket::new_v4()?;
        socket.bind((from, 0).into())?;
        let stream = socket.connect(host).await?;
        stream.set_nodelay(true)?;
        let config = WebSocketConfig::default().read_buffer_size(16 << 10);
        let url = format!("ws://{host}/socket");
        Ok(Page(client_async_with_config(url, stream, Some(config)).await?.0))
    }

    /// Reads up to a message whose start holds a text.
    async fn expect(&mut self, wanted: &str) -> Outcome<Utf8Bytes> {
        loop {
            let Message::Text(text) = self.0.next().await.ok_or("closed")?? else { continue };
            let start = text.get(..160).unwrap_or(&text);
            if start.contains(r#""problem":"#) {
                return Err(text.as_str().into());
            } else if start.contains(wanted) {
                return Ok(text);
            }
        }
    }

    async fn call(&mut self, call: &str, with: Value) -> Outcome<Value> {
        self.0.send(message(CALL_ID, call, with)).await?;
        Ok(serde_json::from_str::<Value>(&self.expect(r#""reply":"#).await?)?["reply"].take())
    }
}

pub struct Table {
    pub id: Value,
    /// Each with its secret.
    seats: [(Page, Value); 2],
}

impl Table {
    pub async fn open(host: SocketAddr, number: u32) -> Outcome<Table> {
        let from = Ipv4Addr::from_bits(FIRST_TABLE.to_bits() + number);
        let mut first = Page::open(host, from).await?;
        let mut second = Page::open(host, from).await?;
        let terms = json!({ "rules": "standard", "size": "", "opening": "none" });
        let clock = json!({ "seconds": 300, "increment": 2 });
        let with = json!({ "terms": terms, "clock": clock, "name": "one", "seat": 0 });
        let mut created = first.call("createGame", with).await?;
        let id = created["game"].take();
        let mut joined = second.call("joinGame", json!({ "game": id, "name": "two" })).await?;
        let mut seats = [(first, created["secret"].take()), (second, joined["secret"].take())];
        for (page, secret) in &mut seats {
            let with = json!({ "game": id, "secret": secret });
            page.0.send(message(WATCH_ID, "watchGame", with)).await?;
            page.expect(r#""update":"#).await?;
        }
        Ok(Table { id, seats })
    }

    /// Gives how long each move took to reach the opponent, counted from when it was due, so that
    /// a stall counts against the moves that it delays.
    pub async fn play(mut self, start: Instant, moves: u32) -> Outcome<(Vec<Duration>, Table)> {
        let mut latencies = vec![];
        for version in 0..moves {
            let [(mover, secret), (opponent, _)] = &mut self.seats;
            // Along the rows, which makes no five before the fifth row.
            let point = format!("{}{}", char::from(b'a' + (version % 15) as u8), 6 + version / 15);
            let command = json!({ "kind": "play", "action": point });
            let with = json!({ "game": self.id, "secret": secret, "version": version, "command": command });
            let due = start + BETWEEN_MOVES * version;
            sleep_until(due).await;
            mover.0.send(message(CALL_ID, "act", with)).await?;
            opponent.expect(&format!(r#""version":{},"#, version + 1)).await?;
            latencies.push(due.elapsed());
            mover.expect(r#""reply":"#).await?;
            self.seats.reverse();
        }
        Ok((latencies, self))
    }
}

/// Sends calls for the referee as fast as they are taken, and gives how many were sent and answered.
pub async fn flood(host: SocketAddr, end: Instant) -> Outcome<(u64, u64)> {
    let (mut sink, mut stream) = Page::open(host, FLOODER).await?.0.split();
    let with =
        json!({ "game": "none", "secret": "none", "version": 0, "command": { "kind": "resign" } });
    let call = message(CALL_ID, "act", with);
    let mut sent = 0;
    let mut answered = 0;
    let send = async {
        while sink.send(call.clone()).await.is_ok() {
            sent += 1;
            tokio::task::yield_now().await;
        }
    };
    let read = async {
        while let Some(Ok(message)) = stream.next().await {
            answered += u64::from(message.is_text());
        }
    };
    tokio::select! { () = send => {}, () = read => {}, () = sleep_until(end) => {} }
    Ok((sent, answered))
}

/// Watches as many games as a page may.
pub async fn watch_without_reading(
    host: SocketAddr,
    mut games: UnboundedReceiver<Value>,
) -> Outcome<Page> {
    let mut page = Page::open(host, DEAF).await?;
    for (id, game) in (1..=8).zip(std::iter::from_fn(|| games.try_recv().ok())) {
        page.0.send(message(id, "watchGame", json!({ "game": game }))).await?;
    }
    Ok(page)
}
