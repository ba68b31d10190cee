//! The solver and the checker, held to plain minimax on small boards.

use std::sync::Arc;

use crate::support::{late_position, minimax, moves, rules, shown, solve, solver};
use fastrand::Rng;
use narabe_proof::{Certificate, Claim, Defence, Node, NodeId, Proof, Strategies};
use narabe_rules::{Game, Move, RuleSet, Status, write_actions};
use narabe_solver::{Limits, Method, Verdict};

/// The rules, the board, and the most empty points.
const GAMES: [(&str, &str, usize); 15] = [
    ("mnk:4,4,3", "4", 9),
    ("mnk:5,4,4", "5x4", 8),
    ("freestyle", "6", 7),
    ("standard", "7", 7),
    ("renju", "7", 6),
    ("caro", "7", 7),
    ("caro5", "7", 7),
    ("omok", "7", 7),
    ("standard+no44", "7", 7),
    ("freestyle+handicap", "7", 6),
    ("pente", "6", 4),
    ("ninuki", "6", 4),
    ("connect4", "5x4", 9),
    ("connect:5,5,4,2,1", "5", 8),
    ("connect:5,5,4,2,1+gravity", "5", 8),
];

/// Positions in which no move ends the game at once are rare by chance, so they are sought.
fn position(rules: RuleSet, empty: usize, random: &mut Rng) -> Game {
    let ends_at_once = |game: &Game| {
        let mut next = game.clone();
        moves(game).into_iter().any(|played| {
            next.play(played).unwrap();
            (next.status() != Status::Ongoing, next.undo()).0
        })
    };
    let mut tries =
        std::iter::repeat_with(|| late_position(rules, random.usize(empty - 2..=empty), random));
    tries.by_ref().take(4).find(|game| !ends_at_once(game)).or_else(|| tries.next()).unwrap()
}

#[test]
fn solve_equals_minimax_and_its_proofs_survive_their_files() {
    GAMES.into_iter().for_each(|game| hold_to_minimax(game, 20));
}

#[test]
#[ignore = "slow: `.ci/slow` runs it"]
fn solve_equals_minimax_a_thousand_times() {
    std::thread::scope(|scope| {
        GAMES.map(|game| drop(scope.spawn(move || hold_to_minimax(game, 1000))))
    });
}

/// At least a third of the positions are won.
fn hold_to_minimax((name, size, empty): (&str, &str, usize), positions: usize) {
    let rules = rules(name, size);
    let mut random = Rng::with_seed(1);
    let mut solver = solver(&Game::new(rules), Method::Full);
    let mut won = 0;
    let mut solved = 0;
    while solved < positions {
        let game = position(rules, empty, &mut random);
        let Some(truth) = minimax(&game) else { continue };
        if truth != Verdict::Win && 3 * won <= solved {
            continue;
        }
        let solution = solve(&mut solver, &game);
        assert_eq!(solution.verdict, truth, "{}", shown(&game));
        won += usize::from(truth == Verdict::Win);
        solved += 1;

        let position = write_actions(game.actions());
        let certificate = solution.certificate.unwrap();
        let read = Proof::from_bytes(&Proof { position, game, certificate }.to_bytes()).unwrap();
        assert_eq!(read.certificate.claim.to_string(), truth.to_string());
        assert!(is_valid(&read.certificate, &read.game), "{}", shown(&read.game));
    }
}

fn is_valid(certificate: &Certificate, game: &Game) -> bool {
    certificate.verify(game, 1, 1 << 20, &|_| true).is_ok()
}

/// A copy in which about one node in four has lost a defence or a pass branch, or has another move.
fn damaged(
    from: &Strategies,
    id: NodeId,
    to: &Strategies,
    game: &Game,
    random: &mut Rng,
) -> NodeId {
    let is_hit = random.u8(..4) == 0;
    let other = Move::from(random.choice(game.board().empty_points().collect::<Vec<_>>()).unwrap());
    let drops_a_pass = random.bool();
    let mut copy = |id| damaged(from, id, to, game, random);
    let node = match *from.get(id) {
        Node::End => return NodeId::END,
        Node::Attack(played, next) => Node::Attack(if is_hit { other } else { played }, copy(next)),
        Node::Defend(ref defence) => Node::Defend(Defence {
            replies: defence
                .replies
                .iter()
                .skip((is_hit && !drops_a_pass).into())
                .map(|&(it, next)| (it, copy(next)))
                .collect(),
            passes: defence
                .passes
                .iter()
                .skip((is_hit && drops_a_pass).into())
                .map(|&pass| copy(pass))
                .collect(),
            rest: copy(defence.rest),
        }),
        Node::Turned(symmetry, next) => Node::Turned(symmetry, copy(next)),
        Node::Block(next) => Node::Block(copy(next)),
        Node::Pair([a, b], next) => {
            Node::Pair([a, other.point().filter(|_| is_hit).unwrap_or(b)], copy(next))
        }
    };
    to.add(node)
}

