//! Variations and libraries, held to a walk through every tree.

use std::collections::{BTreeSet, HashMap};

use fastrand::Rng;
use narabe_database::{Database, Filter, Lines};
use narabe_formats::{NodeId, Record, Step, tag};
use narabe_rules::{Game, Opening, RuleSet, Symmetry};

use crate::games::{ids, name, turned};

#[test]
fn variations_are_found_in_any_orientation_and_count_as_no_games() {
    let mut random = Rng::with_seed(5);
    for (rules, size) in [("renju", "5"), ("pente", "6x5"), ("connect4", "4x5")] {
        let rules = rules.parse::<RuleSet>().unwrap().with_size(size.parse().unwrap()).unwrap();
        let database = Database::in_memory().unwrap();
        // By position: the records that played through it, those with a variation there, and where those lead.
        let mut played = HashMap::<String, BTreeSet<i64>>::new();
        let mut varied = HashMap::<String, BTreeSet<i64>>::new();
        let mut leads_to = HashMap::<String, BTreeSet<String>>::new();
        let mut positions = vec![];
        for id in 1..=12 {
            let mut record = Record::new(rules, Opening::NONE);
            let is_game = id % 2 == 0;
            record.tags.set(tag::PLAYERS[0], if is_game { "ann" } else { "" });
            let mut nodes = vec![(NodeId::ROOT, Game::new(rules), is_game)];
            for _ in 0..40 {
                let (parent, mut game, is_main) = nodes[random.usize(..nodes.len())].clone();
                let Some(point) = random.choice(game.legal_points().collect::<Vec<_>>()) else {
                    continue;
                };
                let is_main = is_main && record.tree.children(parent).next().is_none();
                let node = record.tree.add(parent, Some(Step::new(point, game.to_move())));
                let before = name(&game);
                game.play(point).unwrap();
                if !is_main {
                    varied.entry(before.clone()).or_default().insert(id);
                    leads_to.entry(before).or_default().insert(name(&game));
                }
                nodes.push((node, game, is_main));
            }
            for (_, game, is_main) in nodes {
                if is_main { &mut played } else { &mut varied }
                    .entry(name(&game))
                    .or_default()
                    .insert(id);
                positions.push(game);
            }
            assert_eq!(database.add_game(&record).unwrap(), id);
        }
        for game in positions.iter().step_by(3) {
            let symmetry = random.choice(Symmetry::of(&rules).collect::<Vec<_>>()).unwrap();
            let asked = [turned(rules, game.moves(), symmetry)];
            let [played, varied] = [&played, &varied]
                .map(|all| Vec::from_iter(all.get(&name(game)).cloned().unwrap_or_default()));
            let found = database.explore(&asked).unwrap();
            assert_eq!(
                [found.tally.games(), found.variation_records],
                [&played, &varied].map(|ids| ids.len() as u64)
            );
            let after = |next: &narabe_database::Variation| {
                assert!((1..=found.variation_records).contains(&next.records));
                let mut after = asked[0].clone();
                after.play(next.played).map(|()| name(&after)).unwrap()
            };
            let reached: BTreeSet<String> = found.variations.iter().map(after).collect();
            assert_eq!(reached, leads_to.get(&name(game)).cloned().unwrap_or_default());

            let ids_in = |lines| {
                ids(
                    &database,
                    &Filter { position: Some(asked.to_vec()), lines, ..Filter::default() },
                )
            };
            assert_eq!([ids_in(Lines::Played), ids_in(Lines::Variations)], [played, varied]);
            for id in ids_in(Lines::All) {
                let found = database.game(id, &asked).unwrap().unwrap();
                let line = found.variation.unwrap_or_else(|| found.record.tree.moves().collect());
                let shown = turned(
                    rules,
                    &line[..found.reached_at.unwrap()],
                    Symmetry::identity(rules.size()),
                );
                assert_eq!(shown.to_set_up(), asked[0].to_set_up());
            }
        }
    }
}

#[test]
fn a_line_that_cannot_be_played_costs_no_other() {
    let database = Database::in_memory().unwrap();
    let sgf = "(;PB[a];B[hh](;W[ig])(;W[hh];B[aa])(;AB[aa];W[bb])(;W[hg]))";
    database.add_game(&Record::from_sgf(sgf).unwrap()).unwrap();
    let variations = |position| {
        let found = database.explore(&[Game::parse(RuleSet::STANDARD, position).unwrap()]).unwrap();
        found.variations.iter().map(|next| next.played.to_string()).collect::<Vec<_>>()
    };
    assert_eq!([variations("h8"), variations("h8,a15//w")], [["h9"], ["b14"]]);
}
