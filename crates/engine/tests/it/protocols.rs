//! The steps of the opening protocols, and what they are worth.

use std::cell::Cell;
use std::collections::HashSet;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use narabe_engine::{CannotSearch, Control, Engine, Limits, Ranking, Step, TimeBudget};
use narabe_rules::{
    Action, Color, Game, IllegalMove, Opening, RuleSet, Seat, Status, parse_points, write_actions,
};

use crate::family::{best, decide, game, nodes};

fn opened(rules: &str, opening: &str, text: &str) -> Game {
    Game::parse_with_opening(rules.parse().unwrap(), opening.parse().unwrap(), text).unwrap()
}

fn try_analyse(game: &Game, limits: &Limits) -> Result<Ranking, CannotSearch> {
    let stop = &AtomicBool::new(false);
    let control = Control { elapsed: &|| Duration::ZERO, stop, report: &mut |_| {} };
    let mut engine = Engine::default();
    engine.set_hash_bytes(limits.useful_hash_bytes(1).min(4 << 20));
    engine.analyse(game, limits, control, 0)
}

fn steps(game: &Game, limit: u64) -> Vec<Step> {
    try_analyse(game, &Limits { lines: 500, ..nodes(limit) }).unwrap().steps
}

fn first_words(steps: &[Step]) -> Vec<String> {
    steps.iter().map(|step| step.actions[0].to_string()).collect()
}

#[test]
fn swap2_ranks_its_three_choices() {
    let steps = steps(&opened("standard", "swap2", "h8 h9 j10"), 60_000);
    assert_eq!(first_words(&steps), ["black", "add", "white"]);
    let [black, add, white] = [0, 1, 2].map(|at| steps[at].score.win_rate());
    assert!(black > 0.7 && (0.4..=0.5).contains(&add) && (black + white - 1.0).abs() < 1e-9);
    assert_eq!(steps.iter().map(|step| step.actions.len()).collect::<Vec<_>>(), [1, 3, 2]);
}

#[test]
fn taraguchi_counts_the_swap_after_the_fifth_and_offers_ten_that_differ() {
    let game = opened("renju", "taraguchi-10", "h8 h9 h6 h10");
    let steps = steps(&game, 100_000);
    let black = steps.iter().find(|step| step.actions == [Action::Choose(Color::Black)]).unwrap();
    assert!(black.score.win_rate() <= 0.5);
    let offer = steps.iter().find(|step| !step.fifths.is_empty()).unwrap();
    // The single 5th is the most even of the ten, with the same value.
    let evenness = |rate: f64| (rate - 0.5).abs();
    let most_even =
        offer.fifths.iter().map(|fifth| evenness(fifth.1.win_rate())).fold(1.0, f64::min);
    assert!((evenness(black.score.win_rate()) - most_even).abs() < 1e-9, "{steps:?}");
    let chosen = opened("renju", "taraguchi-10", "h8 h9 h6 h10 black");
    assert_eq!(try_analyse(&chosen, &nodes(100_000)).unwrap().best().score, black.score);
    let unmirrored: HashSet<_> =
        offer.fifths.iter().map(|(point, _)| (point.column().abs_diff(7), point.row())).collect();
    assert_eq!((steps.len(), offer.actions.len(), unmirrored.len()), (3, 10, 10));
    assert_eq!(offer.score, offer.fifths[9].1);
}

