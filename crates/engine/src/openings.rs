//! Random openings that give both sides a chance.

use std::collections::HashSet;
use std::iter;
use std::ops::RangeInclusive;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use fastrand::Rng;
use narabe_rules::{Color, Game, Point, RuleSet, Size, Symmetry};

use crate::{Analysis, Control, Engine, Limits};

/// Finds openings that searches judge even, no two the same by move order or symmetry.
///
/// One search says little: that of a mirror image breaks ties in other ways, and ends some points
/// away. So an opening is judged by the mean over its images. A value that swings from depth to depth
/// goes on swinging in longer searches, so the calmer half of the candidates is preferred.
pub struct Generator {
    rules: RuleSet,
    stones: RangeInclusive<usize>,
    nodes: u64,
    /// How far the mean win rate may lie from a half.
    band: f64,
    engine: Engine,
    random: Rng,
    seen: HashSet<Vec<(Point, usize)>>,
    /// Those that wait to be confirmed, the calmest last.
    candidates: Vec<Candidate>,
    /// The tries have run out, and only those that wait are left.
    is_exhausted: bool,
    /// The refusals that may still come. What one opening leaves over is kept for the next.
    refusals_left: usize,
}

/// An opening that short searches find even.
struct Candidate {
    points: Vec<Point>,
    /// The mean change of the win rate from one depth to the next.
    swing: f64,
}

impl Generator {
    /// After so many tries in a row without a candidate, there is taken to be no other.
    const MAX_TRIES: usize = 20_000;
    /// So many candidates may be refused for each opening; a narrow band gets more. At Pente, about
    /// one in a hundred is confirmed.
    const REFUSALS_AN_OPENING: f64 = 1_000.0;
    /// The standard deviation of the win rates of a usual position's images.
    const NOISE: f64 = 0.045;
    /// So much of the allowed imbalance, and at most half, is kept back for the error of the mean.
    const MARGIN: f64 = 0.02;
    /// Only the longest searches are held to a narrower band than this: the others cannot tell.
    const ROUGH_BAND: f64 = 0.04;
    /// Before the longest searches, the mean may lie so much further from a half.
    const LEEWAY: f64 = 0.01;

    /// The win rate must lie well within `imbalance` of a half, in searches of `nodes`, and in some
    /// that are 4, 16 and 64 times as long.
    pub fn new(
        rules: RuleSet,
        stones: RangeInclusive<usize>,
        nodes: u64,
        imbalance: f64,
        seed: u64,
    ) -> Generator {
        Generator {
            rules,
            stones,
            nodes,
            band: imbalance - Self::MARGIN.min(imbalance / 2.0),
            engine: Engine::default(),
            random: Rng::with_seed(seed),
            seen: HashSet::new(),
            candidates: vec![],
            is_exhausted: false,
            refusals_left: 0,
        }
    }

    /// The next opening, unless there is no other, or `stop` is set first.
    pub fn next_until(&mut self, stop: &AtomicBool) -> Option<Vec<Point>> {
        let refusals = Self::REFUSALS_AN_OPENING * self.rough_band() / self.band;
        self.refusals_left = self.refusals_left.saturating_add(refusals as usize);
        while self.refusals_left > 0 && !stop.load(Relaxed) {
            if !self.is_exhausted {
                let found = Vec::from_iter(iter::from_fn(|| self.next_candidate(stop)).take(2));
                self.is_exhausted = found.len() < 2 && !stop.load(Relaxed);
                self.candidates.extend(found);
            }
            self.candidates.sort_by(|one, other| other.swing.total_cmp(&one.swing));
            let Candidate { points, .. } = self.candidates.pop()?;
            if self.confirm(&points, stop) {
                return Some(points);
            }
            self.refusals_left -= 1;
        }
        None
    }

    fn next_candidate(&mut self, stop: &AtomicBool) -> Option<Candidate> {
        // Even counts are more often balanced, so the count is drawn seldom, not for each try.
        let mut stones = 0;
        (0..Self::MAX_TRIES).take_while(|_| !stop.load(Relaxed)).find_map(|tries| {
            if tries % 500 == 0 {
                stones = self.random.usize(self.stones.clone());
            }
            let game = scatter(self.rules, stones, &mut self.random);
            let is_new = game.moves().len() == stones
                && game.stones_left() == self.rules.turn_stones()
                && self.seen.insert(canonical(&game));
            let points = game.moves().iter().filter_map(|played| played.point()).collect();
            is_new.then(|| self.screen(points, stop))?
        })
    }

    /// Most tries fail a short search, which is given more leeway, and never get a long one.
    fn screen(&mut self, points: Vec<Point>, stop: &AtomicBool) -> Option<Candidate> {
        let (plain, band) = (Vec::from_iter(self.images(&points).take(1)), self.rough_band());
        self.swing_if_even(&plain, 50, band + 0.17, stop)?;
        self.swing_if_even(&plain, self.nodes / 20, band + 0.07, stop)?;
        let images = Vec::from_iter(self.images(&points));
        let swing = self.swing_if_even(&images, self.nodes, band + Self::LEEWAY, stop)?;
        Some(Candidate { points, swing })
    }

