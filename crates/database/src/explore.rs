//! What was played in a position, and how it fared.

use std::cmp::Reverse;
use std::collections::HashMap;

use narabe_rules::{Color, Game, Move, Status};

use crate::positions::turned;
use crate::{Database, Error, key, lsm};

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

/// The games that reached a position.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Exploration {
    /// Also those that ended there.
    pub tally: Tally,
    /// The most played first.
    pub moves: Vec<NextMove>,
}

impl Database {
    /// The games that reached a position under any of several rule sets, of which each has its game here.
    pub fn explore(&self, position: &[Game]) -> Result<Exploration, Error> {
        self.read_transaction(|| self.explore_segments(position))
    }

    fn explore_segments(&self, position: &[Game]) -> Result<Exploration, Error> {
        let (segments, mut tallies) =
            (lsm::segments(&self.connection)?, HashMap::<Option<Move>, Tally>::new());
        let mut own_symmetries = vec![];
        for game in position {
            let (key, symmetries) = key::canonical(game);
            let back = symmetries[0].inverse();
            for &segment in &segments {
                lsm::count(&self.connection, segment, key, |continuation, games| {
                    tallies
                        .entry(continuation.next().map(|next| turned(next, back)))
                        .or_default()
                        .add(continuation.result(), games);
                })?;
            }
            own_symmetries = symmetries.iter().map(|symmetry| symmetry.then(back)).collect();
        }
        let tally = tallies.values().copied().fold(Tally::default(), Tally::join);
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
        Ok(Exploration { tally, moves })
    }
}
