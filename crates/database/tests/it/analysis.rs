//! Values, their sources, and the key that they are stored under.

use std::ops::ControlFlow;

use narabe_database::{AnalysisEntry, Database, Source};
use narabe_rules::{Game, RuleSet};

fn renju(protocol: &str, text: &str) -> Game {
    Game::parse_with_opening(RuleSet::RENJU, protocol.parse().unwrap(), text).unwrap()
}

pub(crate) fn all(database: &Database) -> Vec<(Game, AnalysisEntry)> {
    let mut all = vec![];
    let listed = database.for_each_analysis(|game, entry| {
        all.push((game, entry));
        ControlFlow::Continue(())
    });
    listed.map(|()| all).unwrap()
}

#[test]
fn a_better_source_replaces_a_worse_one_and_any_can_be_forgotten() {
    let database = Database::in_memory().unwrap();
    let game = renju("none", "h8 i9");
    let search = |depth, nodes| Source::Search { depth, nodes, network: Some(u32::MAX) };
    let sources = [
        Source::Imported,
        search(3, 900),
        search(4, 50),
        search(4, 1 << 40),
        Source::Mate,
        Source::Proof,
    ];
    for (old_rank, &source) in sources.iter().enumerate() {
        let old = AnalysisEntry { win_rate: 0.0, source };
        for (new_rank, &source) in sources.iter().enumerate() {
            let new = AnalysisEntry { win_rate: 1.0, source };
            assert!(database.store_analysis(&game, old).unwrap());
            assert_eq!(database.store_analysis(&game, new).unwrap(), new_rank >= old_rank);
            let wanted = if new_rank >= old_rank { new } else { old };
            assert_eq!(database.analysis(&renju("none", "h8 g7")).unwrap(), Some(wanted));
            assert!(database.forget_analysis(&game).unwrap());
        }
    }
    assert!(!database.forget_analysis(&game).unwrap());
}

#[test]
fn a_finished_game_has_no_entry_though_its_stones_do() {
    let database = Database::in_memory().unwrap();
    let open = renju("none", "h8 a1 i8 o15 j8 o1 j9 a15 j10");
    let fouled = renju("none", "h8 a1 i8 o15 j9 o1 j10 a15 j8");
    let lost = AnalysisEntry { win_rate: 0.0, source: Source::Mate };
    assert!(database.store_analysis(&open, lost).unwrap());
    database.add_proof(&open, b"a proof").unwrap();
    assert_eq!(
        (database.analysis(&fouled).unwrap(), database.proof_of(&fouled).unwrap()),
        (None, None)
    );
    assert!(
        !database
            .store_analysis(&fouled, AnalysisEntry { win_rate: 1.0, source: Source::Proof })
            .unwrap()
    );
    assert!(!database.forget_analysis(&fouled).unwrap());
    assert_eq!(database.analysis(&open).unwrap(), Some(lost));
}

#[test]
fn a_pass_and_each_state_of_an_opening_have_a_row_that_keeps_the_position() {
    // The positions of one group are the same.
    let groups: &[&[(&str, &str)]] = &[
        &[("none", "h8 h9 h6"), ("swap2", "h8 h9 h6 black"), ("swap", "h8 g8 j8 white")],
        &[("swap", "h8 h9 h6")],
        &[("swap2", "h8 h9 h6")],
        &[("swap2", "h8 h9 h6 add")],
        &[("yamaguchi", "h8 h9 h6")],
        &[("yamaguchi", "h8 h9 h6 declare 2")],
        &[("yamaguchi", "h8 h9 h6 declare 3")],
        &[("yamaguchi", "h8 h9 h6 declare 3 black"), ("yamaguchi", "h8 h9 h6 declare 3 white")],
        &[("rif", "h8 h9 h6 white h10")],
        &[("rif", "h8 h9 h6 white h10 offer g7"), ("rif", "h8 h9 h6 black h10 offer i7")],
        &[("rif", "h8 h9 h6 white h10 offer g7 g9"), ("rif", "h8 h9 h6 white h10 offer i9 i7")],
        &[("rif", "h8 h9 h6 white h10 offer g7 g8")],
        &[("none", "h8 h9 h6 h10 a1 a2 pass")],
        &[("none", "h8,h6,a1/h9,h10,a2/w")],
    ];
    let database = Database::in_memory().unwrap();
    let entry = |at: usize| AnalysisEntry { win_rate: at as f64 / 100.0, source: Source::Imported };
    for (at, group) in groups.iter().enumerate() {
        database.store_analysis(&renju(group[0].0, group[0].1), entry(at)).unwrap();
    }
    for (at, group) in groups.iter().enumerate() {
        for (protocol, text) in *group {
            assert_eq!(
                database.analysis(&renju(protocol, text)).unwrap(),
                Some(entry(at)),
                "{protocol} {text}"
            );
        }
    }
    let rows = all(&database);
    assert_eq!(rows.len(), groups.len());
    for (game, entry) in rows {
        assert_eq!(database.analysis(&game).unwrap(), Some(entry));
    }
}
