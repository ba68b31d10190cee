//! People's puzzles, which are not ours to distribute: they lie beside the folder `NARABE_SAMPLES`.

use std::path::PathBuf;

use narabe_rules::{Game, RuleSet};
use narabe_solver::{Limits, Method, Verdict};

use crate::support::solver;

#[test]
#[ignore = "needs NARABE_SAMPLES"]
fn the_wider_methods_find_what_a_short_search_for_fours_does() {
    let samples = PathBuf::from(std::env::var_os("NARABE_SAMPLES").unwrap());
    let puzzles = std::fs::read_to_string(samples.with_file_name("puzzles/renju.tsv")).unwrap();
    let empty = Game::new(RuleSet::RENJU);
    let mut solvers = [Method::Fours, Method::Threats, Method::Full].map(|it| solver(&empty, it));
    let mut compared = 0;
    for line in puzzles.lines().filter_map(|line| line.strip_prefix("vcf\t")) {
        let game = Game::parse(RuleSet::RENJU, line.split('\t').next().unwrap()).unwrap();
        let mut wins = solvers.iter_mut().zip([3_000, 100_000, 300_000]).map(|(solver, nodes)| {
            solver.clear();
            let limits = Limits { nodes: Some(nodes), ..Limits::NONE };
            solver.solve(&game, &limits, &mut |_| {}).verdict == Verdict::Win
        });
        if wins.next().unwrap() {
            assert!(wins.all(|wins| wins), "{line}");
            compared += 1;
        }
    }
    assert!(compared > 1000);
}