/// The same stones but for a few, perhaps under other rules.
fn neighbour(game: &Game, rules: RuleSet, random: &mut Rng) -> Option<Game> {
    let mut stones: Vec<_> = game.board().stones().collect();
    for _ in 0..random.usize(..3) {
        let at = random.usize(..stones.len());
        match random.bool() {
            true => stones[at].1 = !stones[at].1,
            false => stones.push((
                random.choice(game.board().empty_points().collect::<Vec<_>>())?,
                stones[at].1,
            )),
        }
    }
    let standing =
        narabe_rules::Standing { stones_left: Some(game.stones_left()), ..Default::default() };
    Game::set_up(rules, stones, game.to_move(), standing).ok()
}

#[test]
fn the_checker_accepts_no_claim_that_minimax_denies() {
    check_damaged_proofs(10);
}

#[test]
#[ignore = "slow: `.ci/slow` runs it"]
fn the_checker_accepts_none_of_many_false_claims() {
    check_damaged_proofs(60);
}

fn check_damaged_proofs(positions: u32) {
    for (name, size, empty) in GAMES {
        let own = rules(name, size);
        let mut random = Rng::with_seed(2);
        let mut solver = solver(&Game::new(own), Method::Full);
        let mut accepted = 0;
        let mut refused_rightly = 0;
        for _ in 0..positions {
            let game = position(own, empty, &mut random);
            let whole = solve(&mut solver, &game).certificate.unwrap();
            for _ in 0..10 {
                let strategies = Arc::new(Strategies::default());
                let mut copy =
                    |root| damaged(&whole.strategies, root, &strategies, &game, &mut random);
                let claim = match whole.claim {
                    Claim::Win(root) => Claim::Win(copy(root)),
                    Claim::Loss(root) => Claim::Loss(copy(root)),
                    Claim::Draw(roots) => Claim::Draw(roots.map(copy)),
                };
                let certificate =
                    if random.bool() { whole.clone() } else { Certificate { claim, strategies } };
                let swapped = random
                    .choice(GAMES)
                    .filter(|other| other.1 == size)
                    .map_or(own, |other| rules(other.0, size));
                let Some(other) = neighbour(&game, swapped, &mut random) else { continue };
                let Some(truth) = minimax(&other) else { continue };
                let is_true = truth.to_string() == claim.to_string();
                let is_valid = is_valid(&certificate, &other);
                assert!(
                    is_true || !is_valid,
                    "{} as {:?}",
                    shown(&game),
                    other.board().stones().collect::<Vec<_>>()
                );
                accepted += u32::from(is_valid);
                refused_rightly += u32::from(!is_true);
            }
        }
        let is_varied = accepted > positions / 3 && refused_rightly > positions / 6;
        assert!(is_varied, "{name}: {accepted} and {refused_rightly}");
    }
}

#[test]
fn a_survey_sorts_moves_as_minimax_does() {
    for (name, size, empty) in GAMES {
        let rules = rules(name, size);
        let mut random = Rng::with_seed(4);
        let mut solver = solver(&Game::new(rules), Method::Full);
        for _ in 0..3 {
            let game = position(rules, empty, &mut random);
            let survey = solver.survey(&game, &Limits::NONE, &mut |_| {});
            for played in moves(&game) {
                let mut next = game.clone();
                next.play(played).unwrap();
                let Some(truth) = minimax(&next) else { continue };
                let won =
                    if next.to_move() == game.to_move() { Verdict::Win } else { Verdict::Loss };
                assert_eq!(survey.winning.contains(&played), truth == won, "{}", shown(&next));
                assert_eq!(
                    survey.holding.contains(&played),
                    truth == Verdict::Draw,
                    "{}",
                    shown(&next)
                );
            }
        }
    }
}
