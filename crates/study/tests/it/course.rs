//! All that a lesson says of its position is here: the right moves, their themes, and the move that tempts.

use narabe_engine::{Engine, as_free_play};
use narabe_rules::{Game, Status};
use narabe_solver::{Limits, Method, Options, Solver, Verdict};
use narabe_study::{Goal, Lesson, Outcome, Puzzle, Tutor};

use crate::puzzles::{NEVER, check, solver};

#[test]
fn the_solver_confirms_every_lesson() {
    assert!(Lesson::all().len() >= 20);
    let engine = &mut Engine::default();
    for lesson in Lesson::all() {
        let puzzle = lesson.puzzle();
        if let Goal::Improve(_) = puzzle.goal {
            lesson.puzzles().iter().for_each(check_choice);
            continue;
        }
        let game = puzzle.game();
        let own = lesson
            .puzzles()
            .into_iter()
            .filter(|it| it == puzzle || !Puzzle::shipped().contains(it));
        own.for_each(|own| check(&own, &mut solver(&game)));
        let mut tutor = Tutor::new(&game, engine, 20_000, &NEVER);
        let composed = tutor.compose(&game, puzzle.goal).expect(lesson.name);
        assert_eq!(composed.solution[0], puzzle.solution[0], "{composed}");
        assert!(puzzle.themes.iter().all(|theme| composed.themes.contains(theme)), "{composed}");
        let Some(trap) = lesson.trap else { continue };
        let outcome = tutor.attempt(puzzle, &game, trap).unwrap().outcome;
        let expected = if lesson.name == "delay" { Outcome::Delays } else { Outcome::Fails };
        assert_eq!(outcome, expected, "{}", lesson.name);
    }
}

/// The colour that the solution takes wins against any play.
fn check_choice(puzzle: &Puzzle) {
    let mut game: Game = puzzle.game();
    let chooser = game.actor();
    game.play(puzzle.solution[0]).unwrap();
    let free = as_free_play(&game).filter(|free| free.status() == Status::Ongoing).unwrap();
    let options = Options { memory: 64 << 20, ..Options::default() };
    let mut solver = Solver::new(&Game::new(puzzle.rules), Method::Full, options).unwrap();
    let expected = if game.actor() == chooser { Verdict::Win } else { Verdict::Loss };
    assert_eq!(solver.solve(&free, &Limits::NONE, &mut |_| {}).verdict, expected, "{puzzle}");
}

#[test]
fn every_lesson_ends_in_puzzles_of_its_own() {
    let mut seen = std::collections::HashSet::new();
    for lesson in Lesson::all() {
        let puzzles = lesson.puzzles();
        assert_eq!(puzzles.len(), 1 + Lesson::PRACTICE, "{}", lesson.name);
        assert!(puzzles.into_iter().all(|puzzle| seen.insert(puzzle.position)), "{}", lesson.name);
    }
}
