//! pente.org's text. Its letters skip I, and its first player, whom it calls White, is our Black.

use narabe_rules::{Move, Point, RuleSet, Size, Status};

use crate::coordinates::from_top_left;
use crate::draft::Draft;
use crate::tagged::{self, Tagged};
use crate::text::excerpt;
use crate::words::{Word, result_word, words};
use crate::{CannotWrite, Record, normal_date, plain, tag};

const LETTERS: &[u8; 19] = b"abcdefghjklmnopqrst";
const TAGS: [(&str, &str); 10] = [
    ("Site", tag::PLACE),
    ("Event", tag::EVENT),
    ("Round", tag::ROUND),
    ("Date", tag::DATE),
    ("Player 1 Name", tag::PLAYERS[0]),
    ("Player 2 Name", tag::PLAYERS[1]),
    ("Player 1 Rating", tag::RATINGS[0]),
    ("Player 2 Rating", tag::RATINGS[1]),
    ("White", tag::PLAYERS[0]),
    ("Black", tag::PLAYERS[1]),
];
/// The site's games that we have rules for. Those with a prefix differ from Pente only in the opening.
const GAMES: [(&str, RuleSet); 7] = [
    ("Pente", RuleSet::PENTE),
    ("Gomoku", RuleSet::STANDARD),
    ("Connect6", RuleSet::CONNECT6),
    ("Renju", RuleSet::RENJU),
    ("D-Pente", RuleSet::PENTE),
    ("G-Pente", RuleSet::PENTE),
    ("Swap2-Pente", RuleSet::PENTE),
];

fn size_of(rules: RuleSet) -> Size {
    if rules.plays_like(&RuleSet::RENJU) { RuleSet::RENJU.size() } else { RuleSet::PENTE.size() }
}

pub(crate) fn read(mut game: Tagged) -> Result<Draft, String> {
    let name = game.take("Game").unwrap_or("Pente".into());
    let lower = name.to_ascii_lowercase();
    let known = GAMES
        .iter()
        .find(|known| known.0.eq_ignore_ascii_case(lower.trim_start_matches("speed").trim()));
    let &(_, rules) = known.ok_or_else(|| format!("narabe has no rules for {}", excerpt(&name)))?;
    let size = size_of(rules);
    let mut draft = Draft {
        rules: Some(rules),
        size: Some(size),
        result: game.take_result(),
        ..Draft::default()
    };
    let moves = std::mem::take(&mut game.moves);
    draft.tags = game.into_tags(&TAGS);
    if GAMES[..4].iter().all(|plain| !plain.0.eq_ignore_ascii_case(&name)) {
        draft.tags.set("variant", &name);
    }
    if let Some(date) = draft.tags.get(tag::DATE) {
        let year_first = match date.split('/').collect::<Vec<_>>()[..] {
            [month, day, year] if month.len() <= 2 => format!("{year}-{month}-{day}"),
            _ => date.into(),
        };
        draft.tags.set(tag::DATE, &normal_date(&year_first).unwrap_or_default());
    }
    // The site letters a 15×15 board as if it were 19 wide, so that its centre is S14.
    let is_wrapped = size != RuleSet::PENTE.size()
        && words(&moves).find(|word| matches!(word, Word::Point(_))) == Some(Word::Point("s14"));
    for word in words(&moves) {
        match word {
            Word::Result(result) if result != Status::Ongoing => draft.result = result,
            Word::Pass => draft.push(Move::Pass),
            Word::Resignation => draft.tags.set(tag::REASON, "R"),
            Word::Other("forfeit") => draft.tags.set(tag::REASON, "F"),
            Word::Point(text) | Word::Other(text) => {
                let cause =
                    "not a point: the letters go from A to T without I, and the rows from 1 to 19";
                let number = draft.line.len() + 1;
                draft.push(
                    read_point(text, size, is_wrapped)
                        .ok_or_else(|| format!("move {number} ({}): {cause}", excerpt(text)))?,
                );
            }
            _ => {}
        }
    }
    Ok(draft)
}

pub(crate) fn read_point(text: &str, size: Size, is_wrapped: bool) -> Option<Point> {
    let column = LETTERS.iter().position(|letter| text.as_bytes().first() == Some(letter))?;
    let row = text[1..].parse::<usize>().ok().filter(|row| (1..=LETTERS.len()).contains(row))?;
    if !is_wrapped {
        return Point::new(column, row - 1);
    }
    let index = (LETTERS.len() - row) * LETTERS.len() + column;
    from_top_left((index % size.width()) as i64, (index / size.width()) as i64, size)
}

pub(crate) fn write(record: &Record) -> Result<String, CannotWrite> {
    let size = record.rules.size();
    let mut fitting = GAMES[..4].iter().filter(|known| size_of(known.1) == size);
    let likeness = |known: &&(&str, RuleSet)| {
        let (theirs, ours) = (known.1, record.rules);
        (theirs.has_captures(), theirs.turn_stones()) == (ours.has_captures(), ours.turn_stones())
    };
    let game = fitting.clone().find(likeness).or(fitting.next_back());
    let &(name, rules) =
        game.ok_or_else(|| CannotWrite::new(format!("it has no game on {size}")))?;
    let word = |(played, _): &(Move, _)| match played.point() {
        Some(point) => format!(
            "{}{}",
            char::from(LETTERS[point.column()].to_ascii_uppercase()),
            point.row() + 1
        ),
        None => "pass".into(),
    };
    let rules = rules.with_size(size).map_err(CannotWrite::new)?;
    let moves: Vec<String> =
        plain::line(record, rules, name == "Renju")?.iter().map(word).collect();
    let (mut tags, date) = (record.tags.clone(), record.date().unwrap_or_default());
    match date.split('-').collect::<Vec<_>>()[..] {
        [year, month, day] => tags.set(tag::DATE, &format!("{month}/{day}/{year}")),
        _ => tags.set(tag::DATE, &date.replace('-', ".")),
    }
    let result = if record.result == Status::Ongoing { "?" } else { result_word(record.result) };
    Ok(tagged::write(&[("Game", name.into())], &TAGS[..8], &tags, &moves, result))
}
