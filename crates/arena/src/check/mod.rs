//! Tries one engine against the protocol, to tell its author what it gets wrong.

mod probes;

use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use narabe_files::Plan;
use narabe_protocol::{Dialect, Info, Pair, Reply, Request};
use narabe_rules::{Game, Point, RuleSet, Size};

use crate::{Error, Launch, Protocol};
use narabe_players::Log;
use narabe_players::{Answer, Engine, USUAL_MEMORY, request};
use narabe_players::{Fault, quoted};

/// How long an engine may take over what needs no thought.
const REPLY_TIMEOUT: Duration = Duration::from_secs(3);

/// How an engine did at one point of the protocol.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grade {
    /// As the protocol says.
    Pass,
    /// It lacks something optional, or does what some managers mind.
    Warning,
    /// It would lose games by this.
    Failure,
}

/// One point of the protocol, tried.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Finding {
    /// What was tried.
    pub check: &'static str,
    /// How it went.
    pub grade: Grade,
    /// What went wrong, if anything.
    pub detail: String,
}

/// Tries each point in a new process, and shows each finding as it is made.
pub fn check(
    launch: &Launch,
    log: Option<&Path>,
    plan: &mut Plan,
    stop: &AtomicBool,
    mut show: impl FnMut(Finding),
) -> Result<(), Error> {
    launch.find().map_err(|cause| Error::BadInput(cause.to_string()))?;
    let log = log.map(|path| Log::open(plan, path)).transpose()?.unwrap_or_default();
    // Gomocup asks for 20×20, but an engine for standard or renju need only have 15×15.
    let mut size = RuleSet::STANDARD.size();
    let large = Size::new(20, 20).expect("a legal size");
    if Subject::new(launch, &log, stop, size).and_then(|mut subject| subject.start(0)).is_err() {
        size = large;
    }
    for (at, &(check, worst, probe)) in probes::ALL.iter().enumerate() {
        log.write('#', check);
        let outcome = Subject::new(launch, &log, stop, size).and_then(probe);
        if stop.load(Relaxed) {
            break;
        }
        let (grade, detail) = outcome
            .map_or_else(|Complaint(detail)| (worst, detail), |()| (Grade::Pass, String::new()));
        show(Finding { check, grade, detail });
        // If it cannot even start, every other finding would only say so again.
        if at == 0 && grade != Grade::Pass {
            return Ok(log.status()?);
        }
    }
    if !stop.load(Relaxed) {
        show(check_name(launch));
    }
    Ok(log.status()?)
}

/// Any word counts, since a Windows program may be run by `wine`. Ours is `pbrain-narabe` too.
fn check_name(launch: &Launch) -> Finding {
    let check = "the program's name starts with pbrain-";
    let is_prefixed = |word: &str| {
        let name = Path::new(word).file_name().unwrap_or_default();
        name.to_string_lossy().to_ascii_lowercase().starts_with("pbrain-")
    };
    if launch.own.is_some() || launch.words().into_iter().any(is_prefixed) {
        return Finding { check, grade: Grade::Pass, detail: String::new() };
    }
    let detail = "Piskvork speaks this protocol only to a file of such a name".into();
    Finding { check, grade: Grade::Warning, detail }
}

/// What an engine did wrong.
struct Complaint(String);

impl From<Fault> for Complaint {
    fn from(fault: Fault) -> Complaint {
        Complaint(match fault {
            Fault::Forfeit(_, what) | Fault::CannotRun(what) => format!("it {what}"),
            Fault::Interrupted => "interrupted".into(),
        })
    }
}

type Outcome<T = ()> = Result<T, Complaint>;

fn require(holds: bool, complaint: impl FnOnce() -> String) -> Outcome {
    if holds { Ok(()) } else { Err(Complaint(complaint())) }
}

fn empty_board(rules: RuleSet, size: Size) -> Game {
    Game::new(rules.with_size(size).expect("the probes' boards are large"))
}

