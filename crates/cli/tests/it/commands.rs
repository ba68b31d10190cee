//! Runs the real program as a user does.

use std::collections::BTreeSet;

use assert_cmd::cargo::cargo_bin_cmd;
use serde_json::{Value, json};

const WON: &str = "h8a1i8a2j8a3k8a4l8";

fn run(arguments: &str, input: impl Into<Vec<u8>>) -> (Option<i32>, String, String) {
    let mut command = cargo_bin_cmd!("narabe");
    let output = command.args(arguments.split_whitespace()).write_stdin(input).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code(), text(output.stdout), text(output.stderr))
}

fn json(arguments: &str) -> Value {
    let (status, output, errors) = run(&format!("{arguments} --json"), "");
    assert_eq!(status, Some(0), "{errors}");
    serde_json::from_str(&output).unwrap()
}

#[test]
fn judge_and_count_give_the_contracts_fields() {
    let expected = json!({
        "status": "ongoing", "to_move": "black", "legal": 216, "banned": {"h8": "double-three"},
        "stones_left": 1, "pairs": {"black": 0, "white": 0}, "black": "A", "actor": "A",
        "may": {"place": {}, "pass": true}, "offers": [], "opening_name": null,
    });
    assert_eq!(json("judge f8 a1 g8 a2 h6 a3 h7 o1 --rules renju"), expected);
    assert_eq!(json(&format!("judge {WON}"))["status"], "black-wins");
    assert_eq!(json("judge --rules omok")["legal"], 361);
    assert_eq!(json("count a1 --size 6x5 --depth 2"), json!({"count": 29 * 28}));
}

#[test]
fn judge_says_who_must_act_and_what_they_may_do() {
    for (arguments, actor, may) in [
        ("h8 h9 --opening pro", "A", json!({"place": {"outside": 5}})),
        ("h8 h9 h10 --opening swap2", "B", json!({"choose": ["black", "white"], "add": 2})),
        ("h8 h9 h10 swap i9 --opening soosyrv-8", "A", json!({"declare": {"least": 1, "most": 8}})),
        ("h8 h9 h10 i9 offer a1 --opening taraguchi-10", "A", json!({"offer": 9})),
        ("h8 h9 h10 i9 offer a1 a2 --opening rif", "B", json!({"keep": ["a1", "a2"]})),
    ] {
        let verdict = json(&format!("judge {arguments}"));
        assert_eq!((&verdict["actor"], &verdict["may"]), (&json!(actor), &may), "{arguments}");
    }
    assert_eq!(json("judge h8 h9 i9")["opening_name"], "Kagetsu");
    assert_eq!(run("rules --json", "").1.lines().count(), 12 + 4 + 12);
}

#[test]
fn analyze_gives_a_whole_turn_or_the_openings_next_step() {
    assert_eq!(
        json("analyze j10 --rules connect6 --nodes 500")["best"].as_array().unwrap().len(),
        2
    );
    assert!(json("analyze j10 k10 --rules connect6 --nodes 500")["best"].is_string());
    assert_eq!(json("analyze h8 a1 i9 --opening swap2 --nodes 500")["best"], "black");
}

#[test]
fn play_leads_through_an_opening_and_drops_stones_by_column() {
    let output = run("play --opening swap2 --nodes 500", "h8 a1 i9 white\nh8 a1 i9\nmoves\n").1;
    assert!(
        output.contains("past the end of your turn") && output.contains("h8 a1 i9 black"),
        "{output}"
    );
    assert!(run("play --rules connect4 --color both", "d\nd\nmoves\n").1.contains("d1 d2"));
}

#[test]
fn standard_input_may_be_in_a_code_page() {
    // `ｈ８` in Shift-JIS.
    let (status, output, _) =
        run("count - --depth 1 --encoding cp932", b"\x82\x88\x82\x57\n".to_vec());
    assert_eq!((status, output.trim()), (Some(0), "224"));
}

