//! Positions as people type them: a list of moves, or a set-up `BLACK/WHITE/b|w`.

use std::fmt::Display;

use crate::{Color, Game, Move, NotAPoint, Point, RuleSet};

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
    pub fn parse(rules: RuleSet, text: &str) -> Result<Game, PositionError> {
        if text.len() > MAX_POSITION_BYTES {
            let cause = format!("longer than {MAX_POSITION_BYTES} bytes");
            return Err(PositionError::new("position", cause));
        }
        let text = normalise(text);
        if text.contains('/') { parse_set_up(rules, &text) } else { parse_moves(rules, &text) }
    }
}

/// Reads a list of points, written like a list of moves.
pub fn parse_points(text: &str) -> Result<Vec<Point>, PositionError> {
    points("point", &normalise(text))
}

fn parse_moves(rules: RuleSet, text: &str) -> Result<Game, PositionError> {
    let mut game = Game::new(rules);
    for (index, token) in tokens(text).enumerate() {
        let played: Result<Move, NotAPoint> =
            if token == "pass" { Ok(Move::Pass) } else { token.parse().map(Move::Place) };
        let played = played.map_err(|cause| PositionError::at("move", index, token, cause))?;
        game.play(played).map_err(|cause| PositionError::at("move", index, token, cause))?;
    }
    Ok(game)
}

fn parse_set_up(rules: RuleSet, text: &str) -> Result<Game, PositionError> {
    let error = |cause: &dyn Display| PositionError::new("set-up", cause);
    let [black, white, side] = text.split('/').collect::<Vec<_>>()[..] else {
        return Err(error(&"write BLACK/WHITE/b or BLACK/WHITE/w, such as h8,i9/h9/w"));
    };
    let to_move = match side.trim_matches(is_separator) {
        "b" | "black" => Color::Black,
        "w" | "white" => Color::White,
        _ => return Err(error(&"the side to move, after the second slash, must be b or w")),
    };
    let black = points("black stone", black)?.into_iter().map(|point| (point, Color::Black));
    let white = points("white stone", white)?.into_iter().map(|point| (point, Color::White));
    Game::set_up(rules, black.chain(white), to_move).map_err(|cause| error(&cause))
}

fn points(kind: &str, text: &str) -> Result<Vec<Point>, PositionError> {
    let parse = |(index, token): (usize, &str)| {
        token.parse().map_err(|cause| PositionError::at(kind, index, token, cause))
    };
    tokens(text).enumerate().map(parse).collect()
}

/// Lower case, with the full-width forms of Chinese and Japanese keyboards made ASCII.
fn normalise(text: &str) -> String {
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

fn token_length(text: &str) -> usize {
    match text.as_bytes() {
        [b'p', b'a', b's', b's', ..] => 4,
        [b'a'..=b'z', b'0'..=b'9', more @ ..] => {
            2 + more.iter().take_while(|byte| byte.is_ascii_digit()).count()
        }
        _ => text.find(is_separator).unwrap_or(text.len()),
    }
}
