//! Files that earlier versions wrote must open whole. Never write those in `stored/` again.

use std::fs::File;

use crate::support::Folder;
use narabe_engine::Weights;
use narabe_files::Plan;
use narabe_train::{Corpus, Schedule, Trainer, TrainerFiles};
use serde_json::{Value, json};

fn with_copy_of(name: &str) -> Folder {
    let folder = Folder::new();
    std::fs::copy(format!("tests/stored/{name}"), folder.0.path().join(name)).unwrap();
    folder
}

fn answer(folder: &Folder, arguments: &str) -> Value {
    let (status, output, errors) = folder.run(&format!("{arguments} --json"));
    assert_eq!(status, Some(0), "{errors}");
    serde_json::from_str(output.lines().next().unwrap()).unwrap()
}

#[test]
fn a_library_finds_its_games_by_position_and_knows_them_again() {
    let folder = with_copy_of("library-1.db");
    let found = answer(&folder, "db search h8 g8 h7 --db library-1.db");
    assert_eq!((&found["white"], &found["nodes"]), (&json!("two"), &json!(8)));
    folder.write("again.sgf", "(;PB[three]RE[B+];B[hh];W[ig])");
    assert_eq!(answer(&folder, "db import again.sgf --db library-1.db")["duplicates"], 1);
}

#[test]
fn a_match_is_read_and_resumed() {
    let folder = with_copy_of("match-1.sgf");
    let (stored, first) = (folder.read("match-1.sgf"), answer(&folder, "info match-1.sgf"));
    assert_eq!((&first["opening"], &first["moves"][4]), (&json!("soosyrv-8"), &json!("g7")));
    let terms = "--engine narabe --engine 'name=weak nodes=50 narabe' --nodes 500 --rules renju";
    let (games, result) =
        folder.play(&format!("{terms} --opening soosyrv-8 --games 4 -o match-1.sgf --resume"));
    assert_eq!((games.len(), &result["games"]), (2, &json!(4)));
    assert!(folder.read("match-1.sgf").starts_with(&stored));
}

#[test]
fn games_of_self_play_are_learnt_from() {
    let folder = with_copy_of("selfplay-1.games");
    assert_eq!(answer(&folder, "train selfplay-1.games --steps 1 -o net")["positions"], 115);
    let folder = with_copy_of("selfplay-2.games");
    assert_eq!(answer(&folder, "train selfplay-2.games --steps 1 -o net")["positions"], 70);
}

#[test]
fn self_play_adds_to_an_older_file_and_says_that_its_settings_differ() {
    let folder = with_copy_of("selfplay-1.games");
    let play = "selfplay --rules renju --nodes 50 -o selfplay-1.games";
    let before = answer(&folder, &format!("{play} --games 1"));
    let games = before["games"].as_u64().unwrap() + 1;
    let (status, _, notes) = folder.run(&format!("{play} --games {games}"));
    assert!(status == Some(0) && notes.contains("settings that the file does not give"), "{notes}");
    assert!(answer(&folder, &format!("{play} --games 1"))["positions"].as_u64() > Some(115));
    let (_, _, notes) = folder.run(&format!("{play} --games {} --seed 7", games + 1));
    assert!(notes.contains("seed=7 to games with network=") && notes.contains("seed=0"), "{notes}");
    let (_, _, notes) = folder.run(&format!("{play} --games {} --seed 7", games + 2));
    assert!(!notes.contains("adding"), "{notes}");
}

#[test]
fn a_solvers_checkpoint_saves_its_work() {
    let folder = with_copy_of("solver-1.checkpoint");
    let solve = "solve h8 a1 --threads 1 --nodes 20000";
    assert_eq!(answer(&folder, solve)["result"], "unknown");
    let resumed = answer(&folder, &format!("{solve} --checkpoint solver-1.checkpoint"));
    assert_eq!(resumed["result"], "win");
}

/// Each run began from a network whose weights are all alike, so that its files pack well.
#[test]
fn a_trainers_checkpoint_goes_on_from_its_step() {
    resume_training("tests/stored/trainer-1.zip", 3, "");
    resume_training("tests/stored/trainer-2.zip", 2, "renju");
}

fn resume_training(archive: &str, steps_done: u32, rule_sets: &str) {
    let folder = with_copy_of("selfplay-1.games");
    let path = |name: &str| folder.0.path().join(name);
    let archive = File::open(archive).unwrap();
    zip::ZipArchive::new(archive).unwrap().extract(folder.0.path()).unwrap();

    let corpus = Corpus::load(&[path("selfplay-1.games")]).unwrap();
    let start = Weights::read(File::open(path("start.net")).unwrap()).unwrap();
    assert_eq!(start.rule_sets(), rule_sets);
    let schedule = Schedule { steps: 60, rate: 0.003, seed: 0 };
    let files = TrainerFiles::new(&mut Plan::default(), &path("net")).unwrap();
    assert_eq!(
        Trainer::new(&corpus, Some(&start), schedule, files).unwrap().steps_done(),
        steps_done
    );

    let trained = answer(&folder, "train selfplay-1.games --from start.net --steps 60 -o net");
    assert!(trained["steps"] == 60 && path("net").exists() && !path("net.checkpoint").exists());
}
