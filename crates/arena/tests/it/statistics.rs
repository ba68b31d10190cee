//! The fixed values were worked out with SciPy: intervals from the raw list of pair scores, and
//! likelihoods by general-purpose optimisers that know nothing of our formulas.

use fastrand::Rng;
use narabe_arena::statistics::{Hypothesis, Sprt, Tally, fit_ratings};

fn tally(pairs: [u64; 5]) -> Tally {
    let [lost, down, even, up, won] = pairs;
    Tally {
        wins: 2 * won + up + even,
        losses: 2 * lost + down + even,
        draws: down + up,
        pentanomial: pairs,
    }
}

fn opposite(tally: Tally) -> Tally {
    let mut pairs = tally.pentanomial;
    pairs.reverse();
    Tally { wins: tally.losses, losses: tally.wins, draws: tally.draws, pentanomial: pairs }
}

fn table(players: usize, pairings: &[(usize, usize, Tally)]) -> Vec<Vec<Tally>> {
    let mut table = vec![vec![Tally::default(); players]; players];
    for &(a, b, tally) in pairings {
        (table[a][b], table[b][a]) = (tally, opposite(tally));
    }
    table
}

/// A pair between players so far apart, whose results are tied together as an opening ties them.
fn random_pair(elo: f64, random: &mut Rng) -> usize {
    let lead = 1.0 / (1.0 + 10f64.powf(-elo / 400.0)) - 0.5;
    let mut chance = random.f64();
    let shares = [0.2 - lead, 0.05, 0.5, 0.05, 0.2 + lead];
    shares.iter().take_while(|&share| (chance -= share, chance >= 0.0).1).count().min(4)
}

fn random_tally(elo: f64, count: usize, random: &mut Rng) -> Tally {
    let mut pairs = [0; 5];
    (0..count).for_each(|_| pairs[random_pair(elo, random)] += 1);
    tally(pairs)
}

#[track_caller]
fn assert_near(found: f64, expected: f64, tolerance: f64) {
    assert!((found - expected).abs() <= tolerance, "{found} is not {expected}");
}

#[test]
fn elo_its_error_superiority_and_llr_match_independent_values() {
    let sprt = Sprt::new(0.0, 20.0, 0.05, 0.05).unwrap();
    for (pairs, [elo, error, superiority, llr]) in [
        ([5, 20, 100, 40, 15], [38.764005, 21.960080, 0.999761, 4.455750]),
        ([30, 2, 50, 1, 17], [-47.191902, 47.311562, 0.023184, -1.951204]),
    ] {
        let tally = tally(pairs);
        assert_near(tally.rating().elo, elo, 1e-5);
        assert_near(tally.rating().error, error, 1e-5);
        assert_near(tally.los(), superiority, 1e-6);
        assert_near(sprt.llr(&tally), llr, 1e-3);
    }
    assert_near(sprt.bounds()[1], 19f64.ln(), 1e-12);
}

#[test]
fn joint_ratings_match_independent_values() {
    let games = |wins, losses, draws| Tally { wins, losses, draws, pentanomial: [0; 5] };
    let pairings = [
        (0, 1, games(60, 30, 10)),
        (0, 2, games(70, 10, 20)),
        (1, 2, games(20, 22, 8)),
        (2, 3, games(30, 5, 5)),
    ];
    for (rating, expected) in
        fit_ratings(&table(4, &pairings)).iter().zip([196.9182, 52.9466, 2.4320, -252.2968])
    {
        assert_near(rating.elo, expected, 1e-3);
    }
}

#[test]
fn one_sided_results_give_finite_figures_that_firm_up() {
    let sprt = Sprt::new(0.0, 20.0, 0.05, 0.05).unwrap();
    let draws =
        |count| Tally { draws: 2 * count, pentanomial: [0, 0, count, 0, 0], ..Tally::default() };
    let wins = |count| tally([0, 0, 0, 0, count]);
    for tally in
        [Tally::default(), Tally { wins: 1, ..Tally::default() }, draws(1), wins(1), wins(1 << 40)]
    {
        let joint = fit_ratings(&table(3, &[(0, 1, tally)]));
        assert!(
            joint
                .iter()
                .chain([&tally.rating()])
                .all(|rating| (rating.elo + rating.error).is_finite())
        );
        assert!(tally.rating().error > 0.0 && (tally.los() + sprt.llr(&tally)).is_finite());
    }
    assert_eq!((draws(50).rating().elo, draws(50).los()), (0.0, 0.5));
    assert!(draws(50).rating().error < draws(5).rating().error);
    assert!(wins(50).rating().elo > wins(5).rating().elo && wins(50).los() > 0.999);
    let decisions = [draws(5), wins(5), draws(100), wins(100)].map(|tally| sprt.decision(&tally));
    assert_eq!(decisions, [None, None, Some(Hypothesis::H0), Some(Hypothesis::H1)]);
}

