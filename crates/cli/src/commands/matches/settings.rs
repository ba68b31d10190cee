//! A tournament's settings, as flags. A TOML file has the same ones.

use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::{Args, value_parser};
use narabe_arena::statistics::Sprt;
use narabe_arena::{Adjudication, Format, Protocol, ScoreThreshold, Tournament};
use narabe_rules::{Opening, Point, RuleSet, Size};

use crate::engines::{self, Entry, Terms, parse_span};
use crate::failure::{Failure, Outcome};
use crate::{files, flags};

const DEFAULT_GAMES: u32 = 100;
const MOST_SPRT_GAMES: u32 = 100_000;
const DEFAULT_MARGIN: Duration = Duration::from_millis(250);
const DEFAULT_START_TIME: Duration = Duration::from_secs(10);
const DEFAULT_ERROR_RATE: f64 = 0.05;

#[derive(Args)]
pub(super) struct Settings {
    /// An engine's command line; `narabe` is our own. It may begin with settings of its own:
    /// name=, dir=, protocol=, tc=, nodes=, depth=, threads=, memory=, option.KEY=
    #[arg(long = "engine", value_name = "CMD", value_parser = Entry::parse)]
    pub(super) engines: Vec<Entry>,
    /// Games between each two engines that meet [default: 100; with --sprt, 100000]
    #[arg(long, value_parser = value_parser!(u32).range(1..))]
    games: Option<u32>,
    /// The first engine meets each other one, not everyone everyone
    #[arg(long)]
    gauntlet: bool,
    /// The rule set; `narabe rules` lists them [default: standard]
    #[arg(long)]
    rules: Option<RuleSet>,
    /// The board: N or WxH, up to 26 [default: the rule set's]
    #[arg(long)]
    size: Option<Size>,
    /// The protocol by which the engines open each game, such as swap2 [default: none]
    #[arg(long, value_name = "NAME")]
    opening: Option<Opening>,
    /// One opening a line, as moves or as Gomocup offsets [default: the empty board]
    #[arg(long, value_name = "FILE")]
    pub(super) openings: Option<PathBuf>,
    /// Shuffle the openings with this seed [default: the file's order]
    #[arg(long)]
    seed: Option<u64>,
    #[command(flatten)]
    terms: Terms,
    /// How far an engine may overrun its clock [default: 250ms]
    #[arg(long, value_name = "TIME", value_parser = parse_span)]
    margin: Option<Duration>,
    /// How long an engine has to answer START [default: 10s]
    #[arg(long, value_name = "TIME", value_parser = parse_span)]
    start_time: Option<Duration>,
    /// Games at once [default: 1]
    #[arg(long, value_name = "N")]
    concurrency: Option<usize>,
    /// Stop once a test can tell whether the first engine's Elo is ELO0 or ELO1
    #[arg(long, value_name = "ELO0,ELO1", allow_hyphen_values = true, value_parser = parse_hypotheses)]
    sprt: Option<[f64; 2]>,
    /// The test's chance of choosing ELO1 wrongly [default: 0.05]
    #[arg(long)]
    alpha: Option<f64>,
    /// Its chance of choosing ELO0 wrongly [default: 0.05]
    #[arg(long)]
    beta: Option<f64>,
    /// A win, when both engines have reported at least SCORE for MOVES moves each, AFTER so many stones
    #[arg(long, value_name = "SCORE,MOVES[,AFTER]", value_parser = parse_agreement)]
    adjudicate_win: Option<ScoreThreshold>,
    /// A draw, when both have reported at most SCORE in the same way
    #[arg(long, value_name = "SCORE,MOVES[,AFTER]", value_parser = parse_agreement)]
    adjudicate_draw: Option<ScoreThreshold>,
    /// A draw, when so many stones have been played
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..))]
    max_moves: Option<u16>,
    /// The SGF file that every game is saved in as it ends [default: match-….sgf]
    #[arg(short, long, visible_alias = "sgf", value_name = "FILE")]
    pub(super) output: Option<PathBuf>,
    /// Add every line to and from the engines, with its time, to this file
    #[arg(long, value_name = "FILE")]
    pub(super) log: Option<PathBuf>,
    /// Write one web page with the table, the Elo over time and the games
    #[arg(long, value_name = "FILE.html")]
    pub(super) report: Option<PathBuf>,
}

