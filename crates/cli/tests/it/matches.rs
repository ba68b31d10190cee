//! `narabe match` and `narabe openings`, with our own engine and with a faulty one.

#![cfg(unix)]

use std::collections::BTreeSet;
use std::fs;
use std::io::{BufRead, BufReader};
use std::os::unix::fs::PermissionsExt;
use std::process::Command;
use std::time::{Duration, Instant};

use crate::support::Folder;
use serde_json::{Value, json};

impl Folder {
    fn assert_no_engine_is_left(&self) {
        let is_alive = |id: &str| match fs::read_to_string(format!("/proc/{id}/stat")) {
            Ok(status) => !status.contains(") Z "),
            Err(_) => Command::new("sh")
                .args(["-c", &format!("kill -0 {id} 2>/dev/null")])
                .status()
                .unwrap()
                .success(),
        };
        wait_until(|| !self.read("pids").lines().any(is_alive));
    }
}

#[track_caller]
fn wait_until(mut holds: impl FnMut() -> bool) {
    let start = Instant::now();
    while !holds() {
        assert!(start.elapsed() < Duration::from_secs(60), "it never happened");
        std::thread::sleep(Duration::from_millis(10));
    }
}

const FAKES: &str = "--engine 'name=A sh fake 0' --engine 'name=B sh fake 1'";

#[test]
fn every_fault_loses_its_game_and_the_match_goes_on() {
    let cases = [
        ("crash", "", "crash", "exit status: 3"),
        ("orphan", "", "crash", "ended"),
        ("hang", "tc=0/0.2", "time", "no move within 450 ms"),
        ("slow", "tc=0.5", "time", "no move within"),
        ("silent", "", "no-start", "did not answer START 15"),
        ("refuses", "", "no-start", "not today"),
        ("flood", "", "flood", "over 4 MiB"),
        ("endless-line", "", "flood", "over 64 KiB"),
        ("gives-up", "tc=0/0.5", "bad-output", "ERROR no idea"),
        ("junk", "", "bad-output", "I think so"),
        ("binary", "", "bad-output", "\u{fffd}\\u{1b}[2J"),
        ("taken", "", "illegal-move", "0,1 (a14): the point is taken"),
        ("off-board", "", "illegal-move", "off the 15x15 board"),
        ("greedy", "memory=20M", "memory", "over its limit of 20.0"),
    ];
    for (fault, terms, reason, detail) in cases {
        let folder = Folder::new();
        let engines = format!("--engine 'sh fake 0' --engine '{terms} sh fake 1 {fault}'");
        let (games, result) =
            folder.play(&format!("{engines} --games 2 --tc 60 --start-time 2s -o games"));
        assert_eq!(
            [&result["wins"], &result["engines"][1]["forfeits"][reason]],
            [2, 2],
            "{fault}: {games:?}"
        );
        assert!(games[1]["detail"].as_str().unwrap().contains(detail), "{}", games[1]);
        assert_eq!(folder.read("games").matches(&format!("XE[{reason}]")).count(), 2);
        folder.assert_no_engine_is_left();
    }
}

#[test]
fn odd_but_lawful_engines_forfeit_nothing() {
    for habit in ["chatty", "suggests", "one-game", "stubborn"] {
        let folder = Folder::new();
        let (games, result) = folder
            .play(&format!("--engine 'sh fake 0' --engine 'sh fake 1 {habit}' --games 4 --tc 60"));
        assert!(games.iter().all(|game| game["reason"] == "five"), "{habit}: {games:?}");
        assert_eq!(
            (&result["pentanomial"], &result["elo"]),
            (&json!([0, 0, 2, 0, 0]), &json!(0.0))
        );
        folder.assert_no_engine_is_left();
    }
}

#[test]
fn no_process_outlives_a_match_that_is_killed_or_interrupted() {
    for (signal, status) in [("KILL", None), ("INT", Some(1))] {
        let folder = Folder::new();
        let mut arena = folder.start(
            "match --engine 'sh fake 0 stubborn' --engine 'sh fake 1 hang' --tc 600 -o games",
        );
        wait_until(|| folder.read("pids").lines().count() == 5);
        crate::support::signal(&arena, signal);
        assert_eq!(arena.wait().unwrap().code(), status);
        folder.assert_no_engine_is_left();
        assert_eq!(folder.read("games"), "");
    }
}

