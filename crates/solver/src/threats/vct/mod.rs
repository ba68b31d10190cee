//! Victory by continuous threats (VCT), by depth-first proof-number search with edge costs
//! (df-pn+). The threat network's value initialises a leaf's proof number, and its policy sets the
//! edge cost of each attacking move. The work that an attack has had counts against it, in place of
//! a disproof number: so no attack that merely looks good can starve the others.

mod attacks;
mod choice;
mod counter_fours;
mod leaves;
mod lessons;
mod opinion;
mod tree;

use narabe_rules::{Move, Point};
use narabe_tactics::{FivePosition, Position};

use super::vcf::{Effort, VcfSearch};
use super::{Length, ThreatResult};
use crate::adviser::Adviser;
use crate::limits::NodeCounter;
use attacks::History;
pub use lessons::{Lesson, ThreatTeacher};
use tree::{DISPROVED, Edge, EdgeKind, NO_NODE, Node, NodeIndex, PROVED, ProofNumber, Tree};

/// A quick search ends when its proof number passes this share of the nodes that it may take.
const HOPELESS: f32 = 0.3;
/// An exhaustive VCF search first runs at an OR node that has had so much work, with this share.
const WORK_FOR_ALL_FOURS: f32 = 1_000.0;
const SHARE_OF_FOURS: f32 = 0.5;

pub(super) struct VctSearch {
    tree: Tree,
    history: History,
    /// Whether it tries every threat, and not only the likely ones.
    is_exhaustive: bool,
}

struct Search<'a> {
    tree: &'a mut Tree,
    history: &'a mut History,
    is_exhaustive: bool,
    position: &'a mut FivePosition,
    vcf: &'a mut VcfSearch,
    counter: &'a NodeCounter<'a>,
    /// Only for an exhaustive search of any length.
    adviser: Option<Adviser<'a>>,
    /// The moves from the root.
    path: Vec<Move>,
    points: Vec<Point>,
    logits: Vec<i32>,
}

/// When the search of a node is to end.
#[derive(Clone, Copy)]
struct Thresholds {
    proof_number: ProofNumber,
    last_node: u64,
}

impl VctSearch {
    pub(super) fn new(is_exhaustive: bool, max_bytes: usize) -> VctSearch {
        VctSearch { tree: Tree::new(max_bytes), history: History::default(), is_exhaustive }
    }

    pub(super) fn is_full(&self) -> bool {
        self.tree.is_full()
    }

    /// Goes on from wherever earlier searches got to, for so many nodes.
    pub(super) fn search(
        &mut self,
        position: &mut FivePosition,
        vcf: &mut VcfSearch,
        length: Length,
        nodes: u64,
        adviser: Adviser,
    ) -> ThreatResult {
        let is_new = self.tree.find(position, length).is_none();
        self.tree.make_room(is_new);
        if is_new {
            self.history.age();
        }
        let mut search = self.on(position, vcf, adviser.counter);
        search.adviser = Some(adviser).filter(|_| search.is_exhaustive && length == Length::ANY);
        let root = search.search_root(length, true, nodes);
        match self.tree.get(root) {
            Some(&Node { winning_move: Some((point, _)), .. }) => ThreatResult::Win(point),
            Some(Node { proof_number: DISPROVED, .. }) => ThreatResult::None,
            _ => ThreatResult::Unknown,
        }
    }

    fn on<'a>(
        &'a mut self,
        position: &'a mut FivePosition,
        vcf: &'a mut VcfSearch,
        counter: &'a NodeCounter,
    ) -> Search<'a> {
        Search {
            tree: &mut self.tree,
            history: &mut self.history,
            is_exhaustive: self.is_exhaustive,
            position,
            vcf,
            counter,
            adviser: None,
            path: vec![],
            points: vec![],
            logits: vec![],
        }
    }
}

