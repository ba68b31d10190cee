//! Marked lines, and where a game leaves them.

use narabe_book::Book;
use narabe_database::Database;
use narabe_formats::Record;
use narabe_rules::{Seat, write_actions};

use crate::game;

#[test]
fn a_longer_line_takes_the_place_of_its_start() {
    let database = Database::in_memory().unwrap();
    let mark = |moves, seat| Book(&database).mark_line(&game("renju", moves), seat).unwrap();
    for moves in ["h8 h9 j10", "h8 h9 j10 i9 g9", "h8", "h8 i9 j10"] {
        assert_eq!(mark(moves, Seat::A), Ok(()));
    }
    assert!(mark("h8", Seat::B).is_err() && mark("h8/h9/b", Seat::A).is_err());
    let lines = database.lines().unwrap().into_iter().map(|line| line.place.text);
    assert_eq!(lines.collect::<Vec<_>>(), ["h8 h9 j10 i9 g9", "h8 i9 j10"]);
}

#[test]
fn a_game_leaves_the_lines_by_position_in_any_order_and_orientation() {
    let database = Database::in_memory().unwrap();
    Book(&database).mark_line(&game("renju", "h8 h9 j10 i9 g9 i8 i7"), Seat::A).unwrap().unwrap();
    let repertoire = Book(&database).repertoire().unwrap();
    let departure = |moves, seat| {
        let found = repertoire.departure(&Record::from_game(&game("renju", moves)), seat)?;
        Some((found.number, found.is_own, write_actions(found.expected)))
    };
    assert_eq!(departure("h8 h7 j6 i7 a1", Seat::A), Some((5, true, "g7".into())));
    assert_eq!(departure("h8 h9 j10 a1 g9", Seat::A), Some((4, false, "i9".into())));
    assert_eq!(departure("h8 i9 g9 h9 j10 i8 i7 a1", Seat::A), Some((8, false, String::new())));
    assert_eq!(departure("h8 h9 j10 i9", Seat::A), None);
    assert_eq!(departure("h8 h9 a1", Seat::B), None);
}
