use base64::prelude::{BASE64_STANDARD, Engine};
use narabe_app::{Code, Event, Library};
use serde_json::{Value, json};

use crate::bench::{Bench, each, moves, position, standard};

const TWO_GAMES: &str = "(;GM[4]SZ[15]RU[standard]PB[ann]PW[bob]RE[B+R];B[hh];W[ig]C[Why?])\
                         (;GM[4]SZ[15]RU[standard]PB[bob]PW[ann]RE[W+R];B[hh];W[gg])";

pub fn upload(bench: &Bench, text: &str, open: bool) -> Result<Value, Code> {
    let base64 = BASE64_STANDARD.encode(text);
    bench.attempt("upload", json!({ "name": "games.sgf", "base64": base64, "open": open }))
}

fn database_game(bench: &Bench, id: i64) -> Value {
    bench.show(json!({ "source": { "from": "database", "id": id }, "version": 0 })).unwrap()
}

pub fn download(bench: &Bench, view: &Value, form: Value) -> String {
    let with = json!({ "source": view["source"], "node": view["node"], "form": form });
    let file = bench.call("download", with);
    String::from_utf8(BASE64_STANDARD.decode(file["base64"].as_str().unwrap()).unwrap()).unwrap()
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

    let study = database_game(&bench, 1);
    assert_eq!((moves(&study), &study["comment"]), ("h8 i9", &json!("Why?")));
    assert_eq!(study["facts"]["players"], json!(["ann", "bob"]));
    assert!(
        download(&bench, &study, json!({ "kind": "record", "format": "sgf" })).contains("C[Why?]")
    );
    let diagram = json!({ "kind": "diagram", "turn": 0, "is_paper": false, "has_numbers": true });
    assert!(download(&bench, &study, diagram).starts_with("<svg"));
    assert!(bench.shelf().is_empty());
}

#[test]
fn the_first_edit_of_a_game_makes_the_study_that_it_opens_from_then_on() {
    let bench = Bench::new();
    upload(&bench, TWO_GAMES, false).unwrap();
    let start = bench.node(&database_game(&bench, 2), &json!(0));
    let followed = bench.change(&start, json!({ "kind": "play", "actions": ["h8"] })).unwrap();
    assert_eq!((&followed["id"], bench.shelf().len()), (&Value::Null, 0));
    let note = json!({ "kind": "comment", "text": "Mine.", "before": "" });
    let id = &bench.change(&followed, note).unwrap()["id"];
    let again = bench.node(&database_game(&bench, 2), &json!(1));
    assert_eq!((&again["id"], &again["comment"], bench.shelf().len()), (id, &json!("Mine."), 1));
    assert_eq!(database_game(&bench, 1)["id"], Value::Null);

    let annotated = TWO_GAMES.replace(";B[hh];W[gg]", ";B[hh]C[Theirs.](;W[gg])(;W[hg])");
    upload(&bench, &annotated, false).unwrap();
    let both = bench.node(&database_game(&bench, 2), &json!(1));
    assert_eq!((&both["id"], &both["comment"]), (id, &json!("Mine.\nTheirs.")));
    assert_eq!(each(&both["tree"], "action"), ["", "h8", "g9", "h9"]);
}

#[test]
fn a_file_that_is_opened_again_has_its_study() {
    let bench = Bench::new();
    let ids = ["(;B[hh])", "(;B[aa])", "(;B[hh])"]
        .map(|sgf| upload(&bench, sgf, true).unwrap()["study"].clone());
    assert_eq!(ids, [1, 2, 1]);
}

#[test]
fn studies_and_games_are_removed_several_at_once() {
    let bench = Bench::new();
    upload(&bench, TWO_GAMES, false).unwrap();
    let play = json!({ "kind": "play", "actions": ["a1"] });
    let [one, two, three] = ["h8", "h9", "h10"]
        .map(|moves| bench.change(&bench.open(standard(moves)), play.clone()).unwrap());
    bench.call("remove", json!({ "own": [one["id"], three["id"]], "games": [1, 2] }));
    assert_eq!(
        (each(&json!(bench.shelf()), "id"), bench.results()),
        (vec![two["id"].clone()], vec![])
    );
    assert_eq!(bench.change(&one, json!({ "kind": "promote" })), Err(Code::Missing));
}

#[test]
fn a_search_counts_sorts_by_date_and_ignores_accents() {
    let bench = Bench::new();
    let games = "(;CA[UTF-8]PB[Nguyễn Đức]PW[Łukasz]DT[2019-08-31];B[hh];W[ig])\
                 (;CA[UTF-8]PB[Łukasz]PW[Sõber]DT[2021];B[hh];W[hg])\
                 (;CA[UTF-8]PB[Sõber]PW[Nguyễn Đức];B[hh](;W[hi])(;W[gi]))\
                 (;CA[UTF-8]PB[Łukasz]PW[Nguyễn Đức]DT[2015-01];B[aa])";
    upload(&bench, games, false).unwrap();
    let ids = |conditions| json!(each(&bench.search(conditions).unwrap()["page"]["items"], "id"));
    assert_eq!(ids(json!({})), json!([2, 1, 4, 3]));
    assert_eq!(ids(json!({ "is_oldest_first": true })), json!([4, 1, 2, 3]));
    assert_eq!(ids(json!({ "player": "duc NGUYEN", "opponent": "lukasz" })), json!([1, 4]));
    assert_eq!(ids(json!({ "opponent": "sóber" })), json!([2, 3]));
    assert_eq!(ids(json!({ "position": standard("h8 g9") })), json!([1, 3]));
    let found = bench.search(json!({ "since": "31.8.2019" })).unwrap();
    assert_eq!((&found["count"], &found["dates"]), (&json!(2), &json!(["2019-08-31", null])));
    assert_eq!(bench.search(json!({ "until": "last May" })), Err(Code::BadDate));

    // In the variation, and turned.
    let located = bench.call("locate", json!({ "id": 3, "position": standard("h8 g7") }));
    assert_eq!(located["node"], 3);
    let located = bench.call("locate", json!({ "id": 4, "position": standard("o1") }));
    assert!(located["node"] == 1 && [3, 4].contains(&located["turn"].as_i64().unwrap()));
}

#[test]
fn a_library_travels_as_its_bytes_and_a_bad_file_changes_nothing() {
    let [here, there] = [(); 2].map(|()| Bench::new());
    upload(&here, TWO_GAMES, false).unwrap();
    let library = |bench: &Bench| Library::new(bench.fake.clone()).unwrap();
    let file = library(&here).to_bytes().unwrap();
    library(&there).replace_with(&file).unwrap();
    for bad in [&[][..], TWO_GAMES.as_bytes(), &file[..file.len() / 2]] {
        assert!(library(&there).replace_with(bad).is_err());
    }
    assert_eq!(there.results(), ["white-wins", "black-wins"]);
    let old = include_bytes!("../../../cli/tests/stored/library-1.db");
    library(&there).replace_with(old).unwrap();
    assert_eq!(moves(&there.game(&json!(2))), "h8 i9");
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