    /// A longer search of the same image repeats its luck, so the images take turns, four at a time.
    fn confirm(&mut self, points: &[Point], stop: &AtomicBool) -> bool {
        let images = Vec::from_iter(self.images(points));
        let wider = self.rough_band() + Self::LEEWAY;
        let stages = [(4, wider), (16, wider), (64, self.band)];
        images.rchunks(4).cycle().zip(stages).all(|(images, (times, band))| {
            self.swing_if_even(images, self.nodes.saturating_mul(times), band, stop).is_some()
        })
    }

    fn rough_band(&self) -> f64 {
        self.band.max(Self::ROUGH_BAND)
    }

    /// The opening as it is, and then turned and mirrored.
    fn images(&self, points: &[Point]) -> impl Iterator<Item = Game> {
        let image = move |symmetry: Symmetry| {
            let mut game = Game::new(self.rules);
            for &point in points {
                game.play(symmetry.apply(point)).expect("a symmetry keeps the rules");
            }
            game
        };
        Symmetry::of(&self.rules).map(image)
    }

    /// The searches' swing, if their mean win rate is within `band` of a half. It gives up once that
    /// is unlikely.
    fn swing_if_even(
        &mut self,
        images: &[Game],
        nodes: u64,
        band: f64,
        stop: &AtomicBool,
    ) -> Option<f64> {
        let limits = Limits { nodes: Some(nodes.max(1)), ..Limits::default() };
        self.engine.set_hash_bytes(limits.useful_hash_bytes(1));
        let (mut sum, mut changes) = (0.0, vec![]);
        for (image, searched) in images.iter().zip((1..).map(f64::from)) {
            let mut late_rates = vec![];
            let report = &mut |found: &Analysis| {
                late_rates
                    .extend((found.nodes > nodes / 10).then(|| found.best().score.win_rate()));
            };
            self.engine.clear();
            let control = Control { elapsed: &|| Duration::ZERO, stop, report };
            sum += self.engine.search(image, &limits, control).ok()?.best().score.win_rate();
            changes.extend(late_rates.windows(2).map(|pair| (pair[1] - pair[0]).abs()));
            // The standard error of the mean so far, as a guess at the mean of all.
            let error = Self::NOISE * (1.0 / searched - 1.0 / images.len() as f64).sqrt();
            if stop.load(Relaxed) || (sum / searched - 0.5).abs() > band + error {
                return None;
            }
        }
        Some(changes.iter().sum::<f64>() / changes.len().max(1) as f64)
    }
}

impl Iterator for Generator {
    type Item = Vec<Point>;

    fn next(&mut self) -> Option<Vec<Point>> {
        self.next_until(&AtomicBool::new(false))
    }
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
    fn an_opening_is_even_in_the_mirror_images_that_did_not_confirm_it() {
        let rules = RuleSet::STANDARD;
        let openings: Vec<_> = Generator::new(rules, 3..=3, 200, 0.06, 0).take(8).collect();
        assert_eq!(openings.len(), 8);
        let limits = Limits { nodes: Some(12_800), ..Limits::default() };
        for opening in openings {
            let win_rate = |symmetry: Symmetry| {
                let mut game = Game::new(rules);
                opening.iter().for_each(|&point| game.play(symmetry.apply(point)).unwrap());
                Engine::default().search_untimed(&game, &limits).unwrap().best().score.win_rate()
            };
            let mean = Symmetry::of(&rules).take(4).map(win_rate).sum::<f64>() / 4.0;
            assert!((0.44..=0.56).contains(&mean), "{opening:?} has {mean}");
        }
    }

    #[test]
    fn the_narrowest_imbalance_still_has_openings() {
        assert_eq!(Generator::new(RuleSet::STANDARD, 3..=8, 50, 0.01, 0).take(5).count(), 5);
    }

    #[test]
    fn a_game_in_which_few_candidates_are_confirmed_does_not_run_out() {
        let rules = "connect4".parse().unwrap();
        assert_eq!(Generator::new(rules, 3..=8, 2_000, 0.06, 2026).take(30).count(), 30);
    }

    #[test]
    fn a_stop_ends_a_search_that_has_no_other_end() {
        let stop = &AtomicBool::new(false);
        std::thread::scope(|scope| {
            let mut generator = Generator::new(RuleSet::STANDARD, 1..=1, u64::MAX, 0.49, 0);
            let opening = scope.spawn(move || generator.next_until(stop));
            std::thread::sleep(Duration::from_millis(100));
            stop.store(true, Relaxed);
            assert_eq!(opening.join().unwrap(), None);
        });
    }

    #[test]
    fn a_board_has_only_so_many_distinct_first_moves() {
        for (size, distinct) in [("5", 6), ("6x5", 9)] {
            let rules = RuleSet::STANDARD.with_size(size.parse().unwrap()).unwrap();
            assert_eq!(Generator::new(rules, 1..=1, 1, 0.5, 0).count(), distinct);
        }
    }
}
