//! Roughly even openings, of every kind that people and tournaments start from.

use std::sync::atomic::AtomicBool;
use std::time::Duration;

use fastrand::Rng;
use narabe_engine::openings::{point_near, scatter};
use narabe_engine::{Control, Engine, Limits};
use narabe_rules::{Game, Opening, Point, RuleSet, Status};

use super::{SelfPlay, search};

const STONES: std::ops::RangeInclusive<usize> = 2..=10;
/// The engine plays some protocols in only a few ways, and `pro` in one.
const STONES_AFTER_PROTOCOL: std::ops::RangeInclusive<usize> = 1..=4;
/// An opening is kept if the mover's win rate is within this of a half.
const IMBALANCE: f64 = 0.22;
/// Most tries fail a search of so many nodes, and never get a full one.
const SCREENING_NODES: u64 = 40;
const TRIES: usize = 50;
const RENJU_PROTOCOLS: [&str; 5] = ["rif", "yamaguchi", "soosyrv-8", "tarannikov", "taraguchi-10"];

#[derive(Clone, Copy)]
enum Region {
    Centre,
    Edge,
    Anywhere,
}

pub(super) fn opening(self_play: &SelfPlay, engine: &mut Engine, random: &mut Rng) -> Game {
    let SelfPlay { rules, opening, nodes, .. } = *self_play;
    let kind = random.usize(..4);
    let protocol = match opening {
        Opening::NONE if kind == 0 => usual_protocol(rules, random),
        Opening::NONE => None,
        named => Game::with_opening(rules, named).ok(),
    };
    let start = protocol.map(|game| play_protocol(game, engine, nodes, random));
    let region = [Region::Anywhere, Region::Anywhere, Region::Centre, Region::Edge][kind];
    let stones = random.usize(if start.is_some() { STONES_AFTER_PROTOCOL } else { STONES });
    let stones = stones.min(rules.size().area() / 4);
    let mut game = Game::new(rules);
    for _ in 0..TRIES {
        game = match &start {
            Some(start) => {
                let last = start.stones_played().last().map(|(point, _)| point);
                add_stones(start.clone(), last.unwrap_or(rules.size().centre()), stones, random)
            }
            None => random_stones(rules, region, stones, random),
        };
        let is_even = |nodes| {
            let found = search(engine, &game, nodes, 1);
            found.is_some_and(|found| (found.best().score.win_rate() - 0.5).abs() < IMBALANCE)
        };
        if [SCREENING_NODES, nodes].into_iter().all(is_even) {
            break;
        }
    }
    game
}

/// An empty game under a protocol that these rules are played with, if there is one.
fn usual_protocol(rules: RuleSet, random: &mut Rng) -> Option<Game> {
    let opening = match rules.plays_like(&RuleSet::RENJU) {
        true => random.choice(RENJU_PROTOCOLS)?.parse().expect("the protocol is known"),
        false => Opening::SWAP2,
    };
    Game::with_opening(rules, opening).ok().filter(|_| opening.keeps_turn_order(&rules))
}

/// The stones that the protocol ends with, as if they had been played freely.
fn play_protocol(mut game: Game, engine: &mut Engine, nodes: u64, random: &mut Rng) -> Game {
    let limits = Limits { nodes: Some(nodes), ..Limits::default() };
    while game.is_in_opening() && game.status() == Status::Ongoing {
        let stop = &AtomicBool::new(false);
        let control = Control { elapsed: &|| Duration::ZERO, stop, report: &mut |_| {} };
        let decision = engine.decide(&game, &limits, control, random.u64(..));
        for action in decision.expect("the game goes on").actions {
            game.play(action).expect("the engine's actions are legal");
        }
    }
    let mut free = Game::new(*game.rules());
    for (point, color) in game.stones_played() {
        if color != free.to_move() || free.ban(point).is_some() || free.play(point).is_err() {
            break;
        }
    }
    free
}

fn random_stones(rules: RuleSet, region: Region, stones: usize, random: &mut Rng) -> Game {
    let size = rules.size();
    let middle = match region {
        Region::Anywhere => return scatter(rules, stones, random),
        Region::Centre => size.centre(),
        // The network is symmetric, so one edge stands for all four.
        Region::Edge => {
            let row = random.usize(..size.height().min(3));
            Point::new(random.usize(..size.width()), row).expect("the point is on the board")
        }
    };
    add_stones(Game::new(rules), middle, stones, random)
}

fn add_stones(mut game: Game, middle: Point, stones: usize, random: &mut Rng) -> Game {
    let spread = random.usize(2..=4);
    for _ in 0..stones {
        if let Some(point) = point_near(&game, middle, spread, random) {
            game.play(point).expect("the point is legal");
        }
    }
    game
}
