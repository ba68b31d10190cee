//! RenLib's `.pos`: a count, and a byte for each move.

use narabe_rules::{Color, Move, RuleSet, Status};

use crate::coordinates::{from_top_left, to_top_left};
use crate::draft::{Draft, not_understood};
use crate::error::ReadError;
use crate::flatten::{self, file_stem};
use crate::text::excerpt;
use crate::{CannotWrite, Record, tag};

const SIDE: usize = 15;
const PASS: u8 = 0xf0;
/// The parts of a name such as `table#rule#black#white#swap#state.pos`.
const NAME_TAGS: [&str; 6] =
    ["table", "rules", tag::PLAYERS[0], tag::PLAYERS[1], tag::SWAPS, "state"];

/// The format has no magic number. But a text of the right length would use some letter twice.
pub(crate) fn is_game(bytes: &[u8]) -> bool {
    let mut is_seen = [false; SIDE * SIDE];
    let mut is_new = |&byte: &u8| {
        is_seen.get_mut(usize::from(byte)).is_some_and(|seen| !std::mem::replace(seen, true))
    };
    bytes.split_first().is_some_and(|(&count, moves)| {
        let is_text = bytes.iter().all(|byte| byte.is_ascii_graphic() || b" \r\n".contains(byte));
        !is_text
            && usize::from(count) == moves.len()
            && moves.iter().all(|byte| *byte == PASS || is_new(byte))
    })
}

pub(crate) fn read(bytes: &[u8], name: &str) -> Result<Draft, ReadError> {
    let (&count, moves) =
        bytes.split_first().ok_or_else(|| ReadError::at_byte(0, "the file is empty"))?;
    if usize::from(count) != moves.len() {
        return Err(ReadError::at_byte(
            0,
            format!("{count} moves are announced, but {} follow", moves.len()),
        ));
    }
    let size = RuleSet::RENJU.size();
    let mut draft = Draft { size: Some(size), usual_rules: &[RuleSet::RENJU], ..Draft::default() };
    for (at, &byte) in moves.iter().enumerate() {
        let point =
            from_top_left(i64::from(byte) % SIDE as i64, i64::from(byte) / SIDE as i64, size);
        let played = point.map(Move::from).or((byte == PASS).then_some(Move::Pass));
        draft.push(
            played.ok_or_else(|| {
                ReadError::at_byte(at + 1, format!("{byte:#04x} is off the board"))
            })?,
        );
    }
    read_name(name, &mut draft);
    Ok(draft)
}

fn read_name(name: &str, draft: &mut Draft) {
    let parts: Vec<&str> = file_stem(name).split('#').collect();
    let [_, rules, _, _, _, state] = parts[..] else { return };
    NAME_TAGS.iter().zip(&parts).for_each(|(tag, part)| draft.tags.set(tag, part));
    // The numbers are three of renju's opening protocols.
    if !["0", "1", "2"].contains(&rules) {
        draft.state_rules(rules, &format!("the rule “{}” in the name", excerpt(rules)));
    }
    match state {
        "" | "0" => {}
        "2" => draft.result = Status::Draw,
        "3" | "5" => draft.result = Status::Won(Color::Black),
        "1" | "4" | "6" => draft.result = Status::Won(Color::White),
        _ => draft
            .remarks
            .push(not_understood(&format!("the state “{}” in the name", excerpt(state)))),
    }
}

pub(crate) fn write(record: &Record) -> Result<Vec<u8>, CannotWrite> {
    let rules = flatten::standard_on_only(SIDE, record)?;
    let byte = |(played, _): (Move, _)| {
        let place = played.point().map(|point| to_top_left(point, rules.size()));
        place.map_or(PASS, |(column, row)| (SIDE * row + column) as u8)
    };
    let mut bytes: Vec<u8> =
        flatten::line(record, rules, true)?.into_iter().take(SIDE * SIDE).map(byte).collect();
    bytes.insert(0, bytes.len() as u8);
    Ok(bytes)
}
