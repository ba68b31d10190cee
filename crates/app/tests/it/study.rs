use narabe_app::{Code, Event};
use serde_json::{Value, json};

use crate::bench::{Bench, each, moves, standard};

fn comment(text: &str, before: &str) -> Value {
    json!({ "kind": "comment", "text": text, "before": before })
}

fn kind(name: &str) -> Value {
    json!({ "kind": name })
}

fn play(actions: &[&str]) -> Value {
    json!({ "kind": "play", "actions": actions })
}

#[test]
fn a_keystroke_in_a_second_tab_does_not_erase_a_comment() {
    let bench = Bench::new();
    let behind = bench.open(standard("h8 h9"));
    bench.take_events();
    bench.change(&behind, comment("A long thought.", "")).unwrap();
    assert_eq!(bench.take_events(), [Event::Changed { id: 1, version: 1 }]);
    assert_eq!(bench.change(&behind, comment("x", "")), Err(Code::Stale));
    let rename = |title| json!({ "kind": "rename", "title": title, "before": "" });
    assert_eq!(bench.change(&behind, rename("First")).unwrap()["comment"], "A long thought.");
    assert_eq!(bench.change(&behind, rename("Second")), Err(Code::Stale));
}

#[test]
fn no_change_is_made_on_a_view_that_is_behind() {
    let bench = Bench::new();
    let behind = bench.open(standard("h8 i9"));
    let now = bench.change(&behind, kind("mirror")).unwrap();
    let mark = json!({ "kind": "mark", "point": "i9", "sign": { "shape": "circle" } });
    for change in [play(&["j10"]), mark, kind("remove"), kind("promote"), kind("rotate")] {
        assert_eq!(bench.change(&behind, change), Err(Code::Stale));
    }
    assert_eq!((moves(&now), bench.node(&now, &now["node"])), ("h8 g9", now.clone()));
}

#[test]
fn variations_are_added_followed_promoted_and_removed() {
    let bench = Bench::new();
    let study = bench.open(standard("h8 h9"));
    let at_h8 = || bench.node(&study, &json!(1));
    let added = bench.change(&at_h8(), play(&["i9", "j10"])).unwrap();
    bench.take_events();
    let followed = bench.change(&at_h8(), play(&["i9", "j10"])).unwrap();
    assert_eq!((&followed, bench.take_events()), (&added, vec![]));
    bench.change(&followed, kind("promote")).unwrap();
    assert_eq!(at_h8()["tree"][1]["children"], json!([3, 2]));
    let parent = bench.change(&bench.node(&study, &json!(3)), kind("remove")).unwrap();
    assert_eq!(each(&parent["tree"], "action"), ["", "h8", "h9"]);
    assert_eq!(bench.change(&parent, play(&["a1", "a1"])), Err(Code::Taken));
    assert_eq!(at_h8(), parent);
}

#[test]
fn marks_turn_with_the_board() {
    let bench = Bench::new();
    let mark =
        json!({ "kind": "mark", "point": "a1", "sign": { "shape": "label", "text": "<b>" } });
    let marked = bench.change(&bench.open(standard("h8 h9")), mark).unwrap();
    let turned = bench.change(&marked, kind("rotate")).unwrap();
    assert_eq!(moves(&turned), "h8 i8");
    assert_eq!(turned["board"]["marks"], json!([["a15", { "shape": "label", "text": "<b>" }]]));
}

#[test]
fn a_review_is_kept_until_the_main_line_changes_and_a_retry_is_graded() {
    let bench = Bench::new();
    let start = json!({ "terms": standard("")["terms"], "start": "h8,i8,j8/b3,b4,b5/b", "moves": "o15 b6" });
    let study = bench.open(start.clone());
    bench.call("review", json!({ "id": study["id"] }));
    let reviewed = bench.node(&study, &study["node"]);
    assert_eq!(reviewed["review"]["moves"][0]["verdict"], "missed-win");
    assert_eq!(bench.take_events().last(), Some(&Event::Changed { id: 1, version: 1 }));
    let noted = bench.change(&reviewed, comment("Oh.", "")).unwrap();
    assert_eq!(noted["review"], reviewed["review"]);
    assert_eq!(bench.change(&noted, kind("remove")).unwrap()["review"], Value::Null);

    let retry = json!({ "position": standard("h8 a1 i8 a3 j8 a5"), "action": "k8" });
    assert_eq!(bench.call("retry", retry)["grade"]["is_fault"], false);
}

#[test]
fn a_cancelled_review_keeps_nothing() {
    let bench = Bench::new();
    let study = bench.open(standard("h8 h9 i9"));
    assert_eq!(
        bench.watch("review", json!({ "id": study["id"] }), |_| false),
        Err(Code::Cancelled)
    );
    assert_eq!(bench.node(&study, &study["node"]), study);
}
