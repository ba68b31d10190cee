//! What the search must know, and how it obeys its limits.

use std::cell::Cell;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use narabe_engine::{
    Analysis, CannotSearch, Control, Engine, Evaluation, Limits, Simd, TimeBudget, bench,
};
use narabe_rules::{Color, Game, Move, Status, parse_points};

const EXAMPLE: &str = "h8 g8 g7 f7 h7 f6 g6 f8 f5 i8 i7 j7 h9 h6 g9 j6 g5 g4 h5 e5";

fn game(rules: &str, position: &str) -> Game {
    Game::parse(rules.parse().unwrap(), position).unwrap()
}

fn nodes(nodes: u64) -> Limits {
    Limits { nodes: Some(nodes), ..Limits::default() }
}

fn search(game: &Game, limits: &Limits) -> Analysis {
    Engine::default().search_untimed(game, limits).unwrap()
}

fn verdict(rules: &str, position: &str) -> (String, Option<i32>) {
    let analysis = search(&game(rules, position), &nodes(20_000));
    (analysis.best().first().to_string(), analysis.best().score.mate())
}

#[test]
fn the_example_game_is_won_and_the_line_ends_in_a_five() {
    for (rules, threads) in [("freestyle", 1), ("standard", 1), ("standard", 3)] {
        let mut game = game(rules, EXAMPLE);
        let mut engine = Engine::default();
        engine.set_threads(threads);
        let analysis = engine.search_untimed(&game, &nodes(300_000)).unwrap();
        assert!(analysis.best().score.mate() > Some(0));
        if threads == 1 {
            analysis.best().moves.iter().for_each(|&played| game.play(played).unwrap());
            assert_eq!(game.status(), Status::Won(Color::Black));
        }
    }
}

#[test]
fn white_traps_black_on_a_foul_point_in_renju_alone() {
    // A white four on the diagonal can be blocked only on h8, where Black has a double three.
    let position = "f8,g8,h6,h7,c3/d4,e5,f6,o1,o15/w";
    assert_eq!(verdict("renju", position), ("g7".into(), Some(3)));
    assert_ne!(verdict("standard", position).1, Some(3));
}

#[test]
fn an_overline_is_counted_on_only_where_it_wins() {
    let position = "c8,d8,e8,g8,h8/b8,i8,a1,a15,o1/b";
    assert_eq!(verdict("freestyle", position), ("f8".into(), Some(1)));
    for rules in ["standard", "renju"] {
        let (best, mate) = verdict(rules, position);
        assert!(best != "f8" && mate != Some(1), "{rules}");
    }
}

#[test]
fn caro_blocks_a_four_from_a_distance() {
    let game = game("caro", "c8,d8,e8,f8/b8,a1,o1/w");
    let lines = search(&game, &Limits { lines: 3, ..nodes(20_000) }).lines;
    let mut blocks = [lines[0].first().to_string(), lines[1].first().to_string()];
    blocks.sort();
    assert_eq!((blocks, lines[2].score.mate()), (["g8".into(), "h8".into()], Some(-2)));
}

#[test]
fn a_lost_position_is_answered_at_once_with_a_legal_point() {
    let only_block_is_a_foul = game("renju", "f8,g8,h6,h7,c3/d4,e5,f6,g7,o15/b");
    for game in [game("standard", "a1,a15,o1,o15/e8,f8,g8,h8/b"), only_block_is_a_foul] {
        let analysis = search(&game, &Limits::default());
        assert_eq!(analysis.best().score.mate(), Some(-2));
        assert!(game.legal_points().any(|point| Move::Place(point) == analysis.best().first()));
        assert!(analysis.nodes < 1000);
    }
}

#[test]
fn after_a_pass_a_lost_position_is_drawn_by_passing() {
    let position = "a1 e8 a15 f8 o1 g8 o15 h8 a8 pass";
    assert_eq!(verdict("renju", position), ("pass".into(), None));
}

#[test]
fn the_first_stone_goes_in_the_centre() {
    assert_eq!(verdict("omok", ""), ("j10".into(), None));
}

#[test]
fn a_finished_game_is_not_searched() {
    let won = game("standard", "h8 a1 i8 a2 j8 a3 k8 a4 l8");
    let refusal = Engine::default().search_untimed(&won, &Limits::default());
    assert_eq!(refusal, Err(CannotSearch::GameOver(Status::Won(Color::Black))));
}

#[test]
fn one_thread_with_a_node_limit_is_deterministic_on_every_simd_path() {
    for game in bench::games() {
        let expected = search(&game, &nodes(5_000));
        for simd in Simd::available() {
            let again = Engine::new(Evaluation::Shipped, simd).search_untimed(&game, &nodes(5_000));
            assert_eq!(again.unwrap(), expected, "{simd}");
        }
    }
}

#[test]
fn a_node_limit_is_kept_wherever_in_the_tree_it_is_reached() {
    for game in bench::games() {
        for limit in [15, 700, 1_900, 3_100, 5_000] {
            let used = search(&game, &nodes(limit)).nodes;
            assert!(used <= limit, "{used} nodes of {limit}");
        }
    }
}

#[test]
fn several_lines_are_distinct_sorted_and_kept_to_the_given_moves() {
    let moves = parse_points("a1 g7 i8 j9").unwrap();
    let limits = Limits { lines: 9, moves: moves.clone(), ..nodes(20_000) };
    let lines = search(&game("standard", "h8 i9 j8"), &limits).lines;
    assert!(lines.is_sorted_by(|a, b| a.score >= b.score));
    let mut firsts: Vec<_> = lines.iter().filter_map(|line| line.first().point()).collect();
    assert_eq!(firsts.last(), Some(&moves[0]));
    firsts.sort();
    assert_eq!(firsts, moves);
}

#[test]
fn the_search_ends_when_its_clock_says_so_or_it_is_stopped() {
    let game = game("standard", "h8 i9");
    let readings = Cell::new(0);
    let elapsed = &|| Duration::from_millis(readings.replace(readings.get() + 1));
    let limits =
        Limits { time: Some(TimeBudget::exactly(Duration::from_millis(50))), ..Limits::default() };
    for (is_stopped, millis) in [(false, 50..=52), (true, 0..=20)] {
        readings.set(0);
        let control = Control { elapsed, stop: &AtomicBool::new(is_stopped), report: &mut |_| {} };
        let analysis = Engine::default().search(&game, &limits, control).unwrap();
        assert!(millis.contains(&analysis.elapsed.as_millis()), "{analysis:?}");
    }
}
