use narabe_app::{Code, Event};
use serde_json::{Value, json};

use crate::bench::{Bench, each, moves, standard};
use crate::library::{download, upload};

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
    let now = bench.change(&behind, play(&["g9"])).unwrap();
    let mark = json!({ "kind": "mark", "point": "i9", "sign": { "shape": "circle" } });
    for change in [play(&["j10"]), mark, kind("remove"), kind("promote")] {
        assert_eq!(bench.change(&behind, change), Err(Code::Stale));
    }
    assert_eq!((moves(&now), bench.node(&now, &now["node"])), ("h8 i9 g9", now.clone()));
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
fn marks_and_arrows_are_kept_and_a_diagram_turns_with_the_view() {
    let bench = Bench::new();
    let label = json!({ "shape": "label", "text": "<b>" });
    let mark = |point, sign| json!({ "kind": "mark", "point": point, "sign": sign });
    let arrow = |to| json!({ "kind": "arrow", "from": "h8", "to": to });
    let changes = [
        mark("a1", label.clone()),
        arrow("a2"),
        arrow("a3"),
        arrow("a4"),
        arrow("a3"),
        mark("a4", Value::Null),
    ];
    let view = changes
        .into_iter()
        .fold(bench.open(standard("h8 h9")), |view, it| bench.change(&view, it).unwrap());
    assert_eq!(view["board"]["marks"], json!([["a1", label]]));
    assert_eq!(view["board"]["arrows"], json!([["h8", "a2"]]));
    assert!(
        download(&bench, &view, json!({ "kind": "record", "format": "sgf" })).contains("AR[hh:an]")
    );
    let diagram = |turn| {
        let form =
            json!({ "kind": "diagram", "turn": turn, "is_paper": false, "has_numbers": false });
        download(&bench, &view, form)
    };
    assert!(diagram(0).contains("rotate(139.4)") && diagram(1).contains("rotate(40.6)"));
}

#[test]
fn a_result_stays_with_its_line_and_deletions_are_undone_in_order() {
    let bench = Bench::new();
    let sgf = "(;GM[4]SZ[15]RE[B+R];B[hh](;W[ig];B[ih];W[aa])(;W[hg]))";
    let id = &upload(&bench, sgf, true).unwrap()["study"];
    let at =
        |node: i64| bench.node(&json!({ "source": { "from": "study", "id": id } }), &json!(node));
    let state = || (at(0)["facts"]["result"].clone(), at(0)["tree"].as_array().unwrap().len());
    bench.change(&at(5), kind("promote")).unwrap();
    let has_result = |node| {
        download(&bench, &at(node), json!({ "kind": "record", "format": "playok" })).contains("1-0")
    };
    assert_eq!((state(), has_result(2), has_result(5)), ((json!("black-wins"), 6), true, false));
    for node in [4, 2] {
        bench.change(&at(node), kind("remove")).unwrap();
    }
    assert_eq!(state(), (json!("unknown"), 3));
    assert_eq!(bench.change(&at(0), kind("restore")).unwrap()["node"], 2);
    assert_eq!(state(), (json!("unknown"), 5));
    let whole = bench.change(&at(0), kind("restore")).unwrap();
    assert_eq!((state(), &whole["may_restore"]), ((json!("black-wins"), 6), &json!(false)));
    assert_eq!(bench.change(&whole, kind("restore")), Err(Code::NotNow));
}

#[test]
fn a_link_opens_its_study_again_unless_its_position_was_deleted() {
    let bench = Bench::new();
    let noted = bench.change(&bench.open(standard("h8 h9")), comment("Here.", "")).unwrap();
    assert_eq!(bench.open(standard("H8, H9")), noted);
    bench.change(&noted, kind("remove")).unwrap();
    let again = bench.open(standard("h8 h9"));
    assert_eq!((moves(&again), &again["id"]), ("h8 h9", &Value::Null));
    bench.change(&bench.open(standard("")), play(&["a1"])).unwrap();
    assert_eq!(bench.open(standard(""))["id"], Value::Null);
}

#[test]
fn a_review_is_kept_for_as_long_as_its_line_is_and_a_retry_is_graded() {
    let bench = Bench::new();
    let start = json!({ "terms": standard("")["terms"], "start": "h8,i8,j8/b3,b4,b5/b", "moves": "o15 b6" });
    let study = bench.open(start.clone());
    bench.call("review", json!({ "source": study["source"] }));
    let reviewed = bench.node(&study, &study["node"]);
    assert_eq!(reviewed["review"]["moves"][0]["verdict"], "missed-win");
    assert_eq!(bench.take_events().last(), Some(&Event::Changed { id: 1, version: 1 }));
    let noted = bench.change(&reviewed, comment("Oh.", "")).unwrap();
    assert_eq!(noted["review"], reviewed["review"]);
    let cut = bench.change(&noted, kind("remove")).unwrap();
    assert_eq!(cut["review"], Value::Null);
    let whole = bench.change(&cut, kind("restore")).unwrap();
    let other = bench.change(&bench.node(&whole, &json!(0)), play(&["k8"])).unwrap();
    assert_eq!(bench.change(&other, kind("promote")).unwrap()["review"], reviewed["review"]);

    let position = &bench.node(&study, &json!(0))["board"]["position"];
    let is_accepted = |action| {
        let fault = &reviewed["review"]["moves"][0];
        let retry = json!({ "position": position, "fault": fault, "action": action });
        bench.call("retry", retry)["is_accepted"].clone()
    };
    assert_eq!(["g8", "k8", "o15", "a1"].map(is_accepted), [true, true, false, false]);
}

#[test]
fn a_cancelled_review_keeps_nothing() {
    let bench = Bench::new();
    let study = bench.open(standard("h8 h9 i9"));
    assert_eq!(
        bench.watch("review", json!({ "source": study["source"] }), |_| false),
        Err(Code::Cancelled)
    );
    assert_eq!(bench.node(&study, &study["node"]), study);
}
