//! Most counter-fours change nothing: after the block, the other replies lose as they did before.
//! That is tried by Kawano's simulation, which spares a new search for every set of fours.

use narabe_rules::Point;
use narabe_tactics::{Outlook, Position};

use super::Search;
use super::tree::{Edge, EdgeKind, NO_NODE, NodeIndex, PROVED};
use crate::threats::Length;

impl Search<'_> {
    /// Whether a counter-four is beaten that way. It is tried once, when the plain replies are.
    pub(super) fn block_and_repeat(&mut self, at: NodeIndex, edge: usize, length: Length) -> bool {
        let mut plain =
            self.tree.edges[self.tree.edges_of(at)].iter().filter(|it| it.kind == EdgeKind::Plain);
        self.tree[self.tree.edges[edge].child].twin != at
            && plain.all(|reply| self.tree.is_proved(reply.child))
            && self.simulate_reply(at, edge, NO_NODE, length)
    }

    /// Whether an AND node is proved by the answers that its twin gives to the same replies.
    fn simulate_defences(&mut self, at: NodeIndex, twin: NodeIndex, length: Length) -> bool {
        if self.tree.is_open(at) && self.tree[at].edges.is_none() {
            self.make_sure(at, length);
        }
        if self.tree.is_open(at) && !self.counter.is_stopped() {
            let edges = self.tree.edges_of(at);
            let is_proved = [EdgeKind::Plain, EdgeKind::CounterFour].into_iter().all(|kind| {
                (edges.clone()).all(|edge| {
                    self.tree.edges[edge].kind != kind
                        || self.simulate_reply(at, edge, twin, length)
                })
            });
            if is_proved {
                self.tree[at].proof_number = PROVED;
            }
        }
        self.tree.is_proved(at)
    }

    fn simulate_reply(
        &mut self,
        at: NodeIndex,
        edge: usize,
        twin: NodeIndex,
        length: Length,
    ) -> bool {
        let Edge { played, kind, .. } = self.tree.edges[edge];
        let same = self.tree.edges[self.tree.edges_of(twin)].iter().find(|it| it.played == played);
        let answer = same.and_then(|same| self.tree.get(same.child)?.winning_move);
        self.after(played, |this| {
            let child = this.find_or_make(length.next(), true);
            this.tree.edges[edge].child = child;
            let block = match this.position.outlook() {
                Outlook::Forced { blocks, .. } if kind == EdgeKind::CounterFour => {
                    Some((blocks[0], at))
                }
                _ => None,
            };
            for attack in [block, answer].into_iter().flatten() {
                this.simulate_attack(child, attack, length.next());
            }
            this.tree.is_proved(child)
        })
    }

    /// Tries a move at an OR node, and after it the answers of a twin.
    fn simulate_attack(
        &mut self,
        at: NodeIndex,
        (point, twin): (Point, NodeIndex),
        length: Length,
    ) {
        if self.tree.is_open(at)
            && twin != NO_NODE
            && std::mem::replace(&mut self.tree[at].twin, twin) != twin
            && self.position.is_legal(point)
        {
            self.after(point.into(), |this| {
                let next = this.find_or_make(length.next(), false);
                if this.simulate_defences(next, twin, length.next()) {
                    this.tree[at].proof_number = PROVED;
                    this.tree[at].winning_move = Some((point, next));
                }
            });
        }
    }
}
