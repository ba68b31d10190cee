//! A tournament, as the page is sent it.

use std::cmp::Reverse;

use narabe_view::TimeControl;
use narabe_view::position::Terms;
use serde::Serialize;
use ts_rs::TS;

use crate::club::{Club, MAX_PLAYERS, Pairing};
use crate::game::points;

#[derive(Serialize, TS)]
struct ClubPlayer {
    name: String,
    /// They forfeit the rounds that are yet to start.
    has_withdrawn: bool,
}

#[derive(Serialize, TS)]
struct PairingView {
    /// By seat.
    players: [usize; 2],
    /// Null for a forfeit.
    game: Option<String>,
    /// By seat; null while the game goes on.
    points: Option<[f64; 2]>,
}

#[derive(Serialize, TS)]
struct Round {
    pairings: Vec<PairingView>,
    /// The player who sits out. A bye scores nothing, since each has one.
    bye: Option<usize>,
}

/// Players are ranked by points, then by the Sonneborn-Berger score, then by wins.
#[derive(Serialize, TS)]
struct Standing {
    /// From 1. Players who are level in all three share one.
    rank: usize,
    player: usize,
    points: f64,
    /// The points of the opponents that they beat, and half of those that they drew with.
    sonneborn_berger: f64,
    wins: u32,
    draws: u32,
    losses: u32,
}

/// What all see of a round robin. A player is named by their index in `players`, which can change
/// only before the first round.
#[derive(Serialize, TS)]
pub(crate) struct ClubView {
    id: String,
    title: String,
    terms: Terms,
    clock: Option<TimeControl>,
    players: Vec<ClubPlayer>,
    /// Those that have been started.
    rounds: Vec<Round>,
    /// How many there will be, with these players.
    round_count: usize,
    /// The best first.
    standings: Vec<Standing>,
    /// Until the first round, or until it is full.
    may_join: bool,
    /// Whether a round is left, and each game so far has a result.
    may_start_round: bool,
    is_over: bool,
}

impl ClubView {
    pub(crate) fn of(id: &str, club: &Club) -> ClubView {
        let count = club.entrants.len();
        let pairing = |pairing: &Pairing| PairingView {
            players: pairing.players,
            game: pairing.game.clone(),
            points: pairing.result.map(|result| result.map(points)),
        };
        let round = |pairings: &Vec<Pairing>| Round {
            pairings: pairings.iter().map(pairing).collect(),
            bye: (0..count).find(|player| pairings.iter().all(|it| !it.players.contains(player))),
        };
        let players = club.entrants.iter().map(|entrant| ClubPlayer {
            name: entrant.player.name.clone(),
            has_withdrawn: entrant.has_withdrawn,
        });
        let has_begun = !club.rounds.is_empty();
        ClubView {
            id: id.into(),
            title: club.title.clone(),
            terms: club.conditions.terms.clone(),
            clock: club.conditions.clock,
            players: players.collect(),
            rounds: club.rounds.iter().map(round).collect(),
            round_count: club.round_count(),
            standings: standings(club),
            may_join: !has_begun && count < MAX_PLAYERS,
            may_start_round: club.may_start_round(),
            is_over: has_begun && club.is_between_rounds() && !club.may_start_round(),
        }
    }
}

fn standings(club: &Club) -> Vec<Standing> {
    // For each player: each opponent, with the half points made against them.
    let mut results = vec![vec![]; club.entrants.len()];
    for &Pairing { players: [first, second], result, .. } in club.pairings() {
        results[first].extend(result.map(|result| (second, result[0])));
        results[second].extend(result.map(|result| (first, result[1])));
    }
    let totals: Vec<u32> = results.iter().map(|own| own.iter().map(|it| it.1).sum()).collect();
    let count = |player: usize, half_points| {
        results[player].iter().filter(|result| result.1 == half_points).count() as u32
    };
    let merit = |player: usize| {
        let quarters = results[player].iter().map(|&(opponent, made)| made * totals[opponent]);
        (totals[player], quarters.sum::<u32>(), count(player, 2))
    };
    let merits = Vec::from_iter((0..results.len()).map(merit));
    let mut order = Vec::from_iter(0..results.len());
    order.sort_by_key(|&player| Reverse(merits[player]));
    let standing = |player: usize| Standing {
        rank: 1 + merits.iter().filter(|&&other| other > merits[player]).count(),
        player,
        points: points(totals[player]),
        sonneborn_berger: f64::from(merits[player].1) / 4.0,
        wins: count(player, 2),
        draws: count(player, 1),
        losses: count(player, 0),
    };
    order.into_iter().map(standing).collect()
}
