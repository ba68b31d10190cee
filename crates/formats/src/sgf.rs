//! The syntax of SGF (FF\[4\]), for a game without variations.

use std::fmt::{self, Display, Write};

use narabe_rules::{Point, Size};

/// Properties, each with one value, in the order of the file.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Node(Vec<(String, String)>);

impl Node {
    /// The node with one more property.
    pub fn with(mut self, name: &str, value: impl Display) -> Node {
        self.0.push((name.into(), value.to_string()));
        self
    }

    /// A property's value.
    pub fn get(&self, name: &str) -> Option<&str> {
        self.0.iter().find(|(known, _)| known == name).map(|(_, value)| value.as_str())
    }
}

/// A root node and the nodes that follow it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sequence(pub Vec<Node>);

/// Text that is not one sequence.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("byte {at}: expected {expected}")]
pub struct BadSgf {
    at: usize,
    expected: &'static str,
}

impl Sequence {
    /// Reads `(;…;…)`.
    pub fn parse(text: &str) -> Result<Sequence, BadSgf> {
        let bad = |rest: &str, expected| BadSgf { at: text.len() - rest.len(), expected };
        let start = text.trim_start_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
        let mut rest = start.strip_prefix('(').ok_or(bad(start, "("))?.trim_start();
        let mut nodes = vec![];
        while let Some(after) = rest.strip_prefix(';') {
            let mut node = Node::default();
            rest = after.trim_start();
            while let Some(length @ 1..) = rest.find(|c: char| !c.is_ascii_uppercase()) {
                let (name, after) = rest.split_at(length);
                let (value, after) = read_value(after).ok_or(bad(after, "a value in [ ]"))?;
                (node, rest) = (node.with(name, value), after.trim_start());
            }
            nodes.push(node);
        }
        match rest.trim_end() {
            _ if nodes.is_empty() => Err(bad(rest, ";")),
            ")" => Ok(Sequence(nodes)),
            _ => Err(bad(rest, "the closing )")),
        }
    }
}

fn read_value(text: &str) -> Option<(String, &str)> {
    let (mut value, mut rest) = (String::new(), text.strip_prefix('[')?.chars());
    loop {
        match rest.next()? {
            ']' => return Some((value, rest.as_str())),
            '\\' => value.push(rest.next()?),
            other => value.push(other),
        }
    }
}

/// All on one line: control characters in values become spaces.
impl Display for Sequence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_char('(')?;
        for node in &self.0 {
            f.write_char(';')?;
            for (name, value) in &node.0 {
                write!(f, "{name}[")?;
                for c in value.chars() {
                    if c == ']' || c == '\\' {
                        f.write_char('\\')?;
                    }
                    f.write_char(if c.is_control() { ' ' } else { c })?;
                }
                f.write_char(']')?;
            }
        }
        f.write_char(')')
    }
}

/// A point of the board as two letters: `aa` is the top left.
pub fn point_to_letters(point: Point, size: Size) -> String {
    [point.column(), size.height() - 1 - point.row()]
        .map(|at| char::from(b'a' + at as u8))
        .iter()
        .collect()
}

/// The point that two letters name, if it is on the board.
pub fn point_from_letters(letters: &str, size: Size) -> Option<Point> {
    let &[across @ b'a'..=b'z', down @ b'a'..=b'z'] = letters.as_bytes() else { return None };
    let row = (size.height() - 1).checked_sub((down - b'a').into())?;
    Point::new((across - b'a').into(), row).filter(|&point| size.contains(point))
}
