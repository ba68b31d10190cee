//! What accreator's Yixin-Board and Rapfi's fork of it send, and what they wait for.

use narabe_protocol::{Dialect, Pair};
use narabe_rules::{Action, Color, Game, Point, RuleSet};

use crate::manager::{Brain, is_move};

const ORIGINAL: &str = "info show_detail 1|yxshowinfo|START 15 15|INFO max_node 3";
const FORK: &str = "info show_detail 3|yxshowinfo|START 15";
/// The fork until June 2025.
const OLD_FORK: &str = "info show_detail 1|yxshowinfo|START 15 15|yxquerydatabaseallt|done";
/// White must answer Black's open three, from 7,6 to 7,8.
const OPEN_THREE: &str = "yxboard|7,6,2|0,0,1|7,7,2|0,14,1|7,8,2|done";

#[test]
fn yixin_points_are_row_first_and_its_rule_2_is_renju() {
    let mut brain = Brain::started(&format!("{FORK}|INFO rule 2"));
    assert!(brain.messages[1].starts_with("MESSAGE INFO MAX_HASH_SIZE"));
    let double_three = "yxboard|3,5,1|14,0,2|3,6,1|14,2,2|4,7,1|14,4,2|5,7,1|14,6,2|done";
    assert_eq!(brain.ask(&format!("yxstop|{double_three}|yxshowforbid")), "FORBID 0307.");
    assert_eq!(brain.ask("INFO rule 1|yxshowforbid"), "FORBID .");

    let four = "0,10,1|0,9,2|0,11,1|9,9,2|0,12,1|9,0,2|0,13,1|5,5,2|done";
    assert_eq!(brain.ask(&format!("board|{four}")), "0,14");
    assert!(brain.messages.contains(&"MESSAGE REALTIME BEST 0,14".into()));
    assert!(brain.messages.last().unwrap().ends_with("O15"));
    assert_ne!(brain.ask(&format!("yxblock|0,14|done|yxboard|{four}|yxnbest 3")), "0,14");
    assert_eq!(brain.ask(&format!("yxblockreset|yxboard|{four}|yxnbest 3")), "0,14");
    let balancing = brain.ask("yxboard|7,7,2|done|yxbalancetwo 0");
    assert_eq!(balancing.split(' ').filter(|pair| is_move(pair)).count(), 2);
}

#[test]
fn only_the_original_board_counts_nodes_in_thousands() {
    for (start, expected) in [(ORIGINAL, 20_000), (FORK, 20), (OLD_FORK, 20), ("START 15", 20)] {
        let mut brain = Brain::started(start);
        assert!(is_move(&brain.ask("INFO max_node 20|board|7,7,2|done")));
        let summary = brain.messages.last().unwrap();
        let nodes = summary.split(" nodes").next().unwrap().rsplit(' ').next().unwrap();
        let nodes: u64 = nodes.parse().unwrap();
        assert!((expected..expected + 500).contains(&nodes), "{start}: {summary}");
    }
}

#[test]
fn rule_2_is_renju_after_yxboard_alone() {
    let mut brain = Brain::started("START 15|INFO rule 2");
    let double_three = "yxboard|3,5,1|14,0,2|3,6,1|14,2,2|4,7,1|14,4,2|5,7,1|14,6,2|done";
    assert_eq!(brain.ask(&format!("{double_three}|yxshowforbid")), "FORBID 0307.");
    let reply = brain.ask("yxnbest 2");
    assert!(is_move(&reply) && reply != "3,7", "{reply}");
}

#[test]
fn searchdefend_marks_the_losing_points_and_ends_with_one_move() {
    for start in [ORIGINAL, FORK] {
        let mut brain = Brain::started(start);
        let reply = brain.ask(&format!("{OPEN_THREE}|yxsearchdefend"));
        assert!(["7,5", "7,9"].contains(&&*reply), "{reply}");
        let marks = brain.messages.iter();
        let lost: Vec<_> =
            marks.filter_map(|line| line.strip_prefix("MESSAGE REALTIME LOSE ")).collect();
        assert!(lost.contains(&"6,7") && !lost.contains(&&*reply));
        assert!((218..220).contains(&lost.len()), "{}", lost.len());
        assert!(brain.messages.last().unwrap().ends_with("other move(s) lose"));
        assert!(brain.messages_for("yxstop", "").is_empty());
    }
}