#[test]
fn ten_kills_lose_no_game_and_count_none_twice() {
    let folder = Folder::new();
    folder.run("openings --count 40 --nodes 100 --size 9 -o openings");
    let terms = "--engine narabe --engine 'nodes=30 narabe' --nodes 60 --size 9 --games 80 --openings openings --concurrency 2";
    let (mut whole, expected) = folder.play(&format!("{terms} -o whole"));
    for kill in 0..10 {
        let mut arena = folder.start(&format!("match {terms} -o killed --resume --json"));
        let mut output = BufReader::new(arena.stdout.take().unwrap()).lines();
        output.nth(kill);
        arena.kill().unwrap();
        arena.wait().unwrap();
        let games = folder.read("killed");
        folder.write("killed", &games[..games.len() - kill * kill]);
    }
    let (_, resumed) = folder.play(&format!("{terms} -o killed --resume"));
    assert_eq!([&resumed["games"], &resumed["engines"]], [&json!(80), &expected["engines"]]);
    assert_eq!(resumed["pentanomial"], expected["pentanomial"]);
    let saved = folder.read("killed");
    let numbers: BTreeSet<&str> = saved
        .lines()
        .map(|game| game.split("GN[").nth(1).unwrap().split(']').next().unwrap())
        .collect();
    assert_eq!((saved.lines().count(), numbers.len()), (80, 80));

    whole.sort_by_key(|game| game["game"].as_u64());
    for (pair, opening) in whole.chunks(2).zip(folder.read("openings").lines()) {
        assert_eq!(pair[0]["black"], pair[1]["white"]);
        assert!(pair.iter().all(|game| {
            opening.split(' ').enumerate().all(|(at, point)| game["moves"][at] == point)
        }));
    }
}

#[test]
fn a_file_of_games_is_never_overwritten_or_mixed() {
    let folder = Folder::new();
    let name = folder.play(&format!("{FAKES} --games 2")).1["output"].as_str().unwrap().to_owned();
    assert_eq!(folder.play(&format!("{FAKES} --games 5 --resume")).0.len(), 3);
    let games = folder.read(&name);
    assert!(
        games.contains("GN[1]PB[A]PW[B]GC[A made five]RE[B+]NT[1:")
            && games.contains("E[five]")
            && games.contains("];B[aa]C[")
            && games.contains("ms, eval -100]")
    );
    folder.write("twice", &games.repeat(2));
    for (flags, message) in [
        (format!("-o {name}"), "the file exists"),
        (format!("-o {name} --resume --rules renju"), "line 1: the game is of a match with other"),
        (format!("-o {name} --resume --report ./{name}"), "named for two purposes"),
        ("-o twice --resume".into(), "twice: line 6: game 1 is there twice"),
        ("-o pids --resume".into(), "pids: line 1: byte 0"),
    ] {
        let (status, _, errors) = folder.run(&format!("match {FAKES} {flags}"));
        assert!(status == Some(2) && errors.contains(message), "{errors}");
    }
    assert_eq!(folder.read(&name), games);
}

#[test]
fn what_is_wrong_is_refused_before_the_first_game() {
    let folder = Folder::new();
    folder.write("openings", "h8 i9\r\n\r\n0,0, 0,0\r\n");
    folder.write("typo.toml", "games = 2\nconcurency = 2\n");
    folder.write("clock.toml", "[[engine]]\ncommand = 'narabe'\ntc = 'fast'\n");
    for (flags, message) in [
        ("--engine ./absent", "engine 3 (absent): ./absent: no such program"),
        ("--engine ./fake", "./fake: not a program that can be run"),
        ("--engine 'name=A narabe'", "engine 3 (A): another engine has that name"),
        ("--engine 'colour=red narabe'", "unknown setting \"colour\""),
        ("--openings openings", "openings: line 3: move 2 (h8): the point is taken"),
        ("--rules omok --engine 'protocol=gomocup narabe'", "the gomocup protocol cannot be used"),
        ("--rules connect6 --opening rif", "it needs one stone a turn"),
        ("--sprt 20,0", "ELO0 must be less than ELO1"),
        ("--tc 6/x", "write GAME/MOVE+INCREMENT"),
        ("--report absent/page.html", "absent/page.html"),
        ("typo.toml", "typo.toml: line 2: concurency: unknown setting; did you mean concurrency?"),
        ("clock.toml", "clock.toml: line 3: tc=fast: write GAME/MOVE"),
    ] {
        let (status, _, errors) = folder.run(&format!("match {FAKES} {flags}"));
        assert!(status == Some(2) && errors.contains(message), "{flags}: {errors}");
    }
    folder.write("broken", "#!/no/such/interpreter\n");
    fs::set_permissions(folder.0.path().join("broken"), PermissionsExt::from_mode(0o755)).unwrap();
    let (status, _, errors) = folder.run("match --engine ./broken --engine narabe");
    assert!(status == Some(2) && errors.contains("engine broken cannot be run"), "{errors}");
    assert_eq!(folder.read("pids"), "");
}

