//! Fixed work, to measure speed. The node count moves only when the search's behaviour does.

use std::hint::black_box;

use narabe_net::Simd;
use narabe_rules::{Game, Point, RuleSet};
use narabe_tactics::{Evaluation, FivePosition, Position, Setup};

/// Undecided positions from self-play.
const POSITIONS: [(RuleSet, &str); 12] = [
    (RuleSet::FREESTYLE, "g8j8k5k7j5i7"),
    (RuleSet::FREESTYLE, "e6g9h11h8f10g8g10f9e9e10h7d11"),
    (RuleSet::FREESTYLE, "f10g11j6f9g8h11g10h10h8g9j8i8j9j10i11e9d9f12e13"),
    (
        RuleSet::FREESTYLE,
        "e10i9i8g11f8h10j8h8j10h11h9g10j11j9g12e11f11h13h14f10g9f12e13d9e9d10c9j13",
    ),
    (RuleSet::STANDARD, "j7e9h11g5f6g7"),
    (RuleSet::STANDARD, "i9i10k8g6e11f7h9g9i8e8h5g8"),
    (RuleSet::STANDARD, "f5i5i10g7f8i7g8f7h7h8i6j5j6h6g6i8k5k6j8"),
    (RuleSet::STANDARD, "e6f8i9f9g7h8g8f7f10g6f5h5i4j6i6h4j5h7h6h3g3i3h2k7e5f4e8e7"),
    (RuleSet::RENJU, "i7e8f10g9e9f8"),
    (RuleSet::RENJU, "h10i5g5k7h4k5f6e7h6k4k6i7"),
    (RuleSet::RENJU, "k6k5e11g11g6e9f10g9f9f8h10g10g8e10d10j5f12g13g12"),
    (RuleSet::RENJU, "k11j8i9h10h7j10i10i11k9j9j11j12k13k12i12h12h13k10j7i7g9l11m12g11j13i13f10f9"),
];

/// The positions to search.
pub fn games() -> impl Iterator<Item = Game> {
    POSITIONS.iter().map(|&(rules, moves)| Game::parse(rules, moves).expect("a test plays them"))
}

/// The network's work, with no search: each near move of each freestyle position is played, and
/// takes an update, a value and a policy.
pub struct Inference {
    positions: Vec<(FivePosition, Vec<Point>)>,
}

impl Inference {
    /// Sets the positions up.
    pub fn new(simd: Simd) -> Inference {
        let setup = Setup::new(RuleSet::FREESTYLE, &Evaluation::Shipped, simd);
        let with_moves = |game: Game| {
            let position = FivePosition::new(&setup, &game);
            let mut points = vec![];
            position.near_points(&mut points);
            (position, points)
        };
        let games = games().filter(|game| game.rules() == setup.rules());
        Inference { positions: games.map(with_moves).collect() }
    }

    /// Does the work so many times, and returns the number of evaluations.
    pub fn run(&mut self, rounds: u64) -> u64 {
        let mut logits = vec![0; RuleSet::FREESTYLE.size().area()];
        let mut evaluations = 0;
        for _ in 0..rounds {
            for (position, points) in &mut self.positions {
                for &point in &*points {
                    position.play(point.into());
                    black_box(position.evaluate());
                    position.policy(points, black_box(&mut logits));
                    position.undo(point.into());
                    evaluations += 1;
                }
            }
        }
        evaluations
    }
}
