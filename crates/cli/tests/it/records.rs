//! `info`, `convert`, `render`, `review` and `db`, as a user runs them.

use std::process::Command;
use std::time::Duration;

use crate::support::Folder;
use serde_json::{Value, json};

const GAME: &str = "(;GM[4]RU[renju]PB[=cmd()]PW[b];B[hh](;W[ig];B[ii]C[<script>alert(1)</script>]LB[aa:<&>])(;W[hg]))";

impl Folder {
    #[track_caller]
    pub(crate) fn json(&self, arguments: &str) -> Vec<Value> {
        let (status, output, errors) = self.run(&format!("{arguments} --json"));
        assert_eq!(status, Some(0), "{arguments}: {errors}");
        output.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// Distinct games of 40 moves, which all start on h8.
    fn write_games(&self, count: usize) {
        let mut random = fastrand::Rng::with_seed(1);
        let mut points: Vec<String> = ('a'..='o')
            .flat_map(|letter| (1..=7).map(move |row| format!("{letter}{}", 2 * row - 1)))
            .collect();
        let game = |_| {
            random.shuffle(&mut points);
            format!("h8 {}\n", points[..39].join(" "))
        };
        self.write("games.txt", &(0..count).map(game).collect::<String>());
    }
}

#[test]
fn convert_says_what_it_drops_and_overwrites_only_by_force() {
    let folder = Folder::new();
    folder.write("a.sgf", GAME);
    let (status, _, errors) = folder.run("convert a.sgf a.psq");
    assert_eq!(status, Some(0));
    assert!(
        ["variations", "comments", "labels", "rule set"].iter().all(|loss| errors.contains(loss)),
        "{errors}"
    );
    let info = &folder.json("info a.psq")[0];
    assert_eq!(
        (&info["moves"], &info["nodes"], &info["black"]),
        (&json!(["h8", "i9", "i7"]), &json!(3), &json!("=cmd()"))
    );

    folder.write("a.lib", "precious");
    assert_eq!(
        (folder.run("convert a.sgf a.lib").0, folder.read("a.lib")),
        (Some(2), "precious".into())
    );
    assert_eq!(folder.run("convert a.sgf a.lib --force").0, Some(0));
    assert_eq!(folder.json("info a.lib")[0]["nodes"], 4);
    assert_eq!(folder.json("judge a.lib --after 2")[0]["legal"], 223);

    folder.write("two.sgf", &GAME.repeat(2));
    assert_eq!(
        (folder.run("convert two.sgf two.pos").0, folder.0.path().join("two.pos").exists()),
        (Some(2), false)
    );
    assert_eq!(folder.run("convert two.sgf out/ --to pos").0, Some(0));
    folder.write("out/readme.md", "Not a game.");
    folder.write("out/bad.sgf", "(;B[hh];W[hh])");
    let (status, _, errors) = folder.run("convert out all.zip");
    assert!(
        status == Some(2) && errors.contains("bad.sgf: game 1, line 1: move 2 (h8)"),
        "{errors}"
    );
    let files: Vec<Value> =
        folder.json("info all.zip").iter().map(|game| game["file"].clone()).collect();
    assert_eq!(files, ["all.zip/two-2.sgf", "all.zip/two.sgf"]);
}

#[test]
fn text_stays_text_in_svg_and_csv() {
    let folder = Folder::new();
    folder.write("a.sgf", GAME);
    let svg = folder.run("render a.sgf -o -").1;
    assert!(
        svg.contains("&lt;script&gt;alert(1)")
            && svg.contains("&lt;&amp;&gt;")
            && !svg.contains("<script")
    );
    let crosses = |rules| {
        folder
            .run(&format!("render f8 a1 g8 a2 h6 a3 h7 o1 --rules {rules} -o -"))
            .1
            .matches("l15 15")
            .count()
    };
    assert_eq!([crosses("renju"), crosses("standard")], [1, 0]);
    assert_eq!(folder.run("render a.sgf --style paper --width 200 -o a.png").0, Some(0));
    assert_eq!(std::fs::read(folder.0.path().join("a.png")).unwrap()[12..20], *b"IHDR\0\0\0\xc8");

    folder.json("db import a.sgf --db db");
    let csv = folder.run("db export --db db --to csv").1;
    assert_eq!(
        csv.lines().nth(1),
        Some("1,'=cmd(),b,unknown,,,renju,15x15,none,Hogetsu,3,h8 i9 i7")
    );
    assert_eq!(folder.run("db export --db db out.sgf").0, Some(0));
    assert_eq!(folder.read("out.sgf"), folder.run("convert a.sgf -").1);
    assert_eq!(folder.json("db search h8 g7 --db db --player CMD")[0]["moves"][1], "g7");
}

#[test]
fn a_review_gives_its_fields_and_an_annotated_game() {
    let folder = Folder::new();
    let review = &folder.json("review h8 h9 i8 i9 j8 j9 a1 --nodes 3000 -o a.sgf")[0];
    let last = &review["moves"][6];
    assert_eq!(
        [&last["number"], &last["point"], &last["verdict"], &last["win_rate"]],
        [&json!(7), &json!("a1"), &json!("missed-win"), &json!(0.0)]
    );
    assert_eq!(last["best"], last["line"][0]);
    assert!(folder.read("a.sgf").contains("BM[2]"));
    assert_eq!(review["decided_at"], 7);
}

#[test]
fn a_review_of_a_folder_sums_up_a_players_season() {
    let folder = Folder::new();
    let moves = ";B[hh];W[hg];B[ih];W[ig];B[jh];W[jg];B[ao];W[kg];B[gg];W[lg]";
    std::fs::create_dir(folder.0.path().join("games")).unwrap();
    folder.write("games/a.sgf", &format!("(;GM[4]PB[one]PW[two]RE[W+]{moves})"));
    folder.write("games/b.sgf", &format!("(;GM[4]PB[two]PW[one]RE[W+]{moves})"));
    let printed = folder.json("review games --player ONE --nodes 2000");
    let season = &printed.last().unwrap()["seasons"][0];
    assert_eq!(
        (printed.len(), &season["games"], &season["wins"]),
        (3, &json!(2), &json!(1)),
        "{season}"
    );
    assert!(season["faults"].to_string().contains("misses an open four"), "{season}");
}

#[test]
#[ignore = "slow: `.ci/slow` runs it"]
fn an_import_that_is_killed_or_runs_out_of_disk_is_finished_by_the_next() {
    const GAMES: u64 = 45_000;
    let folder = Folder::new();
    folder.write_games(GAMES as usize);
    let stored = |db: &str| {
        let games = folder.json(&format!("db explore h8 --db {db}"))[0]["games"].as_u64().unwrap();
        assert_eq!(folder.json(&format!("db explore --db {db}"))[0]["games"], games);
        games
    };
    let finish = |db: &str| {
        let before = stored(db);
        let totals = &folder.json(&format!("db import games.txt --db {db}"))[0];
        assert_eq!(
            (&totals["duplicates"], &totals["added"], stored(db)),
            (&json!(before), &json!(GAMES - before), GAMES)
        );
    };

    // Killed while the journal shows that a batch is being written.
    let mut import = folder.start("db import games.txt --db killed");
    let length = |name: &str| folder.0.path().join(name).metadata().map_or(0, |file| file.len());
    while (length("killed") == 0 || length("killed-journal") == 0)
        && import.try_wait().unwrap().is_none()
    {
        std::thread::sleep(Duration::from_millis(2));
    }
    import.kill().and_then(|()| import.wait()).unwrap();
    assert!(stored("killed") < GAMES);
    finish("killed");

    // A limit on the size of files fails a write as a full disk does: here, the second batch's.
    let limited = format!(
        "trap '' XFSZ; ulimit -f {}; exec \"$0\" db import games.txt --db full",
        length("killed") * 19 / 20 / 512
    );
    let output = Command::new("sh")
        .args(["-c", &limited, env!("CARGO_BIN_EXE_narabe")])
        .current_dir(folder.0.path())
        .output()
        .unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!((1..GAMES).contains(&stored("full")));
    finish("full");
}