#[test]
fn an_engine_that_cannot_start_is_not_rated() {
    let folder = Folder::new();
    folder.write("tried", "");
    folder.write("strict", "printf 'no such flag\\nusage\\n' >&2; exit 2");
    for (engine, cause) in [
        ("narabe --wieghts a.net", "usage"),
        ("narabe --weights absent.net", "absent.net"),
        ("sh strict", "2) after printing \"usage\"; its first line was \"no such flag\""),
        ("sh fake 1 refuses", "not today"),
        ("sh fake 1 silent", "did not answer START"),
    ] {
        let engines = format!("--engine 'name=B {engine}' --engine 'sh fake 0'");
        let (status, _, errors) = folder.run(&format!("match {engines} --start-time 2s -o games"));
        assert!(status == Some(2) && errors.contains("engine B does not start"), "{errors}");
        assert!(errors.contains(cause) && !folder.0.path().join("games").exists(), "{errors}");
    }
}

#[test]
fn a_match_is_not_resumed_with_a_changed_engine() {
    let folder = Folder::new();
    let program = format!("#!/bin/sh\necho started >>\"$4\"\n{}", folder.read("fake"));
    for dir in ["old", "new"] {
        fs::create_dir(folder.0.path().join(dir)).unwrap();
        folder.write(&format!("{dir}/source"), &program);
        // A file that this process has written may be open in a child, and then cannot be run.
        let copy = "cp source engine && chmod +x engine && touch net book notes";
        let dir = folder.0.path().join(dir);
        assert!(Command::new("sh").args(["-c", copy]).current_dir(dir).status().unwrap().success());
    }
    let flags = |dir: &str, games: u32| {
        let engine =
            format!("name=B dir={dir} option.book=book ./engine 1 none --weights=net notes");
        format!(
            "--engine 'sh fake 0' --engine '{engine}' --tc 60 --games {games} -o games --resume"
        )
    };
    let assert_refused = |dir: &str, part: &str| {
        let (status, _, errors) = folder.run(&format!("match {}", flags(dir, 9)));
        let cause = format!("games: line 1: engine B: its {part} has changed");
        assert!(status == Some(2) && errors.contains(&cause), "{errors}");
    };
    // The engine writes to its notes, so they are no part of it.
    folder.play(&flags("old", 2));
    assert_eq!(folder.play(&flags("./old/", 4)).0.len(), 2);
    assert_refused("new", "dir=");
    for (file, part) in [
        ("old/net", "file --weights=net"),
        ("old/book", "file book"),
        ("old/engine", "program ./engine"),
    ] {
        let content = folder.read(file);
        folder.write(file, &format!("{content}#"));
        assert_refused("old", part);
        folder.write(file, &content);
    }
    assert_eq!(folder.play(&flags("old", 4)).1["games"], 4);
}

#[test]
fn a_match_is_not_resumed_with_another_network() {
    let folder = Folder::new();
    let flags = "--engine 'narabe --weights w.net' --engine narabe --nodes 20 -o games --resume";
    let [first, second] = ["freestyle", "renju"].map(|name| {
        fs::copy(format!("../net/weights/{name}.net"), folder.0.path().join("w.net")).unwrap();
        folder.run(&format!("match {flags} --games 2"))
    });
    assert_eq!((first.0, second.0), (Some(0), Some(2)));
    assert!(second.2.contains("its file w.net has changed"), "{}", second.2);
}

#[test]
fn a_clean_sweep_gives_a_bound() {
    let folder = Folder::new();
    let flags = "--engine 'sh fake 1 taken' --engine 'sh fake 0' --tc 60 --games 8 -o games";
    let (_, output, _) = folder.run(&format!("match {flags} --report page"));
    let line = "Elo below -137.1 (95%, one-sided), likelihood of superiority 0.4%";
    assert!(
        output.contains(line) && folder.read("page").contains("<td>&lt; -137</td>"),
        "{output}"
    );
    let interval = &folder.play(&format!("{flags} --resume")).1["elo_interval"];
    assert!(interval[0].is_null() && interval[1].as_f64().unwrap().round() == -137.0);
}