#[test]
fn the_intervals_hold_the_truth_95_times_in_100() {
    const RUNS: usize = 2000;
    let (mut random, truth, mut held) = (Rng::with_seed(1), [60.0, -10.0, -50.0], [0.0; 2]);
    for _ in 0..RUNS {
        let pairings = [(0, 1), (0, 2), (1, 2)]
            .map(|(a, b)| (a, b, random_tally(truth[a] - truth[b], 100, &mut random)));
        let ratings =
            [(pairings[0].2.rating(), 70.0), (fit_ratings(&table(3, &pairings))[2], truth[2])];
        for (held, (rating, truth)) in held.iter_mut().zip(ratings) {
            *held += f64::from((rating.elo - truth).abs() <= rating.error) / RUNS as f64;
        }
    }
    held.into_iter().for_each(|share| assert_near(share, 0.95, 0.015));
}

#[test]
#[ignore = "slow: `.ci/slow` runs it"]
fn the_sprts_error_rates_are_its_alpha_and_beta() {
    const RUNS: usize = 3000;
    let (sprt, mut random) = (Sprt::new(0.0, 40.0, 0.05, 0.10).unwrap(), Rng::with_seed(2));
    for (truth, wrong, rate) in [(0.0, Hypothesis::H1, 0.05), (40.0, Hypothesis::H0, 0.10)] {
        let is_wrong = |_: &usize| {
            let mut pairs = [0; 5];
            let mut decisions = std::iter::repeat_with(|| {
                pairs[random_pair(truth, &mut random)] += 1;
                sprt.decision(&tally(pairs))
            });
            decisions.find_map(|decision| decision) == Some(wrong)
        };
        let measured = (0..RUNS).filter(is_wrong).count() as f64 / RUNS as f64;
        println!("{measured} against {rate}");
        assert_near(measured, rate, rate / 4.0);
    }
}

#[test]
fn a_result_with_few_points_for_one_side_gets_the_exact_one_sided_bound() {
    // Clopper–Pearson: 0 of 8 is below 1 − 0.05^(1/8), and 1 of 8 below 0.470679.
    for (pairs, bound, superiority) in
        [([4, 0, 0, 0, 0], -137.09, 1.0 / 256.0), ([3, 0, 1, 0, 0], -20.40, 9.0 / 256.0)]
    {
        let [weaker, stronger] = [tally(pairs), opposite(tally(pairs))];
        assert_eq!([-weaker.rating().low, stronger.rating().high], [f64::INFINITY; 2]);
        assert_near(weaker.rating().high, bound, 0.01);
        assert_near(stronger.rating().low, -bound, 0.01);
        assert_near(weaker.los(), superiority, 1e-9);
        assert_near(stronger.los(), 1.0 - superiority, 1e-9);
    }
    let [swept, even] = [tally([4, 0, 0, 0, 0]), tally([1, 0, 2, 0, 1])];
    assert_eq!(swept.rating().to_string(), "below -137.1 (95%, one-sided)");
    assert_eq!(tally([3, 0, 1, 0, 0]).rating().cells(), ["-338", "< -20"]);
    let joint = fit_ratings(&table(3, &[(0, 1, swept), (0, 2, swept), (1, 2, even)]));
    assert!(joint[0].cells()[0].starts_with("< -") && joint[1].cells()[0].starts_with('+'));
}

#[test]
fn no_interval_that_is_shown_contradicts_the_likelihood_of_superiority() {
    for code in 1..8u64.pow(5) {
        let tally = tally(std::array::from_fn(|at| code >> (3 * at) & 7));
        let rating = tally.rating();
        let is_symmetric = rating.to_string().contains('±');
        let high = if is_symmetric { rating.elo + rating.error } else { rating.high };
        assert!(rating.low < rating.elo && rating.elo < high, "{tally:?}: {rating}");
        assert!(tally.los() > 0.01 || high < 0.0, "{tally:?}: {rating}");
        assert!(tally.los() < 0.05 || high > 0.0, "{tally:?}: {rating}");
    }
}