#[test]
fn stop_reaches_searchdefend_and_each_soosyrv_step() {
    let mut brain = Brain::started(FORK);
    brain.tell("INFO rule 2|INFO max_node -1|INFO timeout_turn 100000000");
    assert!(is_move(&brain.ask("yxboard|7,7,2|done|yxsearchdefend|yxstop")));
    let steps = "yxsoosorvstep1|yxstop|yxsoosorvstep5 3|7,7|6,7|6,8|8,6|done|yxstop";
    assert_eq!(brain.messages_for(steps, "SOOSORV ").len(), 3 + 5);
}

#[test]
fn analysis_of_a_finished_game_ends_the_boards_wait() {
    let mut brain = Brain::started(FORK);
    let five = "yxboard|7,3,2|0,0,1|7,4,2|0,2,1|7,5,2|0,4,1|7,6,2|0,6,1|7,7,2|done";
    for request in ["yxnbest 3", "yxsearchdefend", "yxbalanceone 0"] {
        assert!(brain.ask(&format!("{five}|{request}")).starts_with("ERROR the game is over"));
        assert_eq!(brain.reply().unwrap(), "-1,-1");
    }
}

#[test]
fn the_original_board_gets_two_balancing_moves_on_two_lines() {
    let mut brain = Brain::started(ORIGINAL);
    assert!(is_move(&brain.ask("yxboard|7,7,2|done|yxbalancetwo 0")));
    assert!(is_move(&brain.reply().unwrap()));
}

#[test]
fn the_fork_gets_a_win_rate_for_each_line_and_no_other_manager_does() {
    let mut brain = Brain::started(FORK);
    let reply = brain.ask("yxboard|3,9,2|done|yxnbest 3");
    let lines: Vec<_> = brain.infos.split_inclusive(|line| line == "INFO PV DONE").collect();
    let mut rates = vec![];
    for (index, line) in lines[lines.len() - 3..].iter().enumerate() {
        let value = |key: &str| {
            line.iter().find_map(|info| info.strip_prefix(&format!("INFO {key} "))).unwrap()
        };
        assert_eq!([value("PV"), value("NUMPV")], [&index.to_string(), "3"]);
        assert_eq!(value("BESTLINE").split(' ').next() == Some(&reply), index == 0);
        rates.push(value("WINRATE").parse::<f64>().unwrap());
    }
    assert!(rates.is_sorted_by(|a, b| a >= b) && rates[2] > 0.0 && rates[0] < 1.0, "{rates:?}");
    brain.ask("board|7,6,1|0,0,2|7,7,1|0,14,2|7,8,1|14,0,2|done");
    assert!(brain.infos.contains(&"INFO EVAL +M3".into()));

    for start in [ORIGINAL, OLD_FORK, "INFO show_detail 3|START 15"] {
        let mut brain = Brain::started(start);
        assert!(is_move(&brain.ask("board|7,7,2|done")));
        assert!(brain.infos.is_empty(), "{start}");
    }
}

#[test]
fn paths_and_comments_are_not_commands() {
    let mut brain = Brain::started(FORK);
    let lines =
        r#"yxdbmerge|end|yxlibtodb|C:\a.lib|yxedittextdatabase "the|end|done|\"x\""7,7|done"#;
    let messages = brain.messages_for(lines, "");
    assert!(messages.len() == 1 && messages[0].contains("nothing is loaded or saved"));
}

#[test]
fn the_forks_flag_on_windows_is_taken() {
    assert_eq!(Brain::launch(&["--force-utf8"]).ask("START 15"), "OK");
}

