//! Positions as people type them: a list of moves and opening steps, or a set-up `BLACK/WHITE/b|w`.

use std::fmt::Display;

use crate::rule_name::numbers;
use crate::{Action, Color, Game, NotAPoint, Opening, Point, RuleSet, Standing, Task};

/// The longest position text. A full 26×26 game with move numbers takes about 6,000 bytes.
pub const MAX_POSITION_BYTES: usize = 1 << 16;

/// A position text that cannot be read or played: it names the place and the cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{place}: {cause}")]
pub struct PositionError {
    place: String,
    cause: String,
}

impl PositionError {
    fn new(place: impl Display, cause: impl Display) -> PositionError {
        PositionError { place: place.to_string(), cause: cause.to_string() }
    }

    fn at(kind: &str, index: usize, token: &str, cause: impl Display) -> PositionError {
        let shown: String = token.chars().take(20).flat_map(char::escape_debug).collect();
        PositionError::new(format!("{kind} {} ({shown})", index + 1), cause)
    }
}

impl Game {
    /// Reads moves such as `h8i9j10` or `1. H8, 2. I9`, or a set-up such as `h8,i9/h9/w`.
    ///
    /// ```
    /// # use narabe_rules::*;
    /// let moves = Game::parse(RuleSet::STANDARD, "1. H8, 2. H9, 3. I9")?;
    /// let set_up = Game::parse(RuleSet::STANDARD, "h8,i9/h9/w")?;
    /// assert_eq!(moves.board(), set_up.board());
    ///
    /// let error = Game::parse(RuleSet::STANDARD, "h8 h8").unwrap_err();
    /// assert_eq!(error.to_string(), "move 2 (h8): the point is taken");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn parse(rules: RuleSet, text: &str) -> Result<Game, PositionError> {
        Game::parse_with_opening(rules, Opening::NONE, text)
    }

    /// The same under an opening protocol, whose steps stand among the moves: `black`, `white`,
    /// `swap`, `stay`, `add`, `declare 2`, `offer g7 g9` and `keep g7`.
    ///
    /// ```
    /// # use narabe_rules::*;
    /// let text = "h8 h9 h10 white i9 offer g7 g9 keep g7";
    /// let game = Game::parse_with_opening(RuleSet::RENJU, "rif".parse()?, text)?;
    /// assert_eq!(game.to_text(), "h8 h9 h10 i9 g7");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn parse_with_opening(
        rules: RuleSet,
        opening: Opening,
        text: &str,
    ) -> Result<Game, PositionError> {
        let game = Game::with_opening(rules, opening);
        let mut game = game.map_err(|cause| PositionError::new("--opening", cause))?;
        if !checked(text)?.contains('/') {
            game.play_text(text).map(|()| game)
        } else if opening == Opening::NONE {
            parse_set_up(rules, &normalise(text))
        } else {
            Err(PositionError::new("set-up", "an opening protocol starts from the empty board"))
        }
    }

    /// Plays the moves and opening steps of a text, up to the first that is refused.
    ///
    /// ```
    /// # use narabe_rules::*;
    /// let mut game = Game::new(RuleSet::STANDARD);
    /// assert!(game.play_text("h8 h9 h8 i9").is_err());
    /// assert_eq!(game.to_text(), "h8 h9");
    /// ```
    pub fn play_text(&mut self, text: &str) -> Result<(), PositionError> {
        let text = checked(text)?;
        let mut tokens = tokens(&text);
        while let Some(word) = tokens.next() {
            let point = matches!(word, "offer" | "keep").then(|| tokens.next()).flatten();
            let index = self.moves().len();
            let shown = point.map(|point| format!("{word} {point}"));
            let refused = |cause: &dyn Display| {
                PositionError::at("move", index, shown.as_deref().unwrap_or(word), cause)
            };
            let action = self.action(word, point).map_err(|cause| refused(&cause))?;
            self.play(action).map_err(|cause| refused(&cause))?;
        }
        Ok(())
    }

    /// The position without its opening protocol: as moves, if they lead to it from the empty board,
    /// and otherwise as a set-up.
    ///
    /// ```
    /// # use narabe_rules::*;
    /// assert_eq!(Game::parse(RuleSet::STANDARD, "H8H9")?.to_text(), "h8 h9");
    /// assert_eq!(Game::parse(RuleSet::STANDARD, "h8,i9//w")?.to_text(), "h8,i9//w");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn to_text(&self) -> String {
        let moves = write_actions(self.moves().iter().map(|&played| played.into()));
        let is_same =
            |again: Game| (again.to_set_up(), again.status()) == (self.to_set_up(), self.status());
        if Game::parse(*self.rules(), &moves).is_ok_and(is_same) { moves } else { self.to_set_up() }
    }

    /// The position as a set-up, which tells nothing of the moves that led to it.
    ///
    /// ```
    /// # use narabe_rules::*;
    /// assert_eq!(Game::parse(RuleSet::STANDARD, "i9 h9 h8")?.to_set_up(), "h8,i9/h9/w");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn to_set_up(&self) -> String {
        let stones = Color::ALL.map(|color| {
            let own = self.board().stones().filter(|stone| stone.1 == color);
            own.map(|stone| stone.0.to_string()).collect::<Vec<_>>().join(",")
        });
        let side = ["b", "w"][self.to_move().index()].to_owned();
        let standing = self.standing();
        stones.into_iter().chain([side]).chain(standing.parts()).collect::<Vec<_>>().join("/")
    }

    fn action(&self, word: &str, point: Option<&str>) -> Result<Action, NotAPoint> {
        let held = self.color_of(self.actor());
        let goes_on_offering =
            matches!(self.task(), Task::Offer { .. }) && self.offers().count() > 0;
        Ok(match (word, word.strip_prefix("declare")) {
            ("pass" | "black" | "white" | "add", _) => word.parse()?,
            ("stay", _) => Action::Choose(held),
            ("swap", _) => Action::Choose(!held),
            ("offer", _) => Action::Offer(point.unwrap_or_default().parse()?),
            ("keep", _) => Action::Keep(point.unwrap_or_default().parse()?),
            // No protocol takes 0, so the refusal says which numbers it does take.
            (_, Some(number)) => {
                Action::Declare(number.trim_start_matches(joins_number).parse().unwrap_or(0))
            }
            _ if goes_on_offering => Action::Offer(word.parse()?),
            _ => word.parse::<Point>()?.into(),
        })
    }
}

