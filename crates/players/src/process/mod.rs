//! An engine's process: lines in and out, within limits of time, output and memory. Nothing here
//! waits without a deadline, or holds more than one line.

mod group;
mod launch;
mod memory;
#[cfg(unix)]
mod polled;
#[cfg(any(not(unix), test))]
mod threaded;

use std::io::{self, BufRead, BufReader, Read};
use std::process::ChildStderr;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, OnceLock};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use crate::log::Log;
use group::ProcessGroup;
pub use launch::{Launch, OwnProgram};
#[cfg(unix)]
use polled::Pipes;
#[cfg(not(unix))]
use threaded::Pipes;

const MAX_LINE_BYTES: usize = 64 << 10;
/// The most output in answer to one request, and the most standard error that is logged.
const MAX_OUTPUT_BYTES: usize = 4 << 20;
/// While an engine thinks, its memory and the stop flag are looked at this often.
const POLL_INTERVAL: Duration = Duration::from_millis(50);

/// What an engine has done wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Offence {
    /// An action that the referee refuses.
    IllegalMove,
    /// No move in time.
    Time,
    /// The process ended.
    Crash,
    /// No `OK` to `START`.
    NoStart,
    /// A line that the protocol does not have, or `ERROR` in place of a move.
    BadOutput,
    /// Too much output.
    Flood,
    /// Too much memory.
    Memory,
}

/// Why an engine gave no answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fault {
    /// Its own fault; the text says what it did.
    Forfeit(Offence, String),
    /// The system would not start it, which is no fault of its play.
    CannotRun(String),
    /// The caller has stopped waiting.
    Interrupted,
}

/// It ends, with all its children, when this is dropped.
pub struct Process<'a> {
    group: ProcessGroup,
    pipes: Pipes,
    log: Log,
    stop: &'a AtomicBool,
    /// Output, of which the part from `unread` on is not yet returned.
    output: Vec<u8>,
    unread: usize,
    bytes_since_request: usize,
    seen: Arc<SeenLines>,
    error_reader: JoinHandle<()>,
    /// The bytes that it and its children may hold.
    pub memory_limit: Option<u64>,
    memory_checked: Instant,
}

/// The lines that best tell why an engine has ended.
#[derive(Default)]
struct SeenLines {
    /// On either stream.
    first: OnceLock<String>,
    last_error: Mutex<Option<String>>,
}