/// The point of a message's `ROW COLUMN`.
fn point(words: &str) -> Point {
    let numbers: Vec<i64> = words.split(' ').map(|word| word.parse().unwrap()).collect();
    Dialect::Yixin.point(Pair(numbers[0], numbers[1]), RuleSet::RENJU.size()).unwrap()
}

#[test]
fn the_six_steps_of_soosyrv_make_an_opening_that_the_referee_accepts() {
    for (start, level) in [(ORIGINAL, "8"), (FORK, "8"), (FORK, "1")] {
        let mut brain = Brain::launch(&["--seed", "5", "--level", level]);
        assert_eq!(brain.ask(&format!("INFO max_node 3000|{start}|INFO rule 2")), "OK");
        let mut game = Game::with_opening(RuleSet::RENJU, "soosyrv-8".parse().unwrap()).unwrap();
        let mut ask = |step: &str, game: &Game| {
            let points = game.stones_played().map(|(point, _)| point).chain(game.offers());
            let pairs = points.map(|point| Dialect::Yixin.pair(point, RuleSet::RENJU.size()));
            let body: String = pairs.map(|pair| format!("|{pair}")).collect();
            let end = if step == "1" { "" } else { "|done" };
            brain.messages_for(&format!("yxsoosorvstep{step}{body}{end}"), "SOOSORV ")
        };

        for (number, answer) in (1..).zip(ask("1", &game)) {
            game.play(point(answer.strip_prefix(&format!("MOVE{number} ")).unwrap())).unwrap();
        }
        assert!(["SWAP1 YES", "SWAP1 NO"].contains(&&*ask("2", &game).concat()));
        game.play(Action::Choose(Color::White)).unwrap();
        let fourth = ask("3", &game).concat();
        let (place, fifths) = fourth.strip_prefix("MOVE4 ").unwrap().rsplit_once(' ').unwrap();
        game.play_text(&format!("{} declare {fifths}", point(place))).unwrap();
        let swap = ask(&format!("4 {fifths}"), &game).concat();
        assert!(["SWAP2 YES", "SWAP2 NO"].contains(&&*swap));
        game.play(Action::Choose(Color::Black)).unwrap();
        let answers = ask(&format!("5 {fifths}"), &game);
        let [first, offers @ .., last] = &answers[..] else { panic!("{answers:?}") };
        assert_eq!([first, last], ["MOVE5 REFRESH", "MOVE5 DONE"]);
        for offer in offers {
            game.play(Action::Offer(point(offer.strip_prefix("MOVE5 ").unwrap()))).unwrap();
        }
        let kept = point(ask("6", &game).concat().strip_prefix("MOVE5C ").unwrap());
        game.play(Action::Keep(kept)).unwrap();
        assert_eq!(game.board().stone_count(), 5);
    }
}

#[test]
fn soosyrv_takes_the_better_colour_and_keeps_the_worst_offer() {
    let mut brain = Brain::started(&format!("{FORK}|INFO rule 2|INFO max_node 20000"));
    let mut ask = |lines: &str| brain.messages_for(lines, "SOOSORV ").concat();
    // After a 4th in the corner Black is far ahead.
    assert_eq!(ask("yxsoosorvstep4 1|7,7|6,7|6,8|0,0|done"), "SWAP2 NO");
    assert_eq!(ask("yxsoosorvstep6|7,7|6,7|6,8|8,6|7,8|14,1|done"), "MOVE5C 14 1");
    // The first two offers are mirror images, which the board allows.
    assert_eq!(ask("yxsoosorvstep6|7,7|6,7|8,7|9,7|7,6|7,8|14,1|done"), "MOVE5C 14 1");
    for (bad, cause) in [
        ("yxsoosorvstep2|7,7|done", "cannot come after 1 point"),
        ("yxsoosorvstep2|7,7|0,0|7,8|done", "a15: "),
        ("yxsoosorvstep5 9|7,7|6,7|6,8|8,6|done", "from 1 to 8"),
        ("yxsoosorvstep5|7,7|done", "number of 5th moves"),
    ] {
        let reply = brain.ask(bad);
        assert!(reply.starts_with("ERROR ") && reply.contains(cause), "{reply}");
    }
}
