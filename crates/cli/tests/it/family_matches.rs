//! `narabe match` beyond the Gomocup games: other rule sets, other protocols, and openings.

#![cfg(unix)]

use crate::support::Folder;
use narabe_rules::{Game, Status};
use serde_json::Value;

const OURS: &str = "--engine narabe --engine narabe --nodes 300";

/// The game's line must replay under the referee to its result.
fn replay(game: &Value, rules: &str, opening: &str) -> Game {
    let steps: Vec<&str> =
        game["moves"].as_array().unwrap().iter().map(|step| step.as_str().unwrap()).collect();
    let played = Game::parse_with_opening(
        rules.parse().unwrap(),
        opening.parse().unwrap(),
        &steps.join(" "),
    )
    .unwrap();
    let result = match played.status() {
        Status::Ongoing => panic!("{game}"),
        Status::Won(color) => ["1-0", "0-1"][color.index()],
        Status::Draw => "1/2-1/2",
    };
    assert_eq!(game["result"], result, "{game}");
    played
}

#[test]
fn our_engines_play_any_game_and_opening_and_the_games_survive_a_resume() {
    for (rules, opening) in [
        ("pente", "pro"),
        ("ninuki", "swap:3,1,3"),
        ("connect6", "swap1"),
        ("connect4", "none"),
        ("mnk:9,9,5+handicap", "none"),
        ("mnk:9,9,5", "swap2"),
        ("mnk:9,9,5", "soosyrv-8"),
        ("mnk:9,9,5", "taraguchi-10"),
    ] {
        let (folder, terms) =
            (Folder::new(), format!("{OURS} --rules {rules} --opening {opening} -o games"));
        let (games, result) = folder.play(&format!("{terms} --games 4"));
        games.iter().for_each(|game| _ = replay(game, rules, opening));
        let (more, resumed) = folder.play(&format!("{terms} --games 4 --resume --report page"));
        assert_eq!((more.len(), &resumed), (0, &result), "{rules} {opening}");
        assert_eq!(
            result["pentanomial"].as_array().unwrap().iter().filter_map(Value::as_u64).sum::<u64>(),
            2
        );
    }
}

#[test]
fn both_ends_speak_the_connect6_protocol() {
    let folder = Folder::new();
    let engines = "--engine 'protocol=connect6 narabe' --engine narabe --depth 1 --rules connect6";
    let (games, _) = folder.play(&format!("{engines} --games 2 --log log"));
    games.iter().for_each(|game| _ = replay(game, "connect6", "none"));
    let log = folder.read("log");
    assert!(
        ["< depth 1", "< new black", "> move JJ", "< black JJ", "< next", "< move "]
            .iter()
            .all(|line| log.contains(line))
    );

    folder.write("openings", "j10 k11");
    let (status, _, errors) = folder.run(&format!("match {engines} --openings openings"));
    assert!(status == Some(2) && errors.contains("ends within a turn"), "{errors}");
}

/// An engine that gives the same answer to every request for a move.
fn parrot(folder: &Folder, answer: &str) -> &'static str {
    let script = format!(
        "while read -r word _; do case $word in START | GAME) echo OK;; DONE | POSITION) echo '{answer}';; esac; done"
    );
    folder.write("parrot", &script);
    "--engine 'sh parrot' --engine narabe --nodes 300 --games 1"
}

#[test]
fn a_wrong_step_loses_with_its_reason() {
    for (terms, answer, detail) in [
        ("--opening swap2", "7,7 8,8", "a SWAP2BOARD of 0 stones with 2 point(s)"),
        ("--opening swap2", "7,7 8,8 7,7", "played h8: the point is taken"),
        ("--opening rif", "ACTIONS h8 h10", "within the central 3×3"),
        ("--opening swap1", "ACTIONS h8 black", "played black after the end of its turn"),
        ("--rules connect:9,9,6,2,2", "ACTIONS a1", "left its turn unfinished"),
        ("--rules pente", "ACTIONS", "left its turn unfinished"),
    ] {
        let folder = Folder::new();
        let (games, result) = folder.play(&format!("{} {terms}", parrot(&folder, answer)));
        assert!(
            result["losses"] == 1 && games[0]["detail"].as_str().unwrap().contains(detail),
            "{games:?}"
        );
    }
}

#[test]
fn an_engine_that_wants_owners_in_swap2_gets_them() {
    let folder = Folder::new();
    let script = r#"while read -r line; do case $line in
        START*) echo OK ;;
        SWAP2BOARD) answer=SWAP ;;
        *,*,*) ;;
        *,*) echo 'ERROR no owner'; answer='0,0 1,1 2,2' ;;
        BOARD) exit ;;
        DONE) echo "$answer" ;;
    esac; done"#;
    folder.write("picky", script);
    let (games, _) =
        folder.play("--engine narabe --engine 'sh picky' --opening swap2 --nodes 300 --games 1");
    assert_eq!([&games[0]["moves"][3], &games[0]["black"]], ["black", "picky"]);
}
