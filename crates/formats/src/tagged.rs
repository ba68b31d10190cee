//! What PlayOK's and pente.org's texts share: lines such as `[Black "name"]`, and then the moves.

use narabe_rules::{Status, normalise};

use crate::draft::Draft;
use crate::error::Stop;
use crate::found::Games;
use crate::text::{MAX_LINE_BYTES, Text, too_long};
use crate::words::{Word, words};
use crate::{Format, Tags};

const LINE_WIDTH: usize = 79;
const USUAL_TAGS: [&str; 8] =
    ["event", "site", "date", "black", "white", "result", "game", "player"];

/// A game's tags, and its moves in lower case.
#[derive(Default)]
pub(crate) struct Tagged {
    tags: Vec<(String, String)>,
    pub(crate) moves: String,
}

impl Tagged {
    /// Removes a tag, whatever its capitals.
    pub(crate) fn take(&mut self, name: &str) -> Option<String> {
        let at = self.tags.iter().position(|tag| tag.0.eq_ignore_ascii_case(name))?;
        Some(self.tags.remove(at).1)
    }

    pub(crate) fn take_result(&mut self) -> Status {
        match words(&normalise(&self.take("Result").unwrap_or_default())).next() {
            Some(Word::Result(result)) => result,
            _ => Status::Ongoing,
        }
    }

    /// Those that have no name of ours keep their own.
    pub(crate) fn into_tags(mut self, known: &[(&str, &str)]) -> Tags {
        let mut tags = Tags::default();
        for (theirs, ours) in known.iter().rev() {
            self.take(theirs).into_iter().for_each(|value| tags.set(ours, &value));
        }
        self.tags.iter().for_each(|(name, value)| tags.set(name, value));
        tags
    }
}

/// The first tag of a line, and what follows it.
fn split_tag(line: &str) -> Option<(&str, &str, &str)> {
    let (name, rest) = line.strip_prefix('[')?.split_once(['"', '“'])?;
    let ends = rest.match_indices(['"', '”']).filter_map(|(at, quote)| {
        Some((&rest[..at], rest[at + quote.len()..].trim_start().strip_prefix(']')?))
    });
    let is_escaped = |value: &str| (value.len() - value.trim_end_matches('\\').len()) % 2 == 1;
    let (value, after) = ends.clone().find(|end| !is_escaped(end.0)).or(ends.clone().next())?;
    Some((name.trim(), value, after.trim_start()))
        .filter(|_| name.starts_with(char::is_alphabetic) && !name.contains(['[', ']']))
}

pub(crate) fn recognise(lines: &[&str]) -> Option<Format> {
    lines.iter().take(6).find_map(|line| split_tag(line))?;
    let is_usual =
        |name: &str| USUAL_TAGS.iter().any(|usual| name.to_ascii_lowercase().starts_with(usual));
    lines.iter().filter_map(|line| split_tag(line)).find(|tag| is_usual(tag.0))?;
    let is_pente = |line: &&str| {
        let line = line.to_ascii_lowercase();
        ["[game \"", "[player 1", "[site \"pente.org"].iter().any(|mark| line.contains(mark))
    };
    Some(if lines.iter().any(is_pente) { Format::Pente } else { Format::PlayOk })
}

pub(crate) fn read(
    text: &mut Text,
    games: &mut Games,
    read_game: fn(Tagged) -> Result<Draft, String>,
) -> Result<(), Stop> {
    let (mut game, mut start, mut bytes, mut is_ended) = (Tagged::default(), None, 0, false);
    while let Some((number, line)) = text.next_line()? {
        let mut rest = &line[..];
        while let Some((name, value, after)) = split_tag(rest) {
            let is_again = game.tags.iter().take(64).any(|tag| tag.0.eq_ignore_ascii_case(name));
            if let Some(start) = start.take_if(|_| is_again || !game.moves.is_empty()) {
                games.add(start, read_game(std::mem::take(&mut game)))?;
                (bytes, is_ended) = (0, false);
            }
            start.get_or_insert(number);
            game.tags.push((name.into(), value.replace("\\\"", "\"").replace("\\\\", "\\")));
            rest = after;
        }
        let moves = normalise(rest);
        let begins = matches!(words(&moves).next(), Some(Word::Number(1)));
        if let Some(start) = start.take_if(|_| is_ended && begins) {
            games.add(start, read_game(std::mem::take(&mut game)))?;
            (bytes, is_ended) = (0, false);
        }
        // Text before the first tag, or after a result, is a title.
        if !moves.is_empty() && !is_ended && (start.is_some() || begins) {
            start.get_or_insert(number);
            is_ended = words(&moves).any(|word| matches!(word, Word::Result(_)));
            game.moves.extend([&moves[..], " "]);
        }
        bytes += line.len();
        if bytes > MAX_LINE_BYTES {
            return Err(Stop::at_line(number, too_long()));
        }
    }
    start.map_or(Ok(()), |start| games.add(start, read_game(game)))
}

/// `known` pairs the format's names with ours. Tags that came from such a text go back into it.
pub(crate) fn write(
    stated: &[(&str, String)],
    known: &[(&str, &str)],
    tags: &Tags,
    moves: &[String],
    result: &str,
) -> String {
    let ours = known.iter().map(|&(theirs, ours)| (theirs, tags.line(ours).unwrap_or("?".into())));
    let is_foreign = |name: &&str| {
        name.starts_with(|c: char| c.is_ascii_uppercase())
            && !name.contains(|c: char| c.is_control() || "[]\"“".contains(c))
            && !["Game", "GameType", "Result"].contains(name)
            && !name.starts_with("Player 1") | stated.iter().any(|tag| tag.0 == "Game")
            && known.iter().all(|known| !known.0.eq_ignore_ascii_case(name))
    };
    let foreign = tags
        .iter()
        .map(|tag| tag.0)
        .filter(is_foreign)
        .filter_map(|name| Some((name, tags.line(name)?)));
    let mut text = String::new();
    for (name, value) in
        stated.iter().cloned().chain(ours).chain(foreign).chain([("Result", result.into())])
    {
        text += &format!("[{name} \"{}\"]\n", value.replace('\\', "\\\\").replace('"', "\\\""));
    }
    let rounds =
        moves.chunks(2).enumerate().map(|(at, pair)| format!("{}. {}", at + 1, pair.join(" ")));
    let mut width = LINE_WIDTH;
    for round in rounds.chain([result.into()]) {
        let is_full = width + 1 + round.len() > LINE_WIDTH;
        width = if is_full { round.len() } else { width + 1 + round.len() };
        text.extend([if is_full { "\n" } else { " " }, &round]);
    }
    text + "\n\n"
}
