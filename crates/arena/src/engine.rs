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
const USUAL_MEMORY: u64 = 350 << 20;
const TIME_TO_END: Duration = Duration::from_millis(500);

pub(crate) struct Engine<'a> {
    pub(crate) process: Process<'a>,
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
        let refused = |cause| Fault::Forfeit(Reason::NoStart, format!("could not be run: {cause}"));
        Ok(Engine { process: process.map_err(refused)? })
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
        self.start(rules.size(), within)?;
        let increment = Some(player.time.increment).filter(|time| !time.is_zero());
        let infos = [
            rule_number(rules).map(Info::Rule),
            Some(Info::TimeoutTurn(player.time.turn())),
            Some(Info::TimeoutMatch(player.time.game)),
            increment.map(Info::TimeIncrement),
            player.depth.map(|depth| Info::MaxDepth(Some(depth))),
            player.nodes.map(|nodes| Info::MaxNode(Some(nodes))),
            Some(Info::MaxMemory(player.memory.or(Some(USUAL_MEMORY)))),
            Some(Info::ThreadNum(player.threads)),
        ];
        let infos = infos.into_iter().flatten().map(|info| format!("INFO {info}\n"));
        let options = player.options.iter().map(|(key, value)| format!("INFO {key} {value}\n"));
        self.process.send(&infos.chain(options).collect::<String>(), Instant::now() + within)
    }

    /// Sends a request for a move, and waits for the move.
    pub(crate) fn ask(&mut self, request: &str, allowance: Duration) -> Result<Answer, Fault> {
        let (asked, mut eval) = (Instant::now(), None);
        let deadline = asked + allowance;
        self.process.send(request, deadline)?;
        while let Some(line) = self.process.read_line(deadline)? {
            match Reply::parse(&line) {
                Some(Reply::Moves(pairs)) => match asked.elapsed() {
                    time if time <= allowance => return Ok(Answer { pair: pairs[0], time, eval }),
                    _ => break,
                },
                Some(Reply::Suggest(pair)) => {
                    self.process.send(&format!("{}\n", Request::Play(pair)), deadline)?
                }
                Some(Reply::Message(text)) => eval = Eval::find(&text).or(eval),
                // Old engines answer `INFO` lines, with one or the other.
                Some(Reply::Ok | Reply::Unknown(_)) => {}
                _ => {
                    let what = format!("printed {} in place of a move", quoted(&line));
                    return Err(Fault::Forfeit(Reason::BadOutput, what));
                }
            }
        }
        Err(Fault::Forfeit(
            Reason::Time,
            format!("gave no move within {} ms", allowance.as_millis()),
        ))
    }

    /// Sends `END`, and says whether the engine went by itself. Either way it is gone.
    pub(crate) fn end(mut self) -> bool {
        let _ = self.process.send("END\n", Instant::now() + TIME_TO_END);
        self.process.ends_within(TIME_TO_END)
    }
}
