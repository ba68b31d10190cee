//! Self-play and training, with kills and damage on the way.

use std::collections::HashSet;
use std::fs;
use std::path::Path;
use std::sync::atomic::AtomicBool;

use narabe_engine::{Evaluation, Weights};
use narabe_files::Plan;
use narabe_rules::{Opening, RuleSet};
use narabe_train::{Collection, Corpus, Error, Schedule, SelfPlay, Tally, Trainer, fit_bootstrap};

fn self_play(path: &Path, rules: RuleSet, games: u32, threads: usize) -> Result<Tally, Error> {
    let evaluation = Evaluation::Bootstrap;
    let opening = Opening::NONE;
    let self_play = SelfPlay { rules, opening, evaluation, nodes: 100, lines: 2, seed: 1 };
    let mut collection = Collection::open(&self_play, path, &mut Plan::default())?;
    collection.fill(games, threads, &AtomicBool::new(false), |_| {})?;
    Ok(collection.tally())
}

fn corpus(folder: &Path, games: u32) -> Corpus {
    self_play(&folder.join("games"), RuleSet::RENJU, games, 1).unwrap();
    Corpus::load(&[folder.join("games")]).unwrap()
}

fn outputs(network: &Path) -> narabe_train::TrainerFiles {
    narabe_train::TrainerFiles::new(&mut Plan::default(), network).unwrap()
}

#[test]
fn self_play_that_is_cut_anywhere_goes_on_to_the_same_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("games");
    let tally = self_play(&path, RuleSet::STANDARD, 6, 1).unwrap();
    let whole = fs::read(&path).unwrap();
    for cut in [0, 34, 35, 40, whole.len() / 2, whole.len() - 1, whole.len()] {
        fs::write(&path, &whole[..cut]).unwrap();
        self_play(&path, RuleSet::STANDARD, 6, 1).unwrap();
        assert!(fs::read(&path).unwrap() == whole, "cut at {cut}");
    }
    assert_eq!(self_play(&folder.path().join("threads"), RuleSet::STANDARD, 6, 3).unwrap(), tally);
}

#[test]
fn a_protocol_that_the_engine_plays_in_one_way_gives_varied_games() {
    let opening = "pro".parse().unwrap();
    let evaluation = Evaluation::Shipped;
    let rules = RuleSet::STANDARD;
    let self_play = SelfPlay { rules, opening, evaluation, nodes: 100, lines: 1, seed: 1 };
    let games = self_play.play((0..30).collect(), &AtomicBool::new(false));
    // A game's number takes four bytes, and so does each move.
    let starts: HashSet<_> = games.iter().map(|game| &game[4..4 + 7 * 4]).collect();
    assert!(starts.len() >= 20, "{} starts", starts.len());
}

#[test]
fn the_order_in_which_games_finish_does_not_change_the_network() {
    let folder = tempfile::tempdir().unwrap();
    let evaluation = Evaluation::Bootstrap;
    let (rules, opening) = (RuleSet::STANDARD, Opening::NONE);
    let self_play = SelfPlay { rules, opening, evaluation, nodes: 100, lines: 2, seed: 1 };
    let mut games = self_play.play((0..8).collect(), &AtomicBool::new(false));
    let [first, second] = ["forwards", "backwards"].map(|name| {
        let path = folder.path().join(name);
        let mut collection = Collection::open(&self_play, &path, &mut Plan::default()).unwrap();
        games.iter().for_each(|game| collection.add(game).unwrap());
        drop(collection);
        games.reverse();
        let corpus = Corpus::load(&[&path]).unwrap();
        let network = path.with_extension("net");
        let schedule = Schedule { steps: 2, rate: 0.005, seed: 1 };
        let mut trainer = Trainer::new(&corpus, None, schedule, outputs(&network)).unwrap();
        (0..schedule.steps).for_each(|_| _ = trainer.step());
        trainer.finish().unwrap();
        fs::read(network).unwrap()
    });
    assert!(first == second);
}

