//! The Gomocup protocol.

use std::time::{Duration, Instant};

use narabe_protocol::{Dialect, Eval, Info, Owner, Pair, Reply, Request, rule_number};
use narabe_rules::{Action, Color, Game, Point, Task};
use narabe_session::Clock;

use super::{Answer, Engine, Protocol, too_late};
use crate::process::{Fault, quoted};
use crate::{Offence, Player};

/// What an engine is told when it has no memory limit: Gomocup's allowance. Told "no limit", some
/// take all that there is.
pub const USUAL_MEMORY: u64 = 350 << 20;
/// So many unknown lines may follow a message: some engines' messages hold stray line breaks.
const MAX_STRAY_LINES: u32 = 2;
const MESSAGES_KEPT: usize = 8;

impl Engine<'_> {
    /// Sends a request for a new game, and returns the first other line before `OK`, such as a banner.
    pub fn start(&mut self, request: &Request, within: Duration) -> Result<Option<String>, Fault> {
        let deadline = Instant::now() + within;
        self.process.send(&format!("{request}\n"), deadline)?;
        let mut banner = None;
        let refusal = |what| Err(Fault::Forfeit(Offence::NoStart, what));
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

    pub(super) fn start_with_infos(
        &mut self,
        player: &Player,
        game: &Game,
        within: Duration,
    ) -> Result<(), Fault> {
        let resources = [
            Info::MaxMemory(player.memory.or(Some(USUAL_MEMORY))),
            Info::ThreadNum(player.threads),
        ];
        // Told these before `START`, the engine has made its tables by the time it says `OK`.
        let early: String = resources.iter().map(|info| format!("INFO {info}\n")).collect();
        self.process.send(&early, Instant::now() + within)?;
        match self.protocol {
            Protocol::Narabe => self.start_natively(game, within)?,
            _ => _ = self.start(&Request::Start(game.rules().size()), within)?,
        }
        let increment = Some(player.time.increment).filter(|time| !time.is_zero());
        let infos = [
            rule_number(game.rules()).map(Info::Rule),
            Some(Info::TimeoutTurn(player.move_limit())),
            Some(Info::TimeoutMatch(player.time.game)),
            increment.map(Info::TimeIncrement),
            player.depth.map(|depth| Info::MaxDepth(Some(depth))),
            player.nodes.map(|nodes| Info::MaxNode(Some(nodes))),
        ];
        let infos = infos.into_iter().flatten().map(|info| format!("INFO {info}\n"));
        let options = player.options.iter().map(|(key, value)| format!("INFO {key} {value}\n"));
        self.process.send(&infos.chain(options).collect::<String>(), Instant::now() + within)
    }

    pub(super) fn act_in_gomocup(
        &mut self,
        game: &Game,
        clock: &Clock,
    ) -> Result<Answer<Vec<Action>>, Fault> {
        let request = request(game, !std::mem::replace(&mut self.has_board, true));
        let answer = self.ask_for_pair(&on_the_clock(&request, clock), clock.allowance())?;
        answer.map(|pair| {
            let point = point(pair, game)?;
            game.check(point).map_err(|cause| format!("played {pair} ({point}): {cause}"))?;
            Ok(vec![point.into()])
        })
    }

    pub(super) fn act_in_swap2(
        &mut self,
        game: &Game,
        clock: &Clock,
    ) -> Result<Answer<Vec<Action>>, Fault> {
        let stones =
            stones(game).map(|(pair, owner)| (pair, Some(owner).filter(|_| self.wants_owners)));
        let request = on_the_clock(&Request::Swap2(stones.collect()), clock);
        let answer = self.ask(&request, clock.allowance(), |reply| match reply {
            Reply::Moves(pairs) => Some(pairs),
            Reply::Swap => Some(vec![]),
            _ => None,
        })?;
        // Rapfi reads these lines as it does `BOARD`'s, and says so of each that has no owner.
        if answer.sent_error && !self.wants_owners && !game.moves().is_empty() {
            self.wants_owners = true;
            return self.act_in_swap2(game, clock);
        }
        answer.map(|pairs| {
            let choice = match (game.task(), pairs.len()) {
                (Task::Propose(_), 3) => None,
                (Task::Choose { .. }, 0) => Some(Action::Choose(Color::Black)),
                (Task::Choose { .. }, 1) => Some(Action::Choose(Color::White)),
                (Task::Choose { or_add: 2, .. }, 2) => Some(Action::Add),
                (_, count) => {
                    let sent = game.moves().len();
                    return Err(format!(
                        "answered a SWAP2BOARD of {sent} stones with {count} point(s)"
                    ));
                }
            };
            let stones = pairs.into_iter().map(|pair| point(pair, game).map(Action::from));
            choice.map(Ok).into_iter().chain(stones).collect()
        })
    }

    /// Sends a request for one move, and waits for it.
    pub fn ask_for_pair(
        &mut self,
        request: &str,
        allowance: Duration,
    ) -> Result<Answer<Pair>, Fault> {
        self.ask(request, allowance, |reply| match reply {
            Reply::Moves(pairs) if pairs.len() == 1 => Some(pairs[0]),
            _ => None,
        })
    }

    /// Sends a request, and waits for the reply that `read` accepts.
    pub(super) fn ask<T>(
        &mut self,
        request: &str,
        allowance: Duration,
        read: impl Fn(Reply) -> Option<T>,
    ) -> Result<Answer<T>, Fault> {
        self.pause();
        let asked = Instant::now();
        let deadline = asked + allowance;
        let mut eval = None;
        let mut stray_lines_left = 0;
        let mut unexpected = None;
        let mut sent_error = false;
        let mut messages = vec![];
        self.process.send(request, deadline)?;
        while let Some(line) = self.process.read_line(deadline)? {
            match Reply::parse(&line) {
                Some(Reply::Suggest(pair)) => {
                    self.process.send(&format!("{}\n", Request::Play(pair)), deadline)?
                }
                Some(Reply::Message(text)) => {
                    (eval, stray_lines_left) = (Eval::find(&text).or(eval), MAX_STRAY_LINES);
                    messages.drain(..messages.len().saturating_sub(MESSAGES_KEPT));
                    messages.push(text);
                }
                Some(Reply::Ok) => {}
                // Old engines answer an `INFO` with one of these, so the move may still come.
                Some(Reply::Unknown(_)) => unexpected = Some(line),
                Some(Reply::Error(_)) => (unexpected, sent_error) = (Some(line), true),
                reply => match reply.and_then(&read) {
                    Some(content) => {
                        let time = self.time_since(asked, allowance)?;
                        return Ok(Answer { content, time, eval, messages, sent_error });
                    }
                    None if stray_lines_left > 0 => {
                        (eval, stray_lines_left) =
                            (Eval::find(&line).or(eval), stray_lines_left - 1);
                        unexpected = Some(line);
                    }
                    None => return Err(bad_output(&line)),
                },
            }
        }
        Err(unexpected.map_or_else(|| too_late(allowance), |line| bad_output(&line)))
    }
}

