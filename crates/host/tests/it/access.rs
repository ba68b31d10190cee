//! Nobody acts for another.

use serde_json::{Value, json};

use crate::support::{Bench, play, refused};

#[test]
fn a_watcher_and_a_seat_of_another_game_can_do_nothing() {
    let bench = Bench::new();
    let mut pages = bench.game();
    let [other, _] = bench.game();
    play(&mut pages, "h8");
    pages[0].say("offer draw").unwrap();
    pages[0].say("offer take_back").unwrap();
    let game = pages[0].id();
    for secret in [json!(""), game.clone(), other.secret.clone()] {
        let mut stranger = bench.watch(&game, &secret);
        assert_eq!(stranger.view["seat"], Value::Null);
        assert_eq!(stranger.play("h9"), refused("not-yours"));
        for words in
            ["resign", "abort", "accept draw", "accept take_back", "decline draw", "offer rematch"]
        {
            assert_eq!(stranger.say(words), refused("not-yours"), "{words}");
        }
    }
    assert_eq!(bench.watch(&game, &Value::Null).say("resign"), refused("bad-input"));
    assert_eq!(pages[0].moves(), "h8");
    assert_eq!(pages[0].game()["offers"], json!({ "draw": 0, "take_back": 0, "rematch": null }));
}

#[test]
fn a_seat_cannot_move_accept_or_resign_for_the_other() {
    let bench = Bench::new();
    let mut pages = bench.game();
    assert_eq!(pages[1].play("h8"), refused("not-now"));
    play(&mut pages, "h8");
    for what in ["draw", "take_back"] {
        for _ in 0..2 {
            pages[0].say(&format!("offer {what}")).unwrap();
        }
        assert_eq!(pages[0].say(&format!("accept {what}")), refused("not-now"));
    }
    pages[0].act(json!({ "kind": "resign", "seat": 1 })).unwrap();
    assert_eq!(pages[0].game()["outcome"]["winner"], 1);
    pages[0].say("offer rematch").unwrap();
    assert_eq!(pages[0].say("accept rematch"), refused("not-now"));
}

#[test]
fn a_foreign_origin_gets_no_socket() {
    let bench = Bench::new();
    let own = bench.address();
    let foreign =
        ["https://example.org", "null", "http://127.0.0.1:1", &format!("http://{own}.example.org")];
    for origin in foreign {
        assert_eq!(bench.page_with("origin", origin).err(), Some(403), "{origin}");
    }
    assert!(bench.page_with("origin", &format!("https://{own}")).is_ok());
}

#[test]
fn a_seat_moves_by_a_code_that_works_once_and_the_old_device_loses_it() {
    let bench = Bench::new();
    let [mut old, _] = bench.game();
    let secret = json!({ "secret": old.secret });
    let mut new = bench.page();
    let expired = old.call("moveSeat", secret.clone()).unwrap();
    bench.pass(600_001);
    assert_eq!(new.call("claimSeat", expired), refused("missing"));
    let code = old.call("moveSeat", secret.clone()).unwrap();
    assert_eq!(old.latest()["seat"], 0);
    let claimed = new.call("claimSeat", code.clone()).unwrap();
    assert_eq!(new.call("claimSeat", code), refused("missing"));
    assert_eq!(old.latest()["seat"], Value::Null);
    assert_eq!(old.play("h8"), refused("not-yours"));
    assert_eq!(old.call("moveSeat", secret), refused("not-yours"));
    bench.watch(&old.id(), &claimed["secret"]).play("h8").unwrap();
}

#[test]
fn with_a_secret_of_its_own_making_a_page_can_ask_again() {
    let bench = Bench::new();
    let mut page = bench.page();
    let created = page.call("createGame", crate::support::new_game("standard", "none")).unwrap();
    let game = &created["game"];
    let [first, second] = ["a", "b"].map(|letter| json!(letter.repeat(32)));
    let mut join = |name, secret: &Value| {
        page.call("joinGame", json!({ "game": game, "name": name, "secret": secret }))
    };
    assert_eq!(join("two", &json!("short")), refused("bad-input"));
    assert_eq!(join("\u{200b}", &first), refused("bad-input"));
    for _ in 0..2 {
        assert_eq!(join("two", &first).unwrap()["secret"], first);
    }
    assert_eq!(join("three", &second), refused("no-seat"));
    let code = &page.call("moveSeat", json!({ "secret": first })).unwrap()["code"];
    for _ in 0..2 {
        page.call("claimSeat", json!({ "code": code, "secret": second })).unwrap();
    }
    let seats = [first, second].map(|secret| bench.watch(game, &secret).latest()["seat"].clone());
    assert_eq!(seats, [Value::Null, json!(1)]);
}

#[test]
fn a_seat_makes_only_so_many_offers_in_one_position() {
    let bench = Bench::new();
    let mut pages = bench.game();
    play(&mut pages, "h8");
    for _ in 0..6 {
        pages[0].say("offer draw").unwrap();
        pages[1].say("decline draw").unwrap();
    }
    assert_eq!(pages[0].say("offer draw"), refused("not-now"));
    play(&mut pages, "h9");
    pages[0].say("offer draw").unwrap();
}

#[test]
fn no_secret_is_shown_or_stored() {
    let bench = Bench::new();
    let mut pages = bench.game();
    let code = pages[0].call("moveSeat", json!({ "secret": pages[0].secret })).unwrap();
    let mut seen = pages[0].latest().to_string() + &pages[0].sgf();
    for file in ["host.db", "host.db-wal"] {
        seen += &String::from_utf8_lossy(&std::fs::read(bench.settings.data.join(file)).unwrap());
    }
    assert!(seen.contains(r#""name":"two""#));
    for secret in [&pages[0].secret, &pages[1].secret, &code["code"]] {
        let secret = secret.as_str().unwrap();
        assert!(secret.len() == 32 && !seen.contains(secret));
    }
}

#[test]
fn the_library_and_the_engine_are_not_there() {
    let bench = Bench::new();
    for name in ["shelf", "search", "upload", "download", "study", "hint", "analyse", "solve"] {
        assert_eq!(bench.page().call(name, Value::Null), refused("bad-input"));
    }
    for path in ["/app.js", "/app/", "/host.db"] {
        assert!(bench.get(path).starts_with("HTTP/1.1 404"), "{path}");
    }
    let page = bench.get("/");
    assert!(page.contains("host.js") && page.contains(narabe_page::POLICY), "{page}");
}

#[test]
fn the_site_is_served_under_its_own_policy_and_nothing_beside_it() {
    let bench = Bench::with(|settings| {
        let site = settings.data.with_file_name("site");
        std::fs::create_dir(&site).unwrap();
        std::fs::write(site.join("index.html"), "the app").unwrap();
        std::fs::write(site.join("engine.wasm"), "").unwrap();
        settings.site = Some(site);
    });
    let index = bench.get("/app/");
    for part in [
        "the app",
        "script-src 'self' 'wasm-unsafe-eval';",
        "connect-src 'self' blob:;",
        "worker-src 'self'",
    ] {
        assert!(index.contains(part), "{index}");
    }
    assert!(bench.get("/app/engine.wasm").contains("application/wasm"));
    assert!(bench.get("/app").contains("location: /app/"));
    assert!(!bench.get("/").contains("wasm-unsafe-eval"));
    for path in ["/app/../data/host.db", "/app/%2e%2e/data/host.db"] {
        assert!(bench.get(path).starts_with("HTTP/1.1 404"), "{path}");
    }
    assert_eq!(bench.page().call("catalogue", Value::Null).unwrap()["has_site"], true);
}
