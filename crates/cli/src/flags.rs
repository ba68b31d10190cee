//! The flags that several commands share.

use std::fs::File;
use std::net::{IpAddr, Ipv4Addr};
use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, value_parser};
use narabe_app::{Analyst, Budget, EngineOptions, parse_memory, parse_time};
use narabe_engine::{Engine, Evaluation, OtherGame, Simd};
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
        let rules = self.rules.rules()?;
        let opening = self.opening.unwrap_or_default();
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
    pub(crate) fn budget(&self) -> Budget {
        Budget { time: self.time, nodes: self.nodes, depth: self.depth }
    }
}

#[derive(Args)]
pub(crate) struct EngineFlags {
    /// Threads to search with
    #[arg(long, default_value = "1", value_parser = parse_threads)]
    pub(crate) threads: usize,
    /// The most memory to use, such as 512M or 2G [default: a hash table of up to 256M, and up to 640M for the solvers of a review]
    #[arg(long, value_parser = parse_memory)]
    memory: Option<usize>,
    #[command(flatten)]
    pub(crate) weights: WeightsFlag,
    /// avx512, avx2, neon or portable [default: the fastest here]
    #[arg(long, value_parser = parse_simd)]
    simd: Option<Simd>,
}

impl EngineFlags {
    pub(crate) fn simd(&self) -> Simd {
        self.simd.unwrap_or_else(Simd::best)
    }

    pub(crate) fn analyst(&self) -> Outcome<Analyst> {
        Analyst::new(self.options()?).map_err(bad_memory)
    }

    /// A review needs more memory, and the first refusal must name all of it.
    pub(crate) fn reviewer(&self) -> Outcome<Analyst> {
        let options = self.options()?;
        options.spare_for_review().map_err(bad_memory)?;
        Analyst::new(options).map_err(bad_memory)
    }

    fn options(&self) -> Outcome<EngineOptions> {
        if self.memory.is_some() {
            narabe_engine::allocator::return_freed_tables();
        }
        Ok(EngineOptions {
            threads: self.threads,
            memory: self.memory,
            evaluation: self.weights.evaluation()?,
            simd: self.simd(),
            remembers: false,
        })
    }
}

fn bad_memory(cause: impl std::fmt::Display) -> Failure {
    Failure::bad_input(format_args!("--memory: {cause}"))
}

pub(crate) fn bad_weights(cause: OtherGame) -> Failure {
    Failure::bad_input(format_args!("--weights: {cause}"))
}

pub(crate) fn parse_threads(text: &str) -> Result<usize, String> {
    let threads = text.parse().ok().filter(|count| (1..=Engine::MAX_THREADS).contains(count));
    threads.ok_or(format!("give a number from 1 to {}", Engine::MAX_THREADS))
}

fn parse_simd(name: &str) -> Result<Simd, String> {
    let available = Simd::available();
    available.iter().copied().find(|simd| simd.to_string().eq_ignore_ascii_case(name)).ok_or_else(
        || {
            let names: Vec<String> = available.iter().map(Simd::to_string).collect();
            format!("this processor has {}", names.join(", "))
        },
    )
}

pub(crate) fn parse_host(text: &str) -> Result<IpAddr, &'static str> {
    match text {
        "localhost" => Ok(Ipv4Addr::LOCALHOST.into()),
        _ => text
            .parse()
            .map_err(|_| "give an address of this machine, such as 127.0.0.1, or 0.0.0.0 for all"),
    }
}
