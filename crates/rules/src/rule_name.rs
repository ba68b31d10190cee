//! Rule sets by name: a preset or a formula, and then modifiers.

use std::{fmt, str::FromStr};

use crate::{BadSize, Bans, Color, RuleSet, Size};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Name {
    Preset(&'static str),
    Mnk,
    Connect,
}

const PRESETS: [RuleSet; 10] = [
    RuleSet::FREESTYLE,
    RuleSet::STANDARD,
    RuleSet::RENJU,
    RuleSet::CARO,
    RuleSet::CARO5,
    RuleSet::OMOK,
    RuleSet::PENTE,
    RuleSet::NINUKI,
    RuleSet::CONNECT6,
    RuleSet::CONNECT4,
];

impl RuleSet {
    /// Every name, with a line on it.
    pub const NAMES: [(&str, &str); 12] = [
        ("freestyle", "15×15; five or more in a row win"),
        ("standard", "15×15; exactly five win, and an overline wins nothing"),
        ("renju", "15×15; Black loses by an overline, a double four or a double three"),
        ("caro", "15×15; five or more win, but not five with enemy stones at both ends"),
        ("caro5", "15×15; exactly five win, but not with enemy stones at both ends"),
        ("omok", "19×19; exactly five win, and nobody may make a double three"),
        ("pente", "19×19; five or more win, and so do five captured pairs"),
        ("ninuki", "19×19; omok with captures, and a five wins only if no capture breaks it"),
        ("connect6", "19×19; six or more win; one stone on the first turn, then two a turn"),
        ("connect4", "7×6; four or more win, and stones fall"),
        ("mnk:M,N,K", "M wide and N high; K or more win"),
        ("connect:M,N,K,P,Q", "the same, with Q stones on the first turn and P on each later one"),
    ];
    /// Every modifier, with a line on it.
    pub const MODIFIERS: [(&str, &str); 4] = [
        ("+no33", "nobody may make a double three"),
        ("+no44", "nobody may make a double four"),
        ("+handicap", "the game's first double three is answered with two blocking stones"),
        ("+gravity", "a stone goes on the lowest empty point of its column"),
    ];

    fn modifiers(&self) -> [bool; 4] {
        let Bans { double_three, double_four } = self.illegal[0];
        [double_three, double_four, self.has_handicap, self.has_gravity]
    }

    fn check_mixture(&self) -> Result<(), &'static str> {
        let counts_threes = self.has_bans() || self.has_handicap;
        let bans_threes = self.fouls(Color::Black).double_three || self.illegal[0].double_three;
        if counts_threes && (self.row_length != 5 || !self.has_single_stones()) {
            Err("bans and the handicap need rows of five and one stone a turn")
        } else if self.has_handicap && bans_threes {
            Err("the handicap allows the double three, which these rules ban")
        } else if self.has_gravity && counts_threes {
            Err("fouls, bans and the handicap count on points that gravity may put out of reach")
        } else if self.has_gravity && self.has_captures() {
            Err("a capture would leave stones in the air")
        } else {
            Ok(())
        }
    }
}

/// The name, with its modifiers. Only a formula holds the size.
impl fmt::Display for RuleSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (m, n, k) = (self.size.width(), self.size.height(), self.row_length);
        match self.name {
            Name::Preset(name) => f.write_str(name),
            Name::Mnk => write!(f, "mnk:{m},{n},{k}"),
            Name::Connect => {
                write!(f, "connect:{m},{n},{k},{},{}", self.turn_stones, self.first_turn_stones)
            }
        }?;
        let preset = PRESETS.iter().find(|preset| preset.name == self.name);
        let built_in = preset.map_or([false; 4], RuleSet::modifiers);
        let mut added = (0..4).filter(|&at| self.modifiers()[at] && !built_in[at]);
        added.try_for_each(|at| f.write_str(Self::MODIFIERS[at].0))
    }
}

