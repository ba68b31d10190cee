//! The keys of `INFO`.

use std::fmt;
use std::time::Duration;

use narabe_rules::RuleSet;

use crate::Dialect;

const NO_TIME_LIMIT: i64 = i32::MAX as i64;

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
    /// The most nodes for a move. The original Yixin-Board counts them in thousands.
    MaxNode(Option<u64>),
    /// The threads to search with.
    ThreadNum(u64),
    /// Whether to think in the opponent's time.
    Pondering(bool),
    /// How much to show of the search as it goes: from 1 messages, from 2 also `INFO` lines.
    ShowDetail(u64),
}

impl Info {
    /// How to read a key's number; `None` for a key that changes nothing.
    pub(crate) fn reader(key: &str) -> Option<fn(i64) -> Info> {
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
            "show_detail" => |number| Info::ShowDetail(number.unsigned_abs()),
            _ => return None,
        })
    }
}

/// The key and its value.
impl fmt::Display for Info {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let millis = |time: Duration| time.as_millis().min(NO_TIME_LIMIT as u128) as i128;
        let (key, value) = match *self {
            Info::TimeoutTurn(time) => ("timeout_turn", millis(time)),
            Info::TimeoutMatch(time) => ("timeout_match", time.map_or(0, millis)),
            Info::TimeLeft(time) => ("time_left", time.map_or(NO_TIME_LIMIT.into(), millis)),
            Info::TimeIncrement(time) => ("time_increment", millis(time)),
            Info::MaxMemory(bytes) => ("max_memory", bytes.unwrap_or(0).into()),
            Info::HashSize(bytes) => ("hash_size", (bytes.unwrap_or(0) / 1024).into()),
            Info::Rule(number) => ("rule", number.into()),
            Info::MaxDepth(depth) => ("max_depth", depth.map_or(-1, i128::from)),
            Info::MaxNode(nodes) => ("max_node", nodes.map_or(-1, i128::from)),
            Info::ThreadNum(threads) => ("thread_num", threads.into()),
            Info::Pondering(is_on) => ("pondering", is_on.into()),
            Info::ShowDetail(detail) => ("show_detail", detail.into()),
        };
        write!(f, "{key} {value}")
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

/// The `INFO rule` of a rule set, if the protocol has one.
pub fn rule_number(rules: &RuleSet) -> Option<i64> {
    let names_it = |&number: &i64| {
        rule_set(number, Dialect::Gomocup)
            .is_ok_and(|named| named.plays_like(rules) && named.with_size(rules.size()).is_ok())
    };
    (0..16).find(names_it)
}
