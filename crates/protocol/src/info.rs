//! The keys of `INFO`.

use std::time::Duration;

use narabe_rules::RuleSet;

use crate::Dialect;

/// A setting. `None` is no limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Info {
    /// The time for one move; zero is as fast as possible.
    TimeoutTurn(Duration),
    /// The time for the game.
    TimeoutMatch(Option<Duration>),
    /// What is left of it.
    TimeLeft(Option<Duration>),
    /// What is added after each move.
    TimeIncrement(Duration),
    /// The bytes that the whole process may use.
    MaxMemory(Option<u64>),
    /// The bytes for the hash table; `None` leaves it to the engine.
    HashSize(Option<u64>),
    /// The number that [`rule_set`] reads.
    Rule(i64),
    /// The deepest search.
    MaxDepth(Option<u64>),
    /// The most nodes for a move.
    MaxNode(Option<u64>),
    /// The threads to search with.
    ThreadNum(u64),
    /// Whether to think in the opponent's time.
    Pondering(bool),
    /// Whether to show the search as it goes.
    ShowDetail(bool),
}

impl Info {
    /// How to read a key's number; `None` for a key that changes nothing.
    pub(crate) fn reader(key: &str) -> Option<fn(i64) -> Info> {
        const NO_TIME_LIMIT: i64 = i32::MAX as i64;
        fn millis(number: i64) -> Duration {
            Duration::from_millis(number.max(0) as u64)
        }
        fn positive(number: i64) -> Option<u64> {
            (number > 0).then_some(number as u64)
        }
        Some(match key {
            "timeout_turn" => |number| Info::TimeoutTurn(millis(number)),
            "timeout_match" => |number| Info::TimeoutMatch((number > 0).then(|| millis(number))),
            "time_left" => {
                |number| Info::TimeLeft((number < NO_TIME_LIMIT).then(|| millis(number)))
            }
            "time_increment" => |number| Info::TimeIncrement(millis(number)),
            "max_memory" => |number| Info::MaxMemory(positive(number)),
            "hash_size" => |kib| Info::HashSize(positive(kib.saturating_mul(1024))),
            "rule" => Info::Rule,
            "max_depth" => |number| Info::MaxDepth(positive(number)),
            "max_node" => |number| Info::MaxNode(positive(number)),
            "thread_num" => |number| Info::ThreadNum(positive(number).unwrap_or(1)),
            "pondering" => |number| Info::Pondering(number != 0),
            "show_detail" => |number| Info::ShowDetail(number != 0),
            _ => return None,
        })
    }
}

/// An `INFO rule` that names no rule set of ours.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum UnsupportedRule {
    /// The bit of value 2.
    #[error("rule {0}: the continuous game is not supported")]
    ContinuousGame(i64),
    /// Any other number.
    #[error("rule {0} is unknown: use 0 freestyle, 1 standard, 4 renju, 8 caro or 9 caro5")]
    Unknown(i64),
}

/// The rule set of an `INFO rule`, at its usual size.
pub fn rule_set(number: i64, dialect: Dialect) -> Result<RuleSet, UnsupportedRule> {
    match number {
        0 => Ok(RuleSet::FREESTYLE),
        1 => Ok(RuleSet::STANDARD),
        2 if dialect == Dialect::Yixin => Ok(RuleSet::RENJU),
        // The number is a set of bits, and renju's Black already needs exactly five.
        4 | 5 => Ok(RuleSet::RENJU),
        8 => Ok(RuleSet::CARO),
        9 => Ok(RuleSet::CARO5),
        0..16 if number & 2 != 0 => Err(UnsupportedRule::ContinuousGame(number)),
        _ => Err(UnsupportedRule::Unknown(number)),
    }
}
