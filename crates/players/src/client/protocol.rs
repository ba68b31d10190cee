use std::{fmt, str::FromStr};

use narabe_protocol::rule_number;
use narabe_rules::{Opening, RuleSet};
use serde::{Deserialize, Serialize};

/// How an engine is spoken to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Protocol {
    /// The Gomocup protocol, with `SWAP2BOARD`.
    Gomocup,
    /// The line protocol of Connect6 programs.
    Connect6,
    /// Gomocup's with `GAME` and `POSITION`, which can name every game and opening.
    Narabe,
}

impl Protocol {
    const ALL: [Protocol; 3] = [Protocol::Gomocup, Protocol::Connect6, Protocol::Narabe];

    /// The one that other people's engines speak for such a game, if there is one; else our own.
    pub fn usual(rules: &RuleSet, opening: Opening) -> Protocol {
        let able = Protocol::ALL
            .into_iter()
            .find(|protocol| protocol.why_unsuitable(rules, opening).is_none());
        able.unwrap_or(Protocol::Narabe)
    }

    /// Why it cannot be used for such a game.
    pub fn why_unsuitable(self, rules: &RuleSet, opening: Opening) -> Option<&'static str> {
        let is_connect6 =
            rules.plays_like(&RuleSet::CONNECT6) && rules.size() == RuleSet::CONNECT6.size();
        match self {
            Protocol::Gomocup if rule_number(rules).is_none() => {
                Some("it has only freestyle, standard, renju, caro and caro5")
            }
            Protocol::Gomocup if ![Opening::NONE, Opening::SWAP2].contains(&opening) => {
                Some("its only opening is swap2")
            }
            Protocol::Connect6 if !is_connect6 || opening != Opening::NONE => {
                Some("it has only connect6 on 19×19, with no opening protocol")
            }
            _ => None,
        }
    }
}

impl fmt::Display for Protocol {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(["gomocup", "connect6", "narabe"][*self as usize])
    }
}

impl FromStr for Protocol {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Protocol, &'static str> {
        let named =
            Protocol::ALL.into_iter().find(|known| known.to_string().eq_ignore_ascii_case(text));
        named.ok_or("choose from gomocup, connect6 and narabe")
    }
}