#[test]
fn a_step_is_worth_what_the_position_after_it_is() {
    // Short searches of sharp openings differ by some percent; a forgotten swap, by half.
    let mut gaps = vec![];
    for (opening, text) in [
        ("swap2", "h8 h9 j10"),
        ("pro", "h8"),
        ("rif", "h8 h9 h6"),
        ("rif", "h8 h9 i9 i10 offer a1"),
        ("rif", "h8 h9 i9 i10 offer g7 a1"),
        ("yamaguchi", "h8 h9 h6 declare 5"),
        ("soosyrv-8", "h8 h9 h6 white h10"),
        ("tarannikov", "h8 h9 i9"),
        ("taraguchi-10", "h8 h9 h6 h10"),
    ] {
        let game = opened("renju", opening, text);
        for step in steps(&game, 60_000).iter().take(3) {
            let mut next = game.clone();
            step.actions.iter().for_each(|&action| next.play(action).unwrap());
            let theirs = try_analyse(&next, &nodes(30_000)).unwrap().best().score.win_rate();
            let after = if next.actor() == game.actor() { theirs } else { 1.0 - theirs };
            let gap = (step.score.win_rate() - after).abs();
            assert!(gap < 0.3, "{opening} {text}: {step:?}, then {after}");
            gaps.push(gap);
        }
    }
    assert!(gaps.iter().sum::<f64>() < 0.08 * gaps.len() as f64, "{gaps:?}");
}

#[test]
fn every_ranking_is_legal_sorted_and_the_same_for_any_number_of_lines() {
    let openings = Opening::NAMES[1..].iter().map(|(name, _)| name.replace("X,Y,Z", "3,1,3"));
    let others = [("connect6", "swap1"), ("connect4", "swap2"), ("mnk:3,3,3", "swap:3,2,2")];
    let terms = openings.map(|name| opened("renju", &name, ""));
    for mut game in terms.chain(others.map(|(rules, opening)| opened(rules, opening, ""))) {
        while game.is_in_opening() && game.status() == Status::Ongoing {
            let steps = steps(&game, 3_000);
            assert!(steps.is_sorted_by(|a, b| a.score >= b.score));
            for step in &steps {
                let mut next = game.clone();
                for (at, action) in step.line().enumerate() {
                    assert!(at >= step.actions.len() || next.actor() == game.actor());
                    next.play(action).unwrap();
                }
            }
            if !narabe_engine::is_plain_turn(&game) {
                assert_eq!(try_analyse(&game, &nodes(3_000)).unwrap().steps, steps[..1]);
            }
            // The second best goes down the other branches, and one action leaves a step half made.
            game.play(steps[1.min(steps.len() - 1)].actions[0]).unwrap();
        }
    }
}

#[test]
fn mirror_images_are_listed_once() {
    for (opening, text, distinct) in
        [("rif", "", 26), ("tarannikov", "h8 white", 2), ("swap1", "", 36), ("pro", "h8 h9", 105)]
    {
        assert_eq!(steps(&opened("renju", opening, text), 20_000).len(), distinct, "{opening}");
    }
}

#[test]
fn given_points_are_the_only_ones_considered() {
    let among = |opening: &str, text: &str, points: &str| {
        let limits = Limits { lines: 9, moves: parse_points(points).unwrap(), ..nodes(10_000) };
        let ranking = try_analyse(&opened("renju", opening, text), &limits)?;
        Ok(ranking.steps.into_iter().map(|step| write_actions(step.actions)).collect::<Vec<_>>())
    };
    assert_eq!(among("swap2", "h8 h9 j10", "a1 i9 i9").unwrap(), ["white i9", "white a1"]);
    assert_eq!(among("rif", "h8 h9 h6 white", "a1 h7").unwrap(), ["h7", "a1"]);
    assert_eq!(among("rif", "h8 h9 h6 h10", "g7 i7 a1").unwrap(), ["offer g7 a1"]);
    assert!(among("rif", "h8 h9 h6 h10", "a1").unwrap().iter().all(|step| step.ends_with(" a1")));
    assert_eq!(among("rif", "h8 h9 h6 h10 offer g7 a1", "g7").unwrap(), ["keep g7"]);
    assert!(among("swap2", "", "c3").unwrap().iter().all(|step| step.starts_with("c3 ")));
    let refusal = among("rif", "h8 h9 h6 h10 offer g7 a1", "b2");
    assert!(matches!(refusal, Err(CannotSearch::IllegalMove(_, IllegalMove::NotOffered))));
}

