//! Piskvork's and Gomocup's `.psq`, and the older `.rec`.

use std::fmt::Write;

use narabe_rules::{Color, Move, RuleSet, Size, Status};

use crate::coordinates::{from_top_left, to_top_left};
use crate::draft::{Draft, not_understood};
use crate::error::ReadError;
use crate::flatten::{self, file_stem};
use crate::text::excerpt;
use crate::tokens::numbers;
use crate::{CannotWrite, Format, Record, tag};

type Line = (u64, String);

/// The words in the names of Gomocup's tournaments.
const TOURNAMENTS: [(&str, RuleSet); 5] = [
    ("Renju", RuleSet::RENJU),
    ("Standard", RuleSet::STANDARD),
    ("Freestyle", RuleSet::FREESTYLE),
    ("Caro", RuleSet::CARO5),
    ("Fastgame", RuleSet::FREESTYLE),
];
const HEADER: &str = "piskvork";
const REC_SIDE: usize = 20;

fn read_tournament(name: &str, draft: &mut Draft) {
    let lower = name.trim().to_lowercase();
    let place = format!("the tournament “{}”", excerpt(name));
    match TOURNAMENTS.iter().find(|known| lower.contains(&known.0.to_lowercase())) {
        Some(known) => draft.rules = Some(known.1),
        None if lower.parse::<u64>().is_ok() => draft.doubt = Some(not_understood(&place)),
        None => draft.state_rules(name, &place),
    }
}

/// The width, the height, and whatever numbers follow.
fn header(line: &str) -> Option<Vec<usize>> {
    let line = line.trim_start_matches('"').to_ascii_lowercase();
    let words = line
        .strip_prefix(HEADER)?
        .split(|c: char| !c.is_ascii_digit())
        .filter(|word| !word.is_empty());
    let numbers: Vec<usize> = words.map(|word| word.parse().unwrap_or(usize::MAX)).collect();
    (numbers.len() >= 2 && line.contains(['x', '×'])).then_some(numbers)
}

fn is_move(line: &str) -> bool {
    numbers(line).is_some_and(|numbers| (2..=3).contains(&numbers.len()))
}

/// Such as `10,10,1.5` or `1o,10`, which no player is called.
fn is_like_a_move(line: &str) -> bool {
    line.starts_with(|c: char| c.is_ascii_digit()) && line.contains(',')
}

pub(crate) fn recognise(lines: &[&str]) -> Option<Format> {
    if lines.iter().take(6).any(|line| header(line).is_some()) {
        return Some(Format::Psq);
    }
    let names = lines.iter().take(6).position(|line| numbers(line).is_some())?;
    let is_timed = |line: &&str| numbers(line).is_some_and(|numbers| numbers.len() == 3);
    (names >= 2 && lines[names..].iter().take(2).all(is_timed)).then_some(Format::Rec)
}

/// Reads the moves at the start of the lines, and gives back those after them.
fn read_moves<'a>(
    lines: &'a [Line],
    first: i64,
    size: Size,
    draft: &mut Draft,
) -> Result<&'a [Line], ReadError> {
    draft.size = Some(size);
    draft.usual_rules = match size.width() {
        REC_SIDE => &[RuleSet::FREESTYLE, RuleSet::STANDARD],
        _ => &[RuleSet::STANDARD, RuleSet::FREESTYLE],
    };
    let (moves, rest) = lines.split_at(lines.iter().take_while(|line| is_move(&line.1)).count());
    for (number, line) in moves {
        let values = numbers(line).unwrap_or_default();
        let point =
            from_top_left(values[0].saturating_sub(first), values[1].saturating_sub(first), size);
        let point = point.ok_or_else(|| {
            ReadError::at_line(*number, format!("{} is off the {size} board", excerpt(line)))
        })?;
        let time =
            values.get(2).and_then(|&time| u32::try_from(time).ok()).filter(|&time| time > 0);
        draft.line.push((point.into(), time));
    }
    // A judge keeps the move on a taken point that lost the game.
    if let [before @ .., (last, _)] = &draft.line[..]
        && before.iter().any(|earlier| earlier.0 == *last)
    {
        let number = draft.line.len();
        draft.remarks.push(format!(
            "move {number} ({last}) is on a taken point, which lost the game; it is left out"
        ));
        draft.line.pop();
        draft.is_conceded = true;
        draft.tags.set(tag::REASON, "F");
    }
    // A tournament's name may be a number, but then no move follows it.
    let is_broken =
        rest.iter().any(|line| numbers(&line.1).is_some_and(|values| values.len() == 3))
            || rest.iter().take(3).any(|line| is_move(&line.1));
    match rest.first() {
        Some((number, line)) if is_broken || is_like_a_move(line) => Err(ReadError::at_line(
            *number,
            format!("“{}” is not a move: write column,row,time", excerpt(line)),
        )),
        _ => Ok(rest),
    }
}

fn set_names(draft: &mut Draft, names: &[Line], is_reversed: bool) {
    for (at, (_, name)) in names.iter().enumerate() {
        draft.tags.set(tag::PLAYERS[at ^ usize::from(is_reversed)], name);
    }
}

