//! The Gomocup and Connect6 protocols, and any game by its name.

use crate::manager::{Brain, is_move};

#[test]
fn two_engines_play_every_rule_to_the_end() {
    for (rule, start) in
        [(0, "START 20"), (1, "START 5"), (4, "START 15"), (8, "RECTSTART 12,7"), (9, "start 9")]
    {
        let mut brains = [0, 1]
            .map(|_| Brain::started(&format!("{start}|INFO rule {rule}|INFO timeout_turn 0")));
        let (mut reply, mut moves) = (brains[0].ask("BEGIN"), 0);
        while is_move(&reply) {
            moves += 1;
            reply = brains[moves % 2].ask(&format!("TURN {reply}"));
        }
        assert!(moves >= 9 && reply.starts_with("ERROR the game is over"), "{reply}");
    }
}

#[test]
fn fields_are_owners_in_any_order_and_x_runs_over_the_width() {
    let mut brain = Brain::started("RECTSTART 20,6");
    assert_eq!(brain.ask("BOARD|15,5,2|16,5,2|17,5,2|18,5,2|14,5,1|0,0,1|5,0,1|DONE"), "19,5");
    assert_eq!(brain.ask("TAKEBACK 19,5"), "OK");
    assert_eq!(brain.ask("PLAY 19,5"), "19,5");
    assert_eq!(brain.ask("TURN 19,5"), "ERROR 19,5: the point is taken");
    assert_eq!(brain.ask("RESTART"), "OK");
    assert!(is_move(&brain.ask("TURN 19,5")));
}

#[test]
fn each_rule_number_has_its_own_five() {
    let overline = "BOARD|2,7,1|3,7,1|4,7,1|6,7,1|7,7,1|1,7,2|8,7,2|0,0,2|0,1,2|0,2,2|0,3,2|DONE";
    let shut_five =
        "BOARD|2,7,1|3,7,1|4,7,1|6,7,1|14,14,1|1,7,2|7,7,2|0,0,2|0,1,2|0,2,2|0,3,2|DONE";
    for (rule, wins) in
        [(0, [true, true]), (1, [false, true]), (8, [true, false]), (9, [false, false])]
    {
        let mut brain = Brain::started(&format!("START 15|INFO rule {rule}"));
        let expected = wins.map(|wins| if wins { "5,7" } else { "0,4" });
        assert_eq!([brain.ask(overline), brain.ask(shut_five)], expected, "rule {rule}");
    }
}

#[test]
fn bad_lines_are_refused_and_the_game_goes_on() {
    let mut brain = Brain::launch(&[]);
    assert!(brain.ask("ABOUT").starts_with("name=\"narabe\", version=\""));
    let long = "x".repeat(200_000);
    for bad in ["BEGIN", "START 0", "START 1000", "START", "RECTSTART 4,9", &long] {
        assert!(brain.ask(bad).starts_with("ERROR "), "{bad}");
    }
    assert_eq!(brain.ask("START 15|INFO timeout_turn 0|INFO max_depth deep|INFO colour red"), "OK");
    for bad in ["TURN 15,0", "TURN -1,3", "TURN 7", "TAKEBACK 1,1", "BOARD|1,1,1|1,1,2|DONE"] {
        assert!(brain.ask(bad).starts_with("ERROR "), "{bad}");
    }
    assert!(brain.ask("JUMP\u{7}").starts_with("UNKNOWN "));
    assert_eq!(
        brain.ask("INFO rule 2|TURN 1,1"),
        "ERROR rule 2: the continuous game is not supported"
    );
    assert!(brain.ask("INFO rule 0|INFO max_memory 1000|TURN 1,1").contains("too little memory"));
    assert!(is_move(&brain.ask("INFO max_memory 0|TURN 1,1")));
    assert!(brain.messages[0].contains("INFO max_depth"));
    brain.tell("END");
    assert_eq!(brain.finish(), (vec![], Some(0)));
}

#[test]
fn move_now_and_end_reach_a_search() {
    for move_now in ["yxstop", "INFO timeout_turn 0"] {
        let mut brain = Brain::started("START 15");
        brain.think_for_ever();
        assert!(is_move(&brain.ask(move_now)));
    }
    let mut brain = Brain::started("START 15");
    brain.think_for_ever();
    brain.tell("END");
    assert_eq!(brain.finish(), (vec![], Some(0)));
}

#[test]
fn a_script_gets_its_answers_before_the_end() {
    let mut brain = Brain::launch(&[]);
    brain.tell("START 15|INFO timeout_turn 100000000|TURN 7,7|END");
    let (replies, _) = brain.finish();
    assert!(replies.len() == 2 && is_move(&replies[1]), "{replies:?}");
}

#[test]
fn pondering_gives_way_to_the_next_request_and_to_a_closed_pipe() {
    let mut brain = Brain::started("START 15|INFO pondering 1|INFO thread_num 2");
    assert!(is_move(&brain.ask("BEGIN")));
    assert!(is_move(&brain.ask("INFO time_left 5000|TURN 0,0")));
    brain.process.stdin = None;
    assert_eq!(brain.finish(), (vec![], Some(0)));
}