/// Why a name, or a name and a size, make no rule set.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BadRules {
    /// The part before any `+` is unknown.
    #[error("unknown rule set {0:?}: choose from {names}", names = listed(&RuleSet::NAMES))]
    Name(String),
    /// A part after a `+` is unknown.
    #[error("unknown rule modifier \"+{}\": choose from {}", .0.escape_debug(), listed(&RuleSet::MODIFIERS))]
    Modifier(String),
    /// A formula's numbers are wrong, or the modifiers make no sense together.
    #[error("{0}")]
    Senseless(&'static str),
    /// A formula's board cannot be played.
    #[error("M and N must each be from 1 to {}", Size::MAX_SIDE)]
    Board(#[from] BadSize),
    /// Nobody could win.
    #[error("no row of {0} fits on a {1} board")]
    NoRoom(usize, Size),
    /// A named game of five is given too small a side.
    #[error("a {0} board is too small: these rules need each side from 5 to {max}", max = Size::MAX_SIDE)]
    Narrow(Size),
}

pub(crate) fn listed(names: &[(&str, &str)]) -> String {
    names.iter().map(|&(name, _)| name).collect::<Vec<_>>().join(", ")
}

/// Whole numbers between commas.
pub(crate) fn numbers<const N: usize>(text: &str) -> Option<[usize; N]> {
    let numbers: Option<Vec<_>> = text.split(',').map(|word| word.trim().parse().ok()).collect();
    numbers?.try_into().ok()
}

fn formula(name: Name, [m, n, k, p, q]: [usize; 5]) -> Result<RuleSet, BadRules> {
    let size = Size::new(m, n)?;
    if k == 0 {
        return Err(BadRules::Senseless("K, the length of a row, must be at least 1"));
    } else if k > m.max(n) {
        return Err(BadRules::NoRoom(k, size));
    } else if p == 0 || q == 0 {
        return Err(BadRules::Senseless("P and Q must be at least 1: every turn has a stone"));
    } else if p.max(q) > size.area() {
        return Err(BadRules::Senseless(
            "a turn cannot have more stones than the board has points",
        ));
    }
    let mut rules = RuleSet::FREESTYLE;
    (rules.name, rules.size, rules.row_length) = (name, size, k as u8);
    (rules.turn_stones, rules.first_turn_stones) = (p as u16, q as u16);
    Ok(rules)
}

fn unmodified(name: &str) -> Result<RuleSet, BadRules> {
    let (word, rest) = name.split_once(':').unwrap_or((name, ""));
    match word.trim() {
        "mnk" => {
            let usage =
                BadRules::Senseless("write mnk:M,N,K with whole numbers, such as mnk:3,3,3");
            let [m, n, k] = numbers(rest).ok_or(usage)?;
            formula(Name::Mnk, [m, n, k, 1, 1])
        }
        "connect" => {
            let usage = "write connect:M,N,K,P,Q with whole numbers, such as connect:19,19,6,2,1";
            formula(Name::Connect, numbers(rest).ok_or(BadRules::Senseless(usage))?)
        }
        _ => (PRESETS.into_iter())
            .find(|preset| matches!(preset.name, Name::Preset(known) if known == name))
            .ok_or_else(|| BadRules::Name(name.to_owned())),
    }
}

impl FromStr for RuleSet {
    type Err = BadRules;

    fn from_str(text: &str) -> Result<RuleSet, BadRules> {
        let text = text.to_ascii_lowercase();
        let mut parts = text.split('+').map(str::trim);
        let mut rules = unmodified(parts.next().unwrap_or_default())?;
        for modifier in parts {
            match modifier {
                "no33" => rules.illegal.iter_mut().for_each(|bans| bans.double_three = true),
                "no44" => rules.illegal.iter_mut().for_each(|bans| bans.double_four = true),
                "handicap" => rules.has_handicap = true,
                "gravity" => rules.has_gravity = true,
                _ => return Err(BadRules::Modifier(modifier.to_owned())),
            }
        }
        rules.check_mixture().map_err(BadRules::Senseless)?;
        Ok(rules)
    }
}
