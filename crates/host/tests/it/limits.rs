//! What one client can take from the others.

use std::io::Read;
use std::net::Ipv4Addr;
use std::time::{Duration, Instant};

use narabe_host::{Cap, Limits, Rate, Rates};
use serde_json::{Value, json};

use crate::support::{Bench, DAY, PATIENCE, Page, new_game, play, refused};

/// Behind a proxy, so that a test can come from several addresses.
fn proxied(adjust: impl FnOnce(&mut Limits)) -> Bench {
    Bench::with(|settings| {
        settings.proxies = vec![Ipv4Addr::LOCALHOST.into()];
        adjust(&mut settings.limits);
    })
}

fn from(bench: &Bench, forwarded: &str) -> Result<Page, u16> {
    bench.page_with("x-forwarded-for", forwarded)
}

fn only(each: u32, all: u32) -> Rates {
    Rates { each: Rate::per_hour(1, each), all: Rate::per_hour(1, all) }
}

fn may_create(bench: &Bench, forwarded: &str) -> bool {
    let answer = from(bench, forwarded).unwrap().call("createGame", new_game("standard", "none"));
    answer.map_err(|code| assert_eq!(code, "busy")).is_ok()
}

#[test]
fn new_games_are_limited_for_each_address_and_in_all() {
    let bench = proxied(|limits| limits.new_games = only(1, 4));
    let tries = [
        ("192.0.2.1", true),
        ("192.0.2.1", false),
        ("::ffff:192.0.2.1", false),
        // Only the last was written by the proxy.
        ("192.0.2.9, 192.0.2.1", false),
        ("2001:db8:0:1::1", true),
        ("2001:db8:0:1:ffff::2", false),
        ("2001:db8:0:2::1", true),
        ("192.0.2.2", true),
        ("192.0.2.3", false),
    ];
    for (forwarded, is_admitted) in tries {
        assert_eq!(may_create(&bench, forwarded), is_admitted, "{forwarded}");
    }
}

#[test]
fn a_forwarded_address_counts_only_from_a_named_proxy() {
    let bench = Bench::with(|settings| settings.limits.new_games = only(1, 9));
    assert_eq!(["192.0.2.1", "192.0.2.2"].map(|it| may_create(&bench, it)), [true, false]);
}

#[test]
fn a_finished_or_expired_game_makes_room_for_another() {
    let bench = proxied(|limits| limits.unfinished_games = Cap { each: 1, all: 2 });
    let [mut first, _] = bench.game();
    let tries = ["127.0.0.1", "192.0.2.1", "192.0.2.2"];
    assert_eq!(tries.map(|it| may_create(&bench, it)), [false, true, false]);
    first.say("resign").unwrap();
    assert!(may_create(&bench, "127.0.0.1"));
    bench.pass(DAY + 1);
    assert_eq!(tries.map(|it| may_create(&bench, it)), [true, true, false]);
}

#[test]
fn moves_looks_and_requests_are_limited() {
    let bench = proxied(|limits| limits.moves = only(3, 9));
    let mut pages = bench.game();
    play(&mut pages, "h8");
    assert_eq!(pages[1].play("h9"), refused("busy"));
    let bench = proxied(|limits| {
        limits.looks = only(1, 9);
        limits.requests = only(1, 9);
    });
    let mut page = bench.page();
    assert!(page.call("catalogue", Value::Null).is_ok());
    assert_eq!(page.call("catalogue", Value::Null), refused("busy"));
    assert!(bench.get("/").starts_with("HTTP/1.1 429"));
}

#[test]
fn sockets_are_limited_and_a_closed_one_frees_its_place() {
    let bench = proxied(|limits| limits.sockets = Cap { each: 1, all: 2 });
    let mut first = from(&bench, "192.0.2.1").unwrap();
    assert_eq!(from(&bench, "192.0.2.1").err(), Some(429));
    let _second = from(&bench, "192.0.2.2").unwrap();
    assert_eq!(from(&bench, "192.0.2.3").err(), Some(429));
    // A message over the limit ends the connection.
    first.socket.send("x".repeat(17 << 10).into()).unwrap();
    assert!(first.socket.read().is_err());
    assert!(from(&bench, "192.0.2.1").is_ok());
}

#[test]
fn connections_that_send_nothing_count_too() {
    let bench = Bench::with(|settings| settings.limits.connections.each = 2);
    let _idle = [bench.connect(), bench.connect()];
    let start = Instant::now();
    assert_eq!(bench.connect().read(&mut [0]).unwrap(), 0);
    assert!(start.elapsed() < Duration::from_secs(9), "it was closed only as idle");
}

#[test]
fn a_flood_is_refused_and_left_unread_while_others_at_its_address_play() {
    let bench = proxied(|limits| {
        limits.socket_messages = Rate::per_hour(1, 50);
        limits.messages = only(100, 100);
    });
    let mut flooder = bench.page();
    let start = Instant::now();
    for _ in 0..1000 {
        flooder.send("ping", Value::Null);
    }
    assert!((0..50).all(|_| flooder.read().get("reply").is_some()));
    assert!((0..3).all(|_| flooder.read()["problem"]["code"] == "busy"));
    assert!(start.elapsed() >= Duration::from_millis(750));
    let mut pages = bench.game();
    play(&mut pages, "h8 h9 h10");
    assert_eq!(pages[1].moves(), "h8 h9 h10");
}

/// A game with large views, and a page that watches it eight times over and reads nothing.
fn with_a_deaf_watcher(send_timeout: Duration) -> (Bench, [Page; 2], Page) {
    let bench = proxied(|limits| {
        let plenty = Rate::per_second(1_000_000, 1_000_000);
        limits.socket_messages = plenty;
        limits.messages = Rates { each: plenty, all: plenty };
        limits.moves = limits.messages;
        limits.send_timeout = send_timeout;
    });
    let mut with = new_game("standard", "none");
    with["terms"]["size"] = json!("26");
    let pages = bench.game_of(with);
    let mut deaf = bench.page();
    for _ in 0..8 {
        deaf.watch("watchGame", json!({ "game": pages[0].id() }));
    }
    assert_eq!(deaf.call("watchGame", json!({ "game": pages[0].id() })), refused("busy"));
    (bench, pages, deaf)
}

fn change_thrice(pages: &mut [Page; 2]) {
    pages[0].play("h8").unwrap();
    pages[0].say("offer take_back").unwrap();
    pages[1].say("accept take_back").unwrap();
}

#[test]
fn a_slow_reader_holds_nobody_up_and_skips_to_the_latest_view() {
    let (_bench, mut pages, mut slow) = with_a_deaf_watcher(PATIENCE * 10);
    (0..14).for_each(|_| change_thrice(&mut pages));
    play(&mut pages, "h8");
    let stale = (0..).take_while(|_| slow.read()["update"]["game"]["version"] != 29).count();
    assert!(stale < 8 * 42, "{stale}");
}

#[test]
fn a_client_that_never_reads_is_dropped() {
    let (_bench, mut pages, _deaf) = with_a_deaf_watcher(Duration::from_millis(200));
    let start = Instant::now();
    while pages[0].game()["watchers"] != 0 {
        assert!(start.elapsed() < PATIENCE);
        change_thrice(&mut pages);
    }
}
