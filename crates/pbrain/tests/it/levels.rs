//! `--level`.

use std::sync::atomic::AtomicBool;
use std::time::Duration;

use narabe_engine::{Control, Engine, Evaluation, Level, Limits, Simd};
use narabe_protocol::Dialect;
use narabe_rules::{Game, RuleSet};

use crate::manager::{Brain, is_move};

/// The app plays by `decide_at`, in a game that knows its last move.
#[test]
fn a_level_plays_the_move_that_the_app_would() {
    let game = Game::parse(RuleSet::FREESTYLE, "h8 h9 j10 i9 g9 j9 k9").unwrap();
    let pair = |point| Dialect::Gomocup.pair(point, game.rules().size());
    let stones = game.stones_played().enumerate();
    let lines: String =
        stones.map(|(index, (point, _))| format!("|{},{}", pair(point), 2 - index % 2)).collect();
    let mut engine = Engine::new(Evaluation::Shipped, Simd::best());
    for number in 1..=7 {
        let mut brain = Brain::launch(&["--level", &number.to_string(), "--seed", "0"]);
        assert_eq!(brain.ask("START 15|INFO thread_num 4"), "OK");
        // Each decision takes the next seed.
        for seed in 1..=12 {
            let stop = &AtomicBool::new(false);
            let control = Control { elapsed: &|| Duration::ZERO, stop, report: &mut |_| {} };
            let level = Level::new(number).unwrap();
            let actions = engine.decide_at(level, &game, &Limits::default(), control, seed);
            let expected = pair(actions.unwrap()[0].as_move().unwrap().point().unwrap());
            let reply = brain.ask(&format!("BOARD{lines}|DONE"));
            assert_eq!(reply, expected.to_string(), "level {number}, seed {seed}");
        }
    }
}

#[test]
fn a_level_answers_a_turn_whole_in_every_protocol() {
    let mut brain = Brain::launch(&["--level", "2"]);
    assert_eq!(brain.ask("new white|move JJ").len(), "move AAAA".len());
    assert_eq!(brain.ask("GAME connect6"), "OK");
    assert_eq!(brain.ask("POSITION j10").split(' ').count(), 3);
    assert_eq!(brain.ask("START 15"), "OK");
    assert!(is_move(&brain.ask("SWAP2BOARD|0,0|7,7|14,14|DONE")));
}

#[test]
fn a_level_keeps_off_blocked_points_and_analysis_is_at_full_strength() {
    let mut brain = Brain::launch(&["--level", "4", "--seed", "0"]);
    assert_eq!(brain.ask("START 15|INFO max_node 3000"), "OK");
    let four = "0,10,1|0,9,2|0,11,1|9,9,2|0,12,1|9,0,2|0,13,1|5,5,2|done";
    assert_eq!(brain.ask(&format!("board|{four}")), "0,14");
    assert_ne!(brain.ask(&format!("yxblock|0,14|done|board|{four}")), "0,14");
    assert!(brain.messages.is_empty());
    assert_eq!(brain.ask(&format!("yxblockreset|yxboard|{four}|yxnbest 1")), "0,14");
    assert!(brain.messages[0].contains("win in 1"));
}

#[test]
fn a_level_that_does_not_exist_is_refused() {
    for number in ["0", "9", "easy"] {
        let refusal = format!("ERROR --level {number}: a level is from 1 to 8");
        assert_eq!(Brain::launch(&["--level", number]).finish(), (vec![refusal], Some(2)));
    }
}
