//! What the threat network learns from: random walks down the trees of quick VCT searches. Each
//! node on the way is searched too, so the lessons hold the failures that a search meets.

use fastrand::Rng;
use narabe_rules::{Game, Point, RuleSet};
use narabe_tactics::{FivePosition, Setup};
use rustc_hash::{FxHashMap, FxHashSet};

use super::tree::{Edge, EdgeKind, NO_NODE, Node, NodeIndex};
use super::{Search, VctSearch};
use crate::Limits;
use crate::limits::NodeCounter;
use crate::threats::vcf::VcfSearch;
use crate::threats::{Length, ThreatSetups};

const NODES: u64 = 15_000;
const MEMORY: usize = 256 << 20;
/// So many walks share a tree, unless the first meets no win.
const WALKS: usize = 4;
/// The value is the size of the proof to this power.
const SIZE_POWER: f32 = -0.25;
/// The chance that a walk takes the best move, and else a random one by the policy.
const BEST_CHANCE: f32 = 0.55;
/// After so many nodes in a row with no win, a walk goes on with this chance.
const MISSES: u32 = 3;
const CHANCE_AFTER_MISSES: f32 = 0.6;
/// Most counter-fours only delay, so they count for less in a proof's size and in a reply's merit.
const COUNTER_FOUR_WEIGHT: f32 = 0.4;

/// A step of a walk.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lesson {
    /// For the attacker, before the move: 0 if no win by threats was found, and the nearer to 1,
    /// the smaller its proof. None if an earlier walk has told it.
    pub value: Option<f32>,
    /// The attack that wins, or the hardest reply.
    pub best: Option<Point>,
    /// Where the walk went.
    pub played: Point,
}

/// Makes the lessons of the threat network, by searches that the built-in one guides.
pub struct ThreatTeacher(ThreatSetups);

impl ThreatTeacher {
    /// None where the rules have no wins by threats.
    pub fn new(rules: RuleSet) -> Option<ThreatTeacher> {
        Setup::suits_fives(&rules).then(|| ThreatTeacher(ThreatSetups::new(rules)))
    }

    /// Walks from a game that is not over, with its mover as the attacker.
    pub fn walks(&self, game: &Game, random: &mut Rng) -> Vec<Vec<Lesson>> {
        let setup = self.0.of(game.to_move()).expect("the rules have wins by threats");
        let (position, vcf) = (&mut FivePosition::new(setup, game), &mut VcfSearch::default());
        let nodes = &0.into();
        let counter = &NodeCounter::new(Limits::NONE, nodes);
        let mut vct = VctSearch::new(false, MEMORY);
        let mut search = vct.on(position, vcf, counter);
        let mut walker = Walker { random, line: vec![], met: Default::default() };
        let mut walks = vec![];
        for _ in 0..WALKS {
            walker.walk(&mut search, true, 0);
            let line = std::mem::take(&mut walker.line);
            let has_a_win = line.iter().any(|lesson| lesson.value > Some(0.0));
            walks.extend(line.iter().any(|lesson| lesson.value.is_some()).then_some(line));
            if !has_a_win {
                break;
            }
        }
        walks
    }
}

struct Walker<'a> {
    random: &'a mut Rng,
    line: Vec<Lesson>,
    met: FxHashSet<NodeIndex>,
}

impl Walker<'_> {
    fn walk(&mut self, search: &mut Search, is_or_node: bool, misses: u32) {
        let at = search.find_or_make(Length::ANY, is_or_node);
        let is_new = self.met.insert(at);
        if is_new {
            search.search_root(Length::ANY, is_or_node, NODES);
        }
        let tree = &*search.tree;
        if starts_a_vcf(&tree[at]) {
            return;
        }
        let sizes = &mut FxHashMap::default();
        let size = tree.is_proved(at).then(|| search.proof_size(at, sizes).max(1.0));
        let best = match is_or_node {
            true => tree[at].winning_move.map(|(point, _)| point),
            false => search.hardest_reply(at, sizes),
        };
        // The network is never asked about an attack that is no threat, or a reply that leaves a VCF.
        let is_evaluated = |child: &Node| match is_or_node {
            true => child.edges.is_some(),
            false => !starts_a_vcf(child),
        };
        let edges = tree.edges[tree.edges_of(at)].iter();
        let other = self.by_policy(edges.filter(|it| tree.get(it.child).is_none_or(is_evaluated)));
        let takes_best = self.random.f32() < BEST_CHANCE;
        let Some(played) = best.filter(|_| takes_best).or(other).or(best) else { return };
        let value = is_new.then(|| size.map_or(0.0, |size| size.powf(SIZE_POWER)));
        self.line.push(Lesson { value, best, played });

        let misses = if size.is_some() { 0 } else { misses + 1 };
        if misses < MISSES || self.random.f32() < CHANCE_AFTER_MISSES {
            search.after(played.into(), |search| self.walk(search, !is_or_node, misses));
        }
    }

    fn by_policy<'a>(&mut self, edges: impl Iterator<Item = &'a Edge> + Clone) -> Option<Point> {
        let mut points = edges.filter_map(|edge| Some((edge.played.point()?, 1.0 / edge.cost)));
        let mut left = self.random.f32() * points.clone().map(|(_, odds)| odds).sum::<f32>();
        points.find_map(|(point, odds)| {
            left -= odds;
            (left <= 0.0).then_some(point)
        })
    }
}

fn starts_a_vcf(node: &Node) -> bool {
    matches!(node.winning_move, Some((_, NO_NODE)))
}

fn weight(reply: &Edge) -> f32 {
    if reply.kind == EdgeKind::CounterFour { COUNTER_FOUR_WEIGHT } else { 1.0 }
}

impl Search<'_> {
    /// The attacker's moves in a proved node's proof, with a whole VCF as one.
    fn proof_size(&self, at: NodeIndex, known: &mut FxHashMap<NodeIndex, f32>) -> f32 {
        let Some(node) = self.tree.get(at) else { return 0.0 };
        if let Some(&size) = known.get(&at) {
            return size;
        }
        let size = match node.winning_move {
            Some((_, next)) => 1.0 + self.proof_size(next, known),
            None => (self.tree.edges[self.tree.edges_of(at)].iter())
                .map(|reply| weight(reply) * self.proof_size(reply.child, known))
                .sum(),
        };
        known.insert(at, size);
        size
    }

    /// By the size of its proof if all are beaten, and else by its proof number.
    fn hardest_reply(&self, at: NodeIndex, sizes: &mut FxHashMap<NodeIndex, f32>) -> Option<Point> {
        let tried = self.tree.edges[self.tree.edges_of(at)].iter().filter_map(|reply| {
            let hardness = match self.tree.is_proved(at) {
                true => self.proof_size(reply.child, sizes),
                false => self.tree.get(reply.child)?.proof_number,
            };
            (hardness > 0.0).then(|| (weight(reply) * hardness, reply.played))
        });
        tried.rev().max_by(|a, b| a.0.total_cmp(&b.0))?.1.point()
    }
}
