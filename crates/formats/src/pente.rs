//! pente.org's text. Its letters skip I, and its first player, whom it calls White, is our Black.

use narabe_rules::{Move, Point, RuleSet, Size, Status};

use crate::coordinates::from_top_left;
use crate::draft::Draft;
use crate::tagged::{self, TaggedGame};
use crate::text::excerpt;
use crate::tokens::{MoveToken, result_word, tokens};
use crate::{CannotWrite, Record, Tags, flatten, normal_date, tag};

const LETTERS: &[u8; 19] = b"abcdefghjklmnopqrst";
const TAGS: [(&str, &str); 12] = [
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
    ("WhiteRating", tag::RATINGS[0]),
    ("BlackRating", tag::RATINGS[1]),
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

/// The site's games by their odd numbers, from 1. The next number is the same game played fast.
const NUMBERED_GAMES: [&str; 16] = [
    "Pente",
    "Keryo-Pente",
    "Gomoku",
    "D-Pente",
    "G-Pente",
    "Poof-Pente",
    "Connect6",
    "Boat-Pente",
    "DK-Pente",
    "Go",
    "Go",
    "Go",
    "O-Pente",
    "Swap2-Pente",
    "Swap2-Keryo",
    "Renju",
];
/// Added to the number of a game that is played by correspondence.
const TURN_BASED: usize = 50;

/// The name of the game that has this number on the site.
pub(crate) fn game_numbered(number: usize) -> Option<&'static str> {
    NUMBERED_GAMES.get((number % TURN_BASED).checked_sub(1)? / 2).copied()
}

fn size_of(rules: RuleSet) -> Size {
    if rules.plays_like(&RuleSet::RENJU) { RuleSet::RENJU.size() } else { RuleSet::PENTE.size() }
}

/// Takes the rules and the board of one of the site's games.
pub(crate) fn state_game(name: &str, draft: &mut Draft) -> Result<Size, String> {
    let lower = name.to_ascii_lowercase();
    let bare = lower.trim_start_matches("speed").trim_start_matches("turn-based").trim();
    let known = GAMES.iter().find(|known| known.0.eq_ignore_ascii_case(bare));
    let &(_, rules) = known.ok_or_else(|| format!("narabe has no rules for {}", excerpt(name)))?;
    if GAMES[..4].iter().all(|plain| !plain.0.eq_ignore_ascii_case(name)) {
        draft.tags.set("variant", name);
    }
    draft.rules = Some(rules);
    Ok(*draft.size.insert(size_of(rules)))
}

/// The site writes the month first.
pub(crate) fn correct_date(draft: &mut Draft) {
    if let Some(date) = draft.tags.get(tag::DATE) {
        let year_first = match date.split('/').collect::<Vec<_>>()[..] {
            [month, day, year] if month.len() <= 2 => format!("{year}-{month}-{day}"),
            _ => date.into(),
        };
        draft.tags.set(tag::DATE, &normal_date(&year_first).unwrap_or_default());
    }
}

/// The site letters a 15×15 board as if it were 19 wide, so that its centre is S14.
pub(crate) fn is_wrapped(first_move: &str, size: Size) -> bool {
    size != RuleSet::PENTE.size() && first_move == "s14"
}

pub(crate) fn read(mut game: TaggedGame) -> Result<Draft, String> {
    let name = game.take("Game").or_else(|| game.take("GameType")).unwrap_or("Pente".into());
    let (mut draft, moves) = game.into_draft(&TAGS);
    let size = state_game(&name, &mut draft)?;
    correct_date(&mut draft);
    let point = |word| if let MoveToken::Point(text) = word { Some(text) } else { None };
    let is_wrapped = tokens(&moves).find_map(point).is_some_and(|first| is_wrapped(first, size));
    for word in tokens(&moves) {
        match word {
            MoveToken::Pass | MoveToken::Skip => draft.push(Move::Pass),
            MoveToken::Resignation | MoveToken::Other("forfeit") => {
                draft.is_conceded = true;
                draft.tags.set(tag::REASON, if word == MoveToken::Resignation { "R" } else { "F" });
            }
            MoveToken::Point(text) | MoveToken::Other(text) => {
                let cause =
                    "not a point: the letters go from A to T without I, and the rows from 1 to 19";
                let number = draft.line.len() + 1;
                draft.push(
                    read_point(text, size, is_wrapped)
                        .ok_or_else(|| format!("move {number} ({}): {cause}", excerpt(text)))?,
                );
            }
            MoveToken::Number(_) | MoveToken::Color(_) | MoveToken::Result(_) => {}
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
        let theirs = known.1;
        let ours = record.rules;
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
        flatten::line(record, rules, name == "Renju")?.iter().map(word).collect();
    let tags = importable_tags(record);
    let result = if record.result == Status::Ongoing { "?" } else { result_word(record.result) };
    Ok(tagged::write(&[("Game", name.into())], &TAGS[..8], &tags, &moves, result))
}

/// Without the values on which the site's importers fail.
fn importable_tags(record: &Record) -> Tags {
    let mut tags = record.tags.clone();
    match record.date().unwrap_or_default().split('-').collect::<Vec<_>>()[..] {
        [year, month, day] => tags.set(tag::DATE, &format!("{month}/{day}/{year}")),
        _ => tags.set(tag::DATE, ""),
    }
    // Each tag holds so many whole numbers, with this between them.
    for (name, counts, separator) in [
        (tag::RATINGS[0], 1..=1, ' '),
        (tag::RATINGS[1], 1..=1, ' '),
        ("Time", 3..=3, ':'),
        ("TimeControl", 1..=2, '+'),
    ] {
        let parts = tags.get(name).unwrap_or_default().split(separator);
        let numbers: Result<Vec<i32>, _> = parts.map(str::parse).collect();
        if !numbers.is_ok_and(|numbers| counts.contains(&numbers.len())) {
            tags.set(name, "");
        }
    }
    tags
}
