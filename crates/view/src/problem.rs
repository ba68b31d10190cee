//! Why a call fails. The page has words for each code in every language; the message gives the particulars.

use std::fmt::Display;

use narabe_rules::{Ban, IllegalMove};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

pub type Answer<T> = Result<T, Problem>;

/// The kind of a [`Problem`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Code {
    BadInput,
    Missing,
    Busy,
    Cancelled,
    Failed,
    GameOver,
    Taken,
    DoubleThree,
    DoubleFour,
    OutOfZone,
    MustBreakFive,
    MustBlock,
    SameOffer,
    NotNow,
    Stale,
    InProtocol,
    BadDate,
    StorageFull,
    NotYours,
    NoSeat,
    NameTaken,
    EngineFault,
    NoSolution,
    BadLine,
    NoOpening,
}

/// Why a call fails.
#[derive(Debug, Serialize, Deserialize, TS)]
pub struct Problem {
    code: Code,
    message: String,
}

impl Problem {
    /// With the particulars, in English.
    pub fn new(code: Code, message: impl Display) -> Problem {
        // A message may quote what was sent, and that may be huge.
        Problem { code, message: message.to_string().chars().take(500).collect() }
    }

    /// Its kind.
    pub fn code(&self) -> Code {
        self.code
    }

    /// Its particulars.
    pub fn message(&self) -> &str {
        &self.message
    }

    pub fn stale() -> Problem {
        Problem::new(Code::Stale, "it has changed since this tab saw it")
    }

    /// Of a fault that is not the user's.
    pub fn failed(cause: impl Display) -> Problem {
        Problem::new(Code::Failed, cause)
    }

    /// Of a message that makes no sense.
    pub fn bad_input(cause: impl Display) -> Problem {
        Problem::new(Code::BadInput, cause)
    }

    pub fn missing(what: &str) -> Problem {
        Problem::new(Code::Missing, format!("there is no such {what}"))
    }
}

impl From<IllegalMove> for Problem {
    fn from(cause: IllegalMove) -> Problem {
        let code = match cause {
            IllegalMove::GameOver => Code::GameOver,
            IllegalMove::Taken => Code::Taken,
            IllegalMove::Banned(Ban::DoubleThree) => Code::DoubleThree,
            IllegalMove::Banned(Ban::DoubleFour) => Code::DoubleFour,
            IllegalMove::OutOfZone(_) => Code::OutOfZone,
            IllegalMove::LeavesFive => Code::MustBreakFive,
            IllegalMove::StopsNothing => Code::MustBlock,
            IllegalMove::OfferedTwice | IllegalMove::Symmetric(_) => Code::SameOffer,
            _ => Code::NotNow,
        };
        Problem::new(code, cause)
    }
}

impl From<narabe_session::Refusal> for Problem {
    fn from(cause: narabe_session::Refusal) -> Problem {
        match cause {
            narabe_session::Refusal::Illegal(illegal) => illegal.into(),
            _ => Problem::new(Code::NotNow, cause),
        }
    }
}

impl From<narabe_database::Error> for Problem {
    fn from(cause: narabe_database::Error) -> Problem {
        Problem::new(if cause.is_disk_full() { Code::StorageFull } else { Code::Failed }, cause)
    }
}

impl From<narabe_formats::Refusal> for Problem {
    fn from(cause: narabe_formats::Refusal) -> Problem {
        Problem::bad_input(cause)
    }
}
