//! `narabe book` and `db explore`'s conditions, as a user runs them.

use std::time::{Duration, Instant};

use narabe_database::Database;
use serde_json::{Value, json};

use crate::support::Folder;

const EVEN: &str = "b8 c6 b6";

fn answer(folder: &Folder, arguments: &str) -> Value {
    folder.json(&format!("book {arguments}")).remove(0)
}

#[track_caller]
fn wait_until(mut holds: impl FnMut() -> bool) {
    let start = Instant::now();
    while !holds() {
        assert!(start.elapsed() < Duration::from_secs(60), "it never happened");
        std::thread::sleep(Duration::from_millis(3));
    }
}

#[test]
fn a_book_is_grown_shown_exported_and_imported() {
    let folder = Folder::new();
    let grown =
        answer(&folder, &format!("grow {EVEN} --db a --positions 12 --nodes 300 --threads 2"));
    assert!(grown["added"].as_u64() >= Some(12), "{grown}");
    let shown = answer(&folder, &format!("show {EVEN} --db a"));
    assert_eq!(shown["win_rate"], grown["win_rate"]);
    // A move that the book lacks may be thought the best.
    assert!(shown["moves"][0]["win_rate"].as_f64().unwrap() <= grown["win_rate"].as_f64().unwrap());
    assert_eq!([&shown["source"], &shown["moves"][0]["source"]], ["search"; 2]);
    assert_eq!(answer(&folder, "export -o a.db --db a")["positions"], grown["positions"]);
    assert_eq!(answer(&folder, "import a.db --db b")["positions"], grown["positions"]);
    assert_eq!(answer(&folder, &format!("show {EVEN} --db b"))["source"], "imported");

    let file = std::fs::read(folder.0.path().join("a.db")).unwrap();
    std::fs::write(folder.0.path().join("cut.db"), &file[..file.len() / 2]).unwrap();
    for (arguments, cause) in [
        ("import cut.db --db b", "cut.db: byte "),
        ("import a --db b", "a: "),
        ("export -o a.db --db a", "--force"),
        ("export -o a.txt --db a", ".db, .lib or .sgf"),
        ("show --db absent", "absent"),
        ("show --db a.db", "a.db"),
        ("grow h8a1i8a2j8a3k8a4l8 --db a", "the game is over"),
        ("fifths h8", "three stones"),
    ] {
        let (status, _, errors) = folder.run(&format!("book {arguments}"));
        assert!(status == Some(2) && errors.contains(cause), "{arguments}: {errors}");
    }
}

#[test]
fn ten_kills_lose_only_the_searches_in_hand() {
    let folder = Folder::new();
    let grow = format!("grow {EVEN} --db a --nodes 300 --threads 2");
    answer(&folder, &format!("{grow} --positions 1"));
    let database = Database::open(&folder.0.path().join("a")).unwrap();
    let positions = || {
        let mut all = vec![];
        database.for_each_position(|place, _, _| all.push(place.text)).unwrap();
        all
    };
    let mut seen = positions();
    for kill in 0..10 {
        let mut grower = folder.start(&format!("book {grow}"));
        let wanted = seen.len() + 1 + kill % 3;
        wait_until(|| {
            seen = positions();
            seen.len() >= wanted
        });
        grower.kill().unwrap();
        grower.wait().unwrap();
        let left = positions();
        assert!(seen.iter().all(|position| left.contains(position)));
        seen = left;
    }
    let grown = answer(&folder, &format!("{grow} --positions 3"));
    assert_eq!(grown["positions"], seen.len() as u64 + grown["added"].as_u64().unwrap());
    let shown = answer(&folder, &format!("show {EVEN} --db a"));
    assert_eq!(shown["win_rate"], grown["win_rate"]);
}

#[test]
fn check_lists_the_claims_that_the_solver_refutes() {
    let folder = Folder::new();
    let three = ";B[hh];W[aa];B[ih];W[ao];B[jh]";
    let claims = "(;W[oo]C[book: Black loses])(;W[ob]C[book: Black wins])";
    folder.write("a.sgf", &format!("(;GM[4]SZ[15]RU[standard]{three}{claims})"));
    answer(&folder, "import a.sgf --db a");
    let show = "show h8 a15 i8 a1 j8 o1 --db a";
    assert!(folder.run(&format!("book {show}")).1.contains("claimed to be a loss"));
    let checked = answer(&folder, "check --db a --nodes 1000");
    assert_eq!([&checked["claims"], &checked["proved"], &checked["unknown"]], [2, 1, 0]);
    assert_eq!(
        [&checked["refuted"][0]["claim"], &checked["refuted"][0]["result"]],
        ["loss", "win"]
    );
    let shown = answer(&folder, show);
    assert_eq!((&shown["source"], &shown["claim"]), (&json!("proof"), &Value::Null));
}

