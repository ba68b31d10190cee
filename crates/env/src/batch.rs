//! Many games of one rule set, stepped together.

use fastrand::Rng;
use narabe_net::Simd;
use narabe_rules::{Color, Game, IllegalMove, Move};
use narabe_tactics::{Evaluation, Setup};

use crate::Encoding;
use crate::episode::Episode;
use crate::fouls::FoulDetector;

/// A vectorised environment. A game that ends starts again at once.
pub struct Batch {
    encoding: Encoding,
    /// The fast board's tables, if the rules close points that the foul detector does not know.
    setup: Option<Setup>,
    episodes: Vec<Episode>,
    random: Rng,
}

/// What a step did in one game.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Outcome {
    /// For whoever made the step: 1 if they won, -1 if they lost, and otherwise 0.
    pub reward: f32,
    /// Whether the step ended the game.
    pub terminated: bool,
}

/// An action that its game's mask does not allow.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("game {game}, action {action}: {cause}")]
pub struct IllegalAction {
    game: usize,
    action: i64,
    cause: Cause,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
enum Cause {
    #[error("actions are from 0 to {last}")]
    NoSuchAction { last: usize },
    #[error("{0}: {1}")]
    Refused(Move, IllegalMove),
}

impl Batch {
    /// So many empty boards. The seed is for [`sample`](Self::sample).
    pub fn new(encoding: Encoding, games: usize, seed: u64) -> Batch {
        let rules = *encoding.rules();
        let closes_points = rules.has_bans() || rules.has_handicap();
        let setup = (closes_points && !FoulDetector::supports(&rules))
            .then(|| Setup::new(rules, &Evaluation::Bootstrap, Simd::best()));
        let episodes = (0..games).map(|_| Episode::new(&encoding, setup.as_ref())).collect();
        Batch { encoding, setup, episodes, random: Rng::with_seed(seed) }
    }

    /// Empties every board.
    pub fn reset(&mut self, seed: Option<u64>) {
        self.episodes.fill_with(|| Episode::new(&self.encoding, self.setup.as_ref()));
        seed.inspect(|&seed| self.random.seed(seed));
    }

    /// Plays an action in each game. If one is refused, no game changes.
    ///
    /// # Panics
    /// Unless there is one action for each game.
    pub fn step(&mut self, actions: &[i64]) -> Result<Vec<Outcome>, IllegalAction> {
        assert_eq!(actions.len(), self.episodes.len());
        for (game, &action) in actions.iter().enumerate() {
            self.check(game, action).map_err(|cause| IllegalAction { game, action, cause })?;
        }
        let play = |(episode, &action): (&mut Episode, &i64)| {
            let reward = episode.play(&self.encoding, action as usize);
            if reward.is_some() {
                *episode = Episode::new(&self.encoding, self.setup.as_ref());
            }
            Outcome { reward: reward.unwrap_or(0.0), terminated: reward.is_some() }
        };
        Ok(self.episodes.iter_mut().zip(actions).map(play).collect())
    }

    /// Writes each game's observation in turn, as its side to move sees it.
    pub fn write_observations(&self, bytes: &mut [u8]) {
        let shares = bytes.chunks_exact_mut(self.encoding.observation_bytes());
        for (Episode { game, stones, .. }, planes) in self.episodes.iter().zip(shares) {
            self.encoding.write(game, stones, game.to_move(), planes);
        }
    }

    /// Writes each game's action mask in turn.
    pub fn write_masks(&self, bytes: &mut [u8]) {
        let shares = bytes.chunks_exact_mut(self.encoding.moves().len());
        for (episode, mask) in self.episodes.iter().zip(shares) {
            mask.copy_from_slice(&episode.mask);
        }
    }

    /// Each game's side to move.
    pub fn to_move(&self) -> impl Iterator<Item = Color> {
        self.episodes.iter().map(|episode| episode.game.to_move())
    }

    /// An action for each game, with the same chance for all that its mask allows.
    pub fn sample(&mut self) -> Vec<i64> {
        // Rejection sampling ends, because a game that goes on always has a legal action.
        let sample = |Episode { mask, .. }: &Episode| loop {
            let action = self.random.usize(..mask.len());
            if mask[action] != 0 {
                break action as i64;
            }
        };
        self.episodes.iter().map(sample).collect()
    }

    /// One of the games.
    pub fn game(&self, index: usize) -> Option<&Game> {
        self.episodes.get(index).map(|episode| &episode.game)
    }

    fn check(&self, index: usize, action: i64) -> Result<(), Cause> {
        let moves = self.encoding.moves();
        let action = usize::try_from(action).ok().filter(|&action| action < moves.len());
        let action = action.ok_or(Cause::NoSuchAction { last: moves.len() - 1 })?;
        let Episode { game, mask, .. } = &self.episodes[index];
        if mask[action] != 0 {
            return Ok(());
        }
        let played = moves[action];
        let foul = played.point().and_then(|point| game.ban(point)).map(IllegalMove::Banned);
        Err(Cause::Refused(played, game.check(played).err().or(foul).unwrap_or(IllegalMove::Pass)))
    }
}
