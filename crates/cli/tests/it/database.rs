//! `db import`, `db explore` and `db remove`, as a user runs them.

use std::io::Write;
use std::process::Stdio;

use serde_json::{Value, json};

use crate::support::Folder;

fn totals(folder: &Folder, arguments: &str) -> Value {
    let totals = &folder.json(&format!("db import {arguments} --db db"))[0];
    json!([totals["added"], totals["updated"], totals["duplicates"]])
}

#[test]
fn an_import_merges_notes_and_corrects_rules() {
    let folder = Folder::new();
    folder.write("g.sgf", "(;PB[A]PW[B];B[hh];W[ig];B[ii])");
    folder.write("notes.sgf", "(;PB[A]PW[B];B[hh]C[my notes](;W[ig]TR[ig];B[ii])(;W[hg];B[ig]))");
    folder.write("foul.txt", "h8 a15 i8 a13 j9 a11 j10 a9 j8");
    assert_eq!(totals(&folder, "g.sgf foul.txt"), json!([2, 0, 0]));
    assert_eq!(totals(&folder, "notes.sgf"), json!([0, 1, 0]));
    assert_eq!(totals(&folder, "foul.txt --rules renju"), json!([0, 1, 0]));
    assert_eq!(totals(&folder, "g.sgf notes.sgf foul.txt"), json!([0, 0, 3]));
    assert!(folder.run("db export --db db --id 1").1.contains("C[my notes]"));
    let foul = &folder.json("db search --db db")[1];
    assert_eq!([&foul["rules"], &foul["result"]], ["renju", "white-wins"]);

    let found = &folder.json("db explore h8 h9 --db db")[0];
    assert_eq!([&found["games"], &found["variation_records"]], [0, 1]);
    assert_eq!(found["variations"], json!([{ "move": "i9", "same_as": ["g9"], "records": 1 }]));
    assert_eq!(folder.json("db search h8 h7 --db db"), [] as [Value; 0]);
    let found = &folder.json("db search h8 h7 --variations --db db")[0];
    assert_eq!((&found["reached_at"], &found["variation"][1]), (&json!(2), &json!("h7")));
}

#[test]
fn removing_asks_first() {
    let folder = Folder::new();
    folder.write("a.sgf", "(;PB[ann];B[hh])(;PB[bob];B[hh])(;PB[ann];B[aa])(;PB[cy];B[hh];W[ii])");
    totals(&folder, "a.sgf");
    let left =
        || Value::from_iter(folder.json("db search --db db").iter().map(|game| game["id"].clone()));
    let answer = |conditions: &str, answer: &str| {
        let mut command = folder.command(&format!("db remove {conditions} --db db --json"));
        let mut child = command.stdin(Stdio::piped()).spawn().unwrap();
        child.stdin.take().unwrap().write_all(answer.as_bytes()).unwrap();
        let output = child.wait_with_output().unwrap();
        (output.status.code().unwrap(), String::from_utf8(output.stdout).unwrap())
    };
    for refused in ["--player ann", "--force", "--force --player ''", "--force --id 1,9"] {
        assert_eq!(answer(refused, ""), (2, String::new()), "{refused}");
    }
    assert_eq!(answer("--player ann", "\n"), (0, "{\"removed\":0}\n".into()));
    assert_eq!(left(), json!([1, 2, 3, 4]));
    assert_eq!(answer("--player ann", "Y\r\n"), (0, "{\"removed\":2}\n".into()));
    assert_eq!(answer("h8 g9 --force", "").1, "{\"removed\":1}\n");
    assert_eq!(left(), json!([2]));
    assert_eq!(folder.json("db explore h8 --db db")[0]["games"], 1);
    assert_eq!(answer("--id 2 --force", "").1, "{\"removed\":1}\n");
    assert_eq!((totals(&folder, "a.sgf"), left()), (json!([4, 0, 0]), json!([5, 6, 7, 8])));
}