#[test]
fn a_file_tells_when_its_games_have_other_settings() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("games");
    self_play(&path, RuleSet::STANDARD, 1, 1).unwrap();
    let rules = RuleSet::STANDARD;
    let opening = Opening::NONE;
    let evaluation = Evaluation::Shipped;
    let stronger = SelfPlay { rules, opening, evaluation, nodes: 120, lines: 2, seed: 1 };
    for _ in 0..2 {
        // Looking changes nothing.
        let collection = Collection::open(&stronger, &path, &mut Plan::default()).unwrap();
        let earlier = collection.other_settings().unwrap();
        assert_eq!(earlier, "network=bootstrap nodes=100 multipv=2 opening=none seed=1");
    }
    let stop = AtomicBool::new(false);
    Collection::open(&stronger, &path, &mut Plan::default())
        .unwrap()
        .fill(2, 1, &stop, |_| {})
        .unwrap();
    assert_eq!(
        Collection::open(&stronger, &path, &mut Plan::default()).unwrap().other_settings(),
        None
    );
}

#[test]
fn a_damaged_or_foreign_file_is_refused_and_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("games");
    self_play(&path, RuleSet::STANDARD, 2, 1).unwrap();
    let error = self_play(&path, RuleSet::RENJU, 3, 1).unwrap_err().to_string();
    assert!(error.ends_with("holds games of standard on 15x15, not renju on 15x15"), "{error}");

    let whole = fs::read(&path).unwrap();
    fs::write(&path, whole.repeat(2)).unwrap();
    let error = self_play(&path, RuleSet::STANDARD, 3, 1).unwrap_err().to_string();
    assert!(error.contains(&format!("byte {}: another file is joined", whole.len())), "{error}");

    for at in 0..whole.len() {
        let mut damaged = whole.clone();
        damaged[at] ^= 0x10;
        fs::write(&path, &damaged).unwrap();
        let error = self_play(&path, RuleSet::STANDARD, 3, 1).unwrap_err().to_string();
        assert!(error.contains("games: byte "), "{error}");
        assert!(fs::read(&path).unwrap() == damaged);
    }
}

#[test]
fn training_from_random_weights_learns_games_that_it_has_not_seen() {
    let folder = tempfile::tempdir().unwrap();
    let corpus = corpus(folder.path(), 400);
    let output = folder.path().join("net");
    let schedule = Schedule { steps: 40, rate: 0.005, seed: 1 };
    let mut trainer = Trainer::new(&corpus, None, schedule, outputs(&output)).unwrap();
    let before = trainer.held_out_loss().unwrap();
    let values: Vec<f32> = (0..schedule.steps).map(|_| trainer.step().value).collect();
    let after = trainer.held_out_loss().unwrap();
    assert!(values[39] < 0.95 * values[0], "{values:?}");
    assert!(after.policy < 0.8 * before.policy, "{before:?} {after:?}");
    trainer.finish().unwrap();
    assert!(Weights::from_bytes(&fs::read(&output).unwrap()).is_ok());
}

#[test]
fn captures_and_connect6_are_learnt_each_by_its_own_network() {
    let folder = tempfile::tempdir().unwrap();
    let files = [RuleSet::PENTE, RuleSet::CONNECT6, RuleSet::CONNECT4].map(|rules| {
        let path = folder.path().join(rules.to_string());
        self_play(&path, rules, 100, 1).unwrap();
        path
    });
    for file in &files[..2] {
        let corpus = Corpus::load(&[file]).unwrap();
        let schedule = Schedule { steps: 25, rate: 0.005, seed: 1 };
        let mut trainer =
            Trainer::new(&corpus, None, schedule, outputs(&file.with_extension("net"))).unwrap();
        let before = trainer.held_out_loss().unwrap();
        (0..schedule.steps).for_each(|_| _ = trainer.step());
        assert!(trainer.held_out_loss().unwrap().policy < 0.9 * before.policy, "{file:?}");
    }
    let refusal = |files| Corpus::load(files).err().unwrap().to_string();
    assert!(
        refusal(&files[..2]).contains("cannot share a network")
            && refusal(&files[2..]).contains("open windows")
    );
}