/// Actions as [`Game::play_text`] reads them, such as `h8 h9 h10 white i9 offer g7 g9 keep g7`.
///
/// ```
/// # use narabe_rules::*;
/// let offers = parse_points("g7 g9")?.into_iter().map(Action::Offer);
/// assert_eq!(write_actions(offers), "offer g7 g9");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn write_actions(actions: impl IntoIterator<Item = Action>) -> String {
    let mut previous = None;
    let word = |action: Action| match (previous.replace(action), action) {
        (Some(Action::Offer(_)), Action::Offer(point)) => point.to_string(),
        _ => action.to_string(),
    };
    actions.into_iter().map(word).collect::<Vec<_>>().join(" ")
}

/// Reads a list of points, written like a list of moves.
///
/// ```
/// # use narabe_rules::*;
/// assert_eq!(parse_points("H8, i9")?, ["h8".parse()?, "i9".parse()?]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn parse_points(text: &str) -> Result<Vec<Point>, PositionError> {
    points("point", &normalise(text))
}

fn checked(text: &str) -> Result<String, PositionError> {
    if text.len() > MAX_POSITION_BYTES {
        let cause = format!("longer than {MAX_POSITION_BYTES} bytes");
        return Err(PositionError::new("position", cause));
    }
    Ok(normalise(text))
}

fn parse_set_up(rules: RuleSet, text: &str) -> Result<Game, PositionError> {
    let error = |cause: &dyn Display| PositionError::new("set-up", cause);
    let [black, white, side, ref fields @ ..] = text.split('/').collect::<Vec<_>>()[..] else {
        return Err(error(&"write BLACK/WHITE/b or BLACK/WHITE/w, such as h8,i9/h9/w"));
    };
    let to_move = match side.trim_matches(is_separator) {
        "b" | "black" => Color::Black,
        "w" | "white" => Color::White,
        _ => return Err(error(&"the side to move, after the second slash, must be b or w")),
    };
    let black = points("black stone", black)?.into_iter().map(|point| (point, Color::Black));
    let white = points("white stone", white)?.into_iter().map(|point| (point, Color::White));
    let mut standing = Standing::default();
    for (index, field) in fields.iter().map(|field| field.trim_matches(is_separator)).enumerate() {
        let usage = "write pairs=BLACK,WHITE, left=N, handicap=spent or handicap=POINT";
        let wrong = || PositionError::at("set-up part", index + 3, field, usage);
        standing.state(field).ok_or_else(wrong)?;
    }
    Game::set_up(rules, black.chain(white), to_move, standing).map_err(|cause| error(&cause))
}

