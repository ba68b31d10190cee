//! The built-in puzzles, how tries at them are judged, and their files.

use std::sync::atomic::AtomicBool;

use narabe_engine::Engine;
use narabe_formats::Record;
use narabe_rules::{Action, Game, Move, Status};
use narabe_solver::{Limits, Method, Options, Solver, Verdict};
use narabe_study::{Explanation, Goal, Miner, Motif, Outcome, Puzzle, PuzzleSet, Threats, Tutor};

pub(crate) static NEVER: AtomicBool = AtomicBool::new(false);

/// By threats where the game has such. It has the tutor's memory: some wrong defences take 700,000 nodes.
pub(crate) fn solver(game: &Game) -> Solver {
    let options = || Options { memory: 128 << 20, ..Options::default() };
    let by = |method| Solver::new(game, method, options());
    by(Method::Threats).or_else(|_| by(Method::Full)).unwrap()
}

fn puzzle(text: &str) -> Puzzle {
    PuzzleSet::read(text.as_bytes()).unwrap().0.puzzles.remove(0)
}

fn attempt(puzzle: &Puzzle, word: &str) -> narabe_study::Attempt {
    let game = puzzle.game();
    let mut engine = Engine::default();
    let mut tutor = Tutor::new(&game, &mut engine, 20_000, &NEVER);
    tutor.attempt(puzzle, &game, word.parse().unwrap()).unwrap()
}

/// Whether the last move threatens to win at once.
fn is_four(game: &Game) -> bool {
    let passed = Threats::after_doing_nothing(game).unwrap();
    passed.legal_points().any(|point| {
        let mut next = passed.clone();
        next.play(point).is_ok() && next.status() == Status::Won(passed.to_move())
    })
}

/// The solver agrees with its solution. Of a defence, every other move but a four is proved lost.
pub(crate) fn check(puzzle: &Puzzle, solver: &mut Solver) {
    let game = &puzzle.game();
    if puzzle.goal == Goal::Defend {
        for point in game.legal_points() {
            let mut next = game.clone();
            next.play(point).unwrap();
            let holds = puzzle.solution.contains(&point.into());
            let nodes = solver.nodes() + if holds { 20_000 } else { 1_000_000 };
            let limits = Limits { nodes: Some(nodes), ..Limits::NONE };
            let mut is_lost = || solver.solve(&next, &limits, &mut |_| {}).verdict == Verdict::Win;
            if holds {
                assert!(!is_lost(), "{point} in {puzzle}");
            } else if next.status() == Status::Ongoing && !is_four(&next) {
                assert!(is_lost(), "{point} in {puzzle}");
            }
        }
    } else {
        assert_eq!(
            solver.solve(game, &Limits::NONE, &mut |_| {}).verdict,
            Verdict::Win,
            "{puzzle}"
        );
    }
}

#[test]
fn there_are_3000_with_every_theme_grade_and_game_and_their_solutions_play_out() {
    let all = Puzzle::shipped();
    assert!(all.len() >= 3000 && all.is_sorted_by_key(|puzzle| puzzle.grade));
    let count = |test: &dyn Fn(&Puzzle) -> bool| all.iter().filter(|puzzle| test(puzzle)).count();
    assert!((1..=Puzzle::GRADES).all(|grade| count(&|puzzle| puzzle.grade == grade) >= 50));
    for theme in ["four-three", "double-three", "fours", "quiet", "foul", "counter-four"] {
        let theme = theme.parse().unwrap();
        assert!(count(&|it| it.goal == Goal::Win && it.themes.contains(&theme)) >= 30, "{theme}");
    }
    for rules in ["freestyle", "standard", "renju", "caro", "pente", "connect6"] {
        assert!(count(&|puzzle| puzzle.rules.to_string() == rules) >= 40, "{rules}");
    }
    assert!(count(&|puzzle| puzzle.goal == Goal::Defend) >= 150);
    let set = PuzzleSet { puzzles: all.to_vec(), ..PuzzleSet::default() };
    assert_eq!(PuzzleSet::read(set.to_string().as_bytes()).unwrap().0, set);
}

#[test]
fn no_defence_is_a_far_corner_that_only_puts_the_end_off() {
    for puzzle in Puzzle::shipped().iter().filter(|puzzle| puzzle.goal == Goal::Win) {
        let mut game = puzzle.game();
        for action in &puzzle.solution {
            let point = action.point().unwrap();
            let is_near = |(other, _): (narabe_rules::Point, _)| {
                point.column().abs_diff(other.column()).max(point.row().abs_diff(other.row())) <= 4
            };
            assert!(game.board().stones().any(is_near), "{point} in {puzzle}");
            game.play(*action).unwrap();
        }
    }
}

#[test]
fn the_solver_agrees_with_a_sample() {
    check_one_in(149);
}

#[test]
#[ignore = "slow: `.ci/slow` runs it"]
fn the_solver_agrees_with_every_puzzle() {
    check_one_in(1);
}

