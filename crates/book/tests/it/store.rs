//! Storing and backing up, in a library that has no file.

use narabe_book::{Book, Search};
use narabe_database::{Database, Source};
use narabe_engine::{Engine, Limits};
use narabe_rules::Game;

use crate::{game, own};

fn search(game: &Game, only: &[&str]) -> Search {
    let moves = only.iter().map(|point| point.parse().unwrap()).collect();
    let limits = Limits { nodes: Some(3000), lines: 2, moves, ..Limits::default() };
    let found = Engine::default().search_untimed(game, &limits).unwrap();
    Search {
        moves: found.lines.iter().map(|line| (line.first().into(), line.score)).collect(),
        is_whole: only.is_empty(),
        depth: found.depth,
        nodes: found.nodes,
        network: Some(1),
    }
}

#[test]
fn a_search_of_some_moves_says_nothing_of_its_position() {
    let database = Database::in_memory().unwrap();
    let book = Book(&database);
    let game = game("standard", "h8 h9 i10");
    let partial = search(&game, &["a1", "a2"]);
    book.store_search(&game, &partial).unwrap();
    let known = book.known(&game).unwrap();
    assert_eq!((known.own, known.moves.len()), (None, 2));
    let stored = known.moves.iter().find(|known| known.actions.contains(&partial.moves[0].0));
    assert!((stored.unwrap().entry.unwrap().win_rate - partial.moves[0].1.win_rate()).abs() < 1e-9);

    let whole = search(&game, &[]);
    book.store_search(&game, &whole).unwrap();
    let source = Source::Search { depth: whole.depth, nodes: whole.nodes, network: Some(1) };
    assert_eq!(own(book, &game), Some((whole.moves[0].1.win_rate(), source)));
}

#[test]
fn one_lost_move_does_not_lose_a_position_that_has_a_defence() {
    let database = Database::in_memory().unwrap();
    let book = Book(&database);
    let lost = game("standard", "h8 h9 i8 i9 j8 a1");
    book.store_proof(&lost, 1.0, None).unwrap();
    assert!(!book.back_up(&lost).unwrap().unwrap().is_lost(&mut Engine::default()));
    assert_eq!(own(book, &game("standard", "h8 h9 i8 i9 j8")), None);
}

#[test]
fn a_value_keeps_its_side_within_a_turn_of_two_stones() {
    let database = Database::in_memory().unwrap();
    let book = Book(&database);
    let turn = "j10 a1 a3 k10 l10 a5 a7 m10 s19 s1 s3";
    let halfway = game("connect6", &format!("{turn} n10"));
    book.store_search(&halfway, &search(&halfway, &[])).unwrap();
    book.back_up(&halfway).unwrap();
    assert_eq!(own(book, &game("connect6", turn)), Some((1.0, Source::Mate)));
}
