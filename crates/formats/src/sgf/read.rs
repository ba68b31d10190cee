//! Finds the games of a collection, and resumes after a broken one.

use std::io::BufRead;

use narabe_rules::Size;

use super::builder;
use super::parser::{self, LOOKAHEAD, Parser, find_start};
use crate::error::ReadError;
use crate::found::GameSink;
use crate::source::MAX_TREE_BYTES;
use crate::text::{TextReader, count_lines};
use crate::{Node, NodeId, Options, Record};

pub(crate) fn read(text: &mut TextReader, games: &mut GameSink) -> Result<(), ReadError> {
    let mut is_lost = false;
    loop {
        let rest = text.rest();
        let is_whole = text.is_whole();
        let is_short = |end: usize| !is_whole && end + LOOKAHEAD > rest.len();
        // After a fault, a variation of the broken game must not pass for the next game.
        let start = if is_lost { parser::find_root(rest, 0) } else { find_start(rest) };
        let Some(start) = start.filter(|&start| !is_short(start)) else {
            if is_whole {
                return Ok(());
            }
            text.consume(rest.floor_char_boundary(rest.len().saturating_sub(2 * LOOKAHEAD)));
            text.extend()?;
            continue;
        };
        let game = &rest[start..];
        let line = text.line() + count_lines(&rest.as_bytes()[..start]);
        let mut parser = Parser::new(game);
        let draft = builder::read_game(&mut parser, &games.options());
        let fault_line = line + count_lines(&game.as_bytes()[..parser.token_start()]);
        let is_closed = draft.is_ok() || parser.skip_to_end();
        let end = parser.position();
        if is_short(start + end) {
            if game.len() > MAX_TREE_BYTES {
                return Err(ReadError::at_line(
                    line,
                    format!("the game is larger than {} MiB", MAX_TREE_BYTES >> 20),
                ));
            }
            text.consume(start);
            text.extend()?;
            continue;
        }
        // A value that lacks its bracket has swallowed the start of the next game.
        let swallowed = draft.as_ref().err().and_then(|_| {
            parser::find_root(&game[..game.floor_char_boundary(end + LOOKAHEAD)], 1)
                .filter(|&next| next < end)
        });
        is_lost = !is_closed;
        text.consume(start + swallowed.unwrap_or(end.max(1)));
        games.add(if draft.is_ok() { line } else { fault_line }, draft)?;
    }
}

impl Record {
    /// Reads the one game of a text.
    pub fn from_sgf(text: &str) -> Result<Record, String> {
        let options = Options::default();
        let mut parser = Parser::new(text);
        let draft = builder::read_game(&mut parser, &options);
        let draft = draft.map_err(|cause| format!("byte {}: {cause}", parser.token_start()))?;
        match text[parser.position()..].trim() {
            "" => Ok(draft.finish(&options)?.0),
            _ => Err(format!("byte {}: the text goes on after the game", parser.position())),
        }
    }
}

impl Node {
    /// Reads what [`to_sgf`](Self::to_sgf) wrote.
    pub fn from_sgf(text: &str, size: Size) -> Result<Node, String> {
        let options = Options { size: Some(size), ..Options::default() };
        let tree =
            builder::read_game(&mut Parser::new(&format!("(;XV[1];{text})")), &options)?.tree;
        Ok(tree[tree.main_line().last().unwrap_or(NodeId::ROOT)].clone())
    }
}