impl Standing {
    /// Reads one part of a set-up, such as `pairs=2,1`; `None` if it is not understood.
    ///
    /// ```
    /// # use narabe_rules::*;
    /// let mut standing = Standing::default();
    /// assert_eq!(standing.state("pairs=2,1"), Some(()));
    /// assert_eq!(standing.pairs, [2, 1]);
    /// assert_eq!(standing.state("komi=6"), None);
    /// ```
    pub fn state(&mut self, part: &str) -> Option<()> {
        let (key, value) = part.split_once('=')?;
        match (key.trim(), value.trim()) {
            ("pairs", pairs) => self.pairs = numbers(pairs)?,
            ("left", stones) => self.stones_left = Some(stones.parse().ok()?),
            ("handicap", "spent") => self.is_handicap_spent = true,
            ("handicap", point) => self.double_three = Some(point.parse().ok()?),
            _ => return None,
        }
        Some(())
    }

    /// The parts of a set-up that [`state`](Self::state) reads back.
    ///
    /// ```
    /// # use narabe_rules::*;
    /// let standing = Standing { pairs: [2, 1], ..Standing::default() };
    /// assert!(standing.parts().eq(["pairs=2,1"]));
    /// ```
    pub fn parts(&self) -> impl Iterator<Item = String> {
        let [black, white] = self.pairs;
        let parts = [
            (self.pairs != [0; 2]).then(|| format!("pairs={black},{white}")),
            self.stones_left.map(|stones| format!("left={stones}")),
            self.is_handicap_spent.then(|| "handicap=spent".into()),
            self.double_three.map(|point| format!("handicap={point}")),
        ];
        parts.into_iter().flatten()
    }
}

fn points(kind: &str, text: &str) -> Result<Vec<Point>, PositionError> {
    let parse = |(index, token): (usize, &str)| {
        token.parse().map_err(|cause| PositionError::at(kind, index, token, cause))
    };
    tokens(text).enumerate().map(parse).collect()
}

/// Lower case, with the full-width forms of Chinese and Japanese keyboards made ASCII.
///
/// ```
/// # use narabe_rules::*;
/// assert_eq!(normalise("Ｈ８，I9"), "h8,i9");
/// ```
pub fn normalise(text: &str) -> String {
    let narrow = |c: char| match c {
        '\u{ff01}'..='\u{ff5e}' => char::from((c as u32 - 0xfee0) as u8),
        _ => c,
    };
    text.chars().map(|c| narrow(c).to_ascii_lowercase()).collect()
}

fn is_separator(c: char) -> bool {
    c.is_whitespace() || ",;.:-–()\"、。\u{feff}\u{200b}\u{1a}".contains(c)
}

/// The words that should be moves. Move numbers are left out.
fn tokens(text: &str) -> impl Iterator<Item = &str> {
    let mut rest = text;
    std::iter::from_fn(move || {
        rest = rest.trim_start_matches(is_separator);
        // A number is a move number only if it stands alone: `8h` is a mistyped point.
        while let Some(after) = after_move_number(rest) {
            rest = after.trim_start_matches(is_separator);
        }
        let (token, after) = rest.split_at(token_length(rest));
        rest = after;
        (!token.is_empty()).then_some(token)
    })
}

fn after_move_number(text: &str) -> Option<&str> {
    let after = text.trim_start_matches(|c: char| c.is_ascii_digit());
    (after.len() < text.len() && after.starts_with(is_separator)).then_some(after)
}

fn joins_number(c: char) -> bool {
    c.is_whitespace() || c == '=' || c == ':'
}

fn token_length(text: &str) -> usize {
    if let Some(after) = text.strip_prefix("declare") {
        let rest = after.trim_start_matches(joins_number);
        return text.len() - rest.trim_start_matches(|c: char| c.is_ascii_digit()).len();
    }
    match text.as_bytes() {
        [b'p', b'a', b's', b's', ..] => 4,
        [b'a'..=b'z', b'0'..=b'9', more @ ..] => {
            2 + more.iter().take_while(|byte| byte.is_ascii_digit()).count()
        }
        _ => text.find(is_separator).unwrap_or(text.len()),
    }
}
