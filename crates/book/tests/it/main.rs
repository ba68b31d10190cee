//! The tests that use this crate from outside. They are one program, since linking is most of their build.

mod built_in;
mod exchange;
mod growth;
mod repertoire;
mod store;

use std::sync::atomic::AtomicBool;

use narabe_book::{Book, Grower, Worker};
use narabe_database::Source;
use narabe_engine::Evaluation;
use narabe_rules::Game;

static NEVER: AtomicBool = AtomicBool::new(false);

fn game(rules: &str, moves: &str) -> Game {
    opened(rules, "none", moves)
}

fn opened(rules: &str, protocol: &str, actions: &str) -> Game {
    Game::parse_with_opening(rules.parse().unwrap(), protocol.parse().unwrap(), actions).unwrap()
}

fn own(book: Book, game: &Game) -> Option<(f64, Source)> {
    book.known(game).unwrap().own.map(|entry| (entry.win_rate, entry.source))
}

/// Does so many searches, one after another.
fn grow(book: Book, root: &Game, searches: usize) {
    let mut worker = Worker::new(&Evaluation::Shipped, None, &NEVER);
    let mut grower = Grower::new(book, root).unwrap();
    for _ in 0..searches {
        let task = grower.next(book, 300).unwrap().unwrap();
        grower.record(book, &task, &worker.work(&task).unwrap().unwrap()).unwrap();
    }
}
