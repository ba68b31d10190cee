//! Who plays whom, under what terms, and in what order.

use std::time::Duration;

use narabe_rules::{Game, Opening, Point, RuleSet, Status};
use serde::{Deserialize, Serialize};

use crate::statistics::Sprt;
use crate::{Adjudication, Error, Player, Protocol};
use narabe_players::USUAL_MEMORY;

const MAX_PLAYERS: usize = 256;
const MAX_CONCURRENCY: usize = 1024;

/// Which players are paired.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Format {
    /// Everyone meets everyone.
    RoundRobin,
    /// The first player meets each of the others.
    Gauntlet,
}

/// All that decides a tournament's games.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Tournament {
    /// The rule set, with its size.
    #[serde(with = "crate::as_text::rules")]
    pub rules: RuleSet,
    /// The protocol that the engines open each game with. It rules out `openings`.
    #[serde(with = "crate::as_text::opening")]
    pub opening: Opening,
    /// At least two, with distinct names.
    pub players: Vec<Player>,
    /// Who meets whom.
    pub format: Format,
    /// The games between each two players who meet.
    pub games: u32,
    /// Legal and unfinished. Each is played with both colours; none means the empty board.
    #[serde(with = "crate::as_text::openings")]
    pub openings: Vec<Vec<Point>>,
    /// How far an engine may overrun a limit of its clock.
    pub margin: Duration,
    /// How long it has to answer `START`.
    pub start_time: Duration,
    /// When a game ends early.
    pub adjudication: Adjudication,
    /// The SPRT that ends a match of two early.
    #[serde(skip)]
    pub sprt: Option<Sprt>,
    /// How many games run at once.
    pub concurrency: usize,
}

/// One game of the schedule.
pub(crate) struct Fixture<'a> {
    /// From 1. An odd number and the next are a pair: one opening, with the seats swapped.
    pub(crate) number: u64,
    /// A, then B. Without an opening protocol, A is Black.
    pub(crate) seats: [usize; 2],
    pub(crate) opening: &'a [Point],
}

impl Tournament {
    /// The number of games in all.
    pub fn total_games(&self) -> u64 {
        self.pairings().len() as u64 * u64::from(self.games)
    }

    /// The cores that one game needs. Of its two engines, only one thinks at a time.
    pub fn cores_per_game(&self) -> usize {
        self.players.iter().map(|player| player.threads as usize).max().unwrap_or(1)
    }

    /// The most bytes that the two engines of one game are allowed.
    pub fn memory_per_game(&self) -> u64 {
        let allowed = |player: usize| self.players[player].memory.unwrap_or(USUAL_MEMORY);
        let both = |[a, b]: [usize; 2]| allowed(a).saturating_add(allowed(b));
        self.pairings().into_iter().map(both).max().unwrap_or(0)
    }

    /// Tells this tournament's games from another's. More games, or another concurrency or SPRT,
    /// make no other tournament. What it is made of is part of the games' file format.
    pub fn checksum(&self) -> u32 {
        let mut hasher = crc32fast::Hasher::new();
        let mut add = |text: String| hasher.update(format!("{text}\n").as_bytes());
        let number = |number: Option<u64>| number.unwrap_or(0);
        add(format!("{} {} {}", self.rules, self.rules.size(), self.format == Format::Gauntlet));
        add(format!("{} {}", self.opening, self.adjudication));
        for Player { name, time, nodes, depth, threads, memory, options, .. } in &self.players {
            add(format!(
                "{name} {time} {} {} {threads} {}",
                number(*nodes),
                number(*depth),
                number(*memory)
            ));
            options.iter().for_each(|(key, value)| add(format!("{key} {value}")));
        }
        self.players.iter().for_each(|player| add(player.launch.words().join(" ")));
        self.openings.iter().for_each(|opening| add(narabe_formats::opening::to_moves(opening)));
        hasher.finalize()
    }

    pub(crate) fn empty_board(&self) -> Result<Game, Error> {
        Game::with_opening(self.rules, self.opening)
            .map_err(|cause| Error::BadInput(cause.to_string()))
    }

