//! Games, from the invitation to the rematch.

use serde_json::{Value, json};

use crate::support::{Bench, DAY, new_game, play, refused};

#[test]
fn the_first_to_accept_plays_and_all_others_watch_a_whole_game() {
    let bench = Bench::new();
    let created = bench.page().call("createGame", new_game("standard", "none")).unwrap();
    let game = &created["game"];
    let mut first = bench.watch(game, &created["secret"]);
    assert_eq!(first.play("h8"), refused("not-now"));
    let join = |name| bench.page().call("joinGame", json!({ "game": game, "name": name }));
    let second = bench.watch(game, &join("t]wo").unwrap()["secret"]);
    assert_eq!(join("three"), refused("no-seat"));
    let mut watcher = bench.watch(game, &Value::Null);
    let mut pages = [first, second];
    assert_eq!(
        [&pages[0], &pages[1], &watcher].map(|it| it.view["seat"].as_u64()),
        [Some(0), Some(1), None]
    );
    play(&mut pages, "h8 a1 i8 a2 j8 a3 k8 a4 l8");
    let view = watcher.game();
    assert_eq!(view["outcome"], json!({ "how": "played", "winner": 0, "points": [1.0, 0.0] }));
    assert_eq!((&view["connected"], &view["watchers"]), (&json!([true, true]), &json!(1)));
    assert_eq!(pages[1].play("a5"), refused("game-over"));
    let sgf = watcher.sgf();
    assert!(["PB[one]", "PW[t\\]wo]", "RE[B+", "B[lh]"].iter().all(|it| sgf.contains(it)), "{sgf}");
    drop(pages);
    watcher.await_view(|view| view["game"]["connected"] == json!([false, false]));
}

#[test]
fn every_preset_and_protocol_is_stored_and_played() {
    let bench = Bench::new();
    let catalogue = bench.page().call("catalogue", Value::Null).unwrap();
    assert_eq!(catalogue["has_site"], false);
    let presets = catalogue["presets"].as_array().unwrap();
    let renju = presets.iter().find(|preset| preset["name"] == "renju").unwrap();
    let openings =
        renju["openings"].as_array().unwrap().iter().map(|it| ("renju", it.as_str().unwrap()));
    let plain = presets.iter().map(|preset| (preset["name"].as_str().unwrap(), "none"));
    for (rules, opening) in plain.chain(openings) {
        let [mut first, _] = bench.game_of(new_game(rules, opening));
        let click = first.game()["board"]["clicks"][0][0].clone();
        first.play(click.as_str().unwrap()).unwrap();
        let again = bench.watch(&first.id(), &Value::Null);
        assert_eq!(again.view["game"]["board"], first.game()["board"], "{rules} {opening}");
    }
}

#[test]
fn after_a_swap_the_result_goes_to_the_seat_and_the_names_to_the_colours() {
    let bench = Bench::new();
    let mut pages = bench.game_of(new_game("standard", "swap2"));
    play(&mut pages, "h8 h9 j10");
    assert_eq!(pages[0].play("black"), refused("not-now"));
    play(&mut pages, "black a1");
    pages[0].say("resign").unwrap();
    assert_eq!(pages[0].game()["outcome"]["winner"], 1);
    let sgf = pages[0].sgf();
    assert!(sgf.contains("PB[two]") && sgf.contains("RE[B+R"), "{sgf}");
}

#[test]
fn a_move_that_is_sent_twice_counts_once() {
    let bench = Bench::new();
    let mut pages = bench.game_of(new_game("connect4", "none"));
    let drop_in = |column| json!({ "kind": "play", "action": column });
    for _ in 0..2 {
        pages[0].act_at(json!(0), drop_in("d6")).unwrap();
    }
    pages[1].play("a1").unwrap();
    pages[0].act_at(json!(0), drop_in("d6")).unwrap();
    assert_eq!(pages[0].act_at(json!(0), drop_in("e6")), refused("stale"));
    assert_eq!(pages[0].moves(), "d1 a1");
}

#[test]
fn lag_is_not_charged_and_a_flag_falls_with_nobody_acting() {
    let bench = Bench::new();
    let mut pages = bench.game();
    bench.pass(500_000);
    play(&mut pages, "h8");
    bench.pass(10_300);
    play(&mut pages, "h9");
    assert_eq!(
        pages[0].game()["clocks"],
        json!({ "milliseconds": [60_000, 52_000], "running": 0 })
    );
    bench.pass(60_300);
    pages[1].say("offer draw").unwrap();
    bench.pass(1);
    pages[1].await_view(|view| view["game"]["outcome"]["winner"] == 1);
    assert_eq!(pages[1].game()["board"]["due"]["ending"]["reason"], "time");
    assert_eq!(pages[0].say("accept draw"), refused("game-over"));
}