pub(crate) fn read_psq(lines: &[Line], name: &str) -> Result<Draft, ReadError> {
    let found = lines.iter().enumerate().find_map(|(at, line)| Some((at, header(&line.1)?)));
    let (at, header) = found.ok_or_else(|| {
        ReadError::at_line(1, "expected a header such as “Piskvorky 15x15, 11:11, 0”")
    })?;
    let size =
        Size::new(header[0], header[1]).map_err(|cause| ReadError::at_line(lines[at].0, cause))?;
    let mut draft = Draft::default();
    let trailer = read_moves(&lines[at + 1..], 1, size, &mut draft)?;
    let is_status = |line: &Line| numbers(&line.1).is_some();
    if trailer.len() > 2 || trailer.len() == 2 && !trailer.iter().any(is_status) {
        set_names(&mut draft, &trailer[..2], header.get(4) == Some(&1));
    }
    if let Some((result, tournament)) =
        trailer.get(3).and_then(|line| line.1.split_once([',', ';', '\t']))
    {
        read_tournament(tournament, &mut draft);
        // RESULT names an engine, and which stones were the opening's is not stored. But a game that
        // the judge ends is lost by the side to move, whether by a five, a foul or a fault.
        let last_mover = Color::ALL[(draft.line.len() + 1) % 2];
        let by_name = match file_stem(name).split('_').collect::<Vec<_>>()[..] {
            [_, _, _, "1"] => Some(Color::Black),
            [_, _, _, "2"] => Some(Color::White),
            _ => None,
        };
        draft.result = match result.trim() {
            "0" => Status::Draw,
            "1" | "2" => Status::Won(by_name.unwrap_or(last_mover)),
            other => {
                draft.remarks.push(not_understood(&format!("the result “{}”", excerpt(other))));
                Status::Ongoing
            }
        };
    }
    Ok(draft)
}

/// In a file named like `0104AIGo02.rec`, an even last digit means that the second name began.
fn is_second_first(name: &str) -> bool {
    match file_stem(name).as_bytes() {
        [first @ .., _, _, _, _, tens, last] if first.len() == 4 => {
            first.iter().chain([tens, last]).all(u8::is_ascii_digit) && last % 2 == 0
        }
        _ => false,
    }
}

pub(crate) fn read_rec(lines: &[Line], name: &str) -> Result<Draft, ReadError> {
    let start = lines.iter().position(|line| is_move(&line.1)).unwrap_or(lines.len());
    if start < 2 || start == lines.len() && start > 3 {
        return Err(ReadError::at_line(
            1,
            "expected two names, and then column,row,time on each line",
        ));
    }
    let mut draft = Draft::default();
    read_moves(
        &lines[start..],
        0,
        Size::new(REC_SIDE, REC_SIDE).expect("it is a size"),
        &mut draft,
    )?;
    let names = if start == lines.len() { 0 } else { start - 2 };
    set_names(&mut draft, &lines[names..names + 2], is_second_first(name));
    Ok(draft)
}

fn names(record: &Record) -> [String; 2] {
    let is_name =
        |name: &String| numbers(name).is_none() && header(name).is_none() && !is_like_a_move(name);
    tag::PLAYERS.map(|tag| record.tags.line(tag).filter(is_name).unwrap_or("?".into()) + "\r\n")
}

fn write_moves(moves: &[(Move, Option<u32>)], first: usize, size: Size) -> String {
    let mut text = String::new();
    for (point, time) in moves.iter().filter_map(|&(played, time)| Some((played.point()?, time))) {
        let (column, row) = to_top_left(point, size);
        let _ = write!(text, "{},{},{}\r\n", column + first, row + first, time.unwrap_or(0));
    }
    text
}

pub(crate) fn write_psq(record: &Record) -> Result<String, CannotWrite> {
    let size = record.rules.size();
    let moves = flatten::line(record, flatten::standard_on(size)?, false)?;
    let mut text = format!(
        "Piskvorky {size}, 11:11, 0\r\n{}{}-1\r\n",
        write_moves(&moves, 1, size),
        names(record).concat()
    );
    let result = match record.result {
        Status::Draw => Some(0),
        Status::Won(winner) if winner.index() != moves.len() % 2 => Some(winner.index() + 1),
        _ => None,
    };
    let tournament = TOURNAMENTS.iter().find(|known| known.1.plays_like(&record.rules));
    if let Some(result) = result {
        let _ = write!(text, "{result},{}\r\n", tournament.map_or("Other", |known| known.0));
    }
    Ok(text)
}

pub(crate) fn write_rec(record: &Record, name: &str) -> Result<String, CannotWrite> {
    let rules = flatten::standard_on_only(REC_SIDE, record)?;
    let mut names = names(record);
    names.rotate_left(is_second_first(name).into());
    Ok(names.concat() + &write_moves(&flatten::line(record, rules, false)?, 0, rules.size()))
}
