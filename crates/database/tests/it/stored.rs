//! Libraries that earlier versions wrote.

use narabe_database::{Database, Source};
use narabe_rules::Game;
use tempfile::TempDir;

use crate::analysis;

fn open_copy_of(path: &str) -> (TempDir, Database) {
    let folder = tempfile::tempdir().unwrap();
    let copy = folder.path().join("library.db");
    std::fs::write(&copy, std::fs::read(path).unwrap()).unwrap();
    let database = Database::open(&copy).unwrap();
    (folder, database)
}

/// Every position in every study.
fn studied_positions(database: &Database) -> Vec<Game> {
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
