//! Libraries that earlier versions wrote.

use std::path::Path;

use narabe_database::{Database, PositionKey, Source};
use narabe_formats::Record;
use narabe_rules::{Game, RuleSet};
use rusqlite::types::Value;
use rusqlite::{Connection, OpenFlags};
use tempfile::TempDir;

use crate::analysis;
use crate::copies::import;

pub(crate) fn open_copy_of(path: &str) -> (TempDir, Database) {
    let folder = tempfile::tempdir().unwrap();
    let copy = folder.path().join("library.db");
    std::fs::write(&copy, std::fs::read(path).unwrap()).unwrap();
    let database = Database::open(&copy).unwrap();
    (folder, database)
}

/// Every position in every study.
pub(crate) fn studied_positions(database: &Database) -> Vec<Game> {
    let mut positions = vec![];
    for study in database.studies(0, u32::MAX).unwrap() {
        let _ = database.record(&study).unwrap().replay(|_, game| {
            positions.push(game.clone());
            true
        });
    }
    positions
}

#[test]
fn old_values_are_the_engines_and_gain_their_position_when_visited() {
    let (_folder, database) = open_copy_of("../cli/tests/stored/library-1.db");
    assert_eq!(analysis::all(&database), []);
    let found: Vec<_> = studied_positions(&database)
        .into_iter()
        .filter_map(|game| Some((game.to_set_up(), database.analysis(&game).unwrap()?)))
        .collect();
    assert!(!found.is_empty() && found.iter().all(|(_, entry)| entry.source == Source::Mate));
    let rows: Vec<_> = analysis::all(&database)
        .into_iter()
        .map(|(game, entry)| (game.to_set_up(), entry))
        .collect();
    assert!(
        found.iter().all(|row| rows.contains(row)) && rows.iter().all(|row| found.contains(row))
    );
}

fn rows(path: &Path, query: &str) -> Vec<Vec<Value>> {
    let connection = Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_ONLY).unwrap();
    let mut statement = connection.prepare(query).unwrap();
    let columns = statement.column_count();
    let rows = statement.query_map([], |row| (0..columns).map(|at| row.get(at)).collect());
    rows.unwrap().map(Result::unwrap).collect()
}

/// A file of schema 1 has lost no row, and has the tables of a new one.
pub(crate) fn assert_migrates_whole(path: &str) {
    let (folder, _) = open_copy_of(path);
    let [migrated, new] = ["library.db", "new.db"].map(|name| folder.path().join(name));
    Database::create(&new).unwrap();
    let schema = "SELECT name, sql FROM sqlite_schema ORDER BY name";
    assert_eq!(rows(&migrated, schema), rows(&new, schema));
    let tables = ["rule_sets", "records", "studies", "nodes", "proofs", "puzzles"];
    let changed = [
        "SELECT id, rule_set, black, white, event, date, result, protocol, opening, moves FROM games",
        "SELECT key, win_rate, depth FROM analysis",
    ];
    for query in tables
        .map(|table| format!("SELECT * FROM {table}"))
        .into_iter()
        .chain(changed.map(String::from))
    {
        assert_eq!(rows(&migrated, &query), rows(path.as_ref(), &query), "{query}");
    }
    assert_eq!(
        rows(&migrated, "SELECT source FROM analysis"),
        rows(
            path.as_ref(),
            "SELECT CASE is_proved WHEN 1 THEN 'mate' ELSE 'search' END FROM analysis"
        )
    );
}

#[test]
fn a_migration_keeps_every_row() {
    assert_migrates_whole("../cli/tests/stored/library-1.db");
    assert_migrates_whole("tests/stored/variations-1.db");
}

