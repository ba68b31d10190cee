//! The built-in puzzles, and how tries at them are judged.

use std::sync::atomic::AtomicBool;

use narabe_engine::Engine;
use narabe_formats::Record;
use narabe_rules::{Move, Status};
use narabe_solver::{Limits, Method, Options, Solver, Verdict};
use narabe_study::{Attempt, Miner, Puzzle};

static NEVER: AtomicBool = AtomicBool::new(false);

#[test]
fn every_puzzle_is_proved_and_its_solution_wins() {
    let all = Puzzle::shipped();
    assert!(all.len() >= 500 && all.is_sorted_by_key(|puzzle| puzzle.grade));
    assert!(
        (1..=Puzzle::GRADES)
            .all(|grade| all.iter().filter(|puzzle| puzzle.grade == grade).count() >= 20)
    );
    for Puzzle { game, solution, .. } in all {
        let mut solver =
            Solver::new(game, Method::Threats, Options { memory: 64 << 20, ..Options::default() })
                .unwrap();
        assert_eq!(
            solver.solve(game, &Limits::NONE, &mut |_| {}).verdict,
            Verdict::Win,
            "{}",
            game.to_text()
        );
        let mut end = game.clone();
        solution.iter().for_each(|&played| end.play(played).unwrap());
        assert_eq!(end.status(), Status::Won(game.to_move()));
    }
}

#[test]
fn every_winning_move_is_accepted_and_meets_the_longest_defence() {
    try_winning_moves(260);
}

#[test]
#[ignore = "slow: `.ci/slow` runs it"]
fn every_winning_move_is_accepted_in_puzzles_of_every_grade() {
    try_winning_moves(45);
}

fn try_winning_moves(step: usize) {
    let engine = &mut Engine::default();
    for Puzzle { game, solution, .. } in Puzzle::shipped().iter().step_by(step) {
        let mut solver = Solver::new(
            game,
            Method::Threats,
            Options { wants_shortest: true, ..Options::default() },
        )
        .unwrap();
        for played in solver
            .survey(game, &Limits { nodes: Some(300_000), ..Limits::NONE }, &mut |_| {})
            .winning
        {
            assert!(matches!(Puzzle::attempt(game, played, engine, &NEVER), Attempt::Holds(_)));
        }
        let (mut game, mut stones) = (game.clone(), 1);
        loop {
            let best = solver.solve(&game, &Limits::NONE, &mut |_| {}).line[0];
            match Puzzle::attempt(&game, best, engine, &NEVER) {
                Attempt::Holds(answer) => {
                    [best, answer].into_iter().for_each(|played| game.play(played).unwrap())
                }
                other => break assert_eq!(other, Attempt::Solved),
            }
            stones += 2;
        }
        assert_eq!(stones, solution.len(), "{}", game.to_text());
    }
}

#[test]
fn a_mined_puzzle_needs_its_first_move() {
    let Puzzle { game, solution, .. } = &Puzzle::shipped()[300];
    let mut won = game.clone();
    solution.iter().for_each(|&played| won.play(played).unwrap());
    let record = Record::from_game(&won);
    let puzzle = Miner::default().mine(&record, &NEVER).unwrap();
    let idle = Move::Place(puzzle.game.legal_points().next().unwrap());
    assert!(matches!(
        Puzzle::attempt(&puzzle.game, idle, &mut Engine::default(), &NEVER),
        Attempt::Fails(Some(_))
    ));
    assert!(won.moves().starts_with(puzzle.game.moves()) && puzzle.solution.len() >= 5);
}
