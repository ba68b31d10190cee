//! Plays each level against the one below: `levels RULES OPENINGS SEED`. The top has 100,000 nodes a move.

use std::error::Error;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use narabe_engine::openings::Generator;
use narabe_engine::{Control, Engine, Level, Limits};
use narabe_rules::{Color, Game, Status};

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [rules, count, seed] = &arguments[..] else {
        return Err("usage: levels RULES OPENINGS SEED".into());
    };
    let rules = rules.parse()?;
    let seed = seed.parse()?;
    let openings: Vec<_> =
        Generator::new(rules, 3..=6, 1_000, 0.1, seed).take(count.parse()?).collect();
    let mut engine = Engine::default();
    let mut random = fastrand::Rng::with_seed(seed);
    let limits = Limits { nodes: Some(100_000), ..Limits::default() };
    let stop = &AtomicBool::new(false);
    engine.set_hash_bytes(1 << 20);
    for upper in 2..=8 {
        // The top level is slow, and has no bar to meet.
        let openings = &openings[..if upper == 8 { openings.len() / 10 } else { openings.len() }];
        let mut points = 0.0;
        for (opening, color) in
            openings.iter().flat_map(|opening| Color::ALL.map(|color| (opening, color)))
        {
            let mut game = Game::new(rules);
            opening.iter().try_for_each(|&point| game.play(point))?;
            while game.status() == Status::Ongoing {
                let level = Level::new(upper - u8::from(game.to_move() != color))?;
                let control = Control { elapsed: &|| Duration::ZERO, stop, report: &mut |_| {} };
                let actions = engine.decide_at(level, &game, &limits, control, random.u64(..))?;
                actions.into_iter().try_for_each(|action| game.play(action))?;
            }
            points += if game.status() == Status::Draw {
                0.5
            } else {
                f64::from(game.status() == Status::Won(color))
            };
        }
        let games = 2 * openings.len();
        println!(
            "level {upper} against {}: {:.1}% of {games} games",
            upper - 1,
            100.0 * points / games as f64
        );
    }
    Ok(())
}
