use std::{fmt, str::FromStr};

use crate::{Bans, Color, Size};

/// What a row longer than the winning length does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Overline {
    /// It wins.
    Wins,
    /// It is legal and wins nothing.
    Void,
    /// It loses, unless the same stone wins on another line.
    Foul,
}

/// A game of the family, as data: a name such as `renju` only picks the values.
///
/// ```
/// use narabe_rules::{Color, Overline, RuleSet};
///
/// let rules: RuleSet = "standard+no33".parse()?;
/// assert_eq!(rules.overline(Color::White), Overline::Void);
/// assert!(rules.illegal(Color::White).double_three);
/// # Ok::<(), narabe_rules::UnknownRules>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct RuleSet {
    preset: &'static str,
    size: Size,
    row_length: u8,
    overline: [Overline; 2],
    shut_rows_are_void: bool,
    fouls: [Bans; 2],
    illegal: [Bans; 2],
    may_pass: bool,
}

impl RuleSet {
    /// Five or more in a row win.
    pub const FREESTYLE: RuleSet = RuleSet {
        preset: "freestyle",
        size: Size::square(15),
        row_length: 5,
        overline: [Overline::Wins; 2],
        shut_rows_are_void: false,
        fouls: [Bans::NONE; 2],
        illegal: [Bans::NONE; 2],
        may_pass: false,
    };
    /// Exactly five in a row win.
    pub const STANDARD: RuleSet =
        RuleSet { preset: "standard", overline: [Overline::Void; 2], ..Self::FREESTYLE };
    /// Black loses by an overline, a double four or a double three.
    pub const RENJU: RuleSet = RuleSet {
        preset: "renju",
        overline: [Overline::Foul, Overline::Wins],
        fouls: [Bans { double_three: true, double_four: true }, Bans::NONE],
        may_pass: true,
        ..Self::FREESTYLE
    };
    /// An overline wins, and so does a five that enemy stones do not shut in at both ends.
    pub const CARO: RuleSet =
        RuleSet { preset: "caro", shut_rows_are_void: true, ..Self::FREESTYLE };
    /// Exactly five win, unless enemy stones shut them in at both ends.
    pub const CARO5: RuleSet =
        RuleSet { preset: "caro5", shut_rows_are_void: true, ..Self::STANDARD };
    /// Exactly five win on 19×19, and neither player may make a double three.
    pub const OMOK: RuleSet = RuleSet {
        preset: "omok",
        size: Size::square(19),
        illegal: [Bans { double_three: true, double_four: false }; 2],
        ..Self::STANDARD
    };

    const PRESETS: [RuleSet; 6] =
        [Self::FREESTYLE, Self::STANDARD, Self::RENJU, Self::CARO, Self::CARO5, Self::OMOK];

    /// The same rules on another board.
    pub const fn with_size(self, size: Size) -> RuleSet {
        RuleSet { size, ..self }
    }

    /// The board's size.
    pub const fn size(&self) -> Size {
        self.size
    }

    /// How many stones in a row win.
    pub const fn row_length(&self) -> usize {
        self.row_length as usize
    }

    /// What an overline of this colour does.
    pub const fn overline(&self, color: Color) -> Overline {
        self.overline[color.index()]
    }

    /// Whether a row of the winning length wins nothing between two enemy stones.
    pub const fn shut_rows_are_void(&self) -> bool {
        self.shut_rows_are_void
    }

    /// The shapes that this colour may play, but loses by. Their threes are tested recursively.
    pub const fn fouls(&self, color: Color) -> Bans {
        self.fouls[color.index()]
    }

    /// The shapes that are refused to this colour. Their threes are not tested recursively.
    pub const fn illegal(&self, color: Color) -> Bans {
        self.illegal[color.index()]
    }

    /// Whether a player may pass, when this many stones have been played, with moves to choose from.
    pub const fn allows_pass(&self, stones: usize) -> bool {
        self.may_pass && stones >= 3
    }

    fn preset_named(name: &str) -> Option<RuleSet> {
        Self::PRESETS.into_iter().find(|preset| preset.preset == name)
    }
}

/// The name, with its modifiers and without the size.
impl fmt::Display for RuleSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.preset)?;
        let built_in = Self::preset_named(self.preset).map_or(Bans::NONE, |rules| rules.illegal[0]);
        if self.illegal[0].double_three && !built_in.double_three {
            f.write_str("+no33")?;
        }
        if self.illegal[0].double_four && !built_in.double_four {
            f.write_str("+no44")?;
        }
        Ok(())
    }
}

/// A name that picks no rule set.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum UnknownRules {
    /// The part before any `+`.
    #[error("unknown rule set {0:?}: choose from {names}", names = preset_names())]
    Preset(String),
    /// A part after a `+`.
    #[error("unknown rule modifier \"+{}\": choose from +no33, +no44", .0.escape_debug())]
    Modifier(String),
}

fn preset_names() -> String {
    RuleSet::PRESETS.map(|rules| rules.preset).join(", ")
}

impl FromStr for RuleSet {
    type Err = UnknownRules;

    fn from_str(text: &str) -> Result<RuleSet, UnknownRules> {
        let text = text.to_ascii_lowercase();
        let mut parts = text.split('+').map(str::trim);
        let name = parts.next().unwrap_or_default();
        let mut rules =
            Self::preset_named(name).ok_or_else(|| UnknownRules::Preset(name.to_owned()))?;
        for modifier in parts {
            for bans in &mut rules.illegal {
                match modifier {
                    "no33" => bans.double_three = true,
                    "no44" => bans.double_four = true,
                    _ => return Err(UnknownRules::Modifier(modifier.to_owned())),
                }
            }
        }
        Ok(rules)
    }
}
