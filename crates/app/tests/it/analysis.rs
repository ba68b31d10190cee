use std::sync::Mutex;
use std::sync::atomic::Ordering::Relaxed;

use narabe_app::Code;
use serde_json::{Value, json};

use crate::bench::{Bench, each, moves, position, standard};

const OPEN_THREE: &str = "h8 a1 i8 a3 j8 a5";

fn analyse(bench: &Bench, position: Value, lines: usize) -> Value {
    let with = json!({ "position": position, "lines": lines, "only": [], "distinct": false, "nodes": 20_000 });
    bench.call("analyse", with)
}

fn solve(bench: &Bench, position: Value) -> Result<Value, Code> {
    bench.attempt("solve", json!({ "position": position, "method": "vct" }))
}

fn known(bench: &Bench, position: Value) -> Value {
    bench.open(position)["known"].clone()
}

fn value(win_rate: f64, source: &str) -> Value {
    json!({ "win_rate": win_rate, "source": source })
}

#[test]
fn an_engines_mate_is_not_called_proved_and_a_proof_replaces_it_until_it_is_forgotten() {
    let bench = Bench::new();
    assert_eq!(analyse(&bench, standard(OPEN_THREE), 1)["lines"][0]["rate"]["mate"], 3);
    assert_eq!(known(&bench, standard(OPEN_THREE)), value(1.0, "mate"));
    assert_eq!(solve(&bench, standard(OPEN_THREE)).unwrap()["result"], "win");
    analyse(&bench, standard(OPEN_THREE), 1);
    let other_order = bench.open(standard("j8 a5 i8 a3 h8 a1"));
    assert_eq!(other_order["known"], value(1.0, "proof"));
    let forgotten = bench.change(&other_order, json!({ "kind": "forget" })).unwrap();
    assert_eq!((&forgotten["known"], &forgotten["known_moves"]), (&Value::Null, &json!([])));
}

#[test]
fn a_finished_game_shows_no_value_of_the_same_stones() {
    let bench = Bench::new();
    let renju = |moves| position("renju", "none", moves);
    analyse(&bench, renju("h8 a1 i8 o15 j8 o1 j9 a15 j10"), 1);
    assert_eq!(known(&bench, renju("h8 a1 i8 o15 j8 o1 j9 a15 j10")), value(0.0, "mate"));
    let foul = bench.open(renju("h8 a1 i8 o15 j9 o1 j10 a15 j8"));
    assert_eq!(foul["board"]["due"]["ending"], json!({ "winner": "white", "reason": "foul" }));
    assert_eq!((&foul["known"], &foul["known_moves"]), (&Value::Null, &json!([])));
}

#[test]
fn a_pass_just_made_is_part_of_the_position() {
    let bench = Bench::new();
    let renju = |moves| position("renju", "none", moves);
    analyse(&bench, renju("h8 a1 i8 a3 pass a5 j8 o1 k8"), 1);
    assert_eq!(known(&bench, renju("k8 o1 i8 a3 pass a5 j8 a1 h8")), value(0.0, "mate"));
    // The same stones, but White can draw by passing too.
    assert_eq!(known(&bench, renju("h8 a1 i8 a3 j8 a5 k8 o1 pass")), Value::Null);
}

#[test]
fn a_proof_is_backed_up_as_the_engines_result() {
    let bench = Bench::new();
    // Black's 7th makes two open threes, so every reply loses.
    let before = "h8 a1 i8 a3 j9 o1 j10 o3";
    solve(&bench, standard(&format!("{before} j8 g8"))).unwrap();
    assert_eq!(known(&bench, standard(&format!("{before} j8"))), value(0.0, "mate"));
    let won = bench.open(standard(before));
    assert_eq!(won["known"], value(1.0, "mate"));
    assert_eq!(won["known_moves"], json!([["j8", value(1.0, "mate")]]));
    assert_eq!(known(&bench, standard("h8")), Value::Null);
}

