//! Fixed work, to measure speed. The node count moves only when the search's behaviour does.

use std::hint::black_box;

use narabe_net::{Change, Lines, Model, Pool, Shipped, Simd, Weights};
use narabe_rules::{Game, RuleSet};
use narabe_tactics::Position;
use narabe_tactics::five::{Evaluation, FivePosition, Setup};

/// Undecided positions from self-play.
const POSITIONS: [(RuleSet, &str); 1] = [(RuleSet::FREESTYLE, "h8 h9 j10")];
const INFERENCE_ROUNDS: u64 = 400;

/// The positions to search.
pub fn games() -> impl Iterator<Item = Game> {
    POSITIONS.iter().map(|&(rules, moves)| Game::parse(rules, moves).expect("a test plays them"))
}

/// The network's work alone, recorded from the board: each near move of each freestyle position
/// takes an update, a value and a policy.
pub struct Inference {
    model: Model,
    moves: Vec<(Vec<Change>, Vec<Lines>)>,
}

impl Inference {
    /// Records the work.
    pub fn new(simd: Simd) -> Inference {
        let setup = Setup::new(RuleSet::FREESTYLE, &Evaluation::Bootstrap, simd);
        let near = |position: &FivePosition| {
            let mut points = vec![];
            position.near_points(&mut points);
            points
        };
        let mut moves = vec![];
        for game in games().filter(|game| game.rules() == setup.rules()) {
            let mut position = FivePosition::new(&setup, &game);
            for point in near(&position) {
                position.play(point.into());
                let lines =
                    near(&position).into_iter().map(|point| position.lines(point)).collect();
                moves.push((position.last_changes().to_vec(), lines));
                position.undo(point.into());
            }
        }
        let weights = Weights::shipped(Shipped::Freestyle);
        Inference { model: Model::new(&weights, &setup.patterns().inputs(), simd), moves }
    }

    /// Does the work, and returns the number of evaluations.
    pub fn run(&self) -> u64 {
        let (mut pool, mut logits) = (Pool::EMPTY, vec![0; RuleSet::FREESTYLE.size().area()]);
        for _ in 0..INFERENCE_ROUNDS {
            for (changes, points) in &self.moves {
                self.model.update(&Pool::EMPTY, changes, &mut pool);
                black_box(self.model.value(&pool, 0));
                self.model.policy(&pool, 0, points, black_box(&mut logits));
            }
        }
        INFERENCE_ROUNDS * self.moves.len() as u64
    }
}
