use std::sync::atomic::Ordering::Relaxed;

use narabe_app::{Code, Event};
use serde_json::{Value, json};

use crate::bench::{Bench, THINKING, each, moves, standard, terms};

/// With a minute each, and 5 s for each turn.
fn start(bench: &Bench, level: Option<u8>, engine_begins: bool) -> Value {
    let game = json!({
        "terms": terms("standard", "none"), "level": level, "engine_begins": engine_begins,
        "clock": { "seconds": 60, "increment": 5 }, "names": ["ann", "bob"]
    });
    bench.call("newGame", game)
}

fn clocks(view: &Value) -> (Value, Value) {
    (view["clocks"]["milliseconds"].clone(), view["clocks"]["running"].clone())
}

fn ending(view: &Value) -> &Value {
    &view["board"]["due"]["ending"]
}

fn stones(view: &Value) -> usize {
    view["board"]["stones"].as_array().unwrap().len()
}

#[test]
fn the_engine_moves_unasked_on_its_own_clock_and_the_tabs_hear_of_it() {
    let bench = Bench::new();
    let view = bench.commands(&start(&bench, Some(3), false), "h8");
    assert_eq!(bench.command(&view, "h9"), Err(Code::NotNow));
    bench.take_events();
    assert_eq!(bench.run_jobs(), 1);
    assert_eq!(bench.take_events(), [Event::Changed { id: 1, version: 2 }]);
    bench.wait(3000);
    let view = bench.game(&view["id"]);
    assert_eq!(stones(&view), 2);
    assert_eq!(clocks(&view), (json!([57_000, 65_000 - THINKING]), json!(0)));
}

#[test]
fn one_seed_gives_one_game() {
    let games = [(); 2].map(|()| {
        let bench = Bench::new();
        let id = &start(&bench, Some(1), true)["id"];
        for point in ["a1", "a15", "o1"] {
            bench.run_jobs();
            bench.commands(&bench.game(id), point);
        }
        moves(&bench.game(id)).to_owned()
    });
    assert_eq!((&games[0], games[0].split(' ').count()), (&games[1], 6));
}

#[test]
fn the_engines_move_is_tried_again_until_a_job_can_start_and_the_wait_is_free() {
    let bench = Bench::new();
    bench.fake.is_busy.store(true, Relaxed);
    let view = bench.commands(&start(&bench, Some(3), false), "h8");
    bench.wait(90_000);
    bench.fake.is_busy.store(false, Relaxed);
    bench.wait(1000);
    assert_eq!(bench.run_jobs(), 1);
    let view = bench.game(&view["id"]);
    assert_eq!((stones(&view), clocks(&view).0), (2, json!([60_000, 64_900 - THINKING])));
}

#[test]
fn the_engines_move_waits_while_eight_searches_run() {
    /// Each analysis starts the next from its first update, so all are running at the innermost.
    fn crowd(bench: &Bench, left: usize, innermost: &(dyn Fn() + Sync)) {
        let with = json!({ "position": standard("h8 h9"), "lines": 1, "only": [], "distinct": false, "nodes": 300 });
        let once = std::sync::Once::new();
        let nested = || if left == 1 { innermost() } else { crowd(bench, left - 1, innermost) };
        let is_wanted = |_| {
            once.call_once(|| std::thread::scope(|scope| _ = scope.spawn(nested)));
            false
        };
        bench.watch("analyse", with, is_wanted).unwrap();
    }
    let bench = Bench::new();
    let view = bench.commands(&start(&bench, Some(3), false), "h8");
    crowd(&bench, 8, &|| {
        assert_eq!(bench.attempt("hint", json!({ "position": standard("h8") })), Err(Code::Busy));
        assert_eq!(bench.run_jobs(), 1);
    });
    assert_eq!(stones(&bench.game(&view["id"])), 1);
    bench.wait(1000);
    bench.run_jobs();
    assert_eq!(stones(&bench.game(&view["id"])), 2);
}

#[test]
fn a_move_that_was_thought_for_a_position_taken_back_is_not_played() {
    let bench = Bench::new();
    let view = bench.commands(&start(&bench, Some(3), false), "h8 undo a1");
    assert_eq!(bench.run_jobs(), 2);
    let view = bench.game(&view["id"]);
    assert!(stones(&view) == 2 && moves(&view).starts_with("a1 "));
}

#[test]
fn a_flag_falls_unwatched_and_its_take_back_leaves_the_moves_and_the_database() {
    let bench = Bench::new();
    let view = bench.commands(&start(&bench, None, false), "h8 h9");
    bench.wait(60_000);
    assert!(bench.results().is_empty());
    bench.wait(100);
    assert_eq!(bench.results(), ["white-wins"]);
    assert_eq!(bench.command(&view, "i8"), Err(Code::Stale));
    let view = bench.game(&view["id"]);
    assert_eq!(ending(&view), &json!({ "winner": "white", "reason": "time" }));
    let view = bench.commands(&view, "undo");
    assert_eq!((moves(&view), clocks(&view)), ("h8 h9", (json!([15_000, 65_000]), json!(0))));
    assert!(bench.results().is_empty());
}