#[test]
fn a_toml_file_holds_a_tournament_and_names_stay_text() {
    let folder = Folder::new();
    let toml = "games = 2\nrules = 'caro'\ntc = '60/5+0.5'\nlog = 'log'\nreport = 'page.html'\noptions = { hash_size = 64 }\n\
        [[engine]]\ncommand = 'sh fake 0'\nname = '</script><b>]'\nthreads = 3\n\
        [[engine]]\ncommand = 'sh fake 1 crash'\n[[engine]]\ncommand = 'sh fake 2'\n";
    folder.write("cup.toml", toml);
    let (games, result) = folder.play("cup.toml");
    assert_eq!(
        (games.len(), &result["wins"], &result["engines"][2]["name"]),
        (6, &json!(3), &json!("fake"))
    );
    let (log, page) = (folder.read("log"), folder.read("page.html"));
    for line in [
        "] < INFO thread_num 3",
        "fake < INFO hash_size 64",
        "< INFO rule 8",
        "fake > 0,1",
        "! out of cheese",
    ] {
        assert!(log.contains(line), "{line}");
    }
    assert!(
        !page.contains("<b>")
            && page.contains("&lt;/script&gt;&lt;b&gt;]")
            && page.contains("4 crash")
    );
    assert_eq!(folder.play("cup.toml --gauntlet --games 4").0.len(), 8);
}

#[test]
fn a_test_or_an_adjudication_ends_things_early() {
    let folder = Folder::new();
    let (games, result) =
        folder.play("--engine 'sh fake 0' --engine 'sh fake 1 taken' --sprt -50,50 --tc 60");
    assert!(result["sprt"]["accepted"] == "H1" && games.len() < 40, "{result}");
    for (flags, winner, stones) in [
        ("--adjudicate-win 100,2", "1-0", 4),
        ("--adjudicate-draw 100,1,3", "1/2-1/2", 3),
        ("--max-moves 5", "1/2-1/2", 5),
    ] {
        let game = &folder.play(&format!("{FAKES} --games 1 --tc 60 {flags}")).0[0];
        assert!(game["reason"] == "adjudication" && game["result"] == winner, "{game}");
        assert_eq!(game["moves"].as_array().unwrap().len(), stones);
    }
}

#[test]
fn a_renju_foul_loses() {
    let folder = Folder::new();
    folder.write("openings", "b15 h8 c15 h10 a14 k3 a13 m5 d15 c3 a12 o9");
    let game = &folder
        .play(
            "--engine 'sh fake 0' --engine 'sh fake 1' --rules renju --openings openings --games 1",
        )
        .0[0];
    assert_eq!(
        [&game["result"], &game["detail"]],
        ["0-1", "fake played a foul on a15: double-four"]
    );
}

#[test]
fn check_passes_our_engine_and_tells_another_what_is_wrong() {
    let folder = Folder::new();
    let (_, output, _) = folder.run("match --check narabe");
    // Whether a busy machine lets it move in time is no matter for a test.
    assert!(
        output.lines().count() == 24
            && output.lines().all(|line| line.starts_with("pass") || line.contains("time")),
        "{output}"
    );
    let (status, output, _) = folder.run("match --check 'sh fake 0 chatty'");
    assert_eq!(status, Some(1));
    assert!(output.contains("WARNING  the program's name starts with pbrain-: Piskvork"));
    assert!(
        output.contains("WARNING  nothing else is printed before OK: it printed \"A banner\""),
        "{output}"
    );
    assert!(
        output.contains(
            "FAILURE  BOARD is read as x,y,owner: it played 0,0 (a15) when 4,13 made five"
        )
    );
}

#[test]
fn generated_openings_are_even_and_follow_their_seed() {
    let folder = Folder::new();
    let generate = |flags| {
        folder.run(&format!("openings --count 3 --stones 4 --nodes 2000 --rules renju {flags}")).1
    };
    assert!(generate("") == generate("--seed 0") && generate("") != generate("--seed 1"));
    assert_eq!(generate("--offsets").matches(',').count(), 3 * 7);
    for opening in generate("").lines() {
        let answer: Value = serde_json::from_str(
            &folder.run(&format!("analyze {opening} --rules renju --nodes 2000 --json")).1,
        )
        .unwrap();
        assert!((answer["win_rate"].as_f64().unwrap() - 0.5).abs() <= 0.06);
    }
}
