//! Books in and out, and what they claim.

use std::collections::BTreeSet;

use narabe_book::{Book, BookFormat, CannotExchange};
use narabe_database::{Database, Source};
use narabe_formats::Options;
use narabe_formats::yixin_db::{self, Entry, Mark, Note, Writer};
use narabe_rules::Game;

use crate::{NEVER, game, grow, opened, own};

fn import(bytes: &[u8], name: &str) -> Database {
    let database = Database::in_memory().unwrap();
    Book(&database).import(bytes, name, Options::default(), None, &mut |_| true).unwrap();
    database
}

fn export(database: &Database, name: &str, root: &Game) -> Vec<u8> {
    let format = BookFormat::of_name(name).unwrap();
    let exported = Book(database).export(format, root, &mut |_| true).unwrap();
    assert_eq!(exported.left_out, 0);
    exported.bytes
}

fn file_of(notes: impl IntoIterator<Item = (Game, Note)>) -> Vec<u8> {
    let mut writer = Writer::default();
    for (game, note) in notes {
        let stones = game.board().stones().collect();
        assert!(writer.add(&Entry { rules: *game.rules(), stones, to_move: game.to_move(), note }));
    }
    writer.finish()
}

fn marked(label: u8) -> Note {
    Note { mark: Mark { label, ..Mark::default() }, ..Note::default() }
}

#[test]
fn a_round_trip_keeps_every_record() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut notes = vec![];
    for rules in ["freestyle", "standard", "renju"] {
        let mut game = game(rules, "");
        // Random games end with fives and fouls, whose positions have records too.
        while let Some(action) = random.choice(game.legal_actions()) {
            let label = random.choice(*b"\0\xffwldWx!a").unwrap();
            let mark = Mark { label, value: random.i16(..), depth_bound: random.i16(..) };
            let board_texts =
                action.point().map(|point| (point, "é1".into())).into_iter().collect();
            game.play(action).unwrap();
            notes.push((game.clone(), Note { mark, comment: "連珠\nline".into(), board_texts }));
        }
    }
    let rapfis = std::fs::read("/work/shared/data/yixin-db/lz4.db").ok();
    for file in [file_of(notes)].into_iter().chain(rapfis) {
        let entries =
            |bytes| yixin_db::Database::open(bytes, None).unwrap().entries().collect::<Vec<_>>();
        let copy = export(&import(&file, "a.db"), "b.db", &game("renju", ""));
        assert_eq!(entries(&copy), entries(&file));
    }
}

#[test]
fn a_grown_book_keeps_its_values_and_texts_in_every_format() {
    let database = Database::in_memory().unwrap();
    let root = game("renju", "h8 h9 j10");
    grow(Book(&database), &root, 15);
    let write = |note: &mut Note| {
        note.comment = "Sosei\nis even".into();
        note.board_texts = vec![("i9".parse().unwrap(), "A".into())];
    };
    Book(&database).edit_note(&root, write).unwrap();
    let before = Book(&database).known(&root).unwrap();
    for name in ["book.db", "book.sgf", "book.lib"] {
        let bytes = export(&database, name, &game("renju", ""));
        let copy = Database::in_memory().unwrap();
        let meant = Some(*root.rules());
        Book(&copy).import(&bytes, name, Options::default(), meant, &mut |_| true).unwrap();
        assert_eq!(
            copy.book_size().unwrap(),
            database.book_size().unwrap() + u64::from(name != "book.db"),
            "{name}"
        );
        let after = Book(&copy).known(&root).unwrap();
        assert_eq!(after.note.comment, before.note.comment, "{name}");
        assert_eq!(after.note.board_texts, before.note.board_texts, "{name}");
        assert_eq!(after.moves.len(), before.moves.len(), "{name}");
        for old in &before.moves {
            let new =
                after.moves.iter().find(|it| it.actions == old.actions).unwrap().entry.unwrap();
            assert_eq!(new.source, Source::Imported);
            assert!((new.win_rate - old.entry.unwrap().win_rate).abs() < 0.002, "{name}");
        }
    }
}

