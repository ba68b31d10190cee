//! Stones that leave a position even, by successive halving.

use std::collections::HashSet;

use narabe_engine::Line;
use narabe_engine::openings::{canonical, distinct_points};
use narabe_rules::{Color, Game, Point, Status};

use super::{Laboratory, after};

/// Each round keeps a third of the candidates, and gives each three times the nodes.
const THINNING: u64 = 3;
const FIRST_NODES: u64 = 100;
/// Of two stones, each lies within so many steps of another.
const REACH: usize = 3;

/// Stones that are added to a position, and what comes of them.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Even {
    /// One or two.
    pub stones: Vec<Point>,
    /// After them.
    pub black_win_rate: f64,
    /// From the last of them on, with the score of its colour.
    pub line: Line,
}

impl Even {
    /// How far the win rate lies from a half.
    pub fn imbalance(&self) -> f64 {
        (self.black_win_rate - 0.5).abs()
    }
}

impl Laboratory<'_> {
    /// So many of the most even ways to add one stone or two, the most even first. Each round is reported.
    pub fn even_openings(
        &mut self,
        game: &Game,
        adds_two: bool,
        count: usize,
        mut report: impl FnMut(&[Even]),
    ) -> Vec<Even> {
        let mut candidates = candidates(game, adds_two);
        let mut found: Vec<Even> = vec![];
        let rounds = (self.nodes / FIRST_NODES).max(1).ilog(THINNING);
        for nodes in
            (0..=rounds).rev().map(|left| self.nodes / THINNING.pow(left)).collect::<Vec<_>>()
        {
            let weighed = candidates.iter().map(|stones| self.weigh(game, stones, nodes));
            let Some(mut weighed) = weighed.collect::<Option<Vec<Even>>>() else { break };
            weighed.sort_by(|a, b| a.imbalance().total_cmp(&b.imbalance()));
            // Values swing with the depth, so more are kept than are wanted.
            weighed.truncate((weighed.len() / THINNING as usize).max(count.saturating_mul(3)));
            candidates = weighed.iter().map(|even| even.stones.clone()).collect();
            weighed.truncate(count);
            found = weighed;
            report(&found);
        }
        found
    }

    fn weigh(&mut self, game: &Game, stones: &[Point], nodes: u64) -> Option<Even> {
        let (&last, first) = stones.split_last()?;
        let before = after(game, first);
        let line = self.search(&before, vec![last], 1, nodes)?.pop()?;
        let win_rate = line.score.win_rate();
        let black_win_rate =
            if before.to_move() == Color::Black { win_rate } else { 1.0 - win_rate };
        Some(Even { stones: stones.into(), black_win_rate, line })
    }
}

/// No two give the same position, and none ends the game.
fn candidates(game: &Game, adds_two: bool) -> Vec<Vec<Point>> {
    let free = after(game, &[]);
    let near = |game: &Game| {
        let is_near = |point: &Point| {
            let steps = |(stone, _): (Point, _)| {
                stone.column().abs_diff(point.column()).max(stone.row().abs_diff(point.row()))
            };
            game.board().stones().map(steps).min().is_none_or(|steps| steps <= REACH)
        };
        distinct_points(game, &[]).into_iter().filter(is_near).collect::<Vec<_>>()
    };
    let mut all: Vec<Vec<Point>> = match adds_two {
        false => distinct_points(&free, &[]).into_iter().map(|it| vec![it]).collect(),
        true => (near(&free).into_iter())
            .flat_map(|first| {
                near(&after(&free, &[first])).into_iter().map(move |second| vec![first, second])
            })
            .collect(),
    };
    let mut seen = HashSet::new();
    all.retain(|stones| {
        let next = after(&free, stones);
        next.status() == Status::Ongoing && seen.insert(canonical(&next))
    });
    all
}
