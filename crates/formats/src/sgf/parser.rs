//! SGF's brackets and properties, one at a time.

use std::borrow::Cow;

use crate::text::excerpt;

/// How far past its position the parser may look.
pub(super) const LOOKAHEAD: usize = 1024;

/// A property's name, in capitals, and one of its values, still escaped.
pub(super) type Property<'a> = (Cow<'a, str>, &'a str);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Token {
    Open,
    Close,
    Node,
}

pub(super) struct Parser<'a> {
    text: &'a str,
    position: usize,
    token_start: usize,
    depth: usize,
    is_broken: bool,
    /// Those of the last node.
    pub(super) properties: Vec<Property<'a>>,
}

impl<'a> Parser<'a> {
    pub(super) fn new(text: &'a str) -> Parser<'a> {
        Parser { text, position: 0, token_start: 0, depth: 0, is_broken: false, properties: vec![] }
    }

    pub(super) fn position(&self) -> usize {
        self.position
    }

    pub(super) fn token_start(&self) -> usize {
        self.token_start
    }

    /// None once the game is closed.
    pub(super) fn next(&mut self) -> Result<Option<Token>, String> {
        if self.depth == 0 && self.position > 0 {
            return Ok(None);
        }
        self.token().map(Some).inspect_err(|_| self.is_broken = true)
    }

    /// Whether the game, though it makes no sense, has a proper end.
    pub(super) fn skip_to_end(&mut self) -> bool {
        while !self.is_broken && self.next().is_ok_and(|token| token.is_some()) {}
        !self.is_broken
    }

    fn rest(&mut self) -> &'a str {
        let rest = self.text[self.position..].trim_start();
        self.position = self.text.len() - rest.len();
        rest
    }

    fn token(&mut self) -> Result<Token, String> {
        let rest = self.rest();
        self.token_start = self.position;
        let token = match rest.bytes().next() {
            None => return Err("the game is cut short: a ) is missing".into()),
            Some(b'(') if self.depth > 0 && is_root(rest) => {
                return Err("the game is cut short: the next one starts before its )".into());
            }
            Some(b'(') => Token::Open,
            Some(b')') if self.depth > 0 => Token::Close,
            Some(b';') if self.depth > 0 => Token::Node,
            _ if self.depth == 0 => return Err("expected (".into()),
            // Some programs leave out the semicolon after a bracket.
            _ if name_length(rest).is_some() => return self.node(),
            _ => {
                return Err(format!(
                    "expected a property, a ; or a bracket, not “{}”",
                    excerpt(rest)
                ));
            }
        };
        self.position += 1;
        match token {
            Token::Open => self.depth += 1,
            Token::Close => self.depth -= 1,
            Token::Node => return self.node(),
        }
        Ok(token)
    }

    fn node(&mut self) -> Result<Token, String> {
        self.properties.clear();
        while let Some(length) = name_length(self.rest()) {
            let name = capitals(&self.rest()[..length]);
            self.position += length;
            while self.rest().starts_with('[') {
                let rest = &self.rest()[1..];
                let Some(length) = value_length(rest) else {
                    self.position = self.text.len();
                    return Err(format!(
                        "the game is cut short: the value of {} has no ]",
                        excerpt(&name)
                    ));
                };
                self.properties.push((name.clone(), &rest[..length]));
                self.position += length + 2;
            }
        }
        Ok(Token::Node)
    }
}

/// Of a property's name, if a value follows it.
fn name_length(text: &str) -> Option<usize> {
    let length = text.bytes().take(64).take_while(u8::is_ascii_alphanumeric).count();
    let next = text[length..].bytes().take(64).find(|byte| !byte.is_ascii_whitespace());
    (length > 0 && next == Some(b'[')).then_some(length)
}

/// FF[3] spelt `AB` as `AddBlack`.
fn capitals(name: &str) -> Cow<'_, str> {
    match (
        name.bytes().any(|byte| byte.is_ascii_lowercase()),
        name.bytes().any(|byte| byte.is_ascii_uppercase()),
    ) {
        (false, _) => name.into(),
        (true, false) => name.to_ascii_uppercase().into(),
        (true, true) => name.replace(|c: char| c.is_ascii_lowercase(), "").into(),
    }
}

/// A `]` that nothing of SGF follows is part of the value, if another comes soon: `PW[[team]name]`.
fn value_length(text: &str) -> Option<usize> {
    let bytes = text.as_bytes();
    let mut at = 0;
    let mut first = None::<usize>;
    loop {
        match bytes.get(at) {
            None => return first,
            _ if first.is_some_and(|first| at > first + LOOKAHEAD / 2) => return first,
            Some(b'\\') => at += 1,
            Some(b'\n' | b'[') if first.is_some() && !text[..at].contains('[') => return first,
            Some(b']') if may_follow_value(&text[at + 1..]) => return Some(at),
            Some(b']') => first = first.or(Some(at)),
            _ => {}
        }
        at += 1;
    }
}

fn may_follow_value(text: &str) -> bool {
    let spaces = text.bytes().take(LOOKAHEAD / 4).take_while(u8::is_ascii_whitespace).count();
    let next = text.as_bytes().get(spaces);
    next.is_none_or(|next| b"[;()".contains(next) || next.is_ascii_whitespace())
        || name_length(&text[spaces..]).is_some()
}

/// A backslash keeps the character after it, unless that ends a line.
pub(super) fn unescape(value: &str) -> String {
    let mut text = String::with_capacity(value.len());
    let mut chars = value.chars();
    while let Some(c) = chars.next() {
        text.extend(if c == '\\' { chars.next().filter(|&c| c != '\n') } else { Some(c) });
    }
    text
}

/// The halves of a composed value, parted at the first colon that is not escaped.
pub(super) fn split_pair(value: &str) -> (&str, &str) {
    let mut is_escaped = false;
    let colon = value.bytes().position(|byte| {
        let was_escaped = std::mem::take(&mut is_escaped);
        is_escaped = byte == b'\\' && !was_escaped;
        byte == b':' && !was_escaped
    });
    colon.map_or((value, ""), |at| (&value[..at], &value[at + 1..]))
}

/// Where the first game of a text starts.
pub(crate) fn find_start(text: &str) -> Option<usize> {
    text.match_indices('(').map(|found| found.0).find(|&at| {
        let after = text[at + 1..].trim_start();
        let node = after.strip_prefix(';').map(str::trim_start);
        node.is_some_and(|node| node.starts_with([';', '(', ')']) || name_length(node).is_some())
            || node == Some("")
            || is_root(&text[at..])
    })
}

/// Where the next game starts that cannot be a variation.
pub(super) fn find_root(text: &str, from: usize) -> Option<usize> {
    text.match_indices('(').map(|found| found.0).find(|&at| at >= from && is_root(&text[at..]))
}

/// Whether the node after this `(` has a property that only a game's first node has.
fn is_root(text: &str) -> bool {
    let after = text[1..text.floor_char_boundary(LOOKAHEAD / 2)].trim_start();
    let mut rest = after.strip_prefix(';').unwrap_or(after).trim_start();
    while let Some(length) = name_length(rest)
        && let Some((value, after)) = rest[length..].split_once(']')
    {
        let is_number = value.ends_with(|c: char| c.is_ascii_digit()) && value.len() < 8;
        if is_number
            && ["FF", "GM", "SZ"].iter().any(|name| name.eq_ignore_ascii_case(&rest[..length]))
        {
            return true;
        } else if value.ends_with('\\') {
            return false;
        }
        rest = after.trim_start();
    }
    false
}
