//! The results of a tournament so far.

use std::collections::{BTreeMap, HashMap, HashSet};

use crate::statistics::{Rating, Tally, fit_ratings};
use crate::{GameRecord, Tournament};

/// The results so far. Players are known by their places in the tournament's list.
#[derive(Clone, Debug)]
pub struct Standings {
    /// Each player's results against each other.
    tallies: Vec<Vec<Tally>>,
    /// By the number of a pair, the seats of its one finished game and A's half points.
    unpaired: HashMap<u64, ([usize; 2], usize)>,
    numbers: HashSet<u64>,
    forfeits: Vec<BTreeMap<String, u64>>,
}

impl Standings {
    pub(crate) fn new(tournament: &Tournament) -> Standings {
        let players = tournament.players.len();
        Standings {
            tallies: vec![vec![Tally::default(); players]; players],
            unpaired: HashMap::new(),
            numbers: HashSet::new(),
            forfeits: vec![BTreeMap::new(); players],
        }
    }

    pub(crate) fn add(&mut self, game: &GameRecord) -> Result<(), String> {
        let [a, b] = game.seats;
        let pair = game.number.div_ceil(2);
        if !self.numbers.insert(game.number) {
            return Err(format!("game {} is there twice", game.number));
        }
        let halves =
            game.winner.map_or(1, |winner| 2 * usize::from(game.players[winner.index()] == a));
        self.tallies[a][b].add_game(halves);
        self.tallies[b][a].add_game(2 - halves);
        match self.unpaired.remove(&pair) {
            None => _ = self.unpaired.insert(pair, (game.seats, halves)),
            Some((seats, opponents_halves)) if seats == [b, a] => {
                let both = halves + 2 - opponents_halves;
                self.tallies[a][b].pentanomial[both] += 1;
                self.tallies[b][a].pentanomial[4 - both] += 1;
            }
            Some(_) => return Err(format!("game {} has the wrong players", game.number)),
        }
        if let Some(winner) = game.winner.filter(|_| game.reason.is_forfeit()) {
            let loser = game.players[(!winner).index()];
            *self.forfeits[loser].entry(game.reason.to_string()).or_default() += 1;
        }
        Ok(())
    }

    pub(crate) fn numbers(&self) -> &HashSet<u64> {
        &self.numbers
    }

    /// The number of finished games.
    pub fn games(&self) -> u64 {
        self.numbers.len() as u64
    }

    /// One player's results against another.
    pub fn between(&self, player: usize, opponent: usize) -> Tally {
        self.tallies[player][opponent]
    }

    /// A player's results against all others.
    pub fn total(&self, player: usize) -> Tally {
        self.tallies[player].iter().copied().sum()
    }

    /// How often a player has forfeited, by the reason's name.
    pub fn forfeits(&self, player: usize) -> &BTreeMap<String, u64> {
        &self.forfeits[player]
    }

    /// Each player with their rating, the best first. The ratings average zero.
    pub fn ranking(&self) -> Vec<(usize, Rating)> {
        let mut ranking: Vec<_> = fit_ratings(&self.tallies).into_iter().enumerate().collect();
        ranking.sort_by(|(_, a), (_, b)| b.elo.total_cmp(&a.elo));
        ranking
    }
}
