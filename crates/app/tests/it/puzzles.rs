use base64::prelude::{BASE64_STANDARD, Engine};
use narabe_app::{Code, Event};
use serde_json::{Value, json};

use crate::bench::{Bench, each, standard};

const DAY: u64 = 24 * 3600 * 1000;

fn built_in() -> Value {
    json!({ "from": "built-in" })
}

fn list(bench: &Bench, shelf: &Value) -> Value {
    bench.call("puzzles", json!({ "shelf": shelf, "filter": {} }))
}

fn step(bench: &Bench, shelf: &Value, index: &Value, step: Value) -> Value {
    bench.call("puzzle", json!({ "shelf": shelf, "index": index, "step": step }))
}

/// By the solver's moves, and gives the last view.
fn solve(bench: &Bench, index: &Value, counts: bool) -> Value {
    let mut view = step(bench, &built_in(), index, Value::Null);
    while view["progress"] != "solved" {
        let position = &view["board"]["position"];
        let solved = bench.call("solve", json!({ "position": position, "method": "vct" }));
        let action = &solved["line"][0]["point"];
        let attempt =
            json!({ "kind": "try", "position": position, "action": action, "counts": counts });
        view = step(bench, &built_in(), index, attempt);
        assert_ne!(view["progress"], "fails");
    }
    view
}

#[test]
fn a_solved_puzzle_counts_and_raises_the_rating_once() {
    let bench = Bench::new();
    let before = list(&bench, &built_in());
    assert!(solve(&bench, &before["next"], true)["rating_change"].as_f64() > Some(0.0));
    assert_eq!(bench.take_events().last(), Some(&Event::Puzzle));
    let after = list(&bench, &built_in());
    assert!(
        after["rating"].as_f64() > before["rating"].as_f64() && after["next"] != before["next"]
    );
    assert_eq!(after["grades"][0][0], 1);
    assert_eq!(solve(&bench, &before["next"], true)["rating_change"], Value::Null);
}

#[test]
fn a_puzzle_with_help_does_not_count_and_comes_back() {
    let bench = Bench::new();
    let first = &list(&bench, &built_in())["next"];
    let position = &step(&bench, &built_in(), first, Value::Null)["board"]["position"];
    let hinted = step(&bench, &built_in(), first, json!({ "kind": "hint", "position": position }));
    assert!(hinted["hint"].is_string() && hinted["rating_change"].as_f64() < Some(0.0));
    solve(&bench, first, false);
    let soon = list(&bench, &built_in());
    assert_eq!((&soon["grades"][0][0], &soon["due"]), (&json!(0), &json!(0)));
    assert_ne!(&soon["next"], first);
    bench.skip(DAY);
    let later = list(&bench, &built_in());
    assert_eq!((&later["next"], &later["due"]), (first, &json!(1)));
}

#[test]
fn a_set_is_made_and_reaches_another_library_by_its_link() {
    let (teacher, pupil) = (Bench::new(), Bench::new());
    let add = |id: Value, moves, is_defence| {
        let puzzle = json!({ "id": id, "title": "Club", "position": standard(moves), "is_defence": is_defence });
        teacher.attempt("addPuzzle", puzzle)
    };
    let id = &add(Value::Null, "g8 g9 h8 h6 i8", true).unwrap()["id"];
    assert_eq!(add(id.clone(), "g8 a1 h8 a3 i8 a5", false).unwrap()["added"], 1);
    assert_eq!(add(id.clone(), "a1", false), Err(Code::NoSolution));
    let code = teacher.call("shareSet", json!({ "id": id }))["code"].as_str().unwrap().to_owned();
    let open = |code: &str| pupil.attempt("changeSet", json!({ "kind": "open", "code": code }));
    let opened = open(&code).unwrap();
    assert_eq!(open(&code).unwrap()["id"], opened["id"]);
    assert_eq!(open(&code[..code.len() - 9]), Err(Code::BadInput));
    assert_eq!(each(&pupil.call("puzzleSets", Value::Null), "title"), ["Club"]);
    let shelf = json!({ "from": "set", "id": opened["id"] });
    let shown =
        step(&pupil, &shelf, &json!(0), json!({ "kind": "solution", "is_finished": false }));
    assert_eq!(
        (&shown["goal"], each(&shown["solution"], "point")),
        (&json!("defend"), vec![json!("f8"), json!("j8")])
    );
}

#[test]
fn a_collection_in_json_is_loaded_and_its_puzzles_are_solved_when_they_are_played() {
    let bench = Bench::new();
    let file = r#"{"defaultSettings": {"title": "A book", "rule": 2, "size": 15, "side": 1, "mode": 96},
        "puzzles": [{"mode": 0}, {"blackStones": "G8H8I8J7J6", "whiteStones": "F8J3G9H6I10"}]}"#;
    let read = json!({ "kind": "read", "name": "a.json", "base64": BASE64_STANDARD.encode(file) });
    let set = bench.call("changeSet", read);
    assert_eq!((&set["added"], &set["left_out"]), (&json!(1), &json!(1)));
    let shelf = json!({ "from": "set", "id": set["id"] });
    let shown =
        step(&bench, &shelf, &json!(0), json!({ "kind": "solution", "is_finished": false }));
    assert_eq!(shown["solution"].as_array().unwrap().len(), 5);
}

#[test]
fn a_players_mistakes_become_puzzles() {
    let bench = Bench::new();
    let start = json!({ "terms": standard("")["terms"], "start": "h8,i8,j8/b3,b4,b5/b", "moves": "o15 b6" });
    let study = bench.call("review", json!({ "source": bench.open(start)["source"] }));
    let keep = json!({ "kind": "add-mistakes", "source": { "from": "study", "id": study }, "player": "black" });
    let set = bench.call("changeSet", keep.clone());
    assert_eq!((&set["added"], &bench.call("changeSet", keep)["added"]), (&json!(1), &json!(0)));
    let shelf = json!({ "from": "set", "id": set["id"] });
    let position = &step(&bench, &shelf, &json!(0), Value::Null)["board"]["position"];
    let outcome = |action| {
        let attempt =
            json!({ "kind": "try", "position": position, "action": action, "counts": true });
        step(&bench, &shelf, &json!(0), attempt)["progress"].clone()
    };
    assert_eq!([outcome("o15"), outcome("k8")], ["fails", "holds"]);
}

#[test]
fn no_move_is_called_wrong_in_a_loaded_puzzle_that_has_no_known_win() {
    let bench = Bench::new();
    let read = json!({ "kind": "read", "name": "a.txt", "base64": BASE64_STANDARD.encode("g8 a1 h8 o1 i8") });
    let shelf = json!({ "from": "set", "id": bench.call("changeSet", read)["id"] });
    let attempt = json!({ "kind": "try", "position": standard("g8 a1 h8 o1 i8"), "action": "j8", "counts": true });
    let asked = json!({ "shelf": shelf, "index": 0, "step": attempt });
    assert_eq!(bench.attempt("puzzle", asked), Err(Code::NoSolution));
}