#[test]
fn a_take_back_needs_consent() {
    let bench = Bench::new();
    let mut pages = bench.game();
    assert_eq!(pages[0].say("offer take_back"), refused("not-now"));
    play(&mut pages, "h8 h9 h10");
    pages[0].say("offer take_back").unwrap();
    assert_eq!(pages[1].game()["offers"]["take_back"], 0);
    pages[1].say("decline take_back").unwrap();
    assert_eq!(pages[1].say("accept take_back"), refused("not-now"));
    pages[0].say("offer take_back").unwrap();
    play(&mut pages, "a1");
    assert_eq!(pages[1].say("accept take_back"), refused("not-now"));
    pages[0].say("offer take_back").unwrap();
    pages[1].say("accept take_back").unwrap();
    // The move that was taken back, arriving again.
    pages[0].act_at(json!(2), json!({ "kind": "play", "action": "h10" })).unwrap();
    assert_eq!(pages[0].moves(), "h8 h9");
    play(&mut pages, "h10");
    assert_eq!(pages[0].moves(), "h8 h9 h10");
}

#[test]
fn a_game_is_aborted_only_before_both_have_moved() {
    let bench = Bench::new();
    let mut pages = bench.game();
    play(&mut pages, "h8");
    pages[1].say("abort").unwrap();
    bench.pass(DAY);
    assert_eq!(pages[1].play("h9"), refused("game-over"));
    let view = pages[0].game();
    assert_eq!(view["outcome"], json!({ "how": "aborted", "winner": null, "points": [0.0, 0.0] }));
    assert_eq!(view["board"]["clicks"], json!([]));
    let mut pages = bench.game();
    play(&mut pages, "h8 h9");
    assert_eq!(pages[0].say("abort"), refused("not-now"));
}

#[test]
fn a_rematch_swaps_the_seats_and_keeps_the_secrets_and_the_score() {
    let bench = Bench::new();
    let mut pages = bench.game();
    let series = pages[0].id();
    assert_eq!(pages[0].say("offer rematch"), refused("not-now"));
    pages[1].say("resign").unwrap();
    pages[1].say("offer rematch").unwrap();
    pages[0].say("decline rematch").unwrap();
    assert_eq!(pages[0].say("accept rematch"), refused("not-now"));
    pages[1].say("offer rematch").unwrap();
    pages[0].say("accept rematch").unwrap();
    assert_eq!(pages[0].say("accept rematch"), refused("not-now"));
    let next = pages[1].game()["rematch"].clone();
    let [mut one, mut two] = pages.map(|page| bench.watch(&next, &page.secret));
    assert_eq!((&one.view["seat"], &one.view["game"]["series"]), (&json!(1), &series));
    two.say("offer draw").unwrap();
    one.say("decline draw").unwrap();
    assert_eq!(one.say("accept draw"), refused("not-now"));
    one.say("offer draw").unwrap();
    two.say("accept draw").unwrap();
    let view = one.game();
    assert_eq!((&view["names"], &view["score"]), (&json!(["two", "one"]), &json!([0.5, 1.5])));
}

#[test]
fn an_invitation_expires_in_a_day_and_an_idle_game_in_a_week() {
    let bench = Bench::new();
    let created = bench.page().call("createGame", new_game("standard", "none")).unwrap();
    let mut waiting = bench.watch(&created["game"], &created["secret"]);
    let [mut idle, _] = bench.game();
    bench.pass(DAY + 1);
    assert_eq!(waiting.read()["problem"]["code"], "missing");
    assert_eq!(idle.game()["outcome"], Value::Null);
    bench.pass(6 * DAY);
    idle.await_view(|view| view["game"]["outcome"]["how"] == "abandoned");
}

#[test]
fn bad_input_is_refused_and_the_socket_goes_on() {
    let bench = Bench::new();
    let mut page = bench.page();
    let flaws = [
        ("name", json!(" \n")),
        ("name", json!("x".repeat(41))),
        ("seat", json!(2)),
        ("clock", json!({ "seconds": 0, "increment": 1 })),
        ("clock", json!({ "seconds": 60, "increment": u32::MAX })),
        ("terms", json!({ "rules": "standard", "size": "99", "opening": "none" })),
        ("terms", json!(7)),
    ];
    for (field, value) in flaws {
        let mut with = new_game("standard", "none");
        with[field] = value;
        assert_eq!(page.call("createGame", with), refused("bad-input"), "{field}");
    }
    page.socket.send("{".into()).unwrap();
    assert_eq!(page.read()["problem"]["code"], "bad-input");
    assert_eq!(page.call("watchGame", json!({ "game": "none" })), refused("missing"));
    let mut with = new_game("standard", "none");
    with["name"] = json!(" <b>a\u{202e}\n b ");
    let game = page.call("createGame", with).unwrap()["game"].clone();
    assert_eq!(bench.watch(&game, &Value::Null).game()["names"], json!(["<b>a b", null]));
}

#[test]
fn a_game_is_stepped_through_and_a_watch_is_cancelled() {
    let bench = Bench::new();
    let mut pages = bench.game();
    play(&mut pages, "h8");
    let before = pages[0].game()["board"]["position"].clone();
    play(&mut pages, "h9");
    let board = pages[0].call("look", json!({ "position": before, "action": "h9" })).unwrap();
    assert_eq!(&board, &pages[0].game()["board"]);
    pages[0].socket.send(r#"{"id":1}"#.into()).unwrap();
    assert_eq!(pages[0].read()["problem"]["code"], "cancelled");
    pages[1].await_view(|view| view["game"]["connected"] == json!([false, true]));
}
