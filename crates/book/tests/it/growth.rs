//! Drop-out expansion, and playing from what it has grown.

use std::collections::HashMap;

use fastrand::Rng;
use narabe_book::{Book, Grower, Worker};
use narabe_database::{Database, Source};
use narabe_engine::Evaluation;
use narabe_rules::{Action, Game, Move, Status};

use crate::{NEVER, game, grow, opened, own};

/// For the player who must act. It knows no symmetry, and no key but the position's text.
fn minimax(game: &mut Game, known: &mut HashMap<String, f64>) -> f64 {
    let key = format!("{} {:?} {}", game.to_set_up(), game.task(), game.is_in_opening());
    if let Some(&value) = known.get(&key) {
        return value;
    }
    assert!(game.check(Move::Pass).is_err());
    let actor = game.actor();
    let mut best: f64 = 0.0;
    for action in game.legal_actions() {
        game.play(action).unwrap();
        best = best.max(match game.status() {
            Status::Won(color) => f64::from(game.seat(color) == actor),
            Status::Draw => 0.5,
            Status::Ongoing if game.actor() == actor => minimax(game, known),
            Status::Ongoing => 1.0 - minimax(game, known),
        });
        game.undo();
    }
    *known.entry(key).or_insert(best)
}

/// Several tasks are out at once, end in any order, and are sometimes lost with their grower.
fn grow_fully(book: Book, root: &Game, random: &mut Rng) {
    let mut worker = Worker::new(&Evaluation::Shipped, None, &NEVER);
    let mut grower = Grower::new(book, root).unwrap();
    let mut out = vec![];
    for _ in 0..100_000 {
        let nodes = [1, 10, 100][random.usize(..3)];
        out.extend(
            (out.len()..random.usize(1..5)).map_while(|_| grower.next(book, nodes).unwrap()),
        );
        if out.is_empty() {
            return;
        } else if random.u8(..50) == 0 {
            (grower, out) = (Grower::new(book, root).unwrap(), vec![]);
        } else {
            let task = out.swap_remove(random.usize(..out.len()));
            grower.record(book, &task, &worker.work(&task).unwrap().unwrap()).unwrap();
        }
    }
    panic!("the growth has no end");
}

fn assert_equals_minimax(rules: &str, protocol: &str, start: &str) {
    let root = opened(rules, protocol, start);
    let mut known = HashMap::new();
    for seed in 0..2 {
        let mut random = Rng::with_seed(seed);
        let database = Database::in_memory().unwrap();
        let book = Book(&database);
        for length in 1..=3 * seed {
            let mut below = root.clone();
            for _ in 0..length {
                _ = random.choice(below.legal_actions()).map(|action| below.play(action));
            }
            grow_fully(book, &below, &mut random);
        }
        grow_fully(book, &root, &mut random);
        let truth = minimax(&mut root.clone(), &mut known);
        let (value, source) = own(book, &root).unwrap();
        assert!(source.is_forced() && value == truth, "{rules} {seed}: {value} by {source:?}");
        let check = |place: narabe_database::Place, entry: Option<_>, _| {
            let Some(narabe_database::AnalysisEntry { win_rate, source }) = entry else { return };
            let truth = minimax(&mut place.game().unwrap(), &mut known);
            assert!(!source.is_forced() || win_rate == truth, "{rules} {seed}: {place:?}");
        };
        database.for_each_position(check).unwrap();
    }
}

#[test]
fn a_fully_grown_book_equals_minimax_in_any_order_of_growth() {
    assert_equals_minimax("mnk:3,3,3", "none", "");
    assert_equals_minimax("mnk:4,3,3", "none", "a2 b2");
}

#[test]
fn a_fully_grown_book_equals_minimax_under_swap2() {
    assert_equals_minimax("mnk:3,3,3", "swap2", "");
    assert_equals_minimax("mnk:4,3,3", "swap2", "a1 d3 a2");
}

#[test]
fn a_position_is_worth_its_best_move_in_any_orientation_and_that_move_is_played() {
    let database = Database::in_memory().unwrap();
    let book = Book(&database);
    grow(book, &game("standard", "b8 c6 b6"), 30);
    let turned = game("standard", "n6 m6 n8");
    let known = book.known(&turned).unwrap();
    assert!(known.moves.len() > 1);
    assert_eq!(known.own.unwrap().win_rate, known.moves[0].entry.unwrap().win_rate);
    assert_eq!(book.choose(&turned).unwrap().unwrap().actions, known.moves[0].actions[..1]);
    assert_eq!(book.choose(&game("renju", "b8 c6 b6")).unwrap(), None);
}

#[test]
fn whoever_chooses_a_colour_gets_the_better_one() {
    let database = Database::in_memory().unwrap();
    let book = Book(&database);
    let choice = opened("standard", "swap2", "h8 a1 i9");
    grow(book, &choice, 12);
    let white = own(book, &game("standard", "h8 a1 i9")).unwrap().0;
    assert!(white < 0.2 && own(book, &choice).unwrap().0 == 1.0 - white);
    assert_eq!(book.choose(&choice).unwrap().unwrap().actions, ["black".parse().unwrap()]);
}

#[test]
fn offered_fifths_are_worth_the_worst_of_the_best() {
    let database = Database::in_memory().unwrap();
    let book = Book(&database);
    let offer = opened("renju", "rif", "h8 h9 j10 white i9");
    grow(book, &offer, 12);
    // A book plays only a move that it has searched, and the best may be its newest.
    let known = (0..30).find_map(|_| {
        grow(book, &offer, 1);
        Some(book.known(&offer).unwrap()).filter(|known| known.moves[0].is_searched)
    });
    let known = known.unwrap();
    assert!(known.moves.iter().all(|it| matches!(it.actions[0], Action::Offer(_))));
    assert_eq!(known.own.unwrap().win_rate, known.moves[1].entry.unwrap().win_rate);
    assert_eq!(book.choose(&offer).unwrap().unwrap().win_rate, known.own.unwrap().win_rate);
}

#[test]
fn a_nearly_won_position_goes_to_the_solver() {
    let database = Database::in_memory().unwrap();
    let book = Book(&database);
    let won = game("standard", "h8 h9 i9 g7 j8 a1");
    let mut worker = Worker::new(&Evaluation::Shipped, None, &NEVER);
    let mut grower = Grower::new(book, &won).unwrap();
    let task = grower.next(book, 5000).unwrap().unwrap();
    grower.record(book, &task, &worker.work(&task).unwrap().unwrap()).unwrap();
    assert_eq!(own(book, &won), Some((1.0, Source::Proof)));
    assert!(grower.next(book, 5000).unwrap().is_none());
    assert!(book.choose(&won).unwrap().unwrap().is_proved);
}