#[test]
fn a_result_is_in_the_database_for_as_long_as_it_stands() {
    let bench = Bench::new();
    let games_after_h8 =
        || bench.call("explore", json!({ "position": standard("h8") }))["games"].clone();
    let view = bench.commands(&start(&bench, None, false), "h8 a1 i8 a2 j8 a3 k8 a4 l8");
    assert_eq!((bench.results(), games_after_h8()), (vec![json!("black-wins")], json!(1)));
    let view = bench.commands(&view, "undo");
    assert_eq!((bench.results(), games_after_h8()), (vec![], json!(0)));
    let view = bench.commands(&view, "resign");
    assert_eq!(bench.results(), ["white-wins"]);
    let view = bench.commands(&view, "undo");
    assert_eq!((stones(&view), ending(&view)), (8, &Value::Null));
    let view = bench.commands(&view, "undo redo draw draw");
    assert_eq!((stones(&view), &ending(&view)["reason"]), (8, &json!("agreement")));
    assert_eq!(bench.results(), ["draw"]);
}

#[test]
fn undo_and_a_reload_stop_no_clock() {
    let bench = Bench::new();
    let view = bench.commands(&start(&bench, None, false), "h8 h9");
    bench.wait(10_000);
    let view = bench.commands(&view, "undo");
    for _ in 0..20 {
        bench.wait(1000);
        bench.game(&view["id"]);
    }
    let view = bench.commands(&view, "redo");
    assert_eq!(clocks(&view), (json!([50_000, 45_000]), json!(0)));
}

#[test]
fn a_restart_gives_no_time_back_and_clocks_stand_while_nothing_runs() {
    let mut bench = Bench::new();
    let view = bench.commands(&start(&bench, None, false), "h8");
    bench.wait(30_500);
    bench.restart(86_400_000);
    bench.wait(100_000);
    // The lease, which was renewed at 30 s, had 2 s to run.
    assert_eq!(clocks(&bench.game(&view["id"])), (json!([60_000, 28_000]), json!(1)));
    bench.wait(1000);
    bench.restart(300);
    assert_eq!(clocks(&bench.game(&view["id"])).0, json!([60_000, 26_700]));
}

#[test]
fn a_move_that_the_engine_owes_is_made_after_a_restart() {
    let mut bench = Bench::new();
    let view = bench.commands(&start(&bench, Some(3), false), "h8");
    bench.restart(10_000);
    bench.wait(100);
    assert_eq!(bench.run_jobs(), 1);
    bench.wait(100_000);
    let view = bench.game(&view["id"]);
    assert_eq!((stones(&view), &clocks(&view).0[0]), (2, &json!(60_000)));
}

#[test]
fn a_tab_that_is_behind_changes_nothing() {
    let bench = Bench::new();
    let behind = bench.commands(&start(&bench, None, false), "h8");
    bench.commands(&behind, "resign undo");
    for word in ["h9", "undo", "redo", "resign", "draw"] {
        assert_eq!(bench.command(&behind, word), Err(Code::Stale));
    }
    assert_eq!(moves(&bench.game(&behind["id"])), "h8");
}

#[test]
fn the_names_follow_a_swap_into_the_database() {
    let bench = Bench::new();
    let game = json!({
        "terms": terms("standard", "swap2"), "level": null, "engine_begins": false,
        "clock": null, "names": ["ann", "bob"]
    });
    bench.commands(&bench.call("newGame", game), "h8 h9 j10 black resign");
    let latest = &bench.call("explore", json!({ "position": standard("h8") }))["latest"][0];
    assert_eq!(
        (&latest["players"], &latest["result"]),
        (&json!(["bob", "ann"]), &json!("black-wins"))
    );
    assert_eq!(latest["date"], "2026-01-01");
}

#[test]
fn a_removed_game_stops_its_engine() {
    let bench = Bench::new();
    let view = bench.commands(&start(&bench, Some(3), false), "h8");
    bench.call("remove", json!({ "own": [view["id"]], "games": [] }));
    assert_eq!(bench.take_events().last(), Some(&Event::Removed { id: 1 }));
    bench.run_jobs();
    bench.wait(5000);
    assert_eq!((bench.run_jobs(), bench.command(&view, "undo")), (0, Err(Code::Missing)));
}

#[test]
fn bad_terms_and_bad_moves_are_refused_by_their_kind() {
    let bench = Bench::new();
    let game = |rules, level, seconds| {
        json!({
            "terms": terms(rules, "none"), "level": level, "engine_begins": false,
            "clock": { "seconds": seconds, "increment": 0 }, "names": ["", ""]
        })
    };
    for bad in [game("chess", 1, 1), game("renju", 9, 1), game("renju", 1, 0)] {
        assert_eq!(bench.attempt("newGame", bad), Err(Code::BadInput));
    }
    let view = bench.commands(&start(&bench, None, false), "h8");
    for (word, code) in [("h8", Code::Taken), ("?", Code::BadInput), ("redo", Code::NotNow)] {
        assert_eq!(bench.command(&view, word), Err(code));
    }
    assert_eq!(bench.command(&bench.commands(&view, "resign"), "h9"), Err(Code::GameOver));
}

