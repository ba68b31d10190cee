//! Holds the referee to cases labelled by a separate program. They are not part of the
//! repository: `NARABE_RULE_CASES` names their folder, and `.ci/run` sets it when it finds one.

use std::collections::{BTreeSet, HashMap};

use narabe_rules::{Game, RuleSet};

#[test]
#[ignore = "needs NARABE_RULE_CASES"]
fn the_referee_agrees_with_every_labelled_case() {
    let folder = std::env::var("NARABE_RULE_CASES").unwrap();
    for file in ["games.tsv", "renju-fouls.tsv", "sizes.tsv"] {
        let text = std::fs::read_to_string(format!("{folder}/{file}")).unwrap();
        let mut lines = text.lines();
        let header: Vec<_> = lines.next().unwrap().split('\t').collect();
        let rows: Vec<HashMap<_, _>> = lines
            .map(|line| header.iter().copied().zip(line.split('\t')).collect::<HashMap<_, _>>())
            .collect();
        assert!(!rows.is_empty(), "{file} has no case");
        rows.iter().for_each(check);
        println!("{file}: {} cases", rows.len());
    }
}

fn check(row: &HashMap<&str, &str>) {
    let mut rules: RuleSet = row["rules"].parse().unwrap();
    if let Some(size) = row.get("size") {
        rules = rules.with_size(size.parse().unwrap()).unwrap();
    }
    let game = Game::parse(rules, row["position"]).unwrap_or_else(|e| panic!("{e}: {row:?}"));
    if let Some(status) = row.get("status") {
        assert_eq!(game.status().to_string(), *status, "{row:?}");
        assert_eq!(game.legal_points().count().to_string(), row["legal"], "{row:?}");
    }
    // Only some files give the reason with each banned point.
    let with_reasons = row["banned"].contains('=');
    let label = |point| {
        let ban = game.ban(point)?;
        Some(if with_reasons { format!("{point}={ban}") } else { format!("{point}") })
    };
    let found: BTreeSet<_> = rules.size().points().filter_map(label).collect();
    let labelled = row["banned"].split(',').filter(|ban| *ban != "-").map(String::from).collect();
    assert_eq!(found, labelled, "{row:?}");
}
