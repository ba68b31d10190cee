//! Makes proofs of wins by the words of `docs/proofs.md`, with one rule of the zones left out.

use std::collections::BTreeSet;

use narabe_proof::{Defence, Node, NodeId, Strategies};
use narabe_rules::{Color, Direction, Game, Move, Overline, Point, Status};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Without {
    Nothing,
    /// The points that are read for a reply that is a foul, or is banned.
    BansOnReplies,
    /// Those read for a move of the prover's that only looks like a double three.
    BansOnAttacks,
    /// Those read for the straight-four points of a three.
    Recursion,
    /// Those five steps from the stone.
    FifthStep,
    /// The ends of a row in caro.
    Ends,
    /// The stone of each budget that a pass branch sets aside.
    Reserve,
}

#[derive(Clone)]
pub struct Zone {
    points: BTreeSet<Point>,
    budgets: Vec<Option<usize>>,
}

impl Zone {
    fn cap(&mut self, budgets: impl Iterator<Item = Option<usize>>) {
        for (own, other) in self.budgets.iter_mut().zip(budgets) {
            *own = own.iter().chain(&other).copied().min();
        }
    }

    fn join(&mut self, other: &Zone, set_aside: usize) {
        self.points.extend(&other.points);
        self.cap(other.budgets.iter().map(|budget| budget.map(|it| it.saturating_sub(set_aside))));
    }
}

struct Window {
    points: Vec<Point>,
    ends: Vec<Point>,
}

pub type Win = (NodeId, Zone);

pub struct Forger {
    pub strategies: Strategies,
    without: Without,
    prover: Color,
    windows: Vec<Window>,
}

impl Forger {
    /// For the side that is not to move.
    pub fn new(game: &Game, without: Without) -> Forger {
        let size = game.rules().size();
        let length = game.rules().row_length() as isize;
        let window = |start: Point, direction| {
            let at = |steps| start.step(direction, steps).filter(|&at| size.contains(at));
            let points = (0..length).map(at).collect::<Option<_>>()?;
            Some(Window { points, ends: [-1, length].into_iter().filter_map(at).collect() })
        };
        let starts = size.points().flat_map(|start| Direction::ALL.map(|line| (start, line)));
        let windows = starts.filter_map(|(start, line)| window(start, line)).collect();
        Forger { strategies: Strategies::default(), without, prover: !game.to_move(), windows }
    }

    /// A win within so many of the prover's moves, with every pass branch that wins.
    pub fn forge(&self, game: &mut Game, moves: usize) -> Option<NodeId> {
        Some(self.defend(game, moves, usize::MAX)?.0)
    }

    fn empty_zone(&self) -> Zone {
        Zone { points: BTreeSet::new(), budgets: vec![None; self.windows.len()] }
    }

    fn room(&self, game: &Game, window: &Window) -> Option<usize> {
        let count = |points: &[Point], color| {
            points.iter().filter(|&&at| game.board().get(at) == Some(color)).count()
        };
        let rules = game.rules();
        let is_dead = count(&window.points, self.prover) > 0
            || rules.overline(!self.prover) != Overline::Wins
                && count(&window.ends, !self.prover) > 0
            || rules.shut_rows_are_void() && count(&window.ends, self.prover) == 2;
        (!is_dead).then(|| rules.row_length() - 1 - count(&window.points, !self.prover))
    }

    fn read(&self, game: &Game, stone: Point) -> Vec<Point> {
        let is_away = |point: Point, steps: isize| {
            let mut ways =
                Direction::ALL.into_iter().flat_map(|line| [(line, steps), (line, -steps)]);
            ways.any(|(line, steps)| stone.step(line, steps) == Some(point))
        };
        let mut points = game.bearing_on_ban(stone);
        points.retain(|&point| match self.without {
            Without::BansOnReplies => game.to_move() == self.prover,
            Without::BansOnAttacks => game.to_move() != self.prover,
            Without::Recursion => (0..=5).any(|steps| is_away(point, steps)),
            Without::FifthStep => !is_away(point, 5),
            _ => true,
        });
        points
    }

