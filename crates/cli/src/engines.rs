//! From what a user says of an engine to a player.

use std::num::NonZeroU64;
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::Args;
use narabe_app::{parse_memory, parse_time};
use narabe_arena::{Launch, Player, Protocol, TimeControl};

use crate::failure::{Failure, Outcome};
use crate::{files, host};

const DEFAULT_CLOCK: TimeControl = TimeControl {
    game: Some(Duration::from_secs(6)),
    per_move: Some(Duration::from_secs(1)),
    increment: Duration::ZERO,
};
/// The protocol's times are milliseconds in 31 bits.
const LONGEST_SPAN: Duration = Duration::from_secs(24 * 24 * 3600);
const KEYS: &str = "name, dir, protocol, tc, nodes, depth, threads, memory and option.KEY";

// What can be set for all engines, or for one.
#[derive(Args, Clone, Default)]
pub(crate) struct Terms {
    /// The clock, in seconds or with units; 0 is no limit [default: 6/1; none with --nodes or --depth]
    #[arg(long, value_name = "GAME/MOVE+INCREMENT", value_parser = parse_clock)]
    tc: Option<TimeControl>,
    /// Nodes for each move
    #[arg(long)]
    nodes: Option<NonZeroU64>,
    /// The depth for each move
    #[arg(long)]
    depth: Option<NonZeroU64>,
    /// Threads for each engine [default: 1]
    #[arg(long)]
    threads: Option<NonZeroU64>,
    /// An engine that uses more, such as 350M, loses the game [default: told 350M, not enforced]
    #[arg(long, value_parser = parse_memory)]
    memory: Option<usize>,
    /// Sent to each engine as INFO KEY VALUE
    #[arg(long = "option", value_name = "KEY=VALUE", value_parser = parse_option)]
    options: Vec<(String, String)>,
}

impl Terms {
    pub(crate) fn or(&self, other: &Terms) -> Terms {
        let inherited =
            other.options.iter().filter(|(key, _)| self.options.iter().all(|(own, _)| own != key));
        Terms {
            tc: self.tc.or(other.tc),
            nodes: self.nodes.or(other.nodes),
            depth: self.depth.or(other.depth),
            threads: self.threads.or(other.threads),
            memory: self.memory.or(other.memory),
            options: inherited.chain(&self.options).cloned().collect(),
        }
    }
}

/// One `--engine`, or one `[[engine]]` of a file.
#[derive(Clone, Default)]
pub(crate) struct Entry {
    /// The program, then its arguments.
    words: Vec<String>,
    name: Option<String>,
    /// The folder to run in, and the one from which that counts.
    dir: PathBuf,
    pub(crate) base: PathBuf,
    protocol: Option<Protocol>,
    terms: Terms,
}

impl Entry {
    /// Reads words as a shell does. Those of the form `key=value` before the program are settings.
    pub(crate) fn parse(text: &str) -> Result<Entry, String> {
        // The path of a program needs no quotes, whatever it holds.
        if Path::new(text).is_file() {
            return Ok(Entry { words: vec![text.into()], ..Entry::default() });
        }
        let text = if cfg!(windows) { text.replace('\\', "/") } else { text.into() };
        let mut words = shlex::split(&text).ok_or("a quote is not closed")?.into_iter().peekable();
        let mut entry = Entry::default();
        while let Some(word) = words.peek()
            && let Some((key, value)) = word.split_once('=').filter(|(key, _)| !key.contains('/'))
        {
            entry.set(key, value)?;
            words.next();
        }
        entry.words = words.collect();
        if entry.words.is_empty() { Err("no program is named".into()) } else { Ok(entry) }
    }

    pub(crate) fn set(&mut self, key: &str, value: &str) -> Result<(), String> {
        let wrong = |cause: &str| format!("{key}={value}: {cause}");
        let count = || value.parse().map(Some).map_err(|_| wrong("give a whole number above 0"));
        match (key, key.strip_prefix("option.")) {
            ("name", _) => self.name = Some(value.into()),
            ("dir", _) => self.dir = value.into(),
            ("protocol", _) => self.protocol = Some(value.parse().map_err(wrong)?),
            ("tc", _) => self.terms.tc = Some(parse_clock(value).map_err(wrong)?),
            ("nodes", _) => self.terms.nodes = count()?,
            ("depth", _) => self.terms.depth = count()?,
            ("threads", _) => self.terms.threads = count()?,
            ("memory", _) => self.terms.memory = Some(parse_memory(value).map_err(wrong)?),
            (_, Some(option)) => {
                self.terms.options.push(parse_option(&format!("{option}={value}")).map_err(wrong)?)
            }
            _ => return Err(format!("unknown setting {key:?}; an engine has {KEYS}")),
        }
        Ok(())
    }