#[test]
fn resumed_training_ends_with_the_same_network() {
    let folder = tempfile::tempdir().unwrap();
    let corpus = corpus(folder.path(), 10);
    let schedule = Schedule { steps: 4, rate: 0.003, seed: 1 };
    let run = |name: &str, schedule: Schedule, until: u32| {
        let mut trainer =
            Trainer::new(&corpus, None, schedule, outputs(&folder.path().join(name)))?;
        let resumed_at = trainer.steps_done();
        (resumed_at..until).for_each(|_| _ = trainer.step());
        trainer.save_checkpoint()?;
        if until == schedule.steps { trainer.finish() } else { Ok(()) }.map(|()| resumed_at)
    };
    run("whole", schedule, 4).unwrap();
    run("halves", schedule, 2).unwrap();
    let other_run = run("halves", Schedule { seed: 2, ..schedule }, 4).unwrap_err();
    assert!(other_run.to_string().contains("other games or settings"));
    assert_eq!(run("halves", schedule, 4).unwrap(), 2);
    let read = |name| fs::read(folder.path().join(name)).unwrap();
    assert!(read("whole") == read("halves"));
    assert!(!folder.path().join("halves.checkpoint").exists());
}

#[test]
fn any_number_of_threads_learns_the_same_but_for_rounding() {
    let folder = tempfile::tempdir().unwrap();
    let corpus = corpus(folder.path(), 10);
    let [alone, together] = [1, 3].map(|threads| {
        let schedule = Schedule { steps: 6, rate: 0.003, seed: 1 };
        let files = outputs(&folder.path().join(threads.to_string()));
        let mut trainer = Trainer::new(&corpus, None, schedule, files).unwrap();
        trainer.set_threads(threads);
        (0..schedule.steps).map(|_| trainer.step().policy).collect::<Vec<_>>()
    });
    assert!(alone[5] < alone[0] - 0.05, "{alone:?}");
    assert!(
        alone.iter().zip(&together).all(|(a, b)| (a - b).abs() < 1e-3),
        "{alone:?} {together:?}"
    );
}

#[test]
fn the_fitted_bootstrap_prefers_an_open_three_to_a_closed_two() {
    let folder = tempfile::tempdir().unwrap();
    let [value, policy] = fit_bootstrap(&corpus(folder.path(), 30), 10, 1, |_| {}).unwrap();
    assert_ne!(policy, narabe_tactics::bootstrap::POLICY);
    assert!(value[0][6] > value[0][3] && policy[0][6] > policy[0][3]);
}

#[test]
fn the_threat_network_learns_the_same_from_searches_on_any_number_of_threads() {
    let folder = tempfile::tempdir().unwrap();
    let games = [RuleSet::RENJU, RuleSet::PENTE].map(|rules| {
        let path = folder.path().join(rules.to_string());
        self_play(&path, rules, 20, 1).unwrap();
        path
    });
    let [one, three] = [1, 3].map(|threads| {
        let corpus = Corpus::of_threats(&games[..1], 60, 1, threads, |_| {}).unwrap();
        let output = folder.path().join(format!("{threads}.net"));
        let schedule = Schedule { steps: 10, rate: 0.005, seed: 1 };
        let mut trainer = Trainer::new(&corpus, None, schedule, outputs(&output)).unwrap();
        let losses: Vec<_> = (0..schedule.steps).map(|_| trainer.step()).collect();
        assert!(losses[9].policy < losses[0].policy && losses[9].value < losses[0].value);
        trainer.finish().unwrap();
        fs::read(output).unwrap()
    });
    assert!(one == three);
    let refusal = Evaluation::named("t.net".as_ref(), |_| Ok(&one[..])).err().unwrap();
    assert!(refusal.to_string().contains("a threat network cannot judge games"));
    let refusal = Corpus::of_threats(&games, 60, 1, 1, |_| {}).err().unwrap();
    assert!(refusal.to_string().ends_with("pente has no threats to learn"), "{refusal}");
}