#[test]
fn swap2_has_its_three_steps() {
    let mut brain = Brain::started("START 15|INFO rule 1");
    let proposed = brain.ask("SWAP2BOARD|DONE");
    assert_eq!(proposed.split(' ').filter(|pair| is_move(pair)).count(), 3);
    assert_ne!(brain.ask("SWAP2BOARD|DONE"), proposed);
    assert_eq!(brain.ask("SWAP2BOARD|7,7|0,0|8,8|DONE"), "SWAP");
    assert!(is_move(&brain.ask("SWAP2BOARD|0,0|7,7|14,14|DONE")));
    assert_eq!(brain.ask("swap2board|7,7,2|0,0,1|8,8,2|0,14,1|8,7,2|done"), "SWAP");
    assert!(brain.ask("SWAP2BOARD|7,7|DONE").contains("0, 3 or 5 stones"));
    assert_eq!(brain.ask("SWAP2BOARD|7,7|7,7|1,1|DONE"), "ERROR stone 2: the point is taken");
    assert_eq!(brain.ask("yxboard|7,7,1|0,0,2|8,8,1|done|yxswap2step2|RESTART"), "OK");
    assert_eq!(brain.messages.last().unwrap(), "MESSAGE SWAP2 SWAP1 YES");
}

#[test]
fn connect6_is_played_by_its_own_protocol() {
    let mut brain = Brain::launch(&[]);
    assert_eq!([brain.ask("depth 2|name"), brain.ask("new black")], ["name narabe", "move JJ"]);
    assert_eq!(brain.ask("move JKKJ").len(), "move AAAA".len());
    assert_eq!(brain.ask("move JJJJ"), "ERROR JJ: the point is taken");
    let reply = brain.ask("new xxx|black ABAB|white BBCB|black SSSQ|white DBEB|black QSQQ|next");
    assert!(["move FBGB", "move GBFB"].contains(&&*reply), "{reply}");
    assert!(brain.ask("move ZZ").contains("letters from A to S"));
    brain.tell("exit");
    assert_eq!(brain.finish(), (vec![], Some(0)));
}

#[test]
fn any_game_is_played_by_its_name() {
    let mut brain = Brain::started("GAME mnk:3,3,3");
    assert_eq!(brain.ask("POSITION a1 b2 a2"), "ACTIONS a3");
    assert_eq!(brain.ask("GAME renju 15x15 rif"), "OK");
    assert_eq!(brain.ask("POSITION h8 h9 i9 i10 offer g7 a1"), "ACTIONS keep a1");
    assert!(brain.ask("POSITION h9").ends_with("in the centre"));
    assert!(brain.ask("GAME connect6 rif").contains("one stone a turn"));
}

#[test]
fn damaged_weights_end_the_program_with_status_2() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let (replies, status) = Brain::launch(&["--weights", file.path().to_str().unwrap()]).finish();
    assert!(replies[0].ends_with("byte 0: not a narabe weights file") && status == Some(2));
}

#[test]
fn thirteen_mebibytes_are_enough_for_a_move() {
    for rule in [0, 1, 4, 8] {
        let mut brain = Brain::started(&format!("START 15|INFO rule {rule}"));
        let reply = brain.ask(&format!("INFO max_memory {}|TURN 7,7", 13 << 20));
        assert!(is_move(&reply), "rule {rule}: {reply}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn tables_that_were_replaced_do_not_count_against_max_memory() {
    let mut brain =
        Brain::started(&format!("INFO max_memory {}|INFO hash_size 99999|START 15", 40 << 20));
    for (game, rule) in [1, 0, 4, 0, 8, 0, 1, 4].into_iter().enumerate() {
        assert_eq!(brain.ask(&format!("START {}|INFO rule {rule}", 15 + game % 2 * 5)), "OK");
        assert!(is_move(&brain.ask(&format!("INFO thread_num {}|TURN 7,7", 1 + game % 2))));
    }
    let peak = kibibytes(&brain, "VmHWM:");
    assert!(peak <= 40 << 10, "{peak} KiB");
}

#[test]
#[cfg(target_os = "linux")]
fn a_late_max_memory_is_kept_whatever_the_tables_and_threads_before_it() {
    for earlier in [["hash_size 30000", "hash_size 16000"], ["thread_num 64", "thread_num 32"]] {
        let mut brain = Brain::started("START 15");
        let limit = format!("thread_num 1|INFO max_memory {}", 20 << 20);
        for info in earlier.into_iter().chain([&*limit]) {
            assert_eq!(brain.ask(&format!("INFO {info}|RESTART")), "OK");
            assert!(is_move(&brain.ask("TURN 7,7")));
        }
        let resident = kibibytes(&brain, "VmRSS:");
        assert!(resident <= 20 << 10, "{earlier:?}: {resident} KiB");
    }
}

#[cfg(target_os = "linux")]
fn kibibytes(brain: &Brain, field: &str) -> u32 {
    let status = std::fs::read_to_string(format!("/proc/{}/status", brain.process.id())).unwrap();
    status.split_once(field).unwrap().1.split_whitespace().next().unwrap().parse().unwrap()
}
