//! What the reviews of many games say of one player.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use narabe_formats::Record;
use narabe_rules::{Action, Color, Status, Symmetry, write_actions};

use crate::Review;

/// Without a traditional name, an opening is its first so many moves.
const OPENING_MOVES: usize = 3;

/// Games, by their result for the player.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// All of them, also those that have no result.
    pub games: usize,
    /// Won.
    pub wins: usize,
    /// Drawn.
    pub draws: usize,
    /// Lost.
    pub losses: usize,
}

impl Tally {
    fn add(&mut self, result: Status, player: Color) {
        self.games += 1;
        self.wins += usize::from(result == Status::Won(player));
        self.draws += usize::from(result == Status::Draw);
        self.losses += usize::from(result == Status::Won(!player));
    }
}

/// One player's games.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Season {
    /// Their results.
    pub tally: Tally,
    accuracies: Vec<f64>,
    openings: BTreeMap<String, Tally>,
    faults: BTreeMap<String, usize>,
}

impl Season {
    /// Counts a game in which the player had this colour.
    pub fn add(&mut self, record: &Record, review: &Review, player: Color) {
        self.tally.add(record.result, player);
        self.openings.entry(opening_name(record)).or_default().add(record.result, player);
        self.accuracies.extend(review.accuracies(player));
        let faults =
            review.moves.iter().filter(|own| own.player == player && own.verdict.is_fault());
        for explanation in faults.filter_map(|fault| fault.explanation.as_ref()) {
            *self.faults.entry(explanation.summary()).or_default() += 1;
        }
    }

    /// From 0 to 100, over all moves in which the player had a choice.
    pub fn accuracy(&self) -> Option<f64> {
        super::percentage(&self.accuracies)
    }

    /// The most played first.
    pub fn openings(&self) -> Vec<(&str, Tally)> {
        let mut all: Vec<_> = self.openings.iter().map(|(name, tally)| (&**name, *tally)).collect();
        all.sort_by_key(|(_, tally)| Reverse(tally.games));
        all
    }

    /// The kinds of fault, the commonest first.
    pub fn faults(&self) -> Vec<(&str, usize)> {
        let mut all: Vec<_> = self.faults.iter().map(|(kind, count)| (&**kind, *count)).collect();
        all.sort_by_key(|&(_, count)| Reverse(count));
        all
    }
}

/// The same for all of an opening's mirror images.
fn opening_name(record: &Record) -> String {
    let start = record.position_after(OPENING_MOVES).ok();
    if let Some(name) = start.and_then(|(_, game)| game.opening_name()) {
        return name.into();
    }
    let image = |symmetry: Symmetry| {
        let moves = record.tree.moves().take(OPENING_MOVES);
        write_actions(moves.map(|played| Action::from(played).turned(symmetry)))
    };
    Symmetry::of(&record.rules).map(image).max().unwrap_or_default()
}