#[test]
fn sgf_keeps_the_values_within_a_protocol() {
    let database = Database::in_memory().unwrap();
    let choice = opened("standard", "swap2", "b8 c6 b6");
    grow(Book(&database), &choice, 8);
    let copy = import(&export(&database, "a.sgf", &opened("standard", "swap2", "")), "a.sgf");
    for game in [choice, opened("standard", "swap2", "b8 c6 b6 black")] {
        let [old, new] = [&database, &copy].map(|it| own(Book(it), &game).unwrap().0);
        assert!((old - new).abs() < 0.002, "{old} {new}");
    }
}

#[test]
fn sgf_keeps_what_lies_below_offered_fifths() {
    for (protocol, actions) in [
        ("soosyrv-8", "h8 h9 j10 white i9 declare 3 black"),
        ("soosyrv-8", "h8 h9 j10 white i9 declare 1 black"),
        ("taraguchi-10", "h8 h9 j10 i9"),
    ] {
        let database = Database::in_memory().unwrap();
        let offer = opened("renju", protocol, actions);
        grow(Book(&database), &offer, 8);
        let format = BookFormat::of_name("a.sgf").unwrap();
        let file = Book(&database).export(format, &offer, &mut |_| true).unwrap().bytes;
        let [old, new] = [database, import(&file, "a.sgf")].map(|it| {
            let moves = Book(&it).known(&offer).unwrap().moves;
            let valued = moves.iter().filter(|it| it.entry.is_some());
            valued.map(|it| it.actions[0].to_string()).collect::<BTreeSet<_>>()
        });
        assert!(old.iter().any(|action| action.starts_with("offer")));
        assert_eq!(new, old, "{actions}");
    }
}

#[test]
fn an_import_that_is_stopped_changes_nothing() {
    let file = file_of(["h8", "h8 h9"].map(|moves| (game("renju", moves), marked(b'w'))));
    let database = Database::in_memory().unwrap();
    let outcome = Book(&database).import(&file, "a.db", Options::default(), None, &mut |it| it < 2);
    assert!(matches!(outcome, Err(CannotExchange::Stopped)));
    assert_eq!(database.book_size().unwrap(), 0);
}

#[test]
fn a_result_is_a_claim_until_the_solver_has_settled_it() {
    // Black is to move, and has an open three in the first two.
    let [sound, wrong, open] =
        ["h8 a1 i8 a15 j8 o1", "h8 a1 h9 a15 h10 o2", "b8 c6 b6 d7"].map(|it| game("standard", it));
    let claims = [(&sound, b'l'), (&wrong, b'w'), (&open, b'w')];
    let database =
        import(&file_of(claims.map(|(game, label)| (game.clone(), marked(label)))), "a.db");
    let book = Book(&database);
    assert_eq!(own(book, &wrong), Some((0.0, Source::Imported)));
    assert_eq!(book.known(&wrong).unwrap().claim(), Some(0.0));

    book.check(&mut book.claims().unwrap(), 2000, 1, &NEVER, |_| {}).unwrap();
    let mut claims: Vec<_> =
        book.claims().unwrap().iter().map(|it| (it.win_rate, it.proved)).collect();
    claims.sort_by(|a, b| a.partial_cmp(b).unwrap());
    assert_eq!(claims, [(0.0, None), (0.0, Some(1.0)), (1.0, Some(1.0))]);
    assert_eq!(own(book, &wrong), Some((1.0, Source::Proof)));
    assert_eq!([&wrong, &open].map(|it| book.known(it).unwrap().claim()), [None, Some(0.0)]);
    let copy = import(&export(&database, "b.db", &sound), "b.db");
    assert_eq!(own(Book(&copy), &wrong), Some((1.0, Source::Imported)));
}

#[test]
fn a_files_signs_choose_and_bar_moves() {
    let valued = |label, win_rate| Note {
        mark: Mark { label, ..Mark::estimate(win_rate, 9) },
        ..Note::default()
    };
    for (labels, expected) in [(*b"\xff\xff", "h8"), (*b"x\xff", "a1"), (*b"\xff!", "a1")] {
        let notes = [("h8", valued(labels[0], 0.2)), ("a1", valued(labels[1], 0.4))];
        let database = import(&file_of(notes.map(|(at, note)| (game("renju", at), note))), "a.db");
        let chosen = Book(&database).choose(&game("renju", "")).unwrap().unwrap();
        assert_eq!(chosen.actions, [expected.parse().unwrap()]);
    }
}