fn check_one_in(step: usize) {
    for puzzle in Puzzle::shipped().iter().step_by(step) {
        check(puzzle, &mut solver(&puzzle.game()));
    }
}

#[test]
fn every_winning_move_is_accepted_and_hints_lead_on_from_it_to_the_end() {
    let engine = &mut Engine::default();
    let wins = Puzzle::shipped()
        .iter()
        .filter(|it| it.goal == Goal::Win && it.rules.to_string() == "renju");
    for puzzle in wins.step_by(300) {
        let start = puzzle.game();
        let limits = Limits { nodes: Some(100_000), ..Limits::NONE };
        let winning = solver(&start).survey(&start, &limits, &mut |_| {}).winning;
        assert_ne!(winning, []);
        let mut tutor = Tutor::new(&start, engine, 10_000, &NEVER);
        for first in winning.into_iter().rev().take(2) {
            let (mut game, mut action) = (start.clone(), Action::from(first));
            loop {
                let attempt = tutor.attempt(puzzle, &game, action).unwrap();
                if attempt.outcome != Outcome::Holds {
                    break assert_eq!(attempt.outcome, Outcome::Solved, "{}", game.to_text());
                }
                game.play(action).unwrap();
                attempt.answer.into_iter().for_each(|played| game.play(played).unwrap());
                action = tutor.hint(puzzle, &game).unwrap();
            }
        }
    }
}

#[test]
fn a_defence_must_hold_and_a_four_that_delays_does_not_count() {
    let three = puzzle("g8,h8,i8,b2,k12/c2,d2,e2,g9/w # defence");
    assert_eq!(attempt(&three, "j8").outcome, Outcome::Solved);
    assert_eq!(attempt(&three, "f2").outcome, Outcome::Delays);
    let two_threes = puzzle("c2,d2,e2,j15,k15,l15,f6/f3,f4,f5/w # defence");
    assert_eq!(attempt(&two_threes, "f2").outcome, Outcome::Solved);
    let idle = attempt(&three, "o15");
    assert_eq!(idle.outcome, Outcome::Fails);
    assert_eq!(idle.explanation.unwrap().threat().unwrap().motif, Motif::OpenFour);
}

#[test]
fn a_four_is_blocked_even_by_a_foul_and_a_foul_is_named() {
    let trap = puzzle("# --rules renju\nd8,e8,f8,h8,i8,g12/c8,j8,g9,g10,g11/w");
    let won = attempt(&trap, "g7");
    assert_eq!(
        (won.outcome, won.answer),
        (Outcome::Solved, vec![Move::Place("g8".parse().unwrap())])
    );
    let fork = puzzle("# --rules renju\ng8,h8,i7,i6/a1,a3,o1,o3/b");
    assert_eq!(attempt(&fork, "i8").explanation, Some(Explanation::Foul));
}

#[test]
fn a_mined_puzzle_needs_its_first_move() {
    let source = puzzle("h8 i9 i7 g9 h9 h10 j8 i11 f8 g8 h6 g5 # grade 3: g7 i5 h7 h5 f7 e7 j7");
    let mut won = source.game();
    source.solution.iter().for_each(|&played| won.play(played).unwrap());
    assert!(matches!(won.status(), Status::Won(_)));
    let mined = Miner::default().mine_win(&Record::from_game(&won), &NEVER).unwrap();
    assert!(won.moves().starts_with(mined.game().moves()) && mined.solution.len() >= 5);
    let idle = attempt(&mined, "a1");
    assert_eq!(idle.outcome, Outcome::Fails);
    assert!(matches!(idle.answer[..], [Move::Place(_)]));
}

#[test]
fn stored_sets_of_every_version_are_read_whole() {
    let old = PuzzleSet::read(include_bytes!("../stored/puzzles-1.txt")).unwrap().0;
    assert!(old.puzzles.len() >= 3 && old.puzzles.iter().all(|it| it.solution.len() >= 5));
    let text = include_str!("../stored/puzzles-2.txt");
    let set = PuzzleSet::read(text.as_bytes()).unwrap().0;
    assert_eq!((&*set.title, set.puzzles.len(), set.to_string()), ("Club night", 3, text.into()));
    let as_saved = format!("\u{feff}{}\r\n\r\n", text.replace('\n', " \r\n"));
    assert_eq!(PuzzleSet::read(as_saved.as_bytes()).unwrap().0, set);
}

#[test]
fn a_bad_set_is_refused_with_its_place() {
    for (text, cause) in [
        ("", "no puzzle was found"),
        ("# narabe puzzles 3\nh8", "line 1: a newer narabe"),
        ("h8\nh8 h8", "line 2: "),
        ("h8 h9 # grade 1: i8", "line 1: the solution does not end in a win"),
        ("h8 # grade 9:", "line 1: a grade is from 1 to 5"),
        ("# --rules go\nh8", "line 1: "),
        ("{\"puzzles\": [", "line 1"),
    ] {
        let refusal = PuzzleSet::read(text.as_bytes()).unwrap_err().to_string();
        assert!(refusal.contains(cause), "{text:?}: {refusal}");
    }
}
