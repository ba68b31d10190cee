//! Even positions in which few replies hold, and the natural ones do not.

use narabe_engine::openings::distinct_points;
use narabe_rules::{Game, Point};

use super::{Even, Laboratory, after};

/// A position counts as even within so much of a half.
const EVEN: f64 = 0.12;
/// A reply holds unless it costs this much win rate.
const FAILS: f64 = 0.15;
const MOST_HOLDING: usize = 2;
/// So many of the replies that the network likes best, before any search, are the natural ones.
const NATURAL: usize = 3;
/// So many even positions are looked at for each trap that is wanted.
const TRIES_EACH: usize = 4;

/// An even position that is hard to answer.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Trap {
    /// The stones that make it.
    pub opening: Even,
    /// The replies that hold, each with its player's win rate.
    pub holding: Vec<(Point, f64)>,
    /// The natural ones that do not, the most natural first.
    pub failing: Vec<(Point, f64)>,
    /// The chance that the network, without a search, plays a reply that does not hold.
    pub danger: f64,
}

impl Laboratory<'_> {
    /// Up to so many traps that one stone or two make, the most dangerous first. It reports them so far.
    pub fn traps(
        &mut self,
        game: &Game,
        adds_two: bool,
        count: usize,
        mut report: impl FnMut(&[Trap]),
    ) -> Vec<Trap> {
        let mut traps: Vec<Trap> = vec![];
        for opening in
            self.even_openings(game, adds_two, count.saturating_mul(TRIES_EACH), |_| report(&[]))
        {
            traps.extend(
                (opening.imbalance() <= EVEN).then(|| self.as_trap(game, opening)).flatten(),
            );
            traps.sort_by(|a, b| b.danger.total_cmp(&a.danger));
            traps.truncate(count);
            report(&traps);
        }
        traps
    }

    fn as_trap(&mut self, game: &Game, opening: Even) -> Option<Trap> {
        let game = after(game, &opening.stones);
        let points = distinct_points(&game, &[]);
        let lines = self.search(&game, points.clone(), MOST_HOLDING + 1, 3 * self.nodes)?;
        let rated =
            |line: &narabe_engine::Line| Some((line.first().point()?, line.score.win_rate()));
        let best = lines.first()?.score.win_rate();
        let holding: Vec<_> =
            lines.iter().filter_map(rated).filter(|reply| reply.1 > best - FAILS).collect();
        ((best - 0.5).abs() <= EVEN && holding.len() <= MOST_HOLDING).then_some(())?;

        let symmetries: Vec<_> = game.symmetries().collect();
        let is_twin = |a: Point, b: Point| symmetries.iter().any(|symmetry| symmetry.apply(a) == b);
        let policy = self.engine.evaluate(&game).policy;
        let chance = |point: Point| -> f64 {
            policy
                .iter()
                .filter(|it| it.0.point().is_some_and(|at| is_twin(at, point)))
                .map(|it| it.1)
                .sum()
        };
        let mut natural: Vec<(Point, f64)> =
            points.into_iter().map(|point| (point, chance(point))).collect();
        natural.sort_by(|a, b| b.1.total_cmp(&a.1));
        let holds = |point: Point| holding.iter().any(|reply| reply.0 == point);
        (!holds(natural.first()?.0)).then_some(())?;
        let mut failing = vec![];
        for &(point, _) in natural.iter().take(NATURAL).filter(|reply| !holds(reply.0)) {
            failing.extend(self.search(&game, vec![point], 1, self.nodes)?.first().and_then(rated));
        }
        let danger = 1.0 - holding.iter().map(|reply| chance(reply.0)).sum::<f64>();
        failing.iter().all(|reply| reply.1 <= best - FAILS).then_some(Trap {
            opening,
            holding,
            failing,
            danger,
        })
    }
}