    /// Plays a move that is legal, and goes on unless it has ended the game.
    fn after(
        &self,
        game: &mut Game,
        played: Move,
        go_on: impl FnOnce(&mut Game) -> Option<Win>,
    ) -> Option<Win> {
        game.play(played).ok()?;
        let win = match game.status() {
            Status::Ongoing => go_on(game),
            status => {
                (status == Status::Won(self.prover)).then(|| (NodeId::END, self.empty_zone()))
            }
        };
        game.undo();
        win
    }

    /// The prover's wins, the shortest first.
    fn attacks(&self, game: &mut Game, moves: usize, most: usize) -> Vec<Win> {
        let all: Vec<_> = game.board().empty_points().map(Move::from).chain([Move::Pass]).collect();
        let tries = (1..=moves).flat_map(|moves| all.iter().map(move |&played| (played, moves)));
        tries.filter_map(|(played, moves)| self.attack(game, played, moves)).take(most).collect()
    }

    fn attack(&self, game: &mut Game, played: Move, moves: usize) -> Option<Win> {
        let (next, mut zone) = self.after(game, played, |game| self.defend(game, moves - 1, 1))?;
        zone.cap(self.windows.iter().map(|window| self.room(game, window)));
        match played {
            Move::Pass => zone.points.extend(game.rules().size().points()),
            Move::Place(point) => {
                zone.points.insert(point);
                if game.rules().fouls(self.prover).double_three {
                    zone.points.extend(self.read(game, point));
                }
                if game.rules().shut_rows_are_void() && self.without != Without::Ends {
                    let is_own =
                        |&at: &Point| at == point || game.board().get(at) == Some(self.prover);
                    let rows = self
                        .windows
                        .iter()
                        .filter(|it| it.points.contains(&point) && it.points.iter().all(is_own));
                    zone.points.extend(rows.flat_map(|row| &row.ends));
                }
            }
        }
        Some((self.strategies.add(Node::Attack(played, next)), zone))
    }

    pub fn pass_branches(&self, game: &mut Game, moves: usize, most: usize) -> Vec<Win> {
        if !game.skip_stone() {
            return vec![];
        }
        let passes = self.attacks(game, moves, most);
        game.undo();
        passes
    }

    pub fn covers(&self, zone: &Zone, reply: Point) -> bool {
        let mut windows = self.windows.iter().zip(&zone.budgets);
        !zone.points.contains(&reply)
            && windows.all(|(window, &budget)| budget != Some(0) || !window.points.contains(&reply))
    }

    /// The answer to a legal reply.
    fn answer(&self, game: &mut Game, reply: Move, moves: usize) -> Option<Win> {
        self.after(game, reply, |game| self.attacks(game, moves, 1).pop())
    }

    fn defend(&self, game: &mut Game, moves: usize, most_passes: usize) -> Option<Win> {
        if moves == 0 {
            return None;
        }
        let passes = self.pass_branches(game, moves, most_passes);
        let mut zone = self.empty_zone();
        for (_, pass) in &passes {
            zone.join(pass, usize::from(self.without != Without::Reserve));
        }
        let is_open = |&point: &Point| !passes.iter().any(|(_, pass)| self.covers(pass, point));
        let mut open: Vec<_> =
            game.board().empty_points().filter(is_open).map(Move::from).collect();
        if passes.is_empty() {
            zone.points.extend(game.rules().size().points());
            open.extend(game.check(Move::Pass).is_ok().then_some(Move::Pass));
        }
        let mut replies = vec![];
        for reply in open {
            if let Some(point) = reply.point().filter(|&point| game.ban(point).is_some()) {
                zone.points.extend(self.read(game, point));
            } else {
                let (next, own) = self.answer(game, reply, moves)?;
                zone.join(&own, 0);
                replies.push((reply, next));
            }
        }
        let passes = passes.iter().map(|pass| pass.0).collect();
        let defence = Defence { replies: replies.into(), passes, rest: NodeId::END };
        Some((self.strategies.add(Node::Defend(defence)), zone))
    }
}
