//! Plain minimax under the referee, and positions that are small enough for it.

pub mod defenders;
pub mod forger;

use std::collections::HashMap;

use fastrand::Rng;
use narabe_rules::{Color, Game, Move, RuleSet, Status};
use narabe_solver::{Limits, Method, Options, Solution, Solver, Verdict};

pub fn rules(name: &str, size: &str) -> RuleSet {
    name.parse::<RuleSet>().unwrap().with_size(size.parse().unwrap()).unwrap()
}

pub fn solver(game: &Game, method: Method) -> Solver {
    Solver::new(game, method, Options { memory: 128 << 20, ..Options::default() }).unwrap()
}

pub fn solve(solver: &mut Solver, game: &Game) -> Solution {
    let solution = solver.solve(game, &Limits::NONE, &mut |_| {});
    assert_eq!(solution.flaw, None, "{}", shown(game));
    solution
}

pub fn shown(game: &Game) -> String {
    format!(
        "{} {}: {}",
        game.rules(),
        game.rules().size(),
        narabe_rules::write_actions(game.actions())
    )
}

pub fn moves(game: &Game) -> Vec<Move> {
    let pass = game.check(Move::Pass).is_ok().then_some(Move::Pass);
    game.legal_points().map(Move::from).chain(pass).collect()
}

/// A random game that goes on, with so many empty points. Moves that would end it are avoided.
pub fn late_position(rules: RuleSet, empty: usize, random: &mut Rng) -> Game {
    loop {
        let mut game = Game::new(rules);
        loop {
            if game.board().empty_points().count() <= empty {
                return game;
            }
            let mut points: Vec<_> = game.board().empty_points().collect();
            random.shuffle(&mut points);
            let mut goes_on = |point| {
                game.play(point).is_ok()
                    && (game.status() == Status::Ongoing || game.undo().is_none())
            };
            if !points.into_iter().any(&mut goes_on) {
                break;
            }
        }
    }
}

/// None if it takes too many positions, as it can where captures make room again.
pub fn minimax(game: &Game) -> Option<Verdict> {
    let value = value(&mut game.clone(), &mut HashMap::new())?;
    Some([Verdict::Loss, Verdict::Draw, Verdict::Win][(value + 1) as usize])
}

/// Minimax with two values, which reaches further.
pub fn can_win(game: &mut Game, side: Color, known: &mut HashMap<Key, bool>) -> bool {
    if game.status() != Status::Ongoing {
        return game.status() == Status::Won(side);
    }
    let key = key(game);
    if let Some(&wins) = known.get(&key) {
        return wins;
    }
    let is_to_move = game.to_move() == side;
    let all = moves(game);
    let suits_mover = |played| {
        game.play(played).unwrap();
        (can_win(game, side, known), game.undo()).0 == is_to_move
    };
    let wins = all.into_iter().any(suits_mover) == is_to_move;
    *known.entry(key).or_insert(wins)
}

pub type Key = (Vec<u8>, [usize; 6], narabe_rules::Handicap);

pub fn key(game: &Game) -> Key {
    let mover = game.to_move();
    let board = game.board();
    let cells = board.size().points().map(|at| board.get(at).map_or(2, |it| it.index() as u8));
    let passed = game.moves().last() == Some(&Move::Pass);
    let turn = [
        mover.index(),
        game.stones_left(),
        game.pairs(mover),
        game.pairs(!mover),
        passed.into(),
        game.must_break_five().into(),
    ];
    (cells.collect(), turn, game.handicap())
}

fn value(game: &mut Game, known: &mut HashMap<Key, i32>) -> Option<i32> {
    let mover = game.to_move();
    match game.status() {
        Status::Won(winner) => return Some(if winner == mover { 1 } else { -1 }),
        Status::Draw => return Some(0),
        Status::Ongoing if known.len() > 10_000 => return None,
        Status::Ongoing => {}
    }
    let key = key(game);
    if let Some(&value) = known.get(&key) {
        return Some(value);
    }
    let mut best = -1;
    for played in moves(game) {
        game.play(played).unwrap();
        best = best.max(value(game, known)? * if game.to_move() == mover { 1 } else { -1 });
        game.undo();
        if best == 1 {
            break;
        }
    }
    Some(*known.entry(key).or_insert(best))
}
