//! Plays seeded random games through the fast board and the referee, and compares every answer.

use narabe_net::Simd;
use narabe_rules::{Action, Color, Game, Handicap, Point, RuleSet, Size, Standing, Status};
use narabe_tactics::{Evaluation, Outlook, Position, Setup};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const FIVES: &str = "freestyle standard renju caro caro5 omok freestyle+no33 standard+no44 \
    caro+no33+no44 caro5+no33 renju+no33";
const OTHERS: &str = "pente ninuki pente+no33 ninuki+no44 freestyle+handicap caro5+no44+handicap \
    pente+handicap connect6 connect4 mnk:9,9,4 connect:9,9,5,2,1 connect:9,9,5,3,2 connect:9,9,5,2,1+gravity \
    standard+gravity caro+gravity";

/// `NARABE_PROPTEST_SCALE` multiplies the cases.
fn config(cases: u32) -> ProptestConfig {
    let scale = std::env::var("NARABE_PROPTEST_SCALE").map_or(1, |scale| scale.parse().unwrap());
    let cases = cases * scale;
    let rng_seed = RngSeed::Fixed(5);
    ProptestConfig {
        cases,
        rng_seed,
        failure_persistence: None,
        max_shrink_iters: 0,
        ..Default::default()
    }
}

fn rules(
    names: &[&'static str],
    sides: std::ops::RangeInclusive<usize>,
) -> impl Strategy<Value = RuleSet> + use<> {
    let names: Vec<&str> = names.iter().flat_map(|names| names.split(' ')).collect();
    (prop::sample::select(names), sides.clone(), sides).prop_filter_map(
        "no row fits",
        |(name, width, height)| {
            name.parse::<RuleSet>().unwrap().with_size(Size::new(width, height).unwrap()).ok()
        },
    )
}

/// Plays up to 70 moves, mostly beside the mover's own stones so that shapes pile up, never
/// winning, and sometimes taking one back. Every position on the way is shown to `check`.
fn play_out(setup: &Setup, seed: u64, mut check: impl FnMut(&mut Game, &mut dyn Position)) {
    let mut random = fastrand::Rng::with_seed(seed);
    let pairs = [0; 2].map(|_| if setup.rules().has_captures() { random.usize(..5) } else { 0 });
    let standing = Standing { pairs, ..Standing::default() };
    let mut game = Game::set_up(*setup.rules(), [], Color::Black, standing).unwrap();
    let mut position = setup.position(&game);
    for _ in 0..70 {
        assert_eq!(position.to_move(), game.to_move());
        check(&mut game, &mut *position);
        if random.u8(..10) == 0
            && let Some(undone) = game.undo()
        {
            position.undo(undone.as_move().unwrap());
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

fn after<T>(game: &mut Game, played: impl Into<Action>, ask: impl FnOnce(&mut Game) -> T) -> T {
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

/// In a game of five, no win in one stone is missed either, and no block is listed in vain.
fn check_outlook(game: &mut Game, position: &mut dyn Position) {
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
        Outlook::Forced { blocks, .. } => assert_eq!(holding(game), blocks[..]),
        Outlook::Draw => panic!("the game goes on"),
        Outlook::Quiet => assert_eq!(holding(game), legal),
        Outlook::Threatened { .. } => {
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

/// The fast board only suggests the winner's stones: the referee decides that they win.
fn assert_wins(
    game: &mut Game,
    position: &mut dyn Position,
    winner: Color,
    stones: u8,
    barred: &[Point],
) {
    if game.status() != Status::Ongoing {
        return assert_eq!(
            game.status(),
            Status::Won(winner),
            "{} {:?}",
            game.rules(),
            game.moves()
        );
    }
    assert!(stones > 0, "{} {:?} goes on", game.rules(), game.moves());
    let points = match position.outlook() {
        _ if game.to_move() != winner => {
            game.legal_points().filter(|point| !barred.contains(point)).collect()
        }
        Outlook::Win { point, .. } => vec![point],
        other => panic!("{other:?} in {} {} {:?}", game.rules(), game.rules().size(), game.moves()),
    };
    for point in points {
        position.play(point.into());
        after(game, point, |game| assert_wins(game, position, winner, stones - 1, barred));
        position.undo(point.into());
    }
}

fn check_claims(game: &mut Game, position: &mut dyn Position) {
    let mover = game.to_move();
    let mut listed = vec![];
    for point in game.legal_points().collect::<Vec<_>>() {
        position.play(point.into());
        let status = match position.outlook() {
            Outlook::Win { stones: 0, .. } => Status::Won(position.to_move()),
            Outlook::Loss { stones: 0 } => Status::Won(!position.to_move()),
            Outlook::Draw => Status::Draw,
            _ => Status::Ongoing,
        };
        position.undo(point.into());
        assert_eq!(status, after(game, point, |game| game.status()), "{point} {:?}", game.moves());
    }
    let outlook = position.outlook();
    let needs_three_pairs =
        game.rules().has_captures() && game.pairs(mover) < 3 && outlook == Outlook::Quiet;
    assert!(
        matches!(outlook, Outlook::Win { .. }) || needs_three_pairs || !has_five(game),
        "{:?}",
        game.moves()
    );
    let stones = match outlook {
        Outlook::Quiet | Outlook::Draw => return,
        Outlook::Win { stones, .. } => return assert_wins(game, position, mover, stones, &[]),
        Outlook::Loss { stones } => Some(stones),
        Outlook::Forced { blocks, others_lose_in } => {
            assert!(blocks.iter().all(|&block| position.is_legal(block)));
            listed.extend(blocks);
            others_lose_in
        }
        Outlook::Threatened { others_lose_in } => {
            position.defences(&mut listed);
            others_lose_in
        }
    };
    // Whatever the order of its stones, a turn without any of the listed ones loses.
    let stones = stones.unwrap_or((game.stones_left() + game.rules().turn_stones()) as u8);
    if game.stones_left() < 3 {
        assert_wins(game, position, !mover, stones, &listed);
    }
}

fn bootstrap(rules: RuleSet) -> Setup {
    Setup::new(rules, &Evaluation::Bootstrap, Simd::best())
}

proptest! {
    #![proptest_config(config(80))]

    #[test]
    fn the_legal_points_are_the_referees(rules in rules(&[FIVES, OTHERS], 5..=26), seed: u64) {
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
    fn every_outlook_is_true(rules in rules(&[FIVES], 6..=9), seed: u64) {
        play_out(&bootstrap(rules), seed, check_outlook);
    }

    #[test]
    fn every_claim_of_the_other_games_is_true(rules in rules(&[OTHERS], 5..=8), seed: u64) {
        play_out(&bootstrap(rules), seed, check_claims);
    }
}

proptest! {
    #![proptest_config(config(60))]

    #[test]
    fn updates_give_what_a_fresh_mirrored_board_gives(rules in rules(&[FIVES, OTHERS], 5..=26), seed: u64, by_network: bool) {
        let evaluation = if by_network { Evaluation::Shipped } else { Evaluation::Bootstrap };
        let setup = Setup::new(rules, &evaluation, Simd::best());
        let mirror = |at: Point| Point::new(rules.size().width() - 1 - at.column(), at.row()).unwrap();
        play_out(&setup, seed, |game, position| {
            assert_eq!(position.key(), setup.position(game).key());
            let standing = Standing {
                pairs: Color::ALL.map(|color| game.pairs(color)),
                stones_left: Some(game.stones_left()).filter(|_| game.handicap() == Handicap::Unused),
                ..Standing::default()
            };
            let stones = game.board().stones().map(|(at, color)| (mirror(at), color));
            let mirrored = Game::set_up(rules, stones, game.to_move(), standing).unwrap();
            let mut fresh = setup.position(&mirrored);
            assert_eq!(position.evaluate(), fresh.evaluate());

            let points: Vec<Point> = game.legal_points().collect();
            let mut logits = [vec![0; points.len()], vec![0; points.len()]];
            position.policy(&points, &mut logits[0]);
            fresh.policy(&points.iter().copied().map(mirror).collect::<Vec<_>>(), &mut logits[1]);
            assert_eq!(logits[0], logits[1]);
        });
    }
}

#[test]
fn the_stones_of_a_turn_give_one_key_in_either_order() {
    let setup = bootstrap(RuleSet::CONNECT6);
    let key = |moves| setup.position(&Game::parse(RuleSet::CONNECT6, moves).unwrap()).key();
    assert_eq!(key("j10 k11 l12"), key("j10 l12 k11"));
    assert_ne!(key("j10/k11/w"), key("j10/k11/w/left=1"));
}

#[test]
fn an_open_three_is_a_likely_threat_with_a_handicap_too() {
    for name in ["freestyle", "freestyle+handicap"] {
        let rules: RuleSet = name.parse().unwrap();
        let setup = Setup::new(rules, &Evaluation::Bootstrap, Simd::best());
        let position = setup.position(&Game::parse(rules, "h8 a1 i8 o15").unwrap());
        let is_threat = ["j8", "h12"].map(|point| position.is_threat(point.parse().unwrap()));
        assert_eq!(is_threat, [true, false], "{name}");
    }
}
