//! What was played in a position, and how it fared.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};
use std::ops::ControlFlow;

use narabe_rules::{Color, Game, Move, Status};

use crate::positions::turned;
use crate::{Database, Error, Filter, Lines, key, lsm};

/// Games by their results.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// Black's, and White's.
    pub wins: [u64; 2],
    /// Drawn.
    pub draws: u64,
    /// With no result.
    pub unknown: u64,
}

impl Tally {
    /// All of them.
    pub fn games(&self) -> u64 {
        self.wins[0] + self.wins[1] + self.draws + self.unknown
    }

    /// A colour's share of the points, from 0 to 1, if any game has a result.
    pub fn score(&self, color: Color) -> Option<f64> {
        let decided = self.games() - self.unknown;
        (decided > 0)
            .then(|| (self.wins[color.index()] as f64 + self.draws as f64 / 2.0) / decided as f64)
    }

    fn add(&mut self, result: Status, games: u64) {
        *match result {
            Status::Won(winner) => &mut self.wins[winner.index()],
            Status::Draw => &mut self.draws,
            Status::Ongoing => &mut self.unknown,
        } += games;
    }

    fn join(self, other: Tally) -> Tally {
        let wins = [0, 1].map(|at| self.wins[at] + other.wins[at]);
        Tally { wins, draws: self.draws + other.draws, unknown: self.unknown + other.unknown }
    }
}

/// A move that was played, in the orientation of the question.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct NextMove {
    /// Where the position is symmetric, the most played of the moves that come to the same.
    pub played: Move,
    /// The others of those.
    pub twins: Vec<Move>,
    /// The games with any of them.
    pub tally: Tally,
}

/// A move of a variation or a library, in the orientation of the question.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Variation {
    /// Where the position is symmetric, the commonest of the moves that come to the same.
    pub played: Move,
    /// The others of those.
    pub twins: Vec<Move>,
    /// The annotated games and libraries that have any of them.
    pub records: u64,
}

/// The games that reached a position, and apart from them the variations.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Exploration {
    /// Also those that ended there.
    pub tally: Tally,
    /// The most played first.
    pub moves: Vec<NextMove>,
    /// The annotated games and libraries in which a variation reaches the position or starts from it.
    pub variation_records: u64,
    /// The moves of those variations, the commonest first.
    pub variations: Vec<Variation>,
}

impl Database {
    /// What follows a position under any of several rule sets, of which each has its game here.
    pub fn explore(&self, position: &[Game]) -> Result<Exploration, Error> {
        self.explore_among(position, None)
    }

    /// The same, in the games that pass a filter.
    pub fn explore_where(&self, position: &[Game], filter: Filter) -> Result<Exploration, Error> {
        let filter = Filter { position: Some(position.into()), lines: Lines::All, ..filter };
        self.read_transaction(|| {
            let mut ids = HashSet::new();
            self.search(&filter, |game| {
                ids.insert(game.id);
                ControlFlow::Continue(())
            })?;
            self.explore_among(position, Some(&ids))
        })
    }

    fn explore_among(
        &self,
        position: &[Game],
        ids: Option<&HashSet<i64>>,
    ) -> Result<Exploration, Error> {
        self.read_transaction(|| {
            let (ended, moves) = self.next_moves(position, ids, |key| key)?;
            let (records, variations) = self.next_moves(position, ids, key::in_variation)?;
            let variation = |NextMove { played, twins, tally }| Variation {
                played,
                twins,
                records: tally.games(),
            };
            Ok(Exploration {
                tally: moves.iter().map(|next| next.tally).fold(ended, Tally::join),
                moves,
                variation_records: records.games(),
                variations: variations.into_iter().map(variation).collect(),
            })
        })
    }

    /// The tally of the entries that have no move, and the moves of the others.
    fn next_moves(
        &self,
        position: &[Game],
        ids: Option<&HashSet<i64>>,
        index_key: fn(i64) -> i64,
    ) -> Result<(Tally, Vec<NextMove>), Error> {
        let segments = lsm::segments(&self.connection)?;
        let mut tallies = HashMap::<Option<Move>, Tally>::new();
        let mut own_symmetries = vec![];
        for game in position {
            let (key, symmetries) = key::canonical(game);
            let back = symmetries[0].inverse();
            let mut count = |continuation: lsm::Continuation, games| {
                tallies
                    .entry(continuation.next().map(|next| turned(next, back)))
                    .or_default()
                    .add(continuation.result(), games);
            };
            for &segment in &segments {
                match ids {
                    None => lsm::count(&self.connection, segment, index_key(key), &mut count)?,
                    Some(ids) => lsm::find(&self.connection, segment, index_key(key), |entry| {
                        if ids.contains(&(segment + i64::from(entry.game))) {
                            count(entry.continuation, 1);
                        }
                    })?,
                }
            }
            own_symmetries = symmetries.iter().map(|symmetry| symmetry.then(back)).collect();
        }
        let without_move = tallies.remove(&None).unwrap_or_default();
        let order = |played: Move, tally: Tally| (Reverse(tally.games()), Reverse(played.point()));
        let mut singles: Vec<(Move, Tally)> =
            tallies.iter().filter_map(|(next, tally)| Some(((*next)?, *tally))).collect();
        singles.sort_by_key(|&(played, tally)| order(played, tally));
        let mut moves = vec![];
        for (played, _) in singles {
            let Some(own) = tallies.remove(&Some(played)) else { continue };
            let mut twins: Vec<Move> = own_symmetries
                .iter()
                .map(|&symmetry| turned(played, symmetry))
                .filter(|&twin| twin != played)
                .collect();
            twins.sort_by_key(|twin| twin.point());
            twins.dedup();
            let tally =
                twins.iter().filter_map(|&twin| tallies.remove(&Some(twin))).fold(own, Tally::join);
            moves.push(NextMove { played, twins, tally });
        }
        moves.sort_by_key(|next| order(next.played, next.tally));
        Ok((without_move, moves))
    }
}