impl<'a> Process<'a> {
    pub(crate) fn start(
        launch: &Launch,
        log: Log,
        stop: &'a AtomicBool,
    ) -> io::Result<Process<'a>> {
        let (group, input, output, errors) = ProcessGroup::start(launch.command()?)?;
        let seen = Arc::<SeenLines>::default();
        let error_reader = std::thread::Builder::new().spawn({
            let seen = Arc::clone(&seen);
            let log = log.clone();
            move || read_errors(errors, &seen, &log)
        })?;
        Ok(Process {
            group,
            pipes: Pipes::new(input, output)?,
            log,
            stop,
            output: vec![],
            unread: 0,
            bytes_since_request: 0,
            seen,
            error_reader,
            memory_limit: None,
            memory_checked: Instant::now(),
        })
    }

    /// Sends whole lines.
    pub fn send(&mut self, text: &str, deadline: Instant) -> Result<(), Fault> {
        self.log.write('<', text);
        self.bytes_since_request = 0;
        let mut rest = text.as_bytes();
        while !rest.is_empty() {
            match self.pipes.write(rest, poll_timeout(deadline)) {
                Ok(Some(written)) => rest = &rest[written..],
                Ok(None) if Instant::now() < deadline => self.check_limits()?,
                Ok(None) => {
                    return Err(Fault::Forfeit(Offence::Time, "stopped reading its input".into()));
                }
                Err(_) => return Err(self.crash()),
            }
        }
        Ok(())
    }

    /// The next line that is not blank; none if the deadline comes first.
    pub fn read_line(&mut self, deadline: Instant) -> Result<Option<String>, Fault> {
        loop {
            while let Some(length) =
                self.output[self.unread..].iter().position(|byte| b"\r\n".contains(byte))
            {
                let line = String::from_utf8_lossy(&self.output[self.unread..][..length]);
                self.unread += length + 1;
                if !line.trim().is_empty() {
                    self.log.write('>', &line);
                    self.seen.first.get_or_init(|| line.to_string());
                    return Ok(Some(line.into_owned()));
                }
            }
            self.output.drain(..std::mem::take(&mut self.unread));
            let flood = |what| Err(Fault::Forfeit(Offence::Flood, what));
            if self.output.len() > MAX_LINE_BYTES {
                return flood(format!("printed a line of over {} KiB", MAX_LINE_BYTES >> 10));
            } else if self.bytes_since_request > MAX_OUTPUT_BYTES {
                return flood(format!(
                    "printed over {} MiB with no answer",
                    MAX_OUTPUT_BYTES >> 20
                ));
            }
            let held = self.output.len();
            let is_late = Instant::now() >= deadline;
            match self.pipes.read(&mut self.output, poll_timeout(deadline)) {
                Ok(()) => self.bytes_since_request += self.output.len() - held,
                Err(_) => return Err(self.crash()),
            }
            // A child of the engine's may hold the pipe open after the engine has gone.
            if self.output.len() == held && self.group.exit_status().is_some() {
                return Err(self.crash());
            } else if is_late {
                return Ok(None);
            }
            self.check_limits()?;
        }
    }

    /// Fails if it holds more than its limit.
    pub fn check_memory(&mut self) -> Result<(), Fault> {
        self.memory_checked = Instant::now();
        let Some(limit) = self.memory_limit else { return Ok(()) };
        let used = memory::used(self.group.id());
        let mebibytes = |bytes: u64| bytes as f64 / f64::from(1 << 20);
        if used <= limit {
            return Ok(());
        }
        let what =
            format!("used {:.1} MiB, over its limit of {:.1}", mebibytes(used), mebibytes(limit));
        Err(Fault::Forfeit(Offence::Memory, what))
    }

    /// Whether the process ends by itself within this time.
    pub fn ends_within(&mut self, time: Duration) -> bool {
        let deadline = Instant::now() + time;
        let mut pause = Duration::from_micros(100);
        while self.group.exit_status().is_none() && Instant::now() < deadline {
            std::thread::sleep(pause);
            pause = POLL_INTERVAL.min(2 * pause);
        }
        self.group.exit_status().is_some()
    }

    /// On its standard error.
    pub fn last_error_line(&self) -> Option<String> {
        self.seen.last_error.lock().ok()?.clone()
    }

    /// The first line that it printed, which may still be unread.
    pub fn first_line(&mut self) -> Option<String> {
        let _ = self.read_line(Instant::now());
        self.seen.first.get().cloned()
    }

    fn check_limits(&mut self) -> Result<(), Fault> {
        if self.stop.load(Relaxed) {
            Err(Fault::Interrupted)
        } else if self.memory_checked.elapsed() >= POLL_INTERVAL {
            self.check_memory()
        } else {
            Ok(())
        }
    }

    fn crash(&mut self) -> Fault {
        self.ends_within(4 * POLL_INTERVAL);
        // Its last line of standard error may still be in the pipe, which a child of its may hold open.
        let deadline = Instant::now() + 4 * POLL_INTERVAL;
        while !self.error_reader.is_finished() && Instant::now() < deadline {
            std::thread::sleep(Duration::from_millis(1));
        }
        // Where engines share the console, Ctrl-C reaches them too, and that is not their fault.
        if self.stop.load(Relaxed) {
            return Fault::Interrupted;
        }
        let what = self
            .group
            .exit_status()
            .map_or("closed its pipes".into(), |status| format!("ended ({status})"));
        let last_error =
            self.last_error_line().map(|line| format!(" after printing {}", quoted(&line)));
        Fault::Forfeit(Offence::Crash, what + &last_error.unwrap_or_default())
    }
}

/// The start of an engine's line, safe to show.
pub fn quoted(line: &str) -> String {
    let line = line.trim();
    match line.char_indices().nth(100) {
        Some((end, _)) => format!("{:?}…", &line[..end]),
        None => format!("{line:?}"),
    }
}

fn poll_timeout(deadline: Instant) -> Duration {
    POLL_INTERVAL.min(deadline.saturating_duration_since(Instant::now()))
}

/// Standard error is no part of the protocol, but an engine blocks if nobody reads it.
fn read_errors(errors: ChildStderr, seen: &SeenLines, log: &Log) {
    let mut errors = BufReader::new(errors);
    let mut line = vec![];
    let mut total = 0usize;
    while let Ok(length @ 1..) =
        errors.by_ref().take(MAX_LINE_BYTES as u64).read_until(b'\n', &mut line)
    {
        let text = String::from_utf8_lossy(&line);
        total = total.saturating_add(length);
        if total <= MAX_OUTPUT_BYTES {
            log.write('!', &text);
        }
        if !text.trim().is_empty() {
            seen.first.get_or_init(|| text.to_string());
        }
        if let Ok(mut last) = seen.last_error.lock() {
            *last = Some(text.into_owned());
        }
        line.clear();
    }
}
