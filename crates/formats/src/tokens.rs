//! The tokens of a game that is written as text: points, move numbers, a result.

use std::ops::Range;

use narabe_rules::{Color, Status};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum MoveToken<'a> {
    Number(u32),
    /// A letter and digits. What they mean depends on the format.
    Point(&'a str),
    Pass,
    /// PlayOK's `--`.
    Skip,
    Color(Color),
    /// With the first player as Black.
    Result(Status),
    Resignation,
    Other(&'a str),
}

const RESULTS: [(&str, Status); 18] = [
    ("1-0", Status::Won(Color::Black)),
    ("0-1", Status::Won(Color::White)),
    ("1/2-1/2", Status::Draw),
    ("*", Status::Ongoing),
    ("½-½", Status::Draw),
    ("0.5-0.5", Status::Draw),
    ("0-0", Status::Draw),
    ("draw", Status::Draw),
    ("black wins", Status::Won(Color::Black)),
    ("white wins", Status::Won(Color::White)),
    ("black won", Status::Won(Color::Black)),
    ("white won", Status::Won(Color::White)),
    ("black resign", Status::Won(Color::White)),
    ("white resign", Status::Won(Color::Black)),
    ("black resigned", Status::Won(Color::White)),
    ("white resigned", Status::Won(Color::Black)),
    ("black resigns", Status::Won(Color::White)),
    ("white resigns", Status::Won(Color::Black)),
];

pub(crate) fn result_word(result: Status) -> &'static str {
    RESULTS.iter().find(|known| known.1 == result).map_or("*", |known| known.0)
}

fn is_separator(c: char) -> bool {
    c.is_whitespace() || ",;.:-–()[]\"'|>/!?…、。\u{200b}".contains(c)
}

/// The tokens of a text that has been [normalised](narabe_rules::normalise). A remark in braces is left out.
pub(crate) fn tokens(text: &str) -> impl Iterator<Item = MoveToken<'_>> {
    token_spans(text).map(|(_, word)| word)
}

/// The same, each with its span in the text.
pub(crate) fn token_spans(text: &str) -> impl Iterator<Item = (Range<usize>, MoveToken<'_>)> {
    let mut end = 0;
    std::iter::from_fn(move || {
        loop {
            let start = end;
            let rest = &text[end..];
            let (word, length) = match rest.chars().next()? {
                '-' if rest.starts_with("--") => {
                    (Some(MoveToken::Skip), rest.len() - rest.trim_start_matches('-').len())
                }
                '{' => (None, rest.find('}').map_or(rest.len(), |end| end + 1)),
                first if is_separator(first) => (None, first.len_utf8()),
                _ => next_token(rest),
            };
            end += length;
            if let Some(word) = word {
                return Some((start..end, word));
            }
        }
    })
}

fn next_token(text: &str) -> (Option<MoveToken<'_>>, usize) {
    if let [b'a'..=b'z', b'0'..=b'9', more @ ..] = text.as_bytes() {
        let length = 2 + more.iter().take_while(|byte| byte.is_ascii_digit()).count();
        return (Some(MoveToken::Point(&text[..length])), length);
    } else if text.starts_with("pass") {
        return (Some(MoveToken::Pass), 4);
    }
    let stands_alone = |word: &str| {
        text.strip_prefix(word).is_some_and(|after| after.chars().next().is_none_or(is_separator))
    };
    if let Some(&(word, result)) = RESULTS.iter().find(|known| stands_alone(known.0)) {
        return (Some(MoveToken::Result(result)), word.len());
    }
    let (digits, after) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
    match (digits.parse(), after.as_bytes()) {
        // `1... i9` is the second half of a round, and starts nothing.
        (Ok(_), _) if after.starts_with("...") || after.starts_with('…') => {
            return (None, digits.len());
        }
        (Ok(number), [b'a'..=b'w' | b'y'..=b'z', b'0'..=b'9', ..]) => {
            return (Some(MoveToken::Number(number)), digits.len());
        }
        _ => {}
    }
    let word = &text[..text.find(is_separator).unwrap_or(text.len())];
    let meaning = match word {
        "black" => MoveToken::Color(Color::Black),
        "resign" | "resigns" | "resigned" => MoveToken::Resignation,
        "white" => MoveToken::Color(Color::White),
        _ => word.parse().map_or(MoveToken::Other(word), MoveToken::Number),
    };
    (Some(meaning), word.len())
}

/// A warning, unless the move numbers count up, by moves or by rounds.
pub(crate) fn check_move_numbers(text: &str) -> Option<String> {
    let number = |word| if let MoveToken::Number(number) = word { Some(number) } else { None };
    let numbers: Vec<u32> = tokens(text).filter_map(number).collect();
    let counts_up = numbers.first().is_none_or(|&first| first <= 2)
        && numbers.windows(2).all(|pair| (1..=2).contains(&pair[1].wrapping_sub(pair[0])));
    (!counts_up).then(|| "the move numbers do not count up from 1, so moves may be missing".into())
}

/// The whole numbers of a line, if it holds nothing else.
pub(crate) fn numbers(line: &str) -> Option<Vec<i64>> {
    let words = line
        .split(|c: char| c.is_whitespace() || ",;|\"".contains(c))
        .filter(|word| !word.is_empty());
    words.map(|word| word.parse().ok()).collect()
}
