//! The JSON in which `lfz084/renju` keeps its books of puzzles.

use narabe_rules::{Color, Game, Point, RuleSet, Size, Standing, parse_points};
use serde::Deserialize;

use super::{BadSet, Goal, Puzzle, PuzzleSet, text};

/// A smaller board is the top left corner of this one, and its points keep their names.
const FULL_SIDE: usize = 15;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Collection {
    #[serde(default)]
    default_settings: Entry,
    puzzles: Vec<Entry>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Entry {
    title: String,
    /// Black's and White's in turn.
    stones: String,
    black_stones: String,
    white_stones: String,
    size: Option<usize>,
    /// 1 for Black, 2 for White.
    side: Option<u32>,
    /// 0 has no fouls, and 2 is renju.
    rule: Option<u32>,
    mode: Option<u32>,
    level: Option<u8>,
}

pub(super) fn read(text: &str) -> Result<(PuzzleSet, usize), BadSet> {
    let Collection { default_settings: usual, puzzles } =
        serde_json::from_str(text).map_err(|cause| BadSet(cause.to_string()))?;
    let mut set = PuzzleSet::default();
    set.set_title(&usual.title);
    // The other modes are a cover, and questions that are answered by marking points.
    let is_win = |entry: &Entry| matches!(entry.mode.or(usual.mode), None | Some(32..192));
    let wins = puzzles.iter().zip(1..).filter(|(entry, _)| is_win(entry));
    for (entry, number) in wins.take(PuzzleSet::MAX_PUZZLES + 1) {
        let read =
            puzzle(entry, &usual).map_err(|cause| BadSet(format!("puzzle {number}: {cause}")))?;
        set.puzzles.extend(read);
    }
    let left_out = puzzles.len() - set.puzzles.len();
    Ok((set, left_out))
}

/// None if the game is over in its position, as in a few of the real books.
fn puzzle(entry: &Entry, usual: &Entry) -> Result<Option<Puzzle>, Box<dyn std::error::Error>> {
    let side = entry.size.or(usual.size).unwrap_or(FULL_SIDE);
    let rules = match entry.rule.or(usual.rule) {
        Some(0) => RuleSet::FREESTYLE,
        None | Some(2) => RuleSet::RENJU,
        Some(other) => return Err(format!("the rule {other} is unknown").into()),
    };
    let rules = rules.with_size(Size::new(side, side)?)?;
    let in_turn = parse_points(&entry.stones)?.into_iter().zip(Color::ALL.into_iter().cycle());
    let mut stones: Vec<(Point, Color)> = in_turn.collect();
    for (listed, color) in [&entry.black_stones, &entry.white_stones].into_iter().zip(Color::ALL) {
        stones.extend(parse_points(listed)?.into_iter().map(|point| (point, color)));
    }
    for (point, _) in &mut stones {
        let row = (point.row() + side).checked_sub(FULL_SIDE);
        let moved = row.and_then(|row| Point::new(point.column(), row));
        *point = moved.ok_or(format!("{point} is off the board"))?;
    }
    let to_move = match entry.side.or(usual.side) {
        Some(1) => Color::Black,
        Some(2) => Color::White,
        _ => Color::ALL[stones.len() % 2],
    };
    let game = Game::set_up(rules, stones, to_move, Standing::default())?;
    let mut puzzle = Puzzle::new(&game, Goal::Win);
    puzzle.grade = entry.level.or(usual.level).unwrap_or(puzzle.grade).clamp(1, Puzzle::GRADES);
    Ok(text::check(&puzzle).is_ok().then_some(puzzle))
}
