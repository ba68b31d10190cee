//! What PlayOK's and pente.org's texts share: lines such as `[Black "name"]`, and then the moves.

use narabe_rules::{Status, normalise};

use crate::draft::{Draft, not_understood};
use crate::error::ReadError;
use crate::found::GameSink;
use crate::text::{MAX_LINE_BYTES, TextReader, excerpt, too_long};
use crate::tokens::{MoveToken, check_move_numbers, tokens};
use crate::{Format, Tags};

const LINE_WIDTH: usize = 79;
const USUAL_TAGS: [&str; 8] =
    ["event", "site", "date", "black", "white", "result", "game", "player"];

/// A game's tags, and its moves in lower case.
#[derive(Default)]
pub(crate) struct TaggedGame {
    tags: Vec<(String, String)>,
    pub(crate) moves: String,
}

impl TaggedGame {
    /// Removes a tag, whatever its capitals.
    pub(crate) fn take(&mut self, name: &str) -> Option<String> {
        let at = self.tags.iter().position(|tag| tag.0.eq_ignore_ascii_case(name))?;
        Some(self.tags.remove(at).1)
    }

    /// The tags and the result, and the moves as text. `known` pairs the format's names with ours;
    /// other tags keep their own.
    pub(crate) fn into_draft(mut self, known: &[(&str, &str)]) -> (Draft, String) {
        let mut draft = Draft::default();
        if let Some(result) = self.take("Result") {
            draft.state_result(&result, &show_tag("Result", &result));
        }
        let result = |word| if let MoveToken::Result(result) = word { Some(result) } else { None };
        let ending = tokens(&self.moves).filter_map(result).last();
        if let Some(ending) = ending.filter(|&ending| ending != Status::Ongoing) {
            if ![Status::Ongoing, ending].contains(&draft.result) {
                let cause =
                    "the tag Result differs from the result after the moves, which is taken";
                draft.remarks.push(cause.into());
            }
            draft.result = ending;
        }
        draft.remarks.extend(check_move_numbers(&self.moves));
        for (theirs, ours) in known.iter().rev() {
            self.take(theirs).into_iter().for_each(|value| draft.tags.set(ours, &value));
        }
        for (name, value) in &self.tags {
            draft.tags.set(name, value);
            if name.eq_ignore_ascii_case("FEN") {
                let cause = not_understood(&show_tag(name, value));
                draft.remarks.push(format!("{cause}, so its stones are missing"));
            }
        }
        (draft, self.moves)
    }
}

/// A tag as a message quotes it.
pub(crate) fn show_tag(name: &str, value: &str) -> String {
    format!("[{name} \"{}\"]", excerpt(value))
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
    let starts = |marks: &[&str]| {
        let has_mark = |line: String| marks.iter().any(|mark| line.contains(mark));
        lines.iter().map(|line| line.to_ascii_lowercase()).any(has_mark)
    };
    // A game of pente.org that was converted to PlayOK's form still names its site.
    let is_pente = !starts(&["[gametype \"6"])
        && starts(&["[game \"", "[gametype \"pente", "[player 1", "[site \"pente.org"]);
    Some(if is_pente { Format::Pente } else { Format::PlayOk })
}

/// Gomocup's `result.pgn` holds only names and results. Each game has the same two moves of chess.
pub(crate) fn is_rating_list(head: &str) -> bool {
    // The head may end within a game.
    let lines = head.lines().map(str::trim).filter(|line| !line.is_empty()).take(100);
    let (tags, moves): (Vec<&str>, Vec<&str>) = lines.partition(|line| line.starts_with('['));
    let is_dummy = |line: &&str| {
        let line = normalise(line);
        let mut moves = tokens(&line)
            .filter(|word| !matches!(word, MoveToken::Number(1) | MoveToken::Result(_)));
        moves.by_ref().take(3).eq([MoveToken::Point("d4"), MoveToken::Point("d5")])
            || matches!(tokens(&line).next(), Some(MoveToken::Result(_)))
    };
    recognise(&tags) == Some(Format::PlayOk)
        && !tags.iter().any(|tag| tag.to_ascii_lowercase().starts_with("[gametype"))
        && moves.iter().any(|line| line.starts_with("1."))
        && moves.iter().all(is_dummy)
}

pub(crate) fn read(
    text: &mut TextReader,
    games: &mut GameSink,
    read_game: fn(TaggedGame) -> Result<Draft, String>,
) -> Result<(), ReadError> {
    let mut game = TaggedGame::default();
    let mut start = None;
    let mut bytes = 0;
    let mut is_ended = false;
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
        let begins = matches!(tokens(&moves).next(), Some(MoveToken::Number(1)));
        if let Some(start) = start.take_if(|_| is_ended && begins) {
            games.add(start, read_game(std::mem::take(&mut game)))?;
            (bytes, is_ended) = (0, false);
        }
        // Text before the first tag, or after a result, is a title.
        if !moves.is_empty() && !is_ended && (start.is_some() || begins) {
            start.get_or_insert(number);
            is_ended = tokens(&moves).any(|word| matches!(word, MoveToken::Result(_)));
            game.moves.extend([&moves[..], " "]);
        }
        bytes += line.len();
        if bytes > MAX_LINE_BYTES {
            return Err(ReadError::at_line(number, too_long()));
        }
    }
    start.map_or(Ok(()), |start| games.add(start, read_game(game)))
}

/// `known` pairs the format's names with ours. Tags that came from such a text go back into it, and
/// unknown ones are left out. Lines end with CRLF. pente.org's importers need both.
pub(crate) fn write(
    stated: &[(&str, String)],
    known: &[(&str, &str)],
    tags: &Tags,
    moves: &[String],
    result: &str,
) -> String {
    let ours = known.iter().filter_map(|&(theirs, ours)| Some((theirs, tags.line(ours)?)));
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
        text += &format!("[{name} \"{}\"]\r\n", value.replace('\\', "\\\\").replace('"', "\\\""));
    }
    let rounds =
        moves.chunks(2).enumerate().map(|(at, pair)| format!("{}. {}", at + 1, pair.join(" ")));
    let mut width = LINE_WIDTH;
    for round in rounds.chain([result.into()]) {
        let is_full = width + 1 + round.len() > LINE_WIDTH;
        width = if is_full { round.len() } else { width + 1 + round.len() };
        text.extend([if is_full { "\r\n" } else { " " }, &round]);
    }
    text + "\r\n\r\n"
}