#[test]
fn standard_input_is_answered_line_by_line_in_any_encoding() {
    let text = "h8\r\nh8 h8\r\n\r\nh8,i9/h9/w\r\n";
    let utf16 = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for input in [text.into(), text.replace('\n', "").into_bytes(), text.trim().into(), utf16] {
        let (status, output, _) = run("count - --depth 1 --json", input);
        let error = r#"{"error":"line 2: move 2 (h8): the point is taken"}"#;
        let expected = [r#"{"count":224}"#, error, r#"{"count":225}"#, r#"{"count":222}"#];
        assert_eq!((status, output.lines().collect()), (Some(2), expected.to_vec()));
    }
}

#[test]
fn analyze_announces_the_example_games_win_with_live_lines() {
    let command = "analyze h8g8g7f7h7f6g6f8f5i8i7j7h9h6g9j6g5g4h5e5 --nodes 200000";
    let (_, output, _) = run(command, "");
    assert!(
        output.starts_with("depth  1") && output.contains("Black has a forced win"),
        "{output}"
    );
    let answer = json(command);
    assert!(answer["mate"].as_i64() > Some(0) && answer["win_rate"] == 1.0);
    assert_eq!(answer["best"], answer["pv"][0]);
}

#[test]
fn analyze_gives_several_lines_of_chosen_moves() {
    let answer =
        json("analyze h8i9 --multipv 2 --moves a1,g9,o15 --depth 3 --memory 32M --threads 2");
    assert_eq!((&answer["best"], &answer["depth"]), (&json!("g9"), &json!(3)));
    assert_eq!(answer["lines"].as_array().unwrap().len(), 2);
}

#[test]
fn a_finished_or_full_board_is_reported_and_not_searched() {
    let full =
        "a1,b1,e1,c2,d2,a3,b3,e3,c4,d4,a5,b5,e5/c1,d1,a2,b2,e2,c3,d3,a4,b4,e4,c5,d5/w --size 5";
    for (position, status) in [(WON, "black-wins"), (full, "draw")] {
        let answer = json(&format!("analyze {position}"));
        assert_eq!(
            [&answer["status"], &answer["best"], &answer["nodes"]],
            [&json!(status), &Value::Null, &json!(0)]
        );
    }
}

#[test]
fn bad_input_exits_2_with_the_place_and_the_cause() {
    let cases = [
        ("judge --rules chess", "unknown rule set \"chess\""),
        ("judge h8 p1", "move 2 (p1): the point is off the 15x15 board"),
        ("count h8h8 --depth 1", "move 2 (h8): the point is taken"),
        ("analyze h8a1i8a2j8a3k8a4l8a5", "move 10 (a5): the game is over"),
        ("count --depth 50", "--depth 50: there may be over 1e14 sequences"),
        ("play --size 0", "each side from 1 to 26"),
        ("analyze --size 1000", "each side from 1 to 26"),
        ("judge --size 4", "--size: a 4x4 board is too small"),
        ("judge --rules mnk:3,3,9", "no row of 9 fits"),
        ("judge --opening swap:1,2,0", "Y must be less than X"),
        ("judge - --size 20 --opening pro", "no centre"),
        ("analyze h8 --moves h8", "--moves: h8: the point is taken"),
        ("analyze --time soon", "give a time such as"),
        ("analyze --memory 1M", "--memory: too little memory"),
        ("analyze --memory 20M", "--memory: too little memory: at least 22 MiB"),
        ("review h8 --memory 1M", "--memory: too little memory: a review needs at least 64 MiB"),
        ("tune --rules connect4 -o unused", "connect4 has no network"),
        ("analyze --threads 0", "give a number from 1 to 256"),
        ("play --clock 5+3", "give the time with its unit"),
        ("bench --weights Cargo.toml", "Cargo.toml: byte 0: not a narabe weights file"),
        ("train Cargo.toml -o unused", "Cargo.toml: byte 0: not a file of narabe self-play games"),
    ];
    for (arguments, message) in cases {
        let (status, output, errors) = run(arguments, "");
        assert!(
            status == Some(2) && output.is_empty() && errors.contains(message),
            "{arguments}: {errors}"
        );
    }
}

#[test]
fn a_network_is_refused_for_rows_of_another_length() {
    let folder = crate::support::Folder::new();
    let network =
        |name| format!("--weights '{}/../net/weights/{name}.net'", env!("CARGO_MANIFEST_DIR"));
    let six = network("connect6");
    for command in [
        "analyze h8",
        "review h8i9",
        "solve h8i9",
        "bench",
        "selfplay -o games",
        "tune -o tuned",
        "book grow h8 --db book.db",
    ] {
        let (status, _, errors) = folder.run(&format!("{command} {six}"));
        let cause = "the network has learnt connect6, and cannot judge";
        assert!(status == Some(2) && errors.contains(cause), "{command}: {errors}");
    }
    let (_, replies, _) =
        run("pbrain --weights ../net/weights/connect6.net", "START 15\nTURN 7,7\n");
    assert!(replies.contains("ERROR --weights: the network has learnt connect6"), "{replies}");

    let five = network("freestyle");
    let status = |rules| folder.run(&format!("analyze --nodes 100 --rules {rules} {five}")).0;
    assert_eq!(["connect6", "pente", "renju", "connect4"].map(status), [2, 0, 0, 0].map(Some));
}

#[test]
fn bench_counts_the_same_nodes_on_any_path() {
    let [best, portable] =
        ["", "--simd portable"].map(|simd| json(&format!("bench --depth 5 {simd}")));
    assert!(best["nodes"] == portable["nodes"] && best["nodes_per_second"].as_u64() > Some(0));
    assert_eq!(portable["simd"], "portable");
}

#[test]
fn play_takes_moves_hints_and_undo() {
    let (status, output, _) = run("play --nodes 500", "undo\nH8\nh8\nwhat\nhint\nundo\nh8\nquit\n");
    assert_eq!(status, Some(0));
    for expected in
        ["no move to take back", "h8: the point is taken", "no point or command", "Hint: ", " ? "]
    {
        assert!(output.contains(expected), "{expected}: {output}");
    }
    assert_eq!(output.matches("for narabe").count(), 2);
    assert!(run("play h8a1i8a2j8a3k8a4 --color both", "l8").1.contains("Black wins"));
    assert!(run("play", "").1.contains("Black> "));
}

#[test]
fn play_has_levels_a_clock_and_the_apps_rules_of_conduct() {
    let game = |level| run(&format!("play --level {level} --seed 1"), "h8\na1\no1\nmoves\n").1;
    assert!(game(1) == game(1) && game(1) != game(7));
    assert_eq!(run("play --level 9", "").0, Some(2));

    let typed = "h8 h9\nresign\nundo\nundo\nredo\nmoves\ndraw\ndraw\n";
    let output = run("play --color both --clock 90m+3s", typed).1;
    for expected in
        ["Black (90:00, against 90:00)> ", "White wins by resignation", "> h8 h9\n", "by agreement"]
    {
        assert!(output.contains(expected), "{expected}: {output}");
    }
}

#[test]
fn analyze_ranks_the_steps_that_are_on_offer() {
    let swap2 = "analyze h8 h9 j10 --opening swap2 --nodes 20000";
    let [one, three] = [1, 3].map(|lines| json(&format!("{swap2} --multipv {lines}")));
    assert_eq!((&one["best"], &one["win_rate"]), (&json!("black"), &three["win_rate"]));
    assert_eq!((&three["best"], three["lines"].as_array().unwrap().len()), (&one["best"], 3));

    let taraguchi = "analyze h8 h9 h6 h10 --rules renju --opening taraguchi-10 --nodes 20000";
    let lines = &json(&format!("{taraguchi} --multipv 10"))["lines"];
    let fifths = lines.as_array().unwrap().iter().find_map(|line| line["fifths"].as_array());
    // The position is its own mirror image in column h.
    let folded = |fifth: &Value| {
        let (column, row) = fifth["point"].as_str().unwrap().split_at(1);
        (column.as_bytes()[0].abs_diff(b'h'), row.to_owned())
    };
    assert_eq!(fifths.unwrap().iter().map(folded).collect::<BTreeSet<_>>().len(), 10);
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_command_it_serves_the_app() {
    use std::io::{BufRead, BufReader};
    use std::process::{Command, Stdio};

    let home = tempfile::tempdir().unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_narabe"));
    // With nothing on the path, no browser opens.
    command.env_clear().env("PATH", home.path()).env("HOME", home.path());
    let mut server = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let link = BufReader::new(server.stdout.take().unwrap()).lines().next();
    server.kill().and_then(|()| server.wait()).unwrap();
    assert!(link.unwrap().unwrap().starts_with("http://127.0.0.1:"));
    assert!(home.path().join(".local/share/narabe/library.db").is_file());
}

#[test]
fn selfplay_and_train_make_a_network_that_analyze_uses() {
    let folder = tempfile::tempdir().unwrap();
    let [games, network] =
        ["games", "net"].map(|name| folder.path().join(name).display().to_string());
    let played =
        json(&format!("selfplay --weights bootstrap --games 4 --nodes 50 --size 9 -o {games}"));
    assert_eq!(played["games"], 4);
    assert_eq!(
        json(&format!("train {games} --steps 2 -o {network}"))["positions"],
        played["positions"]
    );
    let [own, shipped] = [&format!("--weights {network}"), ""]
        .map(|flag| json(&format!("analyze h8 --depth 1 {flag}")));
    assert_ne!(own["win_rate"], shipped["win_rate"]);

    json(&format!("train {games} --threats 20 --steps 1 -o {network}"));
    let (status, _, errors) = run(&format!("analyze h8 --weights {network}"), "");
    assert!(status == Some(2) && errors.contains("a threat network cannot judge"), "{errors}");
}

#[test]
fn tuning_is_the_same_on_any_threads_and_after_a_kill_and_an_engine_obeys_it() {
    let folder = tempfile::tempdir().unwrap();
    let [whole, broken] = ["a", "b"].map(|name| folder.path().join(name).display().to_string());
    let read = |path: &str| std::fs::read_to_string(path).unwrap_or_default();
    let tune = "tune --rules renju --pairs 32 --nodes 100 -o";
    assert_eq!(run(&format!("{tune} {whole} --threads 2"), "").0, Some(0));

    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_narabe"));
    let mut first = command.args(tune.split(' ')).arg(&broken).spawn().unwrap();
    while read(&broken).is_empty() || read(&broken).contains("# 0 of") {
        assert!(first.try_wait().unwrap().is_none_or(|status| status.success()));
        std::thread::sleep(std::time::Duration::from_millis(5));
    }
    first.kill().and_then(|()| first.wait()).unwrap();
    assert_eq!(run(&format!("{tune} {broken}"), "").0, Some(0));
    assert_eq!(read(&broken), read(&whole));
    for other in ["--seed 1", "--weights bootstrap"] {
        assert!(run(&format!("{tune} {broken} {other}"), "").2.contains("with other settings"));
    }

    let saved_by_notepad = "\u{feff}narabe-tuning 1\r\ngap_limit 0\r\ngap_limit_per_ply 10";
    let bytes: Vec<u8> = saved_by_notepad.encode_utf16().flat_map(u16::to_le_bytes).collect();
    std::fs::write(&broken, bytes).unwrap();
    let [usual, tuned] = ["", &format!("--tuning {broken}")].map(|flag| {
        let output = run(&format!("pbrain {flag}"), "START 15\nINFO max_node 3000\nTURN 7,7\n").1;
        output.split("depth ").nth(1).unwrap().split(',').next().unwrap().parse::<u32>().unwrap()
    });
    assert!(tuned > usual, "a narrow search is deeper: {tuned} against {usual}");
}

#[test]
fn the_message_after_a_named_position_has_the_whole_line() {
    let input = "GAME standard\nINFO max_node 3000\nPOSITION h8 a1 i8 a3 j8 o5\n";
    let output = run("pbrain", input).1;
    let line = output.lines().find_map(|line| line.split_once(" ms: ")).unwrap().1;
    let game = json(&format!("judge h8 a1 i8 a3 j8 o5 {line} --rules standard"));
    assert_eq!(game["status"], "black-wins", "{output}");
}

#[test]
fn a_review_proves_a_loss_with_the_least_memory() {
    let review = json("review h8 h9 i8 i9 j8 j9 a1 k9 g9 l9 --nodes 3000 --memory 64M");
    assert_eq!(review["decided_at"], 7, "{review}");
}

#[test]
fn every_shell_is_told_of_commands_and_flags() {
    for shell in ["bash", "zsh", "fish", "PowerShell", "elvish"] {
        let (status, script, _) = run(&format!("completions {shell}"), "");
        assert!(status == Some(0) && script.contains("analyze") && script.contains("multipv"));
    }
}

#[test]
#[cfg(target_os = "linux")]
fn bash_completes_a_rule_set() {
    let ask = "COMP_WORDS=(narabe judge --rules ren) COMP_CWORD=3; _narabe narabe ren --rules";
    let script = format!("{}\n{ask}; echo ${{COMPREPLY[*]}}", run("completions bash", "").1);
    assert_cmd::Command::new("bash").write_stdin(script).assert().stdout("renju\n");
}

#[test]
fn ray_is_refused_without_the_python_package() {
    let (status, _, errors) = run("selfplay -o no/games --ray", "");
    assert!(status == Some(2) && errors.contains("the Python package `narabe[ray]`"), "{errors}");
}
