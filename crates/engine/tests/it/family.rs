//! The games beyond five in a row.

use std::collections::HashMap;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use narabe_engine::{Control, Engine, GameClock, Level, Limits, Line, TimeBudget};
use narabe_rules::{Action, Color, End, Game, Status};

pub(crate) fn game(rules: &str, position: &str) -> Game {
    Game::parse(rules.parse().unwrap(), position).unwrap()
}

pub(crate) fn nodes(nodes: u64) -> Limits {
    Limits { nodes: Some(nodes), ..Limits::default() }
}

pub(crate) fn best(engine: &mut Engine, game: &Game, limit: u64) -> Line {
    engine.search_untimed(game, &nodes(limit)).unwrap().best().clone()
}

fn verdict(rules: &str, position: &str) -> (String, Option<i32>) {
    let line = best(&mut Engine::default(), &game(rules, position), 30_000);
    let mut turn: Vec<String> = line.turn().iter().map(ToString::to_string).collect();
    turn.sort();
    (turn.join(" "), line.score.mate())
}

pub(crate) fn decide(engine: &mut Engine, game: &Game, limit: u64, seed: u64) -> Vec<Action> {
    let elapsed = &|| Duration::ZERO;
    let stop = &AtomicBool::new(false);
    engine
        .decide(game, &nodes(limit), Control { elapsed, stop, report: &mut |_| {} }, seed)
        .unwrap()
        .actions
}

#[test]
fn captures_win_games_and_undo_fours() {
    assert_eq!(verdict("pente", "g10/h10,i10/b/pairs=4,0"), ("j10".into(), Some(1)));
    assert_eq!(verdict("pente", "a1/i10,h10,j11,j12/b/pairs=4,0"), ("j10".into(), Some(3)));
    assert_eq!(verdict("pente", "f10,g10,h10,i10,h11/h12/w").0, "h9");
    assert_eq!(verdict("ninuki", "f10,g10,h10,i10,j10,h11/h12/w").0, "h9");
    assert_ne!(verdict("ninuki", "f10,g10,h10,i10,h11/h12/b").1, Some(1));
    assert_ne!(verdict("ninuki", "e10,f10,g10,h10,i10,j10,e11/e12/w").0, "e9");
}

#[test]
fn connect6_counts_threats() {
    assert_eq!(verdict("connect6", "b2,c2,d2,e2/a2,j10,k11/b"), ("f2 g2".into(), Some(2)));
    assert_eq!(verdict("connect6", "a1,s1,s19/h10,i10,j10,k10,a15,a16,a17,a18/b").1, Some(-4));
    assert_eq!(verdict("connect6", "h10,i10,j10,c4,c5,c6/a19,s1,s19/b").1, Some(6));
}

#[test]
fn a_double_three_wins_only_once_the_handicap_is_spent() {
    let position = "f8,g8,h6,h7/a1,a15,o1,o15/b";
    assert_eq!(verdict("standard+handicap", &format!("{position}/handicap=spent")).1, Some(5));
    assert!(verdict("standard+handicap", position).1.is_none_or(|stones| stones > 5));
    assert_eq!(
        verdict("standard+handicap", "f8,g8,h6,h7,h8/a1/w/handicap=h8").0.split(' ').count(),
        2
    );
}

#[test]
fn small_boards_get_their_known_values() {
    for (rules, win_rate) in [
        ("mnk:3,3,3", 0.5),
        ("mnk:4,4,4", 0.5),
        ("mnk:5,4,4", 0.5),
        ("mnk:4,3,3", 1.0),
        ("mnk:6,5,4", 1.0),
    ] {
        let analysis =
            Engine::default().search_untimed(&game(rules, ""), &nodes(20_000_000)).unwrap();
        assert!(
            analysis.best().score.win_rate() == win_rate && analysis.nodes < 20_000_000,
            "{rules}"
        );
    }
}

/// Black's result, by the referee alone.
fn true_value(game: &mut Game, known: &mut HashMap<String, i32>) -> i32 {
    let key = format!(
        "{:?}",
        game.rules().size().points().map(|at| game.board().get(at)).collect::<Vec<_>>()
    );
    let sign = if game.to_move() == Color::Black { 1 } else { -1 };
    let value = match (game.status(), known.get(&key)) {
        (_, Some(&value)) => return value,
        (Status::Won(winner), _) => 1 - 2 * winner.index() as i32,
        (Status::Draw, _) => 0,
        _ => {
            let mut best = -1;
            for point in game.legal_points().collect::<Vec<_>>() {
                game.play(point).unwrap();
                best = best.max(sign * true_value(game, known));
                game.undo();
                if best == 1 {
                    break;
                }
            }
            sign * best
        }
    };
    known.insert(key, value);
    value
}

