//! One line of a list of openings: moves such as `h8 h9 j10`, or Gomocup's offsets from the centre
//! such as `0,0, 0,-1, 2,-2`, in which a negative second number goes up.

use narabe_rules::{Game, Move, Point, PositionError, RuleSet, Size, Status};

/// Why a line is no opening.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BadOpening {
    /// A move cannot be read or played.
    #[error(transparent)]
    Move(#[from] PositionError),
    /// An offset is wrong.
    #[error("move {0}: {1}")]
    Offset(usize, &'static str),
    /// It is a set-up, or holds a pass: engines cannot be told either.
    #[error("an opening is a list of stones, with no pass")]
    NotStones,
    /// Nothing is left to play.
    #[error("the game is already over: {0}")]
    Over(Status),
}

/// The opening on a line; none if the line is blank, or only a comment after `#`.
pub fn parse(line: &str, rules: RuleSet) -> Result<Option<Vec<Point>>, BadOpening> {
    let line = line.split('#').next().unwrap_or_default();
    if !line.contains(char::is_alphanumeric) {
        return Ok(None);
    }
    let is_offsets = !line.contains(char::is_alphabetic);
    let game = if is_offsets {
        Game::parse(rules, &offsets_as_moves(line, rules.size())?)
    } else {
        Game::parse(rules, line)
    }?;
    if game.status() != Status::Ongoing {
        return Err(BadOpening::Over(game.status()));
    }
    let points: Option<Vec<Point>> = game.moves().iter().copied().map(Move::point).collect();
    points.filter(|_| !line.contains('/')).map(Some).ok_or(BadOpening::NotStones)
}

/// An opening as moves.
pub fn to_moves(points: &[Point]) -> String {
    points.iter().map(Point::to_string).collect::<Vec<_>>().join(" ")
}

/// An opening as offsets.
pub fn to_offsets(points: &[Point], size: Size) -> String {
    let (column, row) = origin(size);
    let offset =
        |point: &Point| format!("{},{}", point.column() as i64 - column, row - point.row() as i64);
    points.iter().map(offset).collect::<Vec<_>>().join(", ")
}

/// The column and row of `0,0`: half the size from the top left, rounded down.
fn origin(size: Size) -> (i64, i64) {
    ((size.width() / 2) as i64, (size.height() - 1 - size.height() / 2) as i64)
}

fn offsets_as_moves(line: &str, size: Size) -> Result<String, BadOpening> {
    let line = line.replace(['−', '–'], "-");
    let is_separator = |c: char| c.is_whitespace() || ",;\"\u{feff}\u{1a}".contains(c);
    let words: Vec<&str> = line.split(is_separator).filter(|word| !word.is_empty()).collect();
    let (column, row) = origin(size);
    let point = |pair: &[&str]| {
        let [across, down] = pair else { return Err("its second number is missing") };
        let number =
            |word: &str| word.parse::<i32>().map(i64::from).map_err(|_| "not a whole number");
        let (column, row) = (column + number(across)?, row - number(down)?);
        let point = || Point::new(column.try_into().ok()?, row.try_into().ok()?);
        point().filter(|&point| size.contains(point)).ok_or("the offset is off the board")
    };
    let numbered = |(at, pair)| point(pair).map_err(|cause| BadOpening::Offset(at + 1, cause));
    Ok(to_moves(&words.chunks(2).enumerate().map(numbered).collect::<Result<Vec<_>, _>>()?))
}
