//! Yixin-Board's `.sav`: the height, the width, the number of moves, and a row and a column for each.

use narabe_rules::{RuleSet, Size};

use crate::coordinates::{from_top_left, to_top_left};
use crate::draft::Draft;
use crate::error::ReadError;
use crate::text::excerpt;
use crate::tokens::numbers;
use crate::{CannotWrite, Record, flatten};

/// Until 2015 the board was square, and the second number was one of these.
const OLD_RULES: [RuleSet; 3] = [RuleSet::FREESTYLE, RuleSet::STANDARD, RuleSet::RENJU];

pub(crate) fn is_game(lines: &[&str]) -> bool {
    let counts: Vec<usize> = lines
        .iter()
        .skip_while(|line| numbers(line).is_none())
        .map(|line| numbers(line).map_or(0, |all| all.len()))
        .collect();
    lines.len() - counts.len() <= 2
        && counts.starts_with(&[1, 1, 1])
        && counts.get(3).is_none_or(|&count| count == 2)
}

pub(crate) fn read(lines: &[(u64, String)]) -> Result<Draft, ReadError> {
    let mut values = vec![];
    for (number, line) in lines.iter().skip_while(|line| numbers(&line.1).is_none()) {
        let all = numbers(line).ok_or_else(|| {
            ReadError::at_line(*number, format!("“{}” is not whole numbers", excerpt(line)))
        })?;
        values.extend(all.into_iter().map(|value| (*number, value)));
    }
    let [(line, height), (_, second), (count_line, count), ref moves @ ..] = values[..] else {
        return Err(ReadError::at_line(
            1,
            "expected the height, the width and the number of moves",
        ));
    };
    let rules = usize::try_from(second).ok().and_then(|number| OLD_RULES.get(number)).copied();
    let [width, height] = [if rules.is_some() { height } else { second }, height]
        .map(|side| side.try_into().unwrap_or(0));
    let size = Size::new(width, height).map_err(|cause| ReadError::at_line(line, cause))?;
    if count.checked_mul(2) != Some(moves.len() as i64) {
        return Err(ReadError::at_line(
            count_line,
            format!("{count} moves are announced, but {} numbers follow", moves.len()),
        ));
    }
    let usual_rules = &[RuleSet::STANDARD, RuleSet::FREESTYLE];
    let mut draft = Draft { rules, size: Some(size), usual_rules, ..Draft::default() };
    for &[(line, row), (_, column)] in moves.as_chunks().0 {
        let off_board =
            || ReadError::at_line(line, format!("{row} {column} is off the {size} board"));
        draft.push(from_top_left(column, row, size).ok_or_else(off_board)?);
    }
    Ok(draft)
}

pub(crate) fn write(record: &Record) -> Result<String, CannotWrite> {
    let size = record.rules.size();
    let moves = flatten::line(record, flatten::standard_on(size)?, false)?;
    let lines = moves.iter().filter_map(|played| played.0.point()).map(|point| {
        let (column, row) = to_top_left(point, size);
        format!("{row} {column}\r\n")
    });
    Ok(format!(
        "{}\r\n{}\r\n{}\r\n{}",
        size.height(),
        size.width(),
        moves.len(),
        lines.collect::<String>()
    ))
}