#[test]
fn on_a_small_board_no_turn_gives_anything_away() {
    let mut random = fastrand::Rng::with_seed(3);
    for rules in [
        "mnk:4,3,3",
        "mnk:11,1,3",
        "mnk:6,2,3",
        "mnk:4,3,3+gravity",
        "mnk:5,3,4+gravity",
        "mnk:4,4,4+gravity",
        "connect:4,3,4,2,1",
        "connect:4,3,3,2,2",
        "mnk:4,4,3+gravity",
        "connect:4,4,4,2,1+gravity",
    ] {
        let mut engine = Engine::default();
        let mut known = HashMap::new();
        for _ in 0..12 {
            let mut game = game(rules, "");
            while let Some(stray) = random.choice(game.legal_points().collect::<Vec<_>>()) {
                let line = best(&mut engine, &game, 2_000_000);
                let mut next = game.clone();
                line.turn().iter().for_each(|&played| next.play(played).unwrap());
                let value = true_value(&mut game, &mut known);
                assert_eq!(true_value(&mut next, &mut known), value, "{rules} {:?}", next.moves());
                let for_mover = value * (1 - 2 * game.to_move().index() as i32);
                assert_eq!(
                    line.score.win_rate(),
                    f64::from(1 + for_mover) / 2.0,
                    "{rules} {:?}",
                    game.moves()
                );
                game.play(stray).unwrap();
            }
        }
    }
}

#[test]
fn in_a_game_a_trap_never_costs_the_result() {
    let clock = GameClock { per_move: Some(Duration::from_secs(60)), ..GameClock::default() };
    let limits = Limits { time: Some(TimeBudget::for_game(clock)), ..Limits::default() };
    let mut engine = Engine::default();
    let mut random = fastrand::Rng::with_seed(1);
    let mut not_won = 0;
    for rules in ["mnk:5,4,4+gravity", "mnk:4,5,4+gravity", "mnk:4,3,3"].repeat(15) {
        let mut game = game(rules, "");
        let known = &mut HashMap::new();
        while game.status() == Status::Ongoing && game.board().empty_points().count() > 11 {
            game.play(random.choice(game.legal_points().collect::<Vec<_>>()).unwrap()).unwrap();
        }
        if let Ok(analysis) = engine.search_untimed(&game, &limits) {
            let before = true_value(&mut game, known);
            game.play(analysis.best().first()).unwrap();
            assert_eq!(true_value(&mut game, known), before, "{rules} {:?}", game.moves());
            not_won += u32::from(analysis.best().score.mate().is_none_or(|stones| stones <= 0));
        }
    }
    assert!(not_won > 10);
}

#[test]
fn every_game_is_played_to_its_end_in_whole_turns_even_with_no_time() {
    let games = "pente ninuki connect6 connect4 caro+gravity caro5+handicap pente+no44+handicap mnk:1,1,1 mnk:26,2,5 \
        connect:26,26,9,3,2 connect:12,12,12,7,30 connect:9,7,6,3,1+gravity";
    for (rules, limit) in games.split(' ').flat_map(|rules| [(rules, 1), (rules, 400)]) {
        let mut game = game(rules, "");
        let mut engine = Engine::default();
        while game.status() == Status::Ongoing {
            let mover = game.to_move();
            for action in decide(&mut engine, &game, limit, 0) {
                assert_eq!(game.to_move(), mover, "{rules}");
                game.play(action).unwrap();
            }
            assert!(game.to_move() != mover || game.status() != Status::Ongoing, "{rules}");
        }
    }
}

#[test]
fn every_level_plays_every_kind_of_game_to_its_end() {
    let stop = &AtomicBool::new(false);
    let terms = [
        ("renju", "taraguchi-10"),
        ("ninuki", "pro"),
        ("connect6", "none"),
        ("connect4", "none"),
        ("standard+handicap", "swap2"),
        ("mnk:3,3,3", "none"),
    ];
    let mut engine = Engine::default();
    let limits = Limits { nodes: Some(2_000), ..Limits::default() };
    engine.set_hash_bytes(1 << 18);
    for (rules, opening) in terms {
        let mut game =
            Game::with_opening(rules.parse().unwrap(), opening.parse().unwrap()).unwrap();
        for turn in 0.. {
            if game.status() != Status::Ongoing {
                break;
            }
            let level = Level::new(1 + (turn * 3 % 8) as u8).unwrap();
            let control = Control { elapsed: &|| Duration::ZERO, stop, report: &mut |_| {} };
            let actions = engine.decide_at(level, &game, &limits, control, turn).unwrap();
            assert!(!actions.is_empty());
            actions.into_iter().for_each(|action| game.play(action).unwrap());
        }
        assert!(!matches!(game.end(), Some(End::Foul(..))), "{rules}");
    }
}

#[test]
fn a_short_search_of_connect_four_is_not_biased_against_the_mover() {
    let openings = ["", "a1", "b1", "c1", "d1", "a1 b1", "b1 d1", "c1 d1", "d1 d2", "d1 c1 e1"];
    let mean = |limit| {
        let win_rate =
            |it| best(&mut Engine::default(), &game("connect4", it), limit).score.win_rate();
        openings.map(win_rate).iter().sum::<f64>() / openings.len() as f64
    };
    let long = mean(200_000);
    for limit in [300, 1_000, 3_000] {
        let short = mean(limit);
        assert!(short > long - 0.05 && short < long + 0.15, "{short} at {limit} nodes, and {long}");
    }
}
