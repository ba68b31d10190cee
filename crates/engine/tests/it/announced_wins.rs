//! An announced win must be true. Each one here is played out under the referee, against every
//! defence, in seeded games of every rule set.

use narabe_engine::{Engine, Limits};
use narabe_rules::{Color, Game, Move, Point, RuleSet, Size, Status};

fn best(engine: &mut Engine, game: &Game, nodes: u64) -> (Move, Option<i32>) {
    let limits = Limits { nodes: Some(nodes), ..Limits::default() };
    let analysis = engine.search_untimed(game, &limits).unwrap();
    (analysis.best().first(), analysis.best().score.mate())
}

fn wins_at_once(game: &mut Game, point: Point) -> bool {
    let won = Status::Won(game.to_move());
    game.play(point).is_ok() && (game.status() == won) & game.undo().is_some()
}

/// The engine only suggests the winner's moves: the referee alone decides that they win.
fn assert_wins(engine: &mut Engine, game: &mut Game, winner: Color, stones: i32) {
    if game.status() != Status::Ongoing {
        return assert_eq!(game.status(), Status::Won(winner), "{:?}", game.moves());
    }
    assert!(stones > 0, "{} {:?} goes on", game.rules(), game.moves());
    let moves: Vec<Move> = if game.to_move() != winner {
        game.legal_points().map(Move::Place).chain([Move::Pass]).collect()
    } else if game.rules().size().points().any(|point| wins_at_once(game, point)) {
        return;
    } else {
        vec![best(engine, game, 20_000).0]
    };
    for played in moves {
        if game.play(played).is_ok() {
            assert_wins(engine, game, winner, stones - 1);
            game.undo();
        }
    }
}

#[test]
fn every_announced_result_holds_against_every_defence() {
    play_out_announced_results(3, 7);
}

#[test]
#[ignore = "slow: `.ci/slow` runs it"]
fn many_announced_results_hold_against_every_defence() {
    play_out_announced_results(10, 9);
}

fn play_out_announced_results(count: i32, longest: i32) {
    let mut random = fastrand::Rng::with_seed(7);
    let names = "freestyle standard renju caro caro5 omok standard+no44 pente ninuki standard+handicap \
        pente+handicap mnk:9,8,4 standard+gravity connect:9,8,6,2,1 connect:9,8,5,2,1+gravity";
    for name in names.split(' ') {
        let rules = name.parse::<RuleSet>().unwrap().with_size(Size::new(9, 8).unwrap()).unwrap();
        let mut engine = Engine::default();
        let mut checked = 0;
        while checked < count {
            let mut game = Game::new(rules);
            while game.status() == Status::Ongoing {
                let (played, mate) = best(&mut engine, &game, 500);
                if let Some(stones) = mate.filter(|stones| stones.abs() <= longest) {
                    let winner = if stones > 0 { game.to_move() } else { !game.to_move() };
                    assert_wins(&mut engine, &mut game, winner, stones.abs());
                    checked += i32::from(stones.abs() > 4);
                    break;
                }
                let stray = random.choice(game.legal_points().collect::<Vec<_>>());
                game.play(stray.filter(|_| random.u8(..4) == 0).map_or(played, Move::Place))
                    .unwrap();
            }
        }
    }
}