#[test]
fn within_a_protocol_the_steps_are_ranked_for_the_player_who_acts() {
    let bench = Bench::new();
    let swap2 = position("standard", "swap2", "h8 h9 j10");
    let three = analyse(&bench, swap2.clone(), 3);
    let best = &three["lines"][0];
    assert_eq!((&best["moves"][0]["point"], &best["color"]), (&json!("black"), &json!("black")));
    assert_eq!(
        (&analyse(&bench, swap2.clone(), 1)["lines"][0], &best["spots"]),
        (best, &json!([]))
    );
    // The page plays a line by its words.
    for line in three["lines"].as_array().unwrap() {
        let play = json!({ "kind": "play", "actions": each(&line["moves"], "point") });
        bench.change(&bench.open(swap2.clone()), play).unwrap();
    }
}

#[test]
fn a_protocol_is_solved_only_once_it_is_over() {
    let bench = Bench::new();
    let swap2 = |moves| position("standard", "swap2", moves);
    assert_eq!(solve(&bench, swap2("h8 a1 i8")), Err(Code::InProtocol));
    let solved = solve(&bench, swap2("h8 a1 i8 black a3 j8 a5")).unwrap();
    let walked = bench.call("walk", json!({ "proof": solved["proof"], "defences": ["o15"] }));
    assert_eq!(walked["board"]["due"]["ending"]["winner"], "black");
    let file = bench.call("proofFile", json!({ "id": solved["proof"] }));
    assert_eq!(file["name"], "narabe-1.proof");
}

#[test]
fn the_built_in_proof_is_walked() {
    let walked = Bench::new().call("walk", json!({ "proof": 0, "defences": ["h9"] }));
    assert!(moves(&walked).starts_with("h8 h9 ") && walked["line"].as_array().unwrap().len() == 3);
}

#[test]
fn a_hint_threats_and_balancing_moves() {
    let bench = Bench::new();
    let four = standard("a1 h8 b1 h9 c1 k12 d1");
    assert_eq!(
        bench.call("hint", json!({ "position": standard("h8 g8 i8 i9 j8 h9 k8 a1") })),
        json!(["l8"])
    );
    let threats = bench.call("threats", json!({ "position": four }));
    assert_eq!(
        (each(&threats["line"], "point"), &threats["defences"]),
        (vec![json!("e1")], &json!(["e1"]))
    );
    let first = Mutex::new(Value::Null);
    let take = |update| {
        *first.lock().unwrap() = update;
        false
    };
    bench.watch("balance", json!({ "position": standard("h8") }), take).unwrap();
    let rates = each(&first.into_inner().unwrap(), "rate");
    let imbalances: Vec<f64> =
        rates.iter().map(|rate| (rate["win_rate"].as_f64().unwrap() - 0.5).abs()).collect();
    assert!(imbalances.len() == 6 && imbalances.is_sorted());
}

#[test]
fn an_analysis_gets_the_threads_and_memory_asked_for_within_the_machines_capacity() {
    let bench = Bench::new();
    assert_eq!(
        bench.call("catalogue", Value::Null)["capacity"],
        json!({ "threads": 4, "memory": 64, "usual_memory": 64 })
    );
    let mate = |threads: usize, memory: usize| {
        let with = json!({
            "position": standard(OPEN_THREE), "lines": 1, "only": [], "distinct": false,
            "threads": threads, "memory": memory,
        });
        bench.attempt("analyse", with).map(|reply| reply["lines"][0]["rate"]["mate"].clone())
    };
    // A thread needs 1 MiB, on top of 21.
    assert_eq!(mate(1, 23), Ok(json!(3)));
    assert_eq!(mate(3, 23), Err(Code::BadInput));
    assert_eq!(mate(1000, 25), Ok(json!(3)));
    assert_eq!(mate(0, usize::MAX), Ok(json!(3)));
}

#[test]
#[ignore = "slow: `.ci/slow` runs it"]
fn the_solver_says_when_its_memory_has_run_out() {
    let bench = Bench::new();
    bench.fake.memory.store(32, Relaxed);
    let with = json!({ "position": position("mnk:6,5,4", "none", ""), "method": "full" });
    let solved = bench.call("solve", with);
    assert_eq!((&solved["result"], &solved["ran_out_of"]), (&json!("win"), &Value::Null));
    let solved = bench.call("solve", json!({ "position": standard("h8 h9"), "method": "full" }));
    assert_eq!((&solved["result"], &solved["ran_out_of"]), (&json!("unknown"), &json!(32)));
}
