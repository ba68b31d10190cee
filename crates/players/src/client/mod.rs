//! The manager's end of a protocol: what is common to them, and a module for each.

mod connect6;
mod gomocup;
mod native;
mod protocol;

use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use narabe_protocol::{Eval, Info};
use narabe_rules::{Action, Game, Opening};
use narabe_session::Clock;

use crate::log::Log;
use crate::process::{Fault, Process};
use crate::{Launch, Offence, Player};
pub use gomocup::{USUAL_MEMORY, request};
pub use protocol::Protocol;

const TIME_TO_END: Duration = Duration::from_millis(500);
/// An engine that thinks on a thread of its own may drop a request that comes right after its move,
/// as Rapfi does. So it is left alone for a moment; but in all for no longer than a tenth of what
/// its long searches took, so that instant engines are not slowed.
const PAUSE_AFTER_MOVE: Duration = Duration::from_millis(3);
const LONG_SEARCH: Duration = Duration::from_millis(10);

/// A running engine.
pub struct Engine<'a> {
    /// Its pipes.
    pub process: Process<'a>,
    protocol: Protocol,
    /// That of the game which it was told of, in narabe's protocol.
    opening: Opening,
    moved_at: Instant,
    pause_budget: Duration,
    /// It has been sent the whole board in this game.
    has_board: bool,
    /// It reads `SWAP2BOARD` only with an owner on each line.
    wants_owners: bool,
}

/// What an engine has answered.
pub struct Answer<T> {
    /// The answer itself.
    pub content: T,
    /// What it took.
    pub time: Duration,
    /// The last score that it told.
    pub eval: Option<Eval>,
    /// Its last few messages before that.
    pub(crate) messages: Vec<String>,
    /// An `ERROR` came before it.
    sent_error: bool,
}

impl<T> Answer<T> {
    fn map<U>(self, read: impl FnOnce(T) -> Result<U, String>) -> Result<Answer<U>, Fault> {
        let Answer { content, time, eval, messages, sent_error } = self;
        let content = read(content).map_err(|what| Fault::Forfeit(Offence::IllegalMove, what))?;
        Ok(Answer { content, time, eval, messages, sent_error })
    }
}

impl<'a> Engine<'a> {
    /// Starts its process.
    pub fn launch(
        launch: &Launch,
        protocol: Protocol,
        log: Log,
        stop: &'a AtomicBool,
    ) -> Result<Engine<'a>, Fault> {
        let process = Process::start(launch, log, stop);
        let refused = |cause| Fault::CannotRun(format!("cannot be run: {cause}"));
        Ok(Engine {
            process: process.map_err(refused)?,
            protocol,
            opening: Opening::NONE,
            moved_at: Instant::now(),
            pause_budget: Duration::ZERO,
            has_board: false,
            wants_owners: false,
        })
    }

    /// Starts a game, and tells the engine its terms.
    pub fn start_game(
        &mut self,
        player: &Player,
        game: &Game,
        within: Duration,
    ) -> Result<(), Fault> {
        (self.process.memory_limit, self.has_board) = (player.memory, false);
        self.pause();
        match self.protocol {
            Protocol::Connect6 => self.start_connect6(player, within),
            Protocol::Gomocup | Protocol::Narabe => self.start_with_infos(player, game, within),
        }
    }

    /// Makes the next request one of a position that has nothing to do with the last, and of this time.
    pub(crate) fn start_position(&mut self, time: Duration) -> Result<(), Fault> {
        self.has_board = false;
        self.pause();
        match self.protocol {
            Protocol::Connect6 => Ok(()),
            _ => self
                .process
                .send(&format!("INFO {}\n", Info::TimeoutTurn(time)), Instant::now() + TIME_TO_END),
        }
    }

    /// What the engine does in this game, as the player who must act. It may be illegal.
    pub fn act(&mut self, game: &Game, clock: &Clock) -> Result<Answer<Vec<Action>>, Fault> {
        match self.protocol {
            Protocol::Gomocup if game.is_in_opening() => self.act_in_swap2(game, clock),
            Protocol::Gomocup => self.act_in_gomocup(game, clock),
            Protocol::Connect6 => self.act_in_connect6(game, clock),
            Protocol::Narabe => self.act_natively(game, clock),
        }
    }

    /// Tells it to exit, and says whether it went by itself. Either way it is gone.
    pub fn end(mut self) -> bool {
        let command = if self.protocol == Protocol::Connect6 { "exit\n" } else { "END\n" };
        let _ = self.process.send(command, Instant::now() + TIME_TO_END);
        self.process.ends_within(TIME_TO_END)
    }

    /// Leaves it alone for a moment after its move, if it may need that.
    pub fn pause(&mut self) {
        let pause = PAUSE_AFTER_MOVE.saturating_sub(self.moved_at.elapsed()).min(self.pause_budget);
        self.pause_budget -= pause;
        std::thread::sleep(pause);
    }

    /// The time taken for an answer that has just come. Too long is a forfeit.
    fn time_since(&mut self, asked: Instant, allowance: Duration) -> Result<Duration, Fault> {
        let time = asked.elapsed();
        if time > allowance {
            return Err(too_late(allowance));
        } else if time >= LONG_SEARCH {
            self.pause_budget += time / 10;
        }
        self.moved_at = asked + time;
        Ok(time)
    }
}

fn too_late(allowance: Duration) -> Fault {
    Fault::Forfeit(Offence::Time, format!("gave no move within {} ms", allowance.as_millis()))
}
