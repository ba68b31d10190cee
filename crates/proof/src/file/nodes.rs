//! The body of a file. A node follows its children, and takes the new ones off a stack, so that
//! most links cost one byte.

use std::sync::Arc;

use narabe_rules::{Move, Point};

use super::{Archive, BadFile};
use crate::{Defence, Node, NodeId, Strategies};

/// In memory they take about 4 GB.
const MAX_NODES: usize = 50_000_000;
const MAX_BRANCHES: usize = Point::INDICES;
/// A link is one of these, or a node's number plus one.
const END: usize = 0;
const FROM_STACK: usize = 1;

const ATTACK: usize = 0;
const DEFEND: usize = 1;
const TURNED: usize = 2;
const BLOCK: usize = 3;
const PAIR: usize = 4;

struct Writer {
    bytes: Vec<u8>,
    /// The file's number for each node that is written.
    numbers: Vec<u32>,
    stack: Vec<NodeId>,
}

pub(super) fn write(Archive { heading, strategies, roots }: &Archive) -> Vec<u8> {
    let order = strategies.reachable(roots);
    let numbers = vec![0; roots.iter().max().map_or(0, |last| last.0 as usize + 1)];
    let mut writer = Writer { bytes: vec![], numbers, stack: vec![] };
    writer.numbers([heading.len()]);
    writer.bytes.extend(heading);
    writer.numbers([order.len()]);
    for (number, &id) in (1..).zip(&order) {
        writer.node(strategies.get(id));
        writer.numbers[id.0 as usize] = number;
        writer.stack.push(id);
    }
    writer.numbers([roots.len()]);
    roots.iter().for_each(|&root| writer.link(root));
    writer.bytes
}

fn code(played: Move) -> usize {
    played.point().map_or(0, |point| point.index() + 1)
}

impl Writer {
    fn node(&mut self, node: &Node) {
        match *node {
            Node::End => unreachable!("the end is a link, and is not written as a node"),
            Node::Attack(played, _) => self.numbers([ATTACK, code(played)]),
            Node::Defend(Defence { ref replies, ref passes, .. }) => {
                self.numbers([DEFEND, replies.len(), passes.len()]);
                self.numbers(replies.iter().map(|reply| code(reply.0)));
            }
            Node::Turned(symmetry, _) => self.numbers([TURNED, symmetry.into()]),
            Node::Block(_) => self.numbers([BLOCK]),
            Node::Pair([a, b], _) => self.numbers([PAIR, code(a.into()), code(b.into())]),
        }
        node.children().for_each(|child| self.link(child));
    }

    fn link(&mut self, id: NodeId) {
        let link = match self.stack.pop_if(|top| *top == id) {
            Some(_) => FROM_STACK,
            None if id == NodeId::END => END,
            None => self.numbers[id.0 as usize] as usize + 1,
        };
        self.numbers([link]);
    }

    /// Seven bits a byte, the lowest first.
    fn numbers(&mut self, numbers: impl IntoIterator<Item = usize>) {
        for mut number in numbers {
            while number >= 0x80 {
                self.bytes.push(number as u8 | 0x80);
                number >>= 7;
            }
            self.bytes.push(number as u8);
        }
    }
}

struct Reader<'a> {
    body: &'a [u8],
    at: usize,
    strategies: Strategies,
    stack: Vec<NodeId>,
}

pub(super) fn read(body: &[u8]) -> Result<Archive, BadFile> {
    let mut reader = Reader { body, at: 0, strategies: Strategies::default(), stack: vec![] };
    let length = reader.number(body.len(), "the heading's length")?;
    let heading =
        body.get(reader.at..reader.at + length).ok_or_else(|| reader.bad("it ends too soon"))?;
    reader.at += length;
    for _ in 0..reader.number(MAX_NODES, "the number of nodes")? {
        let node = reader.node()?;
        reader.stack.push(reader.strategies.add(node));
    }
    let count = reader.number(MAX_NODES, "the number of roots")?;
    let roots = (0..count).map(|_| reader.link()).collect::<Result<_, _>>()?;
    if reader.at < body.len() {
        return Err(reader.bad("it goes on after its end"));
    }
    Ok(Archive { heading: heading.into(), strategies: Arc::new(reader.strategies), roots })
}

impl Reader<'_> {
    fn node(&mut self) -> Result<Node, BadFile> {
        Ok(match self.number(PAIR, "a node's kind")? {
            ATTACK => Node::Attack(self.played()?, self.link()?),
            DEFEND => {
                let replies = self.number(MAX_BRANCHES, "the number of replies")?;
                let passes = self.number(MAX_BRANCHES, "the number of passes")?;
                let moves = (0..replies).map(|_| self.played()).collect::<Result<Vec<_>, _>>()?;
                let replies = moves.into_iter().map(|played| Ok((played, self.link()?)));
                let replies = replies.collect::<Result<_, BadFile>>()?;
                let passes = (0..passes).map(|_| self.link()).collect::<Result<_, _>>()?;
                Node::Defend(Defence { replies, passes, rest: self.link()? })
            }
            TURNED => Node::Turned(self.number(7, "a symmetry")? as u8, self.link()?),
            BLOCK => Node::Block(self.link()?),
            _ => Node::Pair([self.point()?, self.point()?], self.link()?),
        })
    }

    fn played(&mut self) -> Result<Move, BadFile> {
        match self.number(Point::INDICES, "a move")?.checked_sub(1) {
            None => Ok(Move::Pass),
            Some(index) => Point::from_index(index)
                .map(Move::from)
                .ok_or_else(|| self.bad("no board has this point")),
        }
    }

    fn point(&mut self) -> Result<Point, BadFile> {
        self.played()?.point().ok_or_else(|| self.bad("a pass cannot be paired"))
    }

    fn link(&mut self) -> Result<NodeId, BadFile> {
        match self.number(self.strategies.count(), "a link, which must lead to an earlier node,")? {
            END => Ok(NodeId::END),
            FROM_STACK => self.stack.pop().ok_or_else(|| self.bad("a link finds the stack empty")),
            link => Ok(NodeId(link as u32 - 1)),
        }
    }

    fn number(&mut self, most: usize, what: &str) -> Result<usize, BadFile> {
        let mut number = 0u64;
        for shift in [0, 7, 14, 21, 28] {
            let byte = *self.body.get(self.at).ok_or_else(|| self.bad("it ends too soon"))?;
            self.at += 1;
            number |= u64::from(byte & 0x7f) << shift;
            if byte < 0x80 && number <= most as u64 {
                return Ok(number as usize);
            } else if byte < 0x80 {
                break;
            }
        }
        Err(self.bad(&format!("{what} is over {most}")))
    }

    fn bad(&self, cause: &str) -> BadFile {
        BadFile::new(format!("byte {} of the unpacked body", self.at), cause)
    }
}
