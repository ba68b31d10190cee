//! The records of the Chinese computer-games contests:
//! `{[C5][first][second][result][date place][event];B(H,8);W(H,9)}`.

use narabe_rules::{Color, Point, RuleSet, normalise};

use crate::draft::Draft;
use crate::error::ReadError;
use crate::found::GameSink;
use crate::text::{MAX_LINE_BYTES, TextReader, excerpt, too_long};
use crate::{NodeId, Step, tag};

const GAMES: [(&str, RuleSet); 2] = [("c5", RuleSet::RENJU), ("c6", RuleSet::CONNECT6)];
/// A move's `MARK[n]`, as SGF says it.
const MARKS: [(&str, &str, &str); 4] =
    [("1", "TE", "1"), ("2", "TE", "2"), ("-1", "BM", "1"), ("-2", "BM", "2")];

/// Where a game starts: at a brace before the short code of its kind.
fn find_start(text: &str) -> Option<usize> {
    text.match_indices('{').map(|found| found.0).find(|&at| {
        let after = text[at + 1..].trim_start().strip_prefix('[').unwrap_or_default();
        let length = after.bytes().take(5).take_while(u8::is_ascii_alphanumeric).count();
        (2..5).contains(&length) && after[length..].starts_with(']')
    })
}

pub(crate) fn is_game(lines: &[&str]) -> bool {
    lines.iter().take(6).any(|line| find_start(line).is_some())
}

pub(crate) fn read(text: &mut TextReader, games: &mut GameSink) -> Result<(), ReadError> {
    // The first line and the text of a game that has not ended yet.
    let mut open: Option<(u64, String)> = None;
    while let Some((number, line)) = text.next_line()? {
        let mut rest = &line[..];
        loop {
            let next = find_start(rest);
            if let Some((_, game)) = &mut open {
                game.extend([&rest[..next.unwrap_or(rest.len())], " "]);
                if game.len() > MAX_LINE_BYTES {
                    return Err(ReadError::at_line(number, too_long()));
                }
            }
            let Some(next) = next else { break };
            if let Some((start, game)) = open.replace((number, String::new())) {
                games.add(start, read_game(&game))?;
            }
            rest = &rest[next + 1..];
        }
    }
    open.map_or(Ok(()), |(start, game)| games.add(start, read_game(&game)))
}

/// From after the opening brace.
fn read_game(text: &str) -> Result<Draft, String> {
    let mut fields = vec![];
    let mut rest = text;
    while let Some((field, after)) =
        rest.trim_start().strip_prefix('[').and_then(|rest| rest.split_once(']'))
    {
        fields.push(field.trim());
        rest = after;
    }
    let field = |at: usize| fields.get(at).copied().unwrap_or_default();
    let known = GAMES.iter().find(|known| known.0.eq_ignore_ascii_case(field(0)));
    let &(_, rules) =
        known.ok_or_else(|| format!("narabe has no rules for [{}]", excerpt(field(0))))?;
    let mut draft = Draft { rules: Some(rules), ..Draft::default() };
    draft.tags.set(tag::PLAYERS[0], field(1));
    draft.tags.set(tag::PLAYERS[1], field(2));
    draft.state_result(field(3), &format!("[{}]", excerpt(field(3))));
    let is_of_date = |c: char| c.is_ascii_digit() || " .-/:年月日".contains(c);
    let place = field(4).trim_start_matches(is_of_date);
    draft.tags.set(tag::DATE, &field(4)[..field(4).len() - place.len()]);
    draft.tags.set(tag::PLACE, place);
    draft.tags.set(tag::EVENT, field(5));

    let moves = normalise(rest).replace(char::is_whitespace, "");
    let end = moves.find('}').unwrap_or_else(|| {
        draft.remarks.push("the game has no closing }, so moves may be missing".into());
        moves.len()
    });
    let mut last = NodeId::ROOT;
    for (word, number) in moves[..end].split(';').filter(|word| !word.is_empty()).zip(1..) {
        let wrong = |cause: String| format!("move {number} ({}): {cause}", excerpt(word));
        let (color, point, mark) =
            read_move(word).ok_or_else(|| wrong("not a move such as B(H,8)".into()))?;
        if !rules.size().contains(point) {
            return Err(wrong(format!("the point is off the {} board", rules.size())));
        }
        last = draft.tree.add(last, Some(Step::new(point, color)));
        if let Some(&(_, name, value)) = MARKS.iter().find(|known| known.0 == mark) {
            draft.tree[last].notes_mut().other.push((name.into(), value.into()));
        }
    }
    draft.size = Some(rules.size());
    Ok(draft)
}

/// `b(h,8)`, and maybe `mark[1]`.
fn read_move(word: &str) -> Option<(Color, Point, &str)> {
    let (color, rest) = word.split_once('(')?;
    let color = Color::ALL[["b", "w"].iter().position(|letter| *letter == color)?];
    let (point, after) = rest.split_once(')')?;
    let mark =
        if after.is_empty() { "" } else { after.strip_prefix("mark[")?.strip_suffix(']')? };
    Some((color, point.replacen(',', "", 1).parse().ok()?, mark))
}