/// The engine under test, and the game that it has been sent.
struct Subject<'a> {
    engine: Engine<'a>,
    game: Game,
    line_end: &'static str,
    time_left: Option<Duration>,
}

impl<'a> Subject<'a> {
    fn new(launch: &Launch, log: &Log, stop: &'a AtomicBool, size: Size) -> Outcome<Subject<'a>> {
        let game = empty_board(RuleSet::FREESTYLE, size);
        Ok(Subject {
            engine: Engine::launch(launch, Protocol::Gomocup, log.clone(), stop)?,
            game,
            line_end: "\n",
            time_left: None,
        })
    }

    fn size(&self) -> Size {
        self.game.rules().size()
    }

    /// Starts a game with so many milliseconds a move. Returns a stray line before `OK`.
    fn start(&mut self, millis: u64) -> Outcome<Option<String>> {
        self.tell(&format!("INFO {}", Info::MaxMemory(Some(USUAL_MEMORY))))?;
        let banner = self.engine.start(&Request::Start(self.size()), 3 * REPLY_TIMEOUT)?;
        self.game = Game::new(*self.game.rules());
        self.tell(&format!("INFO timeout_turn {millis}\nINFO timeout_match 0"))?;
        Ok(banner)
    }

    fn tell(&mut self, lines: &str) -> Outcome {
        self.engine.pause();
        let text = format!("{lines}\n").replace('\n', self.line_end);
        Ok(self.engine.process.send(&text, Instant::now() + REPLY_TIMEOUT)?)
    }

    /// The next line that is no message.
    fn ask(&mut self, lines: &str) -> Outcome<String> {
        self.tell(lines)?;
        let deadline = Instant::now() + REPLY_TIMEOUT;
        while let Some(line) = self.engine.process.read_line(deadline)? {
            if !matches!(Reply::parse(&line), Some(Reply::Message(_))) {
                return Ok(line);
            }
        }
        let last = lines.lines().last().unwrap_or_default();
        Err(Complaint(format!(
            "it did not answer {last} within {} s; is its output flushed?",
            REPLY_TIMEOUT.as_secs()
        )))
    }

    fn expect(&mut self, lines: &str, word: &str) -> Outcome {
        let answer = self.ask(lines)?;
        require(answer.trim_start().starts_with(word), || {
            format!("it answered {lines} with {}, not {word}", quoted(&answer))
        })
    }

    /// Asks for a move, which must be on an empty point, and plays it.
    fn take_turn(&mut self, is_first: bool) -> Outcome<(Point, Answer<Pair>)> {
        let request =
            format!("INFO {}\n{}\n", Info::TimeLeft(self.time_left), request(&self.game, is_first))
                .replace('\n', self.line_end);
        let answer = self.engine.ask_for_pair(&request, REPLY_TIMEOUT)?;
        let point = Dialect::Gomocup.point(answer.content, self.size());
        let point = point.map_err(|cause| Complaint(format!("it played {cause}")))?;
        self.game
            .play(point)
            .map_err(|cause| Complaint(format!("it played {}: {cause}", answer.content)))?;
        Ok((point, answer))
    }

    /// Sends these moves with `BOARD`, and returns the reply.
    fn reply_to(&mut self, moves: &str) -> Outcome<(Point, Answer<Pair>)> {
        self.game =
            Game::parse(*self.game.rules(), moves).expect("the probes' positions are legal");
        self.take_turn(true)
    }

    /// Plays the first empty point from the top left, and gets the reply to `TURN`.
    fn exchange(&mut self) -> Outcome {
        let empty = self
            .game
            .board()
            .empty_points()
            .min_by_key(|point| (usize::MAX - point.row(), point.column()));
        empty.and_then(|point| self.game.play(point).ok()).expect("the probes' games are short");
        self.take_turn(false).map(drop)
    }
}
