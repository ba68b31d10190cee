//! Plays seeded random games through the fast board and the referee, and compares every answer.

use narabe_net::Simd;
use narabe_rules::{Game, Move, Point, RuleSet, Size, Status};
use narabe_tactics::five::{Evaluation, FivePosition, Setup};
use narabe_tactics::{Outlook, Position};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const RULES: [&str; 11] = [
    "freestyle",
    "standard",
    "renju",
    "caro",
    "caro5",
    "omok",
    "freestyle+no33",
    "standard+no44",
    "caro+no33+no44",
    "caro5+no33",
    "renju+no33",
];

fn config(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(5);
    ProptestConfig {
        cases,
        rng_seed,
        failure_persistence: None,
        max_shrink_iters: 0,
        ..Default::default()
    }
}

fn rules(sides: std::ops::RangeInclusive<usize>) -> impl Strategy<Value = RuleSet> {
    (prop::sample::select(&RULES[..]), sides.clone(), sides).prop_map(|(name, width, height)| {
        name.parse::<RuleSet>().unwrap().with_size(Size::new(width, height).unwrap())
    })
}

/// Plays up to 70 moves, mostly beside the mover's own stones so that shapes pile up, never
/// winning, and sometimes taking one back. Every position on the way is shown to `check`.
fn play_out(setup: &Setup, seed: u64, mut check: impl FnMut(&mut Game, &mut FivePosition)) {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut game = Game::new(*setup.rules());
    let mut position = FivePosition::new(setup, &game);
    for _ in 0..70 {
        check(&mut game, &mut position);
        if random.u8(..10) == 0
            && let Some(undone) = game.undo()
        {
            position.undo(undone);
            continue;
        }
        let mut points: Vec<Point> = game.legal_points().collect();
        points.retain(|&point| after(&mut game, point, |game| game.status() == Status::Ongoing));
        let company = |point: &Point| {
            let is_close = |at: Point| {
                at.row().abs_diff(point.row()).max(at.column().abs_diff(point.column())) <= 2
            };
            let stones = game.board().stones();
            stones.filter(|&(at, color)| color == game.to_move() && is_close(at)).count()
        };
        let drawn = (0..points.len().min(6)).map(|_| points[random.usize(..points.len())]);
        let Some(point) = drawn.max_by_key(company) else { return };
        game.play(point).unwrap();
        position.play(point.into());
    }
}

fn after<T>(game: &mut Game, played: impl Into<Move>, ask: impl FnOnce(&mut Game) -> T) -> T {
    game.play(played).unwrap();
    let answer = ask(game);
    game.undo();
    answer
}

fn wins_at_once(game: &mut Game, point: Point) -> bool {
    let won = Status::Won(game.to_move());
    if game.play(point).is_err() {
        return false;
    }
    let wins = game.status() == won;
    game.undo();
    wins
}

fn has_five(game: &mut Game) -> bool {
    game.rules().size().points().any(|point| wins_at_once(game, point))
}

fn holds_one_more_stone(game: &mut Game, point: Point) -> bool {
    !after(game, point, has_five)
}

fn wins_in_three(game: &mut Game, point: Point) -> bool {
    after(game, point, |game| {
        let replies: Vec<Point> = game.legal_points().collect();
        game.status() == Status::Ongoing
            && !replies.into_iter().any(|reply| holds_one_more_stone(game, reply))
    })
}

fn check_outlook(game: &mut Game, position: &mut FivePosition) {
    let legal: Vec<Point> = game.legal_points().collect();
    let outlook = position.outlook();
    assert_eq!(matches!(outlook, Outlook::Win { stones: 1, .. }), has_five(game), "{game:?}");
    let holding = |game: &mut Game| -> Vec<Point> {
        legal.iter().copied().filter(|&point| holds_one_more_stone(game, point)).collect()
    };
    match outlook {
        Outlook::Win { point, stones: 1 } => assert!(wins_at_once(game, point)),
        Outlook::Win { point, .. } => assert!(wins_in_three(game, point), "{point} {game:?}"),
        Outlook::Loss { .. } => assert_eq!(holding(game), []),
        Outlook::Forced(blocks) => assert_eq!(holding(game), blocks[..]),
        Outlook::Draw => panic!("the game goes on"),
        Outlook::Quiet => assert_eq!(holding(game), legal),
        Outlook::Threatened => {
            let mut defences = vec![];
            position.defences(&mut defences);
            for &point in legal.iter().filter(|point| !defences.contains(point)) {
                position.play(point.into());
                let Outlook::Win { point: reply, stones: 3 } = position.outlook() else {
                    panic!("{point} was left out, but holds in {game:?}");
                };
                assert!(after(game, point, |game| wins_in_three(game, reply)));
                position.undo(point.into());
            }
        }
    }
}

fn bootstrap(rules: RuleSet) -> Setup {
    Setup::new(rules, &Evaluation::Bootstrap, Simd::best())
}

proptest! {
    #![proptest_config(config(250))]

    #[test]
    fn the_legal_points_are_the_referees(rules in rules(5..=26), seed: u64) {
        play_out(&bootstrap(rules), seed, |game, position| {
            let mut points = vec![];
            position.near_points(&mut points);
            position.far_points(&mut points);
            points.retain(|&point| position.is_legal(point));
            points.sort();
            assert_eq!(points, game.legal_points().collect::<Vec<_>>(), "{game:?}");
        });
    }

    #[test]
    fn every_outlook_is_true(rules in rules(5..=9), seed: u64) {
        play_out(&bootstrap(rules), seed, check_outlook);
    }
}

proptest! {
    #![proptest_config(config(30))]

    #[test]
    fn updates_give_what_a_fresh_mirrored_board_gives(rules in rules(5..=26), seed: u64, by_network: bool) {
        let evaluation = if by_network { Evaluation::Shipped } else { Evaluation::Bootstrap };
        let setup = Setup::new(rules, &evaluation, Simd::best());
        let mirror = |at: Point| Point::new(rules.size().width() - 1 - at.column(), at.row()).unwrap();
        play_out(&setup, seed, |game, position| {
            assert_eq!(position.key(), FivePosition::new(&setup, game).key());
            let stones = game.board().stones().map(|(at, color)| (mirror(at), color));
            let mirrored = Game::set_up(rules, stones, game.to_move()).unwrap();
            let mut fresh = FivePosition::new(&setup, &mirrored);
            assert_eq!(position.evaluate(), fresh.evaluate());

            let points: Vec<Point> = position.empty_points().collect();
            let mut logits = [vec![0; points.len()], vec![0; points.len()]];
            position.policy(&points, &mut logits[0]);
            fresh.policy(&points.iter().copied().map(mirror).collect::<Vec<_>>(), &mut logits[1]);
            assert_eq!(logits[0], logits[1]);
        });
    }
}