#[test]
fn without_a_limit_it_reports_rounds_until_it_is_stopped() {
    let stop = &AtomicBool::new(false);
    let mut rounds = vec![];
    let report = &mut |ranking: &Ranking| {
        rounds.push(ranking.clone());
        stop.store(rounds.len() == 4, Relaxed);
    };
    let control = Control { elapsed: &|| Duration::ZERO, stop, report };
    let game = opened("standard", "swap2", "");
    let last = Engine::default().analyse(&game, &Limits::default(), control, 0).unwrap();
    assert_eq!((rounds.len(), &last), (4, &rounds[3]));
    assert!(rounds.is_sorted_by(|a, b| 3 * a.nodes < 2 * b.nodes));
}

#[test]
fn its_limits_are_kept() {
    let game = opened("renju", "taraguchi-10", "h8 h9 h6 white");
    assert!((30_000..=50_000).contains(&try_analyse(&game, &nodes(50_000)).unwrap().nodes));

    let readings = Cell::new(0);
    let elapsed = &|| Duration::from_millis(readings.replace(readings.get() + 1));
    let time = Some(TimeBudget::exactly(Duration::from_secs(4)));
    let control = Control { elapsed, stop: &AtomicBool::new(false), report: &mut |_| {} };
    let ranking =
        Engine::default().analyse(&game, &Limits { time, ..Limits::default() }, control, 0);
    assert!((1_500..=4_020).contains(&ranking.unwrap().elapsed.as_millis()));
}

#[test]
fn the_engine_takes_either_seat_in_every_opening() {
    let mut engine = Engine::default();
    for (name, _) in &Opening::NAMES[1..] {
        for (rules, seed) in
            [RuleSet::RENJU, RuleSet::PENTE].into_iter().flat_map(|rules| [(rules, 1), (rules, 2)])
        {
            let mut game =
                Game::with_opening(rules, name.replace("X,Y,Z", "3,1,3").parse().unwrap()).unwrap();
            while game.is_in_opening() {
                let actor = game.actor();
                let actions = decide(&mut engine, &game, 5_000, seed);
                assert!(!actions.is_empty());
                for action in actions {
                    assert_eq!(game.actor(), actor, "{name}");
                    game.play(action).unwrap();
                }
            }
        }
    }
}

#[test]
fn proposals_are_varied_and_stay_even_in_a_longer_search() {
    let mut engine = Engine::default();
    let mut seen = HashSet::new();
    let mut imbalance = 0.0;
    for seed in 0..24 {
        let start = Game::with_opening(RuleSet::STANDARD, Opening::SWAP2).unwrap();
        let stones = write_actions(decide(&mut engine, &start, 30_000, seed));
        let win_rate = best(&mut engine, &game("standard", &stones), 300_000).score.win_rate();
        imbalance += (win_rate - 0.5).abs() / 24.0;
        assert!(seen.insert(stones));
    }
    assert!(imbalance < 0.07, "{imbalance}");
}

#[test]
fn it_takes_the_better_colour_offers_its_best_and_keeps_the_worst() {
    let after = |opening: &str, text: &str| {
        let mut game =
            Game::parse_with_opening(RuleSet::RENJU, opening.parse().unwrap(), text).unwrap();
        let actions = decide(&mut Engine::default(), &game, 30_000, 0);
        actions.iter().for_each(|&action| game.play(action).unwrap());
        (game, write_actions(actions))
    };
    assert_eq!(after("swap2", "h8 a1 i9").0.seat(Color::Black), Seat::B);
    assert_eq!(after("swap2", "a1 h8 o15").0.seat(Color::White), Seat::B);
    assert_eq!(after("rif", "h8 h9 i9 i10 offer g7 a1").1, "keep a1");
    assert!(
        after("rif", "h8 h9 i9 a1")
            .0
            .offers()
            .all(|offer| offer.row().abs_diff(7) <= 3 && offer.column().abs_diff(7) <= 3)
    );
    assert!(after("taraguchi-10", "h8 h9 i9 e5").1.starts_with("offer"));
}
