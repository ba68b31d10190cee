use std::collections::VecDeque;
use std::fmt::Display;
use std::str::FromStr;

use narabe_rules::{Game, Opening, RuleSet, Status};

use super::line::{Kind, Line, has_a_game_a_line, is_opening_word, is_set_up};
use crate::draft::Draft;
use crate::error::ReadError;
use crate::found::GameSink;
use crate::text::{MAX_LINE_BYTES, TextReader, excerpt, too_long};
use crate::tokens::{MoveToken, check_move_numbers, token_spans, tokens};
use crate::{Options, Record, playok};

/// More than a full board has points, so a list of games must repeat one within so many lines.
const LINES_TO_JUDGE: usize = 700;
/// How much of a title is searched for the name of a rule set.
const MAX_TITLE_BYTES: usize = 1024;

pub(crate) fn read(text: &mut TextReader, games: &mut GameSink) -> Result<(), ReadError> {
    let mut read_more = |lines: &mut VecDeque<Line>| {
        let line = text.next_line()?;
        line.iter().for_each(|(number, text)| lines.extend(Line::new(*number, text).into_parts()));
        Ok::<_, ReadError>(line.map(|line| line.1.len()))
    };
    let mut lines = VecDeque::new();
    let mut bytes = 0;
    while lines.len() < LINES_TO_JUDGE
        && bytes < MAX_LINE_BYTES
        && let Some(length) = read_more(&mut lines)?
    {
        bytes += length;
    }
    let is_titled = lines
        .iter()
        .find(|line| line.kind != Kind::Comment)
        .is_some_and(|line| line.kind == Kind::Title);
    let mut list = List { by_line: has_a_game_a_line(lines.iter()), ..List::default() };
    while (lines.len() > 1 || read_more(&mut lines)?.is_some() || !lines.is_empty())
        && let Some(line) = lines.pop_front()
    {
        let goes_on =
            lines.front().is_some_and(|next| next.first_number > Some(1)) && !list.by_line;
        match line.kind {
            Kind::Directive => {
                list.finish_game(games)?;
                list.terms = read_directive(&line.text)
                    .map_err(|cause| ReadError::at_line(line.number, cause))?;
                list.by_line = true;
            }
            Kind::Comment => {}
            Kind::NumberOrResult if !list.has_begun && line.first_number != Some(1) => {
                list.remarks.extend(line.has_result.then(|| "a result stands before the first game, but each is taken to follow its game".into()));
            }
            // Where the first game had a title, the others may have one; elsewhere it is a bad move.
            Kind::Title if (is_titled || !list.has_begun) && !goes_on => {
                list.finish_game(games)?;
                list.remarks.extend(
                    (line.moves > 0).then(|| format!("line {} is taken as a title", line.number)),
                );
                list.add_title(&line.text);
            }
            _ => list.add(line, games)?,
        }
    }
    list.finish_game(games)
}

#[derive(Default)]
struct List {
    /// Those of the game in hand.
    lines: Vec<Line>,
    bytes: usize,
    remarks: Vec<String>,
    /// The title lines above the game.
    title: String,
    is_title_used: bool,
    terms: Options,
    by_line: bool,
    has_begun: bool,
}

impl List {
    fn add_title(&mut self, line: &str) {
        if std::mem::take(&mut self.is_title_used) || self.title.len() > MAX_TITLE_BYTES {
            self.title.clear();
        }
        self.title.extend([&line[..line.floor_char_boundary(MAX_TITLE_BYTES)], " "]);
    }

    fn add(&mut self, line: Line, games: &mut GameSink) -> Result<(), ReadError> {
        let is_new =
            line.first_number == Some(1) || self.lines.last().is_some_and(|last| last.has_result);
        if is_new || self.by_line && line.kind != Kind::NumberOrResult || is_set_up(line.body()) {
            self.finish_game(games)?;
        }
        (self.has_begun, self.bytes) = (true, self.bytes + line.text.len());
        if self.bytes > MAX_LINE_BYTES {
            return Err(ReadError::at_line(line.number, too_long()));
        }
        self.lines.push(line);
        Ok(())
    }

    fn finish_game(&mut self, games: &mut GameSink) -> Result<(), ReadError> {
        let lines = std::mem::take(&mut self.lines);
        let given = games.options();
        self.bytes = 0;
        let Some(first) =
            lines.first().filter(|_| lines.iter().any(|line| line.kind != Kind::NumberOrResult))
        else {
            return Ok(());
        };
        let terms = Options {
            rules: given.rules.or(self.terms.rules),
            size: self.terms.size.or(given.size),
            opening: given.opening.or(self.terms.opening),
            ..given
        };
        let text = lines.iter().map(Line::body).collect::<Vec<_>>().join(" ");
        let has_numbers = tokens(&text).any(|word| matches!(word, MoveToken::Number(_)));
        let mut remarks = std::mem::take(&mut self.remarks);
        if !has_numbers && lines.iter().filter(|line| line.moves > 2).count() > 1 {
            remarks.push("the lines share no point, so they are taken as one game; start each with “1.” if they are several".into());
        } else if !self.by_line && !text.contains("declare") && !is_set_up(&text) {
            remarks.extend(check_move_numbers(&text));
        }
        let mut draft = read_game(&text, &terms);
        if let Ok(draft) = &mut draft {
            draft.remarks.extend(remarks);
            draft.title.clone_from(&self.title);
        }
        self.is_title_used = true;
        games.add(first.number, draft)
    }
}

/// `# --rules renju --size 15 --opening rif`, for the games below it.
fn read_directive(line: &str) -> Result<Options, String> {
    fn value<T: FromStr<Err: Display>>(word: Option<&str>) -> Result<Option<T>, String> {
        word.unwrap_or_default().parse().map(Some).map_err(|cause: T::Err| cause.to_string())
    }
    let mut terms = Options::default();
    let mut words = line[1..].split([' ', '\t', '=']).filter(|word| !word.is_empty());
    while let Some(flag) = words.next() {
        match flag {
            "--rules" => terms.rules = value(words.next())?,
            "--size" => terms.size = value(words.next())?,
            "--opening" => terms.opening = value(words.next())?,
            _ => {
                return Err(format!(
                    "expected --rules, --size or --opening, not “{}”",
                    excerpt(flag)
                ));
            }
        }
    }
    Ok(terms)
}

fn read_game(text: &str, terms: &Options) -> Result<Draft, String> {
    let opening = terms.opening.unwrap_or_default();
    if opening != Opening::NONE || is_set_up(text) {
        let rules = terms.rules.unwrap_or(RuleSet::STANDARD);
        let rules = rules
            .with_size(terms.size.unwrap_or(rules.size()))
            .map_err(|cause| cause.to_string())?;
        let ending = token_spans(text).find_map(|(place, word)| {
            if let MoveToken::Result(result) = word { Some((place.start, result)) } else { None }
        });
        let (end, result) = ending.unwrap_or((text.len(), Status::Ongoing));
        let game = Game::parse_with_opening(rules, opening, &text[..end])
            .map_err(|cause| cause.to_string())?;
        return Ok(Draft { result, ..Record::from_game(&game).into() });
    }
    let mut draft = Draft { rules: terms.rules, size: terms.size, ..Draft::default() };
    playok::read_moves(&tokens(text).collect::<Vec<_>>(), &mut draft).map_err(
        |(number, word, cause)| {
            let cause = if is_opening_word(word) {
                "--opening must name the protocol of this step".into()
            } else {
                cause.to_string()
            };
            format!("move {number} ({}): {cause}", excerpt(word))
        },
    )?;
    Ok(draft)
}