    pub(crate) fn validate(&self) -> Result<(), Error> {
        let players = &self.players;
        let refuse = |cause: String| Err(Error::BadInput(cause));
        self.empty_board()?;
        if self.opening != Opening::NONE && !self.openings.is_empty() {
            return refuse(format!(
                "the engines open the games by {}, so a file of openings has no use",
                self.opening
            ));
        }
        if !(2..=MAX_PLAYERS).contains(&players.len()) {
            return refuse(format!(
                "a match takes 2 to {MAX_PLAYERS} engines, not {}",
                players.len()
            ));
        }
        if !(1..=MAX_CONCURRENCY).contains(&self.concurrency) || self.games == 0 {
            return refuse(format!(
                "give at least 1 game, and a concurrency from 1 to {MAX_CONCURRENCY}"
            ));
        }
        for (at, opening) in self.openings.iter().enumerate() {
            let mut game = Game::new(self.rules);
            if opening.iter().any(|&point| game.play(point).is_err())
                || game.status() != Status::Ongoing
            {
                return refuse(format!("opening {} is illegal, or already over", at + 1));
            }
            let is_within_a_turn =
                !opening.is_empty() && game.stones_left() != self.rules.turn_stones();
            if is_within_a_turn
                && players.iter().any(|player| player.protocol == Protocol::Connect6)
            {
                return refuse(format!(
                    "opening {} ends within a turn, which the Connect6 protocol cannot say",
                    at + 1
                ));
            }
        }
        if self.sprt.is_some() && players.len() > 2 {
            return refuse("an SPRT compares exactly two engines".into());
        }
        for (at, Player { name, launch, protocol, options, .. }) in players.iter().enumerate() {
            let place = format!("engine {} ({})", at + 1, name.escape_debug());
            let texts = options.iter().flat_map(|(key, value)| [key, value]).chain([name]);
            // A record reads these as no name at all.
            let is_blank = ["", "?", "-"].contains(&name.trim());
            if is_blank || texts.into_iter().any(|text| text.contains(char::is_control)) {
                return refuse(format!("{place}: a name or an option must be one line of text"));
            }
            if players[..at].iter().any(|earlier| earlier.name.trim() == name.trim()) {
                return refuse(format!("{place}: another engine has that name"));
            }
            if let Some(cause) = protocol.why_unsuitable(&self.rules, self.opening) {
                return refuse(format!("{place}: the {protocol} protocol cannot be used: {cause}"));
            }
            launch.find().map_err(|cause| Error::BadInput(format!("{place}: {cause}")))?;
        }
        Ok(())
    }

    /// Every game, round by round, so that a tournament that is stopped early is still fair.
    pub(crate) fn fixtures(&self) -> impl Iterator<Item = Fixture<'_>> {
        let pairings = self.pairings();
        let last = u64::from(self.games).next_multiple_of(2) * pairings.len() as u64;
        (1..=last).filter_map(move |number| self.fixture_among(&pairings, number))
    }

    /// The game of this number, if the schedule has one.
    pub(crate) fn fixture(&self, number: u64) -> Option<Fixture<'_>> {
        self.fixture_among(&self.pairings(), number)
    }

    fn fixture_among(&self, pairings: &[[usize; 2]], number: u64) -> Option<Fixture<'_>> {
        let index = number.checked_sub(1)?;
        let per_round = 2 * pairings.len() as u64;
        let round = index / per_round;
        let is_second = index % 2 == 1;
        let [a, b] = pairings[(index % per_round / 2) as usize];
        let opening = round.checked_rem(self.openings.len() as u64);
        let opening = opening.map_or(&[][..], |at| &self.openings[at as usize]);
        // As under c-gomoku-cli, the first engine is the first to think in the first game.
        let seats = if is_second == opening.len().is_multiple_of(2) { [b, a] } else { [a, b] };
        let is_scheduled = 2 * round + u64::from(is_second) < self.games.into();
        is_scheduled.then_some(Fixture { number, seats, opening })
    }

    fn pairings(&self) -> Vec<[usize; 2]> {
        let count = self.players.len();
        let first_players = if self.format == Format::Gauntlet { 1 } else { count };
        (0..first_players).flat_map(|a| (a + 1..count).map(move |b| [a, b])).collect()
    }
}
