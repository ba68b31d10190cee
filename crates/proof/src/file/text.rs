//! A proof for people and other programs to read.

use std::collections::HashMap;
use std::io::{self, Write};

use crate::{Node, NodeId, Proof};

impl Proof {
    /// Writes the heading, and then a line for each node, the first root first.
    pub fn write_text(&self, out: &mut impl Write) -> io::Result<()> {
        let rules = self.game.rules();
        let strategies = &self.certificate.strategies;
        let mut order = strategies.reachable(&self.roots());
        order.reverse();
        let numbers: HashMap<NodeId, usize> = order.iter().copied().zip(1..).collect();
        let link = |id| numbers.get(&id).map_or("end".into(), |number| format!("#{number}"));

        writeln!(out, "rules {rules}\nsize {}\nopening {}", rules.size(), self.game.opening())?;
        writeln!(
            out,
            "position {}",
            self.position.split_whitespace().collect::<Vec<_>>().join(" ")
        )?;
        let roots: Vec<String> = self.roots().into_iter().map(link).collect();
        writeln!(out, "{} {}", self.certificate.claim, roots.join(" "))?;
        for &id in &order {
            write!(out, "{} ", link(id))?;
            match *strategies.get(id) {
                Node::End => writeln!(out, "end"),
                Node::Attack(played, next) => writeln!(out, "attack {played} {}", link(next)),
                Node::Defend(ref defence) => {
                    write!(out, "defend")?;
                    defence
                        .passes
                        .iter()
                        .try_for_each(|&next| write!(out, " skip {}", link(next)))?;
                    defence
                        .replies
                        .iter()
                        .try_for_each(|&(reply, next)| write!(out, " {reply} {}", link(next)))?;
                    writeln!(out, " rest {}", link(defence.rest))
                }
                Node::Turned(symmetry, next) => writeln!(out, "turned {symmetry} {}", link(next)),
                Node::Block(next) => writeln!(out, "block {}", link(next)),
                Node::Pair([a, b], next) => writeln!(out, "pair {a} {b} {}", link(next)),
            }?;
        }
        Ok(())
    }
}
