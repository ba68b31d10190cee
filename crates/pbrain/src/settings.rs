//! What `INFO` has said, and the limits that follow from it.

use std::time::Duration;

use narabe_engine::{Engine, GameClock, Level, Limits, Program, TimeBudget, allocator};
use narabe_protocol::Info;

use crate::manager::Manager;

/// The time for a move when the manager has set no limit at all.
const DEFAULT_TURN: Duration = Duration::from_secs(5);
/// At fixed nodes, the hash table holds the searches of so many moves.
const MOVES_REMEMBERED: u64 = 4;
/// The weaker levels search little, and empty the hash table before each move.
const WEAK_LEVEL_HASH_BYTES: usize = 1 << 20;

#[derive(Default)]
pub(crate) struct Settings {
    pub(crate) manager: Manager,
    pub(crate) rule: i64,
    pub(crate) ponders: bool,
    pub(crate) detail: u64,
    turn: Option<Duration>,
    game: Option<Duration>,
    increment: Duration,
    /// The time left that the manager has reported since the last move, and that we have counted.
    reported_left: Option<Option<Duration>>,
    counted_left: Option<Duration>,
    memory: Option<u64>,
    hash_bytes: Option<u64>,
    depth: Option<u64>,
    /// In the manager's unit.
    max_node: Option<u64>,
    threads: u64,
}

impl Settings {
    pub(crate) fn set(&mut self, info: Info) {
        match info {
            Info::TimeoutTurn(time) => self.turn = Some(time),
            // Managers repeat their settings, which must not wind the clock back.
            Info::TimeoutMatch(time) if time != self.game => {
                (self.game, self.counted_left) = (time, time)
            }
            Info::TimeLeft(time) => self.reported_left = Some(time),
            Info::TimeIncrement(time) => self.increment = time,
            Info::MaxMemory(bytes) => self.memory = bytes,
            Info::HashSize(bytes) => self.hash_bytes = bytes,
            Info::Rule(number) => self.rule = number,
            Info::MaxDepth(depth) => self.depth = depth,
            Info::MaxNode(nodes) => self.max_node = nodes,
            Info::ThreadNum(threads) => self.threads = threads,
            Info::Pondering(ponders) => self.ponders = ponders,
            Info::ShowDetail(detail) => self.detail = detail,
            _ => {}
        }
    }

    pub(crate) fn start_game(&mut self) {
        self.counted_left = self.game;
    }

    pub(crate) fn spend(&mut self, time: Duration) {
        let left = self.left().map(|left| left.saturating_sub(time).saturating_add(self.increment));
        (self.counted_left, self.reported_left) = (left, None);
    }

    /// The limits of a search that gets 1/`parts` of the move's time, which `at_most` caps.
    pub(crate) fn limits(&self, parts: u32, at_most: Option<Duration>) -> Limits {
        let is_unlimited = self.left().is_none() && self.depth.is_none() && self.nodes().is_none();
        let turn = self.turn.or(is_unlimited.then_some(DEFAULT_TURN));
        let per_move = turn.into_iter().chain(at_most).min().map(|time| time / parts);
        let clock = GameClock { per_move, left: self.left(), increment: self.increment };
        Limits {
            depth: self.depth.map(|depth| depth.try_into().unwrap_or(u32::MAX)),
            nodes: self.nodes(),
            time: Some(TimeBudget::for_game(clock)),
            ..Limits::default()
        }
    }

    /// Gives the engine its threads and its hash table, within the memory limit.
    pub(crate) fn apply(
        &self,
        engine: &mut Engine,
        program: Program,
        level: Level,
    ) -> Result<(), String> {
        let size = |number: u64| usize::try_from(number).unwrap_or(usize::MAX);
        let (most_threads, most_hash) = match level {
            Level::FULL => (Engine::MAX_THREADS, usize::MAX),
            _ => (1, WEAK_LEVEL_HASH_BYTES),
        };
        let threads = size(self.threads).clamp(1, most_threads);
        let memory = self.memory.map_or(usize::MAX, size);
        let room = program
            .hash_bytes_within(memory, threads)
            .map_err(|cause| format!("INFO max_memory {memory}: {cause}"))?;
        // The size must not follow the time left: a new size empties the table.
        let turn = self
            .turn
            .into_iter()
            .chain(self.game.map(|game| game / 10))
            .min()
            .unwrap_or(DEFAULT_TURN);
        let nodes = self.nodes().map(|nodes| nodes.saturating_mul(MOVES_REMEMBERED));
        let usual = Limits { time: Some(TimeBudget::exactly(turn)), nodes, ..Limits::default() };
        let useful = usual.useful_hash_bytes(threads);
        engine.set_threads(threads);
        engine.set_hash_bytes(self.hash_bytes.map_or(useful, size).min(room).min(most_hash));
        if self.memory.is_some() {
            allocator::trim_heap();
        }
        Ok(())
    }

    fn nodes(&self) -> Option<u64> {
        self.max_node.map(|count| count.saturating_mul(self.manager.node_unit()))
    }

    fn left(&self) -> Option<Duration> {
        self.reported_left.unwrap_or(self.counted_left)
    }
}