#[test]
fn even_openings_come_by_their_balance_and_fifths_by_their_value() {
    let folder = Folder::new();
    let rates = |list: &Value, field: &str| -> Vec<f64> {
        list.as_array().unwrap().iter().map(|it| it[field].as_f64().unwrap()).collect()
    };
    for (arguments, stones) in [("h8 h9", 1), ("a1 --add 2", 2)] {
        let found = &answer(&folder, &format!("even {arguments} -n 3 --nodes 300"))["openings"];
        let off: Vec<f64> =
            rates(found, "black_win_rate").iter().map(|it| (it - 0.5).abs()).collect();
        assert!(off.len() == 3 && off.is_sorted() && off[0] < 0.1, "{found}");
        assert_eq!(found[0]["stones"].as_array().unwrap().len(), stones);
    }
    let fourth = &answer(&folder, "fifths h8 h9 h10 --moves h7 --nodes 300")["fourths"][0];
    let fifths = rates(&fourth["fifths"], "win_rate");
    assert!(fifths.len() == 10 && fifths.is_sorted_by(|a, b| a >= b), "{fourth}");
    // The stones lie on the h file, so all 5ths come from one half of the board.
    let points = fourth["fifths"].as_array().unwrap().iter().map(|it| it["move"].as_str().unwrap());
    let folded = points.map(|it| (it.as_bytes()[0].abs_diff(b'h'), &it[1..]));
    assert_eq!(folded.collect::<std::collections::HashSet<_>>().len(), 10);
    let kept = fifths[fourth["soosyrv"]["declare"].as_u64().unwrap() as usize - 1];
    assert!(
        (rates(&json!([fourth["soosyrv"]]), "win_rate")[0] - kept.min(1.0 - kept)).abs() < 1e-9
    );
    assert!(fourth["taraguchi"].as_f64() <= Some(0.5));
}

#[test]
fn a_trap_has_few_replies_that_hold_and_natural_ones_that_fail() {
    let traps = answer(&Folder::new(), "traps h8 h9 --nodes 900 -n 2");
    let trap = &traps["traps"][0];
    let rate = |list: &str| trap[list][0]["win_rate"].as_f64().unwrap();
    assert!(trap["holding"].as_array().unwrap().len() <= 2, "{traps}");
    assert!((rate("holding") - 0.5).abs() <= 0.12 && rate("failing") <= rate("holding") - 0.15);
}

#[test]
fn lines_are_marked() {
    let folder = Folder::new();
    assert_eq!(answer(&folder, "mark h8 h9 j10 --as black --db a")["lines"], 1);
    assert_eq!(
        answer(&folder, "mark h8 h9 j10 white i9 --opening swap2 --as second --db a")["lines"],
        2
    );
    assert_eq!(folder.run("book mark h8 --as white --db a").0, Some(2));
}

#[test]
fn explore_shows_what_one_player_plays() {
    let folder = Folder::new();
    let games =
        [("ann", "bob", "hg"), ("cy", "bob", "gh"), ("bob", "ann", "ig"), ("cy", "ann", "aa")];
    let games =
        games.map(|(black, white, reply)| format!("(;PB[{black}]PW[{white}];B[hh];W[{reply}])"));
    folder.write("a.sgf", &games.concat());
    folder.json("db import a.sgf --db a");
    let counts = |conditions: &str| {
        let found = folder.json(&format!("db explore h8 --db a {conditions}")).remove(0);
        let moves = found["moves"].as_array().unwrap().iter().map(|it| it["games"].clone());
        json!([found["games"], moves.collect::<Value>()])
    };
    assert_eq!(counts(""), json!([4, [2, 1, 1]]));
    assert_eq!(counts("--player bob"), json!([3, [2, 1]]));
    assert_eq!(counts("--white bob"), json!([2, [2]]));
    assert_eq!(counts("--player nobody"), json!([0, []]));
}

#[cfg(target_os = "linux")]
#[test]
fn another_engine_gives_the_values_and_its_faults_leave_no_process() {
    let folder = Folder::new();
    let grow = |db: &str, habit: &str| {
        let engine = format!("--engine 'name=it sh fake 0 {habit}'");
        format!("book grow {EVEN} --db {db} --nodes 100 --threads 1 --positions 6 {engine}")
    };
    let is_alive = |id: &str| {
        std::fs::read_to_string(format!("/proc/{id}/stat")).is_ok_and(|it| !it.contains(") Z "))
    };
    folder.json(&grow("a", ""));
    let shown = answer(&folder, &format!("show {EVEN} --db a"));
    assert!(shown["moves"].as_array().unwrap().iter().any(|it| it["move"] == "a15"), "{shown}");
    let faults = [
        ("hang", "no move within"),
        ("crash", "exit status: 3"),
        ("orphan", "ended"),
        ("flood", "over 4 MiB"),
        ("off-board", "off the 15x15 board"),
    ];
    // They run side by side, since the one that hangs is given five seconds.
    let runs = faults.map(|(fault, _)| folder.start(&grow(fault, fault)));
    for (run, (fault, cause)) in runs.into_iter().zip(faults) {
        let output = run.wait_with_output().unwrap();
        let errors = String::from_utf8_lossy(&output.stderr);
        assert_eq!(output.status.code(), Some(1), "{fault}: {errors}");
        assert!(errors.contains("--engine: it ") && errors.contains(cause), "{fault}: {errors}");
    }
    wait_until(|| !folder.read("pids").lines().any(is_alive));
}

#[test]
fn a_bad_file_of_engines_is_refused_with_its_line() {
    let folder = Folder::new();
    folder.write("engines.txt", "# mine\n\nname=a sh fake 0\nspeed=3 sh fake 1\n");
    let (status, _, errors) = folder.run("serve --no-open --port 0 --engines engines.txt --db a");
    assert!(
        status == Some(2) && errors.contains("engines.txt: line 4: unknown setting"),
        "{errors}"
    );
}