    pub(crate) fn launch(&self) -> Outcome<Launch> {
        Ok(Launch::new(
            &self.words[0],
            &self.words[1..],
            &self.base,
            &self.dir,
            host::own_program()?,
        ))
    }

    /// The program's name, or its script's.
    fn default_name(&self) -> String {
        let is_interpreter = |word: &&String| {
            let stem = Path::new(word).file_stem().unwrap_or_default().to_string_lossy();
            stem.starts_with("python") || ["sh", "bash", "node", "java", "wine"].contains(&&*stem)
        };
        let named = self.words.iter().find(|word| !is_interpreter(word) && !word.starts_with('-'));
        let file =
            Path::new(named.unwrap_or(&self.words[0])).file_name().unwrap_or("engine".as_ref());
        let file = file.to_string_lossy().replace(char::is_control, " ");
        let name = file.strip_prefix("pbrain-").unwrap_or(&file);
        name.strip_suffix(".exe").unwrap_or(name).into()
    }
}

pub(crate) fn players(entries: &[Entry], for_all: &Terms, usual: Protocol) -> Outcome<Vec<Player>> {
    let mut taken: Vec<String> = entries.iter().filter_map(|entry| entry.name.clone()).collect();
    let player = |entry: &Entry| {
        let name = entry.name.clone().unwrap_or_else(|| {
            let plain = entry.default_name();
            let numbered = (2..).map(|number| format!("{plain}-{number}"));
            let free =
                [plain.clone()].into_iter().chain(numbered).find(|name| !taken.contains(name));
            taken.extend(free.clone());
            free.unwrap_or_default()
        });
        let Terms { tc, nodes, depth, threads, memory, options } = entry.terms.or(for_all);
        Ok(Player {
            name,
            launch: entry.launch()?,
            protocol: entry.protocol.unwrap_or(match usual {
                // That protocol could not tell our engine its clock.
                Protocol::Connect6 if entry.default_name() == "narabe" => Protocol::Narabe,
                _ => usual,
            }),
            time: tc.unwrap_or(if nodes.or(depth).is_some() {
                TimeControl::default()
            } else {
                DEFAULT_CLOCK
            }),
            nodes: nodes.map(u64::from),
            depth: depth.map(u64::from),
            threads: threads.map_or(1, u64::from),
            memory: memory.map(|bytes| bytes as u64),
            options,
        })
    };
    entries.iter().map(player).collect()
}

/// The engines that the app and a book may use: those of a file with one on each line, and these.
pub(crate) fn others(file: Option<&Path>, flags: &[Entry]) -> Outcome<Vec<Player>> {
    let mut entries = vec![];
    if let Some(path) = file {
        for (line, number) in files::read_lines(path)?.iter().zip(1..) {
            if !line.trim().is_empty() && !line.trim().starts_with('#') {
                let entry = Entry::parse(line.trim()).map_err(|cause| {
                    Failure::bad_file(path, format_args!("line {number}: {cause}"))
                })?;
                entries.push(Entry { base: path.parent().unwrap_or(path).into(), ..entry });
            }
        }
    }
    entries.extend_from_slice(flags);
    let all = players(&entries, &Terms::default(), Protocol::Gomocup)?;
    match all
        .iter()
        .enumerate()
        .find(|(at, own)| all[..*at].iter().any(|other| other.name == own.name))
    {
        Some((_, twin)) => {
            Err(Failure::bad_input(format_args!("two engines are named {}", twin.name)))
        }
        None => Ok(all),
    }
}

pub(crate) fn parse_span(text: &str) -> Result<Duration, &'static str> {
    Some(parse_time(text.trim())?)
        .filter(|&span| span <= LONGEST_SPAN)
        .ok_or("no time may be over 24 days")
}

fn parse_clock(text: &str) -> Result<TimeControl, &'static str> {
    let (limits, increment) = text.split_once('+').unwrap_or((text, "0"));
    let (game, per_move) = limits.split_once('/').unwrap_or((limits, "0"));
    let [Ok(game), Ok(per_move), Ok(increment)] = [game, per_move, increment].map(parse_span)
    else {
        return Err(
            "write GAME/MOVE+INCREMENT, such as 6/1, 0/100ms or 60+0.5, with no time over 24 days",
        );
    };
    if game.is_zero() && !increment.is_zero() {
        return Err("an increment needs a time for the game");
    }
    let limit = |time: Duration| Some(time).filter(|time| !time.is_zero());
    Ok(TimeControl { game: limit(game), per_move: limit(per_move), increment })
}

fn parse_option(text: &str) -> Result<(String, String), &'static str> {
    let option = text.split_once('=').filter(|(key, _)| key.split_whitespace().eq([*key]));
    option
        .map(|(key, value)| (key.into(), value.into()))
        .ok_or("write KEY=VALUE, with a key of one word")
}
