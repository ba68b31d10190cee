//! The rules for draws, held to minimax. With any one weakened, a forger finds a false claim.

use fastrand::Rng;
use narabe_proof::{Aim, Checker, Defence, Goal, Node, NodeId, Strategies};
use narabe_rules::{Color, Direction, Game, Point};
use narabe_solver::Verdict;

use crate::support::{late_position, minimax, rules, shown};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Weakness {
    None,
    /// A potential that equals the bound is enough.
    PotentialAtTheBound,
    /// The bound is 1 on the defender's turn too.
    PotentialIgnoresTheTurn,
    /// A pair's points stay in the gaps that hold only one of them.
    PairsOverlap,
    /// A reply is dominated by any that shares one of its gaps.
    DominationByOneGap,
    /// A gap that lies within another is dropped, in place of the other.
    DropsTheSmallerGap,
}

type Gap = Vec<Point>;

struct Forger {
    strategies: Strategies,
    weakness: Weakness,
}

fn gaps(game: &Game, prover: Color) -> Vec<Gap> {
    let (size, board) = (game.rules().size(), game.board());
    let gap = |start: Point, direction| {
        let at = |steps| {
            start
                .step(direction, steps)
                .filter(|&at| size.contains(at) && board.get(at) != Some(prover))
        };
        let window: Gap = (0..game.rules().row_length() as isize).map(at).collect::<Option<_>>()?;
        Some(window.into_iter().filter(|&point| board.is_empty_at(point)).collect())
    };
    size.points().flat_map(|start| Direction::ALL.map(|line| gap(start, line))).flatten().collect()
}

fn taken(gaps: &[Gap], points: &[Point]) -> Vec<Gap> {
    gaps.iter().map(|gap| gap.iter().copied().filter(|at| !points.contains(at)).collect()).collect()
}

fn holds(gap: &Gap, points: &[Point]) -> bool {
    points.iter().all(|point| gap.contains(point))
}

fn without(gaps: &[Gap], points: &[Point]) -> Vec<Gap> {
    gaps.iter().filter(|gap| !holds(gap, points)).cloned().collect()
}

impl Forger {
    fn forge(&self, mut all: Vec<Gap>, prover_moves: bool) -> Option<NodeId> {
        all.iter_mut().for_each(|gap| gap.sort());
        all.sort();
        all.dedup();
        if all.iter().any(Gap::is_empty) {
            return None;
        }
        let outranks = |a: &Gap, b: &Gap| match self.weakness {
            Weakness::DropsTheSmallerGap => a != b && holds(a, b),
            _ => a != b && holds(b, a),
        };
        let gaps: Vec<_> =
            all.iter().filter(|gap| !all.iter().any(|it| outranks(it, gap))).cloned().collect();
        let potential: f64 = gaps.iter().map(|gap| 0.5f64.powi(gap.len() as i32)).sum();
        let bound = if prover_moves || self.weakness == Weakness::PotentialIgnoresTheTurn {
            1.0
        } else {
            0.5
        };
        if potential < bound || potential == bound && self.weakness == Weakness::PotentialAtTheBound
        {
            return Some(NodeId::END);
        }
        let mut points = gaps.concat();
        points.sort();
        points.dedup();
        let node = self.pair(&gaps, prover_moves).or_else(|| match prover_moves {
            true => points.iter().find_map(|&point| {
                Some(Node::Attack(point.into(), self.forge(without(&gaps, &[point]), false)?))
            }),
            false => self.defend(&gaps, &points),
        });
        Some(self.strategies.add(node?))
    }

    fn pair(&self, gaps: &[Gap], prover_moves: bool) -> Option<Node> {
        let pair: [Point; 2] = gaps.iter().find_map(|gap| gap[..].try_into().ok())?;
        let rest = without(gaps, &pair);
        let rest = if self.weakness == Weakness::PairsOverlap { rest } else { taken(&rest, &pair) };
        Some(Node::Pair(pair, self.forge(rest, prover_moves)?))
    }

    fn defend(&self, gaps: &[Gap], points: &[Point]) -> Option<Node> {
        let mut replies: Vec<(Point, NodeId)> = vec![];
        for &point in points {
            let dominates = |(listed, _): &(Point, NodeId)| {
                let mut own = gaps.iter().filter(|gap| gap.contains(&point));
                match self.weakness {
                    Weakness::DominationByOneGap => own.any(|gap| gap.contains(listed)),
                    _ => own.all(|gap| gap.contains(listed)),
                }
            };
            if !replies.iter().any(dominates) {
                replies.push((point, self.forge(taken(gaps, &[point]), true)?));
            }
        }
        let replies = replies.into_iter().map(|(point, next)| (point.into(), next)).collect();
        Some(Node::Defend(Defence { replies, ..Defence::default() }))
    }
}

/// For each side that the forger says can hold: whether it can, and whether the checker agrees.
fn claims(game: &Game, weakness: Weakness) -> Vec<(bool, bool)> {
    let judge = |prover| {
        let forger = Forger { strategies: Strategies::default(), weakness };
        let prover_moves = game.to_move() == prover;
        let root =
            forger.strategies.add(Node::Block(forger.forge(gaps(game, prover), prover_moves)?));
        let is_true = minimax(game)? != if prover_moves { Verdict::Loss } else { Verdict::Win };
        let mut checker = Checker::new(game.clone(), Goal { prover, aim: Aim::Hold }, 1 << 20);
        Some((is_true, checker.check(&forger.strategies, root, &|_| true).is_ok()))
    };
    Color::ALL.into_iter().filter_map(judge).collect()
}

fn positions(name: &str, size: &str) -> impl Iterator<Item = Game> {
    let mut random = Rng::with_seed(6);
    let rules = rules(name, size);
    std::iter::repeat_with(move || late_position(rules, random.usize(4..8), &mut random))
}

#[test]
fn blocking_by_the_rules_is_true_and_accepted() {
    for (name, size) in [("mnk:4,4,3", "4"), ("mnk:5,4,4", "5x4"), ("standard", "6"), ("caro", "6")]
    {
        let mut count = 0;
        for game in positions(name, size).take(if size == "4" { 1000 } else { 60 }) {
            for claim in claims(&game, Weakness::None) {
                assert_eq!(claim, (true, true), "{}", shown(&game));
                count += 1;
            }
        }
        assert!(count >= 15, "{name}: {count}");
    }
}

#[test]
fn each_weaker_rule_lets_a_false_draw_through_that_the_checker_refuses() {
    for (weakness, name, size) in [
        (Weakness::PotentialAtTheBound, "mnk:4,4,3", "4"),
        (Weakness::PotentialIgnoresTheTurn, "mnk:4,4,3", "4"),
        (Weakness::PairsOverlap, "mnk:4,4,3", "4"),
        (Weakness::DominationByOneGap, "mnk:4,4,3", "4"),
        (Weakness::DropsTheSmallerGap, "mnk:4,4,3", "4"),
        // The rules as they are, in games that they are not claimed for.
        (Weakness::None, "connect4", "5x4"),
        (Weakness::None, "connect:5,5,4,2,1", "5"),
        (Weakness::None, "renju", "7"),
        (Weakness::None, "pente", "6"),
    ] {
        let mut all = positions(name, size).take(3000).flat_map(|game| claims(&game, weakness));
        let is_accepted = all.find(|&(is_true, _)| !is_true).map(|(_, is_accepted)| is_accepted);
        assert_eq!(is_accepted, Some(false), "{weakness:?} in {name}");
    }
}
