//! What kind of line a line is.

use std::collections::HashSet;

use narabe_rules::normalise;

use crate::tokens::{MoveToken, token_spans, tokens};

/// A line of one game holds up to a turn of each side, in Connect6 too.
const MOVES_IN_A_ROUND: usize = 4;
const OPENING_WORDS: [&str; 6] = ["swap", "stay", "add", "declare", "offer", "keep"];

pub(crate) fn is_list(lines: &[&str]) -> bool {
    let kinds = || lines.iter().map(|line| Line::new(0, line));
    kinds().any(|line| line.kind == Kind::Directive)
        || kinds().take(6).any(|line| line.kind == Kind::Moves && line.moves > 0)
}

pub(super) fn is_opening_word(word: &str) -> bool {
    OPENING_WORDS.contains(&word) || word.starts_with("declare")
}

/// `BLACK/WHITE/b`, and maybe more parts.
pub(super) fn is_set_up(text: &str) -> bool {
    text.split('/').nth(2).is_some_and(|side| ["b", "w", "black", "white"].contains(&side.trim()))
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    /// Also if they are mistyped.
    Moves,
    /// Only a move number or a result.
    NumberOrResult,
    Title,
    Comment,
    /// `# --rules renju`
    Directive,
}

pub(super) struct Line {
    pub(super) number: u64,
    pub(super) text: String,
    pub(super) kind: Kind,
    pub(super) moves: usize,
    pub(super) first_number: Option<u32>,
    pub(super) has_inner_number: bool,
    pub(super) has_result: bool,
}

impl Line {
    pub(super) fn new(number: u64, text: &str) -> Line {
        let mut line = Line {
            number,
            text: normalise(text),
            kind: Kind::NumberOrResult,
            moves: 0,
            first_number: None,
            has_inner_number: false,
            has_result: false,
        };
        // Other words: those like `8h` or `jj10`, those of a title, and the rest.
        let mut mistyped = 0;
        let mut long = 0;
        let mut short = 0;
        for (at, word) in tokens(line.text.split('#').next().unwrap_or_default()).enumerate() {
            match word {
                MoveToken::Number(number) if at == 0 => line.first_number = Some(number),
                MoveToken::Number(_) => line.has_inner_number = true,
                MoveToken::Result(_) => line.has_result = true,
                MoveToken::Point(_) | MoveToken::Pass => line.moves += 1,
                MoveToken::Other(word) if is_opening_word(word) => {}
                MoveToken::Other(word)
                    if word.chars().count() <= 4 && word.contains(|c: char| c.is_ascii_digit()) =>
                {
                    mistyped += 1
                }
                MoveToken::Other(word) if word.len() >= 3 => long += 1,
                MoveToken::Other(_) => short += 1,
                _ => {}
            }
        }
        line.kind = match line.text.strip_prefix('#').map(str::trim_start) {
            Some(rest)
                if rest
                    .strip_prefix("--")
                    .is_some_and(|flag| flag.starts_with(char::is_alphabetic)) =>
            {
                Kind::Directive
            }
            Some(_) => Kind::Comment,
            None if line.moves + mistyped > long || is_set_up(line.body()) => Kind::Moves,
            None if long + short > 0 => Kind::Title,
            None => Kind::NumberOrResult,
        };
        line
    }

    /// A line is cut after each result, and before each first move's number.
    pub(super) fn into_parts(self) -> Vec<Line> {
        let all: Vec<_> = token_spans(self.body()).collect();
        let starts_game =
            |at: &usize| match (all[at - 1].1, all[*at].1, all.get(at + 1).map(|next| next.1)) {
                (MoveToken::Other(before), ..) if is_opening_word(before) => false,
                (_, MoveToken::Result(_), _) => false,
                (MoveToken::Result(_), ..)
                | (_, MoveToken::Number(1), Some(MoveToken::Point(_))) => true,
                _ => false,
            };
        let cuts: Vec<usize> =
            (1..all.len()).filter(starts_game).map(|at| all[at].0.start).collect();
        if cuts.is_empty() || self.kind != Kind::Moves {
            return vec![self];
        }
        let ends = cuts.iter().copied().chain([self.body().len()]);
        [0].into_iter()
            .chain(cuts.iter().copied())
            .zip(ends)
            .map(|(start, end)| Line::new(self.number, &self.text[start..end]))
            .collect()
    }

    pub(super) fn body(&self) -> &str {
        self.text.split('#').next().unwrap_or_default()
    }

    fn points(&self) -> impl Iterator<Item = &str> {
        tokens(self.body())
            .filter_map(|word| if let MoveToken::Point(point) = word { Some(point) } else { None })
    }
}

/// Whether each line is a game of its own. Games share points, and the lines of one game do not.
pub(super) fn has_a_game_a_line<'a>(lines: impl Iterator<Item = &'a Line>) -> bool {
    let lines: Vec<&Line> = lines.filter(|line| line.kind == Kind::Moves).collect();
    let mut seen = HashSet::new();
    let repeats = |line: &&'a Line| {
        line.points().collect::<HashSet<_>>().into_iter().any(|point| !seen.insert(point))
    };
    let is_round =
        |line: &&Line| line.moves <= if line.first_number.is_some() { MOVES_IN_A_ROUND } else { 2 };
    let start_alike = matches!(lines[..], [first, second, ..] if first.moves > 1 && first.points().next() == second.points().next());
    !lines.iter().any(|line| line.has_inner_number)
        && (start_alike || !lines.iter().all(is_round) && lines.iter().any(repeats))
}
