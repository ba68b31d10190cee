//! The manager's end of the Gomocup protocol.

use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use narabe_protocol::{Eval, Info, Pair, Reply, Request, rule_number};
use narabe_rules::{RuleSet, Size};

use crate::log::Log;
use crate::process::{Fault, Process, quoted};
use crate::{Launch, Player, Reason};

/// What an engine is told when it has no memory limit: Gomocup's allowance. Told "no limit", some
/// take all that there is.
pub(crate) const USUAL_MEMORY: u64 = 350 << 20;
const TIME_TO_END: Duration = Duration::from_millis(500);
/// An engine that thinks on a thread of its own may drop a request that comes right after its move,
/// as Rapfi does. So it is left alone for a moment; but in all for no longer than a tenth of what
/// its long thoughts took, so that instant engines are not slowed.
const REST: Duration = Duration::from_millis(3);
const LONG_THOUGHT: Duration = Duration::from_millis(10);
/// So many unknown lines may follow a message: some engines' messages hold stray line breaks.
const MESSAGE_SPILL: u32 = 2;

pub(crate) struct Engine<'a> {
    pub(crate) process: Process<'a>,
    moved_at: Instant,
    rest_earned: Duration,
}

/// An engine's move.
pub(crate) struct Answer {
    pub(crate) pair: Pair,
    pub(crate) time: Duration,
    pub(crate) eval: Option<Eval>,
}

impl<'a> Engine<'a> {
    pub(crate) fn launch(
        launch: &Launch,
        log: Log,
        stop: &'a AtomicBool,
    ) -> Result<Engine<'a>, Fault> {
        let process = Process::start(launch, log, stop);
        let refused = |cause| Fault::CannotRun(format!("cannot be run: {cause}"));
        Ok(Engine {
            process: process.map_err(refused)?,
            moved_at: Instant::now(),
            rest_earned: Duration::ZERO,
        })
    }

    /// Sends `START`, and returns the first other line before `OK`, such as a banner.
    pub(crate) fn start(&mut self, size: Size, within: Duration) -> Result<Option<String>, Fault> {
        let (request, deadline) = (Request::Start(size), Instant::now() + within);
        self.process.send(&format!("{request}\n"), deadline)?;
        let (mut banner, refusal) = (None, |what| Err(Fault::Forfeit(Reason::NoStart, what)));
        while let Some(line) = self.process.read_line(deadline)? {
            match Reply::parse(&line) {
                Some(Reply::Ok) => return Ok(banner),
                Some(Reply::Error(_) | Reply::Unknown(_)) => {
                    return refusal(format!("answered {request} with {}", quoted(&line)));
                }
                Some(Reply::Message(_)) => {}
                _ => banner = banner.or(Some(line)),
            }
        }
        let instead =
            banner.map(|line| format!(", but printed {}", quoted(&line))).unwrap_or_default();
        refusal(format!("did not answer {request} with OK in {} ms{instead}", within.as_millis()))
    }

    /// Starts a game, and tells the engine its terms.
    pub(crate) fn start_game(
        &mut self,
        player: &Player,
        rules: &RuleSet,
        within: Duration,
    ) -> Result<(), Fault> {
        self.process.memory_limit = player.memory;
        let resources = [
            Info::MaxMemory(player.memory.or(Some(USUAL_MEMORY))),
            Info::ThreadNum(player.threads),
        ];
        // Told these before `START`, the engine has made its tables by the time it says `OK`.
        let early: String = resources.iter().map(|info| format!("INFO {info}\n")).collect();
        self.rest();
        self.process.send(&early, Instant::now() + within)?;
        self.start(rules.size(), within)?;
        let increment = Some(player.time.increment).filter(|time| !time.is_zero());
        let infos = [
            rule_number(rules).map(Info::Rule),
            Some(Info::TimeoutTurn(player.time.turn())),
            Some(Info::TimeoutMatch(player.time.game)),
            increment.map(Info::TimeIncrement),
            player.depth.map(|depth| Info::MaxDepth(Some(depth))),
            player.nodes.map(|nodes| Info::MaxNode(Some(nodes))),
        ];
        let infos = infos.into_iter().flatten().map(|info| format!("INFO {info}\n"));
        let options = player.options.iter().map(|(key, value)| format!("INFO {key} {value}\n"));
        self.process.send(&infos.chain(options).collect::<String>(), Instant::now() + within)
    }

    /// Sends a request for a move, and waits for the move.
    pub(crate) fn ask(&mut self, request: &str, allowance: Duration) -> Result<Answer, Fault> {
        self.rest();
        let asked = Instant::now();
        let (deadline, mut eval, mut spill, mut suspect) = (asked + allowance, None, 0, None);
        self.process.send(request, deadline)?;
        while let Some(line) = self.process.read_line(deadline)? {
            match Reply::parse(&line) {
                Some(Reply::Moves(pairs)) => {
                    let time = asked.elapsed();
                    if time > allowance {
                        return Err(too_late(allowance));
                    } else if time >= LONG_THOUGHT {
                        self.rest_earned += time / 10;
                    }
                    self.moved_at = asked + time;
                    return Ok(Answer { pair: pairs[0], time, eval });
                }
                Some(Reply::Suggest(pair)) => {
                    self.process.send(&format!("{}\n", Request::Play(pair)), deadline)?
                }
                Some(Reply::Message(text)) => {
                    (eval, spill) = (Eval::find(&text).or(eval), MESSAGE_SPILL)
                }
                // Old engines answer an `INFO` with one of these.
                Some(Reply::Ok | Reply::Unknown(_)) => {}
                // Or with this, so the move may still come.
                Some(Reply::Error(_)) => suspect = Some(line),
                _ if spill > 0 => {
                    (eval, spill) = (Eval::find(&line).or(eval), spill - 1);
                    suspect = Some(line);
                }
                _ => return Err(bad_output(&line)),
            }
        }
        Err(suspect.map_or_else(|| too_late(allowance), |line| bad_output(&line)))
    }

    /// Sends `END`, and says whether the engine went by itself. Either way it is gone.
    pub(crate) fn end(mut self) -> bool {
        let _ = self.process.send("END\n", Instant::now() + TIME_TO_END);
        self.process.ends_within(TIME_TO_END)
    }

    pub(crate) fn rest(&mut self) {
        let rest = REST.saturating_sub(self.moved_at.elapsed()).min(self.rest_earned);
        self.rest_earned -= rest;
        std::thread::sleep(rest);
    }
}

fn too_late(allowance: Duration) -> Fault {
    Fault::Forfeit(Reason::Time, format!("gave no move within {} ms", allowance.as_millis()))
}

fn bad_output(line: &str) -> Fault {
    Fault::Forfeit(Reason::BadOutput, format!("printed {} in place of a move", quoted(line)))
}
