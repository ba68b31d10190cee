//! Real files, which are not ours to distribute: `NARABE_SAMPLES` names their folder.

use std::collections::BTreeSet;

use narabe_database::{Database, Source};
use narabe_formats::{NodeId, Options, advance};

use crate::analysis;
use crate::copies::{import, import_bytes, records};
use crate::stored::{assert_migrates_whole, open_copy_of, studied_positions};

fn path(name: &str) -> String {
    format!("{}/{name}", std::env::var("NARABE_SAMPLES").unwrap())
}

#[test]
#[ignore = "needs NARABE_SAMPLES"]
fn a_used_library_of_schema_1_opens_whole() {
    let library = path("../release-0.1/library.db");
    assert_migrates_whole(&library);
    let (_folder, database) = open_copy_of(&library);
    let games = records(&database);
    assert_eq!(games.len(), 142);
    for game in &games {
        assert_eq!(import(&database, &game.to_sgf()), [0, 0, 1]);
        assert!(
            database.explore(&[game.replay(|_, _| true).unwrap()]).is_ok_and(|found| found
                .tally
                .games()
                + found.variation_records
                > 0)
        );
    }
    let positions = studied_positions(&database);
    let values: Vec<_> =
        positions.iter().filter_map(|game| database.analysis(game).unwrap()).collect();
    assert!(values.iter().any(|value| value.source == Source::Mate));
    assert!(values.iter().any(|value| matches!(value.source, Source::Search { .. })));
    let with_position = analysis::all(&database);
    assert!(values.iter().all(|value| with_position.iter().any(|row| row.1 == *value)));
}

#[test]
#[ignore = "needs NARABE_SAMPLES"]
fn every_move_of_a_library_is_in_the_explorer() {
    let database = Database::in_memory().unwrap();
    let bytes = std::fs::read(path("renlib-i7.lib")).unwrap();
    for wanted in [[1, 0, 0], [0, 0, 1]] {
        assert_eq!(import_bytes(&database, &bytes, "i7.lib", &Options::default()), wanted);
    }
    let library = records(&database).remove(0);
    let mut open = vec![(NodeId::ROOT, library.empty_board())];
    let mut moves = 0;
    while let Some((id, game)) = open.pop() {
        let found = database.explore(std::slice::from_ref(&game)).unwrap();
        assert_eq!((found.tally.games(), found.variation_records), (0, 1));
        let shown: BTreeSet<_> = found
            .variations
            .iter()
            .flat_map(|next| next.twins.iter().chain([&next.played]))
            .map(|played| played.point())
            .collect();
        for child in library.tree.children(id) {
            let mut next = game.clone();
            advance(&mut next, &library.tree, child, 0).unwrap();
            assert!(shown.contains(&library.tree[child].point()));
            open.push((child, next));
            moves += 1;
        }
    }
    assert_eq!(moves, 2076);
}
