use base64::prelude::{BASE64_STANDARD, Engine};
use narabe_app::{Code, Event};
use serde_json::{Value, json};

use crate::bench::{Bench, each, moves, position, standard};

const TWO_GAMES: &str = "(;GM[4]SZ[15]RU[standard]PB[ann]PW[bob]RE[B+R];B[hh];W[ig]C[Why?])\
                         (;GM[4]SZ[15]RU[standard]PB[bob]PW[ann]RE[W+R];B[hh];W[gg])";

fn upload(bench: &Bench, text: &str, open: bool) -> Result<Value, Code> {
    let base64 = BASE64_STANDARD.encode(text);
    bench.attempt("upload", json!({ "name": "games.sgf", "base64": base64, "open": open }))
}

#[test]
fn uploaded_games_are_searched_explored_opened_and_downloaded() {
    let bench = Bench::new();
    assert_eq!(upload(&bench, TWO_GAMES, false).unwrap()["added"], 2);
    assert_eq!(bench.take_events(), [Event::Database]);
    assert_eq!(upload(&bench, TWO_GAMES, false).unwrap()["duplicates"], 2);
    assert_eq!(upload(&bench, "", true), Err(Code::BadInput));
    assert_eq!(bench.results(), ["white-wins", "black-wins"]);
    let explored = bench.call("explore", json!({ "position": standard("h8") }));
    assert_eq!(each(&explored["moves"], "results"), [json!([1, 0, 1])]);

    let place = bench.call("newStudy", json!({ "from": "database", "id": 1 }));
    let study = bench.node(&place, &place["node"]);
    assert_eq!((moves(&study), &study["comment"]), ("h8 i9", &json!("Why?")));
    let download = |with| {
        let file = bench.call("download", with);
        String::from_utf8(BASE64_STANDARD.decode(file["base64"].as_str().unwrap()).unwrap())
            .unwrap()
    };
    let record = json!({ "kind": "record", "id": place["id"], "node": 0, "format": "sgf" });
    assert!(download(record).contains("C[Why?]"));
    let diagram = json!({
        "kind": "diagram", "id": place["id"], "node": 2, "is_png": false, "is_paper": false, "has_numbers": true
    });
    assert!(download(diagram).starts_with("<svg"));
}

#[test]
fn the_shelf_lists_and_removes() {
    let bench = Bench::new();
    let study = bench.open(standard("h8"));
    assert_eq!(each(&bench.call("shelf", json!({ "page": 0 }))["items"], "is_game"), [false]);
    assert_eq!(
        bench.call("shelf", json!({ "page": 0, "remove": study["id"] }))["items"],
        json!([])
    );
    assert_eq!(bench.change(&study, json!({ "kind": "mirror" })), Err(Code::Missing));
}

#[test]
fn a_puzzle_counts_as_solved_at_the_end_of_its_solution() {
    let bench = Bench::new();
    let is_solved = || bench.call("puzzles", Value::Null)[0]["is_solved"].clone();
    let mut view = bench.call("puzzle", json!({ "index": 0 }));
    assert_eq!(is_solved(), Value::Null);
    while view["progress"] != "solved" {
        let position = &view["board"]["position"];
        let solved = bench.call("solve", json!({ "position": position, "method": "vct" }));
        let attempt =
            json!({ "position": position, "action": solved["line"][0]["point"], "counts": true });
        view = bench.call("puzzle", json!({ "index": 0, "attempt": attempt }));
        assert_ne!(view["progress"], "fails");
    }
    assert_eq!((is_solved(), bench.take_events().last()), (json!(true), Some(&Event::Puzzle)));
}

#[test]
fn the_catalogue_and_a_look_need_no_library() {
    let bench = Bench::new();
    assert!(
        each(&bench.call("catalogue", Value::Null)["presets"], "name").contains(&json!("renju"))
    );
    let dropped =
        bench.call("look", json!({ "position": position("connect4", "none", ""), "action": "d5" }));
    assert_eq!(each(&dropped["stones"], "point"), ["d1"]);
    assert_eq!(
        bench.attempt("look", json!({ "position": standard("h8 h8") })),
        Err(Code::BadInput)
    );
    assert_eq!(bench.attempt("nothing", Value::Null), Err(Code::BadInput));
}

#[test]
fn an_annotated_copy_brings_its_variations_to_the_explorer() {
    let bench = Bench::new();
    upload(&bench, TWO_GAMES, false).unwrap();
    let annotated = TWO_GAMES.replace(";W[gg]", "(;W[gg])(;W[hg])");
    assert_eq!(upload(&bench, &annotated, false).unwrap()["updated"], 1);
    let explored = bench.call("explore", json!({ "position": standard("h8") }));
    assert_eq!(explored["games"], 2);
    assert_eq!(explored["variations"], json!([{ "point": "h9", "records": 1 }]));
    assert_eq!(each(&explored["latest_with_variations"], "id"), [json!(2)]);
}
