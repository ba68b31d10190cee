//! The book that narabe comes with.

use std::collections::HashSet;

use narabe_book::{Book, proposal};
use narabe_database::{Database, PositionKey};

use crate::{game, opened};

const TEXT: &str = include_str!("../../openings.txt");

/// The positions of three stones under a heading, each with its win rate and its nodes.
fn openings(heading: &str) -> impl Iterator<Item = (&str, f64, u64)> {
    let section = TEXT.lines().skip_while(move |line| *line != heading).skip(1);
    section.take_while(|line| !line.starts_with('#')).filter_map(|line| {
        let [_, _, _, "#", win_rate, _, nodes] = line.split(' ').collect::<Vec<_>>()[..] else {
            return None;
        };
        Some((line.split_once(" #")?.0, win_rate.parse().unwrap(), nodes.parse().unwrap()))
    })
}

#[test]
fn it_has_200_even_swap2_openings_and_the_26_of_renju_in_under_a_megabyte() {
    assert!(TEXT.len() < 1_000_000);
    let database = Database::in_memory().unwrap();
    let known = |game| Book(&database).known_with_built_in(&game).unwrap();
    let mut even = HashSet::new();
    for (stones, win_rate, nodes) in openings("# standard swap2") {
        assert!((0.44..=0.56).contains(&win_rate) && nodes >= 5_000_000, "{stones}");
        assert!(known(opened("standard", "swap2", stones)).own.is_some(), "{stones}");
        even.insert(PositionKey::of(&game("standard", stones)).canonical);
    }
    assert!(even.len() >= 200, "{}", even.len());
    let mut renju = HashSet::new();
    for (stones, ..) in openings("# renju soosyrv-8") {
        renju.insert(PositionKey::of(&opened("renju", "soosyrv-8", stones)).canonical);
        assert!(!known(game("renju", stones)).moves.is_empty(), "{stones}");
    }
    assert_eq!(renju.len(), 26);
    for (rules, stones) in ["renju", "standard"]
        .into_iter()
        .flat_map(|it| ["", "h8", "h8 i9"].map(|stones| (it, stones)))
    {
        let moves = known(game(rules, stones)).moves;
        assert!(!moves.is_empty() && moves.iter().all(|it| it.entry.is_some()), "{rules} {stones}");
    }
    assert!(!known(opened("standard", "swap2", "")).moves.is_empty());
}

#[test]
fn proposals_are_even_and_vary_with_the_seed() {
    let database = Database::in_memory().unwrap();
    for (rules, protocol) in [("standard", "swap2"), ("renju", "soosyrv-8")] {
        let mut seen = HashSet::new();
        for seed in 0..20 {
            let mut game = opened(rules, protocol, "");
            let stones = proposal(&game, seed).unwrap().actions;
            stones.iter().for_each(|&stone| game.play(stone).unwrap());
            let known = Book(&database).known_with_built_in(&game).unwrap();
            assert!(stones.len() == 3 && known.own.unwrap().win_rate <= 0.6);
            assert_eq!(proposal(&game, seed), None);
            seen.insert(game.to_set_up());
        }
        assert!(seen.len() > 10, "{protocol}");
    }
    assert_eq!(proposal(&game("standard", ""), 0), None);
}