/// An engine's first request holds the whole board, in the order of play; later ones the last move.
pub fn request(game: &Game, is_first: bool) -> Request {
    match stones(game).next_back() {
        None => Request::Begin,
        Some((last, Owner::Opponent)) if !is_first => Request::Turn(last),
        Some(_) => Request::Board(stones(game).collect()),
    }
}

pub(super) fn on_the_clock(request: &Request, clock: &Clock) -> String {
    format!("INFO {}\n{request}\n", Info::TimeLeft(clock.left()))
}

/// As the side to move sees them.
fn stones(game: &Game) -> impl DoubleEndedIterator<Item = (Pair, Owner)> {
    let played: Vec<(Point, Color)> = game.stones_played().collect();
    // Engines take a list for a game, so stones that were set up come first, and by turns.
    let mut set_up: Vec<_> =
        game.board().stones().filter(|stone| !played.contains(stone)).collect();
    let mut counts = [0; 2];
    set_up.sort_by_cached_key(|(_, color)| {
        counts[color.index()] += 1;
        (counts[color.index()], color.index())
    });
    set_up.into_iter().chain(played).map(|(point, color)| {
        let owner = if color == game.to_move() { Owner::Engine } else { Owner::Opponent };
        (Dialect::Gomocup.pair(point, game.rules().size()), owner)
    })
}

fn point(pair: Pair, game: &Game) -> Result<Point, String> {
    Dialect::Gomocup.point(pair, game.rules().size()).map_err(|cause| format!("played {cause}"))
}

fn bad_output(line: &str) -> Fault {
    Fault::Forfeit(Offence::BadOutput, format!("printed {} in place of a move", quoted(line)))
}
