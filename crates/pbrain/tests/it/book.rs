//! `--book`, and Yixin-Board's database commands.

use narabe_book::Book;
use narabe_database::Database;
use narabe_formats::yixin_db::Mark;
use narabe_rules::{Game, Opening, Point, RuleSet};
use tempfile::TempDir;

use crate::manager::{Brain, is_move};

/// In its book, White answers h8 with a2 or one of its images, which no search would.
fn with_book(setup: &str) -> (TempDir, Brain) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("library.db");
    let game = Game::parse(RuleSet::STANDARD, "h8 a2").unwrap();
    let database = Database::create(&path).unwrap();
    Book(&database).edit_note(&game, |note| note.mark = Mark::estimate(0.25, 12)).unwrap();
    let mut brain = Brain::launch(&["--book", path.to_str().unwrap()]);
    assert_eq!(brain.ask(&format!("INFO max_node 300|INFO rule 1|{setup}")), "OK");
    (folder, brain)
}

#[test]
fn it_plays_from_the_book_and_searches_beyond_it() {
    let images = ["0,1", "1,0", "0,13", "13,0", "1,14", "14,1", "13,14", "14,13"];
    let (_folder, mut brain) = with_book("START 15");
    assert!(images.contains(&&*brain.ask("TURN 7,7")));
    assert!(brain.messages.last().unwrap().contains("book"), "{:?}", brain.messages);
    assert!(is_move(&brain.ask("TURN 8,8")) && brain.messages.last().unwrap().contains("nodes"));
    assert!(!images.contains(&&*brain.ask("INFO rule 4|BOARD|7,7,2|DONE")));
    assert_eq!(brain.ask("GAME standard"), "OK");
    let reply = brain.ask("POSITION h8");
    let point: Point = reply.strip_prefix("ACTIONS ").unwrap().parse().unwrap();
    assert!(images.contains(&&*format!("{},{}", point.column(), point.row())));
}

#[test]
fn it_proposes_a_built_in_opening() {
    let mut brain = Brain::started("GAME standard 15x15 swap2");
    let stones = brain.ask("POSITION");
    let stones = stones.strip_prefix("ACTIONS ").unwrap();
    let game = Game::parse_with_opening(RuleSet::STANDARD, Opening::SWAP2, stones).unwrap();
    let known = Book(&Database::in_memory().unwrap()).known_with_built_in(&game).unwrap();
    assert!(known.own.is_some_and(|own| own.win_rate <= 0.6), "{stones}");
}

#[test]
fn yixin_board_reads_and_edits_the_book() {
    let (folder, mut brain) = with_book("yxshowinfo|START 15");
    let mut ask = |lines: &str| brain.messages_for(lines, "DATABASE ");
    let moves = ask("yxquerydatabaseall|7,7|done");
    let percent = u32::from_be_bytes(*b"\x0075%");
    assert_eq!((moves.len(), &*moves[0], &*moves[9]), (10, "REFRESH", "DONE"));
    assert!(
        moves.iter().any(|it| it.trim_end() == format!("0 1 {percent} -220 12 3 0")),
        "{moves:?}"
    );
    assert_eq!(ask("yxquerydatabaseone|7,7|14,13|done"), ["ONE -1 -220 12 3 75%"]);

    assert_eq!(ask("yxedittvddatabase 1 87 0 0|7,7|6,8|done"), ["ONE 119 0 0 0 w*"]);
    ask("yxedittextdatabase \"a \\\"sure\\\" win\"|7,7|6,8|done");
    ask("yxeditlabeldatabase 6,8 A|7,7|done");
    let won = u16::from_be_bytes(*b"w*");
    assert!(ask("yxquerydatabaseall|7,7|done").contains(&format!("8 8 {won} 0 0 0 1 A")));
    let library = Database::open(&folder.path().join("library.db")).unwrap();
    let known =
        |moves| Book(&library).known(&Game::parse(RuleSet::STANDARD, moves).unwrap()).unwrap();
    assert_eq!(known("h8 g7").note.comment, "a \"sure\" win");
    assert!(ask("yxquerydatabasetext|7,7|8,8|done").concat().contains("win"));

    ask("yxdeletedatabaseall w|7,7|done");
    assert_eq!((known("h8").moves.len(), known("h8 g7").own), (1, None));
    ask("yxdeletedatabaseone|7,7|0,1|done");
    assert_eq!(known("h8").moves, []);
}

#[test]
fn a_file_that_is_no_book_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("rapfi.db");
    std::fs::write(&path, [0; 4]).unwrap();
    let (replies, status) = Brain::launch(&["--book", path.to_str().unwrap()]).finish();
    assert!(status == Some(2) && replies[0].contains("narabe book import"), "{replies:?}");
}
