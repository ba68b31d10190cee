//! The flags that several commands share.

use std::fs::File;
use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, value_parser};
use narabe_engine::{Engine, Evaluation, Limits, Simd, TimeBudget};
use narabe_rules::{Game, Opening, RuleSet, Size};

use crate::failure::{Failure, Outcome};

#[derive(Args, Clone, Copy)]
pub(crate) struct RulesFlags {
    /// The rule set, such as renju, pente, mnk:3,3,3 or freestyle+no33; `narabe rules` lists them
    /// [default: a record's own, or standard]
    #[arg(long)]
    pub(crate) rules: Option<RuleSet>,
    /// The board: N or WxH, up to 26 [default: the rule set's]
    #[arg(long, allow_hyphen_values = true)]
    pub(crate) size: Option<Size>,
}

impl RulesFlags {
    pub(crate) fn rules(&self) -> Outcome<RuleSet> {
        sized(self.rules.unwrap_or(RuleSet::STANDARD), self.size)
    }
}

pub(crate) fn sized(rules: RuleSet, size: Option<Size>) -> Outcome<RuleSet> {
    let sized = rules.with_size(size.unwrap_or(rules.size()));
    sized.map_err(|cause| Failure::bad_input(format_args!("--size: {cause}")))
}

#[derive(Args, Clone, Copy)]
pub(crate) struct GameFlags {
    #[command(flatten)]
    pub(crate) rules: RulesFlags,
    /// The opening protocol, such as swap2 or taraguchi-10; `narabe rules` lists them [default: none]
    #[arg(long, value_name = "NAME")]
    pub(crate) opening: Option<Opening>,
}

impl GameFlags {
    /// The rule set and the opening protocol, if they suit each other.
    pub(crate) fn terms(&self) -> Outcome<(RuleSet, Opening)> {
        let (rules, opening) = (self.rules.rules()?, self.opening.unwrap_or_default());
        Game::with_opening(rules, opening).map_err(Failure::bad_input)?;
        Ok((rules, opening))
    }

    pub(crate) fn game(&self, position: &str) -> Outcome<Game> {
        let (rules, opening) = self.terms()?;
        Game::parse_with_opening(rules, opening, position).map_err(Failure::bad_input)
    }
}

#[derive(Args)]
pub(crate) struct WeightsFlag {
    /// A network's file, or `bootstrap` for the hand-written evaluation [default: built in]
    #[arg(long, value_name = "FILE")]
    weights: Option<PathBuf>,
}

impl WeightsFlag {
    /// The network's file, if one is named.
    pub(crate) fn file(&self) -> Option<PathBuf> {
        self.weights.clone().filter(|name| name.as_os_str() != "bootstrap")
    }

    pub(crate) fn evaluation(&self) -> Outcome<Evaluation> {
        let Some(name) = &self.weights else { return Ok(Evaluation::Shipped) };
        Evaluation::named(name, File::open).map_err(|cause| Failure::bad_file(name, cause))
    }
}

#[derive(Args)]
pub(crate) struct LimitFlags {
    /// Time for each search: 500ms, 10s, 2m or 1h
    #[arg(long, value_parser = parse_time, allow_hyphen_values = true)]
    time: Option<Duration>,
    /// The most nodes for each search
    #[arg(long, value_parser = value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// The greatest depth
    #[arg(long, value_parser = value_parser!(u32).range(1..))]
    depth: Option<u32>,
}

impl LimitFlags {
    pub(crate) fn are_given(&self) -> bool {
        self.time.is_some() || self.nodes.is_some() || self.depth.is_some()
    }

    /// The limits that were given; with none, this time.
    pub(crate) fn limits(&self, default: Duration) -> Limits {
        let time = self.time.or((!self.are_given()).then_some(default));
        let time = time.map(TimeBudget::exactly);
        Limits { time, nodes: self.nodes, depth: self.depth, ..Limits::default() }
    }
}

#[derive(Args)]
pub(crate) struct EngineFlags {
    /// Threads to search with
    #[arg(long, default_value = "1", value_parser = parse_threads)]
    pub(crate) threads: usize,
    /// The most memory to use, such as 512M or 2G [default: what the limits can use, up to 256M]
    #[arg(long, value_parser = parse_memory)]
    memory: Option<usize>,
    #[command(flatten)]
    pub(crate) weights: WeightsFlag,
}

impl EngineFlags {
    pub(crate) fn engine(&self, limits: &Limits, simd: Simd) -> Outcome<Engine> {
        let mut engine = Engine::new(self.weights.evaluation()?, simd);
        engine.set_threads(self.threads);
        engine.set_hash_bytes(match self.memory {
            None => limits.useful_hash_bytes(self.threads),
            Some(memory) => Engine::hash_bytes_within(memory, self.threads)
                .map_err(|cause| Failure::bad_input(format_args!("--memory: {cause}")))?,
        });
        Ok(engine)
    }
}

/// A plain number is seconds.
pub fn parse_time(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    let time = seconds.or_else(|| humantime::parse_duration(&text.to_lowercase()).ok());
    time.ok_or("give a time such as 500ms, 10s, 2m or 1h")
}

/// A plain number is bytes; K, M, G and T are powers of 1,024.
pub fn parse_memory(text: &str) -> Result<usize, &'static str> {
    let text = text.to_lowercase();
    let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    let unit = unit.trim_end_matches('b').trim_end_matches('i');
    let power = ["", "k", "m", "g", "t"].iter().position(|known| *known == unit);
    let number = number.trim().parse::<f64>().ok().filter(|&number| number > 0.0);
    let bytes = number.zip(power).map(|(number, power)| number * 1024f64.powi(power as i32));
    bytes.map(|bytes| bytes as usize).ok_or("give an amount such as 512M or 2G")
}

pub(crate) fn parse_threads(text: &str) -> Result<usize, String> {
    let threads = text.parse().ok().filter(|count| (1..=Engine::MAX_THREADS).contains(count));
    threads.ok_or(format!("give a number from 1 to {}", Engine::MAX_THREADS))
}
