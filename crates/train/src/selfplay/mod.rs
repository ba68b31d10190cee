//! The engine plays itself.

mod openings;
mod player;

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use narabe_engine::{Analysis, Engine, Evaluation, Limits};
use narabe_rules::{Game, Opening, RuleSet};

pub(crate) use player::Player;

/// The games to play.
#[derive(Clone)]
pub struct SelfPlay {
    /// The rule set, with its size.
    pub rules: RuleSet,
    /// The protocol that the engine opens each game with; with none, openings are of every kind.
    pub opening: Opening,
    /// What judges the positions.
    pub evaluation: Evaluation,
    /// The nodes for each move.
    pub nodes: u64,
    /// How many of the best moves to keep, up to [`MAX_LINES`](Self::MAX_LINES).
    pub lines: u8,
    /// With its number, this decides all of a game.
    pub seed: u64,
}

impl SelfPlay {
    /// With so many lines a move, a game that fills the largest board still fits its frame.
    pub const MAX_LINES: u8 = 16;

    /// The games of these numbers, for a [`Collection`](crate::Collection) elsewhere to add.
    pub fn play(&self, numbers: Vec<u32>, stop: &AtomicBool) -> Vec<Vec<u8>> {
        let mut player = Player::new(self);
        let wanted = numbers.into_iter().take_while(|_| !stop.load(Relaxed));
        wanted.map(|number| player.game(number).to_bytes()).collect()
    }

    /// All that decides the games but their rules, as a file of games records it.
    pub fn settings(&self) -> String {
        let SelfPlay { opening, nodes, lines, seed, .. } = self;
        let network = self.evaluation.identity(&self.rules);
        format!("network={network} nodes={nodes} multipv={lines} opening={opening} seed={seed}")
    }
}

fn search(engine: &mut Engine, game: &Game, nodes: u64, lines: usize) -> Option<Analysis> {
    engine.search_untimed(game, &Limits { nodes: Some(nodes), lines, ..Limits::default() }).ok()
}