#[test]
fn the_game_under_way_is_the_latest_that_is_not_over() {
    let bench = Bench::new();
    let under_way = || bench.call("gameUnderWay", Value::Null);
    assert_eq!(under_way(), Value::Null);
    let view = bench.commands(&start(&bench, None, false), "h8");
    bench
        .change(&bench.open(standard("a1")), json!({ "kind": "play", "actions": ["a2"] }))
        .unwrap();
    assert_eq!(under_way(), view["id"]);
    bench.commands(&start(&bench, None, false), "a1 resign");
    assert_eq!(under_way(), view["id"]);
    bench.commands(&view, "resign");
    assert_eq!(under_way(), Value::Null);
}

#[test]
fn a_game_has_one_study_while_it_goes_on_and_in_the_database() {
    let bench = Bench::new();
    let game = bench.commands(&start(&bench, None, false), "h8 h9");
    let study =
        |from| bench.show(json!({ "source": { "from": from, "id": 1 }, "version": 0 })).unwrap();
    assert_eq!(moves(&study("game")), "h8 h9");
    let game = bench.commands(&game, "i8");
    let noted = bench
        .change(&study("game"), json!({ "kind": "comment", "text": "Early.", "before": "" }))
        .unwrap();
    bench.change(&noted, json!({ "kind": "play", "actions": ["a1"] })).unwrap();
    bench.commands(&game, "i9 resign");
    for from in ["database", "game"] {
        let view = study(from);
        assert_eq!((&view["id"], moves(&view)), (&noted["id"], "h8 h9 i8 i9"));
        assert_eq!(view["facts"]["result"], "white-wins");
        assert_eq!(
            (&view["tree"][3]["comment"], &view["tree"][3]["children"]),
            (&json!("Early."), &json!([5, 4]))
        );
    }
}

#[test]
fn the_engine_takes_a_draw_only_where_it_stands_worse() {
    let after_an_offer = |black: &str| {
        let bench = Bench::new();
        let game = json!({
            "terms": { "rules": "mnk:3,3,3", "size": "", "opening": "none" }, "level": 8,
            "engine_begins": black.is_empty(), "clock": null, "names": ["", ""]
        });
        let mut view = bench.call("newGame", game);
        for point in black.split_terminator(' ') {
            bench.run_jobs();
            view = bench.commands(&bench.game(&view["id"]), point);
        }
        bench.commands(&view, "draw");
        bench.run_jobs();
        let view = bench.game(&view["id"]);
        (ending(&view)["reason"].clone(), stones(&view), view["draw_offer"].clone())
    };
    // Even, and too early; then even, with a third of the board filled.
    assert_eq!(after_an_offer(""), (Value::Null, 1, Value::Null));
    assert_eq!(after_an_offer("a1 c3"), (json!("agreement"), 3, Value::Null));
}

#[test]
fn an_openings_steps_say_who_took_them_and_nobody_has_a_colour_before_the_choice() {
    let bench = Bench::new();
    let game = json!({
        "terms": terms("standard", "swap2"), "level": null, "engine_begins": false,
        "clock": null, "names": ["ann", "bob"]
    });
    let view = bench.commands(&bench.call("newGame", game), "h8 h9 j10 add a1 a3");
    assert_eq!(view["board"]["black_seat"], Value::Null);
    let resigned = bench.commands(&view, "resign");
    assert_eq!(
        (&ending(&resigned)["winner"], &resigned["board"]["black_seat"]),
        (&json!("white"), &json!(0))
    );
    let view = bench.commands(&resigned, "undo white b5");
    assert_eq!(view["board"]["black_seat"], 1);
    assert_eq!(json!(each(&view["moves"], "actor")), json!([null, 0, 0, 0, 1, 1, 1, 0, null]));
    assert_eq!(bench.shelf()[0]["moves"], 6);
}

#[test]
fn white_sees_blacks_foul_points_and_a_foul_is_drawn() {
    let bench = Bench::new();
    let look = |moves| {
        bench.call("look", json!({ "position": crate::bench::position("renju", "none", moves) }))
    };
    let whites = look("f8 a1 g8 a3 h6 a5 h13 o3 h7");
    assert_eq!((&whites["fouls"], &whites["fouls_for"]), (&json!(["h8"]), &json!("black")));
    let rows = [["f8", "g8", "h8"], ["h6", "h7", "h8"]];
    let foul = &look("f8 a1 g8 a3 h6 a5 h13 o3 h7 o1 h8")["foul"];
    assert_eq!(foul, &json!({ "kind": "double-three", "rows": rows }));
    let foul = &look("a8 a1 b8 a3 c8 a5 e8 o3 f8 o1 d8")["foul"];
    assert_eq!(
        foul,
        &json!({ "kind": "overline", "rows": [["a8", "b8", "c8", "d8", "e8", "f8"]] })
    );
}
