//! The committed proofs, played against.

use std::path::Path;

use fastrand::Rng;
use narabe_engine::{Engine, Limits};
use narabe_proof::{CheckOptions, CheckedHashes, Proof, ProofHash, ProofPlayer};
use narabe_rules::{Game, Move, Status, Symmetry};

use crate::support::defenders::{beat_a_maker_of_fours, builder_move};

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../proofs");

/// The committed proofs are verified by `.ci/slow` itself.
struct Committed;

impl CheckedHashes for Committed {
    fn contains(&self, _: ProofHash) -> bool {
        true
    }

    fn insert(&self, _: ProofHash) {}
}

fn player(file: &Path) -> ProofPlayer {
    let proof = Proof::from_bytes(&std::fs::read(file).unwrap()).unwrap();
    proof.check(&Committed, CheckOptions::default()).unwrap().player().unwrap()
}

/// Plays some defences, and then makes fours, in each orientation. The answer counts the fours.
fn play_committed(file: &str, defences: &str, games: usize) -> usize {
    let mut player = player(&Path::new(FOLDER).join(file));
    let mut random = Rng::with_seed(3);
    let mut fours = 0;
    for symmetry in Symmetry::of(player.start().rules()) {
        for game_number in 0..games {
            let defences = narabe_rules::parse_points(defences).unwrap();
            let count = if game_number == 0 { defences.len() } else { random.usize(1..5) };
            let mut game = player.start().clone();
            for &defence in defences.iter().take(count) {
                let Some(turn) = player.next_turn(&game) else { break };
                game.play(turn[0]).unwrap();
                if game.play(symmetry.apply(defence)).is_err() {
                    break;
                }
            }
            fours += beat_a_maker_of_fours(&mut player, game, &mut random);
        }
    }
    fours
}

#[test]
fn the_freestyle_proof_meets_two_fours_in_every_orientation() {
    let fours = play_committed("freestyle-15.proof", "a2 m6 h9 g9 k8 k9 j9 l7 i10", 10);
    assert!(fours > 80, "{fours}");
}

#[test]
#[ignore = "slow: `.ci/slow` runs it"]
fn the_committed_proofs_beat_makers_of_fours() {
    for file in ["freestyle-15.proof", "standard-15.proof"] {
        let openings = ["a2 m6 h9 g9", "h9", "i9", "h10", "j10"];
        let fours: usize = openings.map(|defences| play_committed(file, defences, 25)).iter().sum();
        assert!(fours > 1000, "{file}: {fours}");
    }
}

fn beat(player: &mut ProofPlayer, mut defender: impl FnMut(&Game) -> Move) {
    let mut game = player.start().clone();
    while game.status() == Status::Ongoing {
        let played = match game.to_move() == player.winner() {
            true => player.next_turn(&game).unwrap_or_else(|| panic!("{:?}", game.moves()))[0],
            false => defender(&game),
        };
        game.play(played).unwrap();
    }
    assert_eq!(game.status(), Status::Won(player.winner()), "{:?}", game.moves());
}

fn random_move(game: &Game, random: &mut Rng) -> Move {
    let pass = game.check(Move::Pass).is_ok().then_some(Move::Pass);
    let moves: Vec<_> = game.legal_points().map(Move::from).chain(pass).collect();
    random.choice(moves).unwrap()
}

/// `NARABE_PROOFS` may name some of the files, with commas between them.
#[test]
#[ignore = "slow: `.ci/slow` runs it"]
fn every_committed_proof_beats_the_engine_and_ten_thousand_defenders() {
    let files: Vec<_> = match std::env::var("NARABE_PROOFS") {
        Ok(names) => names.split(',').map(|name| Path::new(FOLDER).join(name)).collect(),
        Err(_) => std::fs::read_dir(FOLDER).unwrap().map(|file| file.unwrap().path()).collect(),
    };
    assert!(!files.is_empty());
    for file in files {
        let player = &mut player(&file);
        let random = &mut Rng::with_seed(8);
        for _ in 0..5_000 {
            beat(player, |game| random_move(game, random));
            beat(player, |game| builder_move(game, random));
        }
        let mut engine = Engine::default();
        for _ in 0..100 {
            // One random move takes each game another way.
            let stray = random.usize(1..12);
            beat(player, |game| match game.moves().len() / 2 == stray / 2 {
                true => builder_move(game, random),
                false => {
                    let limits =
                        Limits { nodes: Some(random.u64(1_000..10_000)), ..Limits::default() };
                    engine.search_untimed(game, &limits).unwrap().best().first()
                }
            });
        }
        println!("{}: no loss", file.display());
    }
}