impl Settings {
    /// These settings, and the others wherever these say nothing.
    pub(super) fn or(self, other: Settings) -> Settings {
        Settings {
            engines: if self.engines.is_empty() { other.engines } else { self.engines },
            games: self.games.or(other.games),
            gauntlet: self.gauntlet || other.gauntlet,
            rules: self.rules.or(other.rules),
            size: self.size.or(other.size),
            opening: self.opening.or(other.opening),
            openings: self.openings.or(other.openings),
            seed: self.seed.or(other.seed),
            terms: self.terms.or(&other.terms),
            margin: self.margin.or(other.margin),
            start_time: self.start_time.or(other.start_time),
            concurrency: self.concurrency.or(other.concurrency),
            sprt: self.sprt.or(other.sprt),
            alpha: self.alpha.or(other.alpha),
            beta: self.beta.or(other.beta),
            adjudicate_win: self.adjudicate_win.or(other.adjudicate_win),
            adjudicate_draw: self.adjudicate_draw.or(other.adjudicate_draw),
            max_moves: self.max_moves.or(other.max_moves),
            output: self.output.or(other.output),
            log: self.log.or(other.log),
            report: self.report.or(other.report),
        }
    }

    pub(super) fn tournament(&self) -> Outcome<Tournament> {
        let rules = flags::sized(self.rules.unwrap_or(RuleSet::STANDARD), self.size)?;
        let opening = self.opening.unwrap_or_default();
        let mut openings =
            self.openings.as_deref().map_or(Ok(vec![]), |path| read_openings(path, rules))?;
        if let Some(seed) = self.seed {
            fastrand::Rng::with_seed(seed).shuffle(&mut openings);
        }
        let [alpha, beta] = [self.alpha, self.beta].map(|rate| rate.unwrap_or(DEFAULT_ERROR_RATE));
        let sprt = self.sprt.map(|[elo0, elo1]| Sprt::new(elo0, elo1, alpha, beta)).transpose();
        let sprt = sprt.map_err(|cause| Failure::bad_input(format_args!("--sprt: {cause}")))?;
        Ok(Tournament {
            rules,
            opening,
            players: engines::players(
                &self.engines,
                &self.terms,
                Protocol::usual(&rules, opening),
            )?,
            format: if self.gauntlet { Format::Gauntlet } else { Format::RoundRobin },
            games: self.games.unwrap_or(if sprt.is_some() {
                MOST_SPRT_GAMES
            } else {
                DEFAULT_GAMES
            }),
            openings,
            margin: self.margin.unwrap_or(DEFAULT_MARGIN),
            start_time: self.start_time.unwrap_or(DEFAULT_START_TIME),
            adjudication: Adjudication {
                win: self.adjudicate_win,
                draw: self.adjudicate_draw,
                max_stones: self.max_moves.map(usize::from),
            },
            sprt,
            concurrency: self.concurrency.unwrap_or(1),
        })
    }
}

fn read_openings(path: &Path, rules: RuleSet) -> Outcome<Vec<Vec<Point>>> {
    let mut openings = vec![];
    for (at, line) in files::read_lines(path)?.iter().enumerate() {
        let opening = narabe_formats::opening::parse(line, rules);
        openings.extend(
            opening.map_err(|cause| {
                Failure::bad_file(path, format_args!("line {}: {cause}", at + 1))
            })?,
        );
    }
    if openings.is_empty() {
        Err(Failure::bad_file(path, "the file holds no opening"))
    } else {
        Ok(openings)
    }
}

fn numbers<T: std::str::FromStr>(text: &str) -> Option<Vec<T>> {
    text.split(',').map(|word| word.trim().parse().ok()).collect()
}

fn parse_hypotheses(text: &str) -> Result<[f64; 2], &'static str> {
    numbers(text).and_then(|elo| elo.try_into().ok()).ok_or("give two numbers, such as 0,20")
}

fn parse_agreement(text: &str) -> Result<ScoreThreshold, &'static str> {
    let (score, moves, after) = match numbers::<u32>(text).as_deref() {
        Some(&[score, moves]) if moves > 0 => (score, moves, 0),
        Some(&[score, moves, after]) if moves > 0 => (score, moves, after),
        _ => {
            return Err(
                "give a score and a number of moves, such as 600,3; then perhaps a number of stones",
            );
        }
    };
    Ok(ScoreThreshold { score, moves: moves as usize, after: after as usize })
}
