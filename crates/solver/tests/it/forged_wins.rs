//! The relevance zones, held to minimax. With any one rule left out, a forger proves a false claim.

use std::collections::HashMap;

use fastrand::Rng;
use narabe_proof::{Aim, Checker, Cursor, Defence, Goal, Node, NodeId, Strategies};
use narabe_rules::{Color, Game, Move, Point, Standing, Status};

use crate::support::forger::{Forger, Without};
use crate::support::{can_win, rules};

/// A rule, and a position in which the side to move holds, though not if that rule is left out.
/// The rows run from the top, and `X` is Black.
const CASES: [(Without, &str, Color, &str); 9] = [
    (
        Without::Reserve,
        "freestyle",
        Color::White,
        "O.XOOOX XX.X.OO XXXO.XX XOXXOXX XO.XOX. OX.OOO. XXXOXOX",
    ),
    (
        Without::Ends,
        "caro",
        Color::White,
        ".OOX.XX ..XXXXO XOOXOOX XOO.XXO XXOO.OX XXOOXXO O.XXOXX",
    ),
    (
        Without::BansOnReplies,
        "renju",
        Color::Black,
        "O.OOOX. XX.X..X OO..OXX XXXXXXO XX.OOXO .OXOXXX OXXXXOO",
    ),
    (
        Without::BansOnReplies,
        "omok",
        Color::Black,
        ".OOOOXO OXXXO.X XX.OXOO OXO.X.X XXXOXXO O.X...X .XOOOXO",
    ),
    (
        Without::FifthStep,
        "renju",
        Color::Black,
        "OXOXOOOX XOOX.OXO XXXOXOX. OXOXXXXO X.XOOX.O XX..XXX. OOOOXOXX XXOXOXX.",
    ),
    (Without::BansOnAttacks, "renju", Color::White, FALSE_THREE),
    (Without::Recursion, "renju", Color::White, FALSE_THREE),
    (Without::Recursion, "renju", Color::Black, TRUE_THREE),
    (Without::BansOnReplies, "renju", Color::Black, TRUE_THREE),
];
/// Black's open four at f5 is legal only while e5 is a double four. White's e8 ends that.
const FALSE_THREE: &str =
    "XOOXOXXOX XXXX.OOXO XOOOX.O.X OOXXXXXXX XO.X..X.O XXOOX.OXX OOOXOXOOX OX.XO.OOX OOXXXOOXO";
/// Black's block at f5 is a double three until e7 makes e5 an overline.
const TRUE_THREE: &str = "XOOOOXOOOO XXXOXOXXOO OOOO..XOXO OOXOXX.OOO XO.X..X.OX XXXOX.OOXO \
    XXXXXXXXXX OOOXO.OXOO OXOXOOOXOO";
/// The most moves of the prover's in a forged proof.
const MOVES: usize = 2;

fn set_up(name: &str, to_move: Color, diagram: &str) -> Option<Game> {
    let rows: Vec<_> = diagram.split(' ').rev().collect();
    let rules = rules(name, &format!("{}x{}", rows[0].len(), rows.len()));
    let stone = |point: Point| match rows[point.row()].as_bytes()[point.column()] {
        b'X' => Some((point, Color::Black)),
        b'O' => Some((point, Color::White)),
        _ => None,
    };
    let game =
        Game::set_up(rules, rules.size().points().filter_map(stone), to_move, Standing::default());
    game.ok().filter(|game| game.status() == Status::Ongoing)
}

fn checker(game: &Game) -> Checker {
    Checker::new(game.clone(), Goal { prover: !game.to_move(), aim: Aim::Win }, 1 << 20)
}

/// If the forger finds that the side to move loses: whether that is true, and whether the checker agrees.
fn claim(game: &mut Game, without: Without) -> Option<(bool, bool)> {
    let forger = Forger::new(game, without);
    let root = forger.forge(game, MOVES)?;
    let is_accepted = checker(game).check(&forger.strategies, root, &|_| true).is_ok();
    Some((can_win(game, !game.to_move(), &mut HashMap::new()), is_accepted))
}

#[test]
fn each_weaker_zone_lets_a_false_win_through_that_the_checker_refuses() {
    for (without, name, to_move, diagram) in CASES {
        let game = &mut set_up(name, to_move, diagram).unwrap();
        assert_eq!(claim(game, without), Some((false, false)), "{without:?} in {name}");
        assert_eq!(claim(game, Without::Nothing), None, "{without:?} in {name}");
    }
}

#[test]
fn zones_around_fouls_are_true_and_the_checkers_are_the_same() {
    hold_to_minimax(25);
}

#[test]
#[ignore = "slow: `.ci/slow` runs it"]
fn zones_around_fouls_are_true_in_many_positions() {
    hold_to_minimax(1000);
}

/// In the neighbours of each case, where bans that turn on one stone are as common as they get.
fn hold_to_minimax(neighbours: usize) {
    let mut random = Rng::with_seed(7);
    let mut wins = 0;
    let mut covered = 0;
    for (_, name, to_move, diagram) in CASES {
        for _ in 0..neighbours {
            let mut cells: Vec<_> = diagram.chars().collect();
            for _ in 0..random.usize(1..6) {
                let cell = &mut cells[random.usize(..diagram.len())];
                if *cell != ' ' {
                    *cell = random.choice(['X', 'O']).unwrap();
                }
            }
            let diagram = String::from_iter(cells);
            let Some(game) = &mut set_up(name, to_move, &diagram) else { continue };
            let forger = Forger::new(game, Without::Nothing);
            let mut known = HashMap::new();
            for (pass, zone) in forger.pass_branches(game, MOVES, usize::MAX) {
                let pass = Cursor::new(&forger.strategies, pass, game.rules().size());
                let open =
                    checker(game).open_replies(&forger.strategies, [pass], &|_| true).unwrap();
                for reply in game.legal_points().collect::<Vec<_>>() {
                    let is_covered = !open.contains(&reply.into());
                    assert_eq!(
                        is_covered,
                        forger.covers(&zone, reply),
                        "{name}, {diagram}: {reply}"
                    );
                    game.play(reply).unwrap();
                    assert!(
                        !is_covered || can_win(game, !to_move, &mut known),
                        "{name}, {diagram}: {reply}"
                    );
                    game.undo();
                    covered += usize::from(is_covered);
                }
            }
            if let Some(claim) = claim(game, Without::Nothing) {
                assert_eq!(claim, (true, true), "{name}, {diagram}");
                wins += 1;
            }
        }
    }
    assert!(wins >= neighbours / 5 && covered >= 10 * neighbours, "{wins} and {covered}");
}

#[test]
fn a_pass_branch_covers_nothing_if_a_defence_in_it_has_none() {
    let game = Game::parse("renju".parse().unwrap(), "h8,i8,j8/a1/w").unwrap();
    let open = |has_pass: bool| {
        let strategies = Strategies::default();
        let at = |name: &str| Move::from(name.parse::<Point>().unwrap());
        let five = |name| strategies.add(Node::Attack(at(name), NodeId::END));
        let replies = [(at("g8"), five("l8"))].into();
        let passes = has_pass.then(|| five("g8")).into_iter().collect();
        let defence = strategies.add(Node::Defend(Defence { replies, passes, rest: five("g8") }));
        let four = strategies.add(Node::Attack(at("k8"), defence));
        let pass = Cursor::new(&strategies, four, game.rules().size());
        checker(&game).open_replies(&strategies, [pass], &|_| true).unwrap().len()
    };
    assert_eq!([open(true), open(false)], [3, 221]);
}
