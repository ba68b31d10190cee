//! Opening protocols: their names, and the rule sets that they suit.

mod progress;
mod task;
mod traditional;

use std::{fmt, str::FromStr};

pub(crate) use progress::{Progress, Stage};
pub use task::{Seat, Task, Zone};

use crate::RuleSet;
use crate::rule_name::{listed, numbers};

/// The way in which a game's first stones are placed, and its colours settled.
///
/// ```
/// use narabe_rules::{Game, RuleSet, Seat};
///
/// let mut game = Game::with_opening(RuleSet::STANDARD, "swap2".parse()?)?;
/// game.play_text("h8 h9 j9 black")?;
/// assert_eq!(game.actor(), Seat::A);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Opening(Kind);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
enum Kind {
    #[default]
    None,
    Pro,
    LongPro,
    Swap {
        black: u16,
        white: u16,
        added: u16,
    },
    Rif,
    Yamaguchi,
    Soosyrv,
    Tarannikov,
    Taraguchi,
}

const PRESETS: [(&str, Kind); 11] = [
    ("none", Kind::None),
    ("pro", Kind::Pro),
    ("long-pro", Kind::LongPro),
    ("swap1", Kind::Swap { black: 1, white: 0, added: 0 }),
    ("swap", Kind::Swap { black: 2, white: 1, added: 0 }),
    ("swap2", Opening::SWAP2.0),
    ("rif", Kind::Rif),
    ("yamaguchi", Kind::Yamaguchi),
    ("soosyrv-8", Kind::Soosyrv),
    ("tarannikov", Kind::Tarannikov),
    ("taraguchi-10", Kind::Taraguchi),
];

/// Why a name is no opening protocol, or one that does not suit the rule set.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BadProtocol {
    /// The name is unknown.
    #[error("unknown opening {0:?}: choose from {names}", names = listed(&Opening::NAMES))]
    Name(String),
    /// The numbers of `swap:X,Y,Z` are wrong.
    #[error("{0}")]
    Numbers(&'static str),
    /// It makes no sense with these rules, or on this board.
    #[error("the opening {0} does not suit {1} on {size}: {2}", size = .1.size())]
    Unsuitable(Opening, RuleSet, &'static str),
}

impl Opening {
    /// Free play.
    pub const NONE: Opening = Opening(Kind::None);
    /// A places three stones; B chooses a colour, or adds two and lets A choose.
    pub const SWAP2: Opening = Opening(Kind::Swap { black: 2, white: 1, added: 2 });

    /// Every name, with a line on it.
    pub const NAMES: [(&str, &str); 12] = [
        ("none", "free play"),
        ("pro", "move 1 in the centre, and move 3 outside the 5×5"),
        ("long-pro", "move 1 in the centre, and move 3 outside the 7×7"),
        ("swap1", "A places one black stone, and B chooses a colour"),
        ("swap", "A places two black stones and one white, and B chooses a colour"),
        ("swap2", "as swap, but B may add two stones and leave the choice to A"),
        ("swap:X,Y,Z", "A places X black and Y white; B chooses, or adds Z and lets A choose"),
        ("rif", "one of the 26 openings, a swap, move 4, and two 5ths of which White keeps one"),
        ("yamaguchi", "as rif, but A declares the number of 5ths with the opening"),
        ("soosyrv-8", "as rif, but White declares 1 to 8 5ths with move 4, and a swap follows"),
        ("tarannikov", "moves 1 to 5 in growing squares around the centre, a swap after each"),
        ("taraguchi-10", "as tarannikov, but after move 4 Black may offer ten 5ths instead"),
    ];

    /// Whether its stones come in the colours that free play would give them.
    ///
    /// ```
    /// # use narabe_rules::*;
    /// assert!(Opening::SWAP2.keeps_turn_order(&RuleSet::STANDARD));
    /// assert!(!"swap:3,1,0".parse::<Opening>()?.keeps_turn_order(&RuleSet::STANDARD));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn keeps_turn_order(self, rules: &RuleSet) -> bool {
        !matches!(self.0, Kind::Swap { black, white, .. } if black > white + rules.first_turn_stones)
    }

    pub(crate) fn check(self, rules: &RuleSet) -> Result<(), BadProtocol> {
        self.why_unsuitable(rules)
            .map_or(Ok(()), |why| Err(BadProtocol::Unsuitable(self, *rules, why)))
    }

    fn why_unsuitable(self, rules: &RuleSet) -> Option<&'static str> {
        let size = rules.size();
        let least_side = match self.0 {
            Kind::None => return None,
            Kind::Swap { black, white, added } => {
                let is_first_turn = (black, white, added) == (rules.first_turn_stones, 0, 0);
                return if [black, white, added].map(usize::from).iter().sum::<usize>()
                    >= size.area()
                {
                    Some("its stones would fill the board")
                } else if !rules.has_single_stones() && !is_first_turn {
                    Some("with several stones a turn, only the first turn can precede a swap")
                } else {
                    None
                };
            }
            Kind::Rif | Kind::Yamaguchi | Kind::Soosyrv => 5,
            Kind::Pro => 7,
            Kind::LongPro | Kind::Tarannikov | Kind::Taraguchi => 9,
        };
        if !rules.has_single_stones() {
            Some("it needs one stone a turn")
        } else if rules.has_gravity() {
            Some("stones that fall cannot start in the centre")
        } else if size.area().is_multiple_of(2) {
            Some("a board with an even side has no centre")
        } else if size.width().min(size.height()) < least_side {
            Some("the board is too small for its squares")
        } else if rules.row_length() < 4 {
            Some("so short a row would end the game within the opening")
        } else {
            None
        }
    }
}

impl fmt::Display for Opening {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (PRESETS.iter().find(|(_, kind)| *kind == self.0), self.0) {
            (None, Kind::Swap { black, white, added }) => write!(f, "swap:{black},{white},{added}"),
            (preset, _) => f.write_str(preset.map_or("", |(name, _)| name)),
        }
    }
}

impl FromStr for Opening {
    type Err = BadProtocol;

    fn from_str(text: &str) -> Result<Opening, BadProtocol> {
        let text = text.trim().to_ascii_lowercase();
        let Some(counts) = text.strip_prefix("swap:") else {
            let plain = |name: &str| name.replace(['-', '_', ' '], "");
            let preset = PRESETS.iter().find(|(name, _)| plain(name) == plain(&text));
            return preset.map(|&(_, kind)| Opening(kind)).ok_or(BadProtocol::Name(text));
        };
        let counts = numbers(counts).map(|counts| counts.map(u16::try_from));
        let Some([Ok(black), Ok(white), Ok(added)]) = counts else {
            let usage = "write swap:X,Y,Z with three small whole numbers, such as swap:2,1,2";
            return Err(BadProtocol::Numbers(usage));
        };
        if white >= black {
            return Err(BadProtocol::Numbers(
                "Y must be less than X: A places more black stones than white",
            ));
        }
        Ok(Opening(Kind::Swap { black, white, added }))
    }
}
