use crate::rule_name::{BadRules, Name};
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

/// A game of the family, as data: a name such as `renju` only picks the values, and no code
/// path tests for it. They are the size, the row length, an overline policy and bans for each colour,
/// captures, the stones of a turn, and gravity.
///
/// ```
/// use narabe_rules::{Color, Overline, RuleSet};
///
/// let rules: RuleSet = "standard+no33".parse()?;
/// assert_eq!(rules.overline(Color::White), Overline::Void);
/// assert!(rules.illegal(Color::White).double_three);
/// # Ok::<(), narabe_rules::BadRules>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct RuleSet {
    pub(crate) name: Name,
    pub(crate) size: Size,
    pub(crate) row_length: u8,
    overline: [Overline; 2],
    shut_rows_are_void: bool,
    fouls: [Bans; 2],
    pub(crate) illegal: [Bans; 2],
    may_pass: bool,
    has_captures: bool,
    fives_can_be_broken: bool,
    pub(crate) first_turn_stones: u16,
    pub(crate) turn_stones: u16,
    pub(crate) has_gravity: bool,
    pub(crate) has_handicap: bool,
}

impl RuleSet {
    /// So many captured pairs win.
    pub const PAIRS_TO_WIN: usize = 5;

    /// Five or more in a row win.
    pub const FREESTYLE: RuleSet = RuleSet {
        name: Name::Preset("freestyle"),
        size: Size::of(15, 15),
        row_length: 5,
        overline: [Overline::Wins; 2],
        shut_rows_are_void: false,
        fouls: [Bans::NONE; 2],
        illegal: [Bans::NONE; 2],
        may_pass: false,
        has_captures: false,
        fives_can_be_broken: false,
        first_turn_stones: 1,
        turn_stones: 1,
        has_gravity: false,
        has_handicap: false,
    };
    /// Exactly five in a row win.
    pub const STANDARD: RuleSet =
        RuleSet { overline: [Overline::Void; 2], ..Self::FREESTYLE.named("standard") };
    /// Black loses by an overline, a double four or a double three.
    pub const RENJU: RuleSet = RuleSet {
        overline: [Overline::Foul, Overline::Wins],
        fouls: [Bans { double_three: true, double_four: true }, Bans::NONE],
        may_pass: true,
        ..Self::FREESTYLE.named("renju")
    };
    /// An overline wins, and so does a five that enemy stones do not shut in at both ends.
    pub const CARO: RuleSet = RuleSet { shut_rows_are_void: true, ..Self::FREESTYLE.named("caro") };
    /// Exactly five win, unless enemy stones shut them in at both ends.
    pub const CARO5: RuleSet =
        RuleSet { shut_rows_are_void: true, ..Self::STANDARD.named("caro5") };
    /// Exactly five win on 19×19, and neither player may make a double three.
    pub const OMOK: RuleSet = RuleSet {
        size: Size::of(19, 19),
        illegal: [Bans { double_three: true, double_four: false }; 2],
        ..Self::STANDARD.named("omok")
    };
    /// Five or more win on 19×19, and so do five captured pairs.
    pub const PENTE: RuleSet =
        RuleSet { size: Size::of(19, 19), has_captures: true, ..Self::FREESTYLE.named("pente") };
    /// Omok with captures, in which a five wins only if no capture breaks it.
    pub const NINUKI: RuleSet =
        RuleSet { has_captures: true, fives_can_be_broken: true, ..Self::OMOK.named("ninuki") };
    /// Six or more win on 19×19. After the first stone, each turn has two.
    pub const CONNECT6: RuleSet = RuleSet {
        size: Size::of(19, 19),
        row_length: 6,
        turn_stones: 2,
        ..Self::FREESTYLE.named("connect6")
    };
    /// Four or more win on 7×6, and stones fall.
    pub const CONNECT4: RuleSet = RuleSet {
        size: Size::of(7, 6),
        row_length: 4,
        has_gravity: true,
        ..Self::FREESTYLE.named("connect4")
    };

    const fn named(self, name: &'static str) -> RuleSet {
        RuleSet { name: Name::Preset(name), ..self }
    }

