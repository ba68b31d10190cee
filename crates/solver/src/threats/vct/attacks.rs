//! The attacker's moves, the likeliest first. They are listed in stages, as the search needs them.

use narabe_rules::{Move, Point};
use narabe_tactics::{LOGIT, Outlook, Position};

use super::Search;
use super::tree::{Edge, EdgeKind, NodeIndex};
use crate::key::scramble;
use crate::threats::Length;

const FIRST_ATTACKS: usize = 10;
/// An attack's cost grows at this rate with each logit that it is behind the best.
const COST_GROWTH: f32 = 0.4;
const MAX_COST: f32 = 1e4;
/// The least cost of the attacks that neither make nor prepare a four.
const UNLIKELY_COST: f32 = 100.0;

/// The logits to add to the policy of the move that last won after the same two moves, and after
/// the same two attacks.
const KILLERS: [f32; 2] = [2.0, 0.6];
/// The most for a move that has often won, and the wins that earn half of it.
const HISTORY: f32 = 2.0;
const WINS_FOR_HALF: f32 = 3.0;
const KILLER_SLOTS: usize = 1 << 12;

/// The moves that have won elsewhere in the tree.
pub(super) struct History {
    wins: [f32; Point::INDICES],
    killers: Vec<Option<Point>>,
}

impl Default for History {
    fn default() -> History {
        History { wins: [0.0; Point::INDICES], killers: vec![None; KILLER_SLOTS] }
    }
}

impl History {
    /// Before the search of another position. Subtracting keeps clear of slow subnormal numbers.
    pub(super) fn age(&mut self) {
        self.wins.iter_mut().for_each(|wins| *wins = (*wins * 0.7 - 0.01).max(0.0));
    }

    pub(super) fn note_win(&mut self, path: &[Move], point: Point) {
        self.wins[point.index()] += 1.0;
        killer_slots(path).into_iter().for_each(|slot| self.killers[slot] = Some(point));
    }
}

fn point_before(path: &[Move], moves: usize) -> Option<Point> {
    path[path.len().checked_sub(moves)?].point()
}

fn killer_slots(path: &[Move]) -> [usize; 2] {
    let code = |moves| point_before(path, moves).map_or(0, |point| point.index() as u64 + 1);
    [code(1), code(4) << 12 | 1 << 24]
        .map(|other| scramble(code(2) << 32 | other) as usize % KILLER_SLOTS)
}

impl Search<'_> {
    /// Gives an OR node its first attacks, or those that its last edge stands for.
    pub(super) fn add_attacks(&mut self, at: NodeIndex, length: Length) {
        let mut known = self.tree.edges_of(at);
        let stage = known.next_back().map(|last| self.tree.edges[last].kind);
        let is_all = self.list_attacks(stage == Some(EdgeKind::AllAttacks), length);
        self.ask_policy();

        let start = self.tree.edges.len();
        self.tree.edges.extend_from_within(known);
        let new = self.tree.edges.len();
        let killers = killer_slots(&self.path).map(|slot| self.history.killers[slot]);
        let mut best = f32::MIN;
        for (&point, &policy) in self.points.iter().zip(&self.logits) {
            let logit = policy as f32 / LOGIT as f32 + self.bonus(point, killers);
            best = best.max(logit);
            if self.tree.edges[start..new].iter().all(|edge| edge.played != point.into()) {
                self.tree.edges.push(Edge::new(point.into(), EdgeKind::Plain, -logit));
            }
        }

        let edges = &mut self.tree.edges;
        let by_cost = |a: &Edge, b: &Edge| a.cost.total_cmp(&b.cost);
        let is_cut = stage.is_none() && edges.len() > new + FIRST_ATTACKS;
        if is_cut {
            edges[new..].select_nth_unstable_by(FIRST_ATTACKS, by_cost);
            edges.truncate(new + FIRST_ATTACKS + 1);
        }
        edges[new..].sort_unstable_by(by_cost);
        for edge in &mut edges[new..] {
            edge.cost = (COST_GROWTH * (best + edge.cost)).exp().min(MAX_COST);
        }
        let last_cost = edges[start..].last().map_or(1.0, |last| last.cost);
        if is_cut {
            edges[new + FIRST_ATTACKS] = Edge::new(Move::Pass, EdgeKind::MoreAttacks, last_cost);
        } else if self.is_exhaustive && !is_all {
            edges.push(Edge::new(Move::Pass, EdgeKind::AllAttacks, last_cost.max(UNLIKELY_COST)));
        }
        self.tree[at].edges = Some(start as u32..self.tree.edges.len() as u32);
    }

    /// The points that are likely to make a threat, or all that may. True if no other can.
    fn list_attacks(&mut self, wants_all: bool, length: Length) -> bool {
        // Within five stones, the threat must be a four or a three.
        let is_last = !length.allows(7) && self.can_wait();
        let Search { position, points, .. } = self;
        points.clear();
        match position.outlook() {
            Outlook::Forced { blocks, .. } => points.extend(blocks),
            Outlook::Threatened { .. } => position.defences(points),
            _ if wants_all => {
                // Any stone may serve fours that are there already, or change a ban on one.
                let may_be_any = if is_last {
                    position.a_four_turns_on_a_ban()
                } else {
                    position.has_four_shapes()
                };
                points.extend(
                    position
                        .empty_points()
                        .filter(|&at| may_be_any || position.prepares_a_four(at)),
                );
            }
            _ => {
                let has_fours = !is_last && position.fours(position.to_move()).next().is_some();
                position.near_points(points);
                points.retain(|&at| {
                    position.prepares_a_four(at) || has_fours && position.prepares_a_three(at)
                });
                return false;
            }
        }
        true
    }

    fn bonus(&self, point: Point, killers: [Option<Point>; 2]) -> f32 {
        let wins = self.history.wins[point.index()];
        let as_killer = killers.into_iter().zip(KILLERS).filter(|it| it.0 == Some(point));
        HISTORY * wins / (wins + WINS_FOR_HALF) + as_killer.map(|it| it.1).sum::<f32>()
    }
}