impl Search<'_> {
    /// Works on the board's position for so many nodes.
    fn search_root(&mut self, length: Length, is_or_node: bool, nodes: u64) -> NodeIndex {
        let thresholds = Thresholds {
            proof_number: if self.is_exhaustive { f32::MAX } else { HOPELESS * nodes as f32 },
            last_node: self.counter.own().saturating_add(nodes),
        };
        let root = self.find_or_make(length, is_or_node);
        while self.tree.is_open(root) && self.may_go_on(root, thresholds) {
            self.search_node(root, length, is_or_node, thresholds);
        }
        root
    }

    fn may_go_on(&self, at: NodeIndex, thresholds: Thresholds) -> bool {
        self.tree[at].proof_number <= thresholds.proof_number
            && self.counter.own() < thresholds.last_node
            && !self.counter.is_stopped()
            && !self.tree.is_full()
    }

    /// Plays a move, asks a question, and takes the move back.
    fn after<T>(&mut self, played: Move, question: impl FnOnce(&mut Self) -> T) -> T {
        self.counter.count(1);
        self.position.play(played);
        self.path.push(played);
        let answer = question(self);
        self.path.pop();
        self.position.undo(played);
        answer
    }

    fn find_or_make(&mut self, length: Length, is_or_node: bool) -> NodeIndex {
        if let Some(known) = self.tree.find(self.position, length) {
            return known;
        }
        let effort = Effort::exhaustive_if(self.is_exhaustive && length != Length::ANY);
        let node = if is_or_node { self.or_leaf(length) } else { self.and_leaf(length, effort) };
        // A search for fours that was cut short has not shown that there is no win.
        if self.counter.is_stopped() {
            NO_NODE
        } else {
            self.tree.add(self.position.key(), length, node)
        }
    }

    /// Works on a node at least once, and then until it passes a threshold.
    fn search_node(
        &mut self,
        at: NodeIndex,
        length: Length,
        is_or_node: bool,
        thresholds: Thresholds,
    ) {
        if self.tree[at].edges.is_none() {
            match is_or_node {
                true => self.add_attacks(at, length),
                false => return self.make_sure(at, length),
            }
        }
        let mut has_worked = false;
        loop {
            let choice = match is_or_node {
                true => self.choose_attack(at, thresholds.proof_number),
                false => self.tree.choose_reply(at, thresholds.proof_number),
            };
            self.tree[at].proof_number = choice.proof_number;
            if is_or_node && choice.proof_number == PROVED {
                let Edge { played, child, .. } = self.tree.edges[choice.edge];
                let point = played.point().expect("an attack is a stone");
                self.tree[at].winning_move = Some((point, child));
                self.history.note_win(&self.path, point);
            }
            if !self.tree.is_open(at) || has_worked && !self.may_go_on(at, thresholds) {
                return;
            }
            has_worked = true;
            let before = self.counter.own();
            let Edge { played, child, kind, .. } = self.tree.edges[choice.edge];
            let below = Thresholds {
                proof_number: choice.threshold,
                last_node: thresholds.last_node.min(before.saturating_add(choice.work as u64)),
            };
            match kind {
                EdgeKind::MoreAttacks | EdgeKind::AllAttacks => self.add_attacks(at, length),
                _ if child == NO_NODE => {
                    self.tree.edges[choice.edge].child =
                        self.after(played, |this| this.find_or_make(length.next(), !is_or_node));
                }
                EdgeKind::CounterFour if self.block_and_repeat(at, choice.edge, length) => {}
                _ => self.after(played, |this| {
                    this.search_node(child, length.next(), !is_or_node, below)
                }),
            }
            let earlier = self.tree[at].work;
            self.tree[at].work += (self.counter.own() - before) as f32;
            if is_or_node && self.try_all_fours(at, earlier) {
                return;
            }
        }
    }

    /// As attacks, the fours of a long or scattered VCF can be starved for millions of nodes. So each
    /// time the work has grown fourfold, they get a share. The answer is whether they win.
    fn try_all_fours(&mut self, at: NodeIndex, earlier_work: f32) -> bool {
        let work = self.tree[at].work;
        let times_due = |work: f32| ((work / WORK_FOR_ALL_FOURS) as u64).checked_ilog(4);
        if self.adviser.is_none() || times_due(work) == times_due(earlier_work) {
            return false;
        }
        let nodes = (SHARE_OF_FOURS * work) as u64;
        for (key, four) in self.vcf.wins_within(self.position, nodes, self.counter) {
            self.tree.add_vcf(key, four);
        }
        self.tree.is_proved(at)
    }
}