    /// The same rules on another board, if a row fits on it.
    ///
    /// ```
    /// # use narabe_rules::*;
    /// assert_eq!(RuleSet::FREESTYLE.with_size("20".parse()?)?.size().area(), 400);
    /// assert!(RuleSet::CONNECT6.with_size("5".parse()?).is_err());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn with_size(self, size: Size) -> Result<RuleSet, BadRules> {
        let length = self.row_length();
        let sides = [size.width(), size.height()];
        if matches!(self.name, Name::Preset(_)) && length == 5 && sides.iter().any(|&side| side < 5)
        {
            Err(BadRules::Narrow(size))
        } else if sides.iter().all(|&side| side < length) {
            Err(BadRules::NoRoom(length, size))
        } else {
            Ok(RuleSet { size, ..self })
        }
    }

    /// Whether only the name and the size tell the two apart.
    ///
    /// ```
    /// # use narabe_rules::*;
    /// assert!(RuleSet::FREESTYLE.plays_like(&"mnk:19,19,5".parse()?));
    /// assert!(!RuleSet::FREESTYLE.plays_like(&RuleSet::STANDARD));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn plays_like(&self, other: &RuleSet) -> bool {
        RuleSet { name: other.name, size: other.size, ..*self } == *other
    }

    /// The board's size.
    ///
    /// ```
    /// # use narabe_rules::*;
    /// assert_eq!(RuleSet::PENTE.size().to_string(), "19x19");
    /// ```
    pub const fn size(&self) -> Size {
        self.size
    }

    /// How many stones in a row win.
    ///
    /// ```
    /// # use narabe_rules::*;
    /// assert_eq!("mnk:3,3,3".parse::<RuleSet>()?.row_length(), 3);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub const fn row_length(&self) -> usize {
        self.row_length as usize
    }

    /// What an overline of this colour does.
    ///
    /// ```
    /// # use narabe_rules::*;
    /// assert_eq!(RuleSet::RENJU.overline(Color::Black), Overline::Foul);
    /// assert_eq!(RuleSet::RENJU.overline(Color::White), Overline::Wins);
    /// ```
    pub const fn overline(&self, color: Color) -> Overline {
        self.overline[color.index()]
    }

    /// Whether a row of the winning length wins nothing between two enemy stones.
    ///
    /// ```
    /// # use narabe_rules::*;
    /// assert!(RuleSet::CARO.shut_rows_are_void());
    /// let game = Game::parse(RuleSet::CARO, "b1 a1 c1 g1 d1 a9 e1 c9 f1")?;
    /// assert_eq!(game.status(), Status::Ongoing);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub const fn shut_rows_are_void(&self) -> bool {
        self.shut_rows_are_void
    }

    /// The shapes that this colour may play, but loses by. Their threes are tested recursively.
    ///
    /// ```
    /// # use narabe_rules::*;
    /// assert!(RuleSet::RENJU.fouls(Color::Black).double_four);
    /// assert_eq!(RuleSet::RENJU.fouls(Color::White), Bans::NONE);
    /// ```
    pub const fn fouls(&self, color: Color) -> Bans {
        self.fouls[color.index()]
    }

    /// The shapes that are refused to this colour. Their threes are not tested recursively.
    ///
    /// ```
    /// # use narabe_rules::*;
    /// assert!(RuleSet::OMOK.illegal(Color::White).double_three);
    /// assert_eq!(RuleSet::RENJU.illegal(Color::Black), Bans::NONE);
    /// ```
    pub const fn illegal(&self, color: Color) -> Bans {
        self.illegal[color.index()]
    }

    /// Whether any shape is a foul, or refused.
    ///
    /// ```
    /// # use narabe_rules::*;
    /// assert!(RuleSet::RENJU.has_bans() && RuleSet::OMOK.has_bans());
    /// assert!(!RuleSet::STANDARD.has_bans());
    /// ```
    pub fn has_bans(&self) -> bool {
        self.fouls != [Bans::NONE; 2] || self.illegal != [Bans::NONE; 2]
    }

    /// Whether a player may pass, when this many stones have been played, with moves to choose from.
    ///
    /// ```
    /// # use narabe_rules::*;
    /// assert!(RuleSet::RENJU.allows_pass(3));
    /// assert!(!RuleSet::RENJU.allows_pass(2));
    /// assert!(!RuleSet::STANDARD.allows_pass(3));
    /// ```
    pub const fn allows_pass(&self, stones: usize) -> bool {
        self.may_pass && stones >= 3
    }

    /// Whether a stone that closes `X O O X` lifts the pair.
    ///
    /// ```
    /// # use narabe_rules::*;
    /// assert!(RuleSet::PENTE.has_captures() && RuleSet::NINUKI.has_captures());
    /// ```
    pub const fn has_captures(&self) -> bool {
        self.has_captures
    }

    /// Whether a five wins only if no capture breaks it.
    ///
    /// ```
    /// # use narabe_rules::*;
    /// assert!(RuleSet::NINUKI.fives_can_be_broken());
    /// assert!(!RuleSet::PENTE.fives_can_be_broken());
    /// ```
    pub const fn fives_can_be_broken(&self) -> bool {
        self.fives_can_be_broken
    }

    /// The stones of Black's first turn.
    ///
    /// ```
    /// # use narabe_rules::*;
    /// assert_eq!(RuleSet::CONNECT6.first_turn_stones(), 1);
    /// ```
    pub const fn first_turn_stones(&self) -> usize {
        self.first_turn_stones as usize
    }

    /// The stones of each later turn.
    ///
    /// ```
    /// # use narabe_rules::*;
    /// assert_eq!(RuleSet::CONNECT6.turn_stones(), 2);
    /// ```
    pub const fn turn_stones(&self) -> usize {
        self.turn_stones as usize
    }

    /// Whether every turn has one stone, the handicap apart.
    ///
    /// ```
    /// # use narabe_rules::*;
    /// assert!("standard+handicap".parse::<RuleSet>()?.has_single_stones());
    /// assert!(!RuleSet::CONNECT6.has_single_stones());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub const fn has_single_stones(&self) -> bool {
        self.first_turn_stones == 1 && self.turn_stones == 1
    }

    /// Whether a stone must go on the lowest empty point of its column.
    ///
    /// ```
    /// # use narabe_rules::*;
    /// assert!(RuleSet::CONNECT4.has_gravity());
    /// assert_eq!(Game::new(RuleSet::CONNECT4).check("d2".parse::<Point>()?), Err(IllegalMove::InTheAir));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub const fn has_gravity(&self) -> bool {
        self.has_gravity
    }

    /// Whether the game's first double three is answered with two stones.
    ///
    /// ```
    /// # use narabe_rules::*;
    /// assert!("standard+handicap".parse::<RuleSet>()?.has_handicap());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub const fn has_handicap(&self) -> bool {
        self.has_handicap
    }
}
