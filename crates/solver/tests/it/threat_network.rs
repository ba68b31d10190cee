//! The network that guides the VCT search, what it learns from, and the engine's part in a long search.

use fastrand::Rng;
use narabe_engine::Evaluation;
use narabe_rules::{Game, RuleSet};
use narabe_solver::{Method, Options, Solver, ThreatTeacher, Verdict};

use crate::support::{shown, solve, solver};

/// Black wins by threats.
const EXAMPLE: &str = "h8 g8 g7 f7 h7 f6 g6 f8 f5 i8 i7 j7 h9 h6 g9 j6 g5 g4 h5 i5";

#[test]
fn white_attacks_as_black_does() {
    let moves: Vec<_> = EXAMPLE.split(' ').collect();
    let [first, second] = [0, 1].map(|at| Vec::from_iter(moves[at..].iter().copied().step_by(2)));
    let [first, second] = [first.join(","), second.join(",")];
    let [black, white] =
        [format!("{first}/{second}/b"), format!("{second}/{first}/w")].map(|text| {
            let game = Game::parse(RuleSet::FREESTYLE, &text).unwrap();
            let mut solver = solver(&game, Method::Threats);
            (solve(&mut solver, &game).line, solver.nodes())
        });
    assert!(!black.0.is_empty());
    assert_eq!(black, white);
}

#[test]
fn a_lesson_has_a_value_only_where_the_attacker_wins() {
    let start = Game::parse(RuleSet::STANDARD, EXAMPLE).unwrap();
    let teacher = ThreatTeacher::new(RuleSet::STANDARD).unwrap();
    let [mut by_threats, mut full] = [Method::Threats, Method::Full].map(|it| solver(&start, it));
    let mut random = Rng::with_seed(1);
    let (mut wins, mut failures) = (0, 0);
    for walk in (0..4).flat_map(|_| teacher.walks(&start, &mut random)) {
        let mut game = start.clone();
        for lesson in walk {
            failures += usize::from(lesson.value == Some(0.0));
            if game.to_move() == start.to_move() && lesson.value > Some(0.0) {
                let mut after = game.clone();
                after.play(lesson.best.unwrap()).unwrap();
                assert_eq!(solve(&mut by_threats, &game).verdict, Verdict::Win, "{}", shown(&game));
                assert_eq!(solve(&mut full, &after).verdict, Verdict::Loss, "{}", shown(&after));
                wins += 1;
            }
            game.play(lesson.played).unwrap();
        }
    }
    assert!(wins > 5 && failures > 5, "{wins} {failures}");
    assert!(ThreatTeacher::new(RuleSet::PENTE).is_none());
}

#[test]
fn a_long_search_asks_the_engine_and_is_the_same_after_a_clear() {
    let game = Game::parse(RuleSet::STANDARD, "h7 g8 i9 i7 j9 k9 j8 j10").unwrap();
    let nodes = |solver: &mut Solver| {
        solver.clear();
        assert_eq!(solve(solver, &game).verdict, Verdict::Win);
        solver.nodes()
    };
    let [mut shipped, mut bootstrap] =
        [Evaluation::Shipped, Evaluation::Bootstrap].map(|evaluation| {
            Solver::new(&game, Method::Threats, Options { evaluation, ..Options::default() })
                .unwrap()
        });
    let first = nodes(&mut shipped);
    assert_eq!(nodes(&mut shipped), first);
    assert_ne!(nodes(&mut bootstrap), first);
}
