//! Monte Carlo tree search (UCT, with proved results as in MCTS-Solver) rates the moves of Connect
//! Four until its solver has an answer. The game turns on zugzwang when the board fills, which
//! playouts show far better than open windows do.

use fastrand::Rng;
use narabe_tactics::{Bitboard, BoardMasks, FollowUp, LOGIT, Position};

use super::Search;
use super::root::RootMove;
use crate::score::is_decisive;

const MAX_NODES: usize = 1 << 18;
const VISITS_TO_EXPAND: u32 = 3;
const EXPLORATION: f32 = 0.6;
/// A playout takes about as long as so many moves of the Connect Four solver.
const NODES_A_PLAYOUT: u64 = 8;

#[derive(Clone, Copy, Default)]
struct Node {
    stone: u8,
    children: u8,
    /// The half-points of the side that played the stone, if they are proved.
    proved: Option<u8>,
    first_child: u32,
    visits: u32,
    half_points: u32,
}

pub(super) struct Mcts {
    masks: BoardMasks,
    root: Bitboard,
    nodes: Vec<Node>,
    random: Rng,
}

impl<P: Position> Search<'_, P> {
    /// Plays out games for about so many nodes.
    pub(super) fn play_out(&mut self, tree: &mut Mcts, nodes: u64) {
        for _ in 0..nodes / NODES_A_PLAYOUT {
            if self.is_stopped || tree.nodes[0].proved.is_some() || tree.nodes[0].visits >= 1 << 30
            {
                break;
            }
            tree.visit(0, tree.root);
            (0..NODES_A_PLAYOUT).for_each(|_| self.count_node());
        }
    }
}

impl Mcts {
    pub(super) fn new((masks, root): (BoardMasks, Bitboard)) -> Mcts {
        Mcts { masks, root, nodes: vec![Node::default()], random: Rng::with_seed(0) }
    }

    /// Gives the undecided moves the scores of their games, and sorts all by score.
    pub(super) fn rate(&self, moves: &mut [RootMove]) {
        let children = &self.nodes[self.children(0)];
        // A move that has had few games is not trusted with their score. That only ranks it: the one
        // with the most keeps its own, or every short search would make the mover look lost.
        let error = |visits: u32| 1.0 / (1.0 + visits as f32).sqrt();
        let least_error = error(children.iter().map(|child| child.visits).max().unwrap_or(0));
        for each in moves.iter_mut().filter(|each| !is_decisive(each.score)) {
            let is_it = |child: &&Node| self.masks.point(1 << child.stone) == each.played.point();
            if let Some(child) = children.iter().find(is_it) {
                let doubt = error(child.visits) - least_error;
                let share = child.proved.map_or(child.mean() - doubt, |it| f32::from(it) / 2.0);
                let share = share.clamp(0.001, 0.999);
                each.score = (libm::logf(share / (1.0 - share)) * LOGIT as f32) as i32;
            }
        }
        moves.sort_by_key(|each| -each.score);
    }

    fn children(&self, at: usize) -> std::ops::Range<usize> {
        let Node { first_child, children, .. } = self.nodes[at];
        first_child as usize..first_child as usize + usize::from(children)
    }

    /// Plays one game through a node. The answer is the half-points of the side that moved into it.
    fn visit(&mut self, at: usize, bitboard: Bitboard) -> u8 {
        let node = self.nodes[at];
        if node.children == 0 && node.visits == VISITS_TO_EXPAND && self.nodes.len() < MAX_NODES {
            self.expand(at, bitboard);
        }
        let exploration = EXPLORATION * ((1 + node.visits).ilog2() as f32 * 0.7).sqrt();
        let upper_confidence_bound = |at: &usize| match self.nodes[*at] {
            Node { proved: Some(half_points), .. } => f32::from(half_points) / 2.0,
            child => child.mean() + exploration / (0.1 + child.visits as f32).sqrt(),
        };
        let best = self.children(at).rev().max_by_key(|at| upper_confidence_bound(at).to_bits());
        let result = match (self.nodes[at].proved, best) {
            (Some(proved), _) => proved,
            (None, None) => 2 - self.play_at_random(bitboard),
            (None, Some(child)) => {
                let result = self.visit(child, bitboard.after(1 << self.nodes[child].stone));
                self.nodes[at].proved = match self.nodes[child].proved {
                    None => None,
                    Some(2) => Some(0),
                    Some(_) => (self.nodes[self.children(at)].iter())
                        .try_fold(2, |least, child| Some(least.min(2 - child.proved?))),
                };
                2 - result
            }
        };
        self.nodes[at].visits += 1;
        self.nodes[at].half_points += u32::from(result);
        result
    }

    fn expand(&mut self, at: usize, bitboard: Bitboard) {
        match self.outlook(bitboard) {
            Err(half_points) => self.nodes[at].proved = Some(2 - half_points),
            Ok(safe) => {
                let first = self.nodes.len();
                let moves = self.masks.ranked(bitboard, safe);
                let child = |stone: u64| Node { stone: stone.ilog2() as u8, ..Node::default() };
                self.nodes.extend(moves.iter().map(|&(stone, _)| child(stone)));
                (self.nodes[at].first_child, self.nodes[at].children) =
                    (first as u32, moves.len() as u8);
            }
        }
    }

    /// The mover's half-points, if both sides play any move that does not lose at once.
    fn play_at_random(&mut self, bitboard: Bitboard) -> u8 {
        self.outlook(bitboard).map_or_else(std::convert::identity, |safe| {
            let stone = BoardMasks::each(safe).nth(self.random.u32(..safe.count_ones()) as usize);
            2 - self.play_at_random(bitboard.after(stone.expect("it is one of them")))
        })
    }

    /// The safe moves, or the half-points of the mover, who cannot win at once, if those are plain.
    fn outlook(&self, bitboard: Bitboard) -> Result<u64, u8> {
        let threats = self.masks.opponents_threats(bitboard);
        match self.masks.safe_moves(bitboard, threats) {
            0 => Err((self.masks.landings(bitboard) == 0).into()),
            _ if threats != 0 && self.masks.follow_up(bitboard, threats) == FollowUp::Loss => {
                Err(0)
            }
            safe => Ok(safe),
        }
    }
}

impl Node {
    fn mean(&self) -> f32 {
        (1 + self.half_points) as f32 / (2 * (1 + self.visits)) as f32
    }
}