#[test]
fn a_protected_library_is_read_and_never_changed() {
    for old in [
        "../cli/tests/stored/library-1.db",
        "tests/stored/variations-2.db",
        "tests/stored/book-3.db",
    ] {
        let (folder, writable) = open_copy_of(old);
        let (protected, bytes) = (folder.path().join("protected.db"), std::fs::read(old).unwrap());
        std::fs::write(&protected, &bytes).unwrap();
        let mut permissions = protected.metadata().unwrap().permissions();
        permissions.set_readonly(true);
        std::fs::set_permissions(&protected, permissions).unwrap();

        let database = Database::open(&protected).unwrap();
        assert_eq!(database.rule_sets().unwrap(), writable.rule_sets().unwrap());
        let values = |database: &Database| -> Vec<_> {
            studied_positions(database).iter().map(|it| database.analysis(it).unwrap()).collect()
        };
        assert_eq!(values(&database), values(&writable));
        let game = Record::from_game(&Game::parse(RuleSet::RENJU, "h8 a1").unwrap());
        assert!(database.add_game(&game).is_err(), "{old}");
        assert!(std::fs::read(&protected).unwrap() == bytes, "{old} has changed");
    }
}

#[test]
fn stored_variations_are_indexed_and_stored_games_can_be_corrected() {
    for file in ["variations-1.db", "variations-2.db"] {
        let (_folder, database) = open_copy_of(&format!("tests/stored/{file}"));
        let counts = |rules, position| {
            let found = database.explore(&[Game::parse(rules, position).unwrap()]).unwrap();
            (found.tally.games(), found.variation_records, found.variations.len())
        };
        assert_eq!(counts(RuleSet::STANDARD, "h8"), (2, 2, 2));
        assert_eq!(import(&database, include_str!("../stored/variations.sgf")), [0, 0, 3]);
        assert_eq!(import(&database, "h8 a15 i8 a13 j9 a11 j10 a9 j8 --rules renju"), [0, 1, 0]);
        assert_eq!(
            [counts(RuleSet::STANDARD, "h8"), counts(RuleSet::RENJU, "h8")],
            [(1, 2, 2), (1, 0, 0)]
        );
        assert_eq!(database.remove_games(&[2, 3]).unwrap(), 2);
        assert_eq!(counts(RuleSet::STANDARD, "h8"), (1, 1, 1));
        assert_eq!(database.add_game(&Record::from_game(&Game::new(RuleSet::RENJU))).unwrap(), 4);
    }
}

#[test]
fn a_library_of_schema_2_gains_the_tables_of_a_new_one() {
    let old = "tests/stored/variations-2.db";
    let (folder, _) = open_copy_of(old);
    let [migrated, new] = ["library.db", "new.db"].map(|name| folder.path().join(name));
    Database::create(&new).unwrap();
    let schema = "SELECT name, sql FROM sqlite_schema ORDER BY name";
    assert_eq!(rows(&migrated, schema), rows(&new, schema));
    for table in rows(old.as_ref(), "SELECT name FROM sqlite_schema WHERE type = 'table'") {
        let Value::Text(table) = &table[0] else { panic!("{table:?}") };
        let query = format!("SELECT * FROM {table}");
        assert_eq!(rows(&migrated, &query), rows(old.as_ref(), &query), "{query}");
    }
}

#[test]
fn a_stored_book_has_its_values_notes_and_lines() {
    let (_folder, database) = open_copy_of("tests/stored/book-3.db");
    let game = |moves| Game::parse(RuleSet::RENJU, moves).unwrap();
    let stored = |moves| database.stored(PositionKey::of(&game(moves)).canonical).unwrap();
    let root = stored("h8 h9 j10");
    assert!(matches!(root.analysis.unwrap().source, Source::Search { nodes: 1000, .. }));
    assert!(root.expansion.is_some());
    assert_eq!(stored("h8 g7").mark.unwrap().claim(), Some(1.0));
    let note = database.note(&game("h8")).unwrap().unwrap();
    assert_eq!(note.comment, "centre");
    assert_eq!(note.board_texts, [("i9".parse().unwrap(), "A".into())]);
    assert_eq!(database.lines().unwrap()[0].place.text, "h8 h9 j10");
}
