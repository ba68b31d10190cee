//! Random openings that give both sides a chance.

use std::collections::HashSet;
use std::ops::RangeInclusive;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use fastrand::Rng;
use narabe_rules::{Color, Game, Point, RuleSet, Size, Symmetry};

use crate::{Analysis, Control, Engine, Limits};

/// Finds openings that a search judges even, no two the same by move order or symmetry.
pub struct Generator {
    rules: RuleSet,
    stones: RangeInclusive<usize>,
    nodes: u64,
    imbalance: f64,
    engine: Engine,
    random: Rng,
    seen: HashSet<Vec<(Point, usize)>>,
}

impl Generator {
    /// After so many tries in a row, there is taken to be no other opening.
    const MAX_TRIES: usize = 20_000;
    /// The search that confirms an opening is so many times as long as the one that finds it.
    const CONFIRMATION: u64 = 16;
    /// On its way, the win rate may stray so much further from a half.
    const SWING: f64 = 0.04;

    /// A search of `nodes` must put the win rate within `imbalance` of a half, and so must one that
    /// is 16 times as long.
    pub fn new(
        rules: RuleSet,
        stones: RangeInclusive<usize>,
        nodes: u64,
        imbalance: f64,
        seed: u64,
    ) -> Generator {
        let engine = Engine::default();
        let random = Rng::with_seed(seed);
        Generator { rules, stones, nodes, imbalance, engine, random, seen: HashSet::new() }
    }

    /// The next opening, unless there is no other, or `stop` is set first.
    pub fn next_until(&mut self, stop: &AtomicBool) -> Option<Vec<Point>> {
        // Even counts are more often balanced, so the count is drawn seldom, not for each try.
        let mut stones = 0;
        (0..Self::MAX_TRIES).take_while(|_| !stop.load(Relaxed)).find_map(|tries| {
            if tries % 500 == 0 {
                stones = self.random.usize(self.stones.clone());
            }
            let game = scatter(self.rules, stones, &mut self.random);
            let is_wanted = game.moves().len() == stones
                && game.stones_left() == self.rules.turn_stones()
                && self.seen.insert(canonical(&game))
                && self.is_even(&game);
            is_wanted.then(|| game.moves().iter().filter_map(|played| played.point()).collect())
        })
    }

    /// Most tries fail a short search, which is given more leeway, and never get a long one.
    fn is_even(&mut self, game: &Game) -> bool {
        let screens = [(50, 0.15), (self.nodes / 20, 0.05), (self.nodes, 0.0)];
        let passes = |(nodes, leeway)| {
            let limits = self.start_afresh(nodes);
            let analysis = self.engine.search_untimed(game, &limits);
            analysis.is_ok_and(|found| imbalance(&found) <= self.imbalance + leeway)
        };
        screens.into_iter().all(passes) && self.stays_even(game)
    }

    /// A value that swings with the depth is often even at one of them by chance. So it must hold
    /// at every depth of a much longer search, which ends as soon as it does not.
    fn stays_even(&mut self, game: &Game) -> bool {
        let limits = self.start_afresh(self.nodes.saturating_mul(Self::CONFIRMATION));
        let stop = &AtomicBool::new(false);
        let report = &mut |found: &Analysis| {
            if found.nodes >= self.nodes / 2 && imbalance(found) > self.imbalance + Self::SWING {
                stop.store(true, Relaxed);
            }
        };
        let control = Control { elapsed: &|| Duration::ZERO, stop, report };
        let analysis = self.engine.search(game, &limits, control);
        !stop.load(Relaxed) && analysis.is_ok_and(|found| imbalance(&found) <= self.imbalance)
    }

    /// Readies the engine for a search of so many nodes that owes nothing to earlier ones.
    fn start_afresh(&mut self, nodes: u64) -> Limits {
        let limits = Limits { nodes: Some(nodes.max(1)), ..Limits::default() };
        self.engine.set_hash_bytes(limits.useful_hash_bytes(1));
        self.engine.clear();
        limits
    }
}

impl Iterator for Generator {
    type Item = Vec<Point>;

    fn next(&mut self) -> Option<Vec<Point>> {
        self.next_until(&AtomicBool::new(false))
    }
}

/// How far the win rate lies from a half.
fn imbalance(analysis: &Analysis) -> f64 {
    (analysis.best().score.win_rate() - 0.5).abs()
}

/// A point that is more often central, but can be anywhere.
pub(crate) fn random_middle(size: Size, random: &mut Rng) -> Point {
    let mut along = |side: usize| (random.usize(..side) + random.usize(..=side)) / 2;
    Point::new(along(size.width()), along(size.height())).unwrap_or(size.centre())
}

/// Up to so many random stones around a random point.
pub fn scatter(rules: RuleSet, stones: usize, random: &mut Rng) -> Game {
    let middle = random_middle(rules.size(), random);
    let spread = random.usize(2..=4);
    let mut game = Game::new(rules);
    for _ in 0..stones {
        if let Some(point) = point_near(&game, middle, spread, random) {
            game.play(point).expect("the point is legal");
        }
    }
    game
}

/// A random legal point within so many steps, if a few tries find one.
pub fn point_near(game: &Game, middle: Point, spread: usize, random: &mut Rng) -> Option<Point> {
    (0..20).find_map(|_| {
        let mut along = |at: usize| (at + random.usize(..=2 * spread)).checked_sub(spread);
        let mut point = Point::new(along(middle.column())?, along(middle.row())?)?;
        if game.rules().has_gravity() {
            point = game.legal_points().find(|landing| landing.column() == point.column())?;
        }
        (game.check(point).is_ok() && game.ban(point).is_none()).then_some(point)
    })
}

/// The legal points, less those that a symmetry of the position maps to a lower one, or to one
/// of these others.
pub fn distinct_points(game: &Game, others: &[Point]) -> Vec<Point> {
    let symmetries: Vec<_> = game.symmetries().collect();
    let is_new = |&point: &Point| {
        let mut twins = symmetries.iter().map(|symmetry| symmetry.apply(point));
        twins.all(|twin| twin >= point && !others.contains(&twin))
    };
    game.legal_points().filter(is_new).collect()
}

/// The stones, in the one form that all their symmetric images share.
pub fn canonical(game: &Game) -> Vec<(Point, usize)> {
    let image = |symmetry: Symmetry| {
        let mirrored = |(point, color): (Point, Color)| (symmetry.apply(point), color.index());
        let mut stones: Vec<_> = game.board().stones().map(mirrored).collect();
        stones.sort_unstable();
        stones
    };
    Symmetry::of(game.rules()).map(image).min().unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_opening_is_still_even_for_a_much_longer_search() {
        for opening in Generator::new(RuleSet::STANDARD, 3..=3, 1_000, 0.06, 0).take(4) {
            let mut game = Game::new(RuleSet::STANDARD);
            opening.into_iter().for_each(|point| game.play(point).unwrap());
            let limits = Limits { nodes: Some(16_000), ..Limits::default() };
            let mut engine = Engine::default();
            engine.set_hash_bytes(limits.useful_hash_bytes(1));
            assert!(imbalance(&engine.search_untimed(&game, &limits).unwrap()) <= 0.06);
        }
    }

    #[test]
    fn a_board_has_only_so_many_distinct_first_moves() {
        for (size, distinct) in [("5", 6), ("6x5", 9)] {
            let rules = RuleSet::STANDARD.with_size(size.parse().unwrap()).unwrap();
            assert_eq!(Generator::new(rules, 1..=1, 1, 0.5, 0).count(), distinct);
        }
    }
}
